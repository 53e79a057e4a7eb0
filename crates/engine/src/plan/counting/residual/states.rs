//! The states of a weighted automaton. A sum is linear in its summand, so what a prefix has added to
//! the summand, or multiplied it by, goes on an edge and not into the state.

use super::Residual::{Known, Unknown};
use super::{FALSE, Monoid, Op, Residual, Residuals, TRUE};

/// A summand is multiplied out into at most about so many terms.
const MOST_TERMS: usize = 64;

/// The summand, summed over the rest of the words that pass the condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub condition: Residual,
    pub summand: Residual,
}

/// What the states so far have had.
#[derive(Default)]
pub(super) struct Met {
    unknown: bool,
    negative_weight: bool,
}

impl Residuals {
    /// Unknown values all look alike, so weights of both signs may have cancelled two that differ.
    pub fn may_have_lost_unknown(&self) -> bool {
        self.met.unknown && self.met.negative_weight
    }

    /// Notes what a state or an ending has, before its counts are added to others.
    pub(super) fn meet(&mut self, residual: Residual) {
        self.met.unknown |= self.facts(residual).has_unknown;
    }

    pub fn opened(&mut self, state: State) -> State {
        State { condition: self.open(state.condition), summand: self.open(state.summand) }
    }

    /// Appends the states that follow on a letter, each with its weight.
    pub fn follow(&mut self, state: State, column: u32, letter: i64, next: &mut Vec<(i64, State)>) {
        let condition = self.read(state.condition, column, letter);
        if condition != FALSE {
            let summand = self.read(state.summand, column, letter);
            self.split(1, State { condition, summand }, next);
        }
    }

    /// What a word that ends in this state adds to the sum: a weight, times what still depends on
    /// the parameters.
    pub fn ending(&mut self, weight: i64, state: State) -> (i64, Residual) {
        let [condition, summand] = [state.condition, state.summand].map(|it| self.close(it));
        let ending = match self.choose(condition, summand, FALSE) {
            Known(value) => weight.checked_mul(value).map_or((1, Unknown), |it| (it, TRUE)),
            ending => (weight, ending),
        };
        self.meet(ending.1);
        ending
    }

    /// Appends states whose weighted sum is this multiple of the state.
    pub fn split(&mut self, weight: i64, state: State, states: &mut Vec<(i64, State)>) {
        let State { condition, summand } = state;
        if condition == FALSE || summand == FALSE {
            return;
        }
        self.meet(condition);
        self.meet(summand);
        self.met.negative_weight |= weight < 0;
        if summand == TRUE {
            return states.push((weight, state));
        }
        if let Some(&[guard, then, FALSE]) = self.parts_of(Op::If, summand) {
            let condition = self.all(&[condition, guard]);
            return self.split(weight, State { condition, summand: then }, states);
        }
        let facts = self.facts(summand);
        if facts.is_whole && facts.bounds.is_truth() {
            let condition = self.all(&[condition, summand]);
            return self.split(weight, State { condition, summand: TRUE }, states);
        }
        let scaled = |(factor, it): (i64, _)| Some((weight.checked_mul(factor)?, it));
        let terms = (states.len() < MOST_TERMS).then(|| self.terms_of(summand)).flatten();
        match terms.and_then(|terms| terms.into_iter().map(scaled).collect::<Option<Vec<_>>>()) {
            None => states.push((weight, state)),
            Some(terms) => {
                for (weight, summand) in terms.into_iter().filter(|&(weight, _)| weight != 0) {
                    self.split(weight, State { condition, summand }, states);
                }
            }
        }
    }

    /// Of a sum, or of a product with a factor that is a sum and may grow.
    fn terms_of(&mut self, value: Residual) -> Option<Vec<(i64, Residual)>> {
        let is_sum = |it: Residual| it.known().is_some() || self.parts_of(Op::Linear, it).is_some();
        let mut others = Vec::new();
        let sum = match self.parts_of(Op::Join(Monoid::Product), value) {
            Some(factors) => {
                others = factors.to_vec();
                let grows = |&it: &Residual| is_sum(it) && !self.bounds(it).is_finite();
                others.swap_remove(factors.iter().position(grows)?)
            }
            None => Some(value).filter(|&it| is_sum(it))?,
        };
        let (constant, atoms) = self.as_linear(sum);
        let terms = Vec::from_iter([(constant, TRUE)].into_iter().chain(atoms));
        let rest = self.join(Monoid::Product, &others);
        let times_rest = |(factor, atom)| (factor, self.join(Monoid::Product, &[atom, rest]));
        Some(terms.into_iter().map(times_rest).collect())
    }
}
