//! Streams terms as a b-file or as one line.

use std::io::{self, Write};

use super::SYNTHESIZED;
use crate::error::{Error, Result};
use crate::num::{Term, write_word};

/// The OEIS asks for no longer terms in a b-file.
pub const SOFT_MAX_DIGITS: u64 = 1000;

/// About how many characters the DATA field of an entry takes.
pub const DATA_WIDTH: u64 = 260;

/// The capacity of a Linux pipe; larger blocks were no faster.
const BLOCK_BYTES: usize = 64 << 10;

pub struct Writer<W> {
    out: W,
    block: Vec<u8>,
    line_is_open: bool,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self { out, block: Vec::with_capacity(2 * BLOCK_BYTES), line_is_open: false }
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
            self.block.extend(format!("# {line}").trim_end().bytes().chain(*b"\n"));
        }
        Ok(())
    }

    /// Lines of `n a(n)`.
    pub fn bfile_lines(&mut self, first_index: i64, terms: &[Term]) -> Result<()> {
        let block = &mut self.block;
        for (step, term) in terms.iter().enumerate() {
            write_word(block, first_index + step as i64);
            block.push(b' ');
            term.write(block);
            block.push(b'\n');
        }
        self.send_if_full()
    }

    /// Continues the line `1, 1, 2`.
    pub fn list_items(&mut self, terms: &[Term]) -> Result<()> {
        for term in terms {
            if std::mem::replace(&mut self.line_is_open, true) {
                self.block.extend_from_slice(b", ");
            }
            term.write(&mut self.block);
        }
        self.send_if_full()
    }

    pub fn finish(mut self) -> Result<()> {
        if self.line_is_open {
            self.block.push(b'\n');
        }
        self.out.write_all(&self.block).and_then(|()| self.out.flush()).map_err(write_failed)
    }

    fn send_if_full(&mut self) -> Result<()> {
        if self.block.len() >= BLOCK_BYTES {
            let sent = self.out.write_all(&self.block);
            self.block.clear();
            sent.map_err(write_failed)?;
        }
        Ok(())
    }
}

pub fn write_failed(cause: io::Error) -> Error {
    Error::io("write the output", &cause)
}
