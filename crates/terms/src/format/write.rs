//! Streams terms as a b-file or as one line.

use std::io::{self, Write};

use arith::error::{Error, Result};
use arith::num::{Counter, SMALL_ROOM, Term, put_small};

use super::SYNTHESIZED;

/// The OEIS asks for no longer terms in a b-file.
pub const SOFT_MAX_DIGITS: u64 = 1000;

/// About how many characters the DATA field of an entry takes.
pub const DATA_WIDTH: u64 = 260;

/// The fewest terms that the OEIS takes in a DATA field.
pub const FEWEST_IN_DATA: u64 = 4;

/// The capacity of a Linux pipe, and small enough to stay in the L2 cache.
const BLOCK_BYTES: usize = 64 << 10;

/// The room that a line of two small integers needs.
const LINE_ROOM: usize = 2 * SMALL_ROOM;

pub struct Writer<W> {
    out: W,
    /// The first `filled` bytes are text; the rest is room.
    block: Vec<u8>,
    filled: usize,
    /// What ends the line of terms, once that has begun.
    line_end: Option<&'static str>,
    first_overlong: Option<i64>,
}

impl Writer<io::Sink> {
    /// One that keeps its text in this block, whose contents do not matter.
    pub(super) fn in_memory(block: Vec<u8>) -> Self {
        Self { out: io::sink(), block, filled: 0, line_end: None, first_overlong: None }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.block[..self.filled]
    }

    pub(super) fn into_block(self) -> Vec<u8> {
        self.block
    }
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            block: vec![0; 2 * BLOCK_BYTES],
            filled: 0,
            line_end: None,
            first_overlong: None,
        }
    }

    /// Every line of the text becomes a comment, so that none can pass for a term.
    pub fn comment(&mut self, text: &str) -> Result<()> {
        if let Some(bad) = text.chars().find(|c| !matches!(c, ' '..='~' | '\n' | '\r')) {
            return Err(Error::new(format!("a b-file is plain ASCII, but a comment has {bad:?}")));
        }
        if text.contains(SYNTHESIZED) {
            return Err(Error::new(format!("only the OEIS server may write \"{SYNTHESIZED}\"")));
        }
        for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
            self.append(format!("# {line}").trim_end());
            self.append("\n");
        }
        Ok(())
    }

    /// Lines of `n a(n)`.
    pub fn bfile_lines(&mut self, first_index: i64, terms: &[Term]) -> Result<()> {
        self.put_lines(first_index, terms);
        self.send_if_full()
    }

    /// Lines that another writer made.
    pub(super) fn pass_on(&mut self, text: &[u8], first_overlong: Option<i64>) -> Result<()> {
        self.first_overlong = self.first_overlong.or(first_overlong);
        self.send().and_then(|()| self.out.write_all(text).map_err(write_failed))
    }

    pub(super) fn put_lines(&mut self, first_index: i64, terms: &[Term]) {
        let (mut index, mut done) = (Counter::new(first_index), 0);
        while let Some(term) = terms.get(done) {
            let (count, length) = if term.to_i64().is_some() {
                let out = room(&mut self.block, self.filled, (terms.len() - done) * LINE_ROOM);
                put_small_lines(out, &mut index, &terms[done..])
            } else {
                if term.is_longer_than(SOFT_MAX_DIGITS) {
                    self.first_overlong.get_or_insert(first_index + done as i64);
                }
                let line = room(&mut self.block, self.filled, SMALL_ROOM + term.room());
                (1, put_line(line, &mut index, |out| term.put(out)))
            };
            (done, self.filled) = (done + count, self.filled + length);
        }
    }

    /// The index of the first line whose term is longer than the OEIS likes.
    pub fn first_overlong(&self) -> Option<i64> {
        self.first_overlong
    }

    /// Continues the line `1, 1, 2`.
    pub fn list_items(&mut self, terms: &[Term]) -> Result<()> {
        for term in terms {
            if self.line_end.replace("\n").is_some() {
                self.append(", ");
            }
            self.filled += term.put(room(&mut self.block, self.filled, term.room()));
        }
        self.send_if_full()
    }

    /// Continues the list of strings that is added to this JSON object under the key `terms`.
    pub fn json_items(&mut self, object: &str, terms: &[Term]) -> Result<()> {
        for term in terms {
            if self.line_end.replace("\"]}\n").is_some() {
                self.append("\",\"");
            } else {
                self.append(object.strip_suffix('}').unwrap_or(object));
                self.append(",\"terms\":[\"");
            }
            self.filled += term.put(room(&mut self.block, self.filled, term.room()));
        }
        self.send_if_full()
    }

    pub fn finish(&mut self) -> Result<()> {
        if let Some(end) = self.line_end.take() {
            self.append(end);
        }
        self.flush()
    }

    pub fn flush(&mut self) -> Result<()> {
        self.send()?;
        self.out.flush().map_err(write_failed)
    }

    fn append(&mut self, text: &str) {
        room(&mut self.block, self.filled, text.len()).copy_from_slice(text.as_bytes());
        self.filled += text.len();
    }

    fn send_if_full(&mut self) -> Result<()> {
        if self.filled >= BLOCK_BYTES { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<()> {
        self.out.write_all(&self.block[..std::mem::take(&mut self.filled)]).map_err(write_failed)
    }
}

/// Writes lines up to the first term that is not a machine word; returns their number and their length.
///
/// This is the hot loop of most b-files. On its own, it keeps its state in registers.
#[inline(never)]
fn put_small_lines(out: &mut [u8], index: &mut Counter, terms: &[Term]) -> (usize, usize) {
    let (mut counter, mut count, mut length) = (index.clone(), 0, 0);
    for small in terms.iter().map_while(Term::to_i64) {
        let line = &mut out[length..length + LINE_ROOM];
        length += put_line(line, &mut counter, |out| put_small(out, small));
        count += 1;
    }
    *index = counter;
    (count, length)
}

#[inline(always)]
fn put_line(
    line: &mut [u8],
    index: &mut Counter,
    put_term: impl FnOnce(&mut [u8]) -> usize,
) -> usize {
    let space = index.put_next(line);
    line[space] = b' ';
    let end = space + 1 + put_term(&mut line[space + 1..]);
    line[end] = b'\n';
    end + 1
}

#[inline(always)]
fn room(block: &mut Vec<u8>, start: usize, length: usize) -> &mut [u8] {
    if block.len() < start + length {
        block.resize(start + length, 0);
    }
    &mut block[start..start + length]
}

pub fn write_failed(cause: io::Error) -> Error {
    Error::io("write the output", &cause)
}
