//! Machine words as decimal text, four digits a look-up.
//!
//! Most of the time of a b-file is spent here.

use super::ToIndex;

/// The bytes that writing a machine word may touch, which is more than it keeps.
pub const SMALL_ROOM: usize = 32;

/// The room that a line of two machine words needs.
pub const LINE_ROOM: usize = 2 * SMALL_ROOM;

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

/// Writes a line `index word` for each item before the first that is no word, and returns the number
/// of lines and their length. `out` has `LINE_ROOM` bytes for each item.
///
/// This is the hot loop of most b-files. The digits of the index before its last four change only
/// once in 10000 lines.
#[inline(never)]
pub fn put_numbered<T>(
    out: &mut [u8],
    first_index: i64,
    items: &[T],
    word: impl Fn(&T) -> Option<i64>,
) -> (usize, usize) {
    let (mut count, mut length) = (0, 0);
    while let Some(small) = items.get(count).and_then(&word) {
        let index = first_index.wrapping_add(count as i64);
        if index < E4 as i64 {
            let line = &mut out[length..length + LINE_ROOM];
            let space = put_small(line, index);
            line[space] = b' ';
            (count, length) = (count + 1, length + end_line(line, space + 1, small));
            continue;
        }
        let mut head = [0; SMALL_ROOM];
        // A head has at most 15 digits; saying so spares the bounds checks.
        let head_length = put_small(&mut head, index / E4 as i64) & 15;
        let tails = &GROUPS[(index % E4 as i64).index()..];
        for (item, &tail) in items[count..].iter().zip(tails) {
            let Some(small) = word(item) else { break };
            let line = &mut out[length..][..LINE_ROOM];
            line[..16].copy_from_slice(&head[..16]);
            let tail = u64::from(tail) | u64::from(b' ') << 32;
            line[head_length..][..8].copy_from_slice(&tail.to_le_bytes());
            (count, length) = (count + 1, length + end_line(line, head_length + 5, small));
        }
    }
    (count, length)
}

/// Returns the length of the whole line.
#[inline(always)]
fn end_line(line: &mut [u8], start: usize, small: i64) -> usize {
    let end = start + put_small(&mut line[start..], small);
    line[end] = b'\n';
    end + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbered_lines_agree_with_the_standard_library() {
        let words = Vec::from_iter((0..20_011).map(|n: i64| n.wrapping_pow(9) >> (n % 64)));
        let mut out = vec![0; words.len() * LINE_ROOM];
        for first in [i64::MIN, -10_005, 9_990, 99_999_995, 10i64.pow(18) - 7, i64::MAX - 20_010] {
            let lines = (first..=i64::MAX).zip(&words).map(|(n, word)| format!("{n} {word}\n"));
            let (count, length) = put_numbered(&mut out, first, &words, |word| Some(*word));
            assert_eq!((count, &out[..length]), (words.len(), String::from_iter(lines).as_bytes()));
        }
    }
}
