//! A single binomial coefficient.

use std::cell::RefCell;

use super::primes::primes_up_to;
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex, check_bits, inverse_of_odd, product_of_words};

/// The primes up to this are kept between calls.
const MOST_KEPT: u64 = 1 << 20;

thread_local! {
    /// A bound, and the primes up to it.
    static PRIMES: RefCell<(u64, Vec<u64>)> = const { RefCell::new((0, Vec::new())) };
}

/// C(n, k) for k <= n, as a product of words; no long number is divided.
///
/// # Complexity
/// O(k log log k) word operations, O(k) memory, and one product tree.
pub fn binomial(n: u64, k: u64, budget: &Budget) -> Result<Int> {
    let k = k.min(n - k);
    // It is below n^k.
    if k > 1 << 18 {
        check_bits(least_bits(n, k))?;
    }
    budget.hold("the factors of a binomial coefficient", k, size_of::<u64>() + 1)?;
    match n / 8 < k && n <= MOST_KEPT {
        true => with_primes(n, |primes| by_carries(n, k, primes, budget)),
        false => with_primes(k, |primes| by_cancelling(n, k, primes, budget)),
    }
}

fn with_primes<T>(bound: u64, work: impl FnOnce(&[u64]) -> T) -> T {
    if bound > MOST_KEPT {
        return work(&Vec::from_iter(primes_up_to(bound.index())));
    }
    PRIMES.with_borrow_mut(|(known, primes)| {
        if *known < bound {
            *known = bound.next_power_of_two();
            *primes = Vec::from_iter(primes_up_to((*known).index()));
        }
        work(&primes[..primes.partition_point(|&prime| prime <= bound)])
    })
}

/// A prime divides it once for each carry when k and n - k are added in that base (Kummer).
fn by_carries(n: u64, k: u64, primes: &[u64], budget: &Budget) -> Result<Int> {
    let (n, k) = (n as u32, k as u32);
    let powers = primes.iter().map(|&prime| {
        let (mut place, mut power) = (prime, 1);
        while place <= u64::from(n) {
            power *= if n % (place as u32) < k % (place as u32) { prime } else { 1 };
            place *= prime;
        }
        power
    });
    product_of_words(powers, budget)
}

/// The primes of k! are cancelled from the factors n-k+1, ..., n.
fn by_cancelling(n: u64, k: u64, primes: &[u64], budget: &Budget) -> Result<Int> {
    let mut factors: Vec<u64> = (n - k..n).map(|below| below + 1).collect();
    for &prime in primes {
        // A multiple of an odd prime is divided by it in one multiplication.
        let (shift, inverse) = if prime == 2 { (1, 1) } else { (0, inverse_of_odd(prime)) };
        // Each run of p^e factors has a multiple of p^e, and k! has one p for each such run.
        let mut power = prime;
        while power <= k {
            let (place, mut end) = (power - 1 - (n - k) % power, power);
            while end <= k {
                let factor = &mut factors[(end - power + place).index()];
                *factor = (*factor >> shift).wrapping_mul(inverse);
                end += power;
            }
            power = power.saturating_mul(prime);
        }
    }
    product_of_words(factors, budget)
}

/// A lower bound: C(n, k) >= 2^(n H(k/n)) / (n + 1), where H is the binary entropy.
fn least_bits(n: u64, k: u64) -> f64 {
    let (n, k) = (n as f64, k as f64);
    if k == 0.0 {
        return 0.0;
    }
    k * (n / k).log2() + (n - k) * (n / (n - k)).log2() - (n + 1.0).log2()
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn agrees_with_num_integer() {
        let small = (0..90).flat_map(|n| (0..=n).map(move |k| (n, k)));
        for (n, k) in small.chain([(1024, 512), (2187, 729), (2187, 243), (4_000_000_000, 300)]) {
            let expected = num_integer::binomial(BigInt::from(n), BigInt::from(k));
            assert_eq!(binomial(n, k, &Budget::default()).unwrap(), expected.into(), "C({n}, {k})");
        }
    }

    #[test]
    fn a_huge_one_is_refused_before_it_is_computed() {
        assert!(binomial(34_000_000, 17_000_000, &Budget::default()).unwrap_err().is_limit());
    }
}
