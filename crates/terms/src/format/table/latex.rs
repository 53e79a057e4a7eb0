//! A LaTeX `tabular` that needs no package.

use std::io::{self, Write};

use super::Table;
use super::text::aligned;
use crate::text::one_line;

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\\begin{{tabular}}{{r|{}}}", "r".repeat(table.width() - 1))?;
    for (line, cells) in aligned(table, escape).enumerate() {
        let cells: Vec<_> = cells.into_iter().map(with_minus_sign).collect();
        writeln!(out, "{} \\\\", cells.join(" & "))?;
        if line == 0 {
            writeln!(out, "\\hline")?;
        }
    }
    writeln!(out, "\\end{{tabular}}")
}

/// Outside mathematics, `-` is set as a hyphen.
fn with_minus_sign(cell: String) -> String {
    let digits = cell.trim_start().strip_prefix('-').filter(|digits| !digits.is_empty());
    if digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit())) {
        return cell.replacen('-', "$-$", 1);
    }
    cell
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        match character {
            '\\' => escaped += "\\textbackslash{}",
            '~' => escaped += "\\textasciitilde{}",
            '^' => escaped += "\\textasciicircum{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
