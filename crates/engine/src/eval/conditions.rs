//! Whether a condition holds.

use std::cmp::Ordering;

use arith::failure::{Failure, Result};
use arith::num::{Budget, Int};
use arith::real::Number;
use rustc_hash::FxHashMap;

use super::{Interpreter, Value};
use crate::notation::with_stack;
use crate::statement::{Callee, Condition, Expr, FunctionId, List, Property};

/// The number of terms of a sequence that are checked to increase, however few are needed.
const ALWAYS_CHECKED: usize = 12;

/// The values that sequences have had, for asking whether a number is one of them.
#[derive(Default)]
pub(super) struct Lookups {
    /// The first index of each term of the sequence itself.
    own: FxHashMap<Int, i64>,
    own_count: u64,
    /// The values of each increasing sequence, by its first index.
    increasing: FxHashMap<(Callee, i64), Vec<Int>>,
}

impl Interpreter<'_> {
    pub fn holds(&mut self, condition: &Condition) -> Result<bool> {
        Ok(match condition {
            Condition::Compare(ordering, parts) => {
                let [left, right] = [self.number(&parts[0])?, self.number(&parts[1])?];
                left.compare(&right)
                    .map_err(|error| error.spanning(parts[0].span.to(parts[1].span)))?
                    == *ordering
            }
            Condition::SameList(lists) => {
                Value::List(self.items(&lists[0])?).equals(&Value::List(self.items(&lists[1])?))?
            }
            Condition::Divides(parts) => {
                let divisor = self.number(&parts[0])?;
                self.is_congruent(&parts[1], &[], &divisor)?
            }
            Condition::Congruent { value, residues, modulus: written } => {
                let modulus = self.number(written)?;
                if modulus.is(0) {
                    return Err(Failure::undefined("the modulus is 0").spanning(written.span));
                }
                self.is_congruent(value, residues, &modulus)?
            }
            Condition::Is(property, arguments) => {
                self.has(*property, arguments).map_err(|error| error.spanning(arguments[0].span))?
            }
            Condition::In(value, list) if value.depth > 0 => {
                let value = self.value(value)?;
                any(self.streamed(list)?, |member| member?.equals(&value))?
            }
            Condition::In(value, list) => {
                self.number(value).and_then(|value| self.is_in(&value, list))?
            }
            Condition::Among { value, sequence, first } => match self.number(value)?.integer()? {
                Some(n) => self
                    .is_among(n, *sequence, *first)
                    .map_err(|error| error.spanning(value.span))?,
                None => false,
            },
            Condition::Seen { value, terms } => match self.number(value)?.integer()? {
                Some(n) => self.has_come(n, *terms)?,
                None => false,
            },
            Condition::Not(claim) => !with_stack(|| self.holds(claim))?,
            Condition::All(claims) => !any(claims, |claim| Ok(!with_stack(|| self.holds(claim))?))?,
            Condition::Any(claims) => any(claims, |claim| with_stack(|| self.holds(claim)))?,
            Condition::Exists(selection) => with_stack(|| self.exists(selection))?,
        })
    }

    /// A number that is not an integer has none of the properties.
    fn has(&mut self, property: Property, arguments: &[Expr]) -> Result<bool> {
        let value = match property {
            Property::Even | Property::Odd => self.residue(&arguments[0], &Number::small(2))?,
            _ => self.number(&arguments[0])?,
        };
        let second = arguments.get(1).map(|second| self.integer(second)).transpose()?;
        let Some(n) = value.integer()? else { return Ok(false) };
        (property.record().meaning)(n, second.as_ref(), &mut self.memory.primes)
    }

    fn is_in(&mut self, value: &Number, list: &List) -> Result<bool> {
        let List::Range { low, high, .. } = list else {
            return any(&self.listed(list)?, |member| Ok(member.compare(value)?.is_eq()));
        };
        let ends = [(low, Ordering::Less), (high, Ordering::Greater)];
        let is_past = |(end, side): (&Option<Expr>, _)| {
            end.as_ref().map_or(Ok(false), |end| Ok(value.compare(&self.number(end)?)? == side))
        };
        Ok(value.integer()?.is_some() && !any(ends, is_past)?)
    }

    fn is_among(&mut self, n: &Int, sequence: Callee, first: i64) -> Result<bool> {
        // The terms of a set increase, and the next may be hard to find.
        let is_set = matches!(sequence, Callee::Reference(id) if self.statement.references[id].sequence.is_increasing());
        loop {
            let values = self.memory.lookups.increasing.entry((sequence, first)).or_default();
            let is_passed = values.last().is_some_and(|last| last >= n);
            if is_passed && (values.len() >= ALWAYS_CHECKED || is_set) {
                break;
            }
            let (index, previous) =
                (first.saturating_add_unsigned(values.len() as u64), values.last().cloned());
            self.memory.budget().check()?;
            if let Callee::Reference(id) = sequence
                && let offset = self.statement.references[id].sequence.shape().offset
                && index >= offset
                && matches!(self.fetch(id, index, offset), Ok(None))
            {
                break;
            }
            let next = match self
                .call(sequence, &[Value::small(index)])
                .and_then(|next| next.into_number()?.into_integer())
            {
                // The answer is known by now, and these terms only check that it increases.
                Err(error) if is_passed && error.need().is_none() && !error.is_cancelled() => break,
                next => next?,
            };
            if previous.is_some_and(|previous| next < previous) {
                return Err(Failure::limit(format!(
                    "the sequence is not increasing: it falls at index {index}"
                )));
            }
            self.memory.charge(
                "the terms that are looked through",
                (2 * size_of::<Int>() + next.heap_bytes()) as u64,
            )?;
            self.memory.lookups.increasing.entry((sequence, first)).or_default().push(next);
        }
        Ok(self.memory.lookups.increasing[&(sequence, first)].binary_search(n).is_ok())
    }

    /// Whether it is among the terms before the one whose index is in slot 0.
    pub fn has_come(&mut self, n: &Int, terms: FunctionId) -> Result<bool> {
        let current = self.get(0).clone().into_number()?.into_integer()?.clamped();
        while let index =
            self.statement.offset.saturating_add_unsigned(self.memory.lookups.own_count)
            && index < current
        {
            let term =
                self.call_function(terms, &[Value::small(index)])?.into_number()?.into_integer()?;
            self.memory.charge("the terms so far", 3 * size_of::<(Int, i64)>() as u64)?;
            self.memory.lookups.own.entry(term).or_insert(index);
            self.memory.lookups.own_count = index.abs_diff(self.statement.offset) + 1;
        }
        Ok(self.memory.lookups.own.get(n).is_some_and(|&index| index < current))
    }
}

pub(super) fn divides(divisor: &Number, multiple: &Number, budget: &Budget) -> Result<bool> {
    Ok(match divisor.integer()?.zip(multiple.integer()?) {
        Some((long @ Int::Big(_), multiple)) => multiple.div_mod_within(long, budget)?.1.is(0),
        both => both.is_some_and(|(divisor, multiple)| divisor.divides(multiple)),
    })
}

/// Stops at the first that passes or fails to be tested.
#[inline]
fn any<T>(items: impl IntoIterator<Item = T>, test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    items.into_iter().map(test).find(|passes| !matches!(passes, Ok(false))).unwrap_or(Ok(false))
}
