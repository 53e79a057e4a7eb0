//! The greatest common divisor, in quadratic time.

use super::{bits, compare, divide, trimmed, window, with_scratch};
use crate::num::Unlimited;

/// `[a, b, c, d]` takes (x, y) to (a*x - b*y, d*y - c*x). Its determinant is 1, so the gcd stays.
type Steps = [u64; 4];

const NO_STEPS: Steps = [1, 0, 0, 1];

/// Lends the gcd of two trimmed numbers. This is Lehmer's method (Knuth, TAOCP 2, Algorithm 4.5.2 L)
/// on the two leading limbs, so that a pass over the numbers removes about 60 bits.
///
/// # Complexity
/// O(n^2) for n limbs.
pub fn gcd<R>(a: &[u64], b: &[u64], then: impl FnOnce(&[u64]) -> R) -> R {
    let length = a.len().max(b.len()).max(1);
    with_scratch(2 * length, |scratch| {
        let (mut x, mut y) = scratch.split_at_mut(length);
        x[..a.len()].copy_from_slice(a);
        y[..b.len()].copy_from_slice(b);
        loop {
            if compare(x, y).is_lt() {
                (x, y) = (y, x);
            }
            let length = trimmed(x).len();
            (x, y) = (&mut x[..length], &mut y[..length]);
            match trimmed(y) {
                [] => return then(x),
                &[word] if length == 1 => return then(&[gcd_of_words(word, x[0])]),
                _ => reduce(x, y),
            }
        }
    })
}

/// One division evens the sizes. Stein's binary method follows, with no branch but the loop's.
pub fn gcd_of_words(a: u64, b: u64) -> u64 {
    let small = a.min(b);
    let Some(rest @ 1..) = a.max(b).checked_rem(small) else {
        return if small == 0 { a | b } else { small };
    };
    let (mut x, mut y) = (small >> small.trailing_zeros(), rest >> rest.trailing_zeros());
    while x != y {
        (x, y) = (x.min(y), x.abs_diff(y) >> x.wrapping_sub(y).trailing_zeros());
    }
    x << (small | rest).trailing_zeros()
}

/// `x` is the larger, and has at least two limbs.
fn reduce(x: &mut [u64], y: &mut [u64]) {
    let [a, b, c, d] = double_steps([&*x, &*y].map(|limbs| match bits(x) {
        bits @ ..128 => window(limbs, 0) << (128 - bits),
        bits => window(limbs, bits - 128),
    }));
    if [a, b, c, d] == NO_STEPS {
        return with_scratch(x.len(), |rest| {
            let Ok(()) = divide(x, trimmed(y), Unlimited, |_, found| {
                rest[..found.len()].copy_from_slice(found)
            });
            x.copy_from_slice(rest);
        });
    }
    let times = |factor: u64, limb: u64| (u128::from(factor) * u128::from(limb)) as i128;
    let (mut ours, mut theirs) = (0, 0);
    for (x, y) in x.iter_mut().zip(y) {
        ours = (ours >> 64) + times(a, *x) - times(b, *y);
        theirs = (theirs >> 64) + times(d, *y) - times(c, *x);
        (*x, *y) = (ours as u64, theirs as u64);
    }
}

/// Two rounds of `steps`, with entries below 2^62. After the first, both heads exceed 2^96 and are
/// off by under 2^31, which is a quarter of the last bit that the second round sees.
pub fn double_steps([x, y]: [u128; 2]) -> Steps {
    let first @ [a, b, c, d] = steps((x >> 64) as u64, (y >> 64) as u64);
    if first == NO_STEPS {
        return first;
    }
    let combined = |a: u64, x: u128, b: u64, y: u128| {
        x.wrapping_mul(a.into()).wrapping_sub(y.wrapping_mul(b.into()))
    };
    let (x, y) = (combined(a, x, b, y), combined(d, y, c, x));
    let cut = 64 - (x | y).leading_zeros();
    let [e, f, g, h] = steps((x >> cut) as u64, (y >> cut) as u64);
    [e * a + f * c, e * b + f * d, g * a + h * c, g * b + h * d]
}

/// Euclid's steps for as long as both numbers stay above 2^33. The entries are then below 2^31, so
/// the bits that were cut off cannot make a result negative.
fn steps(mut x: u64, mut y: u64) -> Steps {
    const LEAST: u64 = 1 << 33;
    let [mut a, mut b, mut c, mut d] = NO_STEPS;
    while x.min(y) >= LEAST {
        let (quotient, rest) = (x / y, x % y);
        if rest < LEAST {
            break;
        }
        (x, a, b) = (rest, a + quotient * c, b + quotient * d);
        let (quotient, rest) = (y / x, y % x);
        if rest < LEAST {
            break;
        }
        (y, c, d) = (rest, c + quotient * a, d + quotient * b);
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;
    use proptest::prelude::*;

    use super::super::testing::{edgy, value};
    use super::*;

    proptest! {
        #![proptest_config(test_support::seeded(1500))]

        #[test]
        fn agrees_with_num_bigint(a in edgy(0..12), b in edgy(0..12), common in edgy(0..5)) {
            let [a, b] = [a, b].map(|it| value(&it) * (value(&common) + 1u8));
            prop_assert_eq!(gcd(&a.to_u64_digits(), &b.to_u64_digits(), value), a.gcd(&b));
        }
    }
}
