//! Reads an expression in one variable as polynomials and at most one square root. Each function
//! here gives `None` if the result is not of that form, or a coefficient overflows.

use std::collections::BTreeMap;

use crate::statement::{Builtin, Elementary, Expr, Fold, List, Node, Selection, Variable};

pub const HIGHEST_DEGREE: i64 = 1_000_000;
const MOST_TERMS: usize = 2000;
const DEEPEST_NESTING: usize = 40;

/// Finite sums, products and powers are written out, so their lengths are limited.
const LONGEST_RANGE: u64 = 100;
const HIGHEST_EXPONENT: u64 = 200;

/// The coefficient of each power that has one.
pub type Polynomial = BTreeMap<i64, i64>;

fn constant(value: i64) -> Polynomial {
    Polynomial::from_iter((value != 0).then_some((0, value)))
}

/// The sum of sign*a*b over the parts.
fn products(parts: &[(i64, &Polynomial, &Polynomial)]) -> Option<Polynomial> {
    let mut sum = Polynomial::new();
    for &(sign, a, b) in parts {
        for ((i, x), (j, y)) in a.iter().flat_map(|x| b.iter().map(move |y| (x, y))) {
            let coefficient =
                sum.entry(Some(i + j).filter(|&power| power <= HIGHEST_DEGREE)?).or_default();
            *coefficient = x.checked_mul(*y)?.checked_mul(sign)?.checked_add(*coefficient)?;
        }
    }
    sum.retain(|_, coefficient| *coefficient != 0);
    (sum.len() <= MOST_TERMS).then_some(sum)
}

fn product(a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
    products(&[(1, a, b)])
}

/// (top + factor*sqrt(radicand))/bottom. The radicand starts with 1, and the bottom is not 0.
pub struct Algebraic {
    pub top: Polynomial,
    pub factor: Polynomial,
    pub radicand: Polynomial,
    pub bottom: Polynomial,
}

impl Algebraic {
    pub fn of(expr: &Expr) -> Option<Self> {
        Self::within(expr, &[], DEEPEST_NESTING)
    }

