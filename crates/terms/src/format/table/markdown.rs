//! A GitHub-flavoured Markdown table.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Table;
use super::text::aligned;
use crate::text::one_line;

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    for (line, cells) in aligned(table, escape).enumerate() {
        writeln!(out, "| {} |", cells.join(" | "))?;
        if line == 0 {
            let rules: Vec<_> =
                cells.iter().map(|cell| "-".repeat(cell.width() + 1) + ":").collect();
            writeln!(out, "|{}|", rules.join("|"))?;
        }
    }
    Ok(())
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        if "\\`*_[]<>|&~$:@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
