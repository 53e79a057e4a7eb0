//! Formulas as sums of multiples, so that `n + 1 - 1` and `n` are seen to be the same.

use arith::error::Span;

use crate::notation::ast::{Expr, ExprKind};
use crate::notation::with_stack;

#[derive(Clone, Debug)]
pub(super) struct Linear {
    constant: i64,
    /// None of the factors is 0.
    parts: Vec<(Expr, i64)>,
}

impl PartialEq for Linear {
    fn eq(&self, other: &Self) -> bool {
        self.minus(other).is_some_and(|rest| rest.as_constant() == Some(0))
    }
}

impl Linear {
    pub fn constant(constant: i64) -> Self {
        Self { constant, parts: Vec::new() }
    }

    pub fn of(formula: &Expr) -> Self {
        let sum = with_stack(|| match formula.kind() {
            ExprKind::Number(_) => Some(Self::constant(formula.literal()?.small()?)),
            ExprKind::Negative(size) => Self::of(size).times(-1),
            ExprKind::Sum(terms) => {
                terms.iter().try_fold(Self::constant(0), |sum, term| sum.added(&Self::of(term)))
            }
            ExprKind::Product(factors) => {
                let (numbers, others): (Vec<_>, Vec<_>) =
                    factors.iter().partition(|it| it.literal().is_some());
                let factor = numbers
                    .iter()
                    .try_fold(1i64, |all, it| all.checked_mul(it.literal()?.small()?))?;
                match others[..] {
                    [] => Some(Self::constant(factor)),
                    [only] if !matches!(only.kind(), ExprKind::Reciprocal(_)) => {
                        Self::of(only).times(factor)
                    }
                    _ => Self::part(&Expr::product(Vec::from_iter(others.into_iter().cloned())))
                        .times(factor),
                }
            }
            _ => None,
        });
        sum.unwrap_or_else(|| Self::part(formula))
    }

    fn part(formula: &Expr) -> Self {
        Self { constant: 0, parts: vec![(formula.clone(), 1)] }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.parts.is_empty().then_some(self.constant)
    }

    /// Whether all its parts are variables.
    pub fn is_affine(&self) -> bool {
        self.parts.iter().all(|(part, _)| part.name().is_some())
    }

    /// Whether its parts are variables, or shares of them such as `floor(n/2)`.
    pub fn is_plain(&self) -> bool {
        let is_rounded = |it: &Expr| {
            matches!(it.kind(), ExprKind::SquareBrackets(_))
                || matches!(it.callee(), Some("floor" | "ceiling"))
        };
        self.parts.iter().all(|(part, _)| part.name().is_some() || is_rounded(part))
    }

    pub fn has_function(&self) -> bool {
        !self.is_plain()
            && self.parts.iter().any(|(part, _)| part.exprs().any(|it| it.callee().is_some()))
    }

    /// The factor that decides its sign when the variables are large.
    pub fn leading(&self) -> i64 {
        let of_n = self.parts.iter().find(|(part, _)| part.mentions("n"));
        let leading = of_n.or(self.parts.first()).map_or(self.constant, |(_, factor)| *factor);
        leading.max(-i64::MAX)
    }

    pub fn added(&self, other: &Self) -> Option<Self> {
        let mut sum = self.plus(other.constant)?;
        for (part, factor) in &other.parts {
            match sum.parts.iter_mut().find(|(known, _)| known == part) {
                Some((_, known)) => *known = known.checked_add(*factor)?,
                None => sum.parts.push((part.clone(), *factor)),
            }
        }
        sum.parts.retain(|(_, factor)| *factor != 0);
        Some(sum)
    }

    pub fn plus(&self, number: i64) -> Option<Self> {
        Some(Self { constant: self.constant.checked_add(number)?, parts: self.parts.clone() })
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.added(&other.times(-1)?)
    }

    pub fn times(&self, factor: i64) -> Option<Self> {
        self.scaled(|it| it.checked_mul(factor))
    }

    /// `None` unless it leaves no remainder.
    pub fn divided(&self, divisor: i64) -> Option<Self> {
        self.scaled(|it| it.checked_div(divisor).filter(|_| it % divisor == 0))
    }

    fn scaled(&self, scale: impl Fn(i64) -> Option<i64>) -> Option<Self> {
        let parts = self.parts.iter().map(|(part, factor)| Some((part.clone(), scale(*factor)?)));
        Self::constant(scale(self.constant)?)
            .added(&Self { constant: 0, parts: parts.collect::<Option<_>>()? })
    }

    pub fn to_expr(&self, span: Span) -> Expr {
        let term = |factor: i64, part: Option<&Expr>| {
            let size = factor.checked_abs().unwrap_or(factor);
            let number = (size != 1 || part.is_none()).then(|| Expr::number(size, span));
            let term = Expr::product(Vec::from_iter(number.into_iter().chain(part.cloned())));
            if size == factor { term } else { term.negative() }
        };
        let constant =
            (self.constant != 0 || self.parts.is_empty()).then(|| term(self.constant, None));
        Expr::sum(Vec::from_iter(
            self.parts.iter().map(|(part, factor)| term(*factor, Some(part))).chain(constant),
        ))
    }
}

/// In one form for all the ways to write it that a first term may have: `x^0`, `1/1` and `1!` are 1.
pub(super) fn simplified(formula: &Expr) -> Linear {
    let span = formula.span;
    let inner =
        formula.with_operands(&mut |part| Some(with_stack(|| simplified(part)).to_expr(span)));
    let inner = inner.unwrap_or(formula.clone());
    match inner.kind() {
        ExprKind::Power { base, exponent } if exponent.is_literal(0) || base.is_literal(1) => {
            Linear::constant(1)
        }
        ExprKind::Power { base, exponent } if exponent.is_literal(1) => Linear::of(base),
        ExprKind::Reciprocal(divisor) if divisor.is_literal(1) => Linear::constant(1),
        _ if inner.callee() == Some("factorial")
            && inner.argument().is_some_and(|it| it.is_literal(1) || it.is_literal(0)) =>
        {
            Linear::constant(1)
        }
        _ => Linear::of(&inner),
    }
}
