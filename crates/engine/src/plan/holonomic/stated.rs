//! A series that is stated by a linear differential equation with rational coefficients.

use arith::algebra::{Declined, DifferentialEquation, Element, OrUnfit, Polynomial, Result};

use super::reader::Reader;
use crate::statement::{Equation, Expr, FunctionId, Node};

const DEEPEST_NESTING: usize = 40;
const HIGHEST_ORDER: usize = 16;

/// What has no unknown, and then the factor of each derivative.
type Linear = Vec<Element>;

pub fn stated_equation(
    reader: &mut Reader<'_>,
    function: FunctionId,
    equation: &Equation,
) -> Result<DifferentialEquation> {
    let [left, right] = equation.sides.each_ref().map(|side| linear(reader, function, side, 0));
    let (all, effort) = (sum(reader, left?, &right?, true)?, reader.effort);
    let fractions = all.iter().map(Element::rational).collect::<Option<Vec<_>>>().or_unfit()?;
    let common =
        fractions.iter().try_fold(Polynomial::one(), |lcm, [_, it]| lcm.lcm(it, effort))?;
    let cleared =
        fractions.iter().map(|[top, bottom]| top.times(&common.over(bottom, effort)?, effort));
    let cleared = cleared.collect::<Result<Vec<_>>>()?;
    let (rest, operator) = cleared.split_first().filter(|it| it.1.len() > 1).or_unfit()?;
    Ok(DifferentialEquation { operator: operator.to_vec(), right: rest.negated() })
}

fn sum(
    reader: &Reader<'_>,
    mut total: Linear,
    next: &[Element],
    is_subtracted: bool,
) -> Result<Linear> {
    total.resize(total.len().max(next.len()), Element::whole(0));
    for (place, part) in total.iter_mut().zip(next) {
        *place =
            reader.ring.plus(place, &if is_subtracted { part.negated() } else { part.clone() })?;
    }
    Ok(total)
}

fn linear(
    reader: &mut Reader<'_>,
    unknown: FunctionId,
    expr: &Expr,
    depth: usize,
) -> Result<Linear> {
    (depth < DEEPEST_NESTING).or_unfit()?;
    let has_series = |expr: &Expr| expr.nodes().any(|it| matches!(it.node, Node::Solution { .. }));
    match &expr.node {
        _ if !has_series(expr) => Ok(vec![reader.read(expr)?]),
        Node::Solution { function, derivatives: order @ ..=HIGHEST_ORDER, argument }
            if *function == unknown && argument.is_variable(0) =>
        {
            Ok([vec![Element::whole(0); order + 1], vec![Element::whole(1)]].concat())
        }
        Node::Sum(terms) => terms.iter().try_fold(Vec::new(), |total, term| {
            let next = linear(reader, unknown, &term.expr, depth + 1)?;
            sum(reader, total, &next, term.is_inverse)
        }),
        Node::Product(factors) => {
            let (with, without): (Vec<_>, Vec<_>) =
                factors.iter().partition(|it| has_series(&it.expr));
            let [only] = with[..] else { return Err(Declined::Unfit) };
            (!only.is_inverse).or_unfit()?;
            let first = linear(reader, unknown, &only.expr, depth + 1)?;
            without.into_iter().try_fold(first, |all, factor| {
                let (value, ring) = (reader.read(&factor.expr)?, &reader.ring);
                let scaled = |it| {
                    if factor.is_inverse { ring.over(it, &value) } else { ring.times(it, &value) }
                };
                all.iter().map(scaled).collect()
            })
        }
        _ => Err(Declined::Unfit),
    }
}
