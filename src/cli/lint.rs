//! `seqgen lint`

use std::path::PathBuf;

use arith::error::Result;
use clap::Args;
use terms::text::counted;
use workbench::catalog::File;
use workbench::jobs::Workbench;
use workbench::jobs::lint::{Fault, Kind, Report, Request};

use super::values::index;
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
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let mut status = Status::Done;
        for path in self.files {
            let file = if path.as_os_str() == "-" { File::StandardInput } else { File::Disk(path) };
            let request = Request { file, fix: self.fix, renumber: self.renumber };
            status = status.max(match bench.lint(&request) {
                Ok(report) => {
                    let lines = lines(&report).into_iter();
                    console::print_all(lines.map(|line| format!("{}: {line}", request.file)))?;
                    if report.errors == 0 { Status::Done } else { Status::Negative }
                }
                Err(error) => {
                    console::error(&error);
                    Status::Failed
                }
            });
        }
        Ok(status)
    }
}

fn lines(report: &Report) -> Vec<String> {
    let mut faults = Vec::new();
    for Fault { lines, kind, message } in &report.faults {
        let (first, last) = (*lines.start(), *lines.end());
        let label = match kind {
            Kind::Error => "error",
            Kind::Fixed => "fixed",
            Kind::Advice => "advice",
        };
        if last - first < LISTED_SINGLY {
            faults.extend(lines.clone().map(|at| (at, format!("line {at}: {label}: {message}"))));
        } else {
            faults.push((first, format!("line {first} to line {last}: {label}: {message}")));
        }
    }
    faults.sort_by_key(|(line, _)| *line);
    let unlisted =
        (report.unlisted > 0).then(|| format!("{} more are not listed", report.unlisted));
    faults.into_iter().map(|(_, text)| text).chain(unlisted).chain([summary(report)]).collect()
}

fn summary(&Report { terms, errors, repairable, fixed, .. }: &Report) -> String {
    let verdict = match (fixed, errors, repairable) {
        (0, 0, _) => "no errors".into(),
        (0, _, 0) => counted(errors, "error"),
        (0, ..) => format!("{}, of which --fix repairs {repairable}", counted(errors, "error")),
        _ => format!("{fixed} fixed, {} left", counted(errors, "error")),
    };
    format!("{}, {verdict}", counted(terms, "term"))
}
