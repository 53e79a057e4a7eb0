//! `seqgen lookup`

use arith::error::Result;
use arith::num::Term;
use clap::Args;
use terms::lookup::{MOST_TERMS, Match};
use terms::text::counted;
use workbench::catalog::{Catalog, Search};
use workbench::run::{self, Extent};

use super::arguments::{Selection, count};
use super::{Status, console};

/// Enough to single out most sequences, and short enough to read.
const TERMS_IN_ADDRESS: usize = 12;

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
    selection: Selection,
}

impl Lookup {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subject = self.selection.load(catalog)?;
        let sequence = &*subject.sequence;

        let extent = self.selection.extent.or(&subject, |extent| extent.data_field(sequence));
        let extent = Extent {
            terms: Some(extent.terms.unwrap_or(u64::MAX).min(MOST_TERMS as u64)),
            ..extent
        };
        let (terms, _) = run::collect(sequence, &extent, catalog.settings.clone())?;
        let search =
            catalog.look_up(&subject, &terms, self.limit.try_into().unwrap_or(usize::MAX))?;
        tell_scope(&search);
        if search.matches.is_empty() {
            console::tell(format_args!(
                "no match; the OEIS itself may know more: {}",
                address(&terms)
            ));
            return Ok(Status::Negative);
        }
        for (Match { label, how, count, .. }, name) in &search.matches {
            console::print(format!("{label}  {name}").trim_end())?;
            console::print(format_args!("  {how} ({} compared)", counted(*count as u64, "term")))?;
        }
        if search.has_more {
            console::note("there are more matches; give more terms, or a higher --limit");
        }
        Ok(Status::Done)
    }
}

pub fn tell_scope(search: &Search) {
    match &search.index {
        Some(file) => console::note(format_args!("searched the catalog and {file}")),
        None => {
            console::note("searched only the catalog; `seqgen fetch --index` adds all of the OEIS")
        }
    }
}

pub fn address(terms: &[Term]) -> String {
    let terms = Vec::from_iter(terms.iter().take(TERMS_IN_ADDRESS).map(Term::to_string));
    format!("https://oeis.org/search?q={}", terms.join(","))
}
