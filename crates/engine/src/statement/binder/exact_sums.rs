//! Endless sums of a polynomial P times z^k or z^k/k!, such as Dobinski's `exp(-1)*Sum_{k>=0} k^n/k!`.
//! No interval could show that one is an integer, so they are written as finite sums.
//!
//! With Newton's series P(k) = Sum_j D_j*binomial(k, j), where D_j is the j-th difference of P at 0,
//! they are Sum_j D_j*z^j/(1 - z)^(j+1) and exp(z)*Sum_j D_j*z^j/j!.

use arith::error::Result;
use arith::num::Int;

use super::Binder;
use super::bounds::{Side, ends_of};
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Property, Ranges, Relation};
use crate::notation::template;
use crate::statement::Node;

/// In these, `k` stands for the sum's own variable, and the capitals for the parts of an [`EndlessSum`].
const GEOMETRIC: &str = "Sum_{j_S=0..D} (Z^(j_S + S)/(1 - Z)^(j_S + 1)*\
                         (Sum_{k=S..S+j_S} ((-1)^(j_S + S - k)*binomial(j_S, k - S)*P)))";
const EXPONENTIAL: &str = "exp(X + Z)*(Sum_{j_S=0..D} (Z^j_S/j_S!*\
                           (Sum_{k=0..j_S} ((-1)^(j_S - k)*binomial(j_S, k)*P))))";
const BEFORE_THE_START: &str = "exp(X)*(Sum_{k=0..S-1} (Z^k/k!*P))";

impl Binder<'_> {
    /// For such a sum, or for a product of one and powers of e, which cancel its own.
    pub(super) fn exact_sum(&mut self, syntax: &Expr) -> Result<Option<Node>> {
        let is_wanted = !self.is_in_constant && self.series_variable.is_none();
        let parts = match syntax.kind() {
            ExprKind::Product(factors) => &factors[..],
            _ => std::slice::from_ref(syntax),
        };
        if !is_wanted || parts.iter().all(|part| EndlessSum::range_of(part).is_none()) {
            return Ok(None);
        }
        let has_e = !self.in_scope("e") && self.helper_value("e").is_none();
        let (mut sums, mut exponents, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for factor in factors_of(syntax) {
            match (EndlessSum::of(&factor), logarithm(&factor, has_e)) {
                (Some(sum), _) => sums.push((sum, factor)),
                (None, Some(exponent)) => exponents.push(exponent),
                (None, None) => others.push(factor),
            }
        }
        let [(sum, written)] = &sums[..] else { return Ok(None) };
        if !written.is_copy_of(syntax) && (exponents.is_empty() || !sum.has_factorial) {
            return Ok(None);
        }
        exponents.push(Expr::number(0, syntax.span));
        let exponent = Expr::sum(exponents);
        let exact = Expr::product([&others[..], &[sum.closed_form(&exponent)?]].concat());
        if sum.conditions.is_empty() {
            return self.node(&exact).map(Some);
        }
        let condition = self.condition(&Claim::all(sum.conditions.clone()))?;
        let ways =
            [self.number(&exact)?, self.expr(syntax.span, |binder| binder.as_written(syntax))?];
        Ok(Some(Node::If(Box::new(condition), Box::new(ways))))
    }
}

/// The sum of `polynomial*ratio^variable`, perhaps over `variable!`, from `start` on.
struct EndlessSum {
    variable: String,
    start: Expr,
    polynomial: Expr,
    /// No less than the true one.
    degree: Expr,
    ratio: Expr,
    has_factorial: bool,
    /// That it converges, and that the exponents of the polynomial are natural numbers.
    conditions: Vec<Claim>,
}

impl EndlessSum {
    /// The variable, its start and the term, if this is an endless sum from 0 or later.
    fn range_of(sum: &Expr) -> Option<(&str, Expr, &Expr)> {
        let ExprKind::Fold { fold: Fold::Sum, ranges: Ranges(ranges), body } = sum.kind() else {
            return None;
        };
        let [range] = &ranges[..] else { return None };
        // A p may be a prime.
        let name = range.subject().filter(|&name| name != "p" && name != "n")?;
        let start = match &ends_of(name, range)[..] {
            [(Side::Low, start)] => start.clone(),
            [(Side::Low, start), (Side::High, end)] if end.name() == Some("oo") => start.clone(),
            _ => return None,
        };
        start.literal().is_some_and(|start| !start.is_negative()).then_some((name, start, body))
    }

