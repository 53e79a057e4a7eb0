//! The game on a row that has no peaks.
//!
//! Replacing x, y, z by x - y + z wherever x <= y >= z leaves the first player's lead unchanged.
//! What remains falls and then rises, and there taking the larger end is best: the lead is the
//! alternating sum of the numbers, largest first.
//!
//! # Complexity
//! O(log d) amortized operations a term and O(d) memory, where d is the depth of the stack:
//! small for a random row, n for a rising one.

use std::ops::{Add, Sub};

use arith::error::Result;
use arith::num::{Budget, Int, Term};

use super::Game;

/// Sums of up to 2^62 small integers fit in an `i128`; the first larger number ends that.
pub enum Stack {
    Small(Valley<i128>),
    Big { valley: Valley<Int>, largest_bytes: usize },
}

impl Default for Stack {
    fn default() -> Self {
        Self::Small(Valley { steps: Vec::new(), total: 0 })
    }
}

impl Game for Stack {
    #[inline]
    fn extend(&mut self, number: &Term, budget: &Budget) -> Result<Term> {
        match (&mut *self, number.to_i64()) {
            (Self::Small(valley), Some(small)) => {
                valley.check_room(size_of::<i128>(), budget)?;
                Ok(Term::from_i128(valley.extend(small.into()) / 2))
            }
            (Self::Small(valley), None) => {
                *self = Self::Big { valley: valley.widened(), largest_bytes: 0 };
                self.extend(number, budget)
            }
            (Self::Big { valley, largest_bytes }, _) => {
                *largest_bytes = number.bytes().max(*largest_bytes);
                valley.check_room(*largest_bytes, budget)?;
                let twice = valley.extend(number.into());
                Ok(Term::from_int(&twice.div_floor(&Int::Small(2))))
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

impl<T: From<i64> + Ord + Clone> Valley<T>
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    /// Lengthens the row, and returns twice the first player's total.
    #[inline]
    fn extend(&mut self, mut number: T) -> T {
        self.total = &self.total + &number;
        while let [.., x, y] = &self.steps[..]
            && x.number <= y.number
            && y.number >= number
        {
            number = &(&number + &x.number) - &y.number;
            self.steps.truncate(self.steps.len() - 2);
        }
        // The larger numbers are the first few, already in order. The new one goes after them in
        // the alternating sum, and changes the sign of all the rest.
        let larger = self.steps.partition_point(|step| step.number > number);
        let (head, whole) = (self.lead_on(larger), self.lead_on(self.steps.len()));
        let with_number = if larger % 2 == 0 { &head + &number } else { &head - &number };
        let lead = &with_number - &(&whole - &head);
        self.steps.push(Step { number, lead: lead.clone() });
        &self.total + &lead
    }

    #[inline]
    fn lead_on(&self, count: usize) -> T {
        self.steps[..count].last().map_or_else(|| T::from(0), |step| step.lead.clone())
    }

    #[inline]
    fn check_room(&self, number_bytes: usize, budget: &Budget) -> Result<()> {
        Ok(budget.hold("the row of numbers", 2 * self.steps.len() as u64, number_bytes)?)
    }
}

impl Valley<i128> {
    fn widened(&self) -> Valley<Int> {
        let widen = |step: &Step<i128>| Step { number: step.number.into(), lead: step.lead.into() };
        Valley { steps: self.steps.iter().map(widen).collect(), total: self.total.into() }
    }
}
