//! Which terms a run covers. The first bound that is reached ends it.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Int, Term};
use terms::format::{DATA_WIDTH, SOFT_MAX_DIGITS};
use terms::sequence::{Indices, Length, Sequence, Shape};
use terms::text::quoted;

use crate::values::{count, index};

/// The usual length of a b-file.
const BFILE_TERMS: u64 = 10_000;

/// How long an extent that the user did not choose is waited for.
const USUAL_MAX_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub struct Extent {
    pub from: Option<i64>,
    pub to: Option<i64>,
    /// A count, at least 1.
    pub terms: Option<u64>,
    /// A count, at least 1. In a list each term is a row.
    pub rows: Option<u64>,
    pub max_value: Option<Term>,
    pub max_digits: Option<u64>,
    /// The most characters that the terms may take as one line.
    pub max_width: Option<u64>,
    /// For an extent that the user did not choose: how long to wait for it.
    pub max_time: Option<Duration>,
}

impl Extent {
    /// Sets the bound that has this flag on the command line.
    pub fn set(&mut self, flag: &str, value: &Int) -> Result<()> {
        let named = |error: Error| error.within(flag);
        match flag {
            "from" => self.from = Some(index(value).map_err(named)?),
            "to" => self.to = Some(index(value).map_err(named)?),
            "terms" => self.terms = Some(count(value).map_err(named)?),
            "rows" => self.rows = Some(count(value).map_err(named)?),
            "max-digits" => self.max_digits = Some(count(value).map_err(named)?),
            "max-value" => self.max_value = Some(Term::from_int(value)),
            _ => return Err(Error::new(format!("an extent has no {}", quoted(flag)))),
        }
        Ok(())
    }

    /// Whether anything in it can end a run.
    pub fn has_end(&self) -> bool {
        self.has_last_index() || self.depends_on_terms()
    }

    pub fn has_last_index(&self) -> bool {
        self.to.is_some() || self.terms.is_some() || self.rows.is_some()
    }

    pub fn depends_on_terms(&self) -> bool {
        self.max_value.is_some() || self.max_digits.is_some() || self.max_width.is_some()
    }

    /// The indices that it allows, before any term is seen.
    pub fn indices(&self, shape: &Shape) -> Result<Indices> {
        let first = self.first(shape);
        if first < shape.offset {
            return Err(Error::no_such_term(format!(
                "there is no a({first}): the offset is {}",
                shape.offset
            )));
        }
        let ends = [
            self.to.map(Some),
            self.terms.map(|count| first.checked_add_unsigned(count - 1)),
            self.rows.map(|count| shape.end_of_rows(first, count)).transpose()?,
        ];
        match ends.into_iter().flatten().flatten().min() {
            Some(last) if last < first => {
                Err(Error::new(format!("no terms: n would run from {first} to {last}")))
            }
            Some(last) => Ok(first..=last),
            None if self.has_last_index() => Err(Error::limit("an index is at most 2^63 - 1")),
            None => Ok(first..=i64::MAX),
        }
    }

    /// To the last term that the sequence has.
    pub fn whole(self, sequence: &dyn Sequence) -> Self {
        self.ending_at(sequence, i64::MAX)
    }

    /// 10000 terms, or the whole rows that fit, up to 1000 digits each.
    pub fn usual_bfile(self, sequence: &dyn Sequence) -> Self {
        let (shape, first) = (sequence.shape(), self.first(&sequence.shape()));
        let last = first.saturating_add_unsigned(BFILE_TERMS - 1);
        let last = shape.last_whole_row(last).filter(|&end| end >= first).unwrap_or(last);
        Self { max_digits: Some(SOFT_MAX_DIGITS), ..self.ending_at(sequence, last) }
    }

    /// The same, but from offset 0 it goes on to n = 10000, as is the custom. Irregular rows are not
    /// measured ahead, which may be slow, so the last may not be whole.
    pub fn usual_submission(self, sequence: &dyn Sequence) -> Self {
        let shape = sequence.shape();
        if shape.has_rows() && !shape.is_irregular() {
            return self.usual_bfile(sequence);
        }
        let count = BFILE_TERMS + u64::from(shape.offset == 0);
        let last = shape.offset.saturating_add_unsigned(count - 1);
        Self { max_digits: Some(SOFT_MAX_DIGITS), ..self.ending_at(sequence, last) }
    }

    /// Up to so many terms, for as long as they are quick and of a usual length.
    pub fn sample(self, sequence: &dyn Sequence, count: u64) -> Self {
        let last = self.first(&sequence.shape()).saturating_add_unsigned(count - 1);
        Self { max_digits: Some(SOFT_MAX_DIGITS), ..self.ending_at(sequence, last) }.while_quick()
    }

    /// What fits in the DATA field of an entry.
    pub fn data_field(self, sequence: &dyn Sequence) -> Self {
        Self { max_width: Some(DATA_WIDTH), ..self.ending_at(sequence, i64::MAX) }.while_quick()
    }

    /// Gives up after a while, since a hard sequence may never reach an end that the user did not choose.
    pub fn while_quick(self) -> Self {
        Self { max_time: self.max_time.or(Some(USUAL_MAX_TIME)), ..self }
    }

    pub fn first_rows(self, sequence: &dyn Sequence, count: u64) -> Self {
        Self { rows: Some(count), ..self.whole(sequence) }
    }

    /// An end that the user did not choose never asks for terms that are not at hand.
    fn ending_at(self, sequence: &dyn Sequence, last: i64) -> Self {
        let at_hand = match sequence.length() {
            Length::Known(_) => *sequence.indices().end(),
            Length::Complete(_) | Length::MayEnd | Length::Endless => i64::MAX,
        };
        Self { to: Some(last.min(at_hand).max(self.first(&sequence.shape()))), ..self }
    }

    /// Its ends, in words. Shards must agree on them, so the words are part of their format.
    pub fn ends(&self, shape: &Shape) -> Result<String> {
        let last = Some(*self.indices(shape)?.end()).filter(|&last| last < i64::MAX);
        let ends = [
            last.map(|last| format!("n <= {last}")),
            self.max_value.as_ref().map(|value| format!("a(n) <= {value}")),
            self.max_digits.map(|digits| format!("digits <= {digits}")),
        ];
        Ok(Vec::from_iter(ends.into_iter().flatten()).join(", "))
    }

    fn first(&self, shape: &Shape) -> i64 {
        self.from.unwrap_or(shape.offset)
    }
}
