//! One eta function of a quotient. It has only the pentagonal powers.

use arith::num::Decimal;

use super::columns::{BLOCK, Columns};

/// The number of limbs that can be added without overflowing an `i64`.
const MOST_LIMBS_IN_A_SUM: usize = 900;

/// Multiplies or divides by the product of 1 - x^(scale*k).
pub struct Stage {
    scale: usize,
    divides: bool,
    /// The pentagonal powers up to the end of this block: first those whose coefficient in the
    /// product is -1, and then those where it is 1.
    lags: [Vec<usize>; 2],
    /// The length of both lists together.
    lag_count: usize,
    /// By column, what the lags of a block or more add to each term of this block.
    ahead: Vec<[i128; BLOCK]>,
    /// The earlier terms that the lags refer to: its input if it multiplies, its output if it divides.
    pub kept: Columns,
}

impl Stage {
    pub fn new(scale: usize, divides: bool) -> Self {
        Self {
            scale,
            divides,
            lags: Default::default(),
            lag_count: 0,
            ahead: Vec::new(),
            kept: Columns::default(),
        }
    }

    /// The sign with which each list of lags enters a term.
    fn signs(&self) -> [i128; 2] {
        if self.divides { [1, -1] } else { [-1, 1] }
    }

    fn start_block(&mut self) {
        loop {
            // The pentagonal numbers: k*(3k - 1)/2 and then k*(3k + 1)/2, with the sign (-1)^k.
            let k = self.lag_count / 2 + 1;
            let lag = self.scale * (k * (3 * k - 1) / 2 + k * (self.lag_count % 2));
            if lag >= self.kept.count + BLOCK {
                break;
            }
            self.lags[1 - k % 2].push(lag);
            self.lag_count += 1;
        }
        let signs = self.signs();
        self.ahead.clear();
        self.ahead.extend(self.kept.columns.iter().map(|column| {
            let mut totals = [0; BLOCK];
            for (lags, sign) in self.lags.iter().zip(signs) {
                let [first, end] =
                    [BLOCK, column.len() + 1].map(|bound| lags.partition_point(|&lag| lag < bound));
                for lags in lags[first..end].chunks(MOST_LIMBS_IN_A_SUM) {
                    let mut sums = [0; BLOCK];
                    for lag in lags {
                        let limbs = &column[column.len() - lag..][..BLOCK];
                        sums.iter_mut().zip(limbs).for_each(|(sum, limb)| *sum += limb);
                    }
                    totals
                        .iter_mut()
                        .zip(sums)
                        .for_each(|(total, sum)| *total += sign * i128::from(sum));
                }
            }
            totals
        }));
    }

    /// The next term of its output, from the next of its input. `sums` is only room to work in.
    pub fn next(&mut self, given: &Decimal, sums: &mut Vec<i128>) -> Decimal {
        let place = self.kept.count % BLOCK;
        if place == 0 {
            self.start_block();
        }
        sums.clear();
        sums.extend(given.signed_limbs().map(i128::from));
        sums.resize(sums.len().max(self.kept.columns.len()), 0);
        sums.iter_mut().zip(&self.ahead).for_each(|(sum, ahead)| *sum += ahead[place]);
        for (lags, sign) in self.lags.iter().zip(self.signs()) {
            let short = &lags[..lags.iter().take_while(|&&lag| lag < BLOCK).count()];
            for (sum, column) in sums.iter_mut().zip(&self.kept.columns) {
                *sum += sign
                    * i128::from(short.iter().map(|lag| column[column.len() - lag]).sum::<i64>());
            }
        }
        let result = Decimal::of_sums(sums);
        self.kept.push(if self.divides { &result } else { given });
        result
    }
}
