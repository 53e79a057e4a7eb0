//! The inverse of summing over divisors, and the inverse Euler transform, which ends in it.

use crate::num::Int;

/// The b with a(n) = Sum_{d|n} b(d). Both start at 1.
pub fn moebius_transform(mut values: Vec<Int>) -> Vec<Int> {
    for d in 1..=values.len() {
        for multiple in (2 * d..=values.len()).step_by(d) {
            values[multiple - 1] = &values[multiple - 1] - &values[d - 1];
        }
    }
    values
}

/// The a with 1 + Sum b(n)*x^n = Product (1 - x^n)^(-a(n)). Both start at 1.
///
/// If c(n) = Sum_{d|n} d*a(d), then n*b(n) = c(n) + Sum_{k=1..n-1} c(k)*b(n-k) (Bernstein and Sloane,
/// "Some canonical sequences of integers"). The terms end before the first c(n) of over `most_bits`.
pub fn inverse_euler_transform(b: &[Int], most_bits: u64) -> Vec<Int> {
    let mut c = Vec::<Int>::new();
    for (n, last) in (1i64..).zip(b) {
        match b.iter().zip(c.iter().rev()).fold(last * n, |rest, (b, c)| &rest - &(b * c)) {
            long if long.bits() > most_bits => break,
            term => c.push(term),
        }
    }
    (1i64..).zip(moebius_transform(c)).map(|(n, term)| term.div_floor(&n.into())).collect()
}
