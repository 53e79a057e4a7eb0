//! Fills in the form of the OEIS.

mod crossrefs;
mod example;
mod formulas;
mod keywords;
mod links;
mod name;
mod novelty;
mod programs;
mod sections;
mod subject_matter;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::novelty::Novelty;
pub use self::programs::Language;
pub(crate) use self::sections::{FEWEST_IN_SECTION, Section};
use crate::catalog::{Known, Subject};
use crate::prove::Prover;
use crate::run::Landmarks;
use arith::num::Term;
use engine::family::{Defined, Formula, Resolver, Source, as_formula};
use jiff::Timestamp;
use serde::Serialize;
use terms::format::entry::{Entry, Tag};
use terms::sequence::{Length, Listed, Sequence, Settings};
use terms::text::one_line;

pub(crate) struct Submission<'a> {
    pub subject: &'a Subject,
    /// The terms of the b-file. They agree with every witness. Only the first are in memory.
    pub terms: &'a Listed,
    /// Those that fit in DATA.
    pub data: &'a [Term],
    pub landmarks: Landmarks,
    /// The entries that have the terms of a section of the table.
    pub sections: &'a [(Section, Known)],
    /// Those that a look-up finds for a new sequence.
    pub similar: &'a [Known],
    /// `None` for a new sequence.
    pub entry: Option<&'a Entry>,
    pub novelty: &'a Novelty,
    pub author: Option<&'a str>,
    /// A name that the user asked for, even if the entry has another.
    pub new_name: Option<&'a str>,
    /// Those of PROG.
    pub languages: &'a [Language],
    /// Dates the signatures.
    pub now: Timestamp,
    pub settings: &'a Settings,
    /// For the sequences that formulas cite.
    pub others: &'a dyn Resolver,
    /// For the link to the index of recurrences, and again for the formulas.
    pub time_to_prove: Duration,
}

pub(crate) struct Form {
    /// In the order of the form.
    pub fields: Vec<Field>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Field {
    pub heading: &'static str,
    pub lines: Vec<String>,
}

impl Submission<'_> {
    /// For an existing entry, only what changes.
    pub fn form(&self) -> Form {
        let mut warnings = self.novelty.warnings.clone();
        let data = self.data;
        let is_new_data = self.entry.is_none_or(|entry| {
            data.len() as u64 > entry.terms.count() && !self.novelty.is_outdone
                || self.offset() != self.first_of(entry)
        });
        let shown = is_new_data.then_some(data.len() as u64);
        let (name, mut notes) = (self.name(&mut warnings), Vec::new());
        let data = is_new_data.then(|| Vec::from_iter(data.iter().map(Term::to_string)).join(", "));
        let example = self.lacks(Tag::Example, "").then(|| self.example());
        let fields = [
            ("NAME", Vec::from_iter(name.clone())),
            ("DATA", Vec::from_iter(data)),
            ("OFFSET", Vec::from_iter(self.offset_field(&mut notes))),
            ("LINKS", self.links(&mut warnings)),
            ("FORMULA", self.formulas(name.as_deref(), &mut notes, &mut warnings)),
            ("EXAMPLE", example.unwrap_or_default()),
            ("PROG", self.programs(&mut warnings)),
            ("CROSSREFS", self.crossrefs(&mut notes)),
            ("KEYWORD", Vec::from_iter(self.keywords(&mut warnings))),
            ("EXTENSIONS", self.extensions(shown)),
        ];
        let fields = fields.into_iter().filter(|(_, lines)| !lines.is_empty());
        Form {
            fields: fields.map(|(heading, lines)| Field { heading, lines }).collect(),
            notes,
            warnings,
        }
    }

    fn offset(&self) -> i128 {
        self.terms.shape().offset.into()
    }

    /// The index that the entry's first term has among these terms.
    fn first_of(&self, entry: &Entry) -> i128 {
        let own = i128::from(entry.terms.shape().offset);
        if own == self.offset() { own } else { own + self.subject.shift }
    }

