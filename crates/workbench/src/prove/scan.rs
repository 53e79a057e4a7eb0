//! Tests an identity at one index after another.

use arith::error::{Error, Result};
use arith::num::Int;
use arith::real::Number;
use engine::eval::{Memory, Value};
use engine::family::Formula;
use engine::statement::{Callee, FunctionId, Kind};
use terms::sequence::{Reader, Sequence, Settings};

use super::claim::{Form, Identity};
use super::{MOST_TERMS, SOUGHT_TERMS};

pub struct Scan<'a> {
    identity: &'a Identity,
    terms: Reader,
    values: Values<'a>,
    range: Option<Values<'a>>,
    offset: i64,
    /// The next index.
    pub next: i64,
    /// The first index from which it has had a value wherever it speaks.
    pub start: Option<i64>,
    /// How often it has held.
    held: i64,
}

enum Values<'a> {
    /// They may give fractions, and may leave gaps; so they are interpreted.
    Rules(&'a Formula, FunctionId, Box<Memory>),
    Terms(Box<Reader>),
}

impl<'a> Values<'a> {
    fn of(formula: &'a Formula, is_whole: bool, settings: &Settings) -> Result<Self> {
        Ok(match formula.statement().kind {
            Kind::Terms(id) if !is_whole => {
                Self::Rules(formula, id, Memory::new(formula.statement(), settings.clone()).into())
            }
            _ => Self::Terms(open(formula, settings)?.into()),
        })
    }

    /// The inner error says that it has no value.
    fn at(&mut self, n: i64) -> Result<Result<Number>> {
        match self {
            Self::Terms(reader) => next_of(reader, n).map(Ok),
            Self::Rules(formula, id, memory) => {
                let (callee, index) = (Callee::Function(*id), [Value::small(n)]);
                match memory.run(formula.statement(), |it| it.call(callee, &index)?.into_number()) {
                    Err(failure) if failure.is_undefined() => Ok(Err(failure.into())),
                    value => Ok(Ok(value?)),
                }
            }
        }
    }
}

fn open(sequence: &dyn Sequence, settings: &Settings) -> Result<Reader> {
    let offset = sequence.shape().offset;
    Reader::open(sequence, offset..=offset.saturating_add(MOST_TERMS), settings.clone())
}

fn next_of(reader: &mut Reader, n: i64) -> Result<Number> {
    let term = reader.next_term()?.ok_or_else(|| Error::new(format!("there is no a({n})")))?;
    Ok(Int::from(term).into())
}

impl<'a> Scan<'a> {
    pub fn new(
        sequence: &dyn Sequence,
        identity: &'a Identity,
        settings: &Settings,
    ) -> Result<Self> {
        let offset = sequence.shape().offset;
        Ok(Self {
            identity,
            terms: open(sequence, settings)?,
            values: Values::of(&identity.formula, identity.range.is_none(), settings)?,
            range: identity.range.as_ref().map(|it| Values::of(it, false, settings)).transpose()?,
            offset,
            next: identity.formula.shape().offset,
            start: None,
            held: 0,
        })
    }

    /// Goes on up to `last`, and stops after an index at which the identity fails.
    pub fn first_failure(&mut self, last: i64) -> Result<Option<i64>> {
        while self.next <= last {
            let n = self.next;
            let holds = self.holds(n)?;
            self.next = n.checked_add(1).ok_or_else(|| Error::new("the indices end"))?;
            if !holds {
                return Ok(Some(n));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, n: i64) -> Result<bool> {
        let wanted = if self.identity.form == Form::Difference {
            Number::ZERO
        } else {
            next_of(&mut self.terms, n)?
        };
        if let Some(range) = &mut self.range
            && range.at(n)?.is_err()
        {
            return Ok(true);
        }
        let is_early = self.identity.waits_after.is_some_and(|given| self.held <= given);
        let may_wait =
            n < self.offset && self.held == 0 || is_early && n - self.offset < SOUGHT_TERMS;
        match self.values.at(n)? {
            Ok(value) => {
                (self.start, self.held) = (self.start.or(Some(n)), self.held + 1);
                Ok(value.compare(&wanted)?.is_eq())
            }
            Err(_) if may_wait => {
                self.start = None;
                Ok(true)
            }
            Err(error) => Err(error.within(format_args!("the claim has no value at n = {n}"))),
        }
    }
}
