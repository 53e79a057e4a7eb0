//! Cellular automata that start from one cell, and words under substitutions. Each goes on from its
//! last stage, so a run of terms costs little more than its last term.

mod elementary;
mod lengths;
mod limit;
mod odd_rule;
mod substitution;
#[cfg(test)]
mod tests;
mod totalistic;

pub use self::elementary::Elementary;
pub use self::lengths::Lengths;
pub use self::limit::LimitWord;
pub use self::odd_rule::odd_rule_count;
pub use self::substitution::{Letter, Substitution};
pub use self::totalistic::Totalistic;
use crate::failure::Result;
use crate::num::Budget;

/// A formula may ask for several rules, or for stages that are apart, as a difference does.
const MOST_KEPT: usize = 4;

pub trait Automaton {
    fn new(rule: u16) -> Self;
    /// Its rule, and the steps that it has taken.
    fn place(&self) -> (u16, u64);
    /// The memory of this stage.
    fn bytes(stage: u64) -> u64;
    fn step(&mut self);
}

/// The automata that were used last, with the latest at the end.
pub struct Running<A>(Vec<A>);

impl<A> Default for Running<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Automaton> Running<A> {
    pub fn at(&mut self, rule: u16, stage: u64, budget: &Budget) -> Result<&A> {
        let others: u64 = self.0.iter().map(|it| A::bytes(it.place().1)).sum();
        budget.hold("the cells", A::bytes(stage).saturating_add(others), 1)?;
        let leads_there =
            |at: &usize| matches!(self.0[*at].place(), (own, now) if own == rule && now <= stage);
        let nearest = (0..self.0.len()).filter(leads_there).max_by_key(|&at| self.0[at].place());
        let mut automaton = nearest.map_or_else(|| A::new(rule), |at| self.0.remove(at));
        while automaton.place().1 < stage {
            budget.check()?;
            automaton.step();
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT - 1));
        self.0.push(automaton);
        Ok(&self.0[self.0.len() - 1])
    }
}

/// All ones if the bit at this place is set, and otherwise 0.
fn spread(bits: u16, place: usize) -> u64 {
    0u64.wrapping_sub(u64::from(bits >> place & 1))
}

/// For each bit, that of `set` where `by` has a 1, and otherwise that of `clear`.
fn choose(by: u64, clear: u64, set: u64) -> u64 {
    clear ^ by & (clear ^ set)
}

/// The rule for how cells differ from the background, and the next background. Taking the
/// complement of every cell reverses the order of the rule's `cases`.
fn against_background(rule: u16, cases: u32, background: bool) -> (u16, bool) {
    let seen = if background { rule.reverse_bits() >> (16 - cases) } else { rule };
    if seen & 1 == 1 { (!seen, true) } else { (seen, false) }
}

fn has_bit(words: &[u64], place: u64) -> bool {
    let word = usize::try_from(place / 64).ok().and_then(|at| words.get(at));
    word.is_some_and(|word| word >> (place % 64) & 1 == 1)
}
