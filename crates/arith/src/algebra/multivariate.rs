//! Polynomials in x and a few further variables, which are numbered from 0.

use std::collections::BTreeMap;

use super::{Effort, OrUnfit, Polynomial, Result};
use crate::num::Int;

pub(super) const MOST_VARIABLES: usize = 8;

/// The exponent of each further variable. One may be negative.
pub(super) type Monomial = [i16; MOST_VARIABLES];

pub(super) const ONE: Monomial = [0; MOST_VARIABLES];

pub(super) fn power_of(variable: usize, exponent: i16) -> Monomial {
    std::array::from_fn(|i| if i == variable { exponent } else { 0 })
}

/// Each monomial has a polynomial in x, which is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Multivariate(pub(super) BTreeMap<Monomial, Polynomial>);

impl From<Polynomial> for Multivariate {
    fn from(polynomial: Polynomial) -> Self {
        Self::from_iter([(ONE, polynomial)])
    }
}

/// The monomials are distinct.
impl FromIterator<(Monomial, Polynomial)> for Multivariate {
    fn from_iter<I: IntoIterator<Item = (Monomial, Polynomial)>>(terms: I) -> Self {
        Self(terms.into_iter().filter(|(_, coefficient)| !coefficient.is_zero()).collect())
    }
}

impl Multivariate {
    pub fn one() -> Self {
        Polynomial::one().into()
    }

    pub fn variable(number: usize) -> Self {
        Self::monomial(power_of(number, 1))
    }

    pub(super) fn monomial(monomial: Monomial) -> Self {
        Self::from_iter([(monomial, Polynomial::one())])
    }

    /// The polynomial with variable 0 in place of x.
    pub fn in_first(polynomial: &Polynomial) -> Result<Self> {
        let term = |(power, coefficient): (usize, &Int)| {
            let power = i16::try_from(power).ok().or_unfit()?;
            Ok((power_of(0, power), Polynomial::constant(coefficient.clone())))
        };
        polynomial.terms().map(term).collect()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if it has a further variable.
    pub fn in_x(&self) -> Option<&Polynomial> {
        static ZERO: Polynomial = Polynomial::ZERO;
        self.0.keys().all(|monomial| *monomial == ONE).then(|| self.0.get(&ONE).unwrap_or(&ZERO))
    }

    pub fn degree(&self, variable: usize) -> i16 {
        self.0.keys().map(|monomial| monomial[variable]).max().unwrap_or(0)
    }

    /// The coefficient of this power of variable 0, where it has no other.
    pub fn coefficient(&self, power: i16) -> Polynomial {
        self.0.get(&power_of(0, power)).cloned().unwrap_or_default()
    }

    pub(super) fn mapped(&self, change: impl Fn(&Polynomial) -> Polynomial) -> Self {
        self.0.iter().map(|(monomial, it)| (*monomial, change(it))).collect()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = self.0.clone();
        for (monomial, coefficient) in &other.0 {
            let total = sum.entry(*monomial).or_default();
            *total = total.plus(coefficient);
        }
        Self::from_iter(sum)
    }

    pub fn negated(&self) -> Self {
        self.mapped(Polynomial::negated)
    }

    /// The sum of the products.
    pub fn dot(pairs: &[(&Self, &Self)], effort: &Effort) -> Result<Self> {
        let mut parts = BTreeMap::<Monomial, Vec<_>>::new();
        for (a, b) in pairs {
            effort.spend(a.0.len() * b.0.len(), Effort::INT)?;
            effort.hold(a.0.len() * b.0.len(), 4 * size_of::<[&Polynomial; 2]>())?;
            for ((left, x), (right, y)) in a.0.iter().flat_map(|x| b.0.iter().map(move |y| (x, y)))
            {
                let mut monomial = *left;
                for (sum, exponent) in monomial.iter_mut().zip(right) {
                    *sum = sum.checked_add(*exponent).filter(|sum| *sum > i16::MIN).or_unfit()?;
                }
                parts.entry(monomial).or_default().push((x, y));
            }
        }
        parts.iter().map(|(monomial, it)| Ok((*monomial, Polynomial::dot(it, effort)?))).collect()
    }

    pub fn times(&self, other: &Self, effort: &Effort) -> Result<Self> {
        Self::dot(&[(self, other)], effort)
    }

    pub fn scaled(&self, factor: &Polynomial, effort: &Effort) -> Result<Self> {
        if factor.is_one() {
            return Ok(self.clone());
        }
        self.0.iter().map(|(monomial, it)| Ok((*monomial, it.times(factor, effort)?))).collect()
    }

    /// As [`Polynomial::over`].
    pub fn over(&self, divisor: &Polynomial, effort: &Effort) -> Result<Self> {
        self.0.iter().map(|(monomial, it)| Ok((*monomial, it.over(divisor, effort)?))).collect()
    }

    pub fn pow(&self, exponent: u64, effort: &Effort) -> Result<Self> {
        by_squaring(self, exponent, Self::one(), |a, b| a.times(b, effort))
    }

    /// The common divisor of `start` and its coefficients.
    pub fn content(&self, start: &Polynomial, effort: &Effort) -> Result<Polynomial> {
        Polynomial::gcd_of([start].into_iter().chain(self.0.values()), effort)
    }

    /// The derivative with respect to a further variable.
    pub(super) fn partial(&self, variable: usize) -> Self {
        let term = |(monomial, coefficient): (&Monomial, &Polynomial)| {
            let mut lowered = *monomial;
            lowered[variable] -= 1;
            (lowered, coefficient.scaled(&i64::from(monomial[variable]).into()))
        };
        self.0.iter().map(term).collect()
    }

    /// With x on the first line and variable 0 on the second, each given as its slope and shift.
    pub(super) fn along(&self, [x, y]: [[i64; 2]; 2], effort: &Effort) -> Result<Polynomial> {
        let line = Polynomial::of(&[y[1], y[0]]);
        (0..=self.degree(0)).rev().try_fold(Polynomial::ZERO, |sum, power| {
            let coefficient = self.coefficient(power).at_line(x[0], x[1], effort)?;
            Ok(sum.times(&line, effort)?.plus(&coefficient))
        })
    }
}

pub(super) fn by_squaring<T: Clone>(
    base: &T,
    exponent: u64,
    one: T,
    times: impl Fn(&T, &T) -> Result<T>,
) -> Result<T> {
    let Some(top) = exponent.checked_ilog2() else { return Ok(one) };
    (0..top).rev().try_fold(base.clone(), |power, bit| {
        let square = times(&power, &power)?;
        if exponent >> bit & 1 == 1 { times(&square, base) } else { Ok(square) }
    })
}
