//! `[x^n] E`, from the graph of series. The graph is kept from one term to the next, so the cells of a
//! row share their series, and a column of a Riordan array comes from the one before. If E has a
//! second variable, the coefficients are polynomials or series in that: the rows of a table.

use arith::failure::{Need, Result};
use arith::num::Ratio;
use arith::series::graph::Coefficient;
use arith::series::{EXACT, Room};

use super::read::{Expander, basis_for};
use crate::eval::{Interpreter, Value, room_to_keep};
use crate::plan::shortcuts::may_keep_values;
use crate::statement::{Callee, Expr, Node, Scaling, Slots, Statement, Variable};

/// The first few terms are often special. A series that is declined more often than this always will be.
const MOST_REFUSALS: u32 = 8;

/// A higher power is left to the interpreter, which knows when a series has ended.
const HIGHEST_POWER: i64 = 1 << 22;

/// So many terms of a row that is no polynomial are computed at first.
const FIRST_ROW_LENGTH: usize = 16;

#[derive(Default)]
pub struct Coefficients {
    expander: Option<Box<Expander>>,
    /// How many terms the expander computes of a row that is no polynomial.
    row_length: usize,
    refusals: u32,
}

impl Coefficients {
    /// How `show` describes an expression, if it is a coefficient that the graph is asked for.
    pub fn method(statement: &Statement, expr: &Expr) -> Option<&'static str> {
        matches!(&expr.node, Node::Coefficient { series, .. } if is_suited(statement, series))
            .then_some("coefficients from a graph of series, which is kept from term to term")
    }

    /// `None` leaves it to the interpreter, which also names any fault.
    pub fn get(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        series: &Expr,
        power: &Ratio,
    ) -> Result<Option<Value>> {
        let is_suited = self.refusals <= MOST_REFUSALS
            && power.small().is_some_and(|power| power < HIGHEST_POWER)
            && others(interpreter, variable, series).all(|it| !it.is_series() || is_variable(it))
            && (self.expander.is_some() || is_suited(interpreter.statement, series));
        if !is_suited {
            return Ok(None);
        }
        let wanted = interpreter.room().length;
        match self.coefficient(interpreter, variable, series, power) {
            Ok(Coefficient::Number(number)) => Ok(Some(number.into())),
            Ok(Coefficient::Series(row)) if row.order() == EXACT => {
                // A whole polynomial serves for every cell of its row.
                let length = wanted.max(row.room().length);
                Ok(Some(row.with_room(Room { length, ..row.room() }).into()))
            }
            Ok(Coefficient::Series(row)) if wanted <= self.row_length => {
                Ok(Some(row.with_room(interpreter.room()).into()))
            }
            Ok(Coefficient::Series(_)) => {
                (self.expander, self.row_length) = (None, wanted.max(2 * self.row_length));
                self.get(interpreter, variable, series, power)
            }
            Err(failure) if failure.is_cancelled() || is_for_the_caller(failure.need()) => {
                Err(failure)
            }
            Err(_) => {
                self.refusals += 1;
                Ok(None)
            }
        }
    }

    fn coefficient(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        series: &Expr,
        power: &Ratio,
    ) -> Result<Coefficient> {
        let budget = interpreter.budget().clone();
        self.row_length = self.row_length.max(FIRST_ROW_LENGTH);
        let mut expander = self.expander.take().unwrap_or_else(|| {
            let basis = basis_for(interpreter.statement, series, Scaling::Ordinary);
            Box::new(Expander::new(basis, budget.clone()).with_rows_of(self.row_length))
        });
        expander.expect_below(power.floor().clamped().saturating_mul(2));
        let whole = expander.read(interpreter, variable, 1, series)?;
        let coefficient = expander.coefficient(interpreter, &whole, power, 0)?;
        // A series that changes from term to term leaves nodes behind that are of no further use.
        let is_fixed = others(interpreter, variable, series).all(Value::is_series);
        let is_kept = is_fixed || expander.bytes() <= room_to_keep(&budget);
        self.expander = is_kept.then_some(expander);
        Ok(coefficient)
    }
}

/// The values of the other variables that the series uses.
fn others<'a>(
    interpreter: &'a Interpreter<'_>,
    variable: &Variable,
    series: &'a Expr,
) -> impl Iterator<Item = &'a Value> {
    let used = (0..variable.slot).filter(|&slot| series.uses.meets(Slots::of(slot)));
    used.map(|slot| interpreter.get(slot))
}

/// A longer series or a root is wanted of what the graph has had interpreted, which the caller never sees.
fn is_for_the_caller(need: Option<Need>) -> bool {
    need.is_some_and(|need| !matches!(need, Need::Length | Need::Root(_)))
}

fn is_variable(value: &Value) -> bool {
    matches!(value, Value::Series(y) if y.is_variable())
}

/// The interpreter does better where it would have to expand the parts anyway.
fn is_suited(statement: &Statement, series: &Expr) -> bool {
    let is_interpreted = |part: &Expr| match part.node {
        Node::Call(Callee::Function(id), _) => statement.functions[id].is_recursive,
        _ => matches!(part.node, Node::Coefficient { .. }),
    };
    may_keep_values(statement) && !series.nodes().any(is_interpreted)
}
