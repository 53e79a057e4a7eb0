//! Writes the b-file of a submission, and fills in the form of the OEIS. A person answers for every
//! submission, so nothing is sent.

mod bare_terms;
mod checking;
mod computing;

use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use jiff::Timestamp;
use serde::Serialize;
use terms::compare::{Role, Witness};
use terms::sequence::{Id, Listed, Sequence};

pub use self::bare_terms::BareShape;
use super::Workbench;
use super::show::Language;
use crate::catalog::{File, Known, Origin, Search, Subject};
use crate::form::{FEWEST_IN_SECTION, Field, Novelty, Section, Submission};
use crate::run::{self, Extent, Spooled, Target};

/// The most possible duplicates that are named.
const MOST_DUPLICATES: usize = 3;

/// With less time than this left, the form matters more than its possible duplicates.
const TIME_TO_LOOK_UP: Duration = Duration::from_secs(1);

pub struct Request {
    pub subject: Subject,
    pub extent: Extent,
    /// The first index to give the sequence.
    pub renumber: Option<i64>,
    /// Where the b-file goes. With none it is not written, and the caller takes it from the report.
    pub folder: Option<PathBuf>,
    pub author: Option<String>,
    /// For a subject that has no A-number of its own.
    pub id: Option<Id>,
    /// For the NAME field, even if the entry has another.
    pub name: Option<String>,
    pub shape: Option<BareShape>,
    /// Those of PROG.
    pub languages: Vec<Language>,
    /// Dates the signatures.
    pub now: Timestamp,
}

#[derive(Serialize)]
pub struct Report {
    /// In the order of the form. For an existing entry, only those that change.
    pub fields: Vec<Field>,
    /// `None` if the OEIS has as many terms already.
    pub bfile: Option<PathBuf>,
    /// The terms that a list of terms has confirmed, and the others.
    pub checked: u64,
    pub new: u64,
    /// If not, the terms were read from a file.
    pub is_computed: bool,
    /// Whether the deadline came before the end of the extent.
    pub is_cut_short: bool,
    /// For a sequence with no entry: known ones that it may duplicate, or is related to.
    pub similar: Option<Search>,
    #[serde(skip)]
    pub terms: Spooled,
}

