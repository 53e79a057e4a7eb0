//! A polynomial in the form that is quickest to evaluate and to reduce modulo a prime.

use super::RationalPolynomial;
use crate::num::Int;

#[derive(Clone, Debug, PartialEq)]
pub struct WordPolynomial {
    /// Lowest first. The last is not 0.
    pub coefficients: Vec<i64>,
    /// Positive.
    pub denominator: i64,
}

impl WordPolynomial {
    /// `None` unless it is in x alone, and its numbers are small.
    pub fn of(polynomial: &RationalPolynomial) -> Option<Self> {
        let coefficients = polynomial.numerator()?.coefficients().iter().map(Int::small);
        Some(Self {
            coefficients: coefficients.collect::<Option<_>>()?,
            denominator: polynomial.denominator().small()?,
        })
    }

    /// Whether it tends to infinity.
    pub fn grows(&self) -> bool {
        matches!(self.coefficients[..], [_, .., last] if last > 0)
    }

    /// Rounded down.
    pub fn at(&self, k: &Int) -> Int {
        let top = self.coefficients.iter().rfold(Int::ZERO, |sum, &c| &(&sum * k) + c);
        top.div_floor(&self.denominator.into())
    }

    /// As `at`, if nothing overflows.
    #[inline]
    pub fn at_word(&self, k: i64) -> Option<i64> {
        let top =
            self.coefficients.iter().try_rfold(0, |sum, &c| k.checked_mul(sum)?.checked_add(c))?;
        Some(if self.denominator == 1 { top } else { top.div_euclid(self.denominator) })
    }
}
