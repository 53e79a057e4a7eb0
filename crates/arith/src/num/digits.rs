//! Machine words as decimal text, four digits a look-up.
//!
//! Most of the time of a b-file is spent here; docs/performance.md compares the alternatives.

use super::ToIndex;

/// The bytes that writing a machine word may touch, which is more than it keeps.
pub const SMALL_ROOM: usize = 32;

const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const E16: u64 = E8 * E8;

/// The ASCII of 0000 to 9999, first digit in the low byte.
static GROUPS: [u32; 10_000] = {
    let mut groups = [0; 10_000];
    let mut n = 0;
    while n < groups.len() {
        let digits = [(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8];
        groups[n] = u32::from_le_bytes(digits) + u32::from_le_bytes(*b"0000");
        n += 1;
    }
    groups
};

/// The ASCII of a value below 10^8, with leading zeros.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    let (high, low) = (value as u32 / E4 as u32, value as u32 % E4 as u32);
    u64::from(GROUPS[high.index()]) | u64::from(GROUPS[low.index()]) << 32
}

/// Writes a value below 10^16, with leading zeros.
#[inline(always)]
pub fn put_sixteen(out: &mut [u8; 16], value: u64) {
    let (high, low) = ((value / E8) as u32, (value % E8) as u32);
    let groups = [high / E4 as u32, high % E4 as u32, low / E4 as u32, low % E4 as u32];
    for (text, group) in out.as_chunks_mut().0.iter_mut().zip(groups) {
        *text = GROUPS[group.index()].to_le_bytes();
    }
}

/// Writes a value below 10^8. Storing all 8 bytes avoids a branch on its length.
#[inline(always)]
fn put_short(out: &mut [u8], value: u64) -> usize {
    let text = eight_digits(value);
    let zeros = ((text ^ u64::from_le_bytes(*b"00000000")) | 1 << 56).trailing_zeros() / 8;
    out[..8].copy_from_slice(&(text >> (8 * zeros)).to_le_bytes());
    8 - zeros.index()
}

/// Writes the number at the start of `out`, which has `SMALL_ROOM` bytes, and returns its length.
#[inline(always)]
pub fn put_small(out: &mut [u8], small: i64) -> usize {
    let out = &mut out[..SMALL_ROOM];
    let (sign, value) = (usize::from(small < 0), small.unsigned_abs());
    out[0] = b'-';
    if value < E8 {
        sign + put_short(&mut out[sign..], value)
    } else if value < E16 {
        let head = sign + put_short(&mut out[sign..], value / E8);
        out[head..head + 8].copy_from_slice(&eight_digits(value % E8).to_le_bytes());
        head + 8
    } else {
        let head = sign + put_short(&mut out[sign..], value / E16);
        out[head..head + 8].copy_from_slice(&eight_digits(value % E16 / E8).to_le_bytes());
        out[head + 8..head + 16].copy_from_slice(&eight_digits(value % E8).to_le_bytes());
        head + 16
    }
}

/// Writes consecutive indices. The digits before the last four change only once in 10000.
#[derive(Clone)]
pub struct Counter {
    next: i64,
    /// The last four digits of `next`, or 10000 when `head` has to be made anew.
    tail: usize,
    head: [u8; SMALL_ROOM],
    head_length: usize,
}

impl Counter {
    pub fn new(first: i64) -> Self {
        Self { next: first, tail: GROUPS.len(), head: [0; SMALL_ROOM], head_length: 0 }
    }

    /// Like `put_small`.
    #[inline(always)]
    pub fn put_next(&mut self, out: &mut [u8]) -> usize {
        let index = self.next;
        self.next = index.wrapping_add(1);
        if self.tail >= GROUPS.len() {
            if index < E4 as i64 {
                return put_early(out, index) & (SMALL_ROOM - 1);
            }
            (self.head, self.head_length) = rendered(index / E4 as i64);
            self.tail = (index % E4 as i64).index();
        }
        // A head has at most 15 digits; saying so spares the bounds checks.
        let (out, length) = (&mut out[..SMALL_ROOM], self.head_length & 15);
        out[..16].copy_from_slice(&self.head[..16]);
        out[length..length + 4].copy_from_slice(&GROUPS[self.tail].to_le_bytes());
        self.tail += 1;
        length + 4
    }
}

/// For an index that has no head. Kept out of line, like `rendered`.
#[inline(never)]
fn put_early(out: &mut [u8], index: i64) -> usize {
    put_small(out, index)
}

/// Kept out of line, so that the counter's usual step stays short.
#[inline(never)]
fn rendered(small: i64) -> ([u8; SMALL_ROOM], usize) {
    let mut text = [0; SMALL_ROOM];
    let length = put_small(&mut text, small);
    (text, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_agrees_with_the_standard_library() {
        for first in [i64::MIN, -10_005, 9_990, 99_999_995, 10i64.pow(18) - 7, i64::MAX - 20_010] {
            let (mut counter, mut out) = (Counter::new(first), [0; SMALL_ROOM]);
            for index in first..=first + 20_010 {
                let length = counter.put_next(&mut out);
                assert_eq!(out[..length], *index.to_string().as_bytes());
            }
        }
    }
}
