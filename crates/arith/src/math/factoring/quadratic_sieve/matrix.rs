//! Gauss-Jordan elimination over the field of two elements.

use crate::failure::Result;
use crate::num::{Budget, ToIndex};

pub(super) struct Matrix {
    rows: Vec<Vec<u64>>,
    columns: usize,
}

fn has(row: &[u64], column: usize) -> bool {
    row[column / 64] >> (column % 64) & 1 == 1
}

impl Matrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows: vec![vec![0; columns.div_ceil(64)]; rows], columns }
    }

    pub fn flip(&mut self, row: usize, column: usize) {
        self.rows[row][column / 64] ^= 1 << (column % 64);
    }

    /// Independent sets of columns that add up to 0. It takes up to rows^2 * columns/128 operations
    /// on words, and far fewer if the last rows are sparse, since it starts with those.
    pub fn dependencies(mut self, budget: &Budget) -> Result<impl Iterator<Item = Vec<usize>>> {
        let (mut reduced, mut is_free) =
            (Vec::<(usize, Vec<u64>)>::new(), vec![true; self.columns]);
        while let Some(row) = self.rows.pop() {
            budget.check()?;
            let Some(first) = row.iter().position(|&word| word != 0) else { continue };
            let pivot = 64 * first + row[first].trailing_zeros().index();
            let others = self.rows.iter_mut().chain(reduced.iter_mut().map(|(_, other)| other));
            for other in others.filter(|other| has(other, pivot)) {
                other[first..].iter_mut().zip(&row[first..]).for_each(|(a, b)| *a ^= b);
            }
            is_free[pivot] = false;
            reduced.push((pivot, row));
        }
        Ok((0..self.columns).filter(move |&column| is_free[column]).map(move |free| {
            let pivots = reduced.iter().filter(|(_, row)| has(row, free));
            pivots.map(|&(pivot, _)| pivot).chain([free]).collect()
        }))
    }
}
