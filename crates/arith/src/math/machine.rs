//! Functions of machine integers. Each gives `None` if its value does not fit, or there is none.

use num_integer::Integer;
use num_traits::{CheckedNeg, CheckedRem, PrimInt, Signed};

use crate::num::ToIndex;

/// Bit r is set if r is a square modulo 64, which most numbers are not.
const SQUARES_MODULO_64: u64 = 0x0202_0212_0203_0213;

/// `i64` or `i128`.
pub trait MachineInt: PrimInt + Signed + CheckedNeg + CheckedRem + Integer + Into<i128> {
    fn of(value: i64) -> Self;
}

impl MachineInt for i64 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value
    }
}

impl MachineInt for i128 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value.into()
    }
}

#[inline(always)]
pub fn power<T: MachineInt>(base: T, exponent: T) -> Option<T> {
    match exponent.to_i64()? {
        1 => Some(base),
        2 => base.checked_mul(&base),
        _ if base == T::of(-1) => Some(if exponent.is_odd() { base } else { T::one() }),
        exponent => long_power(base, exponent),
    }
}

#[inline(never)]
fn long_power<T: MachineInt>(base: T, exponent: i64) -> Option<T> {
    num_traits::checked_pow(base, exponent.try_into().ok()?)
}

/// factor*base^exponent, for an exponent as small as that of a prime factor.
#[inline]
pub fn times_power<T: MachineInt>(factor: T, base: T, exponent: T) -> Option<T> {
    (0..exponent.to_i64()?).try_fold(factor, |product, _| product.checked_mul(&base))
}

/// 1 + base + ... + base^exponent.
#[inline]
pub fn geometric_sum<T: MachineInt>(base: T, exponent: T) -> Option<T> {
    let one = T::one();
    (0..exponent.to_i64()?).try_fold(one, |sum, _| sum.checked_mul(&base)?.checked_add(&one))
}

#[inline]
pub fn factorial<T: MachineInt>(n: T) -> Option<T> {
    let n = n.to_i64().filter(|&n| n >= 0)?;
    (1..=n).try_fold(T::one(), |product, factor| product.checked_mul(&T::of(factor)))
}

/// For n >= 0.
#[inline]
pub fn binomial<T: MachineInt>(n: T, k: T) -> Option<T> {
    let n = Some(n).filter(|n| !n.is_negative())?;
    if k.is_negative() || k > n {
        return Some(T::zero());
    }
    let falling =
        |count| (0..count).try_fold(T::one(), |product, i| product.checked_mul(&(n - T::of(i))));
    match k.min(n - k).to_i64()? {
        2 if let Some(product) = falling(2) => Some(product / T::of(2)),
        3 if let Some(product) = falling(3) => Some(product / T::of(6)),
        k => (0..k).try_fold(T::one(), |product, i| {
            Some(product.checked_mul(&(n - T::of(i)))? / T::of(i + 1))
        }),
    }
}

#[inline]
pub fn gcd(a: i64, b: i64) -> Option<i64> {
    let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
    let (small, large) = (a.min(b), a.max(b));
    // The binary gcd removes a bit a step, so one division first pays if the sizes differ.
    large.checked_rem(small).map_or(large, |rest| small.gcd(&rest)).try_into().ok()
}

#[inline]
pub fn is_square(n: i128) -> bool {
    n >= 0 && SQUARES_MODULO_64 >> (n & 63) & 1 == 1 && n.isqrt().pow(2) == n
}

#[inline]
pub fn is_cube(n: i128) -> bool {
    num_integer::cbrt(n.unsigned_abs()).pow(3) == n.unsigned_abs()
}

/// Least significant first.
#[inline]
pub fn digits(mut n: i64, base: i64) -> Option<impl Iterator<Item = i64>> {
    let mut is_first = true;
    (n >= 0 && base > 1).then_some(std::iter::from_fn(move || {
        let (rest, digit) = if base == 10 { (n / 10, n % 10) } else { (n / base, n % base) };
        // Even 0 has one digit.
        let has_digit = is_first | (n > 0);
        (is_first, n) = (false, rest);
        has_digit.then_some(digit)
    }))
}

/// Appends the digits that `split` takes off the end of n, with the most significant first.
#[inline]
pub fn append_peeled(
    mut n: i64,
    list: &mut Vec<i64>,
    mut split: impl FnMut(i64) -> Option<(i64, i64)>,
) -> Option<()> {
    let start = list.len();
    while list.len() == start || n != 0 {
        let digit;
        (n, digit) = split(n)?;
        list.push(digit);
    }
    list[start..].reverse();
    Some(())
}

/// The radices start with that of the last digit.
#[inline]
pub fn append_mixed_digits(
    n: i64,
    radices: impl IntoIterator<Item = i64>,
    list: &mut Vec<i64>,
) -> Option<()> {
    let mut radices = radices.into_iter();
    append_peeled(Some(n).filter(|&n| n >= 0)?, list, |rest| {
        radices.next().map(|radix| (rest / radix, rest % radix))
    })
}

pub fn append_zeckendorf(n: i64, list: &mut Vec<i64>) -> Option<()> {
    let (mut rest, mut place, mut above) = (u64::try_from(n).ok()?, 1, 2);
    while above <= rest {
        (place, above) = (above, place + above);
    }
    while place < above {
        list.push((place <= rest).into());
        rest = rest.checked_sub(place).unwrap_or(rest);
        (place, above) = (above - place, place);
    }
    Some(())
}

#[inline]
pub fn reverse(n: i64, base: i64) -> Option<i64> {
    digits(n, base)?.try_fold(0i64, |value, digit| value.checked_mul(base)?.checked_add(digit))
}

/// The digits of m, and then those of n.
#[inline]
pub fn concatenation(m: i64, n: i64, base: i64) -> Option<i64> {
    let m = Some(m).filter(|&m| m >= 0)?;
    digits(n, base)?.try_fold(m, |shifted, _| shifted.checked_mul(base))?.checked_add(n)
}

/// The prime factors of a positive number in increasing order, each with its exponent.
pub fn factors(n: i64) -> impl Iterator<Item = (i64, i64)> {
    let factors = super::factoring::word::factors(n.unsigned_abs());
    factors.into_iter().map(|(prime, exponent)| (prime as i64, exponent as i64))
}

/// Appends, in increasing order, the divisors of the number that has these factors.
#[inline]
pub fn append_divisors(factors: &[(i64, i64)], list: &mut Vec<i64>) {
    let start = list.len();
    list.push(1);
    for &(prime, exponent) in factors {
        for earlier in start..start + (list.len() - start) * exponent.index() {
            list.push(list[earlier] * prime);
        }
    }
    if factors.len() > 1 {
        list[start..].sort_unstable();
    }
}
