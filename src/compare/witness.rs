//! Terms from another source, and checking against them while terms are being written.

use std::sync::Arc;

use crate::error::Result;
use crate::num::Term;
use crate::sequence::{Indices, Reader, Sequence, Settings, overlap};

#[derive(Clone)]
pub struct Witness {
    pub role: Role,
    /// The file's own name.
    pub name: String,
    /// Where it was found, in full.
    pub place: String,
    pub sequence: Arc<dyn Sequence>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Counts the terms of a run that each witness confirms.
pub struct Tally {
    checks: Vec<Check>,
}

struct Check {
    name: String,
    /// Another statement of the sequence; a term that only it confirms is still new.
    is_statement: bool,
    indices: Indices,
    reader: Reader,
    confirmed: u64,
}

impl Tally {
    pub fn new(witnesses: &[Witness], run: &Indices, settings: Settings) -> Result<Self> {
        let mut checks = Vec::new();
        for Witness { name, sequence, role, .. } in witnesses {
            if let Some(indices) = overlap(run, &sequence.indices()) {
                let reader = Reader::open(&**sequence, indices.clone(), settings)?;
                checks.push(Check {
                    name: name.clone(),
                    is_statement: *role == Role::Check,
                    indices,
                    reader,
                    confirmed: 0,
                });
            }
        }
        Ok(Self { checks })
    }

    /// Whether every witness agrees with these, the next terms of the run.
    pub fn agrees(&mut self, first: i64, terms: &[Term]) -> Result<bool> {
        let batch = first..=first + (terms.len() as i64 - 1);
        for check in &mut self.checks {
            for index in overlap(&batch, &check.indices).into_iter().flatten() {
                if check.reader.next_term()? != terms.get(index.abs_diff(first) as usize) {
                    return Ok(false);
                }
                check.confirmed += 1;
            }
        }
        Ok(true)
    }

    /// The statements, or the other witnesses, that confirmed any terms, and how many.
    pub fn confirmations(&self, by_statements: bool) -> impl Iterator<Item = (&str, u64)> {
        let used = self
            .checks
            .iter()
            .filter(move |check| check.confirmed > 0 && check.is_statement == by_statements);
        used.map(|check| (check.name.as_str(), check.confirmed))
    }

    /// How many terms at least one list of terms confirmed.
    pub fn confirmed(&self) -> u64 {
        let mut spans: Vec<_> = (self.checks.iter().filter(|check| !check.is_statement))
            .map(|check| (i128::from(*check.indices.start()), i128::from(check.confirmed)))
            .collect();
        spans.sort_unstable();
        let (mut total, mut covered_to) = (0, i128::MIN);
        for (start, count) in spans {
            total += (start + count - start.max(covered_to)).max(0);
            covered_to = covered_to.max(start + count);
        }
        total as u64
    }
}
