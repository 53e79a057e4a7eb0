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
    pub(crate) charset: Charset,
    page_bytes: usize,
    /// The bytes that have been read, but are in no page yet.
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
        let longest = LONGEST_LINE * self.charset.encode(b'\n').len();
        loop {
            // A long line is read in growing steps, so that it is not searched again and again.
            let room = 1 + longest.saturating_sub(self.held.len());
            let step = self.page_bytes.max(self.held.len() / 4).min(room);
            self.held.reserve_exact(step);
            let read = self.input.by_ref().take(step as u64).read_to_end(&mut self.held);
            if read.map_err(read_failed)? < step {
                return Ok(Some(std::mem::take(&mut self.held)).filter(|last| !last.is_empty()));
            }
            if let Some(end) = end_of_last_line(&self.held, self.charset) {
                let rest = self.held.split_off(end);
                return Ok(Some(std::mem::replace(&mut self.held, rest)));
            }
            if self.held.len() > longest {
                return Err(Error::limit("a line is limited to 11 MB").on_line(line));
            }
        }
    }
}

fn end_of_last_line(bytes: &[u8], charset: Charset) -> Option<usize> {
    let [feed, carriage_return] = [b'\n', b'\r'].map(|ascii| charset.encode(ascii));
    let width = feed.len();
    // A carriage return ends a line alone only if no line feed follows.
    let starts_line = |&place: &usize| {
        let Some((last, next)) =
            bytes.get(place - width..place + width).map(|it| it.split_at(width))
        else {
            return false;
        };
        last == feed || last == carriage_return && next != carriage_return && next != feed
    };
    memchr::memrchr2_iter(b'\n', b'\r', bytes).map(|at| (at / width + 1) * width).find(starts_line)
}

pub fn read_failed(cause: io::Error) -> Error {
    Error::io("read it", &cause)
}
