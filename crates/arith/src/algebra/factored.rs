//! Rational functions of several variables, kept as products. Equal factors then cancel, and no gcd
//! in several variables is needed.

use std::collections::BTreeMap;

use super::multivariate::power_of;
use super::{Effort, Multivariate, OrUnfit, Polynomial, Result};
use crate::num::{Int, Ratio};

const HIGHEST_EXPONENT: u64 = 1 << 14;
const GATHERED_BITS: u64 = 44;

/// The scale times each factor to its exponent, which is not 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Factored<F = Multivariate> {
    pub(super) scale: Ratio,
    pub(super) factors: BTreeMap<F, i64>,
}

impl<F: Clone + Ord + Into<Multivariate>> Factored<F> {
    pub fn constant(scale: Ratio) -> Self {
        Self { scale, factors: BTreeMap::new() }
    }

    pub fn one() -> Self {
        Self::constant(Ratio::ONE)
    }

    pub fn is_zero(&self) -> bool {
        self.scale.is_zero()
    }

    /// Each with its exponent.
    pub fn factors(&self) -> impl Iterator<Item = (&F, i64)> {
        self.factors.iter().map(|(factor, exponent)| (factor, *exponent))
    }

    pub(super) fn include(&mut self, factor: F, exponent: i64) {
        let total = self.factors.remove(&factor).unwrap_or(0) + exponent;
        self.factors.extend((total != 0).then_some((factor, total)));
    }

    /// Times a power of the other. `Unfit` for a division by 0.
    pub fn times(mut self, other: &Self, exponent: i64, effort: &Effort) -> Result<Self> {
        let bits = other.scale.bits().saturating_mul(exponent.unsigned_abs());
        let exponents = other.factors.values().map(|it| it.unsigned_abs());
        let highest = exponents.max().unwrap_or(0).saturating_mul(exponent.unsigned_abs());
        (bits.max(highest) <= HIGHEST_EXPONENT).or_unfit()?;
        effort.spend(other.factors.len() + 2, 2 * Effort::INT)?;
        self.scale = &self.scale * &other.scale.pow(&exponent.into()).or_unfit()?;
        other.factors().for_each(|(factor, power)| self.include(factor.clone(), power * exponent));
        Ok(self)
    }

    /// The greatest common divisor: each of them is a polynomial times it.
    pub(super) fn common(all: &[Self]) -> Result<Self> {
        let (mut top, mut bottom, mut factors) = (Int::ZERO, Int::ONE, BTreeMap::new());
        for one in all {
            top = top.gcd(one.scale.numerator());
            bottom = bottom.lcm(one.scale.denominator()).or_unfit()?;
            factors.extend(one.factors.keys().map(|factor| (factor.clone(), 0)));
        }
        factors.retain(|factor, least| {
            let exponents = all.iter().map(|one| one.factors.get(factor).copied().unwrap_or(0));
            *least = exponents.min().unwrap_or(0);
            *least != 0
        });
        Ok(Self { scale: Ratio::new(&top.max(Int::ONE), &bottom).or_unfit()?, factors })
    }

    /// The numerator and the denominator.
    pub(super) fn split(&self) -> [Self; 2] {
        [(self.scale.numerator(), 1), (self.scale.denominator(), -1)].map(|(scale, sign)| {
            let factors =
                self.factors().map(|(factor, exponent)| (factor.clone(), sign * exponent));
            let factors = factors.filter(|(_, exponent)| *exponent > 0).collect();
            Self { scale: scale.clone().into(), factors }
        })
    }

    /// `Unfit` if it has a denominator.
    pub fn expanded(&self, effort: &Effort) -> Result<Multivariate> {
        let scale = Polynomial::constant(self.scale.integer().or_unfit()?.clone());
        // Factors are gathered while they are short, which saves passes over the product.
        let (mut product, mut gathered) = (Multivariate::from(scale), Multivariate::one());
        for (factor, exponent) in self.factors() {
            let factor: Multivariate = factor.clone().into();
            for _ in 0..u64::try_from(exponent).ok().or_unfit()? {
                if gathered.0.values().any(|it| it.bits() > GATHERED_BITS) {
                    product = product.times(&gathered, effort)?;
                    gathered = Multivariate::one();
                }
                gathered = gathered.times(&factor, effort)?;
            }
        }
        product.times(&gathered, effort)
    }

    /// The numerator and the denominator, if it has only x.
    pub fn fraction(&self, effort: &Effort) -> Result<[Polynomial; 2]> {
        let [top, bottom] =
            self.split().map(|part| part.expanded(effort)?.in_x().cloned().or_unfit());
        Ok([top?, bottom?])
    }
}

impl Factored {
    /// Splits off its part in x alone, and the power of variable 0.
    pub fn of(polynomial: &Multivariate, effort: &Effort) -> Result<Self> {
        let Some(last) = polynomial.0.values().last() else {
            return Ok(Self::constant(Ratio::ZERO));
        };
        let content = polynomial.content(&Polynomial::ZERO, effort)?;
        let scale = &content.content(Int::ZERO) * last.leading().sign() as i64;
        let in_x = content.over(&Polynomial::constant(content.content(Int::ZERO)), effort)?;
        let lowest = polynomial.0.keys().map(|monomial| monomial[0]).min().unwrap_or(0);
        let rest = polynomial.over(&in_x.scaled(&scale), effort)?;
        let rest = rest.times(&Multivariate::monomial(power_of(0, -lowest)), effort)?;
        let powers_of_x = in_x.valuation();
        let mut product = Self::constant(scale.into());
        for (factor, exponent) in [
            (Polynomial::of(&[0, 1]).into(), powers_of_x as i64),
            (Polynomial::new(in_x.coefficients()[powers_of_x..].to_vec()).into(), 1),
            (Multivariate::variable(0), lowest.into()),
            (rest, 1),
        ] {
            if factor != Multivariate::one() {
                product.include(factor, exponent);
            }
        }
        Ok(product)
    }

    pub fn sum(terms: &[Self], effort: &Effort) -> Result<Self> {
        let terms = Vec::from_iter(terms.iter().filter(|term| !term.is_zero()).cloned());
        let (common, mut sum) = (Self::common(&terms)?, Multivariate::default());
        for term in terms {
            sum = sum.plus(&term.times(&common, -1, effort)?.expanded(effort)?);
        }
        common.times(&Self::of(&sum, effort)?, 1, effort)
    }

    pub fn negated(self) -> Self {
        Self { scale: -&self.scale, ..self }
    }
}
