//! Rows in brackets: `[1]` and `[1, 1]` one after the other, or `{{1}, {1, 1}}`.

use arith::error::Result;

use super::lines::{Line, is_separator};
use crate::sequence::Layout;

pub const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

/// What stands between the brackets of a row, line by line.
pub type Row<'a> = Vec<Line<'a>>;

fn closer(open: char) -> Option<char> {
    BRACKETS.into_iter().find(|pair| pair.0 == open).map(|pair| pair.1)
}

fn is_bracket(character: char) -> bool {
    BRACKETS.into_iter().any(|(open, close)| character == open || character == close)
}

/// `None` unless the text starts with a bracket, and opens another.
pub fn split<'a>(lines: &[Line<'a>]) -> Result<Option<Vec<Row<'a>>>> {
    let characters = lines.iter().flat_map(|line| line.text.chars());
    let mut opens = characters.filter(|c| !c.is_whitespace()).map(|c| closer(c).is_some());
    let (true, Some(is_wrapped)) = (opens.next() == Some(true), opens.next()) else {
        return Ok(None);
    };
    if !is_wrapped && !opens.any(|opens| opens) {
        return Ok(None);
    }
    let depth = 1 + usize::from(is_wrapped);
    let (mut rows, mut row, mut awaited) = (Vec::new(), Row::new(), Vec::new());
    let mut has_ended = false;
    for &line in lines {
        for piece in line.text.split_inclusive(is_bracket) {
            let bracket = piece.chars().next_back().filter(|&last| is_bracket(last));
            let text = piece.trim_end_matches(is_bracket).trim();
            if awaited.len() == depth {
                row.extend((!text.is_empty()).then_some(Line { text, ..line }));
            } else {
                // PARI marks a column vector with `~`.
                match text.trim_matches(|c| is_separator(c) || c == '~') {
                    "" => {}
                    "." | "..." | "\u{2026}" => has_ended = true,
                    _ => return Err(line.error("a list has something beside its rows")),
                }
            }
            let Some(bracket) = bracket else { continue };
            match closer(bracket) {
                Some(_) if has_ended || awaited.len() == depth => {
                    let error = line.error("a list within a row, or after the last row");
                    return Err(error.with_help("give one flat list of terms, or one list of rows"));
                }
                Some(close) => awaited.push(close),
                None if awaited.pop() != Some(bracket) => {
                    return Err(line.error(format!("this `{bracket}` closes nothing")));
                }
                None if awaited.len() + 1 == depth => rows.push(std::mem::take(&mut row)),
                None => has_ended = true,
            }
        }
    }
    match awaited.last().zip(lines.last()) {
        Some((close, last)) => {
            Err(last
                .error(format!("the list does not end with `{close}`; was the file cut short?")))
        }
        None => Ok(Some(rows)),
    }
}

/// Refuses rows of one length, for which reading row by row is only one of several orders.
pub fn layout(lengths: &[usize], first: Line<'_>) -> Result<Layout> {
    match lengths {
        [width @ (2..), rest @ ..] if !rest.is_empty() && rest.iter().all(|it| it == width) => {
            let what = if *width == 2 { "indices with terms" } else { "a square array" };
            let error =
                first.error(format!("each row has {width} numbers, so these may be {what}"));
            Err(error.with_help("give one flat list of the terms in their order, or a b-file"))
        }
        [_, _, ..] if lengths.iter().copied().eq(1..=lengths.len()) => Ok(Layout::Triangle),
        _ => Ok(Layout::List),
    }
}
