//! Wolfram's elementary automata: bit 4*left + 2*own + right of the rule is a cell's next state.
//!
//! # Complexity
//! Step n takes O(n/64) operations on words.

use super::{Automaton, against_background, choose, has_bit, spread};
use crate::num::{Int, ToIndex};

pub struct Elementary {
    rule: u16,
    stage: u64,
    /// The state of every cell that the first has not reached.
    background: bool,
    /// Bit j says whether the cell at stage - j differs from the background.
    differences: Vec<u64>,
}

impl Automaton for Elementary {
    fn new(rule: u16) -> Self {
        Self { rule, stage: 0, background: false, differences: vec![1] }
    }

    fn place(&self) -> (u16, u64) {
        (self.rule, self.stage)
    }

    fn bytes(stage: u64) -> u64 {
        stage / 4
    }

    fn step(&mut self) {
        let rule;
        (rule, self.background) = against_background(self.rule, 8, self.background);
        let cases: [u64; 8] = std::array::from_fn(|case| spread(rule, case));
        self.stage += 1;
        self.differences.resize((self.stage / 32 + 1).index(), 0);
        let mut below = 0;
        for word in &mut self.differences {
            let (left, own, right) = (*word, *word << 1 | below >> 63, *word << 2 | below >> 62);
            let pair = |case: usize| choose(right, cases[case], cases[case + 1]);
            *word = choose(left, choose(own, pair(0), pair(2)), choose(own, pair(4), pair(6)));
            below = left;
        }
    }
}

impl Elementary {
    /// Whether the cell is on that lies so far to the right of the first.
    pub fn cell(&self, x: i64) -> bool {
        let place = u64::try_from(i128::from(self.stage) - i128::from(x));
        self.background ^ place.is_ok_and(|place| has_bit(&self.differences, place))
    }

    /// The cells from -stage to stage, as the binary digits of a number.
    pub fn row(&self) -> Int {
        let flip = spread(self.background.into(), 0);
        let mut words = Vec::from_iter(self.differences.iter().map(|word| word ^ flip));
        if let Some(top) = words.last_mut() {
            *top &= u64::MAX >> (63 - 2 * self.stage % 64);
        }
        Int::from_limbs(false, &words)
    }
}
