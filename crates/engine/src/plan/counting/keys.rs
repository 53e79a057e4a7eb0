//! Which tables may give a sum. One table serves all values of a variable that is left as a
//! parameter, so as few are fixed as will do.

use std::mem::{Discriminant, discriminant};

use arith::failure::Result;

use super::spelling::{Spelling, spellings};
use super::translate::Sum;
use crate::eval::Interpreter;
use crate::plan::shortcuts::small_variable;
use crate::statement::{Expr, Slots, Subtree};

/// Any further variables outside a sum are fixed.
const MOST_PARAMETERS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub spelling: Spelling,
    /// For each variable outside the sum: its value, or `None` for a parameter.
    pub fixed: Vec<Option<i64>>,
}

/// All of a key that decides, as a rule, whether the sum can be translated.
pub type KindOfKey = (Discriminant<Spelling>, Vec<bool>);

#[derive(Default)]
pub struct Candidates {
    /// The values of the variables outside the sum.
    pub outer: Vec<i64>,
    /// The most general first, each with the size that the members have in its spelling.
    pub keys: Vec<(Key, u64)>,
}

impl Key {
    pub fn kind(&self) -> KindOfKey {
        (discriminant(&self.spelling), self.fixed.iter().map(Option::is_some).collect())
    }

    /// Whether its table serves more than one term.
    pub fn is_shared(&self) -> bool {
        self.fixed.contains(&None)
    }
}

/// There are none for the size 0, at which a condition is often undefined.
pub fn candidates(interpreter: &mut Interpreter<'_>, sum: Sum<'_>) -> Result<Candidates> {
    let is_used = Vec::from_iter((0..sum.class.variable.slot).map(|slot| uses(sum, slot)));
    let value =
        |(slot, &is_used)| if is_used { small_variable(interpreter, slot) } else { Some(0) };
    let outer = is_used.iter().enumerate().map(value).collect::<Option<Vec<_>>>();
    let class = sum.class.list.class().zip(interpreter.objects(&sum.class.list)?);
    let (Some(outer), Some(((_, arguments), objects))) = (outer, class) else {
        return Ok(Candidates::default());
    };
    let mut spellings = spellings(&objects);
    // The side of a matrix that never changes is its width, even while it is the longer one.
    let is_constant = |at: usize| arguments[at].uses.is_empty();
    spellings.sort_by_key(|(spelling, _)| spelling.sizing_argument().is_none_or(is_constant));
    let mut keys = Vec::new();
    for (spelling, size) in spellings {
        let Ok(size @ 1..) = u64::try_from(size) else { continue };
        let free = free_slots(&spelling, arguments, &is_used);
        for choice in 0..1u32 << free.len() {
            let mut fixed = Vec::from_iter(outer.iter().copied().map(Some));
            let parameters = free.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 0);
            parameters.for_each(|(_, &slot)| fixed[slot] = None);
            keys.push((Key { spelling: spelling.clone(), fixed }, size));
        }
    }
    Ok(Candidates { outer, keys })
}

/// Those that the spelling does not depend on. The ones that set the size come last.
fn free_slots(spelling: &Spelling, arguments: &[Expr], is_used: &[bool]) -> Vec<usize> {
    let sizing = spelling.sizing_argument();
    let is_in = |slot, at: usize| arguments[at].uses.meets(Slots::of(slot));
    let is_free = |&slot: &usize| {
        is_used[slot] && (0..arguments.len()).all(|at| Some(at) == sizing || !is_in(slot, at))
    };
    let mut free = Vec::from_iter((0..is_used.len()).filter(is_free));
    free.sort_by_key(|&slot| sizing.is_some_and(|at| is_in(slot, at)));
    free.split_off(free.len().saturating_sub(MOST_PARAMETERS))
}

fn uses(sum: Sum<'_>, slot: usize) -> bool {
    let ranges = [sum.class].into_iter().chain(sum.inner).map(Subtree::Selection);
    let parts = ranges.flat_map(|range| range.walk_through(|part| part.as_expr().is_none()));
    parts.filter_map(Subtree::as_expr).chain([sum.summand]).any(|it| it.uses.meets(Slots::of(slot)))
}
