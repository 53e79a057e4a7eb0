//! Each cell as the sum of two earlier ones.
//!
//! # Complexity
//! One pass over a cell's digits; retains three rows.

use arith::error::Result;
use arith::num::{Budget, Term, ToIndex};
use terms::sequence::{Batch, Flow, Generator};

use super::Arrangement;

pub struct Sums {
    arrangement: Arrangement,
    row: u64,
    column: usize,
    /// Written over the row from three rows back, to use its memory again.
    current: Vec<Term>,
    /// One row up, and two.
    above: [Vec<Term>; 2],
}

impl Sums {
    pub fn new(arrangement: Arrangement) -> Self {
        let current = vec![Term::from(1)];
        Self { arrangement, row: 0, column: 0, current, above: Default::default() }
    }

    fn start_next_row(&mut self, budget: &Budget) -> Result<()> {
        budget.hold("three rows of the triangle", 3, self.current.iter().map(Term::bytes).sum())?;
        std::mem::swap(&mut self.current, &mut self.above[1]);
        self.above.swap(0, 1);
        (self.row, self.column) = (self.row + 1, 0);
        self.current.resize(self.arrangement.layout().row_length(self.row)?.index(), Term::ZERO);
        Ok(())
    }
}

impl Generator for Sums {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let (parents, zero) = (self.arrangement.parents(), Term::ZERO);
        while batch.has_room() {
            if self.column == self.current.len() {
                self.start_next_row(budget)?;
            }
            let cell = &mut self.current[self.column];
            if self.row > 0 {
                let [first, second] = parents.map(|(up, left)| {
                    let parent = self.column.checked_sub(left);
                    parent.and_then(|column| self.above[up - 1].get(column)).unwrap_or(&zero)
                });
                cell.copy_from(first);
                cell.add_multiple(second, 1);
            }
            batch.push(cell)?;
            self.column += 1;
        }
        Ok(Flow::More)
    }
}
