//! Writes a definition, from a formula or from an entry.

use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use serde::Serialize;
use terms::sequence::{Id, Reader, Sequence};
use terms::text::{counted, quoted};

use super::Workbench;
use crate::catalog::Subject;
use crate::definition::is_alias;
use crate::review::{draft, toml_string};
use crate::run::Target;

/// How many terms are computed to see whether a formula has a meaning at all.
const TRIED_TERMS: i64 = 4;

/// A formula that is slower than this is written untried.
const TIME_TO_TRY: Duration = Duration::from_secs(1);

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
        let entry = id.and_then(|id| self.catalog.load_entry(Some(id), Path::new("")).ok());
        let offset = formula.offset.or(entry.as_ref().map(|entry| entry.sequence.shape().offset));
        let subject = self.catalog.load_formula(&formula.text, "formula", offset)?;
        self.explain_reading(&subject, false);
        self.try_first_terms(&*subject.sequence)?;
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
        ];
        Ok(lines.into_iter().flatten().map(|line| line + "\n").collect())
    }

    /// Terms that are only hard to compute are no reason to refuse a definition.
    fn try_first_terms(&self, sequence: &dyn Sequence) -> Result<()> {
        let first = sequence.shape().offset;
        let indices = first..=first.saturating_add(TRIED_TERMS - 1);
        Reader::open(sequence, indices, self.settings().within(TIME_TO_TRY))
            .and_then(|mut terms| terms.try_for_each(|term| term.map(drop)))
            .or_else(|error| if error.is_limit_or_time() { Ok(()) } else { Err(error) })
    }

    fn draft_from_entry(&self, subject: &Subject, id: Id) -> Result<String> {
        let (file, reviewer) = self.reviewer(subject)?;
        let help = format!(
            "`seqgen diff {id} --formulas` judges each line; `seqgen new {id} --formula TEXT` takes your own"
        );
        let draft = draft(&reviewer).map_err(|error| error.within(&file).with_help(help))?;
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
