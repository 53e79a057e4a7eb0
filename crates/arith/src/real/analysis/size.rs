//! Upper bounds on absolute values, as floats with a wide exponent that always round up.

use std::f64::consts::LOG2_E;
use std::iter::Sum;
use std::ops::{Add, Mul};

use super::require;
use crate::failure::Result;
use crate::num::Int;
use crate::real::ball::Ball;
use crate::real::{Number, Precision};

/// An exponent from here on stands for infinity.
const INFINITE: i64 = 1 << 60;

/// Covers the rounding of a few operations on floats.
const SLACK: f64 = 1.0 + 1.0 / (1u64 << 48) as f64;

const SHORT: Precision = Precision(64);

/// `mantissa*2^exponent`, where the mantissa is 0, or from 1 up to 2.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Size {
    exponent: i64,
    mantissa: f64,
}

impl Size {
    pub const ZERO: Self = Self { exponent: -2 * INFINITE, mantissa: 0.0 };
    pub const ONE: Self = Self::power_of_two(0);

    pub const fn power_of_two(exponent: i64) -> Self {
        Self { exponent, mantissa: 1.0 }
    }

    fn new(mantissa: f64, exponent: i64) -> Self {
        if mantissa == 0.0 {
            return Self::ZERO;
        }
        let mantissa = mantissa * SLACK;
        let excess = (mantissa.to_bits() >> 52) as i64 - 1023;
        let exponent = if exponent >= INFINITE { INFINITE } else { exponent + excess };
        Self { exponent: exponent.max(-INFINITE), mantissa: mantissa * two_to(-excess) }
    }

    pub fn whole(n: i64) -> Self {
        Self::new(n.unsigned_abs() as f64, 0)
    }

    /// From the two highest words, which is within the slack.
    pub(super) fn of_units(units: &Int, exponent: i64) -> Self {
        let words = &*units.magnitude();
        let (below, mut highest) = (words.len() as i64 - 1, words.iter().rev().copied());
        let [high, low] = [(); 2].map(|()| highest.next().unwrap_or(0));
        Self::new(high as f64 + low as f64 * two_to(-64), exponent + 64 * below)
    }

    pub fn of(x: &Number) -> Result<Self> {
        let of_ball = |ball: &Ball| {
            Self::of_units(&ball.middle, ball.exponent)
                + Self::of_units(&ball.radius, ball.exponent)
        };
        if let Number::Real(ball) = x {
            Ok(of_ball(ball))
        } else {
            Ok(of_ball(&x.enclosed(SHORT)?))
        }
    }

    pub fn of_inverse(x: &Number) -> Result<Self> {
        Self::of(&x.rounded(SHORT).inverse()?)
    }

    /// Half the width of its interval.
    pub fn radius(x: &Number) -> Self {
        match x {
            Number::Real(ball) => Self::of_units(&ball.radius, ball.exponent),
            Number::Int(_) | Number::Ratio(_) | Number::Surd(_) => Self::ZERO,
        }
    }

    /// A bound on e^x.
    pub fn exp_of(x: &Number) -> Result<Self> {
        let ball = x.enclosed(SHORT)?;
        let top = &ball.middle + &ball.radius;
        let size = Self::of_units(&top, ball.exponent);
        if !top.is_negative() {
            return Ok(size.exp());
        }
        // `size` is rounded up, but by far less than this.
        let bits = if size.exponent < -60 { 0.0 } else { size.float() * LOG2_E * (1.0 - 1e-12) };
        Ok(Self::exp2(-bits))
    }

    pub fn exp(self) -> Self {
        Self::exp2(self.float() * LOG2_E * SLACK)
    }

    /// From 0 to 1, 2^x is at most 1 + x.
    fn exp2(x: f64) -> Self {
        let x = x.clamp(-INFINITE as f64 / 2.0, INFINITE as f64);
        Self::new(1.0 + (x - x.floor()), x.floor() as i64)
    }

    /// Cut off at 2^-100 and at 2^100.
    fn float(self) -> f64 {
        self.mantissa * two_to(self.exponent.clamp(-100, 100))
    }

    /// A bound on 1/(1 - x). It fails unless x is well below 1.
    pub fn geometric(self) -> Result<Self> {
        require(self.float() <= 0.875)?;
        Ok(Self::new(1.0 / (1.0 - self.float()), 0))
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// It is below 2 to this power.
    pub fn bits(self) -> i64 {
        self.exponent + 1
    }

    /// As an exact number, or a larger one if it is too small for that.
    pub fn number(self) -> Result<Number> {
        const MOST_BITS: i64 = 1 << 24;
        require(self.exponent < MOST_BITS)?;
        let middle = Int::from((self.mantissa * two_to(52)) as u64);
        let exponent = self.exponent.max(-MOST_BITS) - 52;
        Ok(Ball::new(middle, Int::ZERO, exponent, Precision::FIRST).into())
    }

    /// In units of 2^`unit`, rounded up.
    pub(super) fn in_units(self, unit: i64) -> Int {
        let (units, shift) =
            (Int::from((self.mantissa * two_to(52)) as u64), self.exponent - 52 - unit);
        match self.is_zero() {
            true => Int::ZERO,
            false if shift >= 0 => &units << shift.unsigned_abs(),
            false => &(&units >> shift.unsigned_abs()) + 1,
        }
    }

    /// The numbers that are at most this far from x.
    pub fn around(self, x: &Number, precision: Precision) -> Result<Number> {
        if self.is_zero() {
            return Ok(x.clone());
        }
        let Ball { middle, exponent, .. } = self.number()?.enclosed(precision)?;
        let error = Ball::new(Int::ZERO, middle, exponent, precision);
        Ok(x.enclosed(precision)?.plus(&error).into())
    }

    pub fn max(self, other: Self) -> Self {
        if self < other { other } else { self }
    }
}

fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self < other { (other, self) } else { (self, other) };
        let gap = (large.exponent - small.exponent).min(100);
        Self::new(large.mantissa + small.mantissa * two_to(-gap), large.exponent)
    }
}

impl Mul for Size {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let is_infinite = self.exponent.max(other.exponent) >= INFINITE;
        let exponent = if is_infinite { INFINITE } else { self.exponent + other.exponent };
        Self::new(self.mantissa * other.mantissa, exponent)
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::fraction;
    use super::*;
    use crate::real::functions;

    fn is_tight_bound(size: Size, x: &Number) -> bool {
        let ratio = size.number().unwrap().over(&x.abs().unwrap()).unwrap();
        ratio.compare(&Number::ONE).unwrap().is_ge()
            && ratio.compare(&fraction(11, 10).unwrap()).unwrap().is_lt()
    }

    proptest! {
        #![proptest_config(test_support::seeded(300))]

        #[test]
        fn each_operation_rounds_up(a in -90_000i64..90_000, b in 1i64..90_000) {
            let (x, y) = (fraction(a | 1, 97).unwrap(), fraction(b, 89).unwrap());
            let (s, t) = (Size::of(&x).unwrap(), Size::of(&y).unwrap());
            prop_assert!(is_tight_bound(s * t, &x.times(&y).unwrap()));
            prop_assert!(is_tight_bound(s + t, &x.abs().unwrap().plus(&y).unwrap()));
            prop_assert!(is_tight_bound(Size::of_inverse(&x).unwrap(), &x.inverse().unwrap()));
            let power = functions::exp(&x, Precision::FIRST).unwrap();
            prop_assert!(is_tight_bound(Size::exp_of(&x).unwrap(), &power));
        }
    }
}
