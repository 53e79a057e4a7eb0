//! Index arithmetic: from a running index to a row and column, and back.
//!
//! An *index* is the n of a b-file and starts at the offset. A *position* counts from 0, as do the
//! rows and columns here; people see those numbered from the corner.

use std::sync::Arc;

use arith::error::{Error, Result};

use super::Indices;

#[derive(Clone)]
pub struct Shape {
    pub offset: i64,
    pub layout: Layout,
    /// The n and k of the first cell.
    pub corner: [i64; 2],
}

#[derive(Clone)]
pub enum Layout {
    /// Rows of 1 term.
    List,
    /// Rows of 1, 2, 3, 4, ... terms.
    Triangle,
    /// Rows of 1, 1, 2, 2, ... terms.
    HalfTriangle,
    /// A square array. Its antidiagonals are the rows here.
    Antidiagonals(Direction),
    Irregular(Arc<dyn Rows>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// A(0,0), A(1,0), A(0,1), ...
    Ascending,
    /// A(0,0), A(0,1), A(1,0), ...
    Descending,
}

/// Rows whose lengths have to be computed. Some may be empty.
pub trait Rows: Send + Sync {
    /// The position of the row's first term.
    fn start(&self, row: u64) -> Result<u64>;

    fn row_of(&self, position: u64) -> Result<u64>;

    /// The k of the row's first term.
    fn first_column(&self, row: u64) -> Result<i64>;
}

impl Layout {
    pub fn row_length(&self, row: u64) -> Result<u64> {
        Ok(match self {
            Self::List => 1,
            Self::Triangle | Self::Antidiagonals(_) => row + 1,
            Self::HalfTriangle => row / 2 + 1,
            Self::Irregular(rows) => rows.start(row + 1)? - rows.start(row)?,
        })
    }

    /// The position of the row's first term.
    pub fn row_start(&self, row: u64) -> Result<u64> {
        let wide = u128::from(row);
        let start = match self {
            Self::List => wide,
            Self::Triangle | Self::Antidiagonals(_) => wide * (wide + 1) / 2,
            Self::HalfTriangle => (wide + 1).saturating_pow(2) / 4,
            Self::Irregular(rows) => return rows.start(row),
        };
        start.try_into().map_err(|_| too_far())
    }

    /// The row and the column.
    pub fn locate(&self, position: u64) -> Result<(u64, u64)> {
        let row = match self {
            Self::List => position,
            Self::Triangle | Self::Antidiagonals(_) => {
                ((8 * u128::from(position) + 1).isqrt() as u64 - 1) / 2
            }
            Self::HalfTriangle => (4 * u128::from(position) + 3).isqrt() as u64 - 1,
            Self::Irregular(rows) => rows.row_of(position)?,
        };
        Ok((row, position - self.row_start(row)?))
    }
}

impl Shape {
    pub fn new(offset: i64, layout: Layout) -> Self {
        Self { offset, layout, corner: [offset; 2] }
    }

    pub fn list(offset: i64) -> Self {
        Self::new(offset, Layout::List)
    }

    pub fn has_rows(&self) -> bool {
        !matches!(self.layout, Layout::List)
    }

    pub fn is_irregular(&self) -> bool {
        matches!(self.layout, Layout::Irregular(_))
    }

    /// `None` below the offset.
    pub fn position(&self, index: i64) -> Option<u64> {
        (index >= self.offset).then(|| index.abs_diff(self.offset))
    }

    /// The index of this position.
    pub fn number(&self, position: u64) -> i128 {
        i128::from(self.offset) + i128::from(position)
    }

    /// The index that ends `count` rows, of which the first holds `index`.
    pub fn end_of_rows(&self, index: i64, count: u64) -> Result<Option<i64>> {
        let end = || {
            let Some(position) = self.position(index) else { return Ok(None) };
            let next = self.layout.locate(position)?.0.checked_add(count);
            let start = next.map(|row| self.layout.row_start(row)).transpose()?;
            Ok(start.and_then(|start| self.offset.checked_add_unsigned(start.checked_sub(1)?)))
        };
        // If a row cannot be measured, the run itself will fail there, and name the term. But an
        // interruption may have been lifted by then.
        let end =
            end().or_else(|it: Error| if it.is_out_of_time() { Err(it) } else { Ok(None) })?;
        Ok(end.or(self.is_irregular().then_some(i64::MAX)))
    }

