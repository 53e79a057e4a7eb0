//! Polynomials with small coefficients, by which a search finds or rules out its candidates.

use arith::num::{Int, ToIndex};

use crate::statement::{Expr, Node};

const HIGHEST_DEGREE: usize = 64;

#[derive(Clone, PartialEq)]
pub(super) struct WordPolynomial {
    /// Lowest first. The last is not 0.
    pub coefficients: Vec<i64>,
    /// Positive.
    pub denominator: i64,
}

impl WordPolynomial {
    pub fn identity() -> Self {
        Self { coefficients: vec![0, 1], denominator: 1 }
    }

    pub fn constant(top: i64, denominator: i64) -> Option<Self> {
        let top = top.checked_mul(denominator.signum()).filter(|_| denominator != 0)?;
        let coefficients = Vec::from_iter((top != 0).then_some(top));
        Some(Self { coefficients, denominator: denominator.checked_abs()? })
    }

    /// Of an expression whose only variable has this value. `None` if a coefficient overflows, or if it
    /// is not written as a polynomial, and so may have no value somewhere.
    pub fn of(expr: &Expr, variable: &Self) -> Option<Self> {
        let (zero, one) = (Self::constant(0, 1)?, Self::constant(1, 1)?);
        match &expr.node {
            Node::Number(number) => number.rational().and_then(|ratio| {
                Self::constant(ratio.numerator().small()?, ratio.denominator().small()?)
            }),
            Node::Variable(_) => Some(variable.clone()),
            Node::Sum(terms) => terms.iter().try_fold(zero, |sum, term| {
                let sign = Self::constant(if term.is_inverse { -1 } else { 1 }, 1)?;
                sum.plus(&Self::of(&term.expr, variable)?.times(&sign)?)
            }),
            Node::Product(factors) => factors.iter().try_fold(one, |product, factor| {
                product.times(&match factor.is_inverse {
                    true => Self::constant(1, factor.expr.literal()?.small()?)?,
                    false => Self::of(&factor.expr, variable)?,
                })
            }),
            Node::Power(parts) => {
                let exponent = parts[1].literal()?.small()?.index();
                let base = Self::of(&parts[0], variable).filter(|_| exponent <= HIGHEST_DEGREE)?;
                (0..exponent).try_fold(one, |power, _| power.times(&base))
            }
            _ => None,
        }
    }

    pub fn plus(&self, other: &Self) -> Option<Self> {
        let part = |of: &Self, power, scale: i64| {
            of.coefficients.get(power).map_or(Some(0), |&c: &i64| scale.checked_mul(c))
        };
        let sums = (0..self.coefficients.len().max(other.coefficients.len())).map(|power| {
            part(self, power, other.denominator)?.checked_add(part(other, power, self.denominator)?)
        });
        Self::reduced(
            sums.collect::<Option<_>>()?,
            self.denominator.checked_mul(other.denominator)?,
        )
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut product = vec![0i64; self.coefficients.len() + other.coefficients.len()];
        for (power, a) in self.coefficients.iter().enumerate() {
            for (sum, &b) in product[power..].iter_mut().zip(&other.coefficients) {
                *sum = sum.checked_add(a.checked_mul(b)?)?;
            }
        }
        Self::reduced(product, self.denominator.checked_mul(other.denominator)?)
    }

    fn reduced(mut coefficients: Vec<i64>, denominator: i64) -> Option<Self> {
        while coefficients.pop_if(|c| *c == 0).is_some() {}
        let common =
            coefficients.iter().copied().try_fold(denominator, arith::math::machine::gcd)?;
        coefficients.iter_mut().for_each(|c| *c /= common);
        Some(Self { coefficients, denominator: denominator / common })
            .filter(|it| it.degree() <= HIGHEST_DEGREE)
    }

    pub fn degree(&self) -> usize {
        self.coefficients.len().saturating_sub(1)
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
