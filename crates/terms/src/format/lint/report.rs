//! The faults of a file, in little memory however many they are.

use std::ops::RangeInclusive;

/// Nobody reads further; the rest are only counted.
const MOST_LISTED: usize = 50_000;

/// More faults than a line can have.
const LOOKED_BACK: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Advice,
    /// An error that has one right repair.
    Repairable,
    Error,
}

/// One fault, on each of these lines.
pub struct Fault {
    pub lines: RangeInclusive<u64>,
    pub severity: Severity,
    pub message: String,
}

#[derive(Default)]
pub struct Report {
    /// In order of their first lines. The first of each severity is always among them.
    pub faults: Vec<Fault>,
    pub unlisted: u64,
    pub terms: u64,
    counts: [u64; 3],
}

impl Report {
    pub fn count(&self, severity: Severity) -> u64 {
        self.counts[usize::from(severity as u8)]
    }

    /// A fault that the line before had too joins that one.
    pub(super) fn add(&mut self, line: u64, severity: Severity, message: &str) {
        self.counts[usize::from(severity as u8)] += 1;
        let has_room = self.faults.len() < MOST_LISTED || self.count(severity) == 1;
        let mut recent = self.faults.iter_mut().rev().take(LOOKED_BACK);
        match recent.find(|fault| *fault.lines.end() + 1 == line && fault.message == message) {
            Some(fault) => fault.lines = *fault.lines.start()..=line,
            None if has_room => {
                self.faults.push(Fault { lines: line..=line, severity, message: message.into() })
            }
            None => self.unlisted += 1,
        }
    }
}
