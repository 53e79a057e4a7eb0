//! The rows of Pascal's triangle that the products of exponential series share.

use std::collections::BTreeMap;

use crate::num::Int;

/// Past this size the rows are dropped, and made again as they are wanted.
const MOST_BYTES: usize = 16 << 20;

/// Nodes that go in step want no row further back than this.
const RECENT: usize = 8;

#[derive(Default)]
pub struct Binomials {
    /// The first half of each.
    rows: BTreeMap<usize, Vec<Int>>,
    bytes: usize,
    /// Only the recent rows are kept, until an earlier one is wanted again.
    keeps_all: bool,
}

/// C(n, k) for one n.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    n: usize,
    half: &'a [Int],
}

impl Binomials {
    pub fn row(&mut self, n: usize) -> Row<'_> {
        if !self.rows.contains_key(&n) {
            let mut half = vec![Int::ONE];
            let above = n.checked_sub(1).and_then(|n| Some(Row { n, half: self.rows.get(&n)? }));
            for k in 1..=n / 2 {
                half.push(match above {
                    Some(above) => above.at(k - 1) + above.at(k),
                    None => (&half[k - 1] * &(n + 1 - k).into()).div_floor(&k.into()),
                });
            }
            self.keeps_all |= self.rows.first_key_value().is_some_and(|(first, _)| n < *first);
            if self.bytes > MOST_BYTES {
                (self.rows, self.bytes) = Default::default();
            }
            if !self.keeps_all && self.rows.len() >= RECENT {
                self.bytes -= self.rows.pop_first().map_or(0, |(_, oldest)| bytes(&oldest));
            }
            self.bytes += bytes(&half);
            self.rows.insert(n, half);
        }
        Row { n, half: &self.rows[&n] }
    }
}

fn bytes(row: &[Int]) -> usize {
    row.iter().map(|it| size_of::<Int>() + it.heap_bytes()).sum()
}

impl<'a> Row<'a> {
    #[inline]
    pub fn at(self, k: usize) -> &'a Int {
        &self.half[k.min(self.n - k)]
    }
}
