//! The product of polynomials with integer coefficients.

use super::limbs::{self, cost_of_product, low_product};
use super::{Budget, Int, ProductSum, ToIndex};
use crate::failure::Result;

/// What it costs to begin a product of coefficients, and to pack and unpack one; in products of limbs.
const PAIR_COST: f64 = 25.0;
const WORD_PAIR_COST: f64 = 3.0;
const PACKING_COST: f64 = 50.0;

/// Up to this length of the shorter factor, a product that fits words is quickest on them.
const MOST_WORDS: usize = 100;

/// Exactly `length` coefficients of the product, from the constant term on. The same slice twice is
/// a square.
///
/// # Complexity
/// That of one product of integers as long as the result, or less if a factor is short or sparse.
pub fn polynomial_product(
    a: &[Int],
    b: &[Int],
    length: usize,
    budget: &Budget,
) -> Result<Vec<Int>> {
    budget.hold("a product of series", length as u64, size_of::<Int>())?;
    let zeros = |p: &[Int]| p.iter().take(length).take_while(|it| it.is(0)).count();
    let (a_zeros, b_zeros) = (zeros(a), zeros(b));
    let wanted = length.saturating_sub(a_zeros + b_zeros);
    let (a, b) = (leading(&a[a_zeros..], wanted), leading(&b[b_zeros..], wanted));
    let mut product = Vec::with_capacity(length);
    if !a.is_empty() && !b.is_empty() {
        product.resize(a_zeros + b_zeros, Int::ZERO);
        let count = wanted.min(a.len() + b.len() - 1);
        let slot = slot_bits(a, b, count);
        let limbs = |p: &[Int]| p.len() as f64 * slot as f64 / 64.0;
        let packed = cost_of_product(limbs(a), limbs(b)) + PACKING_COST * (count + 4) as f64;
        let packed = packed + 4.0 * (limbs(a) + limbs(b));
        if slot <= 64 && a.len().min(b.len()) <= MOST_WORDS {
            by_words(&mut product, a, b, count);
        } else if schoolbook_cost(a, b, count) <= packed {
            by_schoolbook(&mut product, a, b, count, budget)?;
        } else {
            by_substitution(&mut product, a, b, count, slot, budget)?;
        }
    }
    product.resize(length, Int::ZERO);
    Ok(product)
}

/// Up to `count` coefficients, of which the last is not 0.
fn leading(p: &[Int], count: usize) -> &[Int] {
    let last = p[..count.min(p.len())].iter().rposition(|it| !it.is(0));
    &p[..last.map_or(0, |last| last + 1)]
}

/// Enough for each of the first `count` coefficients of the product, with its sign. Later ones may
/// overflow, since they carry only upward; that halves the slots where coefficients grow steadily.
fn slot_bits(a: &[Int], b: &[Int], count: usize) -> u64 {
    let (mut longest, mut seen, mut most) = (0, 0, 0);
    for (i, ours) in a.iter().enumerate().rev() {
        let partners = b.len().min(count - i);
        longest = b[seen..partners].iter().map(Int::bits).fold(longest, u64::max);
        (seen, most) = (partners, most.max(ours.bits() + longest));
    }
    most + u64::from(a.len().min(b.len()).next_power_of_two().ilog2()) + 1
}

fn schoolbook_cost(a: &[Int], b: &[Int], count: usize) -> f64 {
    let (mut seen, mut cost) = (0, 0.0);
    // Of the partners so far: how many are not 0, how many are long, and their limbs.
    let (mut nonzero, mut long, mut limbs) = (0.0, 0.0, 0.0);
    for (i, ours) in a.iter().enumerate().rev().filter(|(_, it)| !it.is(0)) {
        let partners = b.len().min(count - i);
        for theirs in &b[std::mem::replace(&mut seen, partners)..partners] {
            nonzero += f64::from(!theirs.is(0));
            long += f64::from(theirs.small().is_none());
            limbs += theirs.magnitude().len() as f64;
        }
        cost += match ours.magnitude().len() {
            _ if ours.small().is_some() => WORD_PAIR_COST * nonzero + PAIR_COST * long + limbs,
            length @ ..64 => PAIR_COST * nonzero + length as f64 * limbs,
            length => nonzero * cost_of_product(length as f64, limbs / nonzero),
        };
    }
    cost
}

