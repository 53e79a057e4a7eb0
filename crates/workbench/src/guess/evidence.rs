//! Weighs the size of a guess against the information in the terms that confirm it.
//!
//! Terms such as floor(n*Pi) say about a bit each, and repeat their steps for long stretches. Some
//! long formula fits them, and goes wrong later.

use std::collections::BTreeMap;

use arith::num::Int;

/// A guess of up to so many numbers is too short to have been bent to the terms.
const FREE_SIZE: usize = 10;

/// What each further number has to be paid with.
const BITS_A_NUMBER: usize = 3;

/// Differences are taken at most so often, since those of any polynomial end in zeros.
const MOST_DIFFERENCES: usize = 2;

pub(super) struct Evidence {
    /// The bits of each of the first terms. A later term counts as one.
    bits: Vec<f64>,
    count: usize,
}

impl Evidence {
    /// Of `count` terms that start with these.
    pub fn of(terms: &[Int], count: usize) -> Self {
        let values = without_trend(terms);
        let mut tally = BTreeMap::new();
        values.iter().for_each(|value| *tally.entry(value).or_insert(0u32) += 1);
        let surprise = |value: &Int| {
            let rarity = (values.len() as f64 / f64::from(tally[value])).log2();
            rarity.max(if tally[value] == 1 { value.bits() as f64 } else { 0.0 }).max(1.0)
        };
        let mut bits = vec![1.0; terms.len() - values.len()];
        bits.extend(values.iter().map(surprise));
        Self { bits, count }
    }

    /// Whether the terms after the first `cost` say more than a guess of `size` numbers does.
    pub fn outweighs(&self, size: usize, cost: usize) -> bool {
        let later = self.count - self.bits.len();
        let bits = self.bits.iter().skip(cost).sum::<f64>() + later as f64;
        bits >= (BITS_A_NUMBER * size.saturating_sub(FREE_SIZE)) as f64
    }
}

/// The terms, or their differences for as long as those lie closer together.
fn without_trend(terms: &[Int]) -> Vec<Int> {
    let spread = |values: &[Int]| Some(values.iter().max()? - values.iter().min()?);
    let mut values = terms.to_vec();
    for _ in 0..MOST_DIFFERENCES {
        let differences = Vec::from_iter(values.array_windows().map(|[a, b]| b - a));
        if spread(&differences) >= spread(&values) {
            break;
        }
        values = differences;
    }
    values
}
