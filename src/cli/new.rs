//! `seqgen new`

use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use clap::Args;
use terms::sequence::{Id, Reader};
use terms::text::{counted, quoted};
use workbench::catalog::{Catalog, File, Subject};
use workbench::definition::is_alias;
use workbench::review::{draft, toml_string};
use workbench::run::Target;

use super::arguments::index;
use super::{Status, console, verdicts};

/// So many terms show whether a formula has a meaning at all.
const TRIED_TERMS: i64 = 4;
const PATIENCE: Duration = Duration::from_secs(1);

/// Write a definition into sequences/, from a formula or from an entry
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen new lazy-caterer --formula \"a(n) = n*(n+1)/2 + 1\"\n  seqgen new A000108"
)]
pub struct New {
    /// A name for the sequence, its A-number, or the file of its entry
    #[arg(value_name = "NAME")]
    alias: String,
    /// Its statement; without one, an A-number's is taken from the entry
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    formula: Option<String>,
    /// The first index [default: as in the OEIS]
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true, requires = "formula")]
    offset: Option<i64>,
    /// The NAME field of its entry
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "formula")]
    name: Option<String>,
}

impl New {
    pub fn run(self, catalog: &Catalog, folder: &Path) -> Result<Status> {
        let id = Id::parse(&self.alias);
        let path_of = |stem: &str| {
            let path = folder.join(format!("{stem}.toml"));
            match path.symlink_metadata() {
                Ok(_) => Err(Error::new(format!("{} exists already", path.display()))
                    .with_help("edit it, or remove it first")),
                Err(_) => Ok(path),
            }
        };
        let (path, text) = match (&self.formula, id) {
            (Some(_), None) if !is_alias(&self.alias) => {
                return Err(Error::new(format!("{} cannot name a sequence", quoted(&self.alias)))
                    .with_help("use letters, digits, - and _"));
            }
            (Some(formula), _) => (
                path_of(&id.map_or(self.alias.clone(), |id| id.to_string()))?,
                self.of_formula(catalog, formula, id)?,
            ),
            (None, None) if !Path::new(&self.alias).is_file() => {
                let help = format!("seqgen new {} --formula \"a(n) = ...\"", self.alias);
                return Err(Error::new(format!(
                    "{} is no A-number or file, so it needs a formula",
                    quoted(&self.alias)
                ))
                .with_help(help));
            }
            (None, _) => {
                let subject = catalog.load_entry(id, Path::new(&self.alias))?;
                let id = subject
                    .head
                    .id
                    .ok_or_else(|| Error::new(format!("{} gives no A-number", subject.file)))?;
                (path_of(&id.to_string())?, of_entry(catalog, &subject, id)?)
            }
        };
        write(path, &text).map(|()| Status::Done)
    }

    fn of_formula(&self, catalog: &Catalog, formula: &str, id: Option<Id>) -> Result<String> {
        let entry = id.and_then(|id| catalog.load_entry(Some(id), Path::new("")).ok());
        let offset = self.offset.or(entry.as_ref().map(|entry| entry.sequence.shape().offset));
        let subject = catalog.load_formula(formula, "formula", offset)?;
        console::explain_reading(&subject, false);
        let first = subject.sequence.shape().offset;
        let tried = Reader::open(
            &*subject.sequence,
            first..=first.saturating_add(TRIED_TERMS - 1),
            catalog.settings.within(PATIENCE),
        );
        let tried = tried.and_then(|mut terms| terms.try_for_each(|term| term.map(drop)));
        tried.or_else(|error| if error.is_limit_or_time() { Ok(()) } else { Err(error) })?;
        let name = self.name.clone().or(entry.and_then(|entry| entry.head.name));
        let lines = [
            id.map(|id| format!("id = \"{id}\"")),
            Some(name.map_or(
                "# name = \"What it is, in the words of an OEIS entry.\"".into(),
                |name| format!("name = {}", toml_string(&name)),
            )),
            Some(format!("offset = {first}")),
            Some(format!("formula = {}", toml_string(formula))),
            Some("# checks = [\"Another statement of the same sequence.\"]".into()),
            Some("# known = [1, 2, 3] # terms found some other way".into()),
        ];
        Ok(lines.into_iter().flatten().map(|line| line + "\n").collect())
    }
}

fn of_entry(catalog: &Catalog, subject: &Subject, id: Id) -> Result<String> {
    let (file, reviewer) = verdicts::reviewer(catalog, subject)?;
    let help = format!(
        "`seqgen diff {id} --formulas` judges each line; `seqgen new {id} --formula TEXT` takes your own"
    );
    let draft = draft(&reviewer).map_err(|error| error.within(&file).with_help(help))?;
    console::note(format_args!("from {file}: {}", draft.origin));
    console::note(format_args!(
        "{} will check it; agreement is no proof",
        counted(draft.checks as u64, "other statement")
    ));
    draft.warnings.iter().for_each(console::warning);
    Ok(draft.toml)
}

fn write(path: PathBuf, text: &str) -> Result<()> {
    Target::in_new_folder(&path)?.with_all(text.as_bytes())?.commit(&crate::cli::watch::CONTEXT)?;
    console::note(format_args!("wrote {}", File::Disk(path)));
    Ok(())
}
