//! Streams terms. By default they fill the DATA field of an entry.

use arith::error::Result;
use arith::num::Term;
use serde::Serialize;

use super::{Notice, Selection, Workbench, stop};
use crate::run::{self, Outcome};

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Why the run stopped. They are here so that the caller can end its line of terms first.
    #[serde(skip)]
    pub notices: Vec<Notice>,
}

impl Workbench<'_> {
    /// Hands the terms to `sink` in batches. Those before an error are right.
    pub fn terms(
        &self,
        selection: &Selection,
        mut sink: impl FnMut(&[Term]) -> Result<()>,
    ) -> Result<Report> {
        let sequence = &*selection.subject.sequence;
        let extent = selection.extent_or(|extent| match self.deadline {
            Some(_) => extent.whole(sequence),
            None => extent.data_field(sequence),
        });
        let outcome = run::drive(sequence, &extent, self.settings(), |_, terms| sink(terms))?;
        Ok(Report { notices: stop::notices(sequence, &outcome), outcome })
    }
}
