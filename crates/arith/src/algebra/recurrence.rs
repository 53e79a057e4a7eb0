//! Linear recurrences with polynomial coefficients.

use super::{Effort, OrUnfit, Polynomial, Result};
use crate::num::{Int, ToIndex};

/// A common factor is cancelled only if that puts off the start by no more than this.
const LONGEST_DELAY: i64 = 64;

/// For every n from `from` on, the sum over j of `coefficients[j](n)*a(n - j)` is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Recurrence {
    /// Neither the first nor the last is 0.
    coefficients: Vec<Polynomial>,
    pub from: i64,
}

impl Recurrence {
    /// `Unfit` if it says nothing of a(n).
    pub fn new(mut coefficients: Vec<Polynomial>, from: i64) -> Result<Self> {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        coefficients.first().is_some_and(|first| !first.is_zero()).or_unfit()?;
        Ok(Self { coefficients, from })
    }

    pub fn coefficients(&self) -> &[Polynomial] {
        &self.coefficients
    }

    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// About how many words its coefficients have at n. A term takes that many passes over its digits.
    pub fn weight(&self, n: u64) -> u64 {
        let bits = |it: &Polynomial| it.bits() + it.degree() as u64 * u64::from(n.max(1).ilog2());
        let used = self.coefficients.iter().filter(|it| !it.is_zero());
        used.map(|it| bits(it) / 53 + 1).sum()
    }

    /// The recurrence of a(n)*h(n), where bottom(n)*h(n) = top(n)*h(n-1) from `from` on.
    pub fn times(
        &self,
        [top, bottom]: &[Polynomial; 2],
        from: i64,
        effort: &Effort,
    ) -> Result<Self> {
        // Coefficient j gets top(n - i) for each i below j, and bottom(n - i) for the others.
        let mut coefficients = self.coefficients.clone();
        let mut product = Polynomial::one();
        for (lag, coefficient) in (0..).zip(&mut coefficients[1..]) {
            product = product.times(&top.at_line(1, -lag, effort)?, effort)?;
            *coefficient = coefficient.times(&product, effort)?;
        }
        product = Polynomial::one();
        for (lag, coefficient) in coefficients.iter_mut().enumerate().rev().skip(1) {
            product = product.times(&bottom.at_line(1, -(lag as i64), effort)?, effort)?;
            *coefficient = coefficient.times(&product, effort)?;
        }
        Self::new(coefficients, self.from.max(from.saturating_add(self.order() as i64)))
    }

    /// Without the common factor of its coefficients. It then starts past that factor's roots, and
    /// not before `from`.
    pub fn cancelled(self, from: i64, effort: &Effort) -> Result<Self> {
        let common = Polynomial::gcd_of(&self.coefficients, effort)?;
        let mut delay = 0;
        while delay <= LONGEST_DELAY {
            let from = self.from.max(from).saturating_add(delay);
            if common.has_no_root_from(from, effort)? {
                let short = self.coefficients.iter().map(|it| it.over(&common, effort));
                return Self::new(short.collect::<Result<_>>()?, from);
            }
            delay = (2 * delay).max(1);
        }
        Ok(self)
    }

    /// For a recurrence of b(m) = a(period*m + residue): that of a(n), on this residue class.
    pub fn spread(&self, period: i64, residue: i64, effort: &Effort) -> Result<Self> {
        let mut coefficients = vec![Polynomial::ZERO; self.order() * period.index() + 1];
        let places = coefficients.iter_mut().step_by(period.index());
        places.zip(&self.coefficients).for_each(|(place, it)| place.clone_from(it));
        Self { coefficients, from: self.from }.in_n(period, residue, effort)
    }

    /// Its coefficients and its start are in m. Puts them in n = period*m + residue.
    pub(super) fn in_n(self, period: i64, residue: i64, effort: &Effort) -> Result<Self> {
        let degree = self.coefficients.iter().map(Polynomial::degree).max().unwrap_or(0);
        let powers = std::iter::successors(Some(Int::ONE), |power| Some(power * period));
        let powers = Vec::from_iter(powers.take(degree + 1));
        let in_n = |it: &Polynomial| {
            let cleared = it.coefficients().iter().zip(powers.iter().rev()).map(|(a, b)| a * b);
            Polynomial::new(cleared.collect()).at_line(1, -residue, effort)
        };
        let from = self.from.saturating_mul(period).saturating_add(residue);
        Self::new(self.coefficients.iter().map(in_n).collect::<Result<_>>()?, from)
    }

    /// Of recurrences that take turns, the one for n.
    pub(super) fn turn(count: usize, n: i64) -> usize {
        n.rem_euclid(count as i64).index()
    }
}