    /// Whether no line of this field has the text, spaces aside.
    fn lacks(&self, tag: Tag, text: &str) -> bool {
        let bare = |text: &str| text.trim_end_matches('.').replace([' ', '*'], "");
        // `a(n) = n` is not in `a(n) = n + 1`; but `- _` starts a signature.
        let goes_on = |rest: &str| {
            rest.starts_with(['+', '/', '^']) || rest.starts_with('-') && !rest.starts_with("-_")
        };
        let has = |line: &str| bare(line).split(&bare(text)).skip(1).any(|rest| !goes_on(rest));
        self.entry.is_none_or(|entry| !entry.lines(tag).any(has))
    }

    /// The sequence as its definition numbers it.
    fn original(&self) -> &dyn Defined {
        match self.subject.sequence.source() {
            Source::Renumbered(original) => original,
            _ => &*self.subject.sequence,
        }
    }

    fn formula(&self) -> Option<Formula> {
        as_formula(self.original())
    }

    fn prover(&self) -> Option<Prover<'_>> {
        let (sequence, settings) =
            (Arc::new(self.formula()?), self.settings.within(self.time_to_prove));
        Some(Prover { sequence, id: self.subject.head.id, others: self.others, settings })
    }

    fn offset_field(&self, notes: &mut Vec<String>) -> Option<String> {
        let seen = self.landmarks.above_one.map(|position| position + 1);
        let published = self.entry.and_then(|entry| entry.lines(Tag::Offset).next());
        // The entry's author may have gone further.
        let later = || {
            let second: u64 = published?.split_once(',')?.1.trim().parse().ok()?;
            let prepended = u64::try_from(self.first_of(self.entry?) - self.offset()).ok()?;
            second.checked_add(prepended).filter(|&second| second > self.terms.count())
        };
        let second = seen.or_else(later);
        let field = format!("{},{}", self.offset(), second.unwrap_or(1));
        // Entries from before the second number was required do without it.
        if published.is_some_and(|old| old == field || old == self.offset().to_string()) {
            return None;
        }
        if second.is_none() && !matches!(self.terms.length(), Length::Complete(_)) {
            notes.push(format!(
                "no term above 1 in absolute value has been seen yet, up to a({}); if one comes later, its position is the second number of OFFSET",
                self.terms.indices().end()
            ));
        }
        Some(field)
    }

    /// `shown` is the number of terms in DATA, if that changes. A b-file is credited by its link.
    fn extensions(&self, shown: Option<u64>) -> Vec<String> {
        let Some(entry) = self.entry else { return Vec::new() };
        let old = self.first_of(entry);
        let first_added = old + i128::from(entry.terms.count());
        let last = shown.map(|shown| self.offset() + i128::from(shown) - 1);
        let span = |first: i128, last: i128| {
            if first == last { format!("a({first})") } else { format!("a({first})-a({last})") }
        };
        let changes = [
            (self.subject.shift != 0 && self.offset() != entry.terms.shape().offset.into())
                .then(|| format!("Offset changed to {} by", self.offset())),
            (self.subject.shift == 0 && self.offset() < old)
                .then(|| format!("{} prepended by", span(self.offset(), old - 1))),
            last.filter(|&last| last >= first_added)
                .map(|last| format!("{} from", span(first_added, last))),
        ];
        changes
            .into_iter()
            .flatten()
            .map(|change| format!("{change} {}", self.signature()))
            .collect()
    }

    /// What is added to an existing entry is signed.
    fn signed(&self, link: &str) -> String {
        if self.entry.is_some() { format!("{link}{}", self.signature()) } else { String::new() }
    }

    fn signature(&self) -> String {
        format!("_{}_, {}", one_line(self.author()), self.now.strftime("%b %d %Y"))
    }

    fn author(&self) -> &str {
        self.author.unwrap_or("Your Name")
    }
}

/// On one line, and ending in a full stop.
fn sentence(text: &str) -> String {
    let text = Vec::from_iter(one_line(text).split_whitespace()).join(" ");
    if text.ends_with(['.', '?']) { text } else { text + "." }
}
