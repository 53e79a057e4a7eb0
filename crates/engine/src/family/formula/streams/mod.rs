//! The plain way to the terms of each kind of statement: one at a time, from the interpreter.

mod cells;
mod constant;
mod development;
mod greedy;
mod series;

use arith::failure::Result;
use arith::num::Int;
use terms::sequence::Cursor;

pub(super) use self::greedy::plan_greedy;
use super::{Evaluator, Formula, other_kind};
use crate::statement::{FunctionId, Kind};

pub(super) trait Stream: Send {
    /// `None` at the end. At most `horizon` more terms will be asked for, this one included.
    fn next(&mut self, evaluator: &mut Evaluator, horizon: u64) -> Result<Option<Int>>;
}

/// The terms from this position on. Rows of lists always start at their first.
pub(super) fn open(formula: &Formula, from: Cursor) -> Result<Box<dyn Stream>> {
    let index = formula.shape.offset.saturating_add_unsigned(from.position);
    Ok(match formula.statement.kind {
        Kind::Terms(function) => Box::new(Terms { function, index: index.into() }),
        Kind::Triangle { cell, .. } | Kind::Array { cell, .. } => {
            Box::new(cells::Cells::new(cell, formula.shape.clone(), from))
        }
        Kind::Series(_) => Box::new(series::Coefficients::new(index)),
        Kind::Digits { .. } => Box::new(constant::Digits::new(from)),
        Kind::Constant { .. } => Box::new(development::Developed::new(from)),
        Kind::Rows { first_row, .. } => Box::new(cells::Lists::new(first_row)),
        Kind::Greedy(_) => Box::new(greedy::Earliest::new(index)),
        Kind::Set { .. } | Kind::Forms(_) => return Err(other_kind()),
    })
}

/// The values of a(n).
struct Terms {
    function: FunctionId,
    index: Int,
}

impl Stream for Terms {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> Result<Option<Int>> {
        let next = &self.index + 1;
        evaluator.term(self.function, &[std::mem::replace(&mut self.index, next).into()]).map(Some)
    }
}
