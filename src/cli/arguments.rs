//! The arguments that several commands share.

use std::path::PathBuf;

use arith::error::Result;
use arith::num::Term;
use clap::Args;
use workbench::definition::Assignment;
use workbench::jobs::{Selection, Sources, Workbench};
use workbench::run::Extent;

use super::values::{count, index, term};

pub const SEQ_HELP: &str = "An A-number, an alias, a .toml file, a file of terms, terms such as 1,2,5,14, or - for standard input";

/// How to read each SEQ.
#[derive(Args)]
pub struct Input {
    /// A statement in the notation of the OEIS, in place of SEQ: "a(n) = n^2 + 1"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    formula: Vec<String>,
    /// The first index of a formula or a plain list [default: as in the OEIS; 1 for a list]
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    pub offset: Option<i64>,
    /// Give a parameter, or a key of a family's table, this value; table and plot take m=2..5 too
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,
}

impl Input {
    pub fn sources(&self, names: &[PathBuf]) -> Sources {
        let (names, formulas) = (names.to_vec(), self.formula.clone());
        Sources {
            names,
            formulas,
            offset: self.offset,
            offset_of: None,
            assignments: self.set.clone(),
        }
    }
}

#[derive(Args)]
pub struct OneSequence {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    pub name: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl OneSequence {
    pub fn sources(&self) -> Sources {
        self.input.sources(self.name.as_slice())
    }
}

/// One sequence, and which of its terms.
#[derive(Args)]
pub struct SelectionArguments {
    #[command(flatten)]
    pub sequence: OneSequence,
    #[command(flatten)]
    extent: ExtentArguments,
}

impl SelectionArguments {
    pub fn load(&self, bench: Workbench<'_>) -> Result<Selection> {
        bench.select(&self.sequence.sources(), self.extent.given())
    }

    pub fn load_each(&self, bench: Workbench<'_>) -> Result<Vec<Selection>> {
        bench.select_each(&self.sequence.sources(), self.extent.given())
    }
}

#[derive(Args)]
pub struct Renumbering {
    /// Keep the values, and their checks, and number them from K
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    pub renumber: Option<i64>,
}

#[derive(Args)]
#[command(
    next_help_heading = "Extent (the first reached ends the run; 10000, 10_000, 1e4 or 10^4)"
)]
pub struct ExtentArguments {
    /// This many terms
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    terms: Option<u64>,
    /// The first index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    from: Option<i64>,
    /// The last index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    to: Option<i64>,
    /// The one term with this index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["terms", "from", "to", "rows"])]
    at: Option<i64>,
    /// This many rows of a triangle
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    rows: Option<u64>,
    /// Stop before the first term above V, in an increasing sequence
    #[arg(long, value_name = "V", value_parser = term, allow_hyphen_values = true)]
    max_value: Option<Term>,
    /// Stop before the first term of more than D digits
    #[arg(long, value_name = "D", value_parser = count, allow_hyphen_values = true)]
    max_digits: Option<u64>,
}

impl ExtentArguments {
    pub fn given(&self) -> Extent {
        Extent {
            from: self.at.or(self.from),
            to: self.at.or(self.to),
            terms: self.terms,
            rows: self.rows,
            max_value: self.max_value.clone(),
            max_digits: self.max_digits,
            ..Extent::default()
        }
    }
}
