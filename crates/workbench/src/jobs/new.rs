//! Writes a definition, from a formula or from an entry.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::compare::Witness;
use terms::sequence::{Id, Length, Listed, Reader, Sequence};
use terms::text::{counted, quoted};

use super::diff::Verdict;
use super::load::{check_all_were_set, refuse_ranges};
use super::{Notice, Workbench};
use crate::catalog::Subject;
use crate::definition::{Assignment, is_alias, toml_string};
use crate::review::draft;
use crate::run::{self, Extent, Stop, Target};

/// How many terms are computed to see whether a formula has a meaning at all.
const TRIED_TERMS: i64 = 4;

/// A formula that is slower than this is written untried.
const TIME_TO_TRY: Duration = Duration::from_secs(1);

/// A slow formula is compared with only the first of the published terms.
const TIME_TO_COMPARE: Duration = Duration::from_secs(2);

pub struct Request {
    /// An alias or an A-number. With no formula, an A-number or the file of an entry.
    pub sequence: String,
    pub formula: Option<OwnFormula>,
    pub folder: PathBuf,
}

pub struct OwnFormula {
    pub text: String,
    /// The entry, if there is one at hand, gives the defaults for these two.
    pub offset: Option<i64>,
    pub name: Option<String>,
    /// They become its `[parameters]`.
    pub assignments: Vec<Assignment>,
}

#[derive(Serialize)]
pub struct Report {
    pub path: PathBuf,
    pub toml: String,
}

