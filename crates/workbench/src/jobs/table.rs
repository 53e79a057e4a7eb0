//! Lays out a triangle as its rows, or lists side by side. The report is the [`Table`] itself.

use arith::error::{Error, Result};
use arith::num::Term;
use terms::format::table::{Series, Style, Table};
use terms::sequence::{Indices, Layout, Reader, Shape, overlap};

use super::Workbench;
use crate::catalog::{Origin, Subject};
use crate::run::{self, Extent};

/// With no extent, a table fits a screen of 80 by 24.
const LIST_ROWS: u64 = 20;
const TRIANGLE_ROWS: u64 = 12;

pub struct Request {
    pub subjects: Vec<Subject>,
    pub extent: Extent,
    /// Whether to add the sum of each row. This and `zero` override a definition's `[table]`.
    pub sums: Option<bool>,
    /// What to write for a term that is 0.
    pub zero: Option<String>,
}

impl Workbench<'_> {
    pub fn table(&self, request: &Request) -> Result<Table> {
        match &request.subjects[..] {
            [triangle] if triangle.sequence.shape().has_rows() => {
                self.table_of_rows(request, triangle)
            }
            _ if request.sums == Some(true) => Err(Error::new("--sums is for one triangle")),
            _ => self.table_of_lists(request),
        }
    }

    fn table_of_rows(&self, request: &Request, subject: &Subject) -> Result<Table> {
        let (sequence, style) = (&*subject.sequence, request.style(subject));
        if style.sums.is_some() && matches!(sequence.shape().layout, Layout::Antidiagonals(_)) {
            return Err(Error::new("the rows of an array are endless, so they have no sums"));
        }
        let extent =
            subject.extent_or(&request.extent, |extent| extent.first_rows(sequence, TRIANGLE_ROWS));
        let series = self.series(subject, &extent, &mut 0)?;
        Table::of_cells(series, &sequence.shape(), style, &self.settings().budget)
    }

    /// Lists are aligned by index, and the extent counts from the lowest offset.
    fn table_of_lists(&self, request: &Request) -> Result<Table> {
        let (subjects, mut extent) = (&request.subjects[..], request.extent.clone());
        let lowest = subjects.iter().map(|subject| subject.sequence.shape().offset).min();
        let shape = Shape::list(lowest.unwrap_or(0));
        if !extent.has_end() {
            let files = subjects.iter().filter(|subject| !subject.is_defined());
            let longest = files.map(|file| *file.sequence.indices().end()).max();
            let first = extent.from.unwrap_or(shape.offset);
            extent.to = longest.or(Some(first.saturating_add_unsigned(LIST_ROWS - 1)));
        }
        let indices = extent.indices(&shape)?;
        let (mut columns, mut bytes) = (Vec::new(), 0);
        for subject in subjects {
            if subject.sequence.shape().has_rows() {
                self.note(format!("{} is a triangle, flattened here", subject.label()));
            }
            // A list alone is asked for the whole extent, so that an extent outside it is an error.
            let own = match subjects {
                [_] => Some(indices.clone()),
                _ if request.extent.has_last_index() && self.goes_on(subject, &indices)? => {
                    overlap(&indices, &(subject.sequence.shape().offset..=i64::MAX))
                }
                _ => overlap(&indices, &subject.sequence.indices()),
            };
            let Some(own) = own else {
                columns.push(Series { name: subject.label(), first_index: 0, terms: Vec::new() });
                continue;
            };
            let to = extent.has_last_index().then_some(*own.end());
            let own =
                Extent { from: Some(*own.start()), to, terms: None, rows: None, ..extent.clone() };
            columns.push(self.series(subject, &own, &mut bytes)?);
        }
        let zero =
            if let [only] = subjects { request.style(only).zero } else { request.zero.clone() };
        Ok(Table::of_lists(columns, zero))
    }

    /// Whether the name of an entry fills its column past the published terms.
    fn goes_on(&self, subject: &Subject, indices: &Indices) -> Result<bool> {
        let Some(first) = subject.past_published(indices).map(|past| *past.start()) else {
            return Ok(false);
        };
        let reader = Reader::open(&*subject.sequence, first..=first, self.settings().clone());
        match reader.and_then(|mut reader| reader.next().transpose()) {
            Ok(term) => Ok(term.is_some()),
            Err(error) if error.is_out_of_time() => Err(error),
            Err(error) => {
                self.note(error.message());
                Ok(false)
            }
        }
    }

    /// `bytes` counts the memory of the table so far. An interruption leaves the terms that came.
    fn series(&self, subject: &Subject, extent: &Extent, bytes: &mut usize) -> Result<Series> {
        // Each term is held once as it comes and once in its row, and JSON holds it as text too.
        const COPIES: u64 = 6;
        let (sequence, mut terms) = (&*subject.sequence, Vec::new());
        let outcome = run::drive(sequence, extent, self.settings(), |_, batch| {
            *bytes += batch.iter().map(Term::bytes).sum::<usize>();
            terms.extend_from_slice(batch);
            Ok(self.settings().budget.hold("the table", COPIES, *bytes)?)
        });
        match outcome {
            Ok(outcome) => self.explain_stop(sequence, &outcome),
            Err(error) if error.is_out_of_time() && *bytes > 0 => {}
            Err(error) => return Err(error),
        }
        let first_index = *extent.indices(&sequence.shape())?.start();
        Ok(Series { name: subject.label(), first_index, terms })
    }
}

impl Request {
    fn style(&self, subject: &Subject) -> Style {
        let own = match &subject.origin {
            Origin::Definition { style, .. } => style.clone(),
            Origin::File(_) | Origin::Published(_) => Style::default(),
        };
        let sums = match self.sums {
            Some(true) => own.sums.or_else(|| Some(Style::SUMS_HEADING.into())),
            Some(false) => None,
            None => own.sums,
        };
        Style { zero: self.zero.clone().or(own.zero), sums }
    }
}
