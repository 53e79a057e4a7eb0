//! How a statement's terms are laid out: as a list, a triangle, an array, or rows of any lengths.

use std::sync::{Arc, Mutex, PoisonError};

use arith::context::Context;
use arith::error::{Error, Result};
use arith::failure::{self, Failure};
use arith::num::ToIndex;
use arith::real::Number;
use terms::sequence::{Layout, Rows, Settings, Shape};

use super::{Evaluator, other_kind};
use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Kind, Statement};

/// This many empty rows in succession are taken as a mistake in the statement.
pub(super) const MOST_EMPTY_ROWS: u64 = 1_000_000;

/// Irregular rows are measured one by one, up to here.
const MOST_ROWS: u64 = 100_000_000;

pub(super) fn of(statement: &Arc<Statement>, context: &Context) -> Shape {
    let offset = statement.offset;
    let irregular = |first_row| {
        let measured =
            Mutex::new((Evaluator::new(statement.clone(), Settings::of(context.clone())), vec![0]));
        Shape {
            offset,
            layout: Layout::Irregular(Arc::new(IrregularRows { first_row, measured })),
            corner: [first_row; 2],
        }
    };
    match statement.kind {
        Kind::Array { corner, direction, .. } => {
            Shape { offset, layout: Layout::Antidiagonals(direction), corner }
        }
        Kind::Triangle { first_row, ref columns, .. } => {
            match regular_corner(columns).filter(|[row, _]| first_row <= *row) {
                Some(corner) => Shape { offset, layout: Layout::Triangle, corner },
                None => irregular(first_row),
            }
        }
        Kind::Rows { first_row, .. } => irregular(first_row),
        Kind::Terms(_)
        | Kind::Greedy(_)
        | Kind::Series(_)
        | Kind::Set { .. }
        | Kind::Forms(_)
        | Kind::Digits { .. }
        | Kind::Constant { .. } => Shape::list(offset),
    }
}

/// The first cell, if k runs from a number to n plus a number.
fn regular_corner([low, high]: &[Expr; 2]) -> Option<[i64; 2]> {
    let column = low.linear_in(0)?.as_constant()?.small()?;
    let excess = high.linear_in(0)?.offset()?;
    Some([column.checked_sub(excess)?, column])
}

struct IrregularRows {
    first_row: i64,
    /// What measures the rows, and the position at which each row so far starts.
    measured: Mutex<(Evaluator, Vec<u64>)>,
}

impl IrregularRows {
    /// Measures rows until `find` has its answer.
    fn find(&self, find: impl Fn(&[u64]) -> Option<u64>) -> Result<u64> {
        let (evaluator, starts) =
            &mut *self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            if let Some(found) = find(starts) {
                return Ok(found);
            }
            let (row, start) = (starts.len() as u64 - 1, starts[starts.len() - 1]);
            if row > MOST_ROWS {
                return Err(too_many_rows());
            }
            if row
                .checked_sub(MOST_EMPTY_ROWS)
                .is_some_and(|earlier| starts[earlier.index()] == start)
            {
                return Err(all_empty().into());
            }
            let (_, length) = columns(evaluator, self.first_row, row)?;
            starts.push(
                start
                    .checked_add(length)
                    .ok_or_else(|| Error::limit("an index is at most 2^63 - 1"))?,
            );
        }
    }
}

impl Rows for IrregularRows {
    fn start(&self, row: u64) -> Result<u64> {
        if row > MOST_ROWS {
            Err(too_many_rows())
        } else {
            self.find(|starts| starts.get(row.index()).copied())
        }
    }

    fn row_of(&self, position: u64) -> Result<u64> {
        self.find(|starts| {
            (starts[starts.len() - 1] > position)
                .then(|| starts.partition_point(|&start| start <= position) as u64 - 1)
        })
    }

    fn first_column(&self, row: u64) -> Result<i64> {
        let (evaluator, _) = &mut *self.measured.lock().unwrap_or_else(PoisonError::into_inner);
        match evaluator.statement.kind {
            Kind::Rows { .. } => Ok(self.first_row),
            _ => Ok(columns(evaluator, self.first_row, row)?.0),
        }
    }
}

/// The first k of a row, and its length.
fn columns(evaluator: &mut Evaluator, first_row: i64, row: u64) -> Result<(i64, u64)> {
    let n = first_row.saturating_add_unsigned(row);
    let measured = evaluator.run(|interpreter, kind| {
        let Kind::Triangle { columns: [low, high], .. } = kind else {
            return Ok((first_row, listed_row(interpreter, kind, n)?.len() as u64));
        };
        interpreter.set(0, Value::small(n));
        let (low, high) = (interpreter.number(low)?.ceiling()?, interpreter.number(high)?.floor()?);
        let first = low.small().ok_or_else(|| Failure::limit("k is at most 2^63 - 1 in size"))?;
        Ok((first, (&(&high - &low) + 1).clamped().max(0) as u64))
    });
    Ok(measured.map_err(|error| error.within(format_args!("in row {n}")))?)
}

pub(super) fn listed_row(
    interpreter: &mut Interpreter<'_>,
    kind: &Kind,
    n: i64,
) -> failure::Result<Vec<Number>> {
    let Kind::Rows { lists, .. } = kind else { return Err(other_kind()) };
    let (_, list) = lists
        .iter()
        .find(|(row, _)| row.as_ref().is_none_or(|row| row.is(n)))
        .ok_or_else(other_kind)?;
    interpreter.set(0, Value::small(n));
    interpreter.listed(list)
}

fn too_many_rows() -> Error {
    Error::limit("an irregular triangle is limited to 10^8 rows")
}

pub(super) fn all_empty() -> Failure {
    Failure::limit("a million rows in succession are empty")
}
