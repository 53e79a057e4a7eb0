//! Streams terms as a b-file or as one line.

use std::io::{self, Write};

use arith::error::{Error, Result};
use arith::num::{LINE_ROOM, SMALL_ROOM, Term, put_numbered, put_small};

use super::SYNTHESIZED;

/// The OEIS asks for no longer terms in a b-file.
pub const SOFT_MAX_DIGITS: u64 = 1000;

/// About how many characters the DATA field of an entry takes.
pub const DATA_WIDTH: u64 = 260;

/// The fewest terms that the OEIS takes in a DATA field.
pub const FEWEST_IN_DATA: u64 = 4;

/// The capacity of a Linux pipe, and small enough to stay in the L2 cache.
const BLOCK_BYTES: usize = 64 << 10;

pub struct Writer<W> {
    out: W,
    /// The first `filled` bytes are text; the rest is room.
    block: Vec<u8>,
    filled: usize,
    /// What ends the line of terms, once that has begun.
    line_end: Option<&'static str>,
    first_overlong: Option<i64>,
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
        let mut done = 0;
        while let Some(term) = terms.get(done) {
            let index = first_index.wrapping_add(done as i64);
            let (count, length) = if term.to_i64().is_some() {
                let out = room(&mut self.block, self.filled, (terms.len() - done) * LINE_ROOM);
                put_numbered(out, index, &terms[done..], Term::to_i64)
            } else {
                if self.first_overlong.is_none() && term.is_longer_than(SOFT_MAX_DIGITS) {
                    self.first_overlong = Some(index);
                }
                let line = room(&mut self.block, self.filled, SMALL_ROOM + term.room());
                (1, put_line(line, index, term))
            };
            (done, self.filled) = (done + count, self.filled + length);
        }
        self.send_if_full()
    }

    /// Lines of machine words that were made elsewhere.
    pub(super) fn pass_on(&mut self, text: &[u8]) -> Result<()> {
        self.send().and_then(|()| self.out.write_all(text).map_err(write_failed))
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

#[inline(always)]
fn put_line(line: &mut [u8], index: i64, term: &Term) -> usize {
    let space = put_small(line, index);
    line[space] = b' ';
    let end = space + 1 + term.put(&mut line[space + 1..]);
    line[end] = b'\n';
    end + 1
}

#[inline(always)]
pub(super) fn room(block: &mut Vec<u8>, start: usize, length: usize) -> &mut [u8] {
    if block.len() < start + length {
        block.resize(start + length, 0);
    }
    &mut block[start..start + length]
}

pub fn write_failed(cause: io::Error) -> Error {
    Error::io("write the output", &cause)
}
