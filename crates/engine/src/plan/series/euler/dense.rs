//! Any Euler transform, by n*a(n) = Sum s(k)*a(n-k).

use arith::num::{Decimal, ToIndex};

use super::columns::Columns;
use super::factors::Family;
use crate::plan::machine::Frame;

/// The interpreter reports an exponent that has no value a few terms before that exponent matters.
/// The kernel computes exponents this far ahead, so that it passes in time to give the same error.
const LOOKAHEAD: i64 = 8;

pub struct Dense {
    families: Vec<Family>,
    frame: Frame,
    /// The c(m) of the product of (1 - x^m)^-c(m).
    exponents: Vec<i64>,
    /// s(1), s(2), ..., where s(n) is the sum of d*c(d) over the divisors.
    weights: Vec<i64>,
    /// The size of the largest weight.
    largest: u64,
    pub kept: Columns,
}

impl Dense {
    pub fn new(families: Vec<Family>, frame: Frame) -> Self {
        Self {
            families,
            frame,
            exponents: vec![0],
            weights: Vec::new(),
            largest: 0,
            kept: Columns::default(),
        }
    }

    /// The next coefficient. `sums` is only room to work in.
    pub fn next(&mut self, sums: &mut Vec<i128>) -> Option<Decimal> {
        let n = self.kept.count as i64;
        let mut term = Decimal::from(1);
        for m in self.exponents.len() as i64..=n + LOOKAHEAD {
            let mut exponent = 0i64;
            for Family { scale, shift, first, exponent: own } in &self.families {
                self.frame.variables[1] = (m - shift) / scale;
                if (m - shift) % scale == 0 && self.frame.variables[1] >= *first {
                    exponent = exponent.checked_sub(own.value(&mut self.frame)?)?;
                }
            }
            self.exponents.push(exponent);
        }
        if n > 0 {
            let mut divisors = (1..=n.isqrt())
                .filter(|d| n % d == 0)
                .flat_map(|d| [d, n / d].into_iter().take(if d * d == n { 1 } else { 2 }));
            let weight = divisors.try_fold(0i64, |sum, d| {
                sum.checked_add(d.checked_mul(self.exponents[d.index()])?)
            })?;
            self.weights.push(weight);
            // A limb has 54 bits, and the sum has 127.
            self.largest = Some(self.largest.max(weight.unsigned_abs()))
                .filter(|&largest| u128::from(largest) * (n as u128) < 1 << 72)?;
            sums.clear();
            sums.extend(self.kept.columns.iter().map(|column| {
                column
                    .iter()
                    .rev()
                    .zip(&self.weights)
                    .map(|(&limb, &weight)| i128::from(limb) * i128::from(weight))
                    .sum::<i128>()
            }));
            term = Decimal::of_sums(sums);
            if term.divide(n as u64) != 0 {
                return None;
            }
        }
        self.kept.push(&term);
        Some(term)
    }
}
