//! Each game of Boom from the one with a player fewer.
//!
//! Once a round has put someone out, the rest is the game of n-1 players, started one seat on. So
//! the winner moves on by that many seats, and so do all the finishing ranks.
//!
//! # Complexity
//! O(word) time a term, and 4 bytes a player. With no choices, O(1) time and memory.

use std::collections::VecDeque;

use arith::error::{Error, Result};
use arith::num::{Budget, ToIndex};
use terms::sequence::{Batch, Cursor, Flow, Generator, MAX_WALK, Opened};

use super::Rules;
use super::window::{Blocks, NONE, Window};

struct Winners<R> {
    round: R,
    players: u64,
    /// Counted from 0.
    winner: u64,
    /// Games with fewer players than this are solved but not shown.
    first_shown: u64,
}

trait Round: Send {
    /// Solves the first round with one more player, `players` in all. Returns how many seats on
    /// the next round starts, at most `players`.
    fn play(&mut self, players: u64, budget: &Budget) -> Result<u64>;
}

/// Refuses at once if the game of `needed` players is out of reach.
pub fn open(rules: Rules, first_shown: u64, needed: u64, budget: &Budget) -> Result<Opened> {
    fn opened(round: impl Round + 'static, first_shown: u64) -> Result<Opened> {
        Ok(Opened::at(Cursor::START, Winners { round, players: 0, winner: 0, first_shown }))
    }
    let Rules { word, max_step } = rules;
    if max_step == 1 {
        if first_shown > MAX_WALK {
            return Err(Error::limit("it needs every smaller game, and the limit is 10^12 games"));
        }
        return opened(Josephus { word }, first_shown);
    }
    check_players(needed, budget)?;
    match max_step {
        2 => opened(Ranks::new(word, [NONE; 2]), first_shown),
        3 => opened(Ranks::new(word, [NONE; 3]), first_shown),
        _ => {
            budget.hold("the moves of a turn", max_step, size_of::<u64>())?;
            opened(Ranks::new(word, Blocks::new(max_step.index())), first_shown)
        }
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
                batch.push_small(self.winner as i64 + 1);
            } else if self.players.is_multiple_of(1 << 10) {
                budget.check()?;
            }
        }
        Ok(Flow::More)
    }
}

/// With one number a turn nobody has a choice, and no ranks are needed.
struct Josephus {
    word: u64,
}

impl Round for Josephus {
    #[inline]
    fn play(&mut self, players: u64, _: &Budget) -> Result<u64> {
        Ok(if self.word <= players { self.word } else { self.word % players })
    }
}

struct Ranks<W> {
    word: u64,
    /// Where a player finishes (1 is best) if the one so many seats on goes out first. That is the
    /// same for every player, which is why a round can be solved without knowing whose turn it is.
    by_distance: VecDeque<u32>,
    /// A speaker's options: a rank in the high half, the loser's distance in the low half.
    options: W,
}

impl<W: Window> Ranks<W> {
    fn new(word: u64, options: W) -> Self {
        Self { word, by_distance: VecDeque::new(), options }
    }

    /// How many seats after the first speaker the loser sits.
    ///
    /// Works back from the word: a speaker takes the best of the last `max_step` counts solved.
    #[inline]
    fn loser(&mut self) -> usize {
        let (players, mut distance) = (self.by_distance.len(), 0);
        self.options.clear();
        for _ in 1..self.word {
            let from_previous_speaker = if distance + 1 == players { 0 } else { distance + 1 };
            let rank = self.by_distance[from_previous_speaker];
            let best = self.options.push(u64::from(rank) << 32 | from_previous_speaker as u64);
            distance = (best & u64::from(u32::MAX)).index();
        }
        distance
    }
}

impl<W: Window> Round for Ranks<W> {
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
    Ok(budget.hold("the ranks of the players", players, size_of::<u32>())?)
}
