//! `seqgen lookup`

use arith::error::Result;
use clap::Args;
use workbench::jobs::Workbench;
use workbench::jobs::lookup::Request;

use super::arguments::SelectionArguments;
use super::values::count;
use super::{Status, console};

/// Find known sequences with these terms, as they are or after a simple transform
#[derive(Args)]
#[command(
    after_help = "Examples:\n  echo 1, 2, 5, 14, 42, 132 | seqgen lookup -\n  seqgen lookup --formula \"a(n) = 3*binomial(n, 2)\""
)]
pub struct Lookup {
    /// Show at most this many matches
    #[arg(long, value_name = "N", value_parser = count, default_value = "10")]
    limit: u64,
    #[command(flatten)]
    selection: SelectionArguments,
}

impl Lookup {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let request = Request { selection: self.selection.load(bench)?, most_matches: self.limit };
        let report = bench.lookup(&request)?;
        if report.search.matches.is_empty() {
            report.lines().into_iter().for_each(console::tell);
            return Ok(Status::Negative);
        }
        report.lines().into_iter().try_for_each(console::print)?;
        if report.search.has_more {
            console::note("there are more matches; give more terms, or a higher --limit");
        }
        Ok(Status::Done)
    }
}
