//! One sequence against all its witnesses.

use arith::error::{Error, Result};
use arith::num::Term;
use serde::Serialize;
use terms::compare::{Pair, Role, Side, Witness};
use terms::sequence::{Indices, Reader};

use super::finding::{Finding, Parties};
use super::{Formulas, Status};
use crate::catalog::Witnesses;
use crate::jobs::{Workbench, json};

/// What was found for one sequence.
#[derive(Clone, Serialize)]
pub struct Audit {
    pub comparisons: Vec<Finding>,
    #[serde(serialize_with = "json::texts")]
    pub errors: Vec<Error>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formulas: Option<Formulas>,
    /// What is worth knowing about the witnesses, but is no mismatch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remarks: Option<Vec<String>>,
    pub sequence: String,
    #[serde(skip)]
    pub verdict: Verdict,
    /// The names of the files that were looked for in vain.
    #[serde(skip)]
    pub absent: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Agrees,
    Differs,
    /// No witness has a term within the extent.
    Unchecked,
    /// The only sequence that was named has nothing to be compared with.
    Refused,
    /// It could not be computed, or a witness could not be read.
    Failed,
}

impl Verdict {
    pub(super) fn status(self) -> Status {
        match self {
            Self::Agrees | Self::Unchecked => Status::Agrees,
            Self::Differs => Status::Differs,
            Self::Refused | Self::Failed => Status::Failed,
        }
    }
}

impl Audit {
    pub(super) fn new(sequence: String, verdict: Verdict) -> Self {
        let (comparisons, errors, formulas, remarks, absent) = Default::default();
        Self { comparisons, errors, formulas, remarks, sequence, verdict, absent }
    }
}

impl Workbench<'_> {
    /// Compares `ours`, which the report calls `label`, with each witness.
    pub(in crate::jobs) fn audit(
        &self,
        label: String,
        ours: &Witness,
        witnesses: &Witnesses,
        indices: &Indices,
    ) -> Result<Audit> {
        let finding = |witness| self.compare_with(ours, witness, indices);
        let mut comparisons = witnesses.found.iter().map(finding).collect::<Result<Vec<_>>>()?;
        for finding in comparisons.iter_mut().filter(|finding| finding.explanation.is_none()) {
            if let Some(first) = &mut finding.first_difference {
                first.all_values = self.values_at(first.index, sources(ours, witnesses));
            }
        }
        let verdict = if !witnesses.unreadable.is_empty() {
            Verdict::Failed
        } else if comparisons.iter().any(Finding::differs) {
            Verdict::Differs
        } else if comparisons.iter().all(|finding| finding.compared == 0) {
            Verdict::Unchecked
        } else {
            Verdict::Agrees
        };
        let mut remarks = Vec::from_iter(remark_on_published(ours, witnesses));
        let offset = ours.sequence.shape().offset;
        for (witness, finding) in witnesses.found.iter().zip(&comparisons) {
            let (role, theirs) = (witness.role, witness.sequence.shape().offset);
            if theirs != offset && !finding.differs() {
                remarks.push(format!(
                    "the {role} starts at n = {theirs}, and {label} at n = {offset}"
                ));
            }
        }
        Ok(Audit {
            comparisons,
            errors: witnesses.unreadable.clone(),
            remarks: Some(remarks),
            absent: witnesses.absent.clone(),
            ..Audit::new(label, verdict)
        })
    }

    fn compare_with(&self, ours: &Witness, other: &Witness, indices: &Indices) -> Result<Finding> {
        let (left, right, indices) = (&*ours.sequence, &*other.sequence, indices.clone());
        let comparison =
            Pair { left, right, indices, settings: self.settings().clone() }.compare()?;
        let [left, right] = [ours.role, other.role].map(|role| match role {
            Role::Known => "`known`".into(),
            role => format!("the {role}"),
        });
        let suspect = if ours.role == Role::File { Side::Left } else { Side::Right };
        let (parties, shape) = (Parties { left, right, suspect }, ours.sequence.shape());
        let finding = Finding::new(other.place.clone(), comparison, shape, parties);
        Ok(Finding { role: Some(other.role), ..finding })
    }

    /// The term of each source that can give one at this index. They only illustrate a difference
    /// that has been found, so a source that fails here changes no verdict.
    fn values_at<'w>(
        &self,
        index: i64,
        sources: impl Iterator<Item = &'w Witness>,
    ) -> Vec<(Role, Term)> {
        let value = |source: &Witness| {
            let mut reader =
                Reader::open(&*source.sequence, index..=index, self.settings().clone()).ok()?;
            Some((source.role, reader.next()?.ok()?))
        };
        sources.filter_map(value).collect()
    }
}

fn sources<'w>(ours: &'w Witness, witnesses: &'w Witnesses) -> impl Iterator<Item = &'w Witness> {
    [ours].into_iter().chain(&witnesses.found)
}

/// Says that the b-file is missing, or shorter than the entry.
fn remark_on_published(ours: &Witness, witnesses: &Witnesses) -> Option<String> {
    let source = |role| sources(ours, witnesses).find(|source| source.role == role);
    let entry = source(Role::Entry).or_else(|| source(Role::Synthesized))?;
    let Some(bfile) = source(Role::BFile) else {
        let why = witnesses.absent.iter().find(|name| name.ends_with(".txt"));
        let why = why.map(|name| format!(": {name} was not found")).unwrap_or_default();
        return (ours.role == Role::Definition)
            .then(|| format!("of the published terms, only the entry was compared{why}"));
    };
    let [entry, bfile] = [entry, bfile].map(Witness::count);
    (bfile < entry)
        .then(|| format!("the b-file is shorter than the entry: {bfile} against {entry} terms"))
}
