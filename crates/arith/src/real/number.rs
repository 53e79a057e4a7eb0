//! One number, in the most exact form that it has.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::ball::{Ball, Precision};
use super::surd::Surd;
use crate::failure::{Failure, Result};
use crate::num::{Int, Ratio, ToIndex, check_bits};

#[derive(Clone, Debug)]
pub enum Number {
    Int(Int),
    /// Not an integer.
    Ratio(Arc<Ratio>),
    /// Not rational.
    Surd(Arc<Surd>),
    /// Known only to lie in an interval.
    Real(Arc<Ball>),
}

impl Number {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);

    pub const fn small(small: i64) -> Self {
        Self::Int(Int::Small(small))
    }

    /// Whether it is known to be this integer.
    #[inline]
    pub fn is(&self, small: i64) -> bool {
        matches!(self, Self::Int(n) if n.is(small))
    }

    pub fn rational(&self) -> Option<Ratio> {
        match self {
            Self::Int(n) => Some(n.clone().into()),
            Self::Ratio(ratio) => Some(Ratio::clone(ratio)),
            Self::Surd(_) | Self::Real(_) => None,
        }
    }

    /// `None` if it is certainly not an integer.
    #[inline]
    pub fn integer(&self) -> Result<Option<&Int>> {
        match self {
            Self::Int(n) => Ok(Some(n)),
            Self::Ratio(_) | Self::Surd(_) => Ok(None),
            Self::Real(ball) => {
                let is_between = ball.floor()? != -&ball.negated().floor()?;
                is_between
                    .then_some(None)
                    .ok_or_else(|| ball.undecided("whether a value is an integer"))
            }
        }
    }

    #[inline]
    pub fn into_integer(self) -> Result<Int> {
        if let Self::Int(n) = self {
            return Ok(n);
        }
        self.integer()?;
        match &self {
            Self::Surd(surd) if !surd.is_real() => Err(Failure::undefined("the value is not real")),
            _ => Err(Failure::undefined(format!("{self} is not an integer"))),
        }
    }

    /// The precision that it was computed with, if that matters.
    pub fn precision(&self) -> Option<Precision> {
        match self {
            Self::Int(_) | Self::Ratio(_) => None,
            Self::Surd(surd) => Some(surd.precision),
            Self::Real(ball) => Some(ball.precision),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Int(n) => n.heap_bytes(),
            Self::Ratio(ratio) => 192 + ratio.bits().index() / 4,
            Self::Surd(surd) => surd.heap_bytes(),
            Self::Real(ball) => 128 + ball.precision.0.index() / 8,
        }
    }

    pub fn enclosed(&self, precision: Precision) -> Result<Ball> {
        match self {
            Self::Int(n) => Ok(Ball::of_int(n, precision)),
            Self::Ratio(ratio) => Ball::of_ratio(ratio, precision),
            Self::Surd(surd) => surd.enclosed(precision),
            Self::Real(ball) => Ok(Ball::clone(ball)),
        }
    }

    /// An interval keeps at most this precision, and an exact number stays as it is.
    pub(super) fn rounded(&self, precision: Precision) -> Self {
        match self {
            Self::Real(ball) if ball.precision > precision => {
                Ball::new(ball.middle.clone(), ball.radius.clone(), ball.exponent, precision).into()
            }
            _ => self.clone(),
        }
    }

    fn surd(&self, precision: Precision) -> Option<Surd> {
        match self {
            Self::Surd(surd) => Some(Surd::clone(surd)),
            _ => Some(Surd::of_ratio(self.rational()?, precision)),
        }
    }

    /// Works in the first form that holds both.
    fn combine(
        &self,
        other: &Self,
        rational: fn(&Ratio, &Ratio) -> Ratio,
        surd: fn(&Surd, &Surd) -> Option<Surd>,
        real: fn(&Ball, &Ball) -> Result<Ball>,
    ) -> Result<Self> {
        if let (Self::Real(a), Self::Real(b)) = (self, other) {
            return real(a, b).map(Self::from);
        }
        if let Some((a, b)) = self.rational().zip(other.rational()) {
            let result = rational(&a, &b);
            return check_bits(result.bits() as f64 - 1.0).map(|()| result.into());
        }
        let precision = self.precision().max(other.precision()).unwrap_or(Precision::FIRST);
        match self.surd(precision).zip(other.surd(precision)).and_then(|(a, b)| surd(&a, &b)) {
            Some(exact) => Ok(exact.into()),
            None => Ok(real(&self.enclosed(precision)?, &other.enclosed(precision)?)?.into()),
        }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Ok(Self::Int(a + b)),
            (zero, only) | (only, zero) if zero.is(0) => Ok(only.clone()),
            _ => self.combine(other, |a, b| a + b, Surd::plus, |a, b| Ok(a.plus(b))),
        }
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Ok(Self::Int(a - b)),
            _ => self.plus(&other.negated()?),
        }
    }

    pub fn negated(&self) -> Result<Self> {
        self.times(&Self::small(-1))
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (one, only) | (only, one) if one.is(1) => Ok(only.clone()),
            (Self::Int(a), Self::Int(b)) => a.times(b).map(Self::Int),
            _ if self.is(0) || other.is(0) => Ok(Self::ZERO),
            _ => self.combine(other, |a, b| a * b, Surd::times, Ball::times),
        }
    }

    #[inline]
    pub fn over(&self, divisor: &Self) -> Result<Self> {
        if let (Self::Int(a), Self::Int(b)) = (self, divisor)
            && !b.is(0)
        {
            return Ok(match a.div_mod(b) {
                (quotient, Int::Small(0)) => Self::Int(quotient),
                (quotient, rest) => Ratio::new(&rest, b)?.plus_integer(&quotient).into(),
            });
        }
        self.times(&divisor.inverse()?)
    }

    pub fn inverse(&self) -> Result<Self> {
        if let Some(ratio) = self.rational() {
            return Ok(ratio.inverse()?.into());
        }
        let precision = self.precision().unwrap_or(Precision::FIRST);
        match self.surd(precision).and_then(|surd| surd.inverse()) {
            Some(exact) => Ok(exact.into()),
            None => Ok(Ball::of_int(&Int::ONE, precision).over(&self.enclosed(precision)?)?.into()),
        }
    }

    pub fn pow(&self, exponent: &Int) -> Result<Self> {
        match self {
            Self::Int(base) if !exponent.is_negative() => return base.pow(exponent).map(Self::Int),
            Self::Surd(surd) if surd.is_real() => {
                // An interval shows at once whether the exact power would be too long.
                let size = Self::from(surd.enclosed(Precision(2 * surd.bits() + 128))?);
                size.pow(exponent)?;
            }
            _ => {}
        }
        if let Some(ratio) = self.rational() {
            return Ok(ratio.pow(exponent)?.into());
        }
        let base = if exponent.is_negative() { self.inverse()? } else { self.clone() };
        let exponent = exponent.abs();
        (0..exponent.bits()).rev().try_fold(Self::ONE, |power, bit| {
            let square = power.times(&power)?;
            if exponent.bit(bit) { square.times(&base) } else { Ok(square) }
        })
    }

    pub fn sign(&self) -> Result<Ordering> {
        match self {
            Self::Int(n) => Ok(n.sign()),
            Self::Ratio(ratio) => Ok(ratio.sign()),
            Self::Surd(surd) => Ok(surd.floor()?.sign().then(Ordering::Greater)),
            Self::Real(ball) => ball.sign(),
        }
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Result<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Ok(a.cmp(b)),
            _ => self.minus(other)?.sign(),
        }
    }

    pub fn abs(&self) -> Result<Self> {
        match self {
            Self::Real(ball) => Ok(ball.abs().into()),
            _ if self.sign().map_err(Failure::inconclusive)?.is_lt() => self.negated(),
            _ => Ok(self.clone()),
        }
    }

    #[inline]
    pub fn floor(&self) -> Result<Int> {
        match self {
            Self::Int(n) => Ok(n.clone()),
            Self::Ratio(ratio) => Ok(ratio.floor()),
            Self::Surd(surd) => surd.floor(),
            Self::Real(ball) => ball.floor(),
        }
    }

    pub fn ceiling(&self) -> Result<Int> {
        Ok(-&self.negated()?.floor()?)
    }

    /// It has the sign of the divisor.
    pub fn modulo(&self, divisor: &Self) -> Result<Self> {
        match (self, divisor) {
            (Self::Int(a), Self::Int(b)) if !b.is(0) => Ok(Self::Int(a.modulo(b))),
            _ => self.minus(&divisor.times(&self.over(divisor)?.floor()?.into())?),
        }
    }

    /// Two fractions that it lies between, as numerators and denominators; they may be equal.
    pub fn bounds(&self, precision: Precision) -> Result<[(Int, Int); 2]> {
        if let Some(ratio) = self.rational() {
            return Ok([(); 2].map(|()| (ratio.numerator().clone(), ratio.denominator().clone())));
        }
        let over_power = |(numerator, shift)| (numerator, &Int::ONE << shift);
        Ok(self.enclosed(precision)?.ends()?.map(over_power))
    }
}