    /// The last index up to `index` that ends a row.
    pub fn last_whole_row(&self, index: i64) -> Option<i64> {
        let (row, column) = self.layout.locate(self.position(index)?).ok()?;
        let whole = column + 1 == self.layout.row_length(row).ok()?;
        if whole { Some(index) } else { index.checked_sub_unsigned(column + 1) }
    }

    /// The n and k of T(n,k); `None` in a list.
    pub fn cell(&self, index: i64) -> Option<(i128, i128)> {
        let (row, column) = self.layout.locate(self.position(index)?).ok()?;
        self.cell_at(row, column).ok().filter(|_| self.has_rows())
    }

    pub fn cell_at(&self, row: u64, column: u64) -> Result<(i128, i128)> {
        let (down, across) = match self.layout {
            Layout::Antidiagonals(Direction::Ascending) => (row - column, column),
            Layout::Antidiagonals(Direction::Descending) => (column, row - column),
            _ => (row, column),
        };
        Ok((
            i128::from(self.corner[0]) + i128::from(down),
            i128::from(self.first_column(row)?) + i128::from(across),
        ))
    }

    pub fn first_column(&self, row: u64) -> Result<i64> {
        if let Layout::Irregular(rows) = &self.layout {
            rows.first_column(row)
        } else {
            Ok(self.corner[1])
        }
    }

    /// The index of T(n,k); `None` if there is no such cell.
    pub fn index_of(&self, n: i64, k: i64) -> Result<Option<i64>> {
        let past = |first: i64, number: i64| (number >= first).then(|| number.abs_diff(first));
        let Some(down) = past(self.corner[0], n) else { return Ok(None) };
        let Some(across) = past(self.first_column(down)?, k) else { return Ok(None) };
        let (row, column) = match self.layout {
            Layout::Antidiagonals(Direction::Ascending) => (down.saturating_add(across), across),
            Layout::Antidiagonals(Direction::Descending) => (down.saturating_add(across), down),
            _ => (down, across),
        };
        let start = self.layout.row_start(row)?;
        (column < self.layout.row_length(row)?)
            .then(|| self.index(start.saturating_add(column)))
            .transpose()
    }

    /// Those of row n, or of antidiagonal n of an array.
    pub fn row_indices(&self, n: i64) -> Result<Indices> {
        if n < self.corner[0] {
            return Err(Error::new(format!(
                "there is no row {n}: the first is row {}",
                self.corner[0]
            )));
        }
        let row = n.abs_diff(self.corner[0]);
        let [first, next] =
            [row, row.saturating_add(1)].map(|row| self.index(self.layout.row_start(row)?));
        Ok(first?..=next?.saturating_sub(1))
    }

    fn index(&self, position: u64) -> Result<i64> {
        self.offset.checked_add_unsigned(position).ok_or_else(too_far)
    }
}

fn too_far() -> Error {
    Error::limit("an index is at most 2^63 - 1")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locating_agrees_with_counting() {
        let arrays = [Direction::Ascending, Direction::Descending].map(Layout::Antidiagonals);
        for layout in
            [Layout::List, Layout::Triangle, Layout::HalfTriangle].into_iter().chain(arrays)
        {
            let shape = Shape { offset: 3, layout: layout.clone(), corner: [1, -2] };
            let cells =
                (0..200).flat_map(|n| (0..layout.row_length(n).unwrap()).map(move |k| (n, k)));
            for (position, (row, column)) in (0..).zip(cells) {
                assert_eq!(layout.locate(position).unwrap(), (row, column));
                let (n, k) = shape.cell_at(row, column).unwrap();
                assert_eq!(shape.index_of(n as i64, k as i64).unwrap(), Some(position as i64 + 3));
            }
            let (row, column) = layout.locate(u64::MAX).unwrap();
            assert!(column < layout.row_length(row).unwrap());
            assert_eq!(layout.row_start(row).unwrap() + column, u64::MAX);
        }
    }
}
