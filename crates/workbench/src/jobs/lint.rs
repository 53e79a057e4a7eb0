//! Holds a b-file against the strict rules of the OEIS, and repairs what has one right repair.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::format::lint::{self, Severity, lint};
use terms::text::read_failed;

use super::Workbench;
use crate::catalog::File;
use crate::run::Target;

pub struct Request {
    pub file: File,
    /// Whether to repair the file in place.
    pub fix: bool,
    /// The first index that the file should have.
    pub renumber: Option<i64>,
}

#[derive(Serialize)]
pub struct Report {
    pub terms: u64,
    /// In the order of their first lines.
    pub faults: Vec<Fault>,
    /// How many further faults were only counted.
    pub unlisted: u64,
    /// The errors that the file still has, and how many of those `fix` would repair.
    pub errors: u64,
    pub repairable: u64,
    pub fixed: u64,
}

/// One fault, on each of these lines.
#[derive(Serialize)]
pub struct Fault {
    pub lines: RangeInclusive<u64>,
    pub kind: Kind,
    pub message: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Error,
    Fixed,
    Advice,
}

impl Workbench<'_> {
    pub fn lint(&self, request: &Request) -> Result<Report> {
        let found =
            if request.fix { self.fix(request) } else { self.copy(request, &mut io::sink()) };
        found
            .map(|found| Report::of(found, request.fix))
            .map_err(|error| error.within(&request.file))
    }

    /// Writes the file as it would be once repaired, and returns the faults that it has now.
    fn copy(&self, request: &Request, repaired: &mut dyn Write) -> Result<lint::Report> {
        let mut input = request.file.open().map_err(read_failed)?;
        lint(&mut input, repaired, request.renumber, self.settings().budget.clone())
    }

    /// Writes the repaired file to `out`, and leaves the file itself as it is.
    pub fn repair(&self, request: &Request, out: &mut dyn Write) -> Result<Report> {
        let found = self.faults_to_fix(request).and_then(|_| self.copy(request, out));
        found.map(|found| Report::of(found, true)).map_err(|error| error.within(&request.file))
    }

    fn fix(&self, request: &Request) -> Result<lint::Report> {
        let path = match &request.file {
            File::Disk(path) if path.is_file() || !path.exists() => path,
            _ => return Err(Error::new("--fix repairs only a file, in place")),
        };
        let found = self.faults_to_fix(request)?;
        if found.count(Severity::Repairable) > 0 {
            let mut target = Target::file(path)?;
            self.copy(request, &mut BufWriter::new(target.writer()))?;
            target.commit(self.context())?;
        }
        Ok(found)
    }

    /// Refuses a file that a repair could spoil.
    fn faults_to_fix(&self, request: &Request) -> Result<lint::Report> {
        let found = self.copy(request, &mut io::sink())?;
        let error = found.faults.iter().find(|fault| fault.severity == Severity::Error);
        if let Some(fault) = error.filter(|_| request.renumber.is_some()) {
            return Err(Error::new(format!("line {}: {}", fault.lines.start(), fault.message))
                .with_help("nothing was changed; mend that before renumbering"));
        }
        if found.terms == 0 {
            return Err(Error::new("no line is an index and a term, so nothing was changed"));
        }
        Ok(found)
    }
}

impl Report {
    fn of(found: lint::Report, is_fixed: bool) -> Self {
        let (fixed, repairable) = match found.count(Severity::Repairable) {
            count if is_fixed => (count, 0),
            count => (0, count),
        };
        let errors = found.count(Severity::Error) + repairable;
        let fault = |lint::Fault { lines, severity, message }| {
            let kind = match severity {
                Severity::Advice => Kind::Advice,
                Severity::Repairable if is_fixed => Kind::Fixed,
                Severity::Repairable | Severity::Error => Kind::Error,
            };
            Fault { lines, kind, message }
        };
        let faults = found.faults.into_iter().map(fault).collect();
        Self { terms: found.terms, faults, unlisted: found.unlisted, errors, repairable, fixed }
    }
}
