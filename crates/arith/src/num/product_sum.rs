//! A sum of products of integers.

use super::Int;

#[derive(Clone, Debug, Default)]
pub struct ProductSum(Option<Int>);

impl ProductSum {
    /// Adds `a * b`.
    pub fn add(&mut self, a: &Int, b: &Int) {
        self.0 = Some(&self.total() + &(a * b));
    }

    /// Subtracts `a * b`.
    pub fn subtract(&mut self, a: &Int, b: &Int) {
        self.0 = Some(&self.total() - &(a * b));
    }

    pub fn total(&self) -> Int {
        self.0.clone().unwrap_or(Int::ZERO)
    }

    /// The total. The sum is then 0, and keeps its memory.
    pub fn take(&mut self) -> Int {
        self.0.take().unwrap_or(Int::ZERO)
    }
}
