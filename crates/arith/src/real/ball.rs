//! Interval arithmetic: a midpoint and a radius that together enclose a real number.

use std::cmp::Ordering;

use crate::failure::{Failure, Need, Result};
use crate::num::{Int, Ratio, check_bits};

/// A question that is still open when the interval is this narrow is given up: 10^-10000.
const NARROWEST: i64 = -33_220;

/// The bits that a midpoint keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precision(pub u64);

impl Precision {
    pub const FIRST: Self = Self(128);
    /// A little over a million digits.
    const LAST: Self = Self(1 << 22);

    pub fn doubled(self) -> Result<Self> {
        self.at_least(2 * self.0)
    }

    pub fn at_least(self, bits: u64) -> Result<Self> {
        if self >= Self::LAST && bits > self.0 || bits > 2 * Self::LAST.0 {
            return Err(too_precise());
        }
        Ok(Self(bits.clamp(self.0, Self::LAST.0)))
    }

    /// Refuses at once what no precision within the limit will give.
    pub fn check(bits: u64) -> Result<()> {
        if bits > Self::LAST.0 { Err(too_precise()) } else { Ok(()) }
    }
}

fn too_precise() -> Failure {
    Failure::limit("it needs a real number past the limit of a million digits")
}

/// The numbers within `radius` of `middle`, both in units of 2^`exponent`.
#[derive(Clone, Debug)]
pub struct Ball {
    pub(super) middle: Int,
    pub(super) radius: Int,
    pub(super) exponent: i64,
    pub precision: Precision,
}

impl Ball {
    pub(super) fn new(middle: Int, radius: Int, exponent: i64, precision: Precision) -> Self {
        let excess =
            middle.bits().saturating_sub(precision.0).max(radius.bits().saturating_sub(32));
        let ball = Self { middle, radius, exponent, precision };
        if excess == 0 { ball } else { ball.in_units(exponent + excess as i64) }
    }

    pub fn of_int(n: &Int, precision: Precision) -> Self {
        Self::new(n.clone(), Int::ZERO, 0, precision)
    }

    pub fn of_ratio(ratio: &Ratio, precision: Precision) -> Result<Self> {
        let numerator = Self::of_int(ratio.numerator(), precision);
        match ratio.integer() {
            Some(_) => Ok(numerator),
            None => numerator.over(&Self::of_int(ratio.denominator(), precision)),
        }
    }

    pub(super) fn small(&self, small: i64) -> Self {
        Self::of_int(&Int::Small(small), self.precision)
    }

    pub(super) fn in_units(&self, exponent: i64) -> Self {
        let shift = exponent.abs_diff(self.exponent);
        let (middle, radius) = if exponent <= self.exponent {
            (&self.middle << shift, &self.radius << shift)
        } else {
            (&self.middle >> shift, &(&self.radius >> shift) + 2)
        };
        Self { middle, radius, exponent, precision: self.precision }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.radius.is(0)
    }

    /// Every member is below 2^top in size.
    pub(super) fn top(&self) -> i64 {
        self.exponent + self.middle.bits().max(self.radius.bits()) as i64 + 1
    }

    /// Every member is within 2^spread of the midpoint.
    pub(super) fn spread(&self) -> i64 {
        self.exponent + self.radius.bits() as i64
    }

    /// The same interval, widened by 2^`power` on each side.
    pub(super) fn widened(&self, power: i64) -> Self {
        self.plus(&Self::new(Int::ZERO, Int::ONE, power, self.precision))
    }

    /// Times 2^`power`.
    pub(super) fn scaled(self, power: i64) -> Self {
        Self { exponent: self.exponent + power, ..self }
    }

    pub fn negated(&self) -> Self {
        Self { middle: -&self.middle, ..self.clone() }
    }

