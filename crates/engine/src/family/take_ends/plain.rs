//! The game by the recurrence over intervals of the row.
//!
//! # Complexity
//! O(n) operations and memory for the n-th term.

use arith::error::Result;
use arith::num::{Budget, Int, Term};

use super::Game;

#[derive(Default)]
pub struct Intervals {
    row: Vec<Int>,
    /// The mover's lead on the part of the row from each place to its end.
    leads: Vec<Int>,
}

impl Game for Intervals {
    fn extend(&mut self, number: &Term, budget: &Budget) -> Result<Term> {
        budget.hold("the row of numbers", 2 * self.row.len() as u64, number.bytes())?;
        let last = Int::from(number);
        self.row.push(last.clone());
        self.leads.push(last.clone());
        for first in (0..self.row.len() - 1).rev() {
            let taking_first = &self.row[first] - &self.leads[first + 1];
            let taking_last = &last - &self.leads[first];
            self.leads[first] = taking_first.max(taking_last);
        }
        let twice = self.row.iter().fold(self.leads[0].clone(), |sum, number| &sum + number);
        Ok(Term::from_int(&twice.div_floor(&Int::Small(2))))
    }
}
