//! `seqgen lint`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use arith::error::{Error, Result};
use arith::num::Budget;
use clap::Args;
use terms::format::lint::{Fault, Report, Severity, lint};
use terms::text::{counted, read_failed};
use workbench::catalog::File;
use workbench::run::Target;

use super::arguments::index;
use super::{Status, console};

/// A fault on no more lines in a row than this is listed for each.
const LISTED_SINGLY: u64 = 5;

/// Check b-files against the strict rules of the OEIS
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen lint b102849.txt\n  seqgen lint b102849.txt --fix --renumber 0"
)]
pub struct Lint {
    /// The b-files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Repair in place what has one right repair; no term is changed and no comment dropped
    #[arg(long)]
    fix: bool,
    /// Require the first index to be K; with --fix, renumber from K
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    renumber: Option<i64>,
}

impl Lint {
    pub fn run(self, budget: Budget) -> Result<Status> {
        let mut status = Status::Done;
        for path in &self.files {
            let file = if path.as_os_str() == "-" {
                File::StandardInput
            } else {
                File::Disk(path.clone())
            };
            status = status.max(match self.examine(&file, budget.clone()) {
                Ok(report) => {
                    console::print_all(self.lines(&file, &report))?;
                    self.status(&report)
                }
                Err(error) => {
                    console::error(&error.within(&file));
                    Status::Failed
                }
            });
        }
        Ok(status)
    }

    fn examine(&self, file: &File, budget: Budget) -> Result<Report> {
        let pass = |out: &mut dyn Write| {
            lint(file.open().map_err(read_failed)?, out, self.renumber, budget.clone())
        };
        if !self.fix {
            return pass(&mut io::sink());
        }
        let path = match file {
            File::Disk(path) if path.is_file() || !path.exists() => path,
            _ => return Err(Error::new("--fix repairs only a file, in place")),
        };
        let report = pass(&mut io::sink())?;
        let first = |severity| report.faults.iter().find(|fault| fault.severity == severity);
        if let Some(fault) = first(Severity::Error).filter(|_| self.renumber.is_some()) {
            let cause = format!("line {}: {}", fault.lines.start(), fault.message);
            return Err(
                Error::new(cause).with_help("nothing was changed; mend that before renumbering")
            );
        }
        if report.terms == 0 {
            return Err(Error::new("no line is an index and a term, so nothing was changed"));
        }
        if first(Severity::Repairable).is_some() {
            repair(path, pass)?;
        }
        Ok(report)
    }

    fn is_error(&self, fault: &Fault) -> bool {
        fault.severity == Severity::Error || fault.severity == Severity::Repairable && !self.fix
    }

    fn status(&self, report: &Report) -> Status {
        if report.faults.iter().any(|fault| self.is_error(fault)) {
            Status::Negative
        } else {
            Status::Done
        }
    }

    fn lines(&self, file: &File, report: &Report) -> Vec<String> {
        let mut lines = Vec::new();
        for fault in &report.faults {
            let (first, last, message) = (*fault.lines.start(), *fault.lines.end(), &fault.message);

            let label = match fault.severity {
                _ if self.is_error(fault) => "error",
                Severity::Advice => "advice",
                _ => "fixed",
            };
            if last - first < LISTED_SINGLY {
                lines.extend(
                    (first..=last)
                        .map(|line| (line, format!("{file}: line {line}: {label}: {message}"))),
                );
            } else {
                lines.push((
                    first,
                    format!("{file}: line {first} to line {last}: {label}: {message}"),
                ));
            }
        }
        lines.sort_by_key(|(line, _)| *line);
        if report.unlisted > 0 {
            lines.push((u64::MAX, format!("{file}: {} more are not listed", report.unlisted)));
        }
        let [repairable, lasting] =
            [Severity::Repairable, Severity::Error].map(|kind| report.count(kind));
        let verdict = match (repairable, lasting) {
            (0, 0) => "no errors".into(),
            (0, _) => counted(lasting, "error"),
            _ if self.fix => format!("{repairable} fixed, {} left", counted(lasting, "error")),
            _ => format!(
                "{}, of which --fix repairs {repairable}",
                counted(repairable + lasting, "error")
            ),
        };
        let summary = format!("{file}: {}, {verdict}", counted(report.terms, "term"));
        lines.into_iter().map(|(_, text)| text).chain([summary]).collect()
    }
}

fn repair(path: &Path, pass: impl Fn(&mut dyn Write) -> Result<Report>) -> Result<()> {
    let mut target = Target::file(path)?;
    pass(&mut BufWriter::new(target.writer()))?;
    target.commit(&crate::cli::watch::CONTEXT)
}
