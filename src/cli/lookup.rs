//! `seqgen lookup`

use arith::error::Result;
use clap::Args;
use terms::text::counted;
use workbench::catalog::{Known, Search};
use workbench::jobs::Workbench;
use workbench::jobs::lookup::{Report, Request};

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
        let Report { search, address } = bench.lookup(&request)?;
        tell_scope(&search);
        if search.matches.is_empty() {
            console::tell(format_args!("no match; the OEIS itself may know more: {address}"));
            return Ok(Status::Negative);
        }
        for known in &search.matches {
            console::print(format!("{}  {}", known.sequence, known.name).trim_end())?;
            console::print(relation(known))?;
        }
        if search.has_more {
            console::note("there are more matches; give more terms, or a higher --limit");
        }
        Ok(Status::Done)
    }
}

/// The line below the name of a match.
pub fn relation(known: &Known) -> String {
    format!("  {} ({} compared)", known.relation, counted(known.compared, "term"))
}

pub fn tell_scope(search: &Search) {
    match &search.index {
        Some(file) => console::note(format_args!("searched the catalog and {file}")),
        None => {
            console::note("searched only the catalog; `seqgen fetch --index` adds all of the OEIS")
        }
    }
    for sequence in &search.too_slow {
        console::note(format_args!("{sequence} is too slow to be searched in full"));
    }
}
