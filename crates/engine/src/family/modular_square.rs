//! `[modular_square]`: the first term is `start`, and each next is (s^2 + increment) mod modulus.
//!
//! # Complexity
//! One multiplication and one remainder a term. A far term takes O(tail + period) steps, typically
//! the square root of the modulus, and O(1) memory.

use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::{Budget, Int, divide_by_reciprocal};
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, MAX_WALK, Opened, Paths, Sequence, Settings,
    Shape, Split,
};

use super::{Defined, Family, Source, Surroundings};
use crate::fields::{Key, Kind, Presence, Table};

pub const FAMILY: Family = Family {
    name: "modular_square",
    description: "A generator: each term s is followed by (s^2 + increment) mod modulus. The \
                  default offset is 1.",
    keys: &[START, INCREMENT, MODULUS],
    constraints: None,
    read,
};

const START: Key = Key {
    name: "start",
    presence: Presence::Required,
    kind: Kind::ANY_INTEGER,
    description: "The first term, as given.",
};

const INCREMENT: Key = Key {
    name: "increment",
    presence: Presence::Required,
    kind: Kind::ANY_INTEGER,
    description: "What is added to each square.",
};

const MODULUS: Key = Key {
    name: "modulus",
    presence: Presence::Required,
    kind: Kind::Integer { least: Some(1), most: None },
    description: "A positive integer of any size.",
};

/// Roughly a second of word multiplications, spent looking for a short cycle of a large modulus.
const CYCLE_SEARCH: u64 = 1 << 23;

/// Longer than most cycles of a 32-bit modulus, and small enough for the L2 cache.
const LONGEST_LAP: usize = 1 << 16;

pub struct ModularSquare {
    offset: i64,
    start: Int,
    map: BigMap,
}

fn read(table: &Table<'_>, outside: &Surroundings<'_>) -> Result<Arc<dyn Defined>> {
    let start = table.require(&START)?.integer()?;
    let increment = table.require(&INCREMENT)?.integer()?;
    let modulus = table.require(&MODULUS)?.integer()?;
    let map = BigMap { increment, modulus };
    Ok(Arc::new(ModularSquare { offset: outside.offset_or(1)?, start, map }))
}

impl Defined for ModularSquare {
    fn source(&self) -> Source<'_> {
        Source::Stated(self.describe().reading)
    }
}

impl Sequence for ModularSquare {
    fn shape(&self) -> Shape {
        Shape::list(self.offset)
    }

    fn split(&self) -> Split {
        Split::OnlyJumps
    }

    fn describe(&self) -> Description {
        let Self { offset, start, map: BigMap { increment, modulus } } = self;
        let (sign, size) = (if increment.is_negative() { '-' } else { '+' }, increment.abs());
        Description {
            reading: format!(
                "a({offset}) = {start}; a(n) = (a(n-1)^2 {sign} {size}) mod {modulus}"
            ),
            method: "[modular_square]: one step a term, and a far term through the cycle",
        }
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        let map = self.map.clone();
        if settings.paths == Paths::Plain {
            let orbit = Orbit { map, state: self.start.clone(), start: None };
            return Ok(Opened::at(Cursor::START, orbit));
        }
        // The first term is `start` as it stands, even if that is not a residue.
        let start = (from.position == 0).then(|| self.start.clone());
        let steps = from.position.max(1);
        let residue = self.start.modulo(&map.modulus);
        Ok(match SmallMap::new(&map).zip(residue.to_u64()) {
            Some((map, residue)) => {
                let state = advance(&map, residue, steps, u64::MAX)?;
                Opened::at(from, Orbit { map, state, start })
            }
            None => {
                let words = map.modulus.bits().div_ceil(64);
                let most_steps =
                    if steps > MAX_WALK { CYCLE_SEARCH / words / words } else { steps };
                let state = advance(&map, residue, steps, most_steps.max(16))?;
                Opened::at(from, Orbit { map, state, start })
            }
        })
    }
}

trait Map: Send {
    type State: Clone + PartialEq + Send;

    fn apply(&self, state: &Self::State) -> Self::State;

    /// Fills the batch with the next terms of the orbit that `state` is on.
    fn fill(&mut self, state: &mut Self::State, batch: &mut Batch) -> Result<()>;
}

#[derive(Clone)]
struct BigMap {
    increment: Int,
    modulus: Int,
}

impl Map for BigMap {
    type State = Int;

