//! Reads a b-file or a spreadsheet of any size in little memory. One pass checks every line and
//! notes where each page lies; a page is read again when its terms are wanted.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use arith::error::{Error, Result};
use arith::num::{Budget, Term, ToIndex};

use super::columns::{self, Parser};
use super::lines::{Lines, Sections};
use super::{Collected, Expectation, Kind, TermsFile, foreign, is_entry, plain};
use crate::sequence::{Listed, Store};
use crate::text::{Charset, LONGEST_LINE, Pages, read_failed};

/// The number of lines of data that show what kind of file it is.
const TELLING_LINES: usize = 3;

struct Paged<R> {
    input: Mutex<R>,
    name: String,
    charset: Charset,
    expected: Expectation,
    parser: Parser,
    /// Those with terms, in the order of the indices.
    pages: Vec<Page>,
}

struct Page {
    bytes: Range<u64>,
    first_line: usize,
    /// The lines at its start that are headings.
    headings: usize,
    positions: Range<u64>,
}

/// `None` if the file has no column of indices, and so has to be read whole. `name` is for the
/// errors of later reading.
pub fn read_in_pages(
    mut input: impl Read + Seek + Send + 'static,
    name: &str,
    page_bytes: usize,
    expected: Expectation,
) -> Result<Option<TermsFile>> {
    let mut source = Pages::new(&mut input, page_bytes)?;
    let Some((mut text, mut bytes)) = first_page(&mut source)? else { return Ok(None) };
    if is_entry(&text) {
        return Ok(None);
    }
    foreign::refuse(&text)?;
    let expected = expected.of_file(&text);
    let sections = Sections::of(expected.clone().whole_lines(&text));
    if !columns::fits(&sections, expected.clone()) {
        return Ok(None);
    }
    let (mut parser, charset) = (Parser::new(&sections, &expected)?, source.charset);
    let mut headings = sections.headings.last().map_or(0, |line| line.number);
    let comments = String::from_iter(text.split_inclusive('\n').take_while(|l| l.starts_with('#')));
    let (mut pages, mut first_line, mut count) = (Vec::new(), 1, 0);
    loop {
        expected.budget.check()?;
        let own = terms_of(expected.clone().whole_lines(&text), first_line, headings, &mut parser)?
            .len() as u64;
        let page =
            Page { bytes: bytes.clone(), first_line, headings, positions: count..count + own };
        pages.extend((own > 0).then_some(page));
        first_line += line_ends(&text);
        count += own;
        if parser.gap.is_some() {
            break;
        }
        let Some(next) = source.next(first_line)? else { break };
        (headings, bytes) = (0, bytes.end..bytes.end + next.len() as u64);
        text = plain_text(&next, charset, first_line)?;
    }
    if parser.counts_down() {
        pages.reverse();
        for Page { positions, .. } in &mut pages {
            *positions = count - positions.end..count - positions.start;
        }
    }
    let (shape, notes) = (parser.shape(), parser.finish(count, expected.clone())?);
    let gap = parser.gap.clone();
    let store =
        Paged { input: Mutex::new(input), name: name.into(), charset, expected, parser, pages };
    let terms = Listed::stored(shape, count, Arc::new(store));
    Ok(Some(TermsFile { gap, ..TermsFile::new(terms, Kind::Columns, notes) }.headed_by(&comments)))
}

/// The start of the file, up to some lines of data; `None` if that is all there is.
fn first_page(source: &mut Pages<impl Read>) -> Result<Option<(String, Range<u64>)>> {
    let (mut page, mut line, mut next_look) = (Vec::new(), 1, 0);
    while page.len() <= (TELLING_LINES + 1) * LONGEST_LINE {
        let bytes = match source.next(line) {
            // A plain list may well be one long line.
            Err(error) if error.is_limit() => None,
            read => read?,
        };
        let Some(bytes) = bytes else { break };
        page.extend(bytes);
        // Looking ever more seldom keeps the time linear, however long the headings are.
        if page.len() >= next_look {
            let text = plain_text(&page, source.charset, 1)?;
            if Sections::of(&text).body.nth(TELLING_LINES).is_some() {
                return Ok(Some((text, 0..page.len() as u64)));
            }
            (line, next_look) = (1 + line_ends(&text), page.len() + page.len() / 4);
        }
    }
    Ok(None)
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

fn plain_text(bytes: &[u8], charset: Charset, first_line: usize) -> Result<String> {
    let text = charset.decode(bytes, first_line)?;
    Ok(if let std::borrow::Cow::Owned(changed) = plain(&text) { changed } else { text })
}

fn terms_of(
    text: &str,
    first_line: usize,
    headings: usize,
    parser: &mut Parser,
) -> Result<Vec<Term>> {
    let (mut lines, mut terms) =
        (Lines::of(text, first_line), Collected::within(Budget::default()));
    for _ in 0..headings {
        lines.next_raw();
    }
    parser.read(lines, &mut terms).map(|()| terms.terms)
}

impl<R: Read + Seek + Send> Store for Paged<R> {
    fn page(&self, position: u64) -> Result<(u64, Vec<Term>)> {
        let page = &self.pages[self.pages.partition_point(|page| page.positions.end <= position)];
        let terms = self.read(page).map_err(|error| error.within(&self.name))?;
        Ok((page.positions.start, terms))
    }
}

impl<R: Read + Seek> Paged<R> {
    fn read(&self, page: &Page) -> Result<Vec<Term>> {
        let mut bytes = vec![0; (page.bytes.end - page.bytes.start).index()];
        let mut input = self.input.lock().unwrap_or_else(PoisonError::into_inner);
        let found = input.seek(SeekFrom::Start(page.bytes.start));
        found.and_then(|_| input.read_exact(&mut bytes)).map_err(read_failed)?;
        drop(input);
        let text = plain_text(&bytes, self.charset, page.first_line)?;
        drop(bytes);
        let mut terms = terms_of(
            self.expected.clone().whole_lines(&text),
            page.first_line,
            page.headings,
            &mut self.parser.afresh(),
        )?;
        if terms.len() as u64 != page.positions.end - page.positions.start {
            return Err(Error::new("the file has changed while it was being read"));
        }
        if self.parser.counts_down() {
            terms.reverse();
        }
        Ok(terms)
    }
}
