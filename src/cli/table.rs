//! `seqgen table`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use arith::error::Result;
use clap::{Args, ValueEnum};
use terms::format::{table, write_failed};
use workbench::jobs::Workbench;
use workbench::jobs::table::Request;

use super::arguments::{ExtentArguments, Input, SEQ_HELP};
use super::bar::StandardOutput;
use super::{Status, console};

/// Print a triangle as rows, or lists side by side
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen table odd-even-turns --rows 25\n  seqgen table fibonacci lucas --format csv\n  seqgen table five-boom --set word=3..7"
)]
pub struct Table {
    #[arg(value_name = "SEQ", required_unless_present = "formula", help = SEQ_HELP)]
    names: Vec<PathBuf>,
    /// How to write it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Add a column with the sum of each row of a triangle
    #[arg(long, overrides_with = "no_sums")]
    sums: bool,
    /// Leave out the sums that the definition asks for
    #[arg(long)]
    no_sums: bool,
    /// Write this for a term that is 0, except in JSON
    #[arg(long, value_name = "TEXT")]
    zero: Option<String>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    extent: ExtentArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Csv,
    Json,
    Latex,
}

impl Table {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let table = bench.table(&Request {
            subjects: bench.load_each(&self.input.sources(&self.names), &self.extent.given())?,
            extent: self.extent.given(),
            sums: (self.sums || self.no_sums).then_some(self.sums),
            zero: self.zero,
        })?;
        let format = match self.format {
            Format::Text => table::Format::Text,
            Format::Markdown => table::Format::Markdown,
            Format::Csv => table::Format::Csv,
            Format::Json => table::Format::Json,
            Format::Latex => table::Format::Latex,
        };
        let mut out = BufWriter::new(StandardOutput::new());
        table.write(format, &mut out).and_then(|()| out.flush()).map_err(write_failed)?;
        if self.format == Format::Csv && table.is_rounded_by_spreadsheets() {
            console::note("a spreadsheet rounds terms of over 15 digits unless imported as text");
        }
        Ok(Status::Done)
    }
}
