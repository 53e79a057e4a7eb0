//! The earlier terms of a series, laid out so that a sum over many of them reads memory in order.

use arith::num::Decimal;

/// The long lags are added up for this many terms at once, which vector instructions can do.
pub const BLOCK: usize = 64;

/// Numbers by limb: column j has a block of zeros, and then the j-th limb of each number from the
/// first that has one.
#[derive(Default)]
pub struct Columns {
    pub columns: Vec<Vec<i64>>,
    pub count: usize,
}

impl Columns {
    pub fn push(&mut self, number: &Decimal) {
        let mut limbs = number.signed_limbs();
        self.columns.iter_mut().for_each(|column| column.push(limbs.next().unwrap_or(0)));
        self.columns.extend(limbs.map(|limb| [&[0; BLOCK][..], &[limb]].concat()));
        self.count += 1;
    }

    pub fn bytes(&self) -> usize {
        self.columns.iter().map(|column| 2 * size_of_val(&column[..])).sum()
    }
}