    fn apply(&self, state: &Int) -> Int {
        (&(state * state) + &self.increment).modulo(&self.modulus)
    }

    fn fill(&mut self, state: &mut Int, batch: &mut Batch) -> Result<()> {
        while batch.has_room() {
            batch.push_int(state)?;
            *state = self.apply(state);
        }
        Ok(())
    }
}

/// For a modulus below 2^63.
struct SmallMap {
    increment: u64,
    modulus: u64,
    /// (2^64 - 1) / modulus, for Barrett's reduction.
    reciprocal: u64,
    /// The latest terms. Once they close a cycle they are copied, which is quicker than squaring.
    lap: Vec<u64>,
    next_in_lap: Option<usize>,
}

impl SmallMap {
    fn new(map: &BigMap) -> Option<Self> {
        let modulus = map.modulus.small()?.unsigned_abs();
        let increment = map.increment.modulo(&map.modulus).to_u64()?;
        Some(Self {
            increment,
            modulus,
            reciprocal: u64::MAX / modulus,
            lap: Vec::new(),
            next_in_lap: None,
        })
    }
}

impl Map for SmallMap {
    type State = u64;

    #[inline]
    fn apply(&self, &state: &u64) -> u64 {
        if self.modulus <= 1 << 32 {
            let value = state * state + self.increment;
            return divide_by_reciprocal(value, self.modulus, self.reciprocal).1;
        }
        ((u128::from(state).pow(2) + u128::from(self.increment)) % u128::from(self.modulus)) as u64
    }

    fn fill(&mut self, state: &mut u64, batch: &mut Batch) -> Result<()> {
        while batch.has_room() {
            if let Some(next) = &mut self.next_in_lap {
                batch.push_small(self.lap[*next] as i64);
                *next = if *next + 1 == self.lap.len() { 0 } else { *next + 1 };
                continue;
            }
            if self.lap.len() == LONGEST_LAP {
                self.lap.clear();
            }
            batch.push_small(*state as i64);
            self.lap.push(*state);
            *state = self.apply(state);
            self.next_in_lap = (*state == self.lap[0]).then_some(0);
        }
        Ok(())
    }
}

/// The state `steps` on, skipping whole laps once Brent's method has found the cycle.
fn advance<M: Map>(map: &M, mut state: M::State, steps: u64, most_steps: u64) -> Result<M::State> {
    let (mut mark, mut marked_at) = (state.clone(), 0);
    for taken in 1..=steps {
        state = map.apply(&state);
        if state == mark {
            let rest = (steps - taken) % (taken - marked_at);
            return Ok((0..rest).fold(state, |state, _| map.apply(&state)));
        }
        if taken.is_power_of_two() {
            (mark, marked_at) = (state.clone(), taken);
        }
        if taken > most_steps {
            return Err(Error::limit(format!(
                "no cycle was found in {most_steps} steps, and the limit for walking is 10^12 terms"
            )));
        }
    }
    Ok(state)
}

struct Orbit<M: Map> {
    map: M,
    /// A term to give before `state`.
    start: Option<Int>,
    state: M::State,
}

impl<M: Map> Generator for Orbit<M> {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        if let Some(start) = self.start.take() {
            batch.push_int(&start)?;
        }
        self.map.fill(&mut self.state, batch).map(|()| Flow::More)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;
    use crate::testing::{terms_on_both_paths, texts};

    fn modulus() -> impl Strategy<Value = Int> {
        let edge = (prop::sample::select(vec![32u32, 63, 64, 100]), -2..=2i128)
            .prop_map(|(bits, step)| Int::from((1i128 << bits) + step));
        prop_oneof![(1..2000i64).prop_map(Int::Small), edge]
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn agrees_with_the_rule(
            start in edgy_i64(),
            increment in edgy_i64(),
            modulus in modulus(),
            skip in prop_oneof![0..3usize, 0..700usize],
        ) {
            let next = |s: &Int| Some((&(s * s) + increment).modulo(&modulus));
            let orbit = std::iter::successors(Some(Int::from(start)), next);
            let expected: Vec<_> = orbit.skip(skip).take(30).collect();
            let definition = format!(
                "[modular_square]\nstart = {start}\nincrement = {increment}\nmodulus = '{modulus}'"
            );
            prop_assert_eq!(terms_on_both_paths(&definition, skip, 30), texts(&expected));
        }
    }
}
