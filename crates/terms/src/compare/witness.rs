//! Terms from another source, and checking against them while terms are being written.

use std::fmt;
use std::sync::Arc;

use arith::error::Result;
use arith::num::{Term, ToIndex};
use serde::Serialize;

use crate::sequence::{Indices, Reader, Sequence, Settings, overlap};

#[derive(Clone, Serialize)]
pub struct Witness {
    pub role: Role,
    /// The file's own name.
    pub name: String,
    /// Where it was found, in full.
    pub place: String,
    #[serde(skip)]
    pub sequence: Arc<dyn Sequence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&'static str")]
pub enum Role {
    Definition,
    Entry,
    /// A b-file that only repeats the entry.
    Synthesized,
    BFile,
    /// The `known` terms of a definition.
    Known,
    /// One of the `checks` of a definition.
    Check,
    /// A file that the user named.
    File,
}

impl Witness {
    /// The number of its terms, if it is a list of them.
    pub fn count(&self) -> u64 {
        let (first, last) = self.sequence.indices().into_inner();
        last.abs_diff(first).saturating_add(1)
    }
}

impl From<Role> for &'static str {
    fn from(role: Role) -> Self {
        match role {
            Role::Definition => "definition",
            Role::Entry => "entry",
            Role::Synthesized => "entry's terms",
            Role::BFile => "b-file",
            Role::Known => "known",
            Role::Check => "check",
            Role::File => "file",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str((*self).into())
    }
}

/// Counts the terms of a run that each witness confirms.
pub struct Tally {
    checks: Vec<Check>,
    confirmed: u64,
}

struct Check {
    /// Among the witnesses as they were given.
    place: usize,
    name: String,
    /// Another statement of the sequence; a term that only it confirms is still new.
    is_statement: bool,
    indices: Indices,
    reader: Reader,
    /// The index that the reader is at.
    next: i128,
    confirmed: u64,
}

impl Tally {
    pub fn new(witnesses: &[Witness], run: &Indices, settings: &Settings) -> Result<Self> {
        let mut checks = Vec::new();
        for (place, Witness { name, sequence, role, .. }) in witnesses.iter().enumerate() {
            if let Some(indices) = overlap(run, &sequence.indices()) {
                let reader = Reader::open(&**sequence, indices.clone(), settings.clone())?;
                checks.push(Check {
                    place,
                    name: name.clone(),
                    is_statement: *role == Role::Check,
                    next: (*indices.start()).into(),
                    indices,
                    reader,
                    confirmed: 0,
                });
            }
        }
        checks.sort_by_key(|check| check.next);
        Ok(Self { checks, confirmed: 0 })
    }

    /// Whether every witness agrees with these, the next terms of the run.
    pub fn agrees(&mut self, first: i64, terms: &[Term]) -> Result<bool> {
        self.dissenter(first, terms).map(|dissenter| dissenter.is_none())
    }

    /// The name of a witness that disagrees with these, the next terms of the run.
    pub fn dissenter(&mut self, first: i64, terms: &[Term]) -> Result<Option<&str>> {
        let batch = first..=first + (terms.len() as i64 - 1);
        // The checks are in the order of their first indices.
        let mut counted_to = None;
        for check in &mut self.checks {
            for index in overlap(&batch, &check.indices).into_iter().flatten() {
                // A shard leaves terms out.
                for _ in std::mem::replace(&mut check.next, i128::from(index) + 1)..index.into() {
                    check.reader.next_term()?;
                }
                if check.reader.next_term()? != terms.get(index.abs_diff(first).index()) {
                    return Ok(Some(&check.name));
                }
                check.confirmed += 1;
                if !check.is_statement && counted_to < Some(index) {
                    (self.confirmed, counted_to) = (self.confirmed + 1, Some(index));
                }
            }
        }
        Ok(None)
    }

    /// Forgets the terms so far.
    pub fn restart(&mut self) {
        self.confirmed = 0;
        self.checks.iter_mut().for_each(|check| check.confirmed = 0);
    }

    /// The statements, or the other witnesses, that confirmed any terms, and how many.
    pub fn confirmations(&self, by_statements: bool) -> impl Iterator<Item = (&str, u64)> {
        let used = self
            .checks
            .iter()
            .filter(move |check| check.confirmed > 0 && check.is_statement == by_statements);
        let mut used = Vec::from_iter(used);
        used.sort_by_key(|check| check.place);
        used.into_iter().map(|check| (check.name.as_str(), check.confirmed))
    }

    /// How many terms at least one list of terms confirmed.
    pub fn confirmed(&self) -> u64 {
        self.confirmed
    }
}
