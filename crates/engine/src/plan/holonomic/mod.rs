//! Series that satisfy a linear differential equation with polynomial coefficients: rational and
//! algebraic ones, and their sums and products with exponentials, logarithms and hypergeometric series.
//! The equation is derived exactly, and gives a recurrence that runs in decimal limbs.
//!
//! The equation holds for every branch of a root. The interpreter chooses among them: it gives the
//! first terms, and any at which the leading coefficient of the recurrence is 0.
//!
//! # Complexity
//! A pass over the digits for each word in the coefficients; retains as many terms as the order.

mod diagonal;
mod equation;
mod kernel;
mod quotient;
mod reader;
mod stated;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use arith::algebra::{
    Declined, DifferentialEquation, Effort, OrUnfit, Polynomial, Recurrence, Result, Unrolled,
};
use arith::math::combinatorics::factorial;
use arith::num::{Int, Ratio, ToIndex};

pub(super) use self::diagonal::diagonal;
use self::kernel::Coefficients;
pub(super) use self::reader::Reader;
pub(super) use self::stated::stated_equation;
use super::derivation::Allowance;
use super::{Plan, Task};
use crate::statement::{Kind, Scaling};

const FARTHEST_POWER: i64 = 1_000_000;

/// The interpreter gives all the terms before the constant one, so there must not be many.
const DEEPEST_POLE: i64 = 500;

/// A start that is more steps away than this is left to the interpreter.
const LONGEST_WALK: i64 = 1 << 32;

/// The homogeneous equation of a rational function is tried up to this degree.
const HIGHEST_POWER: usize = 300;

/// The interpreter gives the first terms up to any zero of the leading coefficient below this, and a
/// few more, on which the recurrence is checked.
const LONGEST_HEAD: i64 = 48;
const CHECKED_TERMS: i64 = 3;

pub(super) fn plan(task: Task<'_>, allowance: &Allowance) -> Result<Plan> {
    let Kind::Series(expansion) = &task.statement.kind else { return Err(Declined::Unfit) };
    // Only the interpreter checks that several forms of one series agree.
    let [series] = &expansion.values[..] else { return Err(Declined::Unfit) };
    let first = expansion
        .power(task.statement.offset)
        .small()
        .filter(|it| *it > -FARTHEST_POWER)
        .or_unfit()?;
    let step =
        expansion.step.small().filter(|step| (1..FARTHEST_POWER).contains(step)).or_unfit()?;
    let (effort, is_ordinary) = (&allowance.effort, matches!(expansion.scaling, Scaling::Ordinary));
    let mut reader = Reader::new(task, &expansion.variable, effort);
    let function = reader.read(series)?;

    let mut equations = vec![DifferentialEquation::of(&function, &reader.ring)?];
    if let Some(fraction @ [top, bottom]) = function.rational() {
        if is_ordinary
            && step == 1
            && reader.ring.is_trivial()
            && let Some(plan) = quotient::plan(task, fraction, first, effort)?
        {
            return Ok(plan);
        }
        (bottom.terms().count() <= quotient::MOST_TERMS).or_unfit()?;
        if !top.is_zero() && top.degree() + bottom.degree() <= HIGHEST_POWER {
            equations.push(DifferentialEquation::of_fraction(fraction, effort)?);
        }
    }
    (first > -DEEPEST_POLE && function.parts().1.valuation() < DEEPEST_POLE.index()).or_unfit()?;
    let all = equations
        .iter()
        .map(|it| recurrence_of(it, is_ordinary, effort))
        .collect::<Result<Vec<_>>>()?;
    let lightest = all.into_iter().min_by_key(|(recurrence, _)| recurrence.weight(1000));
    let (recurrence, forcing) = lightest.or_unfit()?;
    allowance.run(&recurrence)?;

    let last = past_singular(&recurrence).max(recurrence.from) + CHECKED_TERMS;
    let expanded = reader.expand(series, last)?;
    let lowest = expanded.series.valuation().min(0);
    (lowest > -FARTHEST_POWER && (is_ordinary || lowest.min(first) >= 0)).or_unfit()?;
    let term = |power: i64| {
        let coefficient =
            expanded.coefficient(&Ratio::whole(power)).and_then(|it| it.rational()).or_unfit()?;
        let scale =
            if is_ordinary { Int::ONE } else { factorial(power.unsigned_abs(), 1).or_unfit()? };
        (&coefficient * &scale.into()).integer().cloned().or_unfit()
    };
    let head = (lowest..=last).map(term).collect::<Result<_>>()?;
    let unrolled = Unrolled::new(vec![recurrence]);
    let kernel = Coefficients::new(
        unrolled,
        forcing,
        (lowest, head),
        [first, step],
        expansion.skips_zeros,
        task.budget,
    );
    Ok(Plan::in_order(
        "a recurrence that is derived from its differential equation, in decimal limbs",
        kernel.or_unfit()?,
    ))
}

/// The recurrence of the terms, and its right sides.
fn recurrence_of(
    equation: &DifferentialEquation,
    is_ordinary: bool,
    effort: &Effort,
) -> Result<(Recurrence, BTreeMap<i64, Int>)> {
    let mut recurrence = equation.recurrence(effort)?;
    let mut forcing = BTreeMap::from_iter(equation.forcing().map(|(n, value)| (n, value.clone())));
    if !is_ordinary {
        recurrence =
            recurrence.times(&[Polynomial::of(&[0, 1]), Polynomial::one()], i64::MIN, effort)?;
        for (n, value) in forcing.range_mut(0..) {
            effort.spend(n.index(), n.index())?;
            *value = &*value * &factorial(n.unsigned_abs(), 1).or_unfit()?;
        }
    }
    // A common factor can be cancelled only where the right side is 0.
    let start = past_singular(&recurrence);
    if forcing.range(start + CHECKED_TERMS..).next().is_none() {
        let end = forcing.last_key_value().map_or(0, |(n, _)| n + 1);
        recurrence = recurrence.cancelled(start.max(end), effort)?;
    }
    Ok((recurrence, forcing))
}

/// The n after the last early zero of the leading coefficient.
fn past_singular(recurrence: &Recurrence) -> i64 {
    let is_singular = |n: &i64| recurrence.coefficients()[0].at(&Int::Small(*n)).is(0);
    (0..LONGEST_HEAD).rfind(is_singular).map_or(0, |n| n + 1)
}
