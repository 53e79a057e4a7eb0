//! Conjectures formulas from terms.

use arith::error::Result;
use serde::Serialize;
use terms::sequence::Shape;
use terms::text::counted;

use super::{Selection, Workbench};
use crate::guess::{Findings, guess};
use crate::prove::Prover;
use crate::run;

/// Enough for a linear recurrence of order 140, and for every other search to its bounds.
const USUAL_TERMS: u64 = 300;

#[derive(Serialize)]
pub struct Report {
    /// The first index and the number of the terms that every guess fits.
    pub offset: i64,
    pub terms: u64,
    #[serde(flatten)]
    pub findings: Findings,
    /// Those of the guesses' statements that follow from the definition.
    pub proved: Vec<String>,
}

impl Workbench<'_> {
    pub fn guess(&self, selection: &Selection) -> Result<Report> {
        let sequence = &*selection.subject.sequence;
        let extent = selection.extent_or(|extent| extent.sample(sequence, USUAL_TERMS));
        let (terms, outcome) = run::collect(sequence, &extent, self.settings())?;
        self.explain_stop(sequence, &outcome);
        let offset = *outcome.indices.start();
        // Rows count only from the first on.
        let shape = Some(sequence.shape()).filter(|shape| shape.offset == offset);
        let findings = guess(&shape.unwrap_or(Shape::list(offset)), &terms, self.settings())?;
        for kind in &findings.unchecked {
            let count = counted(outcome.count(), "term");
            self.warn(format!(
                "left out, as too slow to check on {count}: a statement of this {kind}; try fewer with --terms"
            ));
        }
        let prover = Prover {
            settings: self.settings().within(self.time_to_prove()),
            ..self.prover(&selection.subject)
        };
        let statements = findings.guesses.iter().flat_map(|it| &it.statements);
        let is_proved = |it: &&String| selection.subject.is_defined() && prover.proof(it).is_some();
        let proved = statements.filter(is_proved).cloned().collect();
        Ok(Report { offset, terms: outcome.count(), findings, proved })
    }
}
