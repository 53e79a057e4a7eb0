//! Each cell as a binomial coefficient, from any place in the triangle.
//!
//! The plain twin computes every one afresh. The fast path gets it from its neighbour in the row.
//!
//! # Complexity
//! After the first cell, up to three multiplications and divisions by a machine word; retains one cell.

use arith::error::Result;
use arith::math;
use arith::num::{Budget, Int};
use terms::sequence::{Batch, Flow, Generator, Paths};

use super::Arrangement;

pub struct Cells {
    arrangement: Arrangement,
    row: u64,
    column: u64,
    paths: Paths,
    /// The last nonzero cell of this row, on the fast path.
    neighbour: Option<Binomial>,
}

struct Binomial {
    top: u64,
    bottom: u64,
    value: Int,
}

impl Binomial {
    /// Moves to a larger `bottom`, never leaving the triangle on the way.
    fn moved_to(mut self, top: u64, bottom: u64) -> Self {
        for n in self.top + 1..=top {
            self.scale(n, n - self.bottom);
        }
        for n in (top + 1..=self.top).rev() {
            self.scale(n - self.bottom, n);
        }
        for k in self.bottom..bottom {
            self.scale(top - k, k + 1);
        }
        Self { top, bottom, ..self }
    }

    /// By a fraction that leaves it an integer.
    fn scale(&mut self, numerator: u64, denominator: u64) {
        self.value = (&self.value * &numerator.into()).div_floor(&denominator.into());
    }
}

impl Cells {
    pub fn new(arrangement: Arrangement, row: u64, column: u64, paths: Paths) -> Self {
        Self { arrangement, row, column, paths, neighbour: None }
    }
}

impl Generator for Cells {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        while batch.has_room() {
            if let Some((top, bottom)) = self.arrangement.binomial(self.row, self.column) {
                let cell = match self.neighbour.take() {
                    Some(neighbour) => neighbour.moved_to(top, bottom),
                    None => Binomial { top, bottom, value: math::binomial(top, bottom, budget)? },
                };
                batch.push_int(&cell.value)?;
                self.neighbour = (self.paths == Paths::Fast).then_some(cell);
            } else {
                batch.push_small(0);
            }
            self.column += 1;
            if self.column == self.arrangement.layout().row_length(self.row)? {
                (self.row, self.column, self.neighbour) = (self.row + 1, 0, None);
            }
        }
        Ok(Flow::More)
    }
}
