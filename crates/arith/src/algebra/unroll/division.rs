//! Exact division of a sum whose limbs have not been carried.
//!
//! It is long division from the top, with digits that are estimated and never corrected: a digit may
//! be negative or too large, and the next one makes up for it. So no carry runs along until the end.

use crate::num::{Decimal, LIMB_BASE};

const BASE: i128 = LIMB_BASE as i128;

/// With no more limbs than this in the divisor, and sums below 2^123, nothing overflows.
const MOST_LIMBS: usize = 1024;

/// A leading limb below this joins the next, so that an error of a few units hardly moves a digit.
const LEAST_LEADING: u64 = 512;

/// About (high + low/BASE)/BASE.
#[inline]
fn carry_from(high: i128, low: i128) -> i128 {
    const RECIPROCAL: i128 = (1 << 114) / BASE;
    const SQUARE: i64 = ((BASE * BASE) >> 64) as i64;
    let small = (high as u64 / LIMB_BASE) as i64 + (low >> 64) as i64 / SQUARE;
    ((i128::from((high >> 64) as i64) * RECIPROCAL) >> 50) + i128::from(small)
}

/// `None` unless the division is exact. It spoils the sums.
pub fn quotient(sums: &mut Vec<i128>, divisor: &Decimal) -> Option<Decimal> {
    let mut lower = Vec::from_iter(divisor.signed_limbs());
    let mut leading = lower.pop().filter(|_| lower.len() < MOST_LIMBS)?;
    if let Some(next) = lower.pop_if(|_| leading.unsigned_abs() < LEAST_LEADING) {
        leading = leading * LIMB_BASE as i64 + next;
    }
    let shift = leading.unsigned_abs().leading_zeros() - 1;
    let next = i128::from(lower.last().copied().unwrap_or(0));
    let reciprocal =
        ((1 << 124) / ((i128::from(leading) << shift) + (next << shift) / BASE)) as i64;

    // Each digit takes the place of the limb that it clears.
    let length = lower.len();
    sums.resize(sums.len().max(length) + 2, 0);
    let mut left = 0;
    for place in (length..sums.len()).rev() {
        let (below, top) = (|count| place.checked_sub(count).map_or(0, |it| sums[it]), sums[place]);
        let top = top + left * BASE;
        let scaled = (((top + carry_from(below(1), below(2))) << shift) >> 60) as i64;
        let digit = ((i128::from(scaled) * i128::from(reciprocal) + (1 << 63)) >> 64) as i64;
        let times = |limb: i64| i128::from(digit) * i128::from(limb);
        sums[place - length..].iter_mut().zip(&lower).for_each(|(sum, limb)| *sum -= times(*limb));
        (sums[place], left) = (digit.into(), top - times(leading));
        (left.unsigned_abs() < 1 << 70).then_some(())?;
    }
    let carried =
        |carry: i128, sum: &i128| ((carry + sum) % BASE == 0).then(|| (carry + sum) / BASE);
    (sums[..length].iter().try_fold(0, carried)? + left == 0)
        .then(|| Decimal::of_sums(&sums[length..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num::Int;

    #[test]
    fn it_undoes_a_product_and_sees_a_remainder() {
        let power = |base: i64, exponent: i64| Int::from(base).pow(&exponent.into()).unwrap();
        let mut samples = Vec::from_iter([1, 2, 511, 512, 513].map(Int::Small));
        for exponent in [15, 16, 17, 18, 19, 32, 35, 48, 800] {
            let round = power(10, exponent);
            samples.extend([&round - 1, &(&round * 512) - 1, power(7, exponent), round]);
        }
        samples.extend(samples.clone().iter().map(|it| -it));
        let decimal = |value: &Int| Decimal::from(value);
        for divisor in samples.iter().map(decimal) {
            for expected in samples.iter().chain([&Int::ZERO]).map(decimal) {
                let mut sums = Vec::new();
                super::super::add_product(&mut sums, &divisor, &expected);
                sums.push(0);
                let mut off = sums.clone();
                assert_eq!(quotient(&mut sums, &divisor), Some(expected));
                off[0] += 1;
                let is_unit = matches!(divisor.to_small(), Some(1 | -1));
                assert_eq!(quotient(&mut off, &divisor).is_some(), is_unit);
            }
        }
    }
}
