//! Loads the sequences that a job works on, and says how they were read.

use std::path::{Path, PathBuf};
use std::slice;

use arith::error::{Error, Result};
use engine::family::{FAMILIES, is_used_in};
use terms::format::read::Kind;
use terms::sequence::Id;
use terms::text::quoted;

use super::{Notice, Selection, Workbench};
use crate::catalog::{File, Origin, Subject};
use crate::definition::Assignment;
use crate::run::Extent;

/// Sequences as a user names them.
#[derive(Default)]
pub struct Sources {
    /// Each is an A-number, an alias, a path, or `-` for standard input.
    pub names: Vec<PathBuf>,
    pub formulas: Vec<String>,
    /// The first index of the formulas and of plain lists.
    pub offset: Option<i64>,
    /// With no `offset`, they start where the entry with this number does.
    pub offset_of: Option<Id>,
    /// Each applies to those of them that have its name.
    pub assignments: Vec<Assignment>,
}

impl Sources {
    fn only_one(&self) -> Result<&Self> {
        match self.names.len() + self.formulas.len() {
            0 | 1 => Ok(self),
            _ => Err(Error::new("this command takes one sequence: a SEQ or a --formula")),
        }
    }
}

impl Workbench<'_> {
    pub fn load(&self, sources: &Sources) -> Result<Subject> {
        self.load_one(sources, &Extent::default())
    }

    pub fn select(&self, sources: &Sources, extent: Extent) -> Result<Selection> {
        Selection::new(self.load_one(sources, &extent)?, extent)
    }

    /// What was typed into a box that takes a SEQ, a definition or a statement. `sources` has the offset.
    pub fn load_typed(&self, text: &str, mut sources: Sources) -> Result<Subject> {
        let subject = if is_definition(text) {
            self.catalog.parse(text)?
        } else if has_only_terms(text) {
            self.catalog.load_file(File::of_pasted_terms(text), sources.offset)?
        } else {
            match self.catalog.is_name(text.trim()) {
                true => sources.names.push(text.trim().into()),
                false => sources.formulas.push(text.into()),
            }
            return self.load(&sources);
        };
        self.explain_reading(&subject, false);
        check_offset_was_used(&sources, slice::from_ref(&subject)).map(|()| subject)
    }

    /// A SEQ to compare the subject with. If it is a plain list, it starts where the subject does.
    pub fn load_beside(&self, subject: &Subject, name: &Path) -> Result<Subject> {
        let other = self.catalog.load(name, Some(subject.sequence.shape().offset))?;
        self.explain_reading(&other, true);
        Ok(other)
    }

    /// One sequence, for each value of the ranges that are set.
    pub fn select_each(&self, sources: &Sources, extent: Extent) -> Result<Vec<Selection>> {
        let subjects = self.load_each(sources.only_one()?, &extent)?;
        subjects.into_iter().map(|subject| Selection::new(subject, extent.clone())).collect()
    }

    fn load_one(&self, sources: &Sources, extent: &Extent) -> Result<Subject> {
        let mut subjects = self.load_all(sources.only_one()?, extent)?;
        subjects.pop().ok_or_else(|| Error::new("no sequence was named"))
    }

    /// The named sequences, and then the formulas. If several are bad, the last error is returned,
    /// and the observer gets the others.
    pub fn load_all(&self, sources: &Sources, extent: &Extent) -> Result<Vec<Subject>> {
        refuse_ranges(&sources.assignments)?;
        self.load_each(sources, extent)
    }

    /// As `load_all`, with a sequence once for each value of the ranges that are set in it.
    pub fn load_each(&self, sources: &Sources, extent: &Extent) -> Result<Vec<Subject>> {
        let Sources { names, formulas, offset: given_offset, offset_of, assignments } = sources;
        if names.iter().filter(|name| is_standard_input(name)).count() > 1 {
            return Err(Error::new("standard input can be read only once"));
        }
        let offset =
            given_offset.or_else(|| Some(self.catalog.published_shape((*offset_of)?)?.offset));
        let named = names.iter().map(|name| {
            let load = || self.before_gap(self.catalog.load_up_to_gap(name, offset)?, extent);
            let subject = load()?;
            let own = subject.settable_names()?;
            let mut first = Some(subject);
            for_each_value(
                assignments,
                |name| own.iter().any(|it| it == name),
                |values| self.catalog.change(first.take().map_or_else(load, Ok)?, values),
            )
        });
        let stated = (1..).zip(formulas).map(|(number, text)| {
            let label =
                if formulas.len() == 1 { "formula".into() } else { format!("formula {number}") };
            for_each_value(
                assignments,
                |name| is_used_in(text, name),
                |values| self.catalog.load_formula_with(text, &label, offset, values),
            )
        });
        let (mut subjects, mut failure) = (Vec::new(), None);
        for loaded in named.chain(stated) {
            match loaded.map_err(|error| failure.replace(error)) {
                Ok(each) => subjects.extend(each),
                Err(Some(earlier)) => self.observer.notice(Notice::Error(earlier)),
                Err(None) => {}
            }
        }
        let context = self.context();
        if context.heeded_interruption().is_some() && given_offset.is_none() && !formulas.is_empty()
        {
            self.note("the formula was still being tried to find its offset; --offset gives it");
        }
        context.check()?;
        let is_read_alike = |a: &Subject, b: &Subject| {
            a.file.to_string() == b.file.to_string()
                && !a.assignments.is_empty()
                && (&a.notes, &a.remarks) == (&b.notes, &b.remarks)
        };
        let readings = Vec::from_iter(subjects.chunk_by(is_read_alike));
        readings.iter().for_each(|alike| self.explain_reading(&alike[0], readings.len() > 1));
        failure.map_or_else(|| check_offset_was_used(sources, &subjects), Err)?;
        check_all_were_set(assignments, &subjects)?;
        Ok(subjects)
    }

    /// A file with a gap in its indices serves only an extent that ends before the gap.
    fn before_gap(&self, subject: Subject, extent: &Extent) -> Result<Subject> {
        let Some(gap) = &subject.gap else { return Ok(subject) };
        let last = *subject.sequence.indices().end();
        if !extent.indices(&subject.sequence.shape()).is_ok_and(|wanted| *wanted.end() <= last) {
            return Err(gap
                .clone()
                .with_help(format!("the terms before this gap end at n = {last}")));
        }
        self.warn(format!("{}; the lines from this gap on were not read", gap.message()));
        Ok(subject)
    }

    /// `is_one_of_several` adds whose conventions they are.
    pub(super) fn explain_reading(&self, subject: &Subject, is_one_of_several: bool) {
        let whose =
            if is_one_of_several { format!("{}: ", subject.label()) } else { String::new() };
        subject.notes.iter().for_each(|note| self.note(note));
        if !subject.remarks.conventions.is_empty() {
            self.note(format!("{whose}by convention, {}", subject.remarks.conventions.join("; ")));
        }
        subject.remarks.warnings.iter().for_each(|text| self.warn(format!("{whose}{text}")));
    }

    /// The same values from this index on, if one is given.
    pub(super) fn renumber(&self, subject: Subject, first_index: Option<i64>) -> Result<Subject> {
        let old = subject.sequence.shape().offset;
        let Some(new) = first_index.filter(|&new| new != old) else { return Ok(subject) };
        self.note(format!("{} is renumbered: its a({old}) is now a({new})", subject.label()));
        subject.renumbered(new)
    }
}

