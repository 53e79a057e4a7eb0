//! `seqgen diff`

use std::path::PathBuf;

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use workbench::jobs::Workbench;
use workbench::jobs::diff::{self, Request};

use super::arguments::{ExtentArguments, Input, Renumbering};
use super::{Status, console};

/// Compare a sequence with its published terms, or with another sequence
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen diff A102849\n  seqgen diff A102849 b102849.txt\n  seqgen diff A000108 --formulas\n  seqgen diff --all"
)]
pub struct Diff {
    /// One or two of: an A-number, an alias, a .toml file, a file of terms, - for standard input
    #[arg(value_name = "SEQ", num_args = 1..=2, required_unless_present_any = ["all", "formula"])]
    names: Vec<PathBuf>,
    /// Compare every definition with its published terms
    #[arg(long, conflicts_with_all = ["names", "formula", "offset", "renumber"])]
    all: bool,
    /// Judge each formula line of the entry on its published terms
    #[arg(long, conflicts_with_all = ["all", "formula", "renumber", "ExtentArguments"])]
    formulas: bool,
    /// How to write the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    extent: ExtentArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Diff {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let report = bench.diff(Request {
            subjects: bench.load_all(&self.input.sources(&self.names), &self.extent.given())?,
            extent: self.extent.given(),
            renumber: self.renumbering.renumber,
            formulas: self.formulas,
            is_offset_given: self.input.offset.is_some(),
        })?;
        match self.format {
            Format::Text => {
                let summary = self.all.then(|| report.summary());
                console::print_all(report.lines().into_iter().chain(summary))?
            }
            Format::Json => {
                let json = serde_json::to_string_pretty(&report);
                console::print_all([json.map_err(|cause| Error::new(cause.to_string()))?])?
            }
        }
        Ok(match report.status {
            diff::Status::Agrees => Status::Done,
            diff::Status::Differs => Status::Negative,
            diff::Status::Failed => Status::Failed,
        })
    }
}
