//! Factorials and binomial coefficients modulo a machine word.

use super::{is_prime_u64, machine};
use crate::failure::Result;
use crate::num::Budget;

/// The binomial coefficients of the digits in a base up to this one fit a word.
const LARGEST_PRIME: u64 = 61;

/// Factors between two looks at the budget.
const STRIDE: u64 = 1 << 10;

/// n! modulo a positive number.
///
/// # Complexity
/// One multiplication for each factor, until the product is 0.
pub fn factorial(n: u64, modulus: u64, budget: &Budget) -> Result<u64> {
    if n >= modulus {
        return Ok(0);
    }
    // Factors are gathered while they fit a word, which saves most of the divisions.
    let (mut product, mut gathered) = (1u64, 1u64);
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    for factor in 2..=n {
        gathered = gathered.checked_mul(factor).unwrap_or_else(|| {
            product = times(product, gathered);
            factor
        });
        if product == 0 {
            break;
        }
        if factor % STRIDE == 0 {
            budget.context.spend(STRIDE / 16)?;
        }
    }
    Ok(times(product, gathered))
}

/// C(n, k) by Lucas's theorem, if the modulus is a small prime.
pub fn binomial(mut n: u64, mut k: u64, modulus: u64) -> Option<u64> {
    if modulus > LARGEST_PRIME || !is_prime_u64(modulus) {
        return None;
    }
    let mut product = 1;
    while k > 0 && product > 0 {
        let [top, bottom] = [n, k].map(|it| i128::from(it % modulus));
        product = product
            * u64::try_from(machine::binomial(top, bottom)? % i128::from(modulus)).ok()?
            % modulus;
        (n, k) = (n / modulus, k / modulus);
    }
    Some(product)
}
