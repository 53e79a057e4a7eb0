//! Primality, factoring and counting, on top of machine-prime and num-prime.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use dashu_int::ops::UnsignedAbs;
use num_bigint::BigInt;
use num_prime::{PrimalityTestConfig, nt_funcs};

use super::rho;
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, ToIndex, to_dashu};

/// Primes in increasing order, each with its exponent.
pub type Factors = Vec<(Int, u64)>;

/// Primes are listed up to here. Beyond, each is found by counting, which needs no list.
const LONGEST_SIEVE: u64 = 1 << 31;

/// Counting the primes below this takes minutes.
const LARGEST_COUNTED: u64 = 10u64.pow(14);

/// About how far the primes can be counted in a second, and in the time of one step.
const COUNTED_A_SECOND: u64 = 100_000_000_000;
const COUNTED_A_STEP: u64 = 10_000;

/// A number above 2^128 is first divided by the primes of up to so many bits.
const TRIAL_BITS: u64 = 13;

/// For each divisor of a number above 2^128. They find most primes of up to 12 digits.
const RHO_STEPS: u64 = 1 << 22;

#[derive(Default)]
pub struct Primes {
    listed: Vec<u32>,
    sieved_to: u64,
    /// Whether an answer rested on a number above 2^64 that only passed the BPSW test.
    pub probable: bool,
}

impl Primes {
    pub fn is_prime(&mut self, n: &Int) -> bool {
        if let Some(word) = n.to_u64() {
            return is_prime_u64(word);
        }
        if let Ok(wide) = u128::try_from(&*n.big()) {
            let passes = machine_prime::is_prime_128(wide);
            self.probable |= passes;
            return passes;
        }
        // Fermat's test costs a fraction of the full one, and stops nearly every composite.
        if n.is_negative()
            || has_small_factor(&n.big())
            || !Int::Small(2).pow_mod(&(n + -1), n).is(1)
        {
            return false;
        }
        let test = Some(PrimalityTestConfig::bpsw());
        let passes = nt_funcs::is_prime(n.big().magnitude(), test).probably();
        self.probable |= passes;
        passes
    }

    /// The nearest prime in steps of 1 or -1. Going down, `n` is above 2.
    pub fn neighbor(&mut self, n: &Int, step: i64, budget: &Budget) -> Result<Int> {
        let mut candidate = (n + step).max(Int::Small(2));
        while !self.is_prime(&candidate) {
            budget.check()?;
            candidate = &candidate + step;
        }
        Ok(candidate)
    }

    /// Of a positive number.
    pub fn factors(&mut self, n: &Int) -> Result<Factors> {
        if let Some(word) = n.to_u64() {
            let factors = nt_funcs::factorize64(word).into_iter();
            return Ok(factors.map(|(prime, exponent)| (prime.into(), exponent as u64)).collect());
        }
        let too_hard = || Failure::limit(format!("{n:#} is too hard to factor"));
        let (mut found, mut rest) = (BTreeMap::new(), n.clone());
        if n.bits() > u128::BITS.into() {
            for prime in primes_up_to(1 << TRIAL_BITS).map(Int::from) {
                let exponent = divide_out(&mut rest, &prime);
                found.extend((exponent > 0).then_some((prime, exponent)));
            }
        }
        let mut parts = vec![(rest, 1)];
        while let Some((part, exponent)) = parts.pop() {
            if let Ok(wide) = u128::try_from(&*part.big()) {
                for (prime, times) in nt_funcs::factorize128(wide) {
                    let prime = Int::from(BigInt::from(prime));
                    if !self.is_prime(&prime) {
                        return Err(too_hard());
                    }
                    *found.entry(prime).or_default() += exponent * times as u64;
                }
            } else if self.is_prime(&part) {
                *found.entry(part).or_default() += exponent;
            } else if let Some((root, degree)) = as_power(&part) {
                parts.push((root, exponent * degree));
            } else {
                let (divisor, mut rest) =
                    (rho::divisor(&part, RHO_STEPS).ok_or_else(too_hard)?, part);
                let times = divide_out(&mut rest, &divisor);
                parts.extend([(rest, exponent), (divisor, exponent * times)]);
            }
        }
        Ok(found.into_iter().collect())
    }

