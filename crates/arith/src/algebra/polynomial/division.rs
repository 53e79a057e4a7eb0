//! Exact quotients and common divisors.

use super::Polynomial;
use crate::algebra::{Effort, OrUnfit, Result};
use crate::num::{Int, ToIndex};

/// How many points the heuristic gcd tries. The first nearly always serves.
const TRIES: u64 = 4;

impl Polynomial {
    /// The gcd of its coefficients and `start`.
    pub fn content(&self, start: Int) -> Int {
        let mut common = start;
        for (_, coefficient) in self.terms() {
            if common.is(1) {
                break;
            }
            common = common.gcd(coefficient);
        }
        common
    }

    /// `Unfit` unless the quotient has integer coefficients and leaves no remainder.
    pub fn over(&self, divisor: &Self, effort: &Effort) -> Result<Self> {
        self.quotient(divisor, effort)?.or_unfit()
    }

    fn quotient(&self, divisor: &Self, effort: &Effort) -> Result<Option<Self>> {
        if divisor.is_zero() {
            return Ok(None);
        }
        if self.is_zero() || divisor.is_one() {
            return Ok(Some(self.clone()));
        }
        let (degree, leading) = (divisor.degree(), divisor.leading());
        let lower = Vec::from_iter(divisor.terms().filter(|(power, _)| *power < degree));
        let each = if self.bits() < 64 { Effort::INT / 4 } else { 3 * Effort::INT };
        effort.spend(self.0.len().saturating_sub(degree).saturating_mul(lower.len() + 1), each)?;
        let mut rest = self.0.clone();
        for top in (degree..rest.len()).rev() {
            let (digit, remainder) = rest[top].div_mod(&leading);
            if !remainder.is(0) {
                return Ok(None);
            }
            for (power, coefficient) in lower.iter().filter(|_| !digit.is(0)) {
                let place = top - degree + power;
                rest[place] = &rest[place] - &(&digit * *coefficient);
            }
            rest[top] = digit;
        }
        let quotient = rest.split_off(degree.min(rest.len()));
        Ok(rest.iter().all(|left| left.is(0)).then(|| Self::new(quotient)))
    }

    /// A common divisor with a positive leading coefficient; the greatest, except where the
    /// heuristic of Char, Geddes and Gonnet fails. That reads it off the gcd of two values.
    pub fn gcd(&self, other: &Self, effort: &Effort) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            let only = self.plus(other);
            return Ok(if only.leading().is_negative() { only.negated() } else { only });
        }
        let mut common = vec![Int::ZERO; self.valuation().min(other.valuation())];
        let [a, b] = [self, other].map(|it| Self(it.0[it.valuation()..].to_vec()));
        let content = b.content(a.content(Int::ZERO));
        common.extend(a.primitive_gcd(&b, effort)?.scaled(&content).0);
        Ok(Self(common))
    }

    /// A common divisor of them all, as `gcd` gives it. It is quickest if the first is short.
    pub fn gcd_of<'a>(all: impl IntoIterator<Item = &'a Self>, effort: &Effort) -> Result<Self> {
        all.into_iter().try_fold(Self::ZERO, |common, next| match common.is_one() {
            true => Ok(common),
            false => common.gcd(next, effort),
        })
    }

    pub fn lcm(&self, other: &Self, effort: &Effort) -> Result<Self> {
        self.times(&other.over(&self.gcd(other, effort)?, effort)?, effort)
    }

    fn primitive_gcd(&self, other: &Self, effort: &Effort) -> Result<Self> {
        let (short, long) =
            if self.degree() < other.degree() { (self, other) } else { (other, self) };
        for round in (1..=TRIES).take_while(|_| short.degree() > 0) {
            let bits = round * (short.bits().min(long.bits()) + 16);
            let words = long.0.len().saturating_mul(bits.index()) / 64 + 16;
            effort.spend(words, words)?;
            let point = Int::Small(2).pow(&bits.into()).or_unfit()?;
            let (mut value, mut digits) = (short.at(&point).gcd(&long.at(&point)), Vec::new());
            while !value.is(0) {
                let (rest, digit) = value.div_mod(&point);
                let is_high = digit.bits() == bits;
                digits.push(if is_high { &digit - &point } else { digit });
                value = &rest + i64::from(is_high);
            }
            let multiple = Self::new(digits);
            if multiple.degree() == 0 {
                break;
            }
            let common = multiple.over(&Self::constant(multiple.content(Int::ZERO)), effort)?;
            if short.quotient(&common, effort)?.is_some()
                && long.quotient(&common, effort)?.is_some()
            {
                return Ok(common);
            }
        }
        Ok(Self::one())
    }
}