    fn of(sum: &Expr) -> Option<Self> {
        let (name, start, body) = Self::range_of(sum)?;
        if body.exprs().any(|part| Self::range_of(part).is_some()) {
            return None;
        }
        let (mut polynomial, mut ratios, mut factorials) = (Vec::new(), Vec::new(), 0);
        let at = |expr: &Expr, value| {
            expr.rewritten(&mut |part| match part.name() {
                _ if !part.mentions(name) => Some(part.clone()),
                found => found.map(|_| Expr::number(value, part.span)),
            })
        };
        for factor in factors_of(body) {
            let (inner, is_divisor) = match factor.kind() {
                ExprKind::Reciprocal(inner) => (inner, true),
                _ => (&factor, false),
            };
            let signed = |part: Expr| if is_divisor { part.reciprocal() } else { part };
            match inner.kind() {
                ExprKind::Power { base, exponent } if exponent.mentions(name) => {
                    let degree = degree_of(exponent, name, &mut Vec::new())?;
                    Some(()).filter(|()| degree.is_literal(1) && !base.mentions(name))?;
                    let slope = Expr::sum([at(exponent, 1), at(exponent, 0).negative()]);
                    ratios.push(signed(base.clone().power(slope)));
                    polynomial.push(signed(base.clone().power(at(exponent, 0))));
                }
                _ if is_divisor
                    && inner.callee() == Some("factorial")
                    && inner.argument().and_then(Expr::name) == Some(name) =>
                {
                    factorials += 1
                }
                _ => polynomial.push(factor.clone()),
            }
        }
        let one = Expr::number(1, sum.span);
        let is_known = factorials == 1 || factorials == 0 && !ratios.is_empty();
        let [polynomial, ratio] =
            [polynomial, ratios].map(|it| Expr::product([vec![one.clone()], it].concat()));
        // Any other letter may be a series.
        if !is_known || ratio.free_names().iter().any(|&name| name != "n") {
            return None;
        }
        let converges = Expr::call("abs", [ratio.clone()]).related(Relation::Less, one);
        let mut conditions = Vec::from_iter((factorials == 0).then_some(converges));
        let degree = degree_of(&polynomial, name, &mut conditions)?;
        let (variable, has_factorial) = (name.into(), factorials == 1);
        Some(Self { variable, start, polynomial, degree, ratio, has_factorial, conditions })
    }

    /// Its value; if it has a factorial, times e to this power.
    fn closed_form(&self, exponent: &Expr) -> Result<Expr> {
        let text = match (self.has_factorial, self.start.is_literal(0)) {
            (false, _) => GEOMETRIC.to_owned(),
            (true, true) => EXPONENTIAL.to_owned(),
            (true, false) => format!("{EXPONENTIAL} - {BEFORE_THE_START}"),
        };
        let span = self.polynomial.span;
        Ok(template(&text, span)?.rewritten(&mut |part| match part.name()? {
            "k" => Some(Expr::named(&self.variable, span)),
            "D" => Some(self.degree.clone()),
            "P" => Some(self.polynomial.clone()),
            "S" => Some(self.start.clone()),
            "X" => Some(exponent.clone()),
            "Z" => Some(self.ratio.clone()),
            _ => None,
        }))
    }
}

/// Those of a product and of the products in it. Each divisor is one `Reciprocal`.
fn factors_of(expr: &Expr) -> Vec<Expr> {
    let inverse = |factor: Expr| match factor.kind() {
        ExprKind::Reciprocal(inner) => inner.clone(),
        _ => factor.reciprocal(),
    };
    match expr.kind() {
        ExprKind::Product(factors) => factors.iter().flat_map(factors_of).collect(),
        ExprKind::Reciprocal(divisor) => factors_of(divisor).into_iter().map(inverse).collect(),
        ExprKind::Negative(size) => {
            [vec![Expr::number(1, expr.span).negative()], factors_of(size)].concat()
        }
        _ => vec![expr.clone()],
    }
}

/// The x of a factor that is written as a power e^x. `has_e` says that `e` is the constant.
fn logarithm(factor: &Expr, has_e: bool) -> Option<Expr> {
    match factor.kind() {
        ExprKind::Name(name) if name == "e" && has_e => Some(Expr::number(1, factor.span)),
        ExprKind::Call { name, .. } if name == "exp" => factor.argument().cloned(),
        ExprKind::Reciprocal(inner) => logarithm(inner, has_e).map(Expr::negative),
        ExprKind::Product(factors)
            if let [one, inner] = &factors[..]
                && one.is_literal(1) =>
        {
            logarithm(inner, has_e)
        }
        ExprKind::Power { base, exponent } => {
            Some(Expr::product([logarithm(base, has_e)?, exponent.clone()]))
        }
        _ => None,
    }
}

/// Of a polynomial in this variable, provided that the `conditions` which it adds hold.
fn degree_of(expr: &Expr, name: &str, conditions: &mut Vec<Claim>) -> Option<Expr> {
    let literal = |value: Option<Int>| Some(Expr::number(value?.small()?, expr.span));
    let mut of_each = |parts: &[Expr]| -> Option<Vec<Expr>> {
        parts
            .iter()
            .filter(|it| it.mentions(name))
            .map(|it| degree_of(it, name, conditions))
            .collect()
    };
    let (base, times) = match expr.kind() {
        _ if !expr.mentions(name) => return Some(Expr::number(0, expr.span)),
        ExprKind::Name(_) => return Some(Expr::number(1, expr.span)),
        ExprKind::Negative(size) => return degree_of(size, name, conditions),
        ExprKind::Product(factors) => return of_each(factors).map(Expr::sum),
        ExprKind::Sum(terms) => {
            let degrees = of_each(terms)?;
            let literals = degrees.iter().map(Expr::literal).collect::<Option<Vec<_>>>();
            let greatest = literal(literals.and_then(|all| all.into_iter().max()));
            return Some(greatest.unwrap_or_else(|| Expr::sum(degrees)));
        }
        ExprKind::Power { base, exponent } => (base, exponent),
        ExprKind::Call { name, arguments }
            if let ("binomial" | "Pochhammer", [base, count]) = (&**name, &arguments[..]) =>
        {
            (base, count)
        }
        _ => return None,
    };
    match times.literal() {
        _ if times.mentions(name) => return None,
        Some(times) if times.is_negative() => return None,
        Some(_) => {}
        None => conditions.extend([times.clone().is(Property::Integer), times.clone().at_least(0)]),
    }
    Some(Expr::product([times.clone(), degree_of(base, name, conditions)?]))
}
