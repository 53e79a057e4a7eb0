//! Machine words as decimal text, four digits a look-up.
//!
//! Most of the time of a b-file is spent here; docs/performance.md compares the alternatives.

const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const E16: u64 = E8 * E8;

/// The ASCII of 0000 to 9999, first digit in the low byte.
static GROUPS: [u32; E4 as usize] = {
    let mut groups = [0; E4 as usize];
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
    u64::from(GROUPS[high as usize]) | u64::from(GROUPS[low as usize]) << 32
}

/// The ASCII of a value below 10^16, with leading zeros.
#[inline(always)]
pub fn sixteen_digits(value: u64) -> [u8; 16] {
    (u128::from(eight_digits(value / E8)) | u128::from(eight_digits(value % E8)) << 64)
        .to_le_bytes()
}

/// Writes a value below 10^8. Copying 8 bytes and cutting back avoids a branch on its length.
#[inline(always)]
fn write_short(out: &mut Vec<u8>, value: u64) {
    let text = eight_digits(value);
    let zeros = ((text ^ u64::from_le_bytes(*b"00000000")) | 1 << 56).trailing_zeros() / 8;
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&(text >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

/// Appends the word in decimal.
#[inline(always)]
pub fn write_word(out: &mut Vec<u8>, word: i64) {
    if word < 0 {
        out.push(b'-');
    }
    let value = word.unsigned_abs();
    if value < E8 {
        write_short(out, value);
    } else if value < E16 {
        write_short(out, value / E8);
        out.extend_from_slice(&eight_digits(value % E8).to_le_bytes());
    } else {
        write_short(out, value / E16);
        out.extend_from_slice(&sixteen_digits(value % E16));
    }
}
