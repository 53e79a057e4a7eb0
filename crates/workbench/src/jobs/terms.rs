//! Streams terms. By default they fill the DATA field of an entry.

use arith::error::Result;
use arith::num::{Int, Term};
use serde::Serialize;
use terms::format::{DATA_WIDTH, FEWEST_IN_DATA};
use terms::sequence::{Sequence, Shard};

use super::{Notice, Selection, Workbench, stop};
use crate::run::{Extent, Outcome, Run};

/// A residue is taken of the whole term. Unless the user asks for them, longer ones end the run.
const USUAL_DIGITS_TO_REDUCE: u64 = 100_000;

pub struct Request {
    pub selection: Selection,
    /// Positive. The extent is still about the terms, and not their residues.
    pub modulus: Option<Int>,
}

/// What the terms are of, which is known before the first comes.
#[derive(Serialize)]
pub struct Heading {
    pub sequence: String,
    pub offset: i64,
    /// The index of the first term that is handed out.
    pub from: i64,
    pub modulus: Option<String>,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Why the run stopped. They are here so that the caller can end its line of terms first.
    #[serde(skip)]
    pub notices: Vec<Notice>,
}

impl Request {
    pub fn heading(&self) -> Heading {
        let Selection { subject, extent } = &self.selection;
        let offset = subject.sequence.shape().offset;
        let (from, modulus) = (extent.from.unwrap_or(offset), self.modulus.as_ref());
        Heading { sequence: subject.label(), offset, from, modulus: modulus.map(Int::to_string) }
    }
}

impl Workbench<'_> {
    /// Hands the terms to `sink` in batches. Those before an error are right.
    pub fn terms(
        &self,
        Request { selection, modulus }: &Request,
        mut sink: impl FnMut(&[Term]) -> Result<()>,
    ) -> Result<Report> {
        let sequence = &*selection.subject.sequence;
        let extent = selection.extent_or(|extent| match (self.deadline, modulus) {
            (Some(_), _) => extent.whole(sequence),
            (None, Some(modulus)) => data_field_of_residues(extent, sequence, modulus),
            (None, None) => extent.data_field(sequence),
        });
        let mut run = Run::new(sequence, &extent, Shard::WHOLE, self.settings())?;
        run.compute(|_, terms, is_probable| {
            if is_probable {
                self.observer.has_met_probable_primes();
            }
            let Some(modulus) = modulus else { return sink(terms) };
            let residue = |term| Term::from_int(&Int::from(term).modulo(modulus));
            sink(&Vec::from_iter(terms.iter().map(residue)))
        })?;
        let outcome = run.outcome()?;
        Ok(Report { notices: stop::notices(sequence, &outcome), outcome })
    }
}

/// As many as are sure to fit.
fn data_field_of_residues(extent: Extent, sequence: &dyn Sequence, modulus: &Int) -> Extent {
    let width = Term::from_int(&(modulus - 1)).digits() + ", ".len() as u64;
    let count = (DATA_WIDTH / width).max(FEWEST_IN_DATA);
    Extent { max_digits: Some(USUAL_DIGITS_TO_REDUCE), ..extent.sample(sequence, count) }
}