/// The coefficients are known to fit an `i64`.
fn by_words(product: &mut Vec<Int>, a: &[Int], b: &[Int], count: usize) {
    let (shorter, longer) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (longer, mut sums) = (Vec::from_iter(longer.iter().map(Int::clamped)), vec![0; count]);
    for (i, ours) in shorter.iter().map(Int::clamped).enumerate().filter(|(_, it)| *it != 0) {
        sums[i..].iter_mut().zip(&longer).for_each(|(sum, theirs)| *sum += ours * theirs);
    }
    product.extend(sums.into_iter().map(Int::Small));
}

fn by_schoolbook(
    product: &mut Vec<Int>,
    a: &[Int],
    b: &[Int],
    count: usize,
    budget: &Budget,
) -> Result<()> {
    let nonzero = |p: &[Int]| p.iter().filter(|it| !it.is(0)).count();
    let (sparse, dense) = if nonzero(a) <= nonzero(b) { (a, b) } else { (b, a) };
    let sparse = Vec::from_iter(sparse.iter().enumerate().filter(|(_, it)| !it.is(0)));
    let (mut sum, mut first, mut bytes) = (ProductSum::default(), 0, 0);
    for k in 0..count {
        budget.check()?;
        first += usize::from(sparse.get(first).is_some_and(|(i, _)| i + dense.len() <= k));
        for &(i, ours) in sparse[first..].iter().take_while(|(i, _)| *i <= k) {
            sum.add(ours, &dense[k - i]);
        }
        let coefficient = sum.take();
        bytes += coefficient.heap_bytes() as u64;
        budget.hold("a product of series", bytes, 1)?;
        product.push(coefficient);
    }
    Ok(())
}

/// Kronecker substitution: the coefficients are the digits of the product at x = 2^`slot`.
fn by_substitution(
    product: &mut Vec<Int>,
    a: &[Int],
    b: &[Int],
    count: usize,
    slot: u64,
    budget: &Budget,
) -> Result<()> {
    let length = (count as u64).saturating_mul(slot).div_ceil(64);
    budget.hold("a product of series", length, 4 * size_of::<u64>())?;
    let ours = value_at(a, slot);
    let theirs = (!std::ptr::eq(a, b)).then(|| value_at(b, slot));
    let theirs = theirs.as_ref().unwrap_or(&ours);
    let value = low_product(&ours.1, &theirs.1, length.index(), budget)?;
    let is_negative = ours.0 != theirs.0;

    // A digit with its top bit set is negative, and has borrowed from the next.
    let (mut digit, mut has_borrowed) = (vec![0; slot.div_ceil(64).index()], false);
    let (top, spare_bits) = (digit.len() - 1, slot.wrapping_neg() % 64);
    for start in (0..count as u64).map(|k| k * slot) {
        if slot < 127 {
            let digit = (limbs::window(&value, start) << (128 - slot)) as i128 >> (128 - slot);
            let size = digit + i128::from(std::mem::replace(&mut has_borrowed, digit < 0));
            product.push(if is_negative { -size } else { size }.into());
            continue;
        }
        for (limb, i) in digit.iter_mut().zip(0..) {
            *limb = limbs::window(&value, start + 64 * i) as u64;
        }
        digit[top] = ((digit[top] << spare_bits) as i64 >> spare_bits) as u64;
        let borrows = digit[top] >> 63 == 1;
        limbs::add_word(&mut digit, has_borrowed.into());
        if borrows {
            limbs::negate(&mut digit);
        }
        product.push(Int::from_limbs(is_negative != borrows, &digit));
        has_borrowed = borrows;
    }
    Ok(())
}

