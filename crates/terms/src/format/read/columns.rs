//! Indices beside terms: a b-file, or a table from a spreadsheet.

use arith::error::{Error, Result};
use arith::num::Term;

use super::cells::Splitter;
use super::labelled::{self, Labelled};
use super::lines::{Line, Lines, Sections, is_in_thousands, skipped, spaced_pair};
use super::{Collected, Expectation, Kind, TermsFile};
use crate::format::numbering::{MAY_BE_SWAPPED, Numbering, wrong_index};
use crate::sequence::{Listed, Shape};
use crate::text::{counted, quoted};

const INDEX_NAMES: [&str; 4] = ["n", "index", "i", "k"];
const TERM_NAMES: [&str; 2] = ["a(n)", "a_n"];
/// These name the term only if no other column might be it.
const VAGUE_TERM_NAMES: [&str; 2] = ["term", "value"];

/// Whether the file has an index column. A damaged line must not turn a b-file into a list.
pub fn fits(sections: &Sections<'_>, expected: Expectation) -> bool {
    let first_lines: Vec<_> = sections.body.clone().take(3).collect();
    let width = |line: &Line<'_>| line.tokens().count();
    let follows = |a: &Line<'_>, b: &Line<'_>| {
        a.first_integer().zip(b.first_integer()).is_some_and(|(a, b)| a.checked_add(1) == Some(b))
    };
    let pairs = |a, b| width(a) == 2 && width(b) == 2 && follows(a, b);
    let every_line_counts = || {
        let body = || sections.body.clone();
        body().zip(body().skip(1)).all(|(a, b)| follows(&a, &b)) && body().any(|l| width(&l) > 1)
    };
    match &first_lines[..] {
        [first, ..] if first.text.starts_with(['[', '{', '(']) => false,
        [first, ..] if labelled::terms(first.text).is_some() => true,
        [first, ..] if header(sections, *first).is_some() => true,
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

pub fn read(sections: &Sections<'_>, expected: Expectation) -> Result<TermsFile> {
    let (mut parser, mut terms) =
        (Parser::new(sections, &expected)?, Collected::within(expected.budget.clone()));
    parser.read(sections.body.clone(), &mut terms)?;
    let (mut terms, shape) = (terms.terms, parser.shape());
    if parser.counts_down() {
        terms.reverse();
    }
    let notes = parser.finish(terms.len() as u64, expected)?;
    Ok(TermsFile {
        gap: parser.gap,
        ..TermsFile::new(Listed::new(shape, terms)?, Kind::Columns, notes)
    })
}

/// Takes the lines below the headings, in as many parts as they come.
#[derive(Clone)]
pub struct Parser {
    columns: Columns,
    /// The note on the lines that were taken for titles.
    skipped: Option<String>,
    numbering: Option<Numbering>,
    /// The number of the line that had the latest term.
    last_line: usize,
    /// In a file of `a(1) = 3`, the `a`.
    label: Option<String>,
    stops_at_gap: bool,
    /// Once there is one, no more lines are taken.
    pub gap: Option<Error>,
}

impl Parser {
    pub fn new(sections: &Sections<'_>, expected: &Expectation) -> Result<Self> {
        let first = sections.body.clone().next().ok_or_else(|| Error::new("no terms"))?;
        let label = labelled::terms(first.text).map(|terms| terms[0].name.to_owned());
        let columns =
            if label.is_some() { Columns::pair(None) } else { Columns::of(sections, first)? };
        let titles =
            &sections.headings[..sections.headings.len() - usize::from(columns.from_header)];
        Ok(Self {
            columns,
            skipped: skipped(titles),
            numbering: None,
            last_line: 0,
            label,
            stops_at_gap: expected.stops_at_gap,
            gap: None,
        })
    }

    /// A parser for lines from the middle of the file.
    pub fn afresh(&self) -> Self {
        Self { numbering: None, gap: None, ..self.clone() }
    }

    pub fn read(&mut self, mut lines: Lines<'_>, terms: &mut Collected) -> Result<()> {
        let (mut cells, is_spaced) = (Vec::new(), self.columns.are_those_of_bfile());
        let mut splitter = Splitter::new(self.columns.delimiter);
        while let Some(line) = lines.next_raw().filter(|_| self.gap.is_none()) {
            // Nearly every line is strict, and needs none of the care below.
            if let Some((index, term)) = spaced_pair(line.text).filter(|_| is_spaced) {
                if self.count(line, index)? {
                    terms.push(line, term)?;
                }
                continue;
            }
            let Some(line) = line.content() else { continue };
            if self.label.is_some() {
                self.read_labelled(line, terms)?;
                continue;
            }
            splitter.split(line.text, &mut cells);
            let (index, term) = self.columns.pick(line, &cells)?;
            if self.count(line, line.index(index)?)? {
                terms.push(line, self.columns.term(line, term)?)?;
            }
        }
        Ok(())
    }

    fn read_labelled(&mut self, line: Line<'_>, terms: &mut Collected) -> Result<()> {
        let is_ours = |it: &Labelled<'_>| Some(it.name) == self.label.as_deref();
        let found = labelled::terms(line.text).filter(|found| found.iter().all(is_ours));
        let found = found.ok_or_else(|| {
            line.error(format!("{} is not a term with a label like the first", quoted(line.text)))
        })?;
        for Labelled { index, term, .. } in found {
            if !self.count(line, line.index(index)?)? {
                break;
            }
            terms.push(line, line.term(term)?)?;
        }
        Ok(())
    }

    /// Whether the term is to be taken, which it is not after a gap.
    fn count(&mut self, line: Line<'_>, index: i64) -> Result<bool> {
        self.last_line = line.number;
        let Some(numbering) = &mut self.numbering else {
            self.numbering = Some(Numbering::starting_at(index));
            return Ok(true);
        };
        let due = numbering.advance(index);
        if due == i128::from(index) {
            return Ok(true);
        }
        let error = line.error(wrong_index(due, index));
        // An index that goes back casts doubt on the terms before it.
        if !self.stops_at_gap || numbering.counts_down() || due > i128::from(index) {
            return Err(error);
        }
        self.gap = Some(error);
        Ok(false)
    }

    pub fn counts_down(&self) -> bool {
        self.numbering.is_some_and(|numbering| numbering.counts_down())
    }

    pub fn shape(&self) -> Shape {
        Shape::list(self.numbering.map_or(0, |numbering| numbering.lowest()))
    }

    /// Judges a file that has ended after `count` terms, and returns the notes on it.
    pub fn finish(&self, count: u64, expected: Expectation) -> Result<Vec<String>> {
        if self.numbering.is_some_and(|numbering| numbering.may_be_swapped(count)) {
            return Err(Error::new(MAY_BE_SWAPPED).on_line(self.last_line));
        }
        let mut notes = Vec::from_iter(self.skipped.clone());
        if self.counts_down() {
            notes.push("its indices count down; it is read from the lowest up".into());
        }
        if !expected.bfile && !self.columns.from_header {
            let (count, offset) = (counted(count, "term"), self.shape().offset);
            notes.push(format!("read as a b-file of {count}, from n = {offset}"));
        }
        Ok(notes)
    }
}

#[derive(Clone)]
struct Columns {
    /// `None` for runs of spaces and tabs.
    delimiter: Option<u8>,
    count: usize,
    index: usize,
    term: usize,
    from_header: bool,
}

impl Columns {
    fn pair(delimiter: Option<u8>) -> Self {
        Self { delimiter, count: 2, index: 0, term: 1, from_header: false }
    }

    fn of<'a>(sections: &Sections<'a>, first: Line<'a>) -> Result<Self> {
        let Some((line, delimiter, names)) = header(sections, first) else {
            let delimiter = delimiter_of(first).filter(|&delimiter| delimiter != b'\t');
            return Ok(Self::pair(delimiter));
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

    fn are_those_of_bfile(&self) -> bool {
        (self.delimiter, self.count, self.index) == (None, 2, 0)
    }

    fn term(&self, line: Line<'_>, cell: &str) -> Result<Term> {
        if !self.from_header && self.delimiter == Some(b',') {
            line.refuse_padded_group()?;
        }
        // In a cell of its own, a term may have separators that cannot be a decimal comma.
        let grouped = [' ', ','].into_iter().find(|&separator| {
            cell.contains(separator)
                && (separator == ' ' || self.delimiter == Some(b','))
                && is_in_thousands(cell, separator)
        });
        match grouped {
            Some(separator) => line.term(&cell.replace(separator, "")),
            None => line.term(cell),
        }
    }

    /// The index and the term among the cells of a line.
    fn pick<'a>(&self, line: Line<'_>, cells: &[&'a str]) -> Result<(&'a str, &'a str)> {
        if self.delimiter.is_some() && cells.len() == self.index + 1 && self.index < self.term {
            let error = line.error("the term is missing");
            return Err(match is_in_thousands(cells[self.index], ',') {
                true => error.with_help("if this is a term, remove the thousands separators"),
                false => error,
            });
        }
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
    sections: &Sections<'a>,
    first: Line<'a>,
) -> Option<(Line<'a>, Option<u8>, Vec<&'a str>)> {
    let line = *sections.headings.last().filter(|line| !line.has_integer())?;
    let delimiter =
        delimiter_of(line).filter(|&delimiter| first.text.as_bytes().contains(&delimiter));
    let mut splitter = Splitter::new(delimiter);
    let (names, cells) = (splitter.cells(line.text), splitter.cells(first.text));
    let has_index = names.iter().any(|name| name.eq_ignore_ascii_case("n"));
    let fitting = if delimiter.is_some() {
        has_index || names.len() == cells.len()
    } else {
        names.len() == cells.len() && (has_index || names.len() == 2)
    };
    (names.len() > 1 && fitting).then_some((line, delimiter, names))
}

fn delimiter_of(line: Line<'_>) -> Option<u8> {
    b";,\t".iter().copied().find(|delimiter| line.text.as_bytes().contains(delimiter))
}
