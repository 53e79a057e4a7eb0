//! `[recurrence]`: a linear recurrence with constant integer coefficients.
//!
//! # Complexity
//! One pass over a term's digits for each nonzero coefficient; retains d terms for order d.
//! A far index takes O(d^2 log n) big multiplications.

use std::collections::VecDeque;
use std::sync::Arc;

use arith::error::Result;
use arith::math;
use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::{
    Batch, Cursor, Description, Flow, Generator, Opened, Paths, Sequence, Settings, Shape, Split,
};
use terms::text::counted;

use super::{Defined, Family, Source, Surroundings};
use crate::fields::{Key, Kind, Presence, Table};

pub const FAMILY: Family = Family {
    name: "recurrence",
    description: "A generator: a linear recurrence with constant coefficients. The default \
                  offset is 0.",
    keys: &[SIGNATURE, INITIAL],
    constraints: None,
    read,
};

const SIGNATURE: Key = Key {
    name: "signature",
    presence: Presence::Required,
    kind: Kind::Integers,
    description: "The coefficients, that of a(n-1) first.",
};

const INITIAL: Key = Key {
    name: "initial",
    presence: Presence::Required,
    kind: Kind::Integers,
    description: "The first terms: at least as many as the signature has coefficients.",
};

pub struct Recurrence {
    offset: i64,
    signature: Vec<Int>,
    /// At least as long as the signature; the recurrence takes over after the last.
    initial: Vec<Int>,
}

fn read(table: &Table<'_>, outside: &Surroundings<'_>) -> Result<Arc<dyn Defined>> {
    let signature = table.require(&SIGNATURE)?.integers()?;
    let field = table.require(&INITIAL)?;
    let initial = field.integers()?;
    let offset = outside.offset_or(0)?;
    if initial.len() < signature.len() {
        let (order, given) = (signature.len() as u64, initial.len() as u64);
        let needed = counted(order, "initial term");
        return Err(field
            .error(format!("a signature of length {order} needs {needed}, not {given}"))
            .with_help(format!(
                "a({}) is the first one missing",
                Shape::list(offset).number(given)
            )));
    }
    Ok(Arc::new(Recurrence { offset, signature, initial }))
}

impl Recurrence {
    /// The place to start from, and the terms there that the recurrence goes on from.
    fn start_near(&self, from: Cursor, budget: &Budget) -> Result<(Cursor, Vec<Int>)> {
        let order = self.signature.len();
        let irregular = self.initial.len() - order;
        let steps = from.position.saturating_sub(irregular as u64);
        if !math::jump_is_shorter(&self.signature, steps) {
            return Ok((Cursor::START, self.initial.clone()));
        }
        Ok((from, math::jump(&self.signature, &self.initial[irregular..], steps, budget)?))
    }

    fn right_side(&self) -> String {
        let mut text = String::new();
        for (lag, coefficient) in (1..).zip(&self.signature).filter(|(_, c)| !c.is(0)) {
            text += match (text.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if !coefficient.abs().is(1) {
                text += &format!("{}*", coefficient.abs());
            }
            text += &format!("a(n-{lag})");
        }
        if text.is_empty() { "0".into() } else { text }
    }
}

impl Defined for Recurrence {
    fn source(&self) -> Source<'_> {
        Source::Stated(self.describe().reading)
    }
}

impl Sequence for Recurrence {
    fn shape(&self) -> Shape {
        Shape::list(self.offset)
    }

    fn split(&self) -> Split {
        Split::OnlyJumps
    }

    fn describe(&self) -> Description {
        let index = |position| self.shape().number(position);
        let given: Vec<_> =
            (0..).zip(&self.initial).map(|(i, term)| format!("a({}) = {term}", index(i))).collect();
        let (rule, first) = (self.right_side(), index(given.len() as u64));
        Description {
            reading: format!("a(n) = {rule} for n >= {first}; {}", given.join(", ")),
            method: "[recurrence]: sums in decimal limbs, and a far term by fast powering",
        }
    }

