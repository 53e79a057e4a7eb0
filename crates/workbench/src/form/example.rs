//! The EXAMPLE field: the first rows of a table, or the value of a constant.

use arith::num::{Budget, ToIndex};
use engine::statement::Kind;
use terms::format::table::{Format, Series, Style, Table};
use terms::sequence::{Layout, Listed, Sequence};

use super::Submission;

const MOST_ROWS: i64 = 8;
const WIDTH: usize = 76;

/// Of a constant.
const MOST_DIGITS: usize = 50;

impl Submission<'_> {
    pub(super) fn example(&self) -> Vec<String> {
        if let Some(base) = self.base_of_constant() {
            return Vec::from_iter(constant(self.terms, base));
        }
        numbered_rows(self.terms, &self.settings.budget).unwrap_or_else(|| first_rows(self.terms))
    }

    /// `None` too if it is renumbered, and so no longer the constant that was stated.
    fn base_of_constant(&self) -> Option<i64> {
        if let Some(formula) = self.formula()
            && let Kind::Digits { base, .. } = formula.statement().kind
        {
            return (self.subject.shift == 0).then_some(base);
        }
        let is_constant = self.subject.head.keywords.contains(&"cons")
            || self.entry.is_some_and(|entry| entry.has_keyword("cons"));
        // Zeros and ones alone are more likely binary.
        let is_decimal = self.terms.terms().iter().any(|digit| digit.to_i64() > Some(1));
        (is_constant && is_decimal).then_some(10)
    }
}

/// The offset is the number of digits before the point.
fn constant(digits: &Listed, base: i64) -> Option<String> {
    let offset = digits.shape().offset;
    let zeros = "0".repeat(Some(offset.min(0).unsigned_abs().index()).filter(|&n| n < WIDTH)?);
    let radix = u32::try_from(base).ok().filter(|radix| (2..=36).contains(radix))?;
    let shown = digits.terms().iter().take(MOST_DIGITS);
    let shown = shown.map(|digit| char::from_digit(digit.to_i64()?.try_into().ok()?, radix));
    let shown = shown.collect::<Option<String>>()?;
    let (whole, fraction) = shown.split_at_checked(offset.max(0).unsigned_abs().index())?;
    let whole = if whole.is_empty() { "0" } else { whole };
    let remark = if base == 10 { String::new() } else { format!(" (base {base})") };
    (!fraction.is_empty()).then(|| format!("{whole}.{zeros}{fraction}...{remark}"))
}

/// If one of the first rows is empty: counting lines then no longer tells which row is which.
fn numbered_rows(table: &Listed, budget: &Budget) -> Option<Vec<String>> {
    let shape = Some(table.shape()).filter(|shape| shape.is_irregular())?;
    // The row of a position, and the position after that row.
    let end_of_row = |position: u64| {
        let (row, _) = (position < table.count()).then(|| shape.layout.locate(position).ok())??;
        Some((row, shape.layout.row_start(row + 1).ok()?))
    };
    let ends = std::iter::successors(end_of_row(0), |&(_, end)| end_of_row(end));
    let ends = Vec::from_iter(ends.take(MOST_ROWS.unsigned_abs().index()));
    if (0..).zip(&ends).all(|(place, &(row, _))| place == row) {
        return None;
    }
    let laid_out = |&(_, end): &(u64, u64)| {
        let terms = table.terms().get(..end.index())?.to_vec();
        let series = Series { name: String::new(), first_index: shape.offset, terms };
        let (table, mut text) =
            (Table::of_cells(series, &shape, Style::default(), budget).ok()?, Vec::new());
        table.write(Format::Text, &mut text).ok()?;
        let text = String::from_utf8(text).ok()?;
        Some(Vec::from_iter(text.lines().map(|line| format!("  {line}"))))
            .filter(|lines| lines.iter().all(|line| line.len() <= WIDTH))
    };
    let lines = ends.iter().rev().find_map(laid_out);
    Some(lines.map_or(Vec::new(), |lines| framed("Triangle begins:", lines)))
}

fn framed(heading: &str, lines: Vec<String>) -> Vec<String> {
    [vec![heading.into()], lines, vec!["  ...".into()]].concat()
}

/// Nothing for a list.
fn first_rows(table: &Listed) -> Vec<String> {
    let shape = table.shape();
    let is_array = matches!(shape.layout, Layout::Antidiagonals(_));
    let term = |index: i64| Some(table.terms().get(shape.position(index)?.index())?.to_string());
    let row = |n: i64, size: i64| -> Option<Vec<String>> {
        match is_array {
            true => (0..size)
                .map(|k| term(shape.index_of(n, shape.corner[1].checked_add(k)?).ok()??))
                .collect(),
            false => shape.row_indices(n).ok()?.take(WIDTH).map(term).collect(),
        }
    };
    let laid_out = |size: i64| {
        let rows = (0..size)
            .map(|down| row(shape.corner[0].checked_add(down)?, size))
            .collect::<Option<Vec<_>>>()?;
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0)
        };
        let line = |row: &Vec<String>| {
            let cells = Vec::from_iter(
                row.iter().enumerate().map(|(column, cell)| format!("{cell:>0$}", width(column))),
            );
            format!("  {}{}", cells.join(", "), if is_array { ", ..." } else { ";" })
        };
        Some(Vec::from_iter(rows.iter().map(line)))
            .filter(|lines| size <= 2 || lines.iter().all(|line| line.len() <= WIDTH))
    };
    let Some(lines) = (1..=MOST_ROWS).rev().filter(|_| shape.has_rows()).find_map(laid_out) else {
        return Vec::new();
    };
    framed(if is_array { "Array begins:" } else { "Triangle begins:" }, lines)
}
