//! An exact fraction.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use super::{Int, Limits, Unlimited, sure};
use crate::failure::{Failure, Result};

/// In lowest terms, with a positive denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: Int,
    denominator: Int,
}

impl Ratio {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);
    pub const HALF: Self = Self { numerator: Int::ONE, denominator: Int::Small(2) };

    pub const fn whole(small: i64) -> Self {
        Self { numerator: Int::Small(small), denominator: Int::ONE }
    }

    pub fn new(numerator: &Int, denominator: &Int) -> Result<Self> {
        Self::new_within(numerator, denominator, Unlimited)
    }

    pub fn new_within<L: Limits>(numerator: &Int, denominator: &Int, limits: L) -> Result<Self> {
        let [numerator, denominator] = match denominator.sign() {
            Ordering::Equal => return Err(Failure::undefined("division by zero")),
            Ordering::Less => cancelled(&-numerator, &-denominator, limits),
            Ordering::Greater => cancelled(numerator, denominator, limits),
        }
        .map_err(L::failure)?;
        Ok(Self { numerator, denominator })
    }

    pub fn numerator(&self) -> &Int {
        &self.numerator
    }

    pub fn denominator(&self) -> &Int {
        &self.denominator
    }

    #[inline]
    pub fn integer(&self) -> Option<&Int> {
        self.denominator.is(1).then_some(&self.numerator)
    }

    #[inline]
    pub fn small(&self) -> Option<i64> {
        self.integer()?.small()
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is(0)
    }

    pub fn sign(&self) -> Ordering {
        self.numerator.sign()
    }

    /// Of the longer of its two parts.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    pub fn floor(&self) -> Int {
        self.numerator.div_floor(&self.denominator)
    }

    pub fn ceiling(&self) -> Int {
        -&(-self).floor()
    }

    pub fn inverse(&self) -> Result<Self> {
        let (numerator, denominator) = (self.denominator.clone(), self.numerator.abs());
        match self.sign() {
            Ordering::Equal => Err(Failure::undefined("division by zero")),
            Ordering::Less => Ok(Self { numerator: -&numerator, denominator }),
            Ordering::Greater => Ok(Self { numerator, denominator }),
        }
    }

    /// It needs no gcd.
    pub fn plus_integer(&self, n: &Int) -> Self {
        let numerator = &self.numerator + &(n * &self.denominator);
        Self { numerator, denominator: self.denominator.clone() }
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        Ok(self * &divisor.inverse()?)
    }

    pub fn pow(&self, exponent: &Int) -> Result<Self> {
        self.pow_within(exponent, Unlimited)
    }

    pub fn pow_within<L: Limits>(&self, exponent: &Int, limits: L) -> Result<Self> {
        if exponent.is_negative() {
            return self.inverse()?.pow_within(&-exponent, limits);
        }
        let numerator = self.numerator.pow_within(exponent, limits)?;
        Ok(Self { numerator, denominator: self.denominator.pow_within(exponent, limits)? })
    }

    /// Knuth's order of work (TAOCP 2, 4.5.1) keeps the greatest common divisors small.
    pub fn sum_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self, L::Stop> {
        let times = |a: &Int, b: &Int| a.product_within(b, limits);
        let over = |a: &Int, b: &Int| a.div_floor_within(b, limits);
        let shared = self.denominator.gcd_within(&other.denominator, limits)?;
        let [ours, theirs] =
            [over(&self.denominator, &shared)?, over(&other.denominator, &shared)?];
        let sum = &times(&self.numerator, &theirs)? + &times(&other.numerator, &ours)?;
        let common = sum.gcd_within(&shared, limits)?;
        let denominator = times(&ours, &over(&other.denominator, &common)?)?;
        Ok(Self { numerator: over(&sum, &common)?, denominator })
    }

    pub fn product_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self, L::Stop> {
        let [a, d] = cancelled(&self.numerator, &other.denominator, limits)?;
        let [c, b] = cancelled(&other.numerator, &self.denominator, limits)?;
        let numerator = a.product_within(&c, limits)?;
        Ok(Self { numerator, denominator: b.product_within(&d, limits)? })
    }

    /// Of a fraction that is not negative, if the root is a fraction too.
    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        let numerator = self.numerator.exact_root(degree)?;
        Some(Self { numerator, denominator: self.denominator.exact_root(degree)? })
    }
}

/// Both over their gcd. The second is not 0.
#[inline]
fn cancelled<L: Limits>(a: &Int, b: &Int, limits: L) -> Result<[Int; 2], L::Stop> {
    let common = a.gcd_within(b, limits)?;
    Ok([a.div_floor_within(&common, limits)?, b.div_floor_within(&common, limits)?])
}

impl Add for &Ratio {
    type Output = Ratio;

    fn add(self, other: Self) -> Ratio {
        match self.denominator.is(1) && other.denominator.is(1) {
            true => (&self.numerator + &other.numerator).into(),
            false => sure(self.sum_within(other, Unlimited)),
        }
    }
}

impl Sub for &Ratio {
    type Output = Ratio;

    fn sub(self, other: Self) -> Ratio {
        self + &-other
    }
}

impl Mul for &Ratio {
    type Output = Ratio;

    fn mul(self, other: Self) -> Ratio {
        match self.denominator.is(1) && other.denominator.is(1) {
            true => (&self.numerator * &other.numerator).into(),
            false => sure(self.product_within(other, Unlimited)),
        }
    }
}

impl Neg for &Ratio {
    type Output = Ratio;

    fn neg(self) -> Ratio {
        Ratio { numerator: -&self.numerator, denominator: self.denominator.clone() }
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Int> for Ratio {
    fn from(numerator: Int) -> Self {
        Self { numerator, denominator: Int::ONE }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numerator.fmt(f)?;
        if self.integer().is_some() {
            return Ok(());
        }
        f.write_str("/")?;
        self.denominator.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_the_school_rules(words in prop::array::uniform4(edgy_i64())) {
            let [a, b, c, d] = words.map(Int::Small);
            prop_assume!(!b.is(0) && !d.is(0));
            let (x, y) = (Ratio::new(&a, &b).unwrap(), Ratio::new(&c, &d).unwrap());
            prop_assert_eq!(&x + &y, Ratio::new(&(&(&a * &d) + &(&c * &b)), &(&b * &d)).unwrap());
            prop_assert_eq!(&x * &y, Ratio::new(&(&a * &c), &(&b * &d)).unwrap());
            prop_assert_eq!(x.plus_integer(&c), &x + &c.clone().into());
            prop_assert_eq!(&x - &x, Ratio::ZERO);
            prop_assert_eq!(x.cmp(&y), (&x - &y).sign());
        }
    }
}
