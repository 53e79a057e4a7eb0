//! Indices beside terms: a b-file, or a table from a spreadsheet.

use super::lines::{Line, Opening, is_in_thousands, skipped, unquoted};
use super::{Collected, Expectation, Kind, TermsFile};
use crate::error::Result;
use crate::sequence::{Listed, Shape};
use crate::text::counted;

const INDEX_NAMES: [&str; 4] = ["n", "index", "i", "k"];
const TERM_NAMES: [&str; 2] = ["a(n)", "a_n"];
/// These name the term only if no other column might be it.
const VAGUE_TERM_NAMES: [&str; 2] = ["term", "value"];

/// Whether the file has an index column. A damaged line must not turn a b-file into a list.
pub fn fits(opening: &Opening<'_>, expected: Expectation) -> bool {
    let first_lines: Vec<_> = opening.body.clone().take(3).collect();
    let width = |line: &Line<'_>| line.tokens().count();
    let follows = |a: &Line<'_>, b: &Line<'_>| {
        a.first_integer().zip(b.first_integer()).is_some_and(|(a, b)| a.checked_add(1) == Some(b))
    };
    let pairs = |a, b| width(a) == 2 && width(b) == 2 && follows(a, b);
    let every_line_counts = || {
        let body = || opening.body.clone();
        body().zip(body().skip(1)).all(|(a, b)| follows(&a, &b)) && body().any(|l| width(&l) > 1)
    };
    match &first_lines[..] {
        [first, ..] if first.text.starts_with(['[', '{', '(']) => false,
        [first, ..] if header(opening, *first).is_some() => true,
        [only] => {
            let spaced = width(only) == 2 && !only.text.contains([',', ';']);
            spaced && (expected.bfile || expected.offset.is_none())
        }
        [first, ..] if width(first) == 2 && !first.text.ends_with(',') => true,
        [first, second, ..] if pairs(first, second) => true,
        [_, second, third] if pairs(second, third) => true,
        _ => every_line_counts(),
    }
}

pub fn read(opening: &Opening<'_>, expected: Expectation) -> Result<TermsFile> {
    let mut columns = None;
    let mut collected = Collected { terms: Vec::new(), budget: expected.budget };
    // The first index, the latest, and the step between them.
    let mut seen: Option<(i64, i64, i64)> = None;
    let mut cells = Vec::new();
    for line in opening.body.clone() {
        let columns = match &columns {
            Some(columns) => columns,
            None => columns.insert(Columns::of(opening, line)?),
        };
        let (index, term) = columns.pick(line, &mut cells)?;
        let index = line.index(index)?;
        seen = Some(match seen {
            None => (index, index, 1),
            Some((first, last, _)) if first == last && counts_down(opening) => (first, index, -1),
            Some((first, last, step)) => {
                let wanted = i128::from(last) + i128::from(step);
                if i128::from(index) != wanted {
                    return Err(line.error(format!("expected index {wanted}, found {index}")));
                }
                (first, index, step)
            }
        });
        if !columns.from_header && columns.delimiter == Some(',') {
            line.refuse_padded_group()?;
        }
        // In a cell of its own, a term may have separators that cannot be a decimal comma.
        let grouped = [' ', ','].into_iter().find(|&separator| {
            term.contains(separator)
                && (separator == ' ' || columns.delimiter == Some(','))
                && is_in_thousands(term, separator)
        });
        let term = match grouped {
            Some(separator) => line.term(&term.replace(separator, "")),
            None => line.term(term),
        };
        collected.push(line, term?)?;
    }

    let (first, last, step) = seen.unwrap_or_default();
    let (mut terms, offset) = (collected.terms, first.min(last));
    let has_header = columns.is_some_and(|columns| columns.from_header);
    let titles = &opening.headings[..opening.headings.len() - usize::from(has_header)];
    let mut notes = Vec::from_iter(skipped(titles));
    if step < 0 {
        terms.reverse();
        notes.push("its indices count down; it is read from the lowest up".into());
    }
    if !expected.bfile && !has_header {
        let count = counted(terms.len() as u64, "term");
        notes.push(format!("read as a b-file of {count}, from n = {offset}"));
    }
    Ok(TermsFile::new(Listed::new(Shape::list(offset), terms)?, Kind::Columns, notes))
}

