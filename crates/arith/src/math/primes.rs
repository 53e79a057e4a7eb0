//! What a run asks about primes: tests, factors, and counts.

use std::time::Duration;

use num_prime::nt_funcs;

use super::factoring::{self, Factors};
use super::primality::is_probable_prime;
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, ToIndex};

/// Primes are listed up to here. Beyond, each is found by counting, which needs no list.
const LONGEST_SIEVE: u64 = 1 << 31;

/// Counting the primes below this takes minutes.
const LARGEST_COUNTED: u64 = 10u64.pow(14);

/// About how far the primes can be counted in a second, and in the time of one step.
const COUNTED_A_SECOND: u64 = 100_000_000_000;
const COUNTED_A_STEP: u64 = 10_000;

/// The least factor is sought up to here before all are.
const LEAST_FACTOR_LIMIT: u64 = 1 << 16;

#[derive(Default)]
pub struct Primes {
    listed: Vec<u32>,
    sieved_to: u64,
    /// For tests and for factoring.
    budget: Budget,
    /// Whether an answer rested on a number above 2^64 that only passed the BPSW test.
    pub probable: bool,
}

impl Primes {
    pub fn within(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Whether it is prime. It fails only if it is cancelled.
    pub fn test(&mut self, n: &Int) -> Result<bool> {
        let passes = is_probable_prime(n, &self.budget)?;
        self.probable |= passes && n.bits() > 64;
        Ok(passes)
    }

    /// As `test`, where nothing cancels.
    pub fn is_prime(&mut self, n: &Int) -> bool {
        matches!(self.test(n), Ok(true))
    }

    /// It needs only one divisor.
    pub fn is_semiprime(&mut self, n: &Int) -> Result<bool> {
        if *n <= Int::ONE || self.test(n)? {
            return Ok(false);
        }
        let divisor = factoring::divisor(n, &self.budget)?;
        Ok(self.test(&divisor)? && self.test(&n.div_floor(&divisor))?)
    }

    /// It needs no divisor.
    pub fn is_prime_power(&mut self, n: &Int) -> Result<bool> {
        if *n <= Int::ONE {
            return Ok(false);
        }
        let root = factoring::as_power(n, &self.budget)?;
        self.test(root.as_ref().map_or(n, |(root, _)| root))
    }

    /// The nearest prime in steps of 1 or -1. Going down, `n` is above 2.
    pub fn neighbor(&mut self, n: &Int, step: i64, budget: &Budget) -> Result<Int> {
        let mut candidate = (n + step).max(Int::Small(2));
        while !self.test(&candidate)? {
            budget.check()?;
            candidate = &candidate + step;
        }
        Ok(candidate)
    }

    /// Of a positive number.
    pub fn factors(&mut self, n: &Int) -> Result<Factors> {
        let factors = factoring::factors(n, &self.budget)?;
        self.probable |= factors.last().is_some_and(|(prime, _)| prime.bits() > 64);
        Ok(factors)
    }

    /// The least prime factor of a number above 1. A small one is found without the others.
    pub fn least_factor(&mut self, n: &Int) -> Result<Int> {
        if n.bits() > 64
            && let Some(prime) = factoring::small_factor(n, LEAST_FACTOR_LIMIT)
        {
            return Ok(prime.into());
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