impl Workbench<'_> {
    pub fn new_definition(&self, request: &Request) -> Result<Report> {
        let Request { sequence, formula, folder } = request;
        let id = Id::parse(sequence);
        let (path, toml) = match (formula, id) {
            (Some(_), None) if !is_alias(sequence) => {
                return Err(Error::new(format!("{} cannot name a sequence", quoted(sequence)))
                    .with_help("use letters, digits, - and _"));
            }
            (Some(formula), _) => {
                let stem = id.map_or(sequence.clone(), |id| id.to_string());
                (unused_path(folder, &stem)?, self.draft_from_formula(formula, id)?)
            }
            (None, None) if !Path::new(sequence).is_file() => {
                let message =
                    format!("{} is no A-number or file, so it needs a formula", quoted(sequence));
                return Err(Error::new(message)
                    .with_help(format!("seqgen new {sequence} --formula \"a(n) = ...\"")));
            }
            (None, _) => {
                let subject = self.catalog.load_entry(id, Path::new(sequence))?;
                let unnumbered = || Error::new(format!("{} gives no A-number", subject.file));
                let id = subject.head.id.ok_or_else(unnumbered)?;
                (unused_path(folder, &id.to_string())?, self.draft_from_entry(&subject, id)?)
            }
        };
        Target::in_new_folder(&path)?.with_all(toml.as_bytes())?.commit(self.context())?;
        Ok(Report { path, toml })
    }

    fn draft_from_formula(&self, formula: &OwnFormula, id: Option<Id>) -> Result<String> {
        let live = id.filter(|&id| self.catalog.withdrawn(id).is_none());
        let entry = live.and_then(|id| self.catalog.load_entry(Some(id), Path::new("")).ok());
        let offset = formula.offset.or(entry.as_ref().map(|entry| entry.sequence.shape().offset));
        let OwnFormula { text, assignments, .. } = formula;
        refuse_ranges(assignments).and_then(|()| Assignment::combinations(assignments))?;
        let mut subject = self.catalog.load_formula_with(text, "formula", offset, assignments)?;
        check_all_were_set(assignments, std::slice::from_ref(&subject))?;
        self.explain_reading(&subject, false);
        self.try_first_terms(&*subject.sequence)?;
        subject.head.id = id;
        self.hold_against_published(&subject)?;
        let name = formula.name.clone().or(entry.and_then(|entry| entry.head.name));
        let lines = [
            id.map(|id| format!("id = \"{id}\"")),
            Some(name.map_or(
                "# name = \"What it is, in the words of an OEIS entry.\"".into(),
                |name| format!("name = {}", toml_string(&name)),
            )),
            Some(format!("offset = {}", subject.sequence.shape().offset)),
            Some(format!("formula = {}", toml_string(&formula.text))),
            Some("# checks = [\"Another statement of the same sequence.\"]".into()),
            Some("# known = [1, 2, 3] # terms found some other way".into()),
            (!assignments.is_empty()).then(|| "\n[parameters]".into()),
        ];
        let parameters = assignments.iter().map(Assignment::to_toml).collect::<Result<Vec<_>>>()?;
        Ok(lines.into_iter().flatten().chain(parameters).map(|line| line + "\n").collect())
    }

    /// Terms that are only hard to compute are no reason to refuse a definition.
    fn try_first_terms(&self, sequence: &dyn Sequence) -> Result<()> {
        let first = sequence.shape().offset;
        let indices = first..=first.saturating_add(TRIED_TERMS - 1);
        Reader::open(sequence, indices, self.settings().within(TIME_TO_TRY))
            .and_then(|mut terms| terms.try_for_each(|term| term.map(drop)))
            .or_else(|error| if error.is_limit_or_time() { Ok(()) } else { Err(error) })
    }

    fn hold_against_published(&self, subject: &Subject) -> Result<()> {
        let mut witnesses = self.catalog.witnesses(subject);
        witnesses.notes.iter().for_each(|note| self.note(note));
        for error in std::mem::take(&mut witnesses.unreadable) {
            self.warn(format!("not compared: {}", error.message()));
        }
        let ends = witnesses.found.iter().map(|witness| *witness.sequence.indices().end());
        let Some(last) = ends.max() else { return Ok(()) };
        let Some(terms) = self.quick_terms(&*subject.sequence, last)? else {
            self.warn("the formula is too slow to be compared with the published terms");
            return Ok(());
        };
        let (first, end) = terms.indices().into_inner();
        let past_end = i64::from(matches!(terms.length(), Length::Complete(_)));
        let ours = Witness { sequence: Arc::new(terms), ..subject.as_witness() };
        let indices = first..=end.saturating_add(past_end);
        let audit = self.audit("the formula".into(), &ours, &witnesses, &indices)?;
        let verdict = audit.verdict;
        self.observer.notice(Notice::Audit(audit.into()));
        if verdict == Verdict::Differs {
            let message = "the formula disagrees with the published terms; nothing was written";
            return Err(Error::mismatch(message)
                .with_help("under a name in place of the A-number, it is not compared"));
        }
        let sequence = &subject.sequence;
        let is_endless = sequence.length() == Length::Endless && !sequence.is_increasing();
        let entry = self.catalog.entry(subject).ok().flatten();
        if is_endless && end > last && entry.is_some_and(|found| found.entry.is_finite()) {
            self.warn("the entry is finite, and the formula does not end");
        }
        Ok(())
    }

    /// Up to one past `last`, which shows whether they go on where a finite sequence ends.
    fn quick_terms(&self, sequence: &dyn Sequence, last: i64) -> Result<Option<Listed>> {
        let (shape, mut terms) = (sequence.shape(), Vec::new());
        let to = Some(last.saturating_add(1).max(shape.offset));
        let (extent, settings) =
            (Extent { to, ..Extent::default() }, self.settings().within(TIME_TO_COMPARE));
        let outcome = run::drive(sequence, &extent, &settings, |_, batch| {
            terms.extend_from_slice(batch);
            Ok(())
        });
        self.context().check()?;
        let is_published = shape.number(terms.len() as u64) <= last.into();
        let is_complete = match outcome {
            Ok(outcome) => outcome.stop == Stop::Ended,
            Err(error) if !terms.is_empty() && is_published && !error.is_limit_or_time() => {
                return Err(error);
            }
            Err(_) => false,
        };
        let terms = Listed::new(shape, terms).ok();
        Ok(terms.map(|terms| if is_complete { terms.complete() } else { terms }))
    }

    /// Those that are not at hand, each once, and the command that gets them.
    fn missing(&self, mut cited: Vec<Id>) -> Option<(String, String)> {
        cited.sort();
        cited.dedup();
        cited.retain(|&id| !self.catalog.has(id));
        let numbers = Vec::from_iter(cited.iter().map(Id::to_string));
        let verb = if numbers.len() == 1 { "is" } else { "are" };
        let what = format!("{}, which {verb} not at hand", numbers.join(", "));
        (!numbers.is_empty()).then(|| (what, format!("`seqgen fetch {}`", numbers.join(" "))))
    }

    fn draft_from_entry(&self, subject: &Subject, id: Id) -> Result<String> {
        let (file, reviewer) = self.reviewer(subject)?;
        if let Some(why) = reviewer.entry.inactive() {
            return Err(Error::new(format!("{why}; no definition is drafted from {file}")));
        }
        let by_name = self.missing(reviewer.cited_by_name());
        let help = format!(
            "`seqgen diff {id} --formulas` judges each line; `seqgen new {id} --formula TEXT` takes your own"
        );
        let explain = |error: Error| match (&by_name, self.missing(reviewer.cited_by_lines())) {
            (Some((what, fetch)), _) => Error::new(format!("its name cites {what}"))
                .with_help(format!("run {fetch}, and try again")),
            (None, Some((what, fetch))) => error
                .with_help(format!("its formulas cite {what}: run {fetch}, and try again. {help}")),
            (None, None) => error.with_help(help),
        };
        let draft = draft(&reviewer).map_err(|error| explain(error).within(&file))?;
        if let Some((what, fetch)) = &by_name {
            self.note(format!("the name cites {what}; after {fetch} it can be tried too"));
        }
        self.note(format!("from {file}: {}", draft.origin));
        let checks = counted(draft.checks as u64, "other statement");
        self.note(format!("{checks} will check it; agreement is no proof"));
        draft.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(draft.toml)
    }
}

fn unused_path(folder: &Path, stem: &str) -> Result<PathBuf> {
    let path = folder.join(format!("{stem}.toml"));
    if path.symlink_metadata().is_ok() {
        return Err(Error::new(format!("{} exists already", path.display()))
            .with_help("edit it, or remove it first"));
    }
    Ok(path)
}
