//! `[modular_square]`: the first term is `start`, and each next is (s^2 + increment) mod modulus.
//!
//! # Complexity
//! One multiplication and one remainder a term. A far term takes O(tail + period) steps, typically
//! the square root of the modulus, and O(1) memory.

use std::sync::Arc;

use arith::error::{Error, Result};
use arith::num::{Budget, divide_by_reciprocal};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, MAX_WALK, Opened, Paths, Sequence, Settings,
    Shape, Split,
};

use super::{Context, Family};
use crate::fields::Table;

pub const FAMILY: Family =
    Family { name: "modular_square", keys: &["start", "increment", "modulus"], read };

/// Roughly a second of word multiplications, spent looking for a short cycle of a large modulus.
const CYCLE_SEARCH: u64 = 1 << 23;

/// Longer than most cycles of a 32-bit modulus, and small enough for the L2 cache.
const LONGEST_LAP: usize = 1 << 16;

pub struct ModularSquare {
    offset: i64,
    start: BigInt,
    map: BigMap,
}

fn read(table: &Table<'_>, context: &Context<'_>) -> Result<Arc<dyn Sequence>> {
    let start = table.require("start")?.integer()?;
    let increment = table.require("increment")?.integer()?;
    let field = table.require("modulus")?;
    let modulus = field.integer()?;
    if !modulus.is_positive() {
        return Err(field.error("`modulus` must be at least 1"));
    }
    let map = BigMap { increment, modulus };
    Ok(Arc::new(ModularSquare { offset: context.offset_or(1)?, start, map }))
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
        let residue = self.start.mod_floor(&map.modulus);
        Ok(match WordMap::new(&map).zip(residue.to_u64()) {
            Some((map, residue)) => {
                let state = advance(&map, residue, steps, u64::MAX)?;
                Opened::at(from, Orbit { map, state, start })
            }
            None => {
                let words = map.modulus.bits().div_ceil(64);
                let patience = if steps > MAX_WALK { CYCLE_SEARCH / words / words } else { steps };
                let state = advance(&map, residue, steps, patience.max(16))?;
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
    increment: BigInt,
    modulus: BigInt,
}

impl Map for BigMap {
    type State = BigInt;

    fn apply(&self, state: &BigInt) -> BigInt {
        (state * state + &self.increment).mod_floor(&self.modulus)
    }

    fn fill(&mut self, state: &mut BigInt, batch: &mut Batch) -> Result<()> {
        while batch.has_room() {
            batch.push_bigint(state)?;
            *state = self.apply(state);
        }
        Ok(())
    }
}

/// For a modulus below 2^63.
struct WordMap {
    increment: u64,
    modulus: u64,
    /// (2^64 - 1) / modulus, for Barrett's reduction.
    reciprocal: u64,
    /// The latest terms. Once they close a cycle they are copied, which is quicker than squaring.
    lap: Vec<u64>,
    next_in_lap: Option<usize>,
}

impl WordMap {
    fn new(map: &BigMap) -> Option<Self> {
        let modulus = map.modulus.to_i64()?.unsigned_abs();
        let increment = map.increment.mod_floor(&map.modulus).to_u64()?;
        Some(Self {
            increment,
            modulus,
            reciprocal: u64::MAX / modulus,
            lap: Vec::new(),
            next_in_lap: None,
        })
    }
}

impl Map for WordMap {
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
                batch.push_word(self.lap[*next] as i64);
                *next = if *next + 1 == self.lap.len() { 0 } else { *next + 1 };
                continue;
            }
            if self.lap.len() == LONGEST_LAP {
                self.lap.clear();
            }
            batch.push_word(*state as i64);
            self.lap.push(*state);
            *state = self.apply(state);
            self.next_in_lap = (*state == self.lap[0]).then_some(0);
        }
        Ok(())
    }
}

/// The state `steps` on, skipping whole laps once Brent's method has found the cycle.
fn advance<M: Map>(map: &M, mut state: M::State, steps: u64, patience: u64) -> Result<M::State> {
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
        if taken > patience {
            return Err(Error::limit(format!(
                "no cycle was found in {patience} steps, and the limit for walking is 10^12 terms"
            )));
        }
    }
    Ok(state)
}

struct Orbit<M: Map> {
    map: M,
    /// A term to give before `state`.
    start: Option<BigInt>,
    state: M::State,
}

impl<M: Map> Generator for Orbit<M> {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        if let Some(start) = self.start.take() {
            batch.push_bigint(&start)?;
        }
        self.map.fill(&mut self.state, batch).map(|()| Flow::More)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_word, seeded};

    use super::*;
    use crate::testing::{terms_on_both_paths, texts};

    fn modulus() -> impl Strategy<Value = BigInt> {
        let edge = (prop::sample::select(vec![32u32, 63, 64, 100]), -2..=2)
            .prop_map(|(bits, step)| (BigInt::from(1) << bits) + step);
        prop_oneof![(1..2000u32).prop_map(BigInt::from), edge]
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn agrees_with_the_rule(
            start in edgy_word(),
            increment in edgy_word(),
            modulus in modulus(),
            skip in prop_oneof![0..3usize, 0..700usize],
        ) {
            let next = |s: &BigInt| Some(((s * s + increment) % &modulus + &modulus) % &modulus);
            let orbit = std::iter::successors(Some(BigInt::from(start)), next);
            let expected: Vec<_> = orbit.skip(skip).take(30).collect();
            let definition = format!(
                "[modular_square]\nstart = {start}\nincrement = {increment}\nmodulus = '{modulus}'"
            );
            prop_assert_eq!(terms_on_both_paths(&definition, skip, 30), texts(&expected));
        }
    }
}
