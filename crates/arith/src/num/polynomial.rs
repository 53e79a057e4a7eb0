//! The product of polynomials with integer coefficients.

use super::{Budget, Int, ProductSum};
use crate::failure::Result;

/// Exactly `length` coefficients of the product, from the constant term on.
pub fn polynomial_product(
    a: &[Int],
    b: &[Int],
    length: usize,
    budget: &Budget,
) -> Result<Vec<Int>> {
    let mut sum = ProductSum::default();
    let coefficient = |k: usize| {
        budget.check()?;
        for i in (k + 1).saturating_sub(b.len())..a.len().min(k + 1) {
            sum.add(&a[i], &b[k - i]);
        }
        Ok(sum.take())
    };
    (0..length).map(coefficient).collect()
}
