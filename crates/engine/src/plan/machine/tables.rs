//! The values that a loop asks of a function again and again, as sigma(k) in Sum_k sigma(k)*sigma(n - k).

use arith::num::ToIndex;

use super::{Frame, SLOTS, Tabled};
use crate::library::machine::Width;

/// A table takes up to 2 MB.
const LONGEST: usize = 1 << 18;

/// A table grows to take in an argument that is at most so far past twice its length.
const WIDEST_GAP: usize = 1 << 12;

/// Marks a value that is not known. A value that equals it is computed each time.
const UNKNOWN: i64 = i64::MIN;

impl Frame {
    #[inline(always)]
    pub(super) fn tabled<T: Width>(&mut self, tabled: &Tabled, n: i64) -> Option<T> {
        match self.tables.get(tabled.id).and_then(|table| table.get(n.cast_unsigned().index())) {
            Some(&known) if known != UNKNOWN => Some(T::of(known)),
            _ => self.tabulate(tabled, n),
        }
    }

    #[inline(never)]
    fn tabulate<T: Width>(&mut self, tabled: &Tabled, n: i64) -> Option<T> {
        self.variables[tabled.slot % SLOTS] = n;
        let value = tabled.body.value::<T>(self)?;
        self.tables.resize_with(self.tables.len().max(tabled.id + 1), Vec::new);
        let (table, place) = (&mut self.tables[tabled.id], n.cast_unsigned().index());
        if place < LONGEST.min(2 * table.len() + WIDEST_GAP) {
            table.resize(table.len().max(place + 1), UNKNOWN);
            table[place] = value.to_i64().unwrap_or(UNKNOWN);
        }
        Some(value)
    }
}
