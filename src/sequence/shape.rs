//! Index arithmetic: from a running index to a row and column, and back.
//!
//! An *index* is the n of a b-file and starts at the offset. A *position* counts from 0, as do the
//! rows and columns here; people see those numbered from the offset.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub offset: i64,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Rows of 1 term.
    List,
    /// Rows of 1, 2, 3, 4, ... terms.
    Triangle,
    /// Rows of 1, 1, 2, 2, ... terms.
    HalfTriangle,
}

impl Layout {
    pub fn row_length(self, row: u64) -> u64 {
        match self {
            Self::List => 1,
            Self::Triangle => row + 1,
            Self::HalfTriangle => row / 2 + 1,
        }
    }

    /// The position of the row's first term, if that fits.
    pub fn row_start(self, row: u64) -> Option<u64> {
        let row = u128::from(row);
        let start = match self {
            Self::List => row,
            Self::Triangle => row * (row + 1) / 2,
            Self::HalfTriangle => (row + 1).checked_pow(2)? / 4,
        };
        start.try_into().ok()
    }

    /// The row and the column.
    pub fn locate(self, position: u64) -> (u64, u64) {
        let row = match self {
            Self::List => position,
            Self::Triangle => ((8 * u128::from(position) + 1).isqrt() as u64 - 1) / 2,
            Self::HalfTriangle => (4 * u128::from(position) + 3).isqrt() as u64 - 1,
        };
        (row, position - self.row_start(row).unwrap_or(position))
    }
}

impl Shape {
    pub fn list(offset: i64) -> Self {
        Self { offset, layout: Layout::List }
    }

    pub fn has_rows(self) -> bool {
        self.layout != Layout::List
    }

    /// `None` below the offset.
    pub fn position(self, index: i64) -> Option<u64> {
        (index >= self.offset).then(|| index.abs_diff(self.offset))
    }

    /// The number that people give to this position, row or column.
    pub fn number(self, from_zero: u64) -> i128 {
        i128::from(self.offset) + i128::from(from_zero)
    }

    /// The index that ends `count` rows, of which the first holds `index`.
    pub fn end_of_rows(self, index: i64, count: u64) -> Option<i64> {
        let (row, _) = self.layout.locate(self.position(index)?);
        let end = self.layout.row_start(row.checked_add(count)?)?.checked_sub(1)?;
        self.offset.checked_add_unsigned(end)
    }

    /// The last index up to `index` that ends a row.
    pub fn last_whole_row(self, index: i64) -> Option<i64> {
        let (row, column) = self.layout.locate(self.position(index)?);
        let whole = column + 1 == self.layout.row_length(row);
        if whole { Some(index) } else { index.checked_sub_unsigned(column + 1) }
    }

    /// The n and k of T(n,k); `None` in a list.
    pub fn cell(self, index: i64) -> Option<(i128, i128)> {
        let (row, column) = self.layout.locate(self.position(index)?);
        self.has_rows().then(|| (self.number(row), self.number(column)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locating_agrees_with_counting() {
        for layout in [Layout::List, Layout::Triangle, Layout::HalfTriangle] {
            let cells = (0..200).flat_map(|n| (0..layout.row_length(n)).map(move |k| (n, k)));
            for (position, cell) in (0..).zip(cells) {
                assert_eq!(layout.locate(position), cell);
            }
            let (row, column) = layout.locate(u64::MAX);
            assert!(column < layout.row_length(row));
            assert_eq!(layout.row_start(row).unwrap() + column, u64::MAX);
        }
    }
}
