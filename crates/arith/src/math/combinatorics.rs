//! Counting numbers that can be computed one at a time.

use std::f64::consts::E;

use super::binomial::binomial as small_binomial;
use super::primes::primes_up_to;
use crate::failure::Result;
use crate::num::{Budget, Int, Limits, Ratio, ToIndex, Unlimited, check_bits, product_of_words};

/// n (n - step) (n - 2 step) ..., down to the last positive factor.
pub fn factorial(n: u64, step: u64) -> Result<Int> {
    factorial_within(n, step, Unlimited)
}

pub fn factorial_within<L: Limits>(n: u64, step: u64, limits: L) -> Result<Int> {
    check_bits(n as f64 * (n.max(3) as f64 / E).log2() / step as f64)?;
    product_of_words((0..n.div_ceil(step)).map(|steps| n - steps * step), limits)
        .map_err(L::failure)
}

/// The same for integers of any size. The step is positive.
pub fn multifactorial(n: &Int, step: &Int, budget: &Budget) -> Result<Int> {
    if *n <= Int::Small(i64::MAX) {
        return factorial_within(n.clamped().max(0) as u64, step.clamped() as u64, budget);
    }
    let ratio = Ratio::new(n, step)?;
    let count = ratio.ceiling();
    let scale = Ratio::from(step.pow(&count)?);
    Ok((&falling(&ratio, count.clamped() as u64)? * &scale).floor())
}

/// The product of the primes up to n.
pub fn primorial(n: u64, budget: &Budget) -> Result<Int> {
    check_bits(1.44 * n as f64)?;
    product_of_words(primes_up_to(n.index()), budget)
}

/// The falling product over k! for k >= 0. For k < 0 it is 0, except that the symmetry
/// C(n, k) = C(n, n - k) is kept for k <= n < 0 (Kronenburg's extension, as in PARI and Maple).
pub fn binomial(n: &Int, k: &Int, budget: &Budget) -> Result<Int> {
    if k.is_negative() {
        return if k <= n && n.is_negative() {
            binomial(n, &(n - k), budget)
        } else {
            Ok(Int::ZERO)
        };
    }
    if n.is_negative() {
        let size = binomial(&(&(k - n) - 1), k, budget)?;
        return Ok(if k.is_odd() { -&size } else { size });
    }
    if k > n {
        return Ok(Int::ZERO);
    }
    let k = k.min(&(n - k)).clamped().unsigned_abs();
    let Some(n) = n.to_u64() else {
        return Ok(falling(&n.clone().into(), k)?.numerator().div_floor(&factorial(k, 1)?));
    };
    let in_words = (0..k).try_fold(1u64, |c, i| Some(c.checked_mul(n - i)? / (i + 1)));
    in_words.map_or_else(|| small_binomial(n, k, budget), |small| Ok(small.into()))
}

/// x (x - 1) ... (x - count + 1).
pub fn falling(x: &Ratio, count: u64) -> Result<Ratio> {
    fn factors(top: &Int, step: &Int, count: u64) -> Int {
        if count <= 1 {
            return if count == 0 { Int::ONE } else { top.clone() };
        }
        let half = count / 2;
        &factors(top, step, half)
            * &factors(&(top - &(step * &Int::from(half))), step, count - half)
    }
    check_bits(count as f64 * (x.bits() as f64 - 1.0).max((count as f64 / E).log2() - 1.0))?;
    let step = x.denominator();
    Ratio::new(&factors(x.numerator(), step, count), &step.pow(&count.into())?)
}

/// F(n) and F(n + 1), for any integer n, by doubling with two squares a step.
pub fn fibonacci(n: i64) -> Result<(Int, Int)> {
    fibonacci_within(n, Unlimited)
}

pub fn fibonacci_within<L: Limits>(n: i64, limits: L) -> Result<(Int, Int)> {
    check_bits(0.694 * n.unsigned_abs() as f64)?;
    match n {
        -1 => return Ok((Int::ONE, Int::ZERO)),
        0..=90 => {
            let (f, g) = (0..n).fold((0, 1), |(f, g), _| (g, f + g));
            return Ok((Int::Small(f), Int::Small(g)));
        }
        _ => {}
    }
    let (f, g) = fibonacci_within(n >> 1, limits)?;
    let square = |it: &Int| it.product_within(it, limits).map_err(L::failure);
    let (f, g) = (square(&f)?, square(&g)?);
    // With m = floor(n/2), these are F(2m + 1) and F(2m + 3).
    let odd = &f + &g;
    let next_odd = &(&(&g << 2) - &f) + if n & 2 == 0 { -2 } else { 2 };
    let even = &next_odd - &odd;
    Ok(if n & 1 == 0 { (&even - &odd, odd) } else { (odd, even) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_keeps_the_recurrence_of_fibonacci() {
        assert_eq!(fibonacci(0).unwrap(), (Int::ZERO, Int::ONE));
        for n in -400..400 {
            let (f, g) = fibonacci(n).unwrap();
            assert_eq!(fibonacci(n + 1).unwrap(), (g.clone(), &f + &g), "F({n})");
        }
    }
}