    fn open(&self, from: Cursor, settings: Settings) -> Result<Opened> {
        let signature = self.signature.clone();
        if settings.paths == Paths::Plain {
            return Ok(Opened::at(Cursor::START, InBinary::new(signature, self.initial.clone())));
        }
        let (at, given) = self.start_near(from, &settings.budget)?;
        Ok(match signature.iter().map(Int::small).collect::<Option<Vec<_>>>() {
            Some(words) => Opened::at(at, InDecimal::new(&words, given)),
            None => Opened::at(at, InBinary::new(signature, given)),
        })
    }
}

/// The fast path, for coefficients that are small integers.
struct InDecimal {
    given: std::vec::IntoIter<Int>,
    order: usize,
    /// The coefficient of the oldest term, whose memory becomes the new term's.
    oldest: i64,
    /// The other nonzero coefficients, each with its place in the window once the oldest is gone.
    taps: Vec<(usize, i64)>,
    window: VecDeque<Term>,
}

impl InDecimal {
    fn new(signature: &[i64], given: Vec<Int>) -> Self {
        let mut oldest_first = signature.iter().rev().copied();
        Self {
            given: given.into_iter(),
            order: signature.len(),
            oldest: oldest_first.next().unwrap_or(0),
            taps: oldest_first.enumerate().filter(|&(_, coefficient)| coefficient != 0).collect(),
            window: VecDeque::new(),
        }
    }
}

impl Generator for InDecimal {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        while batch.has_room() {
            let oldest = (self.window.len() == self.order).then(|| self.window.pop_front());
            let mut term = oldest.flatten().unwrap_or(Term::ZERO);
            if let Some(given) = self.given.next() {
                term = Term::from_int(&given);
            } else {
                term.scale(self.oldest);
                for &(place, coefficient) in &self.taps {
                    term.add_multiple(&self.window[place], coefficient);
                }
            }
            budget.hold("the terms of the recurrence", self.order as u64, term.bytes())?;
            batch.push(&term)?;
            self.window.push_back(term);
        }
        Ok(Flow::More)
    }
}

/// The plain twin, which also serves coefficients of any size.
struct InBinary {
    given: std::vec::IntoIter<Int>,
    signature: Vec<Int>,
    window: VecDeque<Int>,
}

impl InBinary {
    fn new(signature: Vec<Int>, given: Vec<Int>) -> Self {
        Self { given: given.into_iter(), signature, window: VecDeque::new() }
    }
}

impl Generator for InBinary {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let order = self.signature.len();
        while batch.has_room() {
            let by_rule = || math::next_term(&self.signature, self.window.iter());
            let term = self.given.next().unwrap_or_else(by_rule);
            budget.hold("the terms of the recurrence", order as u64, term.bits().index() / 8)?;
            batch.push_int(&term)?;
            self.window.push_back(term);
            if self.window.len() > order {
                self.window.pop_front();
            }
        }
        Ok(Flow::More)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;
    use crate::testing::{terms_on_both_paths, texts};

    fn integer() -> impl Strategy<Value = i128> {
        prop_oneof![8 => -2..=2i128, 3 => edgy_i64().prop_map(i128::from), 1 => any::<i128>()]
    }

    proptest! {
           #![proptest_config(seeded(300))]

           #[test]
           fn agrees_with_the_rule(
               signature in vec(integer(), 1..5),
               spare in vec(integer(), 6),
               irregular in 0..3usize,
               skip in prop_oneof![0..8usize, 60..400usize],
           ) {
               let initial = &spare[..signature.len() + irregular];
               let mut a: Vec<Int> = initial.iter().map(|&term| term.into()).collect();
               for n in a.len()..skip + 40 {
                   let products = (0..signature.len()).map(|i| &a[n - 1 - i] * &Int::from(signature[i]));
    a.push(products.fold(Int::ZERO, |sum, product| &sum + &product));
               }
               let (signature, initial) = (texts(&signature), texts(initial));
               let definition = format!("[recurrence]\nsignature = {signature:?}\ninitial = {initial:?}");
               prop_assert_eq!(terms_on_both_paths(&definition, skip, 40), texts(&a[skip..]));
           }
       }
}
