//! The coefficient of x^(s*n) in g*f^n, for rational f and g. By Lagrange's inversion, its generating
//! function in t is the sum of g(y)*t*y'/y over the small roots y of y^s = t*f(y). They all have one
//! differential equation.

use arith::algebra::{Declined, DifferentialEquation, Effort, Element, Extension, Multivariate};
use arith::algebra::{OrUnfit, Polynomial, Recurrence, Result};

use super::reader::Reader;
use crate::plan::Task;
use crate::plan::symbolic::Symbols;
use crate::statement::{Expr, Node};

/// The recurrence of a coefficient, but for the factors without x, which it appends to `others`.
pub(in crate::plan) fn diagonal<'e>(
    task: Task<'_>,
    coefficient: &'e Expr,
    n: &Symbols<'_>,
    others: &mut Vec<(&'e Expr, bool)>,
    effort: &Effort,
) -> Result<Recurrence> {
    let Node::Coefficient { variable, power, series, .. } = &coefficient.node else {
        return Err(Declined::Unfit);
    };
    let (mut reader, power) = (Reader::new(task, variable, effort), n.linear(power)?);
    let (f, g, constants) = reader.geometric(series, n)?;
    others.extend(constants);
    let ring = &reader.ring;
    let lowered = |it, by: i64| ring.times(it, &ring.pow(&Element::x(), -by)?);
    let (f, g) = (lowered(&f, power.slopes()[0])?, lowered(&g, power.intercept())?);
    let [top, bottom] = f.rational().filter(|_| ring.is_trivial()).or_unfit()?;
    (!top.is_zero() && top.valuation() < bottom.valuation()).or_unfit()?;

    let mut ring = Extension::new(effort);
    let times_t = Multivariate::in_first(top)?.scaled(&Polynomial::of(&[0, -1]), effort)?;
    let y = ring.solution(&Multivariate::in_first(bottom)?.plus(&times_t))?;
    let [top, bottom] =
        g.rational().or_unfit()?.map(|it| Multivariate::in_first(it).map(Element::from));
    let top = ring.times(&ring.times(&top?, &Element::x())?, &ring.derivative(&y)?)?;
    let function = ring.over(&top, &ring.times(&bottom?, &y)?)?;
    let equation = DifferentialEquation::of(&function, &ring)?;
    let mut recurrence = equation.recurrence(effort)?;
    recurrence.from = equation.forcing().last().map_or(0, |(n, _)| n + 1).max(0);
    Ok(recurrence)
}
