//! Describes a sequence: how it was read, what computes it, and what it is checked against.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::Term;
use serde::Serialize;
use terms::compare::Witness;
use terms::sequence::{Direction, Layout, Length, Paths, Split};

use super::{Notice, Workbench, json};
use crate::catalog::{File, Origin, Subject};
pub use crate::form::Language;
use crate::run::{self, Extent, Stop};

/// In characters: what a line of 80 leaves beside its heading.
const PREVIEW_WIDTH: u64 = 66;
const TIME_FOR_PREVIEW: Duration = Duration::from_secs(2);

#[derive(Serialize)]
pub struct Report {
    pub sequence: String,
    pub name: Option<String>,
    /// The text of its definition or formula.
    pub definition: Option<String>,
    pub file: Option<String>,
    /// The statement in the core notation, or what a file has.
    pub reading: String,
    pub conventions: Vec<String>,
    pub layout: &'static str,
    pub offset: i64,
    /// The number of terms, if the sequence is known to be finite.
    pub length: Option<u64>,
    /// `None` if its terms are only copied.
    pub generator: Option<&'static str>,
    pub far_terms: Option<FarTerms>,
    pub witnesses: Vec<Witness>,
    /// Why other witnesses could not be read.
    #[serde(serialize_with = "json::texts")]
    pub unreadable: Vec<Error>,
}

impl Report {
    pub fn warnings(&self) -> impl Iterator<Item = Notice> {
        self.unreadable.iter().map(|error| Notice::Warning(error.to_string()))
    }
}

/// How the generator gets to a term with a high index.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FarTerms {
    Directly,
    /// With the reason.
    InOrder(&'static str),
}

#[derive(Serialize)]
pub struct Preview {
    #[serde(serialize_with = "json::texts")]
    pub terms: Vec<Term>,
    pub has_more: bool,
}

impl Workbench<'_> {
    /// Computes no term, so it describes even a sequence whose [`Self::preview`] fails.
    pub fn show(&self, subject: &Subject) -> Report {
        let sequence = &subject.sequence;
        let (shape, description) = (sequence.shape(), sequence.describe());
        let (generator, far_terms) = match self.settings().paths {
            _ if !subject.is_defined() => (None, None),
            Paths::Plain => (Some("the plain twin, which follows the rules literally"), None),
            Paths::Fast => (Some(description.method), Some(far_terms(sequence.split()))),
        };
        let witnesses = self.catalog.witnesses(subject);
        Report {
            sequence: subject.label(),
            name: subject.head.name.clone(),
            definition: match &subject.origin {
                Origin::Definition { text, .. } => Some(text.clone()),
                Origin::File(_) | Origin::Published(_) => None,
            },
            file: (!matches!(subject.file, File::Formula(_))).then(|| subject.file.to_string()),
            reading: description.reading,
            conventions: subject.remarks.conventions.clone(),
            layout: layout(&shape.layout),
            offset: shape.offset,
            length: match sequence.length() {
                Length::Complete(count) => Some(count),
                Length::Known(_) | Length::MayEnd | Length::Endless => None,
            },
            generator,
            far_terms,
            witnesses: witnesses.found,
            unreadable: witnesses.unreadable,
        }
    }

    /// The first terms, as far as they are quick and fit on a line.
    pub fn preview(&self, subject: &Subject) -> Result<Preview> {
        let (sequence, mut terms) = (&*subject.sequence, Vec::new());
        let extent = Extent {
            max_width: Some(PREVIEW_WIDTH),
            max_time: Some(TIME_FOR_PREVIEW),
            ..Extent::default().whole(sequence)
        };
        let outcome = run::drive(sequence, &extent, self.settings(), |_, batch| {
            terms.extend_from_slice(batch);
            Ok(())
        })?;
        let has_more =
            outcome.stop != Stop::Ended && outcome.indices.end() < sequence.indices().end();
        Ok(Preview { terms, has_more })
    }

    /// A program that computes the sequence.
    pub fn program(&self, subject: &Subject, language: Language) -> Result<String> {
        language.program(&*subject.sequence, subject.head.name.as_deref())
    }
}

fn layout(layout: &Layout) -> &'static str {
    match layout {
        Layout::List => "list",
        Layout::Triangle => "triangle read by rows",
        Layout::HalfTriangle | Layout::Irregular(_) => "irregular triangle read by rows",
        Layout::Antidiagonals(Direction::Ascending) => "array read by ascending antidiagonals",
        Layout::Antidiagonals(Direction::Descending) => "array read by descending antidiagonals",
    }
}

fn far_terms(split: Split) -> FarTerms {
    match split {
        Split::ByIndex | Split::OnlyJumps => FarTerms::Directly,
        Split::ByCandidate => FarTerms::InOrder("the terms before it have to be counted"),
        Split::AfterEarlier => FarTerms::InOrder("a term needs earlier ones"),
        Split::Never(reason) => FarTerms::InOrder(reason),
    }
}
