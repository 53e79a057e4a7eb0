//! Cuts a file of any size into pages of whole lines.

use std::io::{self, Read};

use arith::error::{Error, Result};

use super::Charset;

/// Enough to hide the cost of a read, and little enough to stay in the L2 cache.
pub const PAGE_BYTES: usize = 128 << 10;

/// Room for the longest term that can be read, in characters.
pub const LONGEST_LINE: usize = 11_000_000;

pub struct Pages<R> {
    input: R,
    pub charset: Charset,
    page_bytes: usize,
    /// Read, and not yet given.
    held: Vec<u8>,
}

impl<R: Read> Pages<R> {
    pub fn new(mut input: R, page_bytes: usize) -> Result<Self> {
        let mut held = Vec::new();
        input.by_ref().take(8).read_to_end(&mut held).map_err(read_failed)?;
        Ok(Self { input, charset: Charset::of(&held)?, page_bytes, held })
    }

    /// `None` at the end of the file. `line` is the number that an error names.
    pub fn next(&mut self, line: usize) -> Result<Option<Vec<u8>>> {
        let longest = LONGEST_LINE * self.unit_bytes();
        loop {
            // A long line is read in growing steps, so that it is not searched again and again.
            let room = 1 + longest.saturating_sub(self.held.len());
            let step = self.page_bytes.max(self.held.len() / 4).min(room);
            self.held.reserve_exact(step);
            let read = self.input.by_ref().take(step as u64).read_to_end(&mut self.held);
            if read.map_err(read_failed)? < step {
                return Ok(Some(std::mem::take(&mut self.held)).filter(|last| !last.is_empty()));
            }
            if let Some(end) = self.end_of_last_line() {
                let rest = self.held.split_off(end);
                return Ok(Some(std::mem::replace(&mut self.held, rest)));
            }
            if self.held.len() > longest {
                return Err(Error::limit("a line is limited to 11 MB").on_line(line));
            }
        }
    }

    fn unit_bytes(&self) -> usize {
        if self.charset == Charset::Narrow { 1 } else { 2 }
    }

    fn end_of_last_line(&self) -> Option<usize> {
        let width = self.unit_bytes();
        let is = |place: usize, character: u8| match (
            self.charset,
            &self.held[place * width..][..width],
        ) {
            (Charset::Narrow, [byte])
            | (Charset::Utf16LittleEndian, [byte, 0])
            | (Charset::Utf16BigEndian, [0, byte]) => *byte == character,
            _ => false,
        };
        let count = self.held.len() / width;
        // A carriage return ends a line alone only if no line feed follows.
        let starts_line = |&place: &usize| {
            is(place - 1, b'\n') || is(place - 1, b'\r') && !is(place, b'\r') && !is(place, b'\n')
        };
        (1..count).rev().find(starts_line).map(|place| place * width)
    }
}

pub fn read_failed(cause: io::Error) -> Error {
    Error::io("read it", &cause)
}
