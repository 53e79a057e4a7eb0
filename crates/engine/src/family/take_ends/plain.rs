//! The game by the recurrence over intervals of the row.
//!
//! # Complexity
//! O(n) operations and memory for the n-th term.

use arith::error::Result;
use arith::num::{Budget, Term};
use num_bigint::BigInt;

use super::Game;

#[derive(Default)]
pub struct Intervals {
    row: Vec<BigInt>,
    /// The mover's lead on the part of the row from each place to its end.
    leads: Vec<BigInt>,
}

impl Game for Intervals {
    fn extend(&mut self, number: &Term, budget: &Budget) -> Result<Term> {
        budget.hold("the row of numbers", 2 * self.row.len() as u64, number.bytes())?;
        let last = number.to_bigint();
        self.row.push(last.clone());
        self.leads.push(last.clone());
        for first in (0..self.row.len() - 1).rev() {
            let taking_first = &self.row[first] - &self.leads[first + 1];
            let taking_last = &last - &self.leads[first];
            self.leads[first] = taking_first.max(taking_last);
        }
        let total: BigInt = self.row.iter().sum();
        Ok(Term::from_bigint(&((total + &self.leads[0]) / 2)))
    }
}
