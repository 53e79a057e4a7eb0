//! Polynomials in shifts of some sequences of m, with polynomials in m for coefficients.

use std::collections::BTreeMap;

use crate::algebra::{Effort, OrUnfit, Polynomial, Result};
use crate::num::{Int, Ratio};

const MOST_TERMS: usize = 5000;
const MOST_FACTORS: usize = 32;

/// The term at m + shift of the sequence with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shifted {
    pub shift: i64,
    pub part: usize,
}

/// The coefficient of each product, whose factors are in order. None is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Combination(BTreeMap<Vec<Shifted>, Polynomial>);

impl Combination {
    pub fn term(coefficient: Polynomial, factors: Vec<Shifted>) -> Self {
        let mut sum = Self::default();
        sum.add(&coefficient, factors);
        sum
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Vec<Shifted>, &Polynomial)> {
        self.0.iter()
    }

    pub fn factors(&self) -> impl Iterator<Item = Shifted> {
        self.0.keys().flatten().copied()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, coefficient: &Polynomial, mut factors: Vec<Shifted>) {
        factors.sort_unstable();
        let sum = self.0.remove(&factors).unwrap_or_default().plus(coefficient);
        self.0.extend((!sum.is_zero()).then_some((factors, sum)));
    }

    pub fn plus(mut self, other: &Self) -> Self {
        other.terms().for_each(|(factors, coefficient)| self.add(coefficient, factors.clone()));
        self
    }

    pub fn times(&self, other: &Self, effort: &Effort) -> Result<Self> {
        effort.spend(self.0.len() * other.0.len(), 10 * Effort::INT)?;
        let mut product = Self::default();
        for (left, a) in self.terms() {
            for (right, b) in other.terms() {
                (left.len() + right.len() <= MOST_FACTORS).or_unfit()?;
                product.add(&a.times(b, effort)?, [&left[..], right].concat());
            }
            (product.0.len() <= MOST_TERMS).or_unfit()?;
        }
        Ok(product)
    }

    pub fn scaled(&self, factor: &Polynomial, effort: &Effort) -> Result<Self> {
        self.times(&Self::term(factor.clone(), Vec::new()), effort)
    }

    /// With m + by in place of m.
    pub fn shifted(&self, by: i64, effort: &Effort) -> Result<Self> {
        let moved = |it: &Shifted| Shifted { shift: it.shift + by, ..*it };
        let mut sum = Self::default();
        for (factors, coefficient) in self.terms() {
            sum.add(&coefficient.at_line(1, by, effort)?, factors.iter().map(moved).collect());
        }
        Ok(sum)
    }
}

/// A combination over a polynomial, whose leading coefficient is positive.
#[derive(Clone, Debug, PartialEq)]
pub struct Quotient {
    pub top: Combination,
    pub bottom: Polynomial,
}

impl From<Combination> for Quotient {
    fn from(top: Combination) -> Self {
        Self { top, bottom: Polynomial::one() }
    }
}

impl From<Polynomial> for Quotient {
    fn from(polynomial: Polynomial) -> Self {
        Combination::term(polynomial, Vec::new()).into()
    }
}

impl From<Shifted> for Quotient {
    fn from(factor: Shifted) -> Self {
        Combination::term(Polynomial::one(), vec![factor]).into()
    }
}

impl From<&Ratio> for Quotient {
    fn from(value: &Ratio) -> Self {
        let top = Combination::term(Polynomial::constant(value.numerator().clone()), Vec::new());
        Self { top, bottom: Polynomial::constant(value.denominator().clone()) }
    }
}

impl Quotient {
    pub fn whole(value: i64) -> Self {
        Polynomial::of(&[value]).into()
    }

    /// In lowest terms.
    pub fn new(mut top: Combination, bottom: &Polynomial, effort: &Effort) -> Result<Self> {
        (!bottom.is_zero()).or_unfit()?;
        let common = Polynomial::gcd_of([bottom].into_iter().chain(top.0.values()), effort)?;
        let common = common.scaled(&Int::Small(bottom.leading().sign() as i64));
        for coefficient in top.0.values_mut() {
            *coefficient = coefficient.over(&common, effort)?;
        }
        Ok(Self { top, bottom: bottom.over(&common, effort)? })
    }

    /// The numerator, if it is a rational function of m.
    pub fn numerator(&self) -> Option<Polynomial> {
        let is_rational = self.top.factors().next().is_none();
        is_rational.then(|| self.top.0.values().next().cloned().unwrap_or_default())
    }

    pub fn constant(&self) -> Option<Ratio> {
        let top = self.numerator().filter(|top| top.degree() + self.bottom.degree() == 0)?;
        Ratio::new(&top.leading(), &self.bottom.leading()).ok()
    }

    pub fn plus(&self, other: &Self, effort: &Effort) -> Result<Self> {
        let bottom = self.bottom.lcm(&other.bottom, effort)?;
        let [a, b] =
            [self, other].map(|it| it.top.scaled(&bottom.over(&it.bottom, effort)?, effort));
        Self::new(a?.plus(&b?), &bottom, effort)
    }

    pub fn minus(&self, other: &Self, effort: &Effort) -> Result<Self> {
        self.plus(&other.times(&Self::whole(-1), effort)?, effort)
    }

    pub fn times(&self, other: &Self, effort: &Effort) -> Result<Self> {
        let bottom = self.bottom.times(&other.bottom, effort)?;
        Self::new(self.top.times(&other.top, effort)?, &bottom, effort)
    }

    /// `Unfit` unless the divisor is a rational function.
    pub fn over(&self, divisor: &Self, effort: &Effort) -> Result<Self> {
        let bottom = self.bottom.times(&divisor.numerator().or_unfit()?, effort)?;
        Self::new(self.top.scaled(&divisor.bottom, effort)?, &bottom, effort)
    }
}
