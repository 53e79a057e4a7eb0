//! Natural numbers as slices of 64-bit limbs, the least significant first.
//!
//! This file has the operations that take linear time.

mod divide;
mod gcd;
mod kernel;
mod multiply;
mod power_modulo;
mod square_root;
#[cfg(test)]
pub(crate) mod testing;

use std::cmp::Ordering;

pub use divide::{divide, divide_exactly, inverse_of_odd, remainder_by_word};
pub use gcd::{double_steps, gcd, gcd_of_words};
pub use kernel::add_multiple;
pub use multiply::{add_product, cost_of_product, low_product, multiply_within};
pub use power_modulo::power_modulo;
pub use square_root::square_root;

/// Lends `length` zeros, from the stack if they are few.
#[inline(always)]
pub fn with_scratch<R>(length: usize, work: impl FnOnce(&mut [u64]) -> R) -> R {
    let (mut short, mut medium, mut long);
    work(if length <= 16 {
        short = [0; 16];
        &mut short[..length]
    } else if length <= 128 {
        medium = [0; 128];
        &mut medium[..length]
    } else {
        long = vec![0; length];
        &mut long
    })
}

/// Without its leading zeros.
#[inline]
pub fn trimmed(mut limbs: &[u64]) -> &[u64] {
    while let [rest @ .., 0] = limbs {
        limbs = rest;
    }
    limbs
}

/// Of a trimmed number.
#[inline]
pub fn bits(limbs: &[u64]) -> u64 {
    limbs.last().map_or(0, |top| 64 * limbs.len() as u64 - u64::from(top.leading_zeros()))
}

/// Of numbers that are trimmed, or equally long.
#[inline]
pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// The 128 bits from bit `start` on.
#[inline(always)]
pub fn window(limbs: &[u64], start: u64) -> u128 {
    let (at, shift) = (super::ToIndex::index(start / 64), (start % 64) as u32);
    let [low, middle, high] = match limbs.get(at..).and_then(<[u64]>::first_chunk) {
        Some(&three) => three,
        None => [0, 1, 2].map(|i| limbs.get(at.saturating_add(i)).copied().unwrap_or(0)),
    };
    join((join(low, middle) >> shift) as u64, (join(middle, high) >> shift) as u64)
}

#[inline(always)]
pub fn join(low: u64, high: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// Adds a number that is no longer, and returns the carry.
#[inline]
pub fn add(sum: &mut [u64], other: &[u64]) -> bool {
    let (low, high) = sum.split_at_mut(other.len());
    kernel::add_or_subtract::<false>(low, other) && add_word(high, 1)
}

/// Subtracts a number that is no longer, and returns the borrow.
#[inline]
pub fn subtract(rest: &mut [u64], other: &[u64]) -> bool {
    let (low, high) = rest.split_at_mut(other.len());
    kernel::add_or_subtract::<true>(low, other) && subtract_word(high, 1)
}

#[inline]
pub fn add_word(sum: &mut [u64], mut word: u64) -> bool {
    sum.iter_mut().all(|limb| {
        let carry;
        (*limb, carry) = limb.overflowing_add(std::mem::replace(&mut word, 1));
        carry
    })
}

#[inline]
pub fn subtract_word(rest: &mut [u64], mut word: u64) -> bool {
    rest.iter_mut().all(|limb| {
        let borrow;
        (*limb, borrow) = limb.overflowing_sub(std::mem::replace(&mut word, 1));
        borrow
    })
}

/// Writes |a - b| over zeros, and says whether b is the larger.
#[inline]
pub fn difference(out: &mut [u64], a: &[u64], b: &[u64]) -> bool {
    let (a, b) = (trimmed(a), trimmed(b));
    let is_negative = compare(a, b).is_lt();
    let (larger, smaller) = if is_negative { (b, a) } else { (a, b) };
    out[..larger.len()].copy_from_slice(larger);
    subtract(out, smaller);
    is_negative
}

/// The two's complement.
pub fn negate(limbs: &mut [u64]) {
    limbs.iter_mut().for_each(|limb| *limb = !*limb);
    add_word(limbs, 1);
}

/// Multiplies by `factor`, adds `carry`, and returns the limb that does not fit.
#[inline]
pub fn scale(limbs: &mut [u64], factor: u64, mut carry: u64) -> u64 {
    for limb in limbs {
        (*limb, carry) = limb.carrying_mul(factor, carry);
    }
    carry
}

/// Writes the number times 2^`shift` into one limb more. The shift is below 64.
#[inline]
pub fn shift_left(out: &mut [u64], limbs: &[u64], shift: u32) {
    let spilled = |limb: u64| limb >> 1 >> (63 - shift);
    let Some((&low, above)) = limbs.split_first() else { return };
    out[0] = low << shift;
    for ((out, &limb), &below) in out[1..].iter_mut().zip(above).zip(limbs) {
        *out = limb << shift | spilled(below);
    }
    out[limbs.len()] = spilled(limbs[above.len()]);
}

/// Divides by 2^`shift`, which is below 2^64.
#[inline]
pub fn shift_right(limbs: &mut [u64], shift: u32) {
    for i in 1..limbs.len() {
        limbs[i - 1] = limbs[i - 1] >> shift | limbs[i] << 1 << (63 - shift);
    }
    if let Some(top) = limbs.last_mut() {
        *top >>= shift;
    }
}
