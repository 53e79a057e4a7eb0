//! An integer for arithmetic: a machine word, or a shared big integer.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Pow, ToPrimitive};

use super::gcd::big_gcd;
use super::{Term, ToIndex, check_bits};
use crate::failure::Result;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i64),
    /// Only for values that are not small.
    Big(Arc<BigInt>),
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
            Small(small) => small.to_u64(),
            Big(big) => big.to_u64(),
        }
    }

    /// The nearest `i64`.
    pub fn clamped(&self) -> i64 {
        self.small().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    pub fn big(&self) -> Cow<'_, BigInt> {
        match self {
            Small(small) => Cow::Owned((*small).into()),
            Big(big) => Cow::Borrowed(big),
        }
    }

    #[inline]
    pub fn is(&self, small: i64) -> bool {
        self.small() == Some(small)
    }

    #[inline]
    pub fn sign(&self) -> Ordering {
        match self {
            Small(small) => small.cmp(&0),
            Big(big) => big.sign().cmp(&Sign::NoSign),
        }
    }

    pub fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    pub fn is_odd(&self) -> bool {
        match self {
            Small(small) => small & 1 == 1,
            Big(big) => big.is_odd(),
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Of the absolute value.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Small(small) => u64::from(u64::BITS - small.unsigned_abs().leading_zeros()),
            Big(big) => big.bits(),
        }
    }

    /// Of the absolute value, roughly; for judging sizes.
    pub fn log2(&self) -> f64 {
        if let Small(small) = self {
            return (small.unsigned_abs() as f64).log2();
        }
        let cut = self.bits().saturating_sub(64);
        (self.big().magnitude() >> cut).to_f64().unwrap_or(1.0).log2() + cut as f64
    }

    /// The memory that it takes beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        if let Big(big) = self { 64 + big.bits().index() / 8 } else { 0 }
    }

    /// The product, unless it is past the limit on digits.
    #[inline]
    pub fn times(&self, other: &Self) -> Result<Self> {
        if self.small().is_none() || other.small().is_none() {
            check_bits((self.bits() + other.bits()) as f64 - 2.0)?;
        }
        Ok(self * other)
    }

    /// The quotient rounded down, and the remainder. The divisor is not 0.
    #[inline]
    pub fn div_mod(&self, divisor: &Self) -> (Self, Self) {
        match (self, divisor) {
            (_, Small(1)) => (self.clone(), Self::ZERO),
            (Small(a), Small(b)) if *b > 0 => (Small(a.div_euclid(*b)), Small(a.rem_euclid(*b))),
            _ => {
                let (quotient, rest) = self.big().div_mod_floor(&divisor.big());
                (quotient.into(), rest.into())
            }
        }
    }

    #[inline]
    pub fn div_floor(&self, divisor: &Self) -> Self {
        self.div_mod(divisor).0
    }

    #[inline]
    pub fn modulo(&self, divisor: &Self) -> Self {
        self.div_mod(divisor).1
    }

    /// 0 divides only 0.
    #[inline]
    pub fn divides(&self, multiple: &Self) -> bool {
        if self.is(0) { multiple.is(0) } else { multiple.modulo(self).is(0) }
    }

    pub fn gcd(&self, other: &Self) -> Self {
        match (self, other) {
            (Small(a), Small(b)) => a.unsigned_abs().gcd(&b.unsigned_abs()).into(),
            (Small(1), _) | (_, Small(1)) => Self::ONE,
            _ => big_gcd(&self.big(), &other.big()).into(),
        }
    }

    pub fn lcm(&self, other: &Self) -> Result<Self> {
        if self.is(0) {
            return Ok(Self::ZERO);
        }
        Ok(self.times(&other.div_floor(&self.gcd(other)))?.abs())
    }

    /// The exponent is not negative.
    pub fn pow(&self, exponent: &Self) -> Result<Self> {
        let e = exponent.small().and_then(|exponent| u32::try_from(exponent).ok());
        if let Some(small) = self.small().zip(e).and_then(|(base, e)| base.checked_pow(e)) {
            return Ok(Small(small));
        }
        match self {
            Small(0 | 1) => Ok(self.clone()),
            Small(-1) => Ok(Small(if exponent.is_odd() { -1 } else { 1 })),
            _ => {
                let exponent = exponent.clamped().unsigned_abs();
                check_bits(self.log2() * exponent as f64)?;
                // The factors 2 of a short base are only a shift.
                let twos = self.small().map_or(0, i64::trailing_zeros);
                let odd_part = Pow::pow(&*self.big() >> twos, exponent);
                Ok((odd_part << (u64::from(twos) * exponent)).into())
            }
        }
    }

    /// The exponent is not negative, and the modulus is positive.
    pub fn pow_mod(&self, exponent: &Self, modulus: &Self) -> Self {
        let base = self.modulo(modulus);
        let (Small(base), &Small(mut exponent), Small(modulus)) = (&base, exponent, modulus) else {
            if modulus.is(1) {
                return Self::ZERO;
            }
            let [base, exponent, modulus] = [&base, exponent, modulus].map(Self::big);
            return BigInt::from(super::dashu::pow_mod(
                base.magnitude(),
                exponent.magnitude(),
                modulus.magnitude(),
            ))
            .into();
        };
        let (mut base, modulus) = (*base as u128, *modulus as u128);
        let mut power = 1 % modulus;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = power * base % modulus;
            }
            (base, exponent) = (base * base % modulus, exponent >> 1);
        }
        Small(power as i64)
    }

    /// The root of a number that is not negative, rounded down. The degree is positive.
    pub fn root(&self, degree: u32) -> Self {
        match self {
            Small(small) if degree == 2 => Small(small.unsigned_abs().isqrt() as i64),
            _ => root(&self.abs().big(), degree).into(),
        }
    }

    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        let root = self.root(degree);
        (root.pow(&Small(degree.into())).ok()? == *self).then_some(root)
    }
}

