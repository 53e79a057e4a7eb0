//! Exact sums of rational multiples of square roots, such as (1 + sqrt(5))/2 or 1 + sqrt(-1).

use std::collections::BTreeMap;

use num_integer::Integer;

use super::ball::{Ball, Precision};
use crate::failure::{Failure, Result};
use crate::num::{Int, Ratio, ToIndex, check_bits};

const NOT_REAL: &str = "the square root of a negative number is not real";

/// Past these sizes an interval is cheaper than the exact form.
const MOST_TERMS: usize = 32;
const MOST_TERMS_INVERTED: usize = 6;
const LARGEST_RADICAND: u64 = 1 << 48;

/// The roots of distinct squarefree integers are independent over the rationals, so equal numbers
/// have equal terms.
#[derive(Clone, Debug)]
pub struct Surd {
    /// The nonzero coefficient of the root of each squarefree integer.
    terms: BTreeMap<i64, Ratio>,
    /// For when it has to become an interval.
    pub precision: Precision,
}

impl Surd {
    pub fn of_ratio(ratio: Ratio, precision: Precision) -> Self {
        let mut surd = Self { terms: BTreeMap::new(), precision };
        surd.add_term(1, &ratio);
        surd
    }

    /// `None` if the radicand is too large to be freed of squares.
    pub fn sqrt(ratio: &Ratio, precision: Precision) -> Option<Self> {
        let (mut outside, mut inside) = (Ratio::ONE, if ratio.sign().is_lt() { -1 } else { 1i64 });
        for (part, is_divisor) in
            [(ratio.numerator().abs(), false), (ratio.denominator().clone(), true)]
        {
            let (root, free) = split_square(&part)?;
            let factor =
                if is_divisor { Ratio::from(&root * free).inverse().ok()? } else { root.into() };
            (outside, inside) = (&outside * &factor, inside.checked_mul(free)?);
        }
        Some(Self { terms: BTreeMap::from([(inside, outside)]), precision })
    }

    fn add_term(&mut self, radicand: i64, coefficient: &Ratio) {
        let sum = &self.terms.remove(&radicand).unwrap_or(Ratio::ZERO) + coefficient;
        if !sum.is_zero() {
            self.terms.insert(radicand, sum);
        }
    }

    pub fn rational(&self) -> Option<Ratio> {
        let is_rational = self.terms.keys().all(|&radicand| radicand == 1);
        is_rational.then(|| self.terms.get(&1).cloned().unwrap_or(Ratio::ZERO))
    }

    pub fn is_real(&self) -> bool {
        self.terms.keys().all(|&radicand| radicand > 0)
    }

    pub fn bits(&self) -> u64 {
        self.terms.values().map(Ratio::bits).max().unwrap_or(0)
    }

    pub fn heap_bytes(&self) -> usize {
        512 + self.terms.len() * self.bits().index() / 4
    }

    pub fn plus(&self, other: &Self) -> Option<Self> {
        let mut sum = self.clone();
        other.terms.iter().for_each(|(&radicand, coefficient)| sum.add_term(radicand, coefficient));
        (sum.terms.len() <= MOST_TERMS).then_some(sum)
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        check_bits((self.bits() + other.bits()) as f64).ok()?;
        let mut product = Self::of_ratio(Ratio::ZERO, self.precision);
        for (&a, x) in &self.terms {
            for (&b, y) in &other.terms {
                let common = a.gcd(&b) * if a < 0 && b < 0 { -1 } else { 1 };
                let radicand = (a / common).checked_mul(b / common)?;
                product.add_term(radicand, &(&(x * y) * &Ratio::whole(common)));
            }
        }
        (product.terms.len() <= MOST_TERMS).then_some(product)
    }

    /// Multiplies by conjugates until the divisor is rational.
    pub fn inverse(&self) -> Option<Self> {
        if self.terms.len() > MOST_TERMS_INVERTED {
            return None;
        }
        let (mut top, mut bottom) = (Self::of_ratio(Ratio::ONE, self.precision), self.clone());
        loop {
            if let Some(divisor) = bottom.rational() {
                return top.times(&Self::of_ratio(divisor.inverse().ok()?, self.precision));
            }
            let conjugate = bottom.conjugate();
            (top, bottom) = (top.times(&conjugate)?, bottom.times(&conjugate)?);
        }
    }

    /// Changes the sign of sqrt(-1), or else of the root of one prime.
    fn conjugate(&self) -> Self {
        // Every radicand is a multiple of this one or prime to it, so it serves as the prime.
        let shared = |part: i64, radicand: &i64| Some(part.gcd(radicand)).filter(|&gcd| gcd > 1);
        let part =
            self.terms.keys().fold(0, |part, radicand| shared(part, radicand).unwrap_or(part));
        let is_real = self.is_real();
        let terms = self.terms.iter().map(|(&radicand, coefficient)| {
            let changes = if is_real { radicand % part == 0 } else { radicand < 0 };
            (radicand, if changes { -coefficient } else { coefficient.clone() })
        });
        Self { terms: terms.collect(), ..*self }
    }

    /// The sum and the product of a number of degree 2 and its conjugate.
    pub fn trace_and_norm(&self) -> Option<[Ratio; 2]> {
        let conjugate = self.conjugate();
        Some([self.plus(&conjugate)?.rational()?, self.times(&conjugate)?.rational()?])
    }

    pub fn enclosed(&self, precision: Precision) -> Result<Ball> {
        if !self.is_real() {
            return Err(Failure::not_real(NOT_REAL));
        }
        let zero = Ball::of_int(&Int::ZERO, precision);
        self.terms.iter().try_fold(zero, |sum, (&radicand, coefficient)| {
            let root = sum.small(radicand).root(2);
            Ok(sum.plus(&Ball::of_ratio(coefficient, precision)?.times(&root)?))
        })
    }

    /// The number must be irrational, so that a narrow enough interval always decides.
    pub fn floor(&self) -> Result<Int> {
        // A complex number has no order, whereas its exponential, say, is only not computed.
        if !self.is_real() {
            return Err(Failure::undefined(NOT_REAL));
        }
        let mut precision = Precision(self.bits() + 64);
        loop {
            match self.enclosed(precision)?.floor() {
                Ok(floor) => return Ok(floor),
                Err(_) => precision = Precision(2 * precision.0),
            }
        }
    }
}

/// A positive n as root^2 * free, with `free` squarefree.
fn split_square(n: &Int) -> Option<(Int, i64)> {
    if let Some(root) = n.exact_root(2) {
        return Some((root, 1));
    }
    let factors = num_prime::nt_funcs::factorize64(n.to_u64().filter(|&n| n <= LARGEST_RADICAND)?);
    let part = |exponent: fn(usize) -> usize| {
        factors.iter().map(|(&prime, &e)| (prime as i64).pow(exponent(e) as u32)).product::<i64>()
    };
    Some((part(|e| e / 2).into(), part(|e| e % 2)))
}
