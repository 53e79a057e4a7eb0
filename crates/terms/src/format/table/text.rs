//! Right-aligned columns for a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Table;
use crate::text::one_line;

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    aligned(table, one_line).try_for_each(|cells| writeln!(out, "{}", cells.join("  ").trim_end()))
}

/// The table's lines, with the cells of each column padded to one width.
pub fn aligned(table: &Table, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
    let mut widths = vec![0; table.width()];
    for cells in table.lines(escape) {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    let pad = |(cell, width): (String, &usize)| " ".repeat(width - cell.width()) + &cell;
    table.lines(escape).map(move |cells| cells.into_iter().zip(&widths).map(pad).collect())
}
