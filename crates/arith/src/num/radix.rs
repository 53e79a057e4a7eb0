//! Between binary limbs and decimal ones.
//!
//! Neither direction divides a long number: each multiplies in the base that it converts to.

use std::cell::RefCell;

use num_modular::Normalized2by1Divisor;

use super::decimal::BASE;
use super::limbs::{self, join, trimmed};
use super::transform::{Operands, convolve, transform_bytes};
use super::{Int, Limits, WATCHED_FROM};

/// Up to so many binary limbs are converted by the table of their place values.
const SHORT: usize = 64;

/// The decimal limbs of the shorter factor from which a transform is quicker.
const TRANSFORM_FROM: usize = 100;

/// Row j has the decimal limb j of each power of 2^64.
static PLACE_VALUES: [[u64; SHORT]; decimal_length(SHORT)] = {
    let (mut table, mut i) = ([[0; SHORT]; decimal_length(SHORT)], 1);
    table[0][0] = 1;
    while i < SHORT {
        let (mut carry, mut j) = (0, 0);
        while j < table.len() {
            carry += (table[j][i - 1] as u128) << 64;
            table[j][i] = (carry % BASE as u128) as u64;
            carry /= BASE as u128;
            j += 1;
        }
        i += 1;
    }
    table
};

thread_local! {
    /// Entry k is 2^(64 * SHORT * 2^k), in decimal.
    static SQUARES: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
}

/// A decimal limb holds over 53 bits.
const fn decimal_length(limbs: usize) -> usize {
    (64 * limbs).div_ceil(53)
}

/// The result is trimmed.
///
/// # Complexity
/// O(M(n) log n) for n limbs.
pub fn to_decimal<L: Limits>(binary: &[u64], limits: L) -> Result<Vec<u64>, L::Stop> {
    if let [low, high] = *binary {
        return Ok(of_wide(join(low, high)));
    } else if binary.len() <= SHORT {
        return Ok(by_table(binary));
    }
    // The last product is as long as the result, and its transform is not cut up.
    let length = decimal_length(binary.len());
    limits.run(|budget| match budget.filter(|_| length >= WATCHED_FROM) {
        Some(budget) => {
            budget.hold("printing such long numbers", 1, transform_bytes(length) + 32 * length)
        }
        None => Ok(()),
    })?;
    SQUARES.with_borrow_mut(|squares| {
        while SHORT << squares.len() < binary.len() {
            squares.push(match squares.last() {
                Some(last) => multiply_add(last, last, &[], limits)?,
                None => multiply_add(&by_table(&[u64::MAX; SHORT]), &[1], &[1], limits)?,
            });
        }
        by_halves(binary, squares, limits)
    })
}

/// The result is trimmed.
pub fn of_wide(mut wide: u128) -> Vec<u64> {
    let (low, middle) = (carried(&mut wide, 0), carried(&mut wide, 0));
    trim(vec![low, middle, wide as u64])
}

/// # Complexity
/// O(M(n) log n) for n limbs.
pub fn to_binary(is_negative: bool, decimal: &[u64]) -> Int {
    fn by_halves(decimal: &[u64], squares: &[Int]) -> Int {
        let Some((square, smaller)) = squares.split_last() else {
            return Int::build(decimal.len(), |out| {
                for (length, &limb) in decimal.iter().rev().enumerate() {
                    out[length] = limbs::scale(&mut out[..length], BASE, limb);
                }
                false
            });
        };
        let (low, high) = decimal.split_at(decimal.len().min(SHORT << smaller.len()));
        &(&by_halves(high, smaller) * square) + &by_halves(low, smaller)
    }
    let mut squares = Vec::new();
    while SHORT << squares.len() < decimal.len() {
        let first = || (0..SHORT).fold(Int::ONE, |power, _| &power * BASE as i64);
        squares.push(squares.last().map_or_else(first, |last| last * last));
    }
    let size = by_halves(decimal, &squares);
    if is_negative { -&size } else { size }
}

