//! `seqgen table`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use arith::error::{Error, Result};
use arith::num::Term;
use clap::Args;
use terms::format::table::{self, Format, Series, Style};
use terms::format::write_failed;
use terms::sequence::{Layout, Shape, overlap};
use workbench::catalog::{Catalog, Origin, Subject};
use workbench::run::{self, Extent};

use super::arguments::{ExtentArguments, Input, SEQ_HELP};
use super::bar::StandardOutput;
use super::{Status, console};

/// With no extent, a table fits a screen of 80 by 24.
const LIST_ROWS: u64 = 20;
const TRIANGLE_ROWS: u64 = 12;

/// A spreadsheet keeps this many digits of a number.
const SPREADSHEET_DIGITS: u64 = 15;

/// Print a triangle as rows, or lists side by side
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen table odd-even-turns --rows 25\n  seqgen table fibonacci lucas --format csv"
)]
pub struct Table {
    #[arg(value_name = "SEQ", required_unless_present = "formula", help = SEQ_HELP)]
    names: Vec<PathBuf>,
    /// How to write it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Add a column with the sum of each row of a triangle
    #[arg(long, overrides_with = "no_sums")]
    sums: bool,
    /// Leave out the sums that the definition asks for
    #[arg(long)]
    no_sums: bool,
    /// Write this for a term that is 0, except in JSON
    #[arg(long, value_name = "TEXT")]
    zero: Option<String>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    extent: ExtentArguments,
}

impl Table {
    pub fn run(self, catalog: &Catalog) -> Result<Status> {
        let subjects = self.input.load_all(catalog, &self.names)?;
        let table = match &subjects[..] {
            [triangle] if triangle.sequence.shape().has_rows() => {
                self.of_triangle(catalog, triangle)
            }
            _ if self.sums => Err(Error::new("--sums is for one triangle")),
            lists => self.of_lists(catalog, lists),
        }?;
        let mut out = BufWriter::new(StandardOutput::new());
        table.write(self.format, &mut out).and_then(|()| out.flush()).map_err(write_failed)?;
        if self.format == Format::Csv && table.longest_term() > SPREADSHEET_DIGITS {
            console::note("a spreadsheet rounds terms of over 15 digits unless imported as text");
        }
        Ok(Status::Done)
    }

    fn of_triangle(&self, catalog: &Catalog, subject: &Subject) -> Result<table::Table> {
        let sequence = &*subject.sequence;
        if self.style(subject).sums.is_some()
            && matches!(sequence.shape().layout, Layout::Antidiagonals(_))
        {
            return Err(Error::new("the rows of an array are endless, so they have no sums"));
        }
        let extent = self.extent.or(subject, |extent| extent.first_rows(sequence, TRIANGLE_ROWS));
        let series = compute(catalog, subject, &extent, &mut 0)?;
        table::Table::of_cells(
            series,
            &sequence.shape(),
            self.style(subject),
            &catalog.settings.budget,
        )
    }

    /// Lists are aligned by index, and the extent counts from the lowest offset.
    fn of_lists(&self, catalog: &Catalog, subjects: &[Subject]) -> Result<table::Table> {
        let lowest = subjects.iter().map(|subject| subject.sequence.shape().offset).min();
        let shape = Shape::list(lowest.unwrap_or(0));
        let mut extent = self.extent.given();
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
                console::note(format_args!("{} is a triangle, flattened here", subject.label()));
            }
            let own = match overlap(&indices, &subject.sequence.indices()) {
                Some(own) if subjects.len() > 1 => own,
                None if subjects.len() > 1 => {
                    let name = subject.label();
                    columns.push(Series { name, first_index: 0, terms: Vec::new() });
                    continue;
                }
                _ => indices.clone(),
            };
            let to = extent.has_last_index().then_some(*own.end());
            let own =
                Extent { from: Some(*own.start()), to, terms: None, rows: None, ..extent.clone() };
            columns.push(compute(catalog, subject, &own, &mut bytes)?);
        }
        let zero = if let [only] = subjects { self.style(only).zero } else { self.zero.clone() };
        Ok(table::Table::of_lists(columns, zero))
    }

    /// The definition's `[table]`, overridden by the flags.
    fn style(&self, subject: &Subject) -> Style {
        let usual = match &subject.origin {
            Origin::Definition { style, .. } => style.clone(),
            Origin::File(_) | Origin::Published(_) => Style::default(),
        };
        let sums = usual.sums.or_else(|| self.sums.then(|| Style::SUMS_HEADING.into()));
        Style { zero: self.zero.clone().or(usual.zero), sums: sums.filter(|_| !self.no_sums) }
    }
}

/// `bytes` counts the memory of the table so far.
fn compute(
    catalog: &Catalog,
    subject: &Subject,
    extent: &Extent,
    bytes: &mut usize,
) -> Result<Series> {
    // Each term is held once as it comes and once in its row, and JSON holds it as text too.
    const COPIES: u64 = 6;
    let (sequence, budget, mut terms) =
        (&*subject.sequence, catalog.settings.budget.clone(), Vec::new());
    let outcome = run::drive(sequence, extent, catalog.settings.clone(), |_, batch| {
        *bytes += batch.iter().map(Term::bytes).sum::<usize>();
        terms.extend_from_slice(batch);
        Ok(budget.hold("the table", COPIES, *bytes)?)
    });
    match outcome {
        Ok(outcome) => console::explain_stop(sequence, &outcome),
        Err(error) if error.is_out_of_time() && *bytes > 0 => {}
        Err(error) => return Err(error),
    }
    let first_index = *extent.indices(&sequence.shape())?.start();
    Ok(Series { name: subject.label(), first_index, terms })
}
