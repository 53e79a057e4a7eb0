//! Powers, factorials, binomial coefficients and Fibonacci numbers modulo a machine word.

use super::{is_prime_u64, machine};
use crate::failure::Result;
use crate::num::{Budget, Int, divide_by_reciprocal};

/// The binomial coefficients of the digits in a base up to this one fit a word.
const LARGEST_PRIME: u64 = 61;

/// Factors between two looks at the budget.
const STRIDE: u64 = 1 << 10;

/// A product modulo a positive number. Factors are gathered while they fit a word, which saves most
/// of the divisions.
pub struct Product {
    modulus: u64,
    reduced: u64,
    gathered: u64,
}

impl Product {
    pub fn new(modulus: u64) -> Self {
        Self { modulus, reduced: 1, gathered: 1 }
    }

    #[inline]
    pub fn include(&mut self, factor: u64) {
        self.gathered = self.gathered.checked_mul(factor).unwrap_or_else(|| {
            self.reduced = self.value();
            factor
        });
    }

    #[inline]
    pub fn include_power(&mut self, base: u64, exponent: u64) {
        self.include(if exponent <= 1 {
            base.pow(exponent as u32)
        } else {
            power(base, exponent, self.modulus)
        });
    }

    #[inline]
    pub fn value(&self) -> u64 {
        times(self.reduced, self.gathered, self.modulus)
    }
}

#[inline]
fn times(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(short) => short % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// base^exponent modulo a positive number.
pub fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    let (base, bits) = (base % modulus, (0..u64::BITS - exponent.leading_zeros()).rev());
    // A square times the base then fits a word, and a reciprocal replaces the divisions.
    if modulus < 1 << 21 {
        let reciprocal = u64::MAX / modulus;
        return bits.fold(1 % modulus, |power, bit| {
            let factor = std::hint::select_unpredictable(exponent >> bit & 1 == 1, base, 1);
            divide_by_reciprocal(power * power * factor, modulus, reciprocal).1
        });
    }
    bits.fold(1, |power, bit| {
        let square = times(power, power, modulus);
        if exponent >> bit & 1 == 1 { times(square, base, modulus) } else { square }
    })
}

/// n! modulo a positive number.
///
/// # Complexity
/// One multiplication for each factor, until the product is 0.
pub fn factorial(n: u64, modulus: u64, budget: &Budget) -> Result<u64> {
    if n >= modulus {
        return Ok(0);
    }
    let mut product = Product::new(modulus);
    for factor in 2..=n {
        product.include(factor);
        if product.reduced == 0 {
            break;
        }
        if factor % STRIDE == 0 {
            budget.context.spend(STRIDE / 16)?;
        }
    }
    Ok(product.value())
}

/// C(n, k) by Lucas's theorem, if the modulus is a small prime.
pub fn binomial(mut n: u64, mut k: u64, modulus: u64) -> Option<u64> {
    if modulus == 2 {
        return Some((k & !n == 0).into());
    }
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

/// C(2n, n) - C(2n, n + 1), likewise.
pub fn catalan(n: u64, modulus: u64) -> Option<u64> {
    let top = n.checked_mul(2)?;
    Some((binomial(top, n, modulus)? + modulus - binomial(top, n + 1, modulus)?) % modulus)
}

/// F(n) and F(n + 1) modulo a positive number, for n >= 0, by doubling.
pub fn fibonacci(n: &Int, modulus: u64) -> [u64; 2] {
    let plus = |a: u64, b: u64| if a >= modulus - b { a - (modulus - b) } else { a + b };
    (0..n.bits()).rev().fold([0, 1 % modulus], |[f, g], bit| {
        let even = times(f, plus(plus(g, g), (modulus - f) % modulus), modulus);
        let odd = plus(times(f, f, modulus), times(g, g, modulus));
        if n.bit(bit) { [odd, plus(even, odd)] } else { [even, odd] }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_a_repeated_product_on_both_sides_of_each_change_of_method() {
        for modulus in [1, 2, 97, (1 << 21) - 1, 1 << 21, (1 << 32) + 1, u64::MAX] {
            for base in [0, 1, 3, modulus - 1, u64::MAX] {
                let mut expected = 1 % u128::from(modulus);
                for exponent in 0..70 {
                    assert_eq!(u128::from(power(base, exponent, modulus)), expected);
                    expected = expected * u128::from(base) % u128::from(modulus);
                }
            }
        }
    }
}
