//! Terms that carry their index as a label: `a(1) = 3`, `a[1] = 3`, `a_1 = 3`, `1: 3`, `1 -> 3`.

use super::lines::is_integer;

/// Longer ones come before their parts.
const SIGNS: [&str; 6] = [":=", "->", "=>", "\u{2192}", ":", "="];

pub struct Labelled<'a> {
    /// Empty if the label is a bare index.
    pub name: &'a str,
    pub index: &'a str,
    /// It may be no integer.
    pub term: &'a str,
}

/// `None` unless the line has such terms and nothing else.
pub fn terms(line: &str) -> Option<Vec<Labelled<'_>>> {
    let ending = |line| ["...", "\u{2026}", "."].iter().find_map(|it| str::strip_suffix(line, it));
    let items = ending(line).unwrap_or(line).trim_end().split_terminator([',', ';']);
    items.map(term).collect::<Option<Vec<_>>>().filter(|terms| !terms.is_empty())
}

fn term(item: &str) -> Option<Labelled<'_>> {
    let (label, term) = SIGNS.iter().find_map(|sign| item.split_once(sign))?;
    let ((name, index), term) = (name_and_index(label.trim())?, term.trim());
    (is_integer(index) && !term.contains(char::is_whitespace)).then_some(Labelled {
        name,
        index,
        term,
    })
}

fn name_and_index(label: &str) -> Option<(&str, &str)> {
    if !label.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Some(("", label));
    }
    let (name, rest) = label.split_at(label.find(|c: char| !c.is_ascii_alphanumeric())?);
    let inside = |(open, close)| rest.trim_start().strip_prefix(open)?.strip_suffix(close);
    let index = [("(", ")"), ("[", "]"), ("_{", "}"), ("_", "")].into_iter().find_map(inside);
    // `n = 1: 3`
    let index = index.or_else(|| inside(("=", "")).filter(|_| name == "n"))?;
    Some((name, index.trim()))
}
