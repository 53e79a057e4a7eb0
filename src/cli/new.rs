//! `seqgen new`

use std::path::PathBuf;

use arith::error::Result;
use clap::Args;
use workbench::definition::Assignment;
use workbench::jobs::Workbench;
use workbench::jobs::new::{OwnFormula, Request};

use super::values::index;
use super::{Status, console};

/// Write a definition into sequences/, from a formula or from an entry
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen new lazy-caterer --formula \"a(n) = n*(n+1)/2 + 1\"\n  seqgen new A000108"
)]
pub struct New {
    /// A name for the sequence, its A-number, or the file of its entry
    #[arg(value_name = "NAME")]
    alias: String,
    /// Its statement; without one, an A-number's is taken from the entry
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    formula: Option<String>,
    /// The first index [default: as in the OEIS]
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true, requires = "formula")]
    offset: Option<i64>,
    /// The NAME field of its entry
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "formula")]
    name: Option<String>,
    /// Give the formula a parameter with this value
    #[arg(long, value_name = "NAME=VALUE", requires = "formula")]
    set: Vec<Assignment>,
}

impl New {
    pub fn run(self, bench: Workbench<'_>, folder: PathBuf) -> Result<Status> {
        let Self { alias: sequence, formula, offset, name, set: assignments } = self;
        let formula = formula.map(|text| OwnFormula { text, offset, name, assignments });
        console::note_written(bench.new_definition(&Request { sequence, formula, folder })?.path);
        Ok(Status::Done)
    }
}
