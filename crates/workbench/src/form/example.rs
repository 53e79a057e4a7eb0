//! The first rows of a table, for the EXAMPLE field.

use arith::num::ToIndex;
use terms::sequence::{Layout, Listed, Sequence};

const MOST_ROWS: i64 = 8;
const WIDTH: usize = 76;

/// Nothing for a list.
pub fn first_rows(table: &Listed) -> Vec<String> {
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
    let heading = if is_array { "Array begins:" } else { "Triangle begins:" };
    [vec![heading.into()], lines, vec!["  ...".into()]].concat()
}
