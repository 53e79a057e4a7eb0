//! The readings that the parser began and gave up.
//!
//! In "Odd values of k", the reading as a set gets past "Odd" and stops at "values". The reading as
//! a formula is tried last, and stops at once. The error should name "values": the furthest word
//! that any reading reached. But where a reading stopped at a phrase with two senses, the error should
//! say that.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use arith::error::Error;
use terms::text::quoted;

use super::token::{Token, TokenKind};

#[derive(Clone, Default)]
pub struct DeadEnds {
    /// For each byte at which readings began, the one that got furthest.
    ends: BTreeMap<usize, DeadEnd>,
    /// The phrases with two senses that no reading has got past, by the byte at which each was seen.
    doubts: BTreeMap<usize, Error>,
}

#[derive(Clone)]
enum DeadEnd {
    /// At this token, where any of these would have let a reading go on.
    Expected(Token, Vec<String>),
    Failed(usize, Error),
}

impl DeadEnds {
    /// Notes a reading that began at the byte `start`, and needed `expected` in place of `stop`.
    pub(super) fn add(&mut self, start: usize, stop: &Token, expected: &str) {
        let mut best = self.or_further(start, DeadEnd::Expected(stop.clone(), Vec::new()));
        if let DeadEnd::Expected(token, all) = &mut best
            && token.span == stop.span
            && !all.iter().any(|known| known == expected)
        {
            all.push(expected.into());
        }
        self.ends.insert(start, best);
    }

    /// Notes a reading that began at the byte `start`, if it read anything before this error.
    pub(super) fn add_error(&mut self, start: usize, error: Error) {
        if let Some(span) = error.unread_span().filter(|span| span.start > start) {
            self.ends.insert(start, self.or_further(start, DeadEnd::Failed(span.start, error)));
        }
    }

    /// A part of the reading that ends so may have been tried further still.
    fn or_further(&self, start: usize, end: DeadEnd) -> DeadEnd {
        let inner = furthest(self.ends.range(start..=end.place()).map(|(_, inner)| inner));
        inner.filter(|inner| inner.place() >= end.place()).cloned().unwrap_or(end)
    }

    /// The error of the furthest reading, if that got beyond this byte.
    pub(super) fn beyond(&self, place: usize) -> Option<Error> {
        furthest(self.ends.values()).filter(|end| end.place() > place).map(DeadEnd::error)
    }

    /// The error for a word at this byte that means nothing by itself.
    pub(crate) fn starting_at(&self, place: usize) -> Option<Error> {
        self.doubt().or_else(|| self.ends.get(&place).map(DeadEnd::error))
    }

    pub(super) fn add_doubt(&mut self, place: usize, error: Error) {
        self.doubts.entry(place).or_insert(error);
    }

    pub(super) fn take_doubts(&mut self, other: &mut Self) {
        self.doubts.append(&mut other.doubts);
    }

    /// Forgets the doubts at these bytes, which have been read in a way that leaves none.
    pub(super) fn settle(&mut self, read: RangeInclusive<usize>) {
        self.doubts.retain(|place, _| !read.contains(place));
    }

    pub(super) fn doubt(&self) -> Option<Error> {
        self.doubts.values().next().cloned()
    }
}

fn furthest<'a>(ends: impl Iterator<Item = &'a DeadEnd>) -> Option<&'a DeadEnd> {
    ends.max_by_key(|end| end.place())
}

impl DeadEnd {
    fn place(&self) -> usize {
        match self {
            Self::Expected(stop, _) => stop.span.start,
            Self::Failed(place, _) => *place,
        }
    }

    fn error(&self) -> Error {
        match self {
            Self::Expected(stop, expected) => unexpected(stop, &expected.join(" or ")),
            Self::Failed(_, error) => error.clone(),
        }
    }
}

pub(super) fn unexpected(token: &Token, expected: &str) -> Error {
    token.span.unread(match token.kind {
        TokenKind::End => format!("the statement ends where {expected} is expected"),
        _ => format!("{} is not understood here: {expected} is expected", quoted(&token.text)),
    })
}