/// The leading half of a long root is that of a shorter number, and one Newton step gives the rest.
/// num-bigint takes all its steps at full length.
fn root(n: &BigInt, degree: u32) -> BigInt {
    let Some(half @ 64..) = (n.bits() / u64::from(degree) / 2).checked_sub(20) else {
        return n.nth_root(degree);
    };
    let above: BigInt = (root(&(n >> (half * u64::from(degree))), degree) + 1) << half;
    let mut root = (n / Pow::pow(&above, degree - 1) + &above * (degree - 1)) / degree;
    while Pow::pow(&root, degree) > *n {
        root -= 1;
    }
    root
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                match (self, other) {
                    (Small(a), Small(b)) => i128::from(*a).$method(i128::from(*b)).into(),
                    (Big(a), Small(b)) => (&**a).$method(b).into(),
                    (Small(a), Big(b)) => a.$method(&**b).into(),
                    (Big(a), Big(b)) => (&**a).$method(&**b).into(),
                }
            }
        }

        impl $name<i64> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: i64) -> Int {
                self.$method(&Small(other))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Big(_), Small(_)) => self.sign(),
            (Small(_), Big(_)) => other.sign().reverse(),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(small: i64) -> Self {
        Small(small)
    }
}

impl From<u64> for Int {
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
        i64::try_from(value).map_or_else(|_| Big(Arc::new(value.into())), Small)
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        value.to_i64().map_or_else(|| Big(Arc::new(value)), Small)
    }
}

impl From<&Term> for Int {
    fn from(term: &Term) -> Self {
        term.to_i64().map_or_else(|| term.to_bigint().into(), Small)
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
            Big(big) => write!(f, "{big}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    fn edgy() -> impl Strategy<Value = BigInt> {
        (edgy_i64(), edgy_i64(), 0..3u32).prop_map(|(a, b, e)| BigInt::from(a).pow(e) + b)
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_long_root_is_exact_at_a_power(a in edgy(), length in 1..9u32, degree in 1..6u32) {
            let root = Int::from(a.pow(length)).abs();
            let power = (&root + 1).pow(&Small(degree.into())).unwrap();
            prop_assert_eq!([power.root(degree), (&power - 1).root(degree)], [&root + 1, root]);
        }

        #[test]
        fn agrees_with_num_bigint(a in edgy(), b in edgy(), exponent in 0..70u32) {
            let (x, y) = (Int::from(a.clone()), Int::from(b.clone()));
            prop_assert_eq!(&x + &y, Int::from(&a + &b));
            prop_assert_eq!(&x - &y, Int::from(&a - &b));
            prop_assert_eq!(&x * &y, Int::from(&a * &b));
            prop_assert_eq!(x.cmp(&y), a.cmp(&b));
            prop_assert_eq!(x.gcd(&y), Int::from(a.gcd(&b)));
            let (power, exponent) = (a.clone().pow(exponent), Small(exponent.into()));
            prop_assert_eq!(x.pow(&exponent).unwrap(), Int::from(power.clone()));
            if !y.is(0) {
                let (quotient, rest) = a.div_mod_floor(&b);
                prop_assert_eq!(x.div_mod(&y), (quotient.into(), rest.into()));
                let residue = power.mod_floor(&y.abs().big());
                prop_assert_eq!(x.pow_mod(&exponent, &y.abs()), residue.into());
            }
        }
    }
}
