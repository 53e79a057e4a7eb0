//! The parts of a fold: its variables, and the factors of its body.

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;

pub use crate::eval::{Factor, factors};
use crate::eval::{Folding, Interpreter, Value};
use crate::plan::machine::Frame;
use crate::statement::{
    Condition, Expr, Fold, Kind, List, Node, Selection, Slots, Statement, Subtree,
};

impl<'a> Folding<'a> {
    /// Its one loop, if it is a sum over a range with two ends.
    pub(super) fn summed_range(self) -> Option<&'a Selection> {
        let (Fold::Sum, [range]) = (self.fold, self.domain) else { return None };
        matches!(range.list, List::Range { low: Some(_), high: Some(_), .. }).then_some(range)
    }

    /// The slots below this one are those of the variables outside it.
    pub(super) fn first_slot(self) -> usize {
        self.domain.first().map_or(0, |outermost| outermost.variable.slot)
    }

    pub(super) fn outer_slots(self) -> impl Iterator<Item = usize> {
        (0..self.first_slot()).filter(move |&slot| self.expr.uses.meets(Slots::of(slot)))
    }

    /// The slot of the variable outside it that it depends on, if there is just one.
    pub(super) fn only_outer_slot(self) -> Option<usize> {
        self.outer_slots().next().filter(|_| self.outer_slots().count() == 1)
    }

    pub(super) fn has_outer_variable(self, part: &Expr) -> bool {
        !part.uses.below(self.first_slot()).is_empty()
    }

    pub(super) fn has_own_variable(self, part: &Expr) -> bool {
        self.domain.iter().any(|range| part.uses.meets(Slots::of(range.variable.slot)))
    }

    /// Copies the variables outside it to the frame. `None` unless they are all small integers.
    pub(super) fn fill(self, frame: &mut Frame, interpreter: &Interpreter<'_>) -> Option<()> {
        self.outer_slots().try_for_each(|slot| {
            *frame.variables.get_mut(slot)? = small_variable(interpreter, slot)?;
            Some(())
        })
    }
}

pub fn small_variable(interpreter: &Interpreter<'_>, slot: usize) -> Option<i64> {
    if let Value::Number(Number::Int(n)) = interpreter.get(slot) { n.small() } else { None }
}

/// The latest term of a greedy sequence is only a candidate, so no value may be kept there.
pub fn may_keep_values(statement: &Statement) -> bool {
    !matches!(statement.kind, Kind::Greedy(_))
}

/// Whether the loop has the same members whatever the outer variables are, up to its last index.
pub fn differs_only_in_length(range: &Selection) -> bool {
    let List::Range { low: Some(low), high: Some(_), .. } = &range.list else { return false };
    let mut parts = Subtree::Condition(&range.condition).walk().filter_map(Subtree::as_expr);
    low.uses.is_empty()
        && parts.all(|part| part.uses.below(range.variable.slot).is_empty())
        && !has_seen(&range.condition)
}

/// Whether it asks for the terms so far, and so depends on n without naming it.
pub fn has_seen(condition: &Condition) -> bool {
    let is_it = |part| matches!(part, Subtree::Condition(Condition::Seen { .. }));
    Subtree::Condition(condition).walk().any(is_it)
}

/// `None` unless each factor is a fraction. Other numbers depend on the order of the work.
pub fn product<'a>(
    interpreter: &mut Interpreter<'_>,
    factors: impl IntoIterator<Item = Factor<'a>>,
) -> Result<Option<Number>> {
    let mut product = Number::ONE;
    for Factor { expr, exponent } in factors {
        let Some(value) = fraction(interpreter.value(expr)?) else { return Ok(None) };
        let power = if exponent == 1 { value } else { value.pow(&Int::Small(exponent))? };
        product = if product.is(1) { power } else { product.times(&power)? };
    }
    Ok(Some(product))
}

pub fn fraction(value: Value) -> Option<Number> {
    value.into_number().ok().filter(|it| matches!(it, Number::Int(_) | Number::Ratio(_)))
}

/// Whether the length of its outermost loop grows with the variables outside it.
pub fn is_long(folding: Folding<'_>) -> bool {
    let is_plain = |part: &Expr| {
        matches!(part.node, Node::Number(_) | Node::Variable(_) | Node::Sum(_) | Node::Product(_))
    };
    matches!(folding.domain.first().map(|range| &range.list),
        Some(List::Range { high: Some(high), .. }) if !high.uses.is_empty() && high.nodes().all(is_plain))
}
