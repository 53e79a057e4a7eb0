//! An exact fraction.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use super::Int;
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
        let common = match denominator.sign() {
            Ordering::Equal => return Err(Failure::undefined("division by zero")),
            Ordering::Less => -&numerator.gcd(denominator),
            Ordering::Greater => numerator.gcd(denominator),
        };
        let numerator = numerator.div_floor(&common);
        Ok(Self { numerator, denominator: denominator.div_floor(&common) })
    }

    pub fn numerator(&self) -> &Int {
        &self.numerator
    }

    pub fn denominator(&self) -> &Int {
        &self.denominator
    }

    pub fn integer(&self) -> Option<&Int> {
        self.denominator.is(1).then_some(&self.numerator)
    }

    pub fn small(&self) -> Option<i64> {
        self.integer()?.small()
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is(0)
    }

    pub fn sign(&self) -> Ordering {
        self.numerator.sign()
    }

    /// Of the longer of its two parts.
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
        if exponent.is_negative() {
            return self.inverse()?.pow(&-exponent);
        }
        let numerator = self.numerator.pow(exponent)?;
        Ok(Self { numerator, denominator: self.denominator.pow(exponent)? })
    }

    /// Of a fraction that is not negative, if the root is a fraction too.
    pub fn exact_root(&self, degree: u32) -> Option<Self> {
        let numerator = self.numerator.exact_root(degree)?;
        Some(Self { numerator, denominator: self.denominator.exact_root(degree)? })
    }
}

/// Knuth's order of work (TAOCP 2, 4.5.1) keeps the greatest common divisors small.
impl Add for &Ratio {
    type Output = Ratio;

    fn add(self, other: Self) -> Ratio {
        let shared = self.denominator.gcd(&other.denominator);
        let [ours, theirs] = [self, other].map(|ratio| ratio.denominator.div_floor(&shared));
        let sum = &(&self.numerator * &theirs) + &(&other.numerator * &ours);
        let common = sum.gcd(&shared);
        let denominator = &ours * &other.denominator.div_floor(&common);
        Ratio { numerator: sum.div_floor(&common), denominator }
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
        let cancel = |top: &Ratio, bottom: &Ratio| {
            let common = top.numerator.gcd(&bottom.denominator);
            (top.numerator.div_floor(&common), bottom.denominator.div_floor(&common))
        };
        let ((a, d), (c, b)) = (cancel(self, other), cancel(other, self));
        Ratio { numerator: &a * &c, denominator: &b * &d }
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
