//! The n, or the n and k, of each term in turn.

use terms::sequence::{Direction, Layout, Shape};

use super::INDEX_LIMIT;

/// A sequence that is no table is one endless row.
pub struct Place {
    shape: Shape,
    pub n: i64,
    pub k: i64,
    /// These two count from 0, whatever the first n and k are.
    pub row: u64,
    pub column: u64,
    /// Of this row.
    length: u64,
    /// What each term adds to n and to k.
    step: [i64; 2],
}

impl Place {
    pub fn at(shape: &Shape, position: u64) -> Option<Self> {
        let (row, column, length, step) = match shape.layout {
            Layout::List => (0, position, u64::MAX, [1, 0]),
            ref layout => {
                let (row, column) = layout.locate(position).ok()?;
                let step = match layout {
                    Layout::Antidiagonals(Direction::Ascending) => [-1, 1],
                    Layout::Antidiagonals(Direction::Descending) => [1, -1],
                    _ => [0, 1],
                };
                (row, column, layout.row_length(row).ok()?, step)
            }
        };
        let (n, k) = if shape.has_rows() {
            shape.cell_at(row, column).ok()?
        } else {
            (shape.number(position), 0)
        };
        let [n, k] = [n, k].map(|index| {
            i64::try_from(index).ok().filter(|index| index.unsigned_abs() < INDEX_LIMIT as u64)
        });
        Some(Self { shape: shape.clone(), n: n?, k: k?, row, column, length, step })
    }

    /// Call this before each term. It moves to the next row if this one is over, and gives `None`
    /// if the length of that row cannot be computed.
    #[inline]
    pub fn enter_row(&mut self) -> Option<()> {
        if self.column == self.length {
            *self = Self::at(&self.shape, self.shape.layout.row_start(self.row + 1).ok()?)?;
        }
        Some(())
    }

    /// How many terms the row still has, with this one.
    pub fn left_in_row(&self) -> u64 {
        self.length - self.column
    }

    /// The n and k of a later term in the row.
    #[inline]
    pub fn ahead(&self, distance: usize) -> [i64; 2] {
        [self.n + self.step[0] * distance as i64, self.k + self.step[1] * distance as i64]
    }

    #[inline]
    pub fn advance(&mut self) {
        self.advance_by(1);
    }

    /// No further than the end of the row.
    #[inline]
    pub fn advance_by(&mut self, distance: usize) {
        ([self.n, self.k], self.column) = (self.ahead(distance), self.column + distance as u64);
    }
}
