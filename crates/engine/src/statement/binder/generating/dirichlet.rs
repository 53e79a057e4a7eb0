//! The coefficient of n^(-s) in a Dirichlet series that is built from zeta, Euler products and powers
//! such as 2^(1-s).

use arith::error::Result;
use arith::num::Ratio;

use super::filled;
use crate::notation::ast::{Expr, ExprKind, Fold};
use crate::notation::with_stack;
use crate::statement::binder::Binder;
use crate::statement::binder::linear::Linear;

const INVERSE: &str = "h(1) = 1/c(1); h(n) = -(Sum_{j|n, j < n} c(n/j)*h(j))/c(1)";

/// Of a power that is computed by repeated convolution.
const HIGHEST_POWER: i64 = 16;

impl Binder<'_> {
    pub(super) fn dirichlet_coefficient(&mut self, series: &Expr) -> Result<Expr> {
        self.refuse_letters(series, &["n", "x"])?;
        self.scoped(|binder| binder.coefficient_at_n(series))
    }

    fn coefficient_at_n(&mut self, series: &Expr) -> Result<Expr> {
        let span = series.span;
        if !series.mentions("s") {
            return filled("(c if n = 1, otherwise 0)", &[("c", &|_| series.clone())], span);
        }
        if let Some(factor) = euler_factor(series) {
            let term = Expr::coefficient("x", filled("valuation(n, p)", &[], span)?, factor);
            return filled("Product_{p in primedivisors(n)} c", &[("c", &|_| term.clone())], span);
        }
        match series.kind() {
            ExprKind::Sum(terms) => {
                let terms = terms.iter().map(|term| self.dirichlet_coefficient(term));
                Ok(Expr::sum(terms.collect::<Result<Vec<_>>>()?))
            }
            ExprKind::Negative(inner) => Ok(self.dirichlet_coefficient(inner)?.negative()),
            ExprKind::Product(factors) if let [first, rest @ ..] = &factors[..] => {
                let first = self.dirichlet_helper(first)?;
                let rest = self.dirichlet_helper(&Expr::product(rest))?;
                let sum = "Sum_{j|n} c(j)*g(n/j)";
                filled(
                    sum,
                    &[("c", &|at| Expr::call(&first, at)), ("g", &|at| Expr::call(&rest, at))],
                    span,
                )
            }
            ExprKind::Reciprocal(inner)
                if let ExprKind::Power { base, exponent } = inner.kind() =>
            {
                self.dirichlet_coefficient(&base.clone().power(exponent.clone().negative()))
            }
            ExprKind::Reciprocal(inner) => {
                let inner = self.dirichlet_helper(inner)?;
                let inverse = self.helper(INVERSE, &[("c", &|at| Expr::call(&inner, at))], span)?;
                Ok(Expr::call(&inverse, [Expr::named("n", span)]))
            }
            ExprKind::Power { base, exponent }
                if base.literal().and_then(|it| it.small()).is_some_and(|base| base > 1)
                    && let Some([times, rest]) = in_s(exponent, true) =>
            {
                let [place, size] = [times, rest].map(|exponent| base.clone().power(exponent));
                filled(
                    "(c if n = g, otherwise 0)",
                    &[("c", &|_| size.clone()), ("g", &|_| place.clone())],
                    span,
                )
            }
            ExprKind::Power { base, exponent }
                if let Some(times) = exponent.literal().and_then(|it| it.small())
                    && (1..=HIGHEST_POWER).contains(&times.saturating_abs()) =>
            {
                let power = Expr::product(Vec::from_iter((0..times.abs()).map(|_| base.clone())));
                self.dirichlet_coefficient(&if times < 0 { power.reciprocal() } else { power })
            }
            _ => Err(span
                .error("this is not known as a Dirichlet series")
                .with_help("one may be built from zeta(2*s - 1), 2^(1 - s) and Product_{p prime}")),
        }
    }

    fn dirichlet_helper(&mut self, series: &Expr) -> Result<String> {
        self.nodes.add_nodes(HELPER_COST, series.span)?;
        let term = self.dirichlet_coefficient(series)?;
        self.helper("h(n) = v", &[("v", &|_| term.clone())], series.span)
    }
}

/// Nested powers multiply the helpers, so each counts as this many parts of the statement.
const HELPER_COST: usize = 2000;

/// The factor for the prime p, in x = p^(-s), if the series is a product over the primes.
fn euler_factor(series: &Expr) -> Option<Expr> {
    let span = series.span;
    with_stack(|| match series.kind() {
        ExprKind::Call { name, arguments } if name == "zeta" && arguments.len() == 1 => {
            let power = power_of_p(&arguments[0].clone().negative(), true)?;
            Some(Expr::sum([Expr::number(1, span), power.negative()]).reciprocal())
        }
        ExprKind::Call { name, .. } if name == "sqrt" => {
            Some(Expr::call(name, [euler_factor(series.argument()?)?]))
        }
        ExprKind::Product(factors) => {
            factors.iter().map(euler_factor).collect::<Option<Vec<_>>>().map(Expr::product)
        }
        ExprKind::Reciprocal(inner) => Some(euler_factor(inner)?.reciprocal()),
        ExprKind::Number(_) if series.is_literal(1) => Some(series.clone()),
        ExprKind::Power { base, exponent } if exponent.free_names().is_empty() => {
            Some(euler_factor(base)?.power(exponent.clone()))
        }
        ExprKind::Fold { fold: Fold::Product, ranges, body }
            if let [range] = &ranges.0[..]
                && range.prime().or(range.bare())?.name() == Some("p") =>
        {
            let factor = body.rewritten(&mut |part| match part.kind() {
                ExprKind::Power { base, exponent } if base.name() == Some("p") => {
                    power_of_p(exponent, false)
                }
                _ => None,
            });
            (!factor.mentions("s")).then_some(factor)
        }
        _ => None,
    })
}

/// p^(b - a*s) as p^b*x^a.
fn power_of_p(exponent: &Expr, must_fall: bool) -> Option<Expr> {
    let [times, rest] = in_s(exponent, must_fall)?;
    let [p, x] = ["p", "x"].map(|name| Expr::named(name, exponent.span));
    Some(Expr::product([p.power(rest), x.power(times)]))
}

/// The integer a and the b of b - a*s. If it `must_fall`, a is positive.
fn in_s(exponent: &Expr, must_fall: bool) -> Option<[Expr; 2]> {
    let Linear { name: Some("s"), slope, intercept } = Linear::of(exponent)? else { return None };
    let number = |value: Ratio| Expr::new(ExprKind::Number(value), exponent.span);
    slope
        .small()
        .filter(|&slope| slope < 0 || !must_fall)
        .map(|_| [number(-&slope), number(intercept)])
}
