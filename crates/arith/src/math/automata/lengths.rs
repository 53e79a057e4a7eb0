//! The lengths of the iterates of a substitution.
//!
//! # Complexity
//! If every block is one letter, a step takes one addition for each letter of the rules. Otherwise
//! the word is built.

use std::collections::BTreeMap;

use super::substitution::{Letter, Substitution};
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex};

/// Words whose images can be taken apart, and how often the iterate has each.
type Pieces = BTreeMap<Vec<Letter>, Int>;

pub struct Lengths {
    rules: Substitution,
    /// Of the last iterate.
    pieces: Pieces,
    known: Vec<Int>,
    bytes: u64,
}

impl Lengths {
    pub fn new(rules: Substitution, start: Vec<Letter>) -> Self {
        let known = vec![start.len().into()];
        Self { rules, pieces: Pieces::from([(start, Int::ONE)]), known, bytes: 0 }
    }

    pub fn after(&mut self, steps: u64, budget: &Budget) -> Result<Int> {
        budget.hold("the lengths", steps, size_of::<Int>())?;
        while self.known.len() as u64 <= steps {
            budget.check()?;
            let (mut next, mut length) = (Pieces::new(), Int::ZERO);
            for (piece, times) in &self.pieces {
                let image = self.rules.image(piece, budget)?;
                length = &length + &(times * image.len() as i64);
                let size = if self.rules.longest_block() == 1 { 1 } else { image.len().max(1) };
                for piece in image.chunks(size) {
                    let count = next.entry(piece.to_vec()).or_insert(Int::ZERO);
                    *count = &*count + times;
                }
            }
            let bytes = self.bytes + (size_of::<Int>() + length.heap_bytes()) as u64;
            budget.hold("the lengths", bytes, 1)?;
            (self.pieces, self.bytes) = (next, bytes);
            self.known.push(length);
        }
        Ok(self.known[steps.index()].clone())
    }
}