fn counts_down(opening: &Opening<'_>) -> bool {
    let indices: Option<Vec<_>> = opening.body.clone().take(3).map(Line::first_integer).collect();
    indices.is_some_and(|indices| {
        indices.len() == 3 && indices.windows(2).all(|pair| pair[0].checked_sub(1) == Some(pair[1]))
    })
}

struct Columns {
    /// `None` for runs of spaces and tabs.
    delimiter: Option<char>,
    count: usize,
    index: usize,
    term: usize,
    from_header: bool,
}

impl Columns {
    fn of<'a>(opening: &Opening<'a>, first: Line<'a>) -> Result<Self> {
        let Some((line, delimiter, names)) = header(opening, first) else {
            let delimiter = delimiter_of(first).filter(|&delimiter| delimiter != '\t');
            return Ok(Self { delimiter, count: 2, index: 0, term: 1, from_header: false });
        };
        let named = |known: &[&str]| {
            known.iter().find_map(|k| names.iter().position(|name| name.eq_ignore_ascii_case(k)))
        };
        let mut used = (0..names.len()).filter(|&column| !names[column].is_empty());
        let width = used.clone().count();
        let term = named(&TERM_NAMES).or_else(|| named(&VAGUE_TERM_NAMES).filter(|_| width == 2));
        let (index, term) = match (named(&INDEX_NAMES), term, width) {
            (Some(index), Some(term), _) => (Some(index), Some(term)),
            (Some(index), None, 2) => (Some(index), used.find(|&column| column != index)),
            (None, Some(term), 2) => (used.find(|&column| column != term), Some(term)),
            (None, None, 2) => (used.next(), used.next()),
            _ => (None, None),
        };
        let (index, term) = index.zip(term).ok_or_else(|| {
            line.error("cannot tell which columns hold the index and the term")
                .with_help("head them `n` and `a(n)`")
        })?;
        Ok(Self { delimiter, count: names.len(), index, term, from_header: true })
    }

    /// The index and the term. `cells` is scratch.
    fn pick<'a>(&self, line: Line<'a>, cells: &mut Vec<&'a str>) -> Result<(&'a str, &'a str)> {
        split(line, self.delimiter, cells);
        if cells.len() > self.count || cells.len() <= self.index.max(self.term) {
            let found = counted(cells.len() as u64, "field");
            let error = line.error(format!("expected an index and a term, found {found}"));
            return Err(error.with_help(
                "a comment starts with #, and a plain list can be put in [brackets] to say so",
            ));
        }
        Ok((cells[self.index], cells[self.term]))
    }
}

/// The last heading, if it names the columns of the first line of data.
fn header<'a>(
    opening: &Opening<'a>,
    first: Line<'a>,
) -> Option<(Line<'a>, Option<char>, Vec<&'a str>)> {
    let line = *opening.headings.last().filter(|line| !line.has_integer())?;
    let delimiter = delimiter_of(line).filter(|&delimiter| first.text.contains(delimiter));
    let (mut names, mut cells) = (Vec::new(), Vec::new());
    split(line, delimiter, &mut names);
    split(first, delimiter, &mut cells);
    let has_index = names.iter().any(|name| name.eq_ignore_ascii_case("n"));
    let fitting = if delimiter.is_some() {
        has_index || names.len() == cells.len()
    } else {
        names.len() == cells.len() && (has_index || names.len() == 2)
    };
    (names.len() > 1 && fitting).then_some((line, delimiter, names))
}

fn delimiter_of(line: Line<'_>) -> Option<char> {
    [';', ',', '\t'].into_iter().find(|&delimiter| line.text.contains(delimiter))
}

/// Splits at delimiters outside quotes, and drops empty cells at the end.
fn split<'a>(line: Line<'a>, delimiter: Option<char>, cells: &mut Vec<&'a str>) {
    cells.clear();
    let Some(delimiter) = delimiter else {
        return cells.extend(line.text.split_ascii_whitespace().map(unquoted));
    };
    let mut in_quotes = false;
    let pieces = line.text.split(|character| {
        in_quotes ^= character == '"';
        character == delimiter && !in_quotes
    });
    cells.extend(pieces.map(|cell| unquoted(cell.trim())));
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
}