    /// `indices` has the values of the variables of the sums and products around the expression.
    fn within(expr: &Expr, indices: &[i64], depth: usize) -> Option<Self> {
        let of = |expr| Self::within(expr, indices, depth.checked_sub(1)?);
        match &expr.node {
            Node::Number(number) => number.rational().and_then(|ratio| {
                let [top, bottom] = [ratio.numerator(), ratio.denominator()].map(|n| n.small());
                Some(Self { bottom: constant(bottom?), ..Self::whole(constant(top?)) })
            }),
            Node::Variable(Variable { slot: 0, .. }) => Some(Self::whole([(1, 1)].into())),
            Node::Variable(index) => Some(Self::whole(constant(*indices.get(index.slot - 1)?))),
            Node::Fold(fold @ (Fold::Sum | Fold::Product), domain, body) if indices.len() < 2 => {
                let [Selection { list: List::Range { low, high, .. }, condition, variable, .. }] =
                    &domain[..]
                else {
                    return None;
                };
                let [low, high] = [low, high].map(|end| end.as_ref()?.literal()?.small());
                let (low, high, is_sum) = (low?, high?, *fold == Fold::Sum);
                if !condition.is_trivial()
                    || variable.slot != indices.len() + 1
                    || high.abs_diff(low) > LONGEST_RANGE
                {
                    return None;
                }
                (low..=high).try_fold(Self::whole(constant((!is_sum).into())), |total, index| {
                    let value =
                        Self::within(body, &[indices, &[index]].concat(), depth.checked_sub(1)?)?;
                    if is_sum { total.plus(&value, 1) } else { total.times(&value) }
                })
            }
            Node::Sum(terms) => terms.iter().try_fold(Self::whole(constant(0)), |sum, term| {
                sum.plus(&of(&term.expr)?, if term.is_inverse { -1 } else { 1 })
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(Self::whole(constant(1)), |total, factor| {
                    let value = of(&factor.expr)?;
                    total.times(&if factor.is_inverse { value.inverse()? } else { value })
                })
            }
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => of(&inner[0])?.sqrt(),
            Node::Power(parts) => match (&parts[0].node, of(&parts[1])?.as_constant()?) {
                (Node::Variable(Variable { slot: 0, .. }), [power @ 0..=HIGHEST_DEGREE, 1]) => {
                    Some(Self::whole([(power, 1)].into()))
                }
                (_, [power, 1]) => of(&parts[0])?.pow(power),
                (_, [power, 2]) => of(&parts[0])?.sqrt()?.pow(power),
                _ => None,
            },
            _ => None,
        }
    }

    fn whole(top: Polynomial) -> Self {
        Self { top, factor: constant(0), radicand: constant(1), bottom: constant(1) }
    }

    /// The numerator and the denominator.
    fn as_constant(&self) -> Option<[i64; 2]> {
        let [top, bottom] = [&self.top, &self.bottom].map(|part| {
            Some(*part.get(&0).unwrap_or(&0)).filter(|&value| *part == constant(value))
        });
        self.factor.is_empty().then_some([top?, bottom?])
    }

    /// `None` if they have different roots.
    fn shared_radicand(&self, other: &Self) -> Option<Polynomial> {
        let (first, second) = if self.factor.is_empty() { (other, self) } else { (self, other) };
        (second.factor.is_empty() || first.radicand == second.radicand)
            .then(|| first.radicand.clone())
    }

    fn plus(&self, other: &Self, sign: i64) -> Option<Self> {
        let one = constant(1);
        let (ours, theirs) =
            if self.bottom == other.bottom { (&one, &one) } else { (&other.bottom, &self.bottom) };
        Some(Self {
            top: products(&[(1, &self.top, ours), (sign, &other.top, theirs)])?,
            factor: products(&[(1, &self.factor, ours), (sign, &other.factor, theirs)])?,
            radicand: self.shared_radicand(other)?,
            bottom: product(&self.bottom, ours)?,
        })
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let (factors, bottom) =
            (product(&self.factor, &other.factor)?, product(&self.bottom, &other.bottom)?);
        let Some(radicand) = self.shared_radicand(other) else {
            let radicand = product(&self.radicand, &other.radicand)?;
            return (self.top.is_empty() && other.top.is_empty()).then(|| Self {
                top: constant(0),
                factor: factors,
                radicand,
                bottom,
            });
        };
        Some(Self {
            top: products(&[(1, &self.top, &other.top), (1, &factors, &radicand)])?,
            factor: products(&[(1, &self.top, &other.factor), (1, &self.factor, &other.top)])?,
            radicand,
            bottom,
        })
    }

    /// Multiplying both sides of the fraction by the conjugate clears the root from the bottom.
    fn inverse(self) -> Option<Self> {
        let Self { top, factor, radicand, bottom } = self;
        let inverse = if factor.is_empty() {
            Self { top: bottom, factor, radicand, bottom: top }
        } else {
            Self {
                top: product(&bottom, &top)?,
                factor: products(&[(-1, &bottom, &factor)])?,
                bottom: products(&[(1, &top, &top), (-1, &product(&factor, &factor)?, &radicand)])?,
                radicand,
            }
        };
        (!inverse.bottom.is_empty()).then_some(inverse)
    }

    fn sqrt(self) -> Option<Self> {
        let starts_with_one = [&self.top, &self.bottom].iter().all(|part| part.get(&0) == Some(&1));
        let radicand = product(&self.top, &self.bottom)?;
        (starts_with_one && self.factor.is_empty()).then(|| Self {
            top: constant(0),
            factor: constant(1),
            radicand,
            bottom: self.bottom,
        })
    }

    fn pow(self, exponent: i64) -> Option<Self> {
        let base = if exponent < 0 { self.inverse()? } else { self };
        let times = Some(exponent.unsigned_abs()).filter(|&times| times <= HIGHEST_EXPONENT)?;
        (0..times).try_fold(Self::whole(constant(1)), |total, _| total.times(&base))
    }
}
