//! An integer for arithmetic: a machine word, or a shared big integer.

mod foreign;
mod gcd;
mod long;
mod operators;
mod powers;

use std::cmp::Ordering;
use std::fmt;

use long::Long;
pub use operators::product_of_words;

use super::{Limits, Term, Unlimited, check_bits, limbs, sure};
use crate::failure::Result;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i64),
    /// Only for values that are not small.
    Big(Long),
}

use Int::{Big, Small};

impl Int {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    #[inline]
    pub fn small(&self) -> Option<i64> {
        if let Small(small) = self { Some(*small) } else { None }
    }

    pub fn to_u64(&self) -> Option<u64> {
        match self {
            Small(small) => u64::try_from(*small).ok(),
            Big(big) => match *big.magnitude() {
                [word] if !big.is_negative() => Some(word),
                _ => None,
            },
        }
    }

    /// The nearest `i64`.
    #[inline]
    pub fn clamped(&self) -> i64 {
        self.small().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    #[inline]
    pub fn is(&self, small: i64) -> bool {
        self.small() == Some(small)
    }

    #[inline]
    pub fn sign(&self) -> Ordering {
        match self {
            Small(small) => small.cmp(&0),
            Big(big) if big.is_negative() => Ordering::Less,
            Big(_) => Ordering::Greater,
        }
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    pub fn is_odd(&self) -> bool {
        match self {
            Small(small) => small & 1 == 1,
            Big(big) => big.magnitude()[0] & 1 == 1,
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn compare_magnitude(&self, other: &Self) -> Ordering {
        limbs::compare(&self.magnitude(), &other.magnitude())
    }

    /// Of the absolute value.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Small(small) => u64::from(u64::BITS - small.unsigned_abs().leading_zeros()),
            Big(big) => limbs::bits(&big.magnitude()),
        }
    }

    /// Of the absolute value, roughly; for judging sizes.
    pub fn log2(&self) -> f64 {
        if let Small(small) = self {
            return (small.unsigned_abs() as f64).log2();
        }
        let cut = self.bits().saturating_sub(64);
        (limbs::window(&self.magnitude(), cut) as u64 as f64).log2() + cut as f64
    }

    /// The memory that it takes beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        if let Big(big) = self { 40 + size_of_val(&*big.magnitude()) } else { 0 }
    }

    /// The product, unless it is past the limit on digits.
    #[inline]
    pub fn times(&self, other: &Self) -> Result<Self> {
        self.times_within(other, Unlimited)
    }

    #[inline]
    pub fn times_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self> {
        if self.small().is_none() || other.small().is_none() {
            check_bits((self.bits() + other.bits()) as f64 - 2.0)?;
        }
        self.product_within(other, limits).map_err(L::failure)
    }

    /// The quotient rounded down, and the remainder. The divisor is not 0.
    #[inline]
    pub fn div_mod(&self, divisor: &Self) -> (Self, Self) {
        match (self, divisor) {
            (_, Small(1)) => (self.clone(), Self::ZERO),
            (Small(a), Small(b)) if *b > 0 => (Small(a.div_euclid(*b)), Small(a.rem_euclid(*b))),
            _ => sure(self.div_mod_in_limbs(divisor, true, Unlimited)),
        }
    }

    #[inline]
    pub fn div_floor(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (_, Small(1)) => self.clone(),
            (Small(a), Small(b @ 1..)) => Small(a.div_euclid(*b)),
            _ => sure(self.div_mod_in_limbs(divisor, false, Unlimited)).0,
        }
    }

    #[inline]
    pub fn modulo(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Small(a), Small(b @ 1..)) => Small(a.rem_euclid(*b)),
            (Big(a), Small(b @ 1..)) => {
                let rest = limbs::remainder_by_word(&a.magnitude(), b.unsigned_abs()) as i64;
                Small(if a.is_negative() && rest != 0 { b - rest } else { rest })
            }
            _ => sure(self.div_mod_in_limbs(divisor, true, Unlimited)).1,
        }
    }

    pub fn div_mod_within<L: Limits>(
        &self,
        divisor: &Self,
        limits: L,
    ) -> Result<(Self, Self), L::Stop> {
        match divisor {
            Small(_) => Ok(self.div_mod(divisor)),
            Big(_) => self.div_mod_in_limbs(divisor, true, limits),
        }
    }

    #[inline]
    pub fn div_floor_within<L: Limits>(&self, divisor: &Self, limits: L) -> Result<Self, L::Stop> {
        match divisor {
            Small(_) => Ok(self.div_floor(divisor)),
            Big(_) => Ok(self.div_mod_in_limbs(divisor, false, limits)?.0),
        }
    }

    fn div_mod_in_limbs<L: Limits>(
        &self,
        divisor: &Self,
        wants_rest: bool,
        limits: L,
    ) -> Result<(Self, Self), L::Stop> {
        let is_negative = self.is_negative() != divisor.is_negative();
        let by = divisor.magnitude();
        limbs::divide(&self.magnitude(), &by, limits, |quotient, rest| {
            let mut overflows = false;
            if is_negative && !limbs::trimmed(rest).is_empty() {
                overflows = limbs::add_word(quotient, 1);
                limbs::negate(rest);
                limbs::add(rest, &by);
            }
            let quotient = match overflows {
                true => &Small(-1) << (64 * quotient.len() as u64),
                false => Self::from_limbs(is_negative, quotient),
            };
            let rest = if wants_rest { &*rest } else { &[] };
            (quotient, Self::from_limbs(divisor.is_negative(), rest))
        })
    }

    /// 0 divides only 0.
    #[inline]
    pub fn divides(&self, multiple: &Self) -> bool {
        if self.is(0) { multiple.is(0) } else { multiple.modulo(self).is(0) }
    }

    pub fn lcm(&self, other: &Self) -> Result<Self> {
        self.lcm_within(other, Unlimited)
    }

    pub fn lcm_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self> {
        if self.is(0) {
            return Ok(Self::ZERO);
        }
        let rest =
            self.gcd_within(other, limits).and_then(|it| other.div_floor_within(&it, limits));
        Ok(self.times_within(&rest.map_err(L::failure)?, limits)?.abs())
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(small: i64) -> Self {
        Small(small)
    }
}