    /// The least prime factor of a number above 1. A small one is found without the others.
    pub fn least_factor(&mut self, n: &Int) -> Result<Int> {
        if n.to_u64().is_none() {
            let mut small = primes_up_to(1 << 16).map(Int::from);
            if let Some(prime) = small.find(|prime| prime.divides(n)) {
                return Ok(prime);
            }
        }
        Ok(self.factors(n)?.into_iter().next().map_or(Int::ONE, |(prime, _)| prime))
    }

    /// The n-th prime, from n = 1.
    pub fn nth(&mut self, n: u64, budget: &Budget) -> Result<u64> {
        // Rosser's bound, which holds from n = 6.
        let size = n.max(6) as f64;
        let above = (size * (size.ln() + size.ln().ln()) + 1.0) as u64;
        if n > self.listed.len() as u64 && !self.sieve_to(above, budget)? {
            return Ok(nt_funcs::nth_prime(n));
        }
        Ok(self.listed[n.index() - 1].into())
    }

    /// The n-th composite number, from n = 1.
    pub fn nth_composite(&mut self, n: u64, budget: &Budget) -> Result<u64> {
        // It is the least m with m = n + 1 + pi(m), and each step stays at or below that.
        let mut m = n;
        loop {
            match n + 1 + self.count(m, budget)? {
                next if next == m => return Ok(m),
                next => m = next,
            }
        }
    }

    /// The number of primes up to `limit`.
    pub fn count(&mut self, limit: u64, budget: &Budget) -> Result<u64> {
        if !self.sieve_to(limit, budget)? {
            return Ok(nt_funcs::prime_pi(limit));
        }
        Ok(self.listed.partition_point(|&prime| u64::from(prime) <= limit) as u64)
    }

    /// Whether the list now reaches `limit`. It is not extended for a lone far question.
    fn sieve_to(&mut self, limit: u64, budget: &Budget) -> Result<bool> {
        if limit > LARGEST_COUNTED {
            return Err(Failure::limit("primes are counted only up to 10^14"));
        }
        if limit > self.sieved_to {
            if limit > (4 * self.sieved_to).clamp(1 << 26, LONGEST_SIEVE) {
                // Counting that far cannot be interrupted.
                let time = Duration::from_secs(limit / COUNTED_A_SECOND);
                return budget.context.check_before(limit / COUNTED_A_STEP, time).map(|()| false);
            }
            let limit = limit.max(2 * self.sieved_to).clamp(1000, LONGEST_SIEVE);
            budget.hold("the list of primes", limit, 1)?;
            self.listed = primes_up_to(limit.index()).map(|prime| prime as u32).collect();
            self.sieved_to = limit;
        }
        Ok(true)
    }
}

#[inline]
pub fn is_prime_u64(n: u64) -> bool {
    machine_prime::is_prime(n)
}

/// Divides by `divisor` as often as it goes, and returns how often that is.
fn divide_out(n: &mut Int, divisor: &Int) -> u64 {
    if !divisor.divides(n) {
        return 0;
    }
    // Squares first, so that a high power takes few divisions.
    *n = n.div_floor(divisor);
    let times = 1 + 2 * divide_out(n, &(divisor * divisor));
    if !divisor.divides(n) {
        return times;
    }
    *n = n.div_floor(divisor);
    times + 1
}

/// A root and its degree, of a number that trial division has left. Rho cannot split a power.
fn as_power(n: &Int) -> Option<(Int, u64)> {
    primes_up_to((n.bits() / TRIAL_BITS).index())
        .find_map(|degree| Some((n.exact_root(degree.try_into().ok()?)?, degree)))
}

