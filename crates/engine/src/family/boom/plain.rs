//! Boom by its rules: every seat at every count.
//!
//! # Complexity
//! O(n * word * max_step) time for a(n).

use arith::error::Result;
use arith::num::{Budget, ToIndex};
use terms::sequence::{Batch, Flow, Generator};

use super::Rules;

pub struct Games {
    rules: Rules,
    first_shown: u64,
    /// Where each seat finished in the last game; 1 is the winner.
    ranks: Vec<usize>,
}

impl Games {
    pub fn new(rules: Rules, first_shown: u64) -> Self {
        Self { rules, first_shown, ranks: Vec::new() }
    }

    fn add_player(&mut self, budget: &Budget) -> Result<()> {
        let players = self.ranks.len() + 1;
        budget.hold("the positions of a round", self.rules.word, (players + 3) * 8)?;
        let (word, max_step) = (self.rules.word.index(), self.rules.max_step.index());
        let rank = |seat: usize, loser: usize| {
            if seat == loser { players } else { self.ranks[(seat + players - loser - 1) % players] }
        };
        // Who loses if `seat` is to speak when `said` numbers have been said.
        let mut loser = vec![Vec::from_iter(0..players); word];
        for said in (0..word - 1).rev() {
            for seat in 0..players {
                let counts = said + 1..word.min(said + max_step + 1);
                let outcomes = counts.map(|count| loser[count][(seat + 1) % players]);
                loser[said][seat] = outcomes.min_by_key(|&out| rank(seat, out)).unwrap_or(seat);
            }
        }
        self.ranks = (0..players).map(|seat| rank(seat, loser[0][0])).collect();
        Ok(())
    }
}

impl Generator for Games {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        while batch.has_room() {
            budget.check()?;
            self.add_player(budget)?;
            if self.ranks.len() as u64 >= self.first_shown {
                let before_winner = self.ranks.iter().take_while(|&&rank| rank != 1).count();
                batch.push_small(before_winner as i64 + 1);
            }
        }
        Ok(Flow::More)
    }
}