impl Workbench<'_> {
    pub fn submit(&self, request: Request) -> Result<Report> {
        let Request {
            mut subject,
            extent,
            renumber,
            folder,
            author,
            id,
            name,
            shape,
            languages,
            now,
        } = request;
        refuse_published(&subject)?;
        give_number(&mut subject, id)?;
        self.refuse_withdrawn(&subject)?;
        let entry_file = self.catalog.entry(&subject)?;
        let entry = entry_file.as_ref().map(|found| &found.entry);
        self.shape_bare_terms(&mut subject, shape, entry)?;
        let subject = &self.renumber(subject, renumber)?;
        let is_written = folder.is_some();
        let path = folder.unwrap_or_default().join(subject.bfile_name());
        let protected = if is_written { self.catalog.protect(&path, subject)? } else { None };

        let (spooled, is_cut_short) = self.terms_to_submit(subject, &extent)?;
        let terms = &spooled.terms;
        let witnesses = self.require_agreement(subject, terms, entry_file.as_ref())?;
        let checked = self.count_confirmed(terms, &witnesses)?;
        let new = terms.count() - checked;
        checking::refuse_conjectural(subject, new)?;
        let published_bfile = witnesses.iter().find(|witness| witness.role == Role::BFile);
        if let (Some(id), None) = (subject.head.id, published_bfile) {
            self.warn_of_uncompared(id, entry, &witnesses);
        }
        let novelty =
            &Novelty::of(terms, subject.shift, entry, published_bfile.map(Witness::count));
        // Read now, since the deadline may pass once the b-file is written.
        let (data, _) = run::collect(terms, &Extent::default().data_field(terms), self.settings())?;
        if novelty.is_wanted {
            protected.iter().try_for_each(|file| file.check_covered_by(&terms.indices()))?;
            if is_written {
                self.write_submitted(&spooled, &path)?;
            }
            if subject.head.id.is_none() {
                self.note("once the OEIS has given the sequence a number, --id puts it in the link and the file's name");
            }
        }

        let is_late = is_cut_short && self.time_left().is_some_and(|left| left < TIME_TO_LOOK_UP);
        if entry.is_none() && is_late {
            self.note("no time is left to look for duplicates; `seqgen lookup` does that");
        }
        let wants_similar = entry.is_none() && !is_late;
        let similar = wants_similar.then(|| self.similar(subject, terms)).transpose()?;
        let sections = if is_late { Ok(Vec::new()) } else { self.known_sections(subject, terms) };
        let sections = sections.unwrap_or_else(|error| {
            self.warn(format!("the columns were not looked up: {}", error.message()));
            Vec::new()
        });
        let form = Submission {
            data: &data,
            languages: &languages,
            others: self.catalog,
            time_to_prove: self.time_to_prove() / 2,
            subject,
            terms,
            landmarks: spooled.landmarks,
            sections: &sections,
            similar: similar.as_ref().map_or(&[], |search| &search.matches),
            entry,
            novelty,
            author: author.as_deref(),
            new_name: name.as_deref(),
            now,
            settings: self.settings(),
        }
        .form();
        form.notes.into_iter().for_each(|note| self.note(note));
        form.warnings.into_iter().for_each(|warning| self.warn(warning));
        similar.iter().flat_map(Search::notices_of_similar).for_each(|it| self.observer.notice(it));
        if author.is_none() {
            self.note("--author puts your name in place of \"Your Name\"");
        }
        Ok(Report {
            fields: form.fields,
            bfile: novelty.is_wanted.then_some(path),
            checked,
            new,
            is_computed: subject.is_defined(),
            is_cut_short,
            similar,
            terms: spooled,
        })
    }

    fn refuse_withdrawn(&self, subject: &Subject) -> Result<()> {
        let Some((file, why)) = subject.head.id.and_then(|id| self.catalog.withdrawn(id)) else {
            return Ok(());
        };
        Err(Error::new(format!("{file}: {why}; nothing can be submitted to it"))
            .with_help("if that has changed, `seqgen fetch` gets the entry again"))
    }

    /// The user did not name the file, so one that is there and has anything more is kept.
    fn write_submitted(&self, spooled: &Spooled, path: &Path) -> Result<()> {
        let mut target = Target::in_new_folder(path)?;
        spooled.write_bfile(target.writer())?;
        let is_covered =
            || std::fs::File::open(path).map_or(Ok(false), |it| spooled.starts_with(it));
        if path.is_file() && !is_covered()? {
            let copy = File::Disk(run::keep_copy(path)?);
            self.warn(format!("the file that was there is kept as {copy}"));
        }
        target.commit(self.context())?;
        self.note(format!("wrote {}", File::Disk(path.into())));
        Ok(())
    }

    fn similar(&self, subject: &Subject, terms: &Listed) -> Result<Search> {
        // One more, since the subject itself may be among them.
        let mut search = self.catalog.look_up(subject, terms.terms(), MOST_DUPLICATES + 1)?;
        let own = subject.head.id.map(|id| id.to_string());
        search.matches.retain(|found| Some(&found.sequence) != own.as_ref());
        search.has_more |= search.matches.len() > MOST_DUPLICATES;
        search.matches.truncate(MOST_DUPLICATES);
        Ok(search)
    }

    fn known_sections(&self, subject: &Subject, terms: &Listed) -> Result<Vec<(Section, Known)>> {
        let sections = Section::all_of(terms);
        if sections.is_empty() {
            return Ok(Vec::new());
        }
        let lists = Vec::from_iter(sections.iter().map(|(_, terms)| &terms[..]));
        let found = sections.iter().zip(self.catalog.identify(subject, &lists)?);
        let found = found.filter_map(|((section, _), known)| Some((*section, known?)));
        Ok(found.filter(|(_, known)| known.compared >= FEWEST_IN_SECTION as u64).collect())
    }
}

fn refuse_published(subject: &Subject) -> Result<()> {
    if matches!(subject.origin, Origin::Published(_)) || subject.entry.is_some() {
        let message = format!("{} has only the terms that are published", subject.label());
        return Err(
            Error::new(message).with_help("`seqgen new` writes a definition from its entry")
        );
    }
    Ok(())
}

fn give_number(subject: &mut Subject, id: Option<Id>) -> Result<()> {
    if let Some((own, given)) = subject.head.id.zip(id).filter(|(own, given)| own != given) {
        return Err(Error::new(format!("{} is {own}, not {given}", subject.file)));
    }
    subject.head.id = subject.head.id.or(id);
    Ok(())
}