/// Of a number above 2^128. A test of b bits costs as much as some b^2 trial divisions, so longer
/// numbers are worth more of them.
fn has_small_factor(n: &BigInt) -> bool {
    /// The primes in groups whose product is a machine word.
    fn grouped(primes: impl Iterator<Item = u64>) -> Vec<(u64, Vec<u64>)> {
        let mut groups: Vec<(u64, Vec<u64>)> = Vec::new();
        for prime in primes {
            match groups.last_mut().filter(|(product, _)| product.checked_mul(prime).is_some()) {
                Some((product, members)) => {
                    *product *= prime;
                    members.push(prime);
                }
                None => groups.push((prime, vec![prime])),
            }
        }
        groups
    }
    static FEW: LazyLock<Vec<(u64, Vec<u64>)>> = LazyLock::new(|| grouped(primes_up_to(1 << 13)));
    static MANY: LazyLock<Vec<(u64, Vec<u64>)>> = LazyLock::new(|| grouped(primes_up_to(1 << 22)));
    let limit = n.bits().saturating_pow(2) / 32;
    let groups = if limit <= 1 << 16 { &FEW } else { &MANY };
    let n = to_dashu(n).unsigned_abs();
    groups.iter().take_while(|(_, primes)| primes[0] <= limit).any(|(product, primes)| {
        let rest = &n % product;
        primes.iter().any(|&prime| rest.is_multiple_of(prime))
    })
}

/// The sieve of Eratosthenes, on the odd numbers.
pub fn primes_up_to(limit: usize) -> impl Iterator<Item = u64> {
    let mut composite = vec![false; limit / 2 + 1];
    for p in (3..=limit.isqrt()).step_by(2) {
        if !composite[p / 2] {
            composite[p * p / 2..].iter_mut().step_by(p).for_each(|multiple| *multiple = true);
        }
    }
    let odd = (3..=limit).step_by(2).filter(move |n| !composite[n / 2]);
    (2..=limit.min(2)).chain(odd).map(|n| n as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_agree_with_a_sieve_and_with_num_prime() {
        assert!((0..=2_000_000).filter(|&n| is_prime_u64(n)).eq(primes_up_to(2_000_000)));
        for end in [1 << 32, 1 << 47, 1 << 63, u64::MAX - 5000] {
            for n in end - 5000..=end + 5000 {
                assert_eq!(is_prime_u64(n), nt_funcs::is_prime64(n), "{n}");
            }
        }
    }

    #[test]
    fn two_words_agree_with_num_prime() {
        for end in [1 << 64, 1 << 65, 1 << 96, 1 << 127, u128::MAX - 1500] {
            for n in (end - 1500..=end + 1500).map(BigInt::from) {
                let test = Some(PrimalityTestConfig::bpsw());
                let expected = nt_funcs::is_prime(n.magnitude(), test).probably();
                assert_eq!(Primes::default().is_prime(&n.clone().into()), expected, "{n}");
            }
        }
    }

    fn mersenne(exponent: u32) -> Int {
        (BigInt::from(2).pow(exponent) - 1u8).into()
    }

    #[test]
    fn wide_products_of_known_primes_are_factored() {
        let small = Int::Small;
        let many = primes_up_to(9000).map(|prime| (Int::from(prime), 1 + prime % 3));
        for factors in [
            vec![(small(2), 1000), (small(3), 77)],
            vec![(small(8191), 2), (small(131_071), 3), (mersenne(31), 1), (mersenne(521), 1)],
            vec![(mersenne(127), 6)],
            vec![(small(524_287), 1), (mersenne(89), 2)],
            many.collect(),
        ] {
            let power = |(prime, exponent): &(Int, u64)| prime.pow(&(*exponent).into()).unwrap();
            let product = factors.iter().fold(Int::ONE, |product, it| &product * &power(it));
            assert_eq!(Primes::default().factors(&product).unwrap(), factors);
        }
    }

    /// The primes after 10^30 and 10^31, from A033873.
    #[test]
    fn a_product_of_two_large_primes_is_refused() {
        let [p, q] = [(30, 57u8), (31, 33)].map(|(digits, gap)| BigInt::from(10).pow(digits) + gap);
        let failure = Primes::default().factors(&(p * q).into()).unwrap_err();
        assert!(crate::error::Error::from(failure).message().contains("too hard to factor"));
    }

    /// A014233: the least strong pseudoprimes to the first prime bases.
    #[test]
    fn strong_pseudoprimes_are_composite() {
        let pseudoprimes = "2047 1373653 25326001 3215031751 2152302898747 3474749660383 \
            341550071728321 3825123056546413051 318665857834031151167461 3317044064679887385961981";
        for text in pseudoprimes.split(' ') {
            assert!(!Primes::default().is_prime(&text.parse::<BigInt>().unwrap().into()), "{text}");
        }
    }
}