fn by_halves<L: Limits>(
    binary: &[u64],
    squares: &[Vec<u64>],
    limits: L,
) -> Result<Vec<u64>, L::Stop> {
    if binary.len() <= SHORT {
        return Ok(by_table(binary));
    }
    let level = super::ToIndex::index(((binary.len() - 1) / SHORT).ilog2());
    let (low, high) = binary.split_at(SHORT << level);
    let (high, low) = (by_halves(high, squares, limits)?, by_halves(low, squares, limits)?);
    multiply_add(&high, &squares[level], &low, limits)
}

fn by_table(binary: &[u64]) -> Vec<u64> {
    let mut carry = 0;
    let limb = |(j, row): (usize, &[u64; SHORT])| {
        // Lower powers do not reach this row.
        let first = (53 * j / 64).min(binary.len());
        carried(&mut carry, dot(binary[first..].iter().zip(&row[first..])))
    };
    let rows = &PLACE_VALUES[..decimal_length(binary.len())];
    trim(rows.iter().enumerate().map(limb).collect())
}

/// a*b + addend, all in decimal. The addend is no longer than a and b together.
fn multiply_add<L: Limits>(
    a: &[u64],
    b: &[u64],
    addend: &[u64],
    limits: L,
) -> Result<Vec<u64>, L::Stop> {
    let (length, mut carry) = (a.len() + b.len() + 1, 0);
    let mut out = Vec::with_capacity(length);
    let mut push = |out: &mut Vec<u64>, column: u128| {
        let added = addend.get(out.len()).copied().unwrap_or(0);
        out.push(carried(&mut carry, column + u128::from(added)));
    };
    // A column of 2^21 products fits 128 bits.
    let operands = Operands::of_limbs(a, b);
    if (TRANSFORM_FROM..1 << 21).contains(&a.len().min(b.len())) && operands.fit(u64::MAX) {
        let take = |[low, high, _]: [u64; 3]| push(&mut out, join(low, high));
        limits.run(|budget| convolve(operands, length, budget, take))?;
    }
    for k in out.len()..length {
        let (first, end) = ((k + 1).saturating_sub(b.len()).min(a.len()), a.len().min(k + 1));
        let partners = &b[..b.len().min(k + 1 - first)];
        push(&mut out, dot(a[first..end].iter().zip(partners.iter().rev())));
    }
    Ok(trim(out))
}

#[inline(always)]
fn dot<'a>(pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u128 {
    pairs.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum()
}

/// Adds a column to the carry, and takes a decimal limb out of it.
#[inline(always)]
fn carried(carry: &mut u128, column: u128) -> u64 {
    const SHIFT: u32 = BASE.leading_zeros();
    const DIVISOR: Normalized2by1Divisor<u64> = Normalized2by1Divisor::<u64>::new(BASE << SHIFT);
    let total = *carry + column;
    let high = (total >> 64) as u64;
    let (quotient, rest) = DIVISOR.div_rem_2by1(join(total as u64, high % BASE) << SHIFT);
    *carry = join(quotient, high / BASE);
    rest >> SHIFT
}

fn trim(mut limbs: Vec<u64>) -> Vec<u64> {
    limbs.truncate(trimmed(&limbs).len());
    limbs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::num::limbs::testing::{edgy, value};
    use crate::num::{Int, Term};

    proptest! {
        #![proptest_config(test_support::seeded(200))]

        #[test]
        fn agrees_with_num_bigint(limbs in prop_oneof![edgy(0..70), edgy(125..132), edgy(0..1100)]) {
            let (int, text) = (Int::from_limbs(false, &limbs), value(&limbs).to_string());
            prop_assert_eq!(&int.to_string(), &text);
            prop_assert_eq!(Int::from(&text.parse::<Term>().unwrap()), int);
        }
    }
}
