//! Functions of a number's prime factors.

use super::{Factors, is_prime_u64, primes_up_to};
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex};

/// The product of `at(p, e)` over the prime powers.
pub fn multiplicative(factors: &Factors, at: impl Fn(&Int, i64) -> Result<Int>) -> Result<Int> {
    factors.iter().try_fold(Int::ONE, |product, (p, e)| product.times(&at(p, *e as i64)?))
}

/// The sum of the k-th powers of the divisors, for k >= 0.
pub fn sigma(factors: &Factors, k: &Int) -> Result<Int> {
    multiplicative(factors, |p, e| {
        let power = p.pow(k)?;
        // The closed form refuses a sum that is too long before it has begun.
        if e > 64 && !power.is(1) {
            return Ok(&(&power.pow(&Int::Small(e))? - 1)
                .div_floor(&(&power - 1))
                .times(&power)?
                + 1);
        }
        (0..e).try_fold(Int::ONE, |sum, _| Ok(&sum.times(&power)? + 1))
    })
}

/// Jordan's totient, for k >= 0; Euler's has k = 1.
pub fn totient(factors: &Factors, k: &Int) -> Result<Int> {
    multiplicative(factors, |p, e| {
        let power = p.pow(k)?;
        power.pow(&Int::Small(e - 1))?.times(&(&power - 1))
    })
}

/// In increasing order.
pub fn divisors(factors: &Factors, budget: &Budget) -> Result<Vec<Int>> {
    let count = factors.iter().fold(1u64, |count, (_, e)| count.saturating_mul(e + 1));
    let bits: u64 = factors.iter().map(|(p, e)| p.bits() * e).sum();
    budget.hold("the divisors", count, 2 * size_of::<Int>() + bits.index() / 8)?;
    let mut divisors = vec![Int::ONE];
    for (prime, exponent) in factors {
        for earlier in 0..divisors.len() * exponent.index() {
            divisors.push(&divisors[earlier] * prime);
        }
    }
    divisors.sort_unstable();
    Ok(divisors)
}

/// How often `base` > 1 divides `n` != 0, and what is left.
pub fn valuation(n: &Int, base: &Int) -> (u64, Int) {
    let (quotient, rest) = n.div_mod(base);
    if !rest.is(0) {
        return (0, n.clone());
    }
    // Squaring the base halves the number of divisions.
    let (pairs, left) = valuation(&quotient, &(base * base));
    match left.div_mod(base) {
        (left, Int::Small(0)) => (2 * pairs + 2, left),
        _ => (2 * pairs + 1, left),
    }
}

/// The greatest k > 1 for which n is a k-th power, or 0 if there is none or no greatest.
pub fn power_degree(n: &Int, budget: &Budget) -> Result<u64> {
    let (mut root, mut degree) = (n.abs(), 1);
    for prime in primes_up_to(n.bits().index()).filter(|&prime| prime > 2 || !n.is_negative()) {
        while prime < root.bits() && may_be_power(&root, prime) {
            budget.check()?;
            let Some(smaller) = root.exact_root(prime.try_into().unwrap_or(u32::MAX)) else {
                break;
            };
            (root, degree) = (smaller, degree * prime);
        }
    }
    Ok(if degree > 1 { degree } else { 0 })
}

/// Modulo a prime q = 1 + m*degree, a power has n^m == 0 or 1, which is far cheaper to test than a root.
fn may_be_power(n: &Int, degree: u64) -> bool {
    let mut moduli =
        (1u64..).map(|m| (m, 1 + m * degree)).filter(|&(_, q)| is_prime_u64(q)).take(2);
    moduli.all(|(m, q)| n.pow_mod(&m.into(), &q.into()) <= Int::ONE)
}

/// The Kronecker symbol (a/n).
pub fn kronecker(a: &Int, n: &Int) -> i64 {
    if n.is(0) {
        return a.abs().is(1).into();
    }
    let residue = |x: &Int, modulus| x.modulo(&Int::Small(modulus)).clamped();
    let of_two = |odd: &Int, twos: u64| twos % 2 == 1 && matches!(residue(odd, 8), 3 | 5);
    let (twos, mut bottom) = valuation(&n.abs(), &Int::Small(2));
    if twos > 0 && !a.is_odd() {
        return 0;
    }
    let mut negative = (n.is_negative() && a.is_negative()) ^ of_two(a, twos);
    let mut top = a.modulo(&bottom);
    while !top.is(0) {
        let (twos, odd) = valuation(&top, &Int::Small(2));
        negative ^= of_two(&bottom, twos) ^ (residue(&odd, 4) == 3 && residue(&bottom, 4) == 3);
        (top, bottom) = (bottom.modulo(&odd), odd);
    }
    i64::from(bottom.is(1)) * if negative { -1 } else { 1 }
}

/// Whether x^2 == a has a solution modulo the number with these factors.
pub fn is_square_modulo(a: &Int, modulus: &Factors) -> bool {
    a.is(0)
        || modulus.iter().all(|(prime, exponent)| {
            let (times, unit) = valuation(a, prime);
            let unit_is_square = |left: u64| match prime {
                Int::Small(2) => unit.modulo(&Int::Small(1 << left.min(3))).is(1),
                _ => kronecker(&unit, prime) == 1,
            };
            times >= *exponent || times % 2 == 0 && unit_is_square(exponent - times)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Primes;

    #[test]
    fn squares_modulo_m_are_those_that_squaring_gives() {
        for modulus in 1..130 {
            let factors = Primes::default().factors(&Int::Small(modulus)).unwrap();
            for a in -modulus..modulus {
                let found = (0..modulus).any(|x| (x * x - a) % modulus == 0);
                assert_eq!(is_square_modulo(&Int::Small(a), &factors), found, "{a} mod {modulus}");
            }
        }
    }
}
