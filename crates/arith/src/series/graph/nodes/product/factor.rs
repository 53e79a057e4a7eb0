//! What a product keeps of each of its factors.

use super::columns::Columns;
use crate::failure::Result;
use crate::num::{Int, Ratio, ToIndex, check_bits};
use crate::real::Number;
use crate::series::graph::nodes::{NodeId, Terms};

/// The settled coefficients of a node.
pub struct Factor {
    pub node: NodeId,
    /// Those before it are taken to be 0. All other indices count from here.
    pub start: usize,
    /// How many have been read.
    count: usize,
    /// The indices, other than 0, whose coefficients are not 0.
    pub nonzero: Vec<usize>,
    /// Over one denominator, up to the first coefficient that is no fraction.
    pub numerators: Vec<Int>,
    pub denominator: Int,
    /// Of the longest numerator.
    pub bits: u64,
    /// The numerators again, as far as they have been wanted in this form.
    pub columns: Columns,
}

impl Factor {
    pub fn new(node: NodeId, start: usize) -> Self {
        let (nonzero, numerators, columns) = Default::default();
        Self { node, start, count: 0, nonzero, numerators, denominator: Int::ONE, bits: 0, columns }
    }

    pub fn is_rational(&self) -> bool {
        self.numerators.len() == self.count
    }

    /// Takes in the first `count` coefficients. If the denominator grows, so do the `sums` over it.
    pub fn read(&mut self, terms: &Terms, count: usize, sums: &mut [Int]) -> Result<()> {
        for index in self.count..count {
            let coefficient = &terms.values[self.start + index];
            self.nonzero.extend((index > 0 && !coefficient.is(0)).then_some(index));
            if let Some(fraction) = coefficient.fraction().filter(|_| self.is_rational()) {
                let numerator = self.numerator(fraction, sums)?;
                self.bits = self.bits.max(numerator.bits());
                // A product of two such numbers is then near the limit on digits at worst.
                check_bits(self.bits as f64)?;
                self.numerators.push(numerator);
            }
            self.count += 1;
        }
        Ok(())
    }

    fn numerator(&mut self, fraction: &Number, sums: &mut [Int]) -> Result<Int> {
        let scaled = match fraction {
            Number::Int(whole) => {
                return Ok(if self.denominator.is(1) {
                    whole.clone()
                } else {
                    whole * &self.denominator
                });
            }
            _ => &fraction.rational().unwrap_or(Ratio::ZERO) * &self.denominator.clone().into(),
        };
        if let growth @ (Int::Big(_) | Int::Small(2..)) = scaled.denominator() {
            self.denominator = self.denominator.times(growth)?;
            self.numerators.iter_mut().chain(sums).for_each(|it| *it = &*it * growth);
            (self.bits, self.columns) = (self.bits + growth.bits(), Columns::default());
        }
        Ok(scaled.numerator().clone())
    }

    /// About how many products by a word it takes to multiply a number by all its terms.
    pub fn cost(&self) -> usize {
        let typical =
            self.nonzero.get(self.nonzero.len() / 2).map_or(0, |&i| self.numerators[i].bits());
        self.nonzero.len().saturating_mul((typical / 64 + 1).index())
    }
}
