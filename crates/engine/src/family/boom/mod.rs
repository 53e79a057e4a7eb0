//! `[boom]`: n players in a circle count upward, and whoever must say `word` is out.
//!
//! A turn says from 1 to `max_step` numbers. After each round the next player starts again from 1,
//! and everyone plays to stay in as long as possible. a(n) is the seat of the last player left.

mod fast;
mod plain;
mod window;

use std::sync::Arc;

use arith::error::{Error, Result};
use serde_json::{Value, json};
use terms::sequence::{Cursor, Description, Opened, Paths, Sequence, Settings, Shape, Split};

use super::{Defined, Family, OFFSET, Source, Surroundings};
use crate::fields::{Key, Kind, Presence, Table};

pub const FAMILY: Family = Family {
    name: "boom",
    description: "A generator: the last seat left when n players play Boom. The offset is at \
                  least 1, and 1 by default.",
    keys: &[WORD, MAX_STEP],
    constraints: Some(constraints),
    read,
};

const WORD: Key = Key {
    name: "word",
    presence: Presence::Required,
    kind: Kind::between(1, i64::MAX),
    description: "The number that puts its speaker out. At most 10^9 if `max_step` is over 1.",
};

const MAX_STEP: Key = Key {
    name: "max_step",
    presence: Presence::Required,
    kind: Kind::between(1, i64::MAX),
    description: "The most numbers said in one turn. With 1, this is the Josephus problem.",
};

/// A round with choices takes a step for every number up to the word: seconds, at this size.
const MAX_WORD_WITH_CHOICES: u64 = 1_000_000_000;

#[derive(Clone, Copy)]
struct Rules {
    word: u64,
    /// Less than `word` unless it is 1: nobody says the word by choice.
    max_step: u64,
}

pub struct Boom {
    rules: Rules,
    /// The offset: n is always the number of players.
    fewest_players: i64,
}

fn read(table: &Table<'_>, outside: &Surroundings<'_>) -> Result<Arc<dyn Defined>> {
    let word_field = table.require(&WORD)?;
    let word = word_field.small_integer()?.unsigned_abs();
    let max_step = table.require(&MAX_STEP)?.small_integer()?.unsigned_abs();
    if max_step > 1 && word > MAX_WORD_WITH_CHOICES {
        return Err(
            word_field.blame(Error::limit("`word` is at most 10^9 if `max_step` is over 1"))
        );
    }
    let fewest_players = match &outside.offset {
        Some(offset) => offset
            .integer_in(1..=i64::MAX)
            .map_err(|error| error.with_help("in [boom], n is the number of players"))?,
        None => 1,
    };
    let rules = Rules { word, max_step: max_step.min(word - 1).max(1) };
    Ok(Arc::new(Boom { rules, fewest_players }))
}

fn constraints() -> Value {
    json!({"properties": {
        OFFSET.name: {"minimum": 1},
        FAMILY.name: {
            "if": {"properties": {MAX_STEP.name: {"type": "integer", "minimum": 2}}},
            "then": {"properties": {WORD.name: {"maximum": MAX_WORD_WITH_CHOICES}}},
        },
    }})
}

impl Boom {
    pub fn word_and_max_step(&self) -> (u64, u64) {
        (self.rules.word, self.rules.max_step)
    }
}

impl Defined for Boom {
    fn source(&self) -> Source<'_> {
        Source::Boom(self)
    }
}

impl Sequence for Boom {
    fn shape(&self) -> Shape {
        Shape::list(self.fewest_players)
    }

    fn split(&self) -> Split {
        Split::Never("each game is solved from the one with a player fewer")
    }

    fn describe(&self) -> Description {
        let Rules { word, max_step } = self.rules;
        let (turn, method) = match max_step {
            1 => ("one number".into(), "[boom]: the Josephus recurrence, constant time a term"),
            _ => (
                format!("1 to {max_step} numbers"),
                "[boom]: finishing ranks in a queue, constant time a term",
            ),
        };
        let reading = format!(
            "a(n) is the last seat left of n, when a turn says {turn} and saying {word} is out"
        );
        Description { reading, method }
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        let (rules, first) = (self.rules, self.fewest_players.unsigned_abs());
        match settings.paths {
            Paths::Fast => {
                fast::open(rules, first, first.saturating_add(from.position), &settings.budget)
            }
            Paths::Plain => Ok(Opened::at(Cursor::START, plain::Games::new(rules, first))),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::seeded;

    use crate::testing::{terms_on_both_paths, texts};

    /// The seats in the order they go out, when `circle[turn]` speaks after `said` numbers.
    /// Every line of play is followed to the end of the whole game, saying the word included.
    fn play(circle: &[usize], turn: usize, said: usize, word: usize, step: usize) -> Vec<usize> {
        if circle.len() == 1 {
            return circle.to_vec();
        }
        let outcome = |count: usize| {
            if count < word {
                return play(circle, (turn + 1) % circle.len(), count, word, step);
            }
            let rest = [&circle[turn + 1..], &circle[..turn]].concat();
            [vec![circle[turn]], play(&rest, 0, 0, word, step)].concat()
        };
        let outcomes = (said + 1..=word.min(said + step)).map(outcome);
        outcomes.max_by_key(|order| order.iter().position(|&seat| seat == circle[turn])).unwrap()
    }

    fn definition(word: usize, max_step: usize, offset: usize) -> String {
        format!("offset = {offset}\n[boom]\nword = {word}\nmax_step = {max_step}")
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn agrees_with_playing_every_game(word in 1..=6usize, step in 1..=6usize) {
            let winner = |n| *play(&Vec::from_iter(1..=n), 0, 0, word, step).last().unwrap();
            let expected: Vec<_> = (1..=4).map(winner).collect();
            prop_assert_eq!(terms_on_both_paths(&definition(word, step, 1), 0, 4), texts(&expected));
        }

        #[test]
        fn the_paths_agree_and_n_counts_players(word in 1..40usize, step in 1..12usize, offset in 1..50usize) {
            let all = terms_on_both_paths(&definition(word, step, 1), 0, 120);
            let later = terms_on_both_paths(&definition(word, step, offset), 3, 20);
            prop_assert_eq!(later, &all[offset + 2..][..20]);
        }
    }
}
