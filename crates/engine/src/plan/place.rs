//! The n, or the n and k, of each term in turn.

use std::ops::Range;

use terms::sequence::{Direction, Layout, Shape};

use super::INDEX_LIMIT;
use super::machine::{Frame, Test};

pub struct Place {
    shape: Shape,
    pub n: i64,
    pub k: i64,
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

    /// Call this before each term. `None` if the next row cannot be measured.
    #[inline]
    pub fn settle(&mut self) -> Option<()> {
        if self.column == self.length {
            *self = Self::at(&self.shape, self.shape.layout.row_start(self.row + 1).ok()?)?;
        }
        Some(())
    }

    #[inline]
    pub fn advance(&mut self) {
        (self.n, self.k, self.column) =
            (self.n + self.step[0], self.k + self.step[1], self.column + 1);
    }
}

/// Some places of one row at which the same rules apply.
#[derive(Default)]
pub struct Stretch {
    row: u64,
    columns: Range<u64>,
}

impl Stretch {
    /// From this place on, while none of the tests changes its outcome. The frame has its n and k.
    /// Not for antidiagonals, where both change.
    pub fn of<'a>(place: &Place, tests: impl Iterator<Item = &'a Test>, frame: &mut Frame) -> Self {
        let slot = usize::from(place.shape.has_rows());
        let length = tests.map(|test| test.lasts(frame, slot)).min().unwrap_or(1);
        Self { row: place.row, columns: place.column..place.column.saturating_add(length) }
    }

    #[inline]
    pub fn has(&self, place: &Place) -> bool {
        self.row == place.row && self.columns.contains(&place.column)
    }
}
