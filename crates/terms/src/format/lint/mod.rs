//! Holds a b-file against the strict rules, and writes it again with what can be repaired.

mod line;
mod report;

use std::io::{Read, Write};

use self::line::Content;

pub use self::report::{Fault, Report, Severity};
use super::numbering::{MAY_BE_SWAPPED, Numbering, wrong_index};
use super::read::refuse_foreign;
use super::strict::strict_parts;
use super::{SOFT_MAX_DIGITS, SYNTHESIZED, write_failed};
use crate::text::{Charset, PAGE_BYTES, Pages, decode};
use arith::error::{Error, Result};
use arith::num::{Budget, ToIndex};

/// n = 0..10000 is as usual as 1..10000.
const USUAL_TERMS: u64 = 10_001;
const USUAL_BYTES: u64 = 10_000_000;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Checks `input`, and writes the repaired file to `out`: from index `renumber`, if that is given.
/// A line that has no repair is written as it was.
pub fn lint(
    input: &mut dyn Read,
    out: &mut dyn Write,
    renumber: Option<i64>,
    budget: Budget,
) -> Result<Report> {
    let report = Report::default();
    let linter = Linter {
        out,
        renumber,
        budget,
        report,
        line: 1,
        bytes: 0,
        numbering: None,
        shift: 0,
        missed: None,
        has_unread_line: false,
    };
    linter.file(Pages::new(input, PAGE_BYTES)?)
}

struct Linter<W> {
    out: W,
    renumber: Option<i64>,
    budget: Budget,
    report: Report,
    line: u64,
    bytes: u64,
    numbering: Option<Numbering>,
    /// What renumbering adds to each index.
    shift: i128,
    /// The index that the last line should have had, if it had another.
    missed: Option<i128>,
    /// Whether a line since the last index could not be read.
    has_unread_line: bool,
}

impl<W: Write> Linter<W> {
    fn file(mut self, mut pages: Pages<impl Read>) -> Result<Report> {
        while let Some(mut page) = pages.next(self.line.index())? {
            self.budget.check()?;
            if pages.charset.is_utf16() {
                page = pages.charset.decode(&page, self.line.index())?.into_bytes();
            }
            let lines =
                if self.bytes == 0 { self.first_page(&page, pages.charset)? } else { &page };
            self.bytes += page.len() as u64;
            for line in lines.split_inclusive(|&byte| byte == b'\n') {
                let whole = line.strip_suffix(b"\n");
                self.piece(whole.unwrap_or(line), whole.is_some())?;
            }
        }
        self.line -= 1;
        if self.numbering.is_none() && !self.has_unread_line {
            return Err(Error::new("no terms"));
        }
        if self.numbering.is_some_and(|numbering| numbering.may_be_swapped(self.report.terms)) {
            self.note(Severity::Error, MAY_BE_SWAPPED);
        }
        if self.bytes > USUAL_BYTES {
            self.note(Severity::Advice, "the file has over 10 MB");
        }
        self.out.flush().map_err(write_failed)?;
        Ok(self.report)
    }

    /// Judges the first page, and returns its lines.
    fn first_page<'a>(&mut self, page: &'a [u8], charset: Charset) -> Result<&'a [u8]> {
        // A NUL byte further on is a fault of its line.
        refuse_foreign(&decode(page.split(|&byte| byte == 0).next().unwrap_or_default())?)?;
        if charset.is_utf16() {
            self.note(Severity::Repairable, "the file is in UTF-16, not ASCII");
        }
        let Some(lines) = page.strip_prefix(BYTE_ORDER_MARK) else { return Ok(page) };
        self.note(Severity::Repairable, "a byte order mark");
        Ok(lines)
    }

    /// The bytes before a line feed. Carriage returns alone may end lines among them.
    fn piece(&mut self, bytes: &[u8], has_feed: bool) -> Result<()> {
        let returns = bytes.iter().rev().take_while(|&&byte| byte == b'\r').count();
        let mut lines = bytes[..bytes.len() - returns].split(|&byte| byte == b'\r').peekable();
        while let Some(line) = lines.next() {
            self.check(line)?;
            if returns > 0 || lines.peek().is_some() {
                self.note(Severity::Repairable, "a carriage return");
            } else if !has_feed {
                self.note(Severity::Repairable, "no line feed at the end");
            }
            self.line += 1;
        }
        Ok(())
    }

    fn check(&mut self, bytes: &[u8]) -> Result<()> {
        // Most lines need none of the care below.
        if let Some((index, term)) = strict_parts(bytes) {
            return self.term(index, term);
        }
        let line = line::read(bytes);
        if line.comment.is_some_and(|comment| comment.contains(&0)) {
            self.note(Severity::Error, "a NUL byte");
        }
        if line.comment.is_some_and(|comment| !comment.is_ascii()) {
            self.note(Severity::Error, "a comment has a character that is not ASCII");
        }
        if line
            .comment
            .is_some_and(|comment| String::from_utf8_lossy(comment).contains(SYNTHESIZED))
        {
            self.note(
                Severity::Advice,
                "the server made this file up from the entry; it is not one to submit",
            );
        }
        if let Content::Broken { index, cause } = line.content {
            self.note(Severity::Error, &cause);
            match index {
                Some(index) => drop(self.count(index)?),
                None => self.has_unread_line = true,
            }
            return self.put(bytes);
        }
        line.untidy.iter().for_each(|fault| self.note(Severity::Repairable, fault));
        if let Content::Term { index, term } = line.content {
            self.term(index, &term)?;
        } else if line.comment.is_none() {
            self.put(b"")?;
        }
        line.comment.map_or(Ok(()), |comment| self.put(comment))
    }

    fn term(&mut self, index: i64, term: &str) -> Result<()> {
        let index = self.count(index)?;
        self.report.terms += 1;
        if self.report.terms == USUAL_TERMS + 1 {
            self.note(Severity::Advice, "the file goes on past the usual 10000 terms");
        }
        if term.trim_start_matches('-').len() as u64 > SOFT_MAX_DIGITS {
            self.note(Severity::Advice, "a term of over 1000 digits");
        }
        writeln!(self.out, "{index} {term}").map_err(write_failed)
    }

    /// Checks that the index is the next one, and returns what it is renumbered to.
    fn count(&mut self, index: i64) -> Result<i128> {
        let may_have_skipped = std::mem::take(&mut self.has_unread_line);
        let Some(numbering) = &mut self.numbering else {
            let first = self.renumber.unwrap_or(index);
            self.numbering = Some(Numbering::starting_at(index));
            self.shift = i128::from(first) - i128::from(index);
            if first != index {
                self.note(
                    Severity::Repairable,
                    &format!("the first index is {index}, not {first}"),
                );
            }
            return Ok(first.into());
        };
        let (due, found) = (numbering.advance(index), i128::from(index));
        let before = found - numbering.step();
        // A line that has been reported may have had the index before this one.
        let is_excused = may_have_skipped && before == due || self.missed.take() == Some(before);
        if found != due && !is_excused {
            numbering.recover();
            self.missed = Some(due);
            self.note(Severity::Error, &wrong_index(due, index));
        }
        let renumbered = found + self.shift;
        if i64::try_from(renumbered).is_err() {
            self.note(Severity::Error, "the new index is past 2^63 - 1");
        }
        Ok(renumbered)
    }

    fn put(&mut self, line: &[u8]) -> Result<()> {
        self.out.write_all(line).and_then(|()| self.out.write_all(b"\n")).map_err(write_failed)
    }

    fn note(&mut self, severity: Severity, message: &str) {
        self.report.add(self.line, severity, message);
    }
}
