//! Stirling numbers, by their recurrence.
//!
//! While the rows are asked for in order, one row is kept and changed in place. Once an earlier row
//! is asked for, whole columns are kept.

use super::charge;
use crate::failure::Result;
use crate::num::{Accumulator, Budget, Int, ToIndex};

#[derive(Clone, Copy)]
pub enum Stirling {
    /// Signed.
    First,
    Second,
}

#[derive(Default)]
pub(super) struct StirlingTable {
    row: Row,
    /// Column k holds T(k,k), T(k+1,k), ...
    columns: Vec<Vec<Int>>,
}

/// The T(n, k) with k < `width` and n - k < `depth`, which need no others. The rest are 0 or stale.
#[derive(Default)]
struct Row {
    n: u64,
    cells: Vec<Accumulator>,
    width: u64,
    depth: u64,
}

impl Stirling {
    /// T(n, k) = weight*T(n - 1, k) + T(n - 1, k - 1).
    fn weight(self, n: u64, k: u64) -> i64 {
        match self {
            Self::First => 1 - n.cast_signed(),
            Self::Second => k.cast_signed(),
        }
    }
}

impl StirlingTable {
    /// For k <= n.
    pub fn get(
        &mut self,
        kind: Stirling,
        n: u64,
        k: u64,
        bytes: &mut u64,
        budget: &Budget,
    ) -> Result<Int> {
        let (columns, depth) = (&mut self.columns, (n - k).index());
        if let Some(known) = columns.get(k.index()).and_then(|column| column.get(depth)) {
            return Ok(known.clone());
        }
        // A column may have twice the room that it uses, and any row may come to need the columns.
        let cells = (k + 1).saturating_mul(n - k + 1);
        budget.hold("the Stirling numbers", cells, 2 * size_of::<Int>())?;
        if n >= self.row.n {
            return self.row.get(kind, n, k, budget);
        }
        columns.resize(columns.len().max(k.index() + 1), vec![Int::ONE]);
        for column in 0..=k.index() {
            for down in columns[column].len()..=depth {
                let weight = kind.weight((column + down) as u64, column as u64);
                let left = column.checked_sub(1).map_or(&Int::ZERO, |left| &columns[left][down]);
                let cell = &(&columns[column][down - 1] * weight) + left;
                charge(bytes, &cell, budget)?;
                columns[column].push(cell);
            }
        }
        Ok(columns[k.index()][depth].clone())
    }
}

impl Row {
    fn get(&mut self, kind: Stirling, n: u64, k: u64, budget: &Budget) -> Result<Int> {
        // A bound that is too low is doubled, or lifted if the row would be about as wide anyway.
        let raised = |bound: u64, needed: u64| match needed {
            _ if needed < bound => bound,
            _ if needed > n / 4 && n > 16 && bound > 0 => u64::MAX,
            _ => needed.saturating_add(needed / 2 + 2),
        };
        let (width, depth) = (raised(self.width, k), raised(self.depth, n - k));
        if (width, depth) != (self.width, self.depth) {
            *self = Self { n: 0, cells: vec![Accumulator::from(&Int::ONE)], width, depth };
        }
        while self.n < n {
            budget.check()?;
            self.advance(kind, budget).inspect_err(|_| *self = Self::default())?;
        }
        Ok(Int::from(&self.cells[k.index()]))
    }

    fn advance(&mut self, kind: Stirling, budget: &Budget) -> Result<()> {
        self.n += 1;
        let (first, last) = ((self.n + 1).saturating_sub(self.depth), self.n.min(self.width - 1));
        self.cells.resize_with(last.index() + 1, Accumulator::default);
        let mut bits = 0;
        for k in (first..=last).rev() {
            let (before, rest) = self.cells.split_at_mut(k.index());
            rest[0].scale(kind.weight(self.n, k));
            if let Some(left) = before.last() {
                rest[0].add_multiple(left, &Int::ONE)?;
            }
            bits += rest[0].bits();
        }
        if let Some(stale) = first.checked_sub(1).and_then(|k| self.cells.get_mut(k.index())) {
            *stale = Accumulator::default();
        }
        budget.hold("this table of numbers", bits / 4, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Tables;

    #[test]
    fn any_order_of_asking_gives_the_numbers_of_the_recurrence() {
        type Order = fn(u64) -> Vec<(u64, u64)>;
        let orders: [Order; 6] = [
            |n| (0..=n).map(|k| (n, k)).collect(),
            |n| vec![(n, n.min(3))],
            |n| vec![(n, n.saturating_sub(2))],
            |n| vec![(n, n / 2)],
            |n| vec![(n, n * n % (n + 1) * 7 % (n + 1)), (n, n / 9)],
            |n| vec![(n, n / 3), (n / 2, n / 4)],
        ];
        for kind in [Stirling::First, Stirling::Second] {
            let mut rows = vec![vec![Int::ONE]];
            for n in 1..70u64 {
                let above = |k: i64| {
                    rows[n.index() - 1].get(k.cast_unsigned().index()).unwrap_or(&Int::ZERO)
                };
                let weight = |k| if matches!(kind, Stirling::First) { 1 - n as i64 } else { k };
                let row = (0..=n as i64).map(|k| &(above(k) * weight(k)) + above(k - 1)).collect();
                rows.push(row);
            }
            for order in orders {
                let mut tables = Tables::default();
                for (n, k) in (0..70).flat_map(order) {
                    let found = tables.stirling(kind, n, k, &Budget::default()).unwrap();
                    assert_eq!(found, rows[n.index()][k.index()], "{n}, {k}");
                }
            }
        }
    }
}
