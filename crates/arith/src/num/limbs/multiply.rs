//! The one place that chooses how to multiply: schoolbook, Karatsuba's method, or a transform.
//!
//! The thresholds are the same on every processor, so the steps that a budget counts are too.

use super::kernel::{add_schoolbook, square_schoolbook};
use super::{add, difference, subtract, trimmed, with_scratch};
use crate::failure::Result;
use crate::num::transform::{self, Operands};
use crate::num::{Budget, Limits, WATCHED_FROM};

/// The limbs of the shorter factor from which each method is the quickest, measured on a Zen 3.
const KARATSUBA_FROM: usize = 40;
const KARATSUBA_SQUARE_FROM: usize = 64;
const TRANSFORM_FROM: usize = 200;

/// A factor that is so many times as long as the other is halved, to keep the transforms short.
const LOPSIDED: usize = 16;

/// Writes `a * b` over as many zeros as both have limbs. The same slice twice is a square.
///
/// # Complexity
/// M(n) = O(n log n) for n limbs.
#[inline]
pub fn multiply(out: &mut [u64], a: &[u64], b: &[u64]) {
    let (a, b) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    match a.len() {
        ..KARATSUBA_SQUARE_FROM if std::ptr::eq(a, b) => square_schoolbook(out, a),
        ..KARATSUBA_FROM => add_schoolbook(out, a, b),
        _ => multiply_long(out, a, b),
    }
}

/// As `multiply`. A long product heeds the limits.
#[inline]
pub fn multiply_within<L: Limits>(
    out: &mut [u64],
    a: &[u64],
    b: &[u64],
    limits: L,
) -> Result<(), L::Stop> {
    let is_long = a.len().min(b.len()) >= TRANSFORM_FROM && out.len() >= WATCHED_FROM;
    limits.run(|budget| {
        match budget.filter(|_| is_long) {
            Some(budget) => out.copy_from_slice(&low_product(a, b, out.len(), budget)?),
            None => multiply(out, a, b),
        }
        Ok(())
    })
}

/// Adds `a * b` to a number with room for the result.
#[inline]
pub fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    let (a, b) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if a.len() < KARATSUBA_FROM { add_schoolbook(sum, a, b) } else { add_long_product(sum, a, b) }
}

/// The lowest `length` limbs of `a * b`, on the threads of the budget and within its limits.
pub fn low_product(a: &[u64], b: &[u64], length: usize, budget: &Budget) -> Result<Vec<u64>> {
    let (a, b) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (a, b) = (&a[..a.len().min(length)], &b[..b.len().min(length)]);
    let operands = Operands::binary(a, b);
    let mut out;
    budget.check()?;
    let is_balanced = b.len() <= LOPSIDED * a.len().max(TRANSFORM_FROM);
    if is_balanced && a.len() < TRANSFORM_FROM {
        out = vec![0; length.max(a.len() + b.len())];
        multiply(&mut out[..a.len() + b.len()], a, b);
        out.truncate(length);
    } else if is_balanced && operands.fit(budget.memory / 2) {
        out = vec![0; length];
        transform::multiply(&mut out, operands, Some(budget))?;
    } else {
        let (low, high) = b.split_at(b.len() / 2);
        out = low_product(a, low, length, budget)?;
        let rest = (length - low.len()).min(a.len() + high.len());
        add(&mut out[low.len()..], &low_product(a, high, rest, budget)?);
    }
    Ok(out)
}

/// Roughly, in products of two limbs.
pub fn cost_of_product(a: f64, b: f64) -> f64 {
    let shorter = a.min(b).max(1.0);
    let karatsuba = a * b * (KARATSUBA_FROM as f64 / shorter).powf(0.35).min(1.0);
    karatsuba.min(5.0 * (a + b) * (a + b + 1024.0).log2())
}

#[inline(never)]
fn add_long_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    with_scratch(a.len() + b.len(), |product| {
        multiply_long(product, a, b);
        add(sum, trimmed(product));
    });
}

/// `a` is the shorter.
fn multiply_long(out: &mut [u64], a: &[u64], b: &[u64]) {
    let (half, operands) = (b.len().div_ceil(2), Operands::binary(a, b));
    if a.len() >= TRANSFORM_FROM && b.len() <= LOPSIDED * a.len() && operands.fit(u64::MAX) {
        // Only a budget can make it fail.
        let _ = transform::multiply(out, operands, None);
    } else if a.len() <= half {
        multiply(&mut out[..a.len() + half], a, &b[..half]);
        add_product(&mut out[half..], a, &b[half..]);
    } else {
        karatsuba(out, a, b, half);
    }
}

/// a0*b1 + a1*b0 = a0*b0 + a1*b1 - (a0 - a1)*(b0 - b1).
fn karatsuba(out: &mut [u64], a: &[u64], b: &[u64], half: usize) {
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
    let (low, high) = out.split_at_mut(2 * half);
    multiply(low, a0, b0);
    multiply(high, a1, b1);
    with_scratch(4 * half + 1, |scratch| {
        let (cross, middle) = scratch.split_at_mut(2 * half);
        let (ours, theirs) = middle[..2 * half].split_at_mut(half);
        let is_ours_negative = difference(ours, a0, a1);
        let (is_negative, theirs) = match std::ptr::eq(a, b) {
            true => (false, &*ours),
            false => (is_ours_negative != difference(theirs, b0, b1), &*theirs),
        };
        multiply(cross, ours, theirs);
        middle[..2 * half].copy_from_slice(&out[..2 * half]);
        add(middle, &out[2 * half..]);
        if is_negative {
            add(middle, cross)
        } else {
            subtract(middle, cross)
        };
        add(&mut out[half..], trimmed(middle));
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;
    use crate::context::Interruption;

    fn factor() -> impl Strategy<Value = Vec<u64>> {
        let around = |length: usize| edgy(length - 3..length + 3);
        let thresholds = [KARATSUBA_FROM, KARATSUBA_SQUARE_FROM, TRANSFORM_FROM].map(around);
        prop_oneof![
            edgy(0..100),
            edgy(100..900),
            edgy(3100..3400),
            prop::strategy::Union::new(thresholds)
        ]
    }

    proptest! {
        #![proptest_config(test_support::seeded(150))]

        #[test]
        fn agrees_with_num_bigint(a in factor(), b in factor()) {
            for b in [&a, &b] {
                let mut out = vec![0; a.len() + b.len()];
                multiply(&mut out, &a, b);
                prop_assert_eq!(value(&out), value(&a) * value(b));
            }
        }

        #[test]
        fn the_low_limbs_are_the_same_in_little_memory(
            a in factor(), b in factor(), length in 0..5000usize, memory in 0..200_000u64
        ) {
            let low = low_product(&a, &b, length, &Budget { memory, ..Budget::default() });
            let mut expected = (value(&a) * value(&b)).to_u64_digits();
            expected.resize(length, 0);
            prop_assert_eq!(low.unwrap(), expected);
        }
    }

    #[test]
    fn a_long_product_can_be_interrupted() {
        let (budget, long) = (Budget::default(), vec![1; 20_000]);
        budget.context.interrupt(Interruption::CtrlC);
        assert!(low_product(&long, &long, 40_000, &budget).is_err());
    }
}