impl From<Int> for Number {
    #[inline]
    fn from(n: Int) -> Self {
        Self::Int(n)
    }
}

impl From<Ratio> for Number {
    fn from(ratio: Ratio) -> Self {
        ratio.integer().cloned().map_or_else(|| Self::Ratio(Arc::new(ratio)), Self::Int)
    }
}

impl From<Surd> for Number {
    fn from(surd: Surd) -> Self {
        surd.rational().map_or_else(|| Self::Surd(Arc::new(surd)), Self::from)
    }
}

impl From<Ball> for Number {
    fn from(ball: Ball) -> Self {
        Self::Real(Arc::new(ball))
    }
}

/// For messages.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PLACES: u32 = 15;
        if let Some(ratio) = self.rational() {
            return write!(f, "{ratio:#}");
        }
        let unit = Int::Small(10i64.pow(PLACES));
        match self.abs().and_then(|size| size.times(&unit.clone().into())?.floor()) {
            Ok(scaled) => {
                let sign = if self.sign().is_ok_and(Ordering::is_lt) { "-" } else { "" };
                let (whole, fraction) = scaled.div_mod(&unit);
                write!(f, "{sign}{whole:#}.{:01$}...", fraction.clamped(), PLACES.index())
            }
            Err(_) => f.write_str("an irrational number"),
        }
    }
}