/// Whether the value at 2^`slot` is negative, and its limbs. The last coefficient is not 0, and each
/// is shorter than a slot.
fn value_at(p: &[Int], slot: u64) -> (bool, Vec<u64>) {
    let is_negative = p.last().is_some_and(Int::is_negative);
    let mut value = vec![0; (p.len() as u64 * slot / 64).index() + 2];
    let mut shifted = vec![0; (slot / 64).index() + 2];
    // From the top down, a borrow stops at the coefficient before.
    for (k, coefficient) in p.iter().enumerate().rev().filter(|(_, it)| !it.is(0)) {
        let (start, magnitude) = (k as u64 * slot, coefficient.magnitude());
        let (above, shifted) =
            (&mut value[(start / 64).index()..], &mut shifted[..=magnitude.len()]);
        limbs::shift_left(shifted, &magnitude, (start % 64) as u32);
        if coefficient.is_negative() == is_negative {
            limbs::add(above, shifted);
        } else {
            limbs::subtract(above, shifted);
        }
    }
    value.truncate(limbs::trimmed(&value).len());
    (is_negative, value)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::prelude::*;

    use super::*;
    use crate::num::limbs::testing::edgy;

    fn plain(a: &[Int], b: &[Int], length: usize) -> Vec<Int> {
        let mut product = vec![BigInt::ZERO; length];
        for (i, a) in a.iter().enumerate() {
            product.iter_mut().skip(i).zip(b).for_each(|(sum, b)| *sum += &*a.big() * &*b.big());
        }
        product.into_iter().map(Int::from).collect()
    }

    /// The coefficients may grow with their index, or shrink.
    fn polynomial() -> impl Strategy<Value = Vec<Int>> {
        let coefficient = (any::<bool>(), edgy(0..3), 0..64u64)
            .prop_map(|(is_negative, limbs, cut)| &Int::from_limbs(is_negative, &limbs) >> cut);
        (prop::collection::vec(coefficient, 0..70), prop_oneof![Just(0), -70..70i64]).prop_map(
            |(p, slope)| {
                let shift = |i: i64| (slope * if slope < 0 { i - 70 } else { i }).unsigned_abs();
                p.iter().zip(0..).map(|(it, i)| it << shift(i)).collect()
            },
        )
    }

    proptest! {
        #![proptest_config(test_support::seeded(100))]

        #[test]
        fn each_method_agrees_with_num_bigint(a in polynomial(), b in polynomial(), length in 0..150usize) {
            let budget = Budget::default();
            for b in [&a, &b] {
                prop_assert_eq!(polynomial_product(&a, b, length, &budget).unwrap(), plain(&a, b, length));
                let (a, b) = (leading(&a, length), leading(b, length));
                if [a, b].iter().all(|p| p.first().is_some_and(|it| !it.is(0))) {
                    let count = length.min(a.len() + b.len() - 1);
                    let (mut packed, mut summed) = (Vec::new(), Vec::new());
                    by_substitution(&mut packed, a, b, count, slot_bits(a, b, count), &budget).unwrap();
                    by_schoolbook(&mut summed, a, b, count, &budget).unwrap();
                    prop_assert_eq!(&packed, &plain(a, b, count));
                    prop_assert_eq!(packed, summed);
                }
            }
        }
    }

    #[test]
    fn the_largest_coefficients_fit_their_slots() {
        for (bits, sign) in (1..70).flat_map(|bits| [(bits, 1), (bits, -1)]) {
            let largest = &(&Int::ONE << bits) - 1;
            for length in [32, 256] {
                let (a, b) = (vec![largest.clone(); length], vec![&largest * sign; length]);
                let expected = (1..=length).map(|summands| &(&a[0] * &b[0]) * &summands.into());
                let found = polynomial_product(&a, &b, length, &Budget::default()).unwrap();
                assert!(found.into_iter().eq(expected), "{length} of {bits} bits");
            }
        }
    }

    #[test]
    fn a_product_that_outgrows_the_memory_is_refused() {
        let (long, budget) = (&Int::ONE << 9000, Budget { memory: 100_000, ..Budget::default() });
        for other in [1, 500] {
            let p = vec![long.clone(); 500];
            assert!(polynomial_product(&p, &p[..other], 500, &budget).unwrap_err().is_limit());
        }
    }
}
