//! The derivations of the plans, for proofs.

use std::sync::Arc;

use arith::algebra::{DifferentialEquation, Effort, OrUnfit, Polynomial, Recurrence, Result};
use terms::sequence::{Settings, Shape};

pub use super::closed_form::multiplied_out;
pub use super::counting::CountedRecurrence;
pub use super::normal::normal_form;
pub use super::symbolic::plain_range;
use super::{Task, closed_form, holonomic, hypergeometric};
use crate::statement::{Body, Expr, Node, Statement, Variable};

/// Recurrences that take turns, for a hypergeometric term or sum in the variable with this slot.
pub fn of_product(
    statement: &Arc<Statement>,
    product: &Expr,
    slot: usize,
    settings: &Settings,
    effort: &Effort,
) -> Result<Vec<Recurrence>> {
    let task = Task { statement, shape: &Shape::list(0), budget: &settings.budget, start: 0 };
    let factors = hypergeometric::factors_of(product);
    let mut turns = closed_form::recurrences(task, &factors, slot, true, effort)?;
    // One recurrence often serves all residues.
    if turns.array_windows().all(|[a, b]| a.coefficients() == b.coefficients()) {
        turns = Vec::from_iter(turns.into_iter().max_by_key(|it| it.from));
    }
    Ok(turns)
}

/// The equation of a series in x, and the recurrence of its coefficients.
pub fn of_series(
    statement: &Arc<Statement>,
    x: &Variable,
    series: &Expr,
    is_exponential: bool,
    settings: &Settings,
    effort: &Effort,
) -> Result<(DifferentialEquation, Recurrence)> {
    let task = Task { statement, shape: &Shape::list(0), budget: &settings.budget, start: 0 };
    let mut reader = holonomic::Reader::new(task, x, effort);
    let (equation, first_free) = match &series.node {
        Node::Solution { function, derivatives: 0, argument }
            if argument.is_variable(0)
                && x.slot == 0
                && let Body::Equation(stated) = &statement.functions[*function].body
                && let Ok(equation) =
                    holonomic::stated_equation(&mut reader, *function, stated) =>
        {
            // The interpreter takes a coefficient as it is given, even against the equation.
            (equation, stated.given.iter().map(|(order, _)| *order as i64 + 1).max().unwrap_or(0))
        }
        _ => {
            let function = reader.read(series)?;
            let equation = DifferentialEquation::of(&function, &reader.ring)?;
            equation.is_solved_by(&function, &reader.ring)?.or_unfit()?;
            (equation, 0)
        }
    };
    let mut recurrence = equation.recurrence(effort)?;
    recurrence.from = equation.forcing().last().map_or(0, |(n, _)| n + 1).max(first_free);
    if is_exponential {
        recurrence = recurrence.times(&[Polynomial::of(&[0, 1]), Polynomial::one()], 1, effort)?;
    }
    Ok((equation, recurrence.cancelled(0, effort)?))
}
