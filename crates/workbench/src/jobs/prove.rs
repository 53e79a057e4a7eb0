//! Proves or refutes a claim, or finds what can be proved.

use std::time::Duration;

use arith::error::Result;
use serde::Serialize;

use super::Workbench;
use crate::catalog::Subject;
use crate::prove::{Decision, Prover, Verdict};

const TIME_TO_PROVE: Duration = Duration::from_secs(10);

#[derive(Serialize)]
pub struct Report {
    pub sequence: String,
    /// The statement that the proofs start from, in the core notation.
    pub definition: Option<String>,
    /// That of the claim; or with none, those of the formulas that were derived.
    pub decisions: Vec<Decision>,
    /// Why no formula was derived.
    pub reason: Option<String>,
}

impl<'a> Workbench<'a> {
    pub fn prove(&self, subject: &Subject, claim: Option<&str>) -> Result<Report> {
        let prover = self.prover(subject);
        let found = match claim {
            Some(claim) => Ok(vec![prover.decide(claim)?]),
            None => prover.derived()?,
        };
        let (decisions, reason) =
            found.map_or_else(|why| (Vec::new(), Some(why)), |all| (all, None));
        for Decision { conventions, .. } in decisions.iter().filter(|_| claim.is_some()) {
            conventions
                .iter()
                .for_each(|it| self.note(format!("in the claim, by convention, {it}")));
        }
        let definition =
            engine::family::as_formula(&*subject.sequence).map(|it| it.statement().to_string());
        Ok(Report { sequence: subject.label(), definition, decisions, reason })
    }

    /// What another job gives to its proofs. It then goes on without those that are left.
    pub(super) fn time_to_prove(&self) -> Duration {
        self.time_left().map_or(TIME_TO_PROVE, |left| TIME_TO_PROVE.min(left / 2))
    }

    pub(super) fn prover(&self, subject: &Subject) -> Prover<'a> {
        let (sequence, settings) = (subject.sequence.clone(), self.settings().clone());
        Prover { sequence, id: subject.head.id, others: self.catalog, settings }
    }
}

impl Report {
    /// `None` is neither.
    pub fn holds(&self) -> Option<bool> {
        match self.decisions.first()?.verdict {
            Verdict::Proved { .. } => Some(true),
            Verdict::False { .. } => Some(false),
            Verdict::Neither { .. } => None,
        }
    }
}
