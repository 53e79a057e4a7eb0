//! `[x^n] E`, from the graph of series. The graph is kept from one term to the next, so the cells of a
//! row share their series, and a column of a Riordan array comes from the one before.

use arith::failure::Result;
use arith::num::Ratio;
use arith::real::Number;

use super::read::{Expander, basis_for};
use crate::eval::{Interpreter, room_to_keep};
use crate::statement::{Callee, Expr, Kind, Node, Scaling, Statement, Variable};

/// The first few terms are often special. A series that is declined more often than this always will be.
const MOST_REFUSALS: u32 = 8;

/// A higher power is left to the interpreter, which knows when a series has ended.
const HIGHEST_POWER: i64 = 1 << 22;

#[derive(Default)]
pub struct Coefficients {
    expander: Option<Box<Expander>>,
    refusals: u32,
}

impl Coefficients {
    /// `None` leaves it to the interpreter, which also names any fault.
    pub fn get(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        series: &Expr,
        power: &Ratio,
    ) -> Result<Option<Number>> {
        let (statement, budget) = (interpreter.statement, interpreter.budget().clone());
        let Some(highest @ ..HIGHEST_POWER) = power.small() else { return Ok(None) };
        let mut expander = match self.expander.take() {
            Some(expander) => expander,
            None if self.refusals > MOST_REFUSALS || !is_suited(statement, series) => {
                return Ok(None);
            }
            None => Box::new(Expander::new(
                basis_for(statement, series, Scaling::Ordinary),
                budget.clone(),
            )),
        };
        expander.expect_below(highest.saturating_mul(2));
        let whole = expander.read(interpreter, variable, series);
        match whole.and_then(|whole| expander.coefficient(interpreter, &whole, power, 0)) {
            Ok(coefficient) => {
                let fits = expander.bytes() <= room_to_keep(&budget);
                self.expander = fits.then_some(expander);
                Ok(Some(coefficient))
            }
            Err(failure) if failure.is_cancelled() || failure.need().is_some() => Err(failure),
            Err(_) => {
                self.refusals += 1;
                Ok(None)
            }
        }
    }
}

/// The interpreter does better where it would have to expand the parts anyway. And the terms of a
/// greedy sequence are tried out, so nothing may be kept of them.
fn is_suited(statement: &Statement, series: &Expr) -> bool {
    let is_interpreted = |part: &Expr| match part.node {
        Node::Call(Callee::Function(id), _) => statement.functions[id].is_recursive,
        _ => matches!(part.node, Node::Coefficient { .. }),
    };
    !matches!(statement.kind, Kind::Greedy(_)) && !series.nodes().any(is_interpreted)
}
