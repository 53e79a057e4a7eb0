//! The ends of a run that depend on the terms.

use arith::error::{Error, Result};
use arith::num::Term;
use serde::Serialize;
use terms::format::FEWEST_IN_DATA;

use super::Extent;

/// A run with no last index is given up if, after this many terms, they have long stopped growing.
const TERMS_BEFORE_GIVING_UP: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// The last index of the extent.
    Reached,
    /// The last term of the sequence or file.
    Ended,
    Value,
    Digits {
        limit: u64,
    },
    Width,
    /// The extent's `max_time`.
    Time,
}

pub struct Stops<'a> {
    extent: &'a Extent,
    count: u64,
    width: u64,
    previous: Option<Term>,
    fell_at: Option<i64>,
    /// The furthest that a term has got toward a stop, and how many terms had come by then.
    record: Option<((u64, Term), u64)>,
}

impl<'a> Stops<'a> {
    pub fn new(extent: &'a Extent) -> Self {
        Self { extent, count: 0, width: 0, previous: None, fell_at: None, record: None }
    }

    pub fn fell_at(&self) -> Option<i64> {
        self.fell_at
    }

    /// How many of the next terms come before a stop, if there is one among them.
    pub fn find(&mut self, first: i64, terms: &[Term]) -> Result<Option<(usize, Stop)>> {
        if !self.extent.depends_on_terms() {
            return Ok(None);
        }
        for (kept, term) in terms.iter().enumerate() {
            if let Some(stop) = self.check(first + kept as i64, term) {
                return Ok(Some((kept, stop)));
            }
        }
        if !self.extent.has_last_index() {
            self.check_growth(terms)?;
        }
        Ok(None)
    }

    #[inline]
    fn check(&mut self, index: i64, term: &Term) -> Option<Stop> {
        self.count += 1;
        if let Some(limit) = self.extent.max_digits.filter(|&limit| term.is_longer_than(limit)) {
            return Some(Stop::Digits { limit });
        }
        if let Some(limit) = &self.extent.max_value {
            if term > limit {
                return Some(Stop::Value);
            }
            if self.previous.replace(term.clone()).is_some_and(|previous| *term < previous) {
                self.fell_at.get_or_insert(index);
            }
        }
        let limit = self.extent.max_width?;
        let separator = if self.count > 1 { ", ".len() as u64 } else { 0 };
        self.width += separator + u64::from(term.is_negative()) + term.digits();
        (self.width > limit && self.count > FEWEST_IN_DATA).then_some(Stop::Width)
    }

    /// A bounded sequence would never reach its stop, and would fill the disk.
    fn check_growth(&mut self, terms: &[Term]) -> Result<()> {
        let digits = self.extent.max_digits.and_then(|_| terms.iter().map(Term::digits).max());
        let reach = (digits.unwrap_or(0), terms.iter().max().cloned().unwrap_or(Term::ZERO));
        match &self.record {
            Some((record, count)) if reach.0 <= record.0 && reach.1 <= record.1 => {
                if self.count > TERMS_BEFORE_GIVING_UP.max(count.saturating_mul(10)) {
                    return Err(Error::new(
                        "the terms have stopped growing, so the run may never end",
                    )
                    .with_help("give --terms or --to as well"));
                }
            }
            _ => self.record = Some((reach, self.count)),
        }
        Ok(())
    }
}
