//! Each formula line of an entry, and its name, against its published terms.

use std::sync::Arc;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::sequence::{Indices, Sequence, Shape};

use super::{Audit, Verdict};
use crate::catalog::Subject;
use crate::jobs::Workbench;
use crate::prove::Prover;
use crate::review::{Review, Tested};

#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Formulas {
    pub judgements: Vec<Judgement>,
    /// The file of the entry.
    #[serde(skip)]
    pub file: String,
    /// Turns the indices into cells.
    #[serde(skip)]
    pub shape: Shape,
}

/// The verdict on a formula line, or on one sentence of it.
#[derive(Clone, Serialize)]
pub struct Judgement {
    pub compared: u64,
    pub conjecture: bool,
    pub first_difference: Option<i64>,
    /// From 1, or 0 for the name.
    pub line: usize,
    /// Whether it follows from the name, for all n.
    pub proved: bool,
    /// Why it is not understood.
    pub reason: Option<String>,
    pub text: String,
    pub verdict: Agreement,
    /// The indices at which it agrees. For a formula that differs, those after its last difference,
    /// if they are most of those compared.
    #[serde(skip)]
    pub agreeing: Option<Indices>,
    /// What was taken for granted, which may be why it differs.
    #[serde(skip)]
    pub conventions: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    Agrees,
    Differs,
    #[serde(rename = "not understood")]
    NotUnderstood,
}

impl Workbench<'_> {
    pub(super) fn judge_formulas(&self, subject: &Subject) -> Result<Audit> {
        let (file, reviewer) = self.reviewer(subject)?;
        let reviews = reviewer.entry.formulas().into_iter().flat_map(|line| reviewer.review(line));
        let mut judgements =
            Vec::from_iter(reviews.chain(reviewer.review_name()).map(Judgement::of));
        let is_candidate = |it: &&mut Judgement| it.line > 0 && it.verdict == Agreement::Agrees;
        let candidates = Vec::from_iter(judgements.iter_mut().filter(is_candidate));
        if !candidates.is_empty()
            && let Some(name) = reviewer.name_as_definition()
        {
            let (sequence, settings) =
                (Arc::new(name), self.settings().within(self.time_to_prove()));
            let prover = Prover { sequence, id: reviewer.id, others: self.catalog, settings };
            candidates.into_iter().for_each(|it| it.proved = prover.proof(&it.text).is_some());
        }
        if judgements.is_empty() {
            return Err(Error::new(format!(
                "nothing to compare: {file} has no formula lines, and its name is no statement"
            )));
        }
        let (file, shape) = (file.to_string(), reviewer.published.shape());
        let formulas = Formulas { judgements, file, shape };
        let verdict =
            if formulas.count(Agreement::Differs) > 0 { Verdict::Differs } else { Verdict::Agrees };
        Ok(Audit { formulas: Some(formulas), ..Audit::new(subject.label(), verdict) })
    }
}

impl Formulas {
    pub fn count(&self, verdict: Agreement) -> usize {
        self.judgements.iter().filter(|judgement| judgement.verdict == verdict).count()
    }
}

impl Judgement {
    fn of(Review { line, tested }: Review) -> Self {
        let (verdict, reason) = match &tested {
            Ok(Tested { failing: None, .. }) => (Agreement::Agrees, None),
            Ok(Tested { failing: Some(_), .. }) => (Agreement::Differs, None),
            Err(error) => (Agreement::NotUnderstood, Some(error.message().into())),
        };
        let Tested { indices, count, failing, conventions } = tested.unwrap_or_default();
        let agreeing = match &failing {
            Some(failing) => indices.and_then(|all| most_after(*failing.end(), &all)),
            None => indices,
        };
        Self {
            compared: count,
            conjecture: line.is_conjecture,
            first_difference: failing.map(|failing| *failing.start()),
            line: line.number,
            proved: false,
            reason,
            text: line.text,
            verdict,
            agreeing,
            conventions,
        }
    }
}

/// The indices after this one, if they are most of `all`.
fn most_after(index: i64, all: &Indices) -> Option<Indices> {
    (index.abs_diff(*all.start()) < all.end().abs_diff(index)).then(|| index + 1..=*all.end())
}
