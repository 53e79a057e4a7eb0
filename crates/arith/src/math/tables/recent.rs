//! The last few long factorials, binomial coefficients and Fibonacci numbers. The next one that is
//! asked for is often a few short steps from one of them.

use super::{Atom, Step};
use crate::failure::Result;
use crate::math::combinatorics::fibonacci_within;
use crate::num::{Accumulator, Budget, Int};

/// A formula seldom has more that are far apart.
const KEPT: usize = 6;

/// A shorter number is quicker to compute than to look for, and a longer one takes too much memory.
const KEPT_BITS: std::ops::Range<u64> = 256..1 << 20;

/// The most additions that are made to reach a Fibonacci number.
const LONGEST_WALK: u64 = 16;

#[derive(Default)]
pub struct Recent {
    /// The latest is last.
    atoms: Vec<(Atom, Accumulator)>,
    step: Step,
    fibonacci: Option<(i64, (Int, Int))>,
}

impl Recent {
    pub fn value(&mut self, atom: Atom, budget: &Budget) -> Result<Int> {
        let near = self.atoms.iter().rposition(|(known, value)| {
            self.step.between([&[*known], &[atom]], &[1], Step::longest(value.bits())).is_some()
        });
        let stepped = near.and_then(|place| {
            let (_, mut value) = self.atoms.remove(place);
            self.step.apply(&mut value).map(|()| value)
        });
        let value = stepped.as_ref().map_or_else(|| atom.value(budget), |it| Ok(it.into()))?;
        if KEPT_BITS.contains(&value.bits()) {
            self.atoms.drain(..self.atoms.len().saturating_sub(KEPT - 1));
            self.atoms.push((atom, stepped.unwrap_or_else(|| (&value).into())));
        }
        Ok(value)
    }

    /// F(n) and F(n + 1).
    pub fn fibonacci(&mut self, n: i64, budget: &Budget) -> Result<(Int, Int)> {
        let pair = match self.fibonacci.take() {
            Some((at, mut pair)) if at.abs_diff(n) <= LONGEST_WALK => {
                for _ in at..n {
                    pair = (pair.1.clone(), &pair.0 + &pair.1);
                }
                for _ in n..at {
                    pair = (&pair.1 - &pair.0, pair.0);
                }
                pair
            }
            _ => fibonacci_within(n, budget)?,
        };
        self.fibonacci = (pair.0.bits() < KEPT_BITS.end).then(|| (n, pair.clone()));
        Ok(pair)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_from_a_recent_one_is_the_one_computed_afresh() {
        let (mut recent, budget) = (Recent::default(), Budget::default());
        for n in (0..400).chain((0..400).rev().step_by(7)) {
            for atom in [
                Atom::Falling { top: n, bottom: 0 },
                Atom::Falling { top: 3 * n, bottom: n / 2 },
                Atom::Binomial { n: 5 * n / 2, k: n },
                Atom::Binomial { n: 700 - 2 * n, k: 150 + n % 3 },
                Atom::Power { base: -7, exponent: n },
            ] {
                assert_eq!(recent.value(atom, &budget).unwrap(), atom.value(&budget).unwrap());
            }
            assert_eq!(
                recent.fibonacci(n - 30, &budget).unwrap(),
                fibonacci_within(n - 30, &budget).unwrap()
            );
        }
    }
}