impl From<u64> for Int {
    #[inline]
    fn from(value: u64) -> Self {
        i128::from(value).into()
    }
}

impl From<usize> for Int {
    fn from(value: usize) -> Self {
        (value as u64).into()
    }
}

impl From<i128> for Int {
    #[inline]
    fn from(value: i128) -> Self {
        let size = value.unsigned_abs();
        let long = |_| Self::from_limbs(value < 0, &[size as u64, (size >> 64) as u64]);
        i64::try_from(value).map_or_else(long, Small)
    }
}

impl From<&Term> for Int {
    fn from(term: &Term) -> Self {
        term.to_int()
    }
}

/// The alternate form, `{:#}`, is for messages: it does not spell out a long number.
impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(small) => write!(f, "{small}"),
            Big(_) if f.alternate() && self.bits() > 200 => {
                let sign = if self.is_negative() { "-" } else { "" };
                write!(f, "{sign}(about 10^{:.0})", self.log2() * std::f64::consts::LOG10_2)
            }
            Big(_) => self.fmt_in_full(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_integer::Integer;
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    fn edgy() -> impl Strategy<Value = BigInt> {
        let long = (limbs::testing::edgy(0..5), prop_oneof![Just(1), Just(-1)]);
        prop_oneof![
            (edgy_i64(), edgy_i64(), 0..3u32).prop_map(|(a, b, e)| BigInt::from(a).pow(e) + b),
            long.prop_map(|(it, sign)| BigInt::from(limbs::testing::value(&it)) * sign),
        ]
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_long_root_is_exact_at_a_power(a in edgy(), length in 1..9u32, degree in 1..12u32) {
            let root = Int::from(a.pow(length)).abs();
            let power = (&root + 1).pow(&Small(degree.into())).unwrap();
            prop_assert_eq!(power.exact_root(degree), Some(&root + 1));
            prop_assert_eq!([power.root(degree), (&power - 1).root(degree)], [&root + 1, root]);
        }

        #[test]
        fn agrees_with_num_bigint(a in edgy(), b in edgy(), exponent in 0..70u32) {
            let (x, y) = (Int::from(a.clone()), Int::from(b.clone()));
            prop_assert_eq!(&x + &y, Int::from(&a + &b));
            prop_assert_eq!(&x - &y, Int::from(&a - &b));
            prop_assert_eq!(&x * &y, Int::from(&a * &b));
            prop_assert_eq!(x.cmp(&y), a.cmp(&b));
            prop_assert_eq!([&x << (3 * u64::from(exponent)), &x >> (3 * u64::from(exponent))], [&a << (3 * exponent), &a >> (3 * exponent)].map(Int::from));
            prop_assert_eq!(x.abs().root(exponent + 1), Int::from(x.abs().big().nth_root(exponent + 1)));
            prop_assert_eq!(x.gcd(&y), Int::from(a.gcd(&b)));
            let (power, exponent) = (a.clone().pow(exponent), Small(exponent.into()));
            prop_assert_eq!(x.pow(&exponent).unwrap(), Int::from(power.clone()));
            if !y.is(0) {
                let (quotient, rest) = a.div_mod_floor(&b);
                prop_assert_eq!((x.div_floor(&y), x.modulo(&y)), x.div_mod(&y));
                prop_assert_eq!(x.div_mod(&y), (quotient.into(), rest.into()));
                let residue = power.mod_floor(&y.abs().big());
                prop_assert_eq!(x.pow_mod(&exponent, &y.abs()), residue.into());
            }
        }
    }
}
