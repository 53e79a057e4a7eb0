//! Each game of Boom from the one with a player fewer.
//!
//! Once a round has put someone out, the rest is the game of n-1 players, started one seat on. So
//! the winner moves on by that many seats, and so do all the finishing ranks.
//!
//! # Complexity
//! O(word) time a term, and 4 bytes a player. With no choices, O(1) time and memory.

use std::collections::VecDeque;

use super::Rules;
use crate::error::{Error, Result};
use crate::num::Budget;
use crate::sequence::{Batch, Flow, Generator, MAX_WALK};

pub struct Winners<R> {
    round: R,
    players: u64,
    /// Counted from 0.
    winner: u64,
    /// Games with fewer players than this are solved but not shown.
    first_shown: u64,
}

pub trait Round: Send {
    /// Solves the first round with one more player, `players` in all. Returns how many seats on
    /// the next round starts, at most `players`.
    fn play(&mut self, players: u64, budget: &Budget) -> Result<u64>;
}

impl Winners<Josephus> {
    pub fn josephus(rules: Rules, first_shown: u64) -> Result<Self> {
        if first_shown > MAX_WALK {
            return Err(Error::limit("it needs every smaller game, and the limit is 10^12 games"));
        }
        Ok(Self { round: Josephus { word: rules.word }, players: 0, winner: 0, first_shown })
    }
}

impl Winners<Ranks> {
    /// Refuses at once if the game of `needed` players is out of reach.
    pub fn ranked(rules: Rules, first_shown: u64, needed: u64, budget: &Budget) -> Result<Self> {
        check_players(needed, budget)?;
        budget.hold("the moves of a turn", rules.max_step, size_of::<u64>())?;
        let options = vec![u64::MAX; rules.max_step as usize];
        let round = Ranks { word: rules.word, by_distance: VecDeque::new(), options };
        Ok(Self { round, players: 0, winner: 0, first_shown })
    }
}

impl<R: Round> Generator for Winners<R> {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        while batch.has_room() {
            self.players += 1;
            self.winner += self.round.play(self.players, budget)?;
            if self.winner >= self.players {
                self.winner -= self.players;
            }
            if self.players >= self.first_shown {
                batch.push_word(self.winner as i64 + 1);
            }
        }
        Ok(Flow::More)
    }
}

/// With one number a turn nobody has a choice, and no ranks are needed.
pub struct Josephus {
    word: u64,
}

impl Round for Josephus {
    #[inline]
    fn play(&mut self, players: u64, _: &Budget) -> Result<u64> {
        Ok(if self.word <= players { self.word } else { self.word % players })
    }
}

pub struct Ranks {
    word: u64,
    /// Where a player finishes (1 is best) if the one so many seats on goes out first. That is the
    /// same for every player, which is why a round can be solved without knowing whose turn it is.
    by_distance: VecDeque<u32>,
    /// Scratch for `loser`: a rank in the high half, the loser's distance in the low half.
    options: Vec<u64>,
}

impl Ranks {
    /// How many seats after the first speaker the loser sits.
    ///
    /// Works back from the word. A speaker takes the best of the last `max_step` positions solved.
    /// That sliding minimum is found in blocks (van Herk; Gil and Werman): `recent` is the best of
    /// this block so far, and `options[i]` the best of the previous block from i on.
    #[inline]
    fn loser(&mut self) -> usize {
        let players = self.by_distance.len();
        let (mut distance, mut recent, mut slot) = (0, u64::MAX, 0);
        self.options.fill(u64::MAX);
        for _ in 1..self.word {
            let from_previous_speaker = if distance + 1 == players { 0 } else { distance + 1 };
            let rank = self.by_distance[from_previous_speaker];
            let option = u64::from(rank) << 32 | from_previous_speaker as u64;
            self.options[slot] = option;
            recent = recent.min(option);
            slot += 1;
            if slot == self.options.len() {
                let mut best = u64::MAX;
                for option in self.options.iter_mut().rev() {
                    best = best.min(*option);
                    *option = best;
                }
                (recent, slot) = (u64::MAX, 0);
            }
            distance = recent.min(self.options[slot]) as u32 as usize;
        }
        distance
    }
}

impl Round for Ranks {
    #[inline]
    fn play(&mut self, players: u64, budget: &Budget) -> Result<u64> {
        check_players(players, budget)?;
        let ranks = &mut self.by_distance;
        if ranks.len() == ranks.capacity() {
            // The queue turns through all its memory, so doubling would double the peak.
            ranks.reserve_exact(1024 + ranks.len() / 8);
        }
        ranks.push_front(players as u32);
        let seats = self.loser() + 1;
        for _ in 0..seats {
            if let Some(rank) = self.by_distance.pop_front() {
                self.by_distance.push_back(rank);
            }
        }
        Ok(seats as u64)
    }
}

#[inline]
fn check_players(players: u64, budget: &Budget) -> Result<()> {
    if players > u64::from(u32::MAX) {
        return Err(Error::limit("a game with choices is limited to 2^32 - 1 players"));
    }
    budget.hold("the ranks of the players", players, size_of::<u32>())
}
