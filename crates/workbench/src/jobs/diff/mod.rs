//! Compares a sequence with its witnesses, with another sequence, or with its entry's formulas.
//!
//! These reports are the JSON of `seqgen diff`, so their serialized fields keep their names and
//! their order.

mod audit;
mod finding;
mod formulas;
mod pair;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::sequence::{Indices, Length, Sequence};

pub use self::audit::{Audit, Verdict};
pub use self::finding::{Finding, FirstDifference};
pub use self::formulas::{Agreement, Formulas, Judgement};
use super::{Notice, Workbench, checks};
use crate::catalog::{File, Subject};
use crate::run::{self, Extent};

pub struct Request {
    /// One is compared with its witnesses, and two with each other. With none, every definition is
    /// compared with its witnesses.
    pub subjects: Vec<Subject>,
    pub extent: Extent,
    /// The first index to give each subject.
    pub renumber: Option<i64>,
    /// Whether to judge the formula lines of the one subject's entry instead.
    pub formulas: bool,
    /// Whether the user has said where a plain list starts. If not, that may explain a difference.
    pub is_offset_given: bool,
}

impl Request {
    /// For subjects whose offsets are settled.
    pub fn of(subjects: Vec<Subject>, extent: Extent) -> Self {
        Self { subjects, extent, renumber: None, formulas: false, is_offset_given: true }
    }
}

#[derive(Serialize)]
pub struct Report {
    pub sequences: Vec<Audit>,
    /// The highest among the sequences.
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "u8")]
pub enum Status {
    Agrees = 0,
    Differs = 1,
    Failed = 2,
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        status as Self
    }
}

impl Workbench<'_> {
    /// The observer gets each error of the report as it is met.
    pub fn diff(&self, request: Request) -> Result<Report> {
        let Request { subjects, extent, renumber, formulas, is_offset_given } = request;
        let subjects = subjects.into_iter().map(|subject| self.renumber(subject, renumber));
        let sequences = match &subjects.collect::<Result<Vec<_>>>()?[..] {
            [subject] if formulas => vec![self.judge_formulas(subject)?],
            _ if formulas => return Err(Error::new("--formulas takes one sequence")),
            [] => self.audit_all(&extent)?,
            [subject] => vec![self.audit_one(subject, extent)?],
            [left, right] => vec![self.compare_pair(left, right, extent, is_offset_given)?],
            _ => return Err(Error::new("diff takes one or two sequences")),
        };
        let status = sequences.iter().map(|audit| audit.verdict.status()).max();
        Ok(Report { sequences, status: status.unwrap_or(Status::Agrees) })
    }

    fn audit_one(&self, subject: &Subject, extent: Extent) -> Result<Audit> {
        subject.check_rows(&extent)?;
        let audit = self.audit_within(subject, extent)?;
        if audit.verdict != Verdict::Unchecked {
            return Ok(audit);
        }
        let help = match &audit.absent[..] {
            [] => "name a second sequence or file".into(),
            names => {
                format!("put {} in data/, or name a second sequence or file", names.join(" or "))
            }
        };
        let error = Error::new(format!("there is nothing to compare {} with", subject.label()))
            .with_help(help);
        self.observer.notice(Notice::Audit(audit.clone().into()));
        self.observer.notice(Notice::Error(error.clone()));
        Ok(Audit { errors: vec![error], verdict: Verdict::Refused, ..audit })
    }

    /// One bad file does not stop the others from being compared.
    fn audit_all(&self, extent: &Extent) -> Result<Vec<Audit>> {
        let audit = |file: File| {
            self.audit_definition(file.clone(), extent).unwrap_or_else(|error| {
                self.observer.notice(Notice::Error(error.clone()));
                Audit { errors: vec![error], ..Audit::new(file.stem(), Verdict::Failed) }
            })
        };
        let audits = Vec::from_iter(self.catalog.definitions()?.into_iter().map(audit));
        if audits.iter().all(|audit| audit.verdict == Verdict::Unchecked) {
            return Err(Error::new("no sequence has published terms within the extent"));
        }
        Ok(audits)
    }

    /// The extent serves definitions with many offsets, so its ends are raised to this one's.
    fn audit_definition(&self, file: File, extent: &Extent) -> Result<Audit> {
        let subject = self.catalog.load_file(file, None)?;
        let offset = subject.sequence.shape().offset;
        let [from, to] = [extent.from, extent.to].map(|end| end.map(|end| end.max(offset)));
        self.audit_within(&subject, Extent { from, to, ..extent.clone() })
    }

    /// An extent with an end has the `checks` compared over all of it.
    fn audit_within(&self, subject: &Subject, extent: Extent) -> Result<Audit> {
        let mut witnesses = self.catalog.witnesses(subject);
        witnesses.notes.iter().for_each(|note| self.note(note));
        if !extent.has_end() {
            let wanted = extent.indices(&subject.sequence.shape())?;
            self.sample_checks(&mut witnesses, checks::USUAL_TERMS, &wanted);
        }
        for error in &witnesses.unreadable {
            self.observer.notice(Notice::Error(error.clone()));
        }
        let others = Vec::from_iter(witnesses.found.iter().map(|witness| &*witness.sequence));
        let indices = self.indices_to_compare(&*subject.sequence, extent, &others)?;
        self.audit(subject.label(), &subject.as_witness(), &witnesses, &indices)
    }

    /// The indices of the extent. If its end depends on the terms, they are computed to find it, but
    /// no further than `others` reach.
    fn indices_to_compare(
        &self,
        sequence: &dyn Sequence,
        extent: Extent,
        others: &[&dyn Sequence],
    ) -> Result<Indices> {
        let allowed = extent.indices(&sequence.shape())?;
        if !extent.depends_on_terms() {
            return Ok(allowed);
        }
        // One index past them, to see whether a finite one ends too early.
        let ends = others.iter().map(|other| *other.indices().end());
        let useful = ends.max().unwrap_or(i64::MIN).saturating_add(1);
        let past_end = i64::from(matches!(sequence.length(), Length::Complete(_)));
        let last = useful
            .min(sequence.indices().end().saturating_add(past_end))
            .clamp(*allowed.start(), *allowed.end());
        let extent = Extent { to: (last < i64::MAX).then_some(last), ..extent };
        let outcome = run::drive(sequence, &extent, self.settings(), |_, _| Ok(()))?;
        self.explain_stop(sequence, &outcome);
        for other in others {
            if let Some((index, _)) = outcome.missed(*other, self.settings())? {
                return Ok(*outcome.indices.start()..=index);
            }
        }
        Ok(outcome.tried())
    }
}
