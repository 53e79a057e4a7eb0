//! The readings that the parser began and gave up.
//!
//! In "Odd values of k", the reading as a set gets past "Odd" and stops at "values". The reading as
//! a formula is tried last, and stops at once. The error should name "values": the furthest word
//! that any reading reached.

use std::collections::BTreeMap;

use arith::error::Error;
use terms::text::quoted;

use super::token::{Token, TokenKind};

/// For each byte at which readings began, the one that got furthest.
#[derive(Clone, Default)]
pub struct DeadEnds(BTreeMap<usize, DeadEnd>);

#[derive(Clone)]
struct DeadEnd {
    stop: Token,
    /// What would have let a reading go on.
    expected: Vec<String>,
}

impl DeadEnds {
    /// Notes a reading that began at the byte `start`, and needed `expected` in place of `stop`.
    pub(super) fn add(&mut self, start: usize, stop: &Token, expected: &str) {
        let place = stop.span.start;
        // A part of this reading may have been tried further still.
        let inner = furthest(self.0.range(start..=place).map(|(_, inner)| inner));
        let mut best = match inner {
            Some(inner) if inner.place() >= place => inner.clone(),
            _ => DeadEnd { stop: stop.clone(), expected: Vec::new() },
        };
        if best.place() == place && !best.expected.iter().any(|known| known == expected) {
            best.expected.push(expected.into());
        }
        self.0.insert(start, best);
    }

    /// The error of the furthest reading, if that got beyond this byte.
    pub(super) fn beyond(&self, place: usize) -> Option<Error> {
        furthest(self.0.values()).filter(|end| end.place() > place).map(DeadEnd::error)
    }

    /// The error of the furthest reading that began at this byte.
    pub(crate) fn starting_at(&self, place: usize) -> Option<Error> {
        self.0.get(&place).map(DeadEnd::error)
    }
}

fn furthest<'a>(ends: impl Iterator<Item = &'a DeadEnd>) -> Option<&'a DeadEnd> {
    ends.max_by_key(|end| end.place())
}

impl DeadEnd {
    fn place(&self) -> usize {
        self.stop.span.start
    }

    fn error(&self) -> Error {
        unexpected(&self.stop, &self.expected.join(" or "))
    }
}

pub(super) fn unexpected(token: &Token, expected: &str) -> Error {
    token.span.unread(match token.kind {
        TokenKind::End => format!("the statement ends where {expected} is expected"),
        _ => format!("{} is not understood here: {expected} is expected", quoted(&token.text)),
    })
}
