//! Tables of terms: a triangle as its rows, or lists side by side.

mod csv;
mod json;
mod latex;
mod markdown;
mod text;

use std::collections::BTreeMap;
use std::io::{self, Write};

use arith::error::Result;
use arith::num::{Budget, Term, ToIndex};
use serde::Deserialize;

use crate::sequence::Shape;

/// A spreadsheet keeps this many digits of a number.
const SPREADSHEET_DIGITS: u64 = 15;

pub struct Table {
    /// One for each column after the first, which is n.
    headings: Vec<String>,
    kind: Kind,
    rows: Vec<Row>,
    /// What stands for a term that is 0.
    zero: Option<String>,
}

enum Kind {
    Lists,
    Triangle { name: String, first_column: i64, has_sums: bool },
}

struct Row {
    n: i128,
    /// `None` if there are no sums, or the row is not whole.
    sum: Option<Term>,
    /// `None` for a cell outside the extent.
    terms: Vec<Option<Term>>,
}

/// A run of terms to put in a table.
pub struct Series {
    pub name: String,
    pub first_index: i64,
    pub terms: Vec<Term>,
}

/// The choices that a definition's `[table]` gives defaults for.
#[derive(Clone, Default)]
pub struct Style {
    pub zero: Option<String>,
    /// The heading of a column of row sums.
    pub sums: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Markdown,
    Csv,
    Json,
    Latex,
}

impl Style {
    pub const SUMS_HEADING: &str = "sum";
}

impl Table {
    pub fn of_lists(lists: Vec<Series>, zero: Option<String>) -> Self {
        let mut rows = BTreeMap::new();
        let headings: Vec<_> = lists.iter().map(|list| list.name.clone()).collect();
        for (column, list) in lists.into_iter().enumerate() {
            for (n, term) in (i128::from(list.first_index)..).zip(list.terms) {
                rows.entry(n).or_insert_with(|| vec![None; headings.len()])[column] = Some(term);
            }
        }
        let rows = rows.into_iter().map(|(n, terms)| Row { n, sum: None, terms }).collect();
        Self { headings, kind: Kind::Lists, rows, zero }
    }

    /// Each term goes to its cell, so an array comes out square again.
    pub fn of_cells(series: Series, shape: &Shape, style: Style, budget: &Budget) -> Result<Self> {
        let (mut row, mut column) =
            shape.layout.locate(shape.position(series.first_index).unwrap_or(0))?;
        let mut length = shape.layout.row_length(row)?;
        // By n: the length of a whole row, and each k with its term.
        let mut cells = BTreeMap::<i128, (u64, Vec<(i128, Term)>)>::new();
        for term in series.terms {
            while column == length {
                (row, column, length) = (row + 1, 0, shape.layout.row_length(row + 1)?);
            }
            let (n, k) = shape.cell_at(row, column)?;
            cells.entry(n).or_insert((length, Vec::new())).1.push((k, term));
            column += 1;
        }
        let columns = || cells.values().flat_map(|(_, row)| row.iter().map(|(k, _)| *k));
        let (first, last) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        budget.hold("the table", (last - first) as u64, (4 + cells.len()) * size_of::<Term>())?;
        let rows = cells.into_iter().map(|(n, (length, row))| {
            let is_whole = style.sums.is_some() && row.len() as u64 == length;
            let sum = is_whole.then(|| row.iter().map(|(_, term)| term).fold(Term::ZERO, add));
            let mut terms = vec![None; (row[0].0 - first).index()];
            terms.extend(row.into_iter().map(|(_, term)| Some(term)));
            Row { n, sum, terms }
        });
        let (rows, has_sums) = (rows.collect(), style.sums.is_some());
        let headings =
            style.sums.into_iter().chain((first..=last).map(|k| format!("k={k}"))).collect();
        let kind = Kind::Triangle { name: series.name, first_column: first as i64, has_sums };
        Ok(Self { headings, kind, rows, zero: style.zero })
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Markdown => markdown::write(self, out),
            Format::Csv => csv::write(self, out),
            Format::Json => json::write(self, out),
            Format::Latex => latex::write(self, out),
        }
    }

    /// The header and then each row, as the text format has them.
    pub fn cells(&self) -> Vec<Vec<String>> {
        self.lines(str::to_owned).collect()
    }

    /// The terms of each row.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &Term>> {
        self.rows.iter().map(|row| row.terms.iter().flatten())
    }

    pub fn is_rounded_by_spreadsheets(&self) -> bool {
        let terms = self.rows.iter().flat_map(|row| row.terms.iter().chain([&row.sum]));
        terms.flatten().any(|term| term.is_longer_than(SPREADSHEET_DIGITS))
    }

    fn width(&self) -> usize {
        1 + self.headings.len()
    }

    /// The header and then each row, all of the full width. Users' text goes through `escape`.
    fn lines(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let header = ["n"].into_iter().chain(self.headings.iter().map(String::as_str)).map(escape);
        let zero = self.zero.as_deref().map(escape);
        let has_sums = matches!(self.kind, Kind::Triangle { has_sums: true, .. });
        let rows = self.rows.iter().map(move |row| {
            let mut cells = vec![row.n.to_string()];
            cells.extend(
                has_sums.then(|| row.sum.as_ref().map(Term::to_string).unwrap_or_default()),
            );
            cells.extend(row.terms.iter().map(|term| match (term, &zero) {
                (Some(term), Some(zero)) if *term == Term::ZERO => zero.clone(),
                (Some(term), _) => term.to_string(),
                (None, _) => String::new(),
            }));
            cells.resize(self.width(), String::new());
            cells
        });
        std::iter::once(header.collect()).chain(rows)
    }
}

fn add(mut sum: Term, term: &Term) -> Term {
    sum.add_multiple(term, 1);
    sum
}
