//! Finds known sequences with the same terms, as they are or after a simple transform.

use arith::error::Result;
use arith::num::{Term, ToIndex};
use serde::Serialize;
use terms::lookup::MOST_TERMS;

use super::{Selection, Workbench};
use crate::catalog::Search;
use crate::run::{self, Extent, Stop};

/// Enough to single out most sequences, and short enough to read.
const TERMS_IN_ADDRESS: usize = 12;

pub struct Request {
    pub selection: Selection,
    pub most_matches: u64,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub search: Search,
    /// The address of the same search at the OEIS.
    pub address: String,
}

impl Workbench<'_> {
    pub fn lookup(&self, Request { selection, most_matches }: &Request) -> Result<Report> {
        let (subject, sequence) = (&selection.subject, &*selection.subject.sequence);
        let extent = selection.extent_or(|extent| extent.data_field(sequence));
        let count = extent.terms.unwrap_or(u64::MAX).min(MOST_TERMS as u64);
        let extent = Extent { terms: Some(count), ..extent };
        let (terms, outcome) = run::collect(sequence, &extent, self.settings())?;
        // Fewer terms match more sequences.
        if outcome.stop == Stop::Time {
            self.explain_stop(sequence, &outcome);
        }
        let search = self.catalog.look_up(subject, &terms, most_matches.index())?;
        search.notes_on_scope().for_each(|note| self.note(note));
        let query = Vec::from_iter(terms.iter().take(TERMS_IN_ADDRESS).map(Term::to_string));
        Ok(Report { search, address: format!("https://oeis.org/search?q={}", query.join(",")) })
    }
}
