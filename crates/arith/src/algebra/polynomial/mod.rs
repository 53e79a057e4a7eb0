//! Polynomials in one variable, with integer coefficients.

mod division;
mod product;
mod roots;
#[cfg(test)]
mod tests;

use super::{Effort, Result};
use crate::num::Int;

/// The coefficients from the constant on. The last is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(Vec<Int>);

impl Polynomial {
    pub const ZERO: Self = Self(Vec::new());

    pub fn new(mut coefficients: Vec<Int>) -> Self {
        while coefficients.pop_if(|last| last.is(0)).is_some() {}
        Self(coefficients)
    }

    pub fn of(coefficients: &[i64]) -> Self {
        Self::new(coefficients.iter().map(|&small| small.into()).collect())
    }

    pub fn constant(value: Int) -> Self {
        Self::new(vec![value])
    }

    pub fn one() -> Self {
        Self::constant(Int::ONE)
    }

    pub fn coefficients(&self) -> &[Int] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> Int {
        self.0.get(power).cloned().unwrap_or(Int::ZERO)
    }

    /// The coefficients other than 0, each after its power.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &Int)> {
        self.0.iter().enumerate().filter(|(_, coefficient)| !coefficient.is(0))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.0 == [Int::ONE]
    }

    /// 0 for any constant.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn leading(&self) -> Int {
        self.coefficient(self.degree())
    }

    /// The lowest power that it has; 0 for the polynomial 0.
    pub fn valuation(&self) -> usize {
        self.terms().next().map_or(0, |(power, _)| power)
    }

    /// Of its longest coefficient.
    pub fn bits(&self) -> u64 {
        self.0.iter().map(Int::bits).max().unwrap_or(0)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let powers = 0..self.0.len().max(other.0.len());
        Self::new(powers.map(|i| &self.coefficient(i) + &other.coefficient(i)).collect())
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|coefficient| -coefficient).collect())
    }

    pub fn scaled(&self, factor: &Int) -> Self {
        Self::new(self.0.iter().map(|coefficient| coefficient * factor).collect())
    }

    pub fn times(&self, other: &Self, effort: &Effort) -> Result<Self> {
        Self::dot(&[(self, other)], effort)
    }

    pub fn derivative(&self) -> Self {
        Self((1i64..).zip(self.0.iter().skip(1)).map(|(power, it)| it * power).collect())
    }

    pub fn at(&self, x: &Int) -> Int {
        self.0.iter().rev().fold(Int::ZERO, |sum, coefficient| &(&sum * x) + coefficient)
    }

    /// The polynomial at slope*x + shift.
    pub fn at_line(&self, slope: i64, shift: i64, effort: &Effort) -> Result<Self> {
        let mut all = self.0.clone();
        if shift != 0 {
            effort.spend(all.len().saturating_mul(all.len()), Effort::INT)?;
            for low in 0..self.degree() {
                for i in (low..self.degree()).rev() {
                    all[i] = &all[i] + &(&all[i + 1] * shift);
                }
            }
        }
        let mut power = Int::ONE;
        for coefficient in all.iter_mut().skip(1).filter(|_| slope != 1) {
            power = &power * slope;
            *coefficient = &*coefficient * &power;
        }
        Ok(Self::new(all))
    }

    /// Whether Descartes's rule of signs shows that it has no root from `low` on.
    pub fn has_no_root_from(&self, low: i64, effort: &Effort) -> Result<bool> {
        let moved = self.at_line(1, low, effort)?;
        let sign = moved.coefficient(0).sign();
        Ok(sign.is_ne() && moved.terms().all(|(_, coefficient)| coefficient.sign() == sign))
    }
}