/// Whether a line of it has the formula of a definition, or opens a family's table.
fn is_definition(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        line.split_once('=').is_some_and(|(key, _)| key.trim() == "formula")
            || FAMILIES.iter().any(|family| line.starts_with(&format!("[{}]", family.name)))
    })
}

/// As a column or a b-file has. As a statement, `0 -1 -4` would be a difference.
fn has_only_terms(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let words = Vec::from_iter(lines.flat_map(str::split_whitespace));
    let is_term = |word: &&str| {
        let digits = word.trim_start_matches(['-', '−', '+']);
        !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())
    };
    words.len() > 1 && words.iter().all(is_term)
}

fn is_standard_input(name: &Path) -> bool {
    name.as_os_str() == "-"
}

/// Loads a sequence for each combination of the values of those assignments that are its own.
fn for_each_value(
    all: &[Assignment],
    is_own: impl Fn(&str) -> bool,
    mut load: impl FnMut(&[Assignment]) -> Result<Subject>,
) -> Result<Vec<Subject>> {
    let own = Vec::from_iter(all.iter().filter(|it| is_own(&it.name)).cloned());
    Assignment::combinations(&own)?.iter().map(|values| load(values)).collect()
}

pub(super) fn refuse_ranges(assignments: &[Assignment]) -> Result<()> {
    assignments.iter().find(|assignment| assignment.is_range()).map_or(Ok(()), |range| {
        Err(range.blame(Error::new("only `table` and `plot` take a range")))
    })
}

/// Refuses a name that none of the sequences has, which is likely a slip.
pub(super) fn check_all_were_set(assignments: &[Assignment], subjects: &[Subject]) -> Result<()> {
    let taken = || subjects.iter().flat_map(|subject| &subject.assignments);
    let Some(unused) = assignments.iter().find(|it| taken().all(|own| own.name != it.name)) else {
        return Ok(());
    };
    let mut names = subjects.iter().map(Subject::settable_names).collect::<Result<Vec<_>>>()?;
    names.dedup();
    let help = match names.concat() {
        names if names.is_empty() => {
            "it sets a name in a --formula, in [parameters] or in a family's table".into()
        }
        names => format!("the names that can be set are `{}`", names.join("`, `")),
    };
    let message = format!("there is no parameter {}", quoted(&unused.name));
    Err(unused.blame(Error::new(message).with_help(help)))
}

/// Refuses an offset that applies to none of the sequences, and that one of them contradicts.
fn check_offset_was_used(sources: &Sources, subjects: &[Subject]) -> Result<()> {
    let Some(offset) = sources.offset else { return Ok(()) };
    let is_list = |subject: &Subject| matches!(subject.origin, Origin::File(Kind::List));
    if !sources.formulas.is_empty() || subjects.iter().any(is_list) {
        return Ok(());
    }
    let Some(other) = subjects.iter().find(|it| it.sequence.shape().offset != offset) else {
        return Ok(());
    };
    let (label, own) = (other.label(), other.sequence.shape().offset);
    Err(Error::new(format!("--offset is for a formula or a list; {label} has the offset {own}"))
        .with_help("--from starts at a later index"))
}
