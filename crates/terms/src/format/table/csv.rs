//! Comma-separated values.

use std::io::{self, Write};

use super::Table;
use crate::text::one_line;

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for cells in table.lines(escape) {
        // The crate's own conversion would hide the kind, and with it a closed pipe.
        writer.write_record(cells).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => io::Error::other(error),
        })?;
    }
    writer.flush()
}

/// An apostrophe keeps a spreadsheet from running the text as a formula.
fn escape(text: &str) -> String {
    let text = one_line(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
    if is_formula { format!("'{text}") } else { text }
}
