//! Terms without indices: `1, 4, 9, ...`, `[1, 4, 9]`, `1 4 9`, one a line, or in rows.

use arith::error::Result;

use super::lines::{Line, Sections, is_in_thousands, is_separator, skipped, unquoted};
use super::rows::{self, BRACKETS};
use super::{Collected, Expectation, Kind, TermsFile};
use crate::sequence::{Layout, Listed, Shape};
use crate::text::{counted, quoted};

pub fn read(sections: &Sections<'_>, expected: Expectation) -> Result<TermsFile> {
    if let Some(heading) = sections.headings.last().filter(|line| line.has_integer()) {
        let error = heading.error(format!("{} has both words and numbers", quoted(heading.text)));
        return Err(error.with_help("leave only the terms, or start the line with # to skip it"));
    }
    let mut lines: Vec<_> = sections.body.clone().collect();
    let mut notes = Vec::from_iter(skipped(&sections.headings));
    let mut collected = Collected::within(expected.budget);
    let (layout, what) = if let Some(rows) = rows::split(&lines)? {
        let lengths = rows.iter().map(|row| collect(row, &mut collected));
        let layout = rows::layout(&lengths.collect::<Result<Vec<_>>>()?, lines[0])?;
        (layout, format!("{} with", counted(rows.len() as u64, "row")))
    } else {
        if !strip_brackets(&mut lines)? {
            refuse_thousands(&lines)?;
        }
        strip_ending(&mut lines);
        if lines.iter().all(|line| line.tokens().count() == 1)
            && let Some(pair) = lines.windows(2).find(|pair| pair[0].number + 1 < pair[1].number)
        {
            notes.push(format!("line {} has no term, and was skipped", pair[0].number + 1));
        }
        collect(&lines, &mut collected)?;
        (Layout::List, "a plain list of".into())
    };

    let terms = Listed::new(Shape::new(expected.offset.unwrap_or(1), layout), collected.terms)?;
    let count = counted(terms.count(), "term");
    notes.push(match expected.offset {
        Some(offset) => format!("read as {what} {count}, from n = {offset}"),
        None => format!("read as {what} {count}, from n = 1 (--offset changes that)"),
    });
    Ok(TermsFile::new(terms, Kind::List, notes))
}

/// Adds the terms on these lines, and returns how many they are.
fn collect(lines: &[Line<'_>], collected: &mut Collected) -> Result<usize> {
    let (before, mut awaits_term) = (collected.terms.len(), true);
    for &line in lines {
        line.refuse_padded_group()?;
        if awaits_term && line.text.starts_with(", ") {
            return Err(line.error("a term is missing before the comma"));
        }
        awaits_term = line.text.ends_with(',');
        let text = line.text.trim_matches(is_separator);
        for item in text.split([',', ';']).filter(|_| !text.is_empty()) {
            if item.trim().is_empty() {
                return Err(line.error("a term is missing between two separators"));
            }
            for token in item.split_ascii_whitespace().map(unquoted) {
                if token.contains("...") || token.contains('…') {
                    return Err(line.error("terms are left out at `...`"));
                }
                collected.push(line, line.term(token)?)?;
            }
        }
    }
    Ok(collected.terms.len() - before)
}

/// Whether there were any.
fn strip_brackets(lines: &mut [Line<'_>]) -> Result<bool> {
    let Some(first) = lines.first_mut() else { return Ok(false) };
    let Some((_, close)) = BRACKETS.into_iter().find(|pair| first.text.starts_with(pair.0)) else {
        return Ok(false);
    };
    first.text = &first.text[1..];
    if let Some(last) = lines.last_mut() {
        // PARI marks a column vector with `~`.
        let closed = last.text.trim_end_matches([';', '~', '.']).strip_suffix(close);
        last.text = closed.ok_or_else(|| {
            last.error(format!("the list does not end with `{close}`; was the file cut short?"))
        })?;
    }
    Ok(true)
}

/// Drops a closing `...`, or the full stop after `1, 4, 9`.
fn strip_ending(lines: &mut [Line<'_>]) {
    let Some(last) = lines.last_mut() else { return };
    let text = last.text.trim_end();
    let full_stop = || text.strip_suffix('.').filter(|rest| rest.contains(','));
    let rest = text.strip_suffix("...").or_else(|| text.strip_suffix('…')).or_else(full_stop);
    last.text = rest.unwrap_or(text);
}

/// Refuses `1,234` and `1 234` where they are more likely one term than two.
///
/// That is when something else separates the terms, and every use of the comma or space fits.
fn refuse_thousands(lines: &[Line<'_>]) -> Result<()> {
    let by_line = || lines.iter().map(|&line| (line, line.text));
    let by_spaces = || by_line().flat_map(|(line, text)| pieces(line, text, " "));
    let by_commas = || by_line().flat_map(|(line, text)| pieces(line, text, ", "));
    let wrapped = lines.iter().any(|line| line.text.ends_with(',') && !line.text.contains(' '));
    let suspect =
        grouped(by_spaces(), ',').filter(|_| !wrapped).or_else(|| grouped(by_commas(), ' '));
    suspect.map_or(Ok(()), |(line, text)| {
        Err(line.error(format!("{} may be one term or several", quoted(text))).with_help(
            "remove thousands separators, or put the list in [brackets] if there are none",
        ))
    })
}

fn pieces<'a>(
    line: Line<'a>,
    text: &'a str,
    separator: &'a str,
) -> impl Iterator<Item = (Line<'a>, &'a str)> {
    text.split(separator).map(move |piece| (line, unquoted(piece.trim_matches(is_separator))))
}

/// The first of several pieces that has the separator, if all that have it are in thousands.
fn grouped<'a>(
    pieces: impl Iterator<Item = (Line<'a>, &'a str)>,
    separator: char,
) -> Option<(Line<'a>, &'a str)> {
    let (mut first, mut count) = (None, 0);
    for (line, text) in pieces {
        count += 1;
        if is_in_thousands(text, separator) {
            first = first.or(Some((line, text)));
        } else if text.contains(separator) {
            return None;
        }
    }
    first.filter(|_| count > 1)
}