    pub fn abs(&self) -> Self {
        Self { middle: self.middle.abs(), ..self.clone() }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let is_zero = |ball: &Self| ball.middle.is(0) && ball.is_exact();
        if is_zero(self) || is_zero(other) {
            return if is_zero(self) { other.clone() } else { self.clone() };
        }
        let precision = self.precision.max(other.precision);
        let finest = self.top().max(other.top()) - precision.0 as i64 - 8;
        let exponent = self.exponent.min(other.exponent).max(finest);
        let (a, b) = (self.in_units(exponent), other.in_units(exponent));
        Self::new(&a.middle + &b.middle, &a.radius + &b.radius, exponent, precision)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let exponent = self.exponent + other.exponent;
        let radius = match self.is_exact() && other.is_exact() {
            true => Int::ZERO,
            false => {
                &(&(&self.middle.abs() + &self.radius) * &other.radius)
                    + &(&other.middle.abs() * &self.radius)
            }
        };
        let precision = self.precision.max(other.precision);
        Self::new(&self.middle * &other.middle, radius, exponent, precision).within_limits()
    }

    pub fn over(&self, divisor: &Self) -> Result<Self> {
        let least = &divisor.middle.abs() - &divisor.radius;
        if least.sign().is_le() {
            return Err(divisor.undecided("whether a divisor is 0"));
        }
        let precision = self.precision.max(divisor.precision);
        let shift = (precision.0 + divisor.middle.bits()).saturating_sub(self.middle.bits());
        let middle = (&self.middle << shift).div_floor(&divisor.middle);
        let error = &(&self.radius << shift) + &(&(&middle.abs() + 1) * &divisor.radius);
        let radius = &error.div_floor(&least) + 2;
        let exponent = self.exponent - divisor.exponent - shift as i64;
        Self::new(middle, radius, exponent, precision).within_limits()
    }

    /// Of a positive interval.
    pub fn root(&self, degree: u32) -> Self {
        let times = i64::from(degree);
        let shift = (times * self.precision.0 as i64 - self.middle.bits() as i64).max(0);
        let exponent = (self.exponent - shift).div_euclid(times);
        let Self { middle, radius, .. } = self.in_units(exponent * times);
        let middle = middle.abs().max(Int::ONE);
        let root = middle.root(degree);
        // |x^(1/d) - m^(1/d)| <= |x - m| m^(1/d)/m.
        let radius = &(&radius * &(&root + 1)).div_floor(&middle) + 2;
        Self::new(root, radius, exponent, self.precision)
    }

    pub(super) fn within_limits(self) -> Result<Self> {
        match check_bits(self.top().unsigned_abs() as f64) {
            // An interval around 0 is huge only because it is vague.
            Err(_) if self.radius > self.middle.abs() => Err(self.undecided("the size of a value")),
            checked => checked.map(|()| self),
        }
    }

    pub fn sign(&self) -> Result<Ordering> {
        if self.is_exact() || self.middle.compare_magnitude(&self.radius).is_gt() {
            return Ok(self.middle.sign());
        }
        Err(self.undecided("whether two real numbers are equal"))
    }

    pub fn floor(&self) -> Result<Int> {
        let [low, high] = self.ends()?.map(|(numerator, shift)| &numerator >> shift);
        if low == high { Ok(low) } else { Err(self.undecided("whether a value is an integer")) }
    }

    /// The two ends, each as a numerator over 2^shift.
    pub fn ends(&self) -> Result<[(Int, u64); 2]> {
        if self.exponent > 0 && !self.is_exact() {
            if self.middle.bits() > self.radius.bits() + 1 {
                Precision::check(self.middle.bits().saturating_add(self.exponent as u64) - 2)?;
            }
            return Err(self.undecided("the digits of a value"));
        }
        let Self { middle, radius, exponent, .. } = self.in_units(self.exponent.min(0));
        Ok([&middle - &radius, &middle + &radius].map(|end| (end, exponent.unsigned_abs())))
    }

    /// Asks for more precision, unless the interval is so narrow that none is likely to help.
    pub fn undecided(&self, question: &str) -> Failure {
        let error = Failure::needing(Need::Precision, format!("cannot decide {question}"));
        if self.spread() > NARROWEST && !self.is_exact() {
            return error;
        }
        error
            .given_up()
            .with_help("it is open to 10000 decimal places; an exact form may settle it")
    }
}
