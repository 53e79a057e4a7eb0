//! `seqgen guess`

use arith::error::Result;
use clap::Args;
use workbench::jobs::Workbench;

use super::arguments::SelectionArguments;
use super::{Status, console};

/// Conjecture formulas from terms; by default from 300 terms, or a whole file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen guess A000108\n  echo 1, 4, 11, 30, 85, 248, 735, 2194, 6569, 19692 | seqgen guess - --offset 0"
)]
pub struct GuessCommand {
    #[command(flatten)]
    selection: SelectionArguments,
}

impl GuessCommand {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let report = bench.guess(&self.selection.load(bench)?)?;
        let searched = report.lines_on_no_fit();
        searched.iter().for_each(console::tell);
        report.lines().into_iter().try_for_each(console::print)?;
        Ok(if searched.is_empty() { Status::Done } else { Status::Negative })
    }
}
