//! Outer totalistic automata on the square grid, with the four neighbours of von Neumann: bit
//! 2*neighbours + own of the rule is a cell's next state (Packard and Wolfram).
//!
//! # Complexity
//! Step n takes O(n^2/64) operations on words. The pattern has the symmetries of the square, so
//! only a quarter of it is kept.

use super::{Automaton, against_background, choose, has_bit, spread};
use crate::num::ToIndex;

pub struct Totalistic {
    rule: u16,
    stage: u64,
    /// The state of every cell that the first has not reached.
    background: bool,
    /// Bit x of row y says whether that cell differs from the background, for x + y <= stage.
    differences: Vec<Vec<u64>>,
}

impl Automaton for Totalistic {
    fn new(rule: u16) -> Self {
        Self { rule, stage: 0, background: false, differences: vec![vec![1]] }
    }

    fn place(&self) -> (u16, u64) {
        (self.rule, self.stage)
    }

    fn bytes(stage: u64) -> u64 {
        // A row may have twice the room that it needs.
        stage.saturating_mul(stage / 8 + 64)
    }

    fn step(&mut self) {
        let rule;
        (rule, self.background) = against_background(self.rule, 10, self.background);
        let cases: [u64; 10] = std::array::from_fn(|case| spread(rule, case));
        self.stage += 1;
        self.differences.push(Vec::new());
        // The old rows y - 1 and y. Row -1 mirrors row 1.
        let (mut below, mut row) = (self.differences[1].clone(), Vec::new());
        for y in 0..self.differences.len() {
            let (done, rest) = self.differences.split_at_mut(y + 1);
            let (next, above) = (&mut done[y], rest.first().map_or(&[][..], Vec::as_slice));
            row.clone_from(next);
            next.resize((self.stage.index() - y) / 64 + 1, 0);
            let word = |row: &[u64], at: usize| row.get(at).copied().unwrap_or(0);
            // Column -1 mirrors column 1.
            let mut carry = word(&row, 0) >> 1 & 1;
            for (at, cells) in next.iter_mut().enumerate() {
                let own = *cells;
                let (left, right) = (own << 1 | carry, own >> 1 | word(&row, at + 1) << 63);
                *cells = next_cells(&cases, own, [left, right, word(&below, at), word(above, at)]);
                carry = own >> 63;
            }
            std::mem::swap(&mut below, &mut row);
        }
    }
}

/// Adds the neighbours of 64 cells at once, one binary digit of the sum at a time.
fn next_cells(cases: &[u64; 10], own: u64, [a, b, c, d]: [u64; 4]) -> u64 {
    let (ones, fours) = (a ^ b ^ c ^ d, a & b & c & d);
    let twos = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
    let with = |sum: usize| choose(own, cases[2 * sum], cases[2 * sum + 1]);
    let below_four = choose(twos, choose(ones, with(0), with(1)), choose(ones, with(2), with(3)));
    choose(fours, below_four, with(4))
}

impl Totalistic {
    /// Whether the cell is on. The first is at (0, 0).
    pub fn cell(&self, x: i64, y: i64) -> bool {
        let row = self.differences.get(y.unsigned_abs().index());
        self.background ^ row.is_some_and(|row| has_bit(row, x.unsigned_abs()))
    }

    /// How many cells are on, of those with both coordinates from -stage to stage.
    pub fn count(&self) -> u64 {
        let in_row = |row: &Vec<u64>| {
            2 * row.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() - (row[0] & 1)
        };
        let upper_half: u64 = self.differences.iter().map(in_row).sum();
        let different = 2 * upper_half - in_row(&self.differences[0]);
        if self.background { (2 * self.stage + 1).pow(2) - different } else { different }
    }
}
