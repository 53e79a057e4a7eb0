//! The terms of triangles and arrays, row by row.

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::real::Number;
use terms::sequence::{Cursor, Shape};

use super::{Evaluator, Stream};
use crate::family::formula::shape::{MOST_EMPTY_ROWS, all_empty, listed_row};
use crate::statement::FunctionId;

/// The values of T(n,k).
pub(super) struct Cells {
    function: FunctionId,
    shape: Shape,
    position: u64,
}

impl Cells {
    pub fn new(function: FunctionId, shape: Shape, from: Cursor) -> Self {
        Self { function, shape, position: from.position }
    }
}

impl Stream for Cells {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> Result<Option<Int>> {
        let place = self.shape.layout.locate(self.position);
        let cell = place.and_then(|(row, column)| self.shape.cell_at(row, column));
        let (n, k) = cell.map_err(Failure::relying_on)?;
        self.position = self.position.saturating_add(1);
        let term = evaluator.term(self.function, &[n, k].map(|index| Int::from(index).into()));
        term.map(Some).map_err(|error| {
            error.within(format_args!(
                "at {}({n},{k})",
                evaluator.statement.functions[self.function].name
            ))
        })
    }
}

/// The members of each row's list.
pub(super) struct Lists {
    next_row: i64,
    left: std::vec::IntoIter<Int>,
}

impl Lists {
    pub fn new(first_row: i64) -> Self {
        Self { next_row: first_row, left: Vec::new().into_iter() }
    }
}

impl Stream for Lists {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> Result<Option<Int>> {
        for _ in 0..MOST_EMPTY_ROWS {
            if let Some(term) = self.left.next() {
                return Ok(Some(term));
            }
            let n = self.next_row;
            let row = evaluator.run(|interpreter, kind| {
                listed_row(interpreter, kind, n)?
                    .into_iter()
                    .map(Number::into_integer)
                    .collect::<Result<Vec<_>>>()
            });
            (self.left, self.next_row) = (
                row.map_err(|error| error.within(format_args!("in row {n}")))?.into_iter(),
                n.saturating_add(1),
            );
        }
        Err(all_empty())
    }
}
