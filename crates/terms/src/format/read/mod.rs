//! Reads a file of terms as people save it: a b-file, a spreadsheet, a plain list or an entry.
//!
//! What is not certainly a term is never skipped in silence: it is an error, or a note.

mod cells;
mod columns;
mod entry;
mod foreign;
mod json;
mod labelled;
mod lines;
mod list;
mod paged;
mod rows;

use std::borrow::Cow;

pub use self::entry::{in_internal_format, inactive, is_entry};
pub(super) use self::foreign::refuse as refuse_foreign;
pub(super) use self::labelled::terms as labelled_terms;
use self::lines::Line;
pub(super) use self::lines::{is_integer, starts_with_failed_value};
pub use self::paged::read_in_pages;
use super::SYNTHESIZED;
use super::checkpoint::Stage;
use super::entry::Entry;
use crate::sequence::{Id, Listed};
use crate::text::plain_character;
use arith::error::{Error, Result};
use arith::num::{Budget, Term};

pub struct TermsFile {
    pub terms: Listed,
    pub kind: Kind,
    /// The A-number that the contents give.
    pub id: Option<Id>,
    pub entry: Option<Entry>,
    /// What the reader decided that the user might not expect.
    pub notes: Vec<String>,
    /// Where the indices jump ahead, if the file was read only up to there.
    pub gap: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Entry,
    /// Indices beside terms: a b-file, or a spreadsheet.
    Columns,
    /// A b-file that the server made up from the entry.
    Synthesized,
    /// Terms alone.
    List,
}

#[derive(Clone, Default)]
pub struct Expectation {
    /// The first index of a plain list, if one was given.
    pub offset: Option<i64>,
    /// Whether the file's name or place says that it is a b-file.
    pub bfile: bool,
    /// The entry to take, if the file has several.
    pub id: Option<Id>,
    /// Whether a run may have been killed while it wrote the last line.
    pub may_be_torn: bool,
    /// Whether a jump ahead in the indices ends the reading. Otherwise it is an error.
    pub stops_at_gap: bool,
    pub budget: Budget,
}

impl Expectation {
    /// For a file with this start.
    fn of_file(self, start: &str) -> Self {
        Self { may_be_torn: self.may_be_torn || Stage::of(start).is_some(), ..self }
    }

    /// Without a last line that may be torn.
    fn whole_lines(self, text: &str) -> &str {
        let end = text.rfind('\n').map_or(0, |feed| feed + 1);
        if self.may_be_torn { &text[..end] } else { text }
    }
}

pub fn read_terms(text: &str, expected: Expectation) -> Result<TermsFile> {
    if is_entry(text) {
        return entry::read(&in_internal_format(text, expected.id)?);
    }
    foreign::refuse(text)?;
    let text = plain(text);
    let text = expected.clone().of_file(&text).whole_lines(&text);
    let sections = lines::Sections::of(text);
    if sections.body.clone().next().is_none() {
        return Err(Error::new("no terms"));
    }
    let file = if columns::fits(&sections, expected.clone()) {
        columns::read(&sections, expected)?
    } else {
        list::read(&sections, expected)?
    };
    Ok(file.headed_by(text))
}

/// Without typographic characters and colour codes.
fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && memchr::memchr2(0x1a, 0x1b, text.as_bytes()).is_none() {
        return text.into();
    }
    without_colours(text).flat_map(str::chars).filter_map(plain_character).collect()
}

/// The pieces between the colour codes, which gp writes even into a pipe.
fn without_colours(text: &str) -> impl Iterator<Item = &str> {
    text.split('\u{1b}').enumerate().map(|(place, piece)| {
        let code = piece.strip_prefix('[').filter(|_| place > 0);
        let rest =
            code.map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        rest.and_then(|rest| rest.strip_prefix('m')).unwrap_or(piece)
    })
}

impl TermsFile {
    fn new(terms: Listed, kind: Kind, notes: Vec<String>) -> Self {
        Self { terms, kind, id: None, entry: None, notes, gap: None }
    }

    /// With what the comments at the start of this text say.
    fn headed_by(mut self, text: &str) -> Self {
        if Stage::of(text).is_some() {
            self.notes.push("its run has not finished".into());
        }
        let mut comments = text.lines().take_while(|line| line.starts_with('#'));
        if let Some(comment) = comments.find(|line| line.contains(SYNTHESIZED)) {
            (self.kind, self.id) =
                (Kind::Synthesized, comment.split_whitespace().find_map(Id::parse));
        }
        self
    }
}

/// Terms read so far, within the memory budget.
struct Collected {
    terms: Vec<Term>,
    budget: Budget,
}

impl Collected {
    fn within(budget: Budget) -> Self {
        Self { terms: Vec::new(), budget }
    }

    #[inline]
    fn push(&mut self, line: Line<'_>, term: Term) -> Result<()> {
        self.terms.push(term);
        let held = self.budget.hold("the terms", self.terms.len() as u64, size_of::<Term>());
        held.map_err(|failure| Error::from(failure).on_line(line.number))
    }
}

#[cfg(test)]
mod tests;
