//! Some lines of an index, with their terms side by side, so that one loop can go over them all.

use std::hint::select_unpredictable;
use std::ops::Range;

/// The text, its words and their low bytes then stay in the L2 cache.
const BLOCK_BYTES: usize = 32 << 10;

/// A window at a near place ends within so many terms of the start, even that of a bisection.
const REACH: usize = 10;

#[derive(Default)]
pub struct Block<'a> {
    pub lines: Vec<Line<'a>>,
    /// The terms modulo 2^64. Those past the last line's are left over.
    words: Vec<i64>,
    /// The terms modulo 2^8, and some zeros.
    low_bytes: Vec<u8>,
    /// The same for the first term of each line, for the second, and so on.
    columns: [Vec<u8>; REACH],
}

pub struct Line<'a> {
    pub text: &'a [u8],
    /// Where its terms are in the block.
    pub terms: Range<usize>,
    /// The greatest of its words, taken as unsigned.
    pub greatest: u64,
}

impl<'a> Block<'a> {
    /// Replaces its lines by the first of the text, and returns the rest.
    pub fn read(&mut self, text: &'a [u8]) -> &'a [u8] {
        let least = BLOCK_BYTES.min(text.len());
        let length = memchr::memchr(b'\n', &text[least..]).map_or(text.len(), |more| least + more);
        let (text, rest) = text.split_at(length);
        self.lines.clear();
        self.words.resize(self.words.len().max(text.len()), 0);
        let (mut start, mut count) = (0, 0);
        for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
            let text = &text[std::mem::replace(&mut start, end + 1)..end];
            let Some(comma) = memchr::memchr(b',', text).filter(|_| !text.starts_with(b"#")) else {
                continue;
            };
            let terms = count..count + read_words(&text[comma + 1..], &mut self.words[count..]);
            let words = self.words[terms.clone()].iter();
            let greatest = words.map(|word| word.cast_unsigned()).max().unwrap_or(0);
            count = terms.end;
            self.lines.push(Line { text, terms, greatest });
        }
        self.low_bytes.clear();
        self.low_bytes.extend(self.words[..count].iter().map(|&word| word as u8));
        self.low_bytes.extend([0; REACH]);
        for (place, column) in self.columns.iter_mut().enumerate() {
            column.clear();
            column.extend(self.lines.iter().map(|line| self.low_bytes[line.terms.start + place]));
        }
        rest
    }

    pub fn words(&self, line: &Line<'_>) -> &[i64] {
        &self.words[line.terms.clone()]
    }

    /// For each line, the low byte of the term at this place; any byte, if it has none there.
    pub fn column(&self, place: usize) -> &[u8] {
        &self.columns[place]
    }

    /// For each term, the low byte of the one that comes so much later; any byte, past its line.
    pub fn shifted(&self, later: usize) -> &[u8] {
        &self.low_bytes[later..][..self.low_bytes.len() - REACH]
    }
}

/// Each term ends in a comma. Returns their number. The loop has no branch on a comma, since the
/// lengths of terms cannot be predicted.
fn read_words(text: &[u8], words: &mut [i64]) -> usize {
    let (mut word, mut count) = (0i64, 0);
    for &byte in text {
        let digit = byte.wrapping_sub(b'0');
        let longer = word.wrapping_mul(10).wrapping_add(digit.into());
        words[count] = word;
        count += usize::from(byte == b',');
        word = select_unpredictable(digit < 10, longer, 0);
    }
    if memchr::memchr(b'-', text).is_some() {
        let mut at = 0;
        for &byte in text {
            if byte == b'-' {
                words[at] = words[at].wrapping_neg();
            }
            at += usize::from(byte == b',');
        }
    }
    count
}
