//! The game on a row that has no peaks.
//!
//! Replacing x, y, z by x - y + z wherever x <= y >= z leaves the first player's lead unchanged.
//! What remains falls and then rises, and there taking the larger end is best: the lead is the
//! alternating sum of the numbers, largest first.
//!
//! # Complexity
//! O(log d) amortized operations a term and O(d) memory, where d is the depth of the stack:
//! small for a random row, n for a rising one.

use arith::error::Result;
use arith::num::{Budget, Term};
use num_bigint::BigInt;
use num_traits::Signed;

use super::Game;

/// Sums of up to 2^62 words fit in an `i128`; the first larger number ends that.
pub enum Stack {
    Words(Valley<i128>),
    Big { valley: Valley<BigInt>, largest_bytes: usize },
}

impl Default for Stack {
    fn default() -> Self {
        Self::Words(Valley { steps: Vec::new(), total: 0 })
    }
}

impl Game for Stack {
    #[inline]
    fn extend(&mut self, number: &Term, budget: &Budget) -> Result<Term> {
        match (&mut *self, number.to_i64()) {
            (Self::Words(valley), Some(word)) => {
                valley.check_room(size_of::<i128>(), budget)?;
                Ok(Term::from_i128(valley.extend(word.into())))
            }
            (Self::Words(valley), None) => {
                *self = Self::Big { valley: valley.widened(), largest_bytes: 0 };
                self.extend(number, budget)
            }
            (Self::Big { valley, largest_bytes }, _) => {
                *largest_bytes = number.bytes().max(*largest_bytes);
                valley.check_room(*largest_bytes, budget)?;
                Ok(Term::from_bigint(&valley.extend(number.to_bigint())))
            }
        }
    }
}

pub struct Valley<T> {
    steps: Vec<Step<T>>,
    /// Of the whole row.
    total: T,
}

struct Step<T> {
    number: T,
    /// The lead on the steps up to this one, kept so that popping costs nothing.
    lead: T,
}

impl<T: Signed + Ord + Clone> Valley<T> {
    #[inline]
    fn extend(&mut self, mut number: T) -> T {
        self.total = self.total.clone() + number.clone();
        while let [.., x, y] = &self.steps[..]
            && x.number <= y.number
            && y.number >= number
        {
            number = number + x.number.clone() - y.number.clone();
            self.steps.truncate(self.steps.len() - 2);
        }
        // The larger numbers are the first few, already in order. The new one goes after them in
        // the alternating sum, and changes the sign of all the rest.
        let larger = self.steps.partition_point(|step| step.number > number);
        let (head, whole) = (self.lead_on(larger), self.lead_on(self.steps.len()));
        let signed = if larger % 2 == 0 { number.clone() } else { -number.clone() };
        let lead = head.clone() + signed - (whole - head);
        self.steps.push(Step { number, lead: lead.clone() });
        (self.total.clone() + lead) / (T::one() + T::one())
    }

    #[inline]
    fn lead_on(&self, count: usize) -> T {
        self.steps[..count].last().map_or_else(T::zero, |step| step.lead.clone())
    }

    #[inline]
    fn check_room(&self, number_bytes: usize, budget: &Budget) -> Result<()> {
        Ok(budget.hold("the row of numbers", 2 * self.steps.len() as u64, number_bytes)?)
    }
}

impl Valley<i128> {
    fn widened(&self) -> Valley<BigInt> {
        let widen = |step: &Step<i128>| Step { number: step.number.into(), lead: step.lead.into() };
        Valley { steps: self.steps.iter().map(widen).collect(), total: self.total.into() }
    }
}
