//! A single binomial coefficient.

use num_bigint::BigInt;

use super::primes::primes_up_to;
use crate::failure::Result;
use crate::num::{Budget, ToIndex, check_bits};

/// C(n, k) for k <= n.
///
/// The primes of k! are cancelled from the factors n-k+1, ..., n while those are still small, so
/// no big division is needed.
///
/// # Complexity
/// O(k log log k) word operations, O(k) memory, and one product tree.
pub fn binomial(n: u64, k: u64, budget: &Budget) -> Result<BigInt> {
    let k = k.min(n - k);
    check_bits(least_bits(n, k))?;
    budget.hold("the factors of a binomial coefficient", k, size_of::<u64>() + 1)?;
    let mut factors: Vec<u64> = (n - k..n).map(|below| below + 1).collect();
    for prime in primes_up_to(k.index()) {
        // Each run of p^e factors has a multiple of p^e, and k! has one p for each such run.
        let mut power = prime;
        while power <= k {
            let first = power - 1 - (n - k) % power;
            let multiples = factors[first.index()..].iter_mut().step_by(power.index());
            multiples.take((k / power).index()).for_each(|factor| *factor /= prime);
            power = power.saturating_mul(prime);
        }
    }
    Ok(product(&factors))
}

/// A lower bound: C(n, k) >= 2^(n H(k/n)) / (n + 1), where H is the binary entropy.
fn least_bits(n: u64, k: u64) -> f64 {
    let (n, k) = (n as f64, k as f64);
    if k == 0.0 {
        return 0.0;
    }
    k * (n / k).log2() + (n - k) * (n / (n - k)).log2() - (n + 1.0).log2()
}

pub(super) fn product(factors: &[u64]) -> BigInt {
    if factors.len() <= 32 {
        // Factors are gathered while they fit a word, which saves passes over the product.
        let (mut product, mut gathered) = (BigInt::from(1), 1u64);
        for &factor in factors {
            gathered = gathered.checked_mul(factor).unwrap_or_else(|| {
                product *= gathered;
                factor
            });
        }
        return product * gathered;
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product(low) * product(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_num_integer() {
        let small = (0..90).flat_map(|n| (0..=n).map(move |k| (n, k)));
        for (n, k) in small.chain([(1024, 512), (2187, 729), (4_000_000_000, 300)]) {
            let expected = num_integer::binomial(BigInt::from(n), BigInt::from(k));
            assert_eq!(binomial(n, k, &Budget::default()).unwrap(), expected, "C({n}, {k})");
        }
    }

    #[test]
    fn a_huge_one_is_refused_before_it_is_computed() {
        assert!(binomial(34_000_000, 17_000_000, &Budget::default()).unwrap_err().is_limit());
    }
}
