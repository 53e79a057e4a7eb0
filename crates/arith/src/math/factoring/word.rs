//! The prime factors of a machine word, which never fails and takes well under a millisecond.

use super::{ecm, rho};
use crate::math::is_prime_u64;
use crate::math::montgomery::Fixed;
use crate::math::trial::odd_primes;
use crate::num::{Budget, Int};

const TRIAL_LIMIT: u64 = 1 << 10;

/// Rho is quicker than a curve for primes of up to about 20 bits, and so for all numbers of up to 40.
const RHO_STEPS: u64 = 512;
const LARGEST_FOR_RHO: u64 = 1 << 40;

/// Of a positive number, in increasing order, each with its exponent.
pub fn factors(n: u64) -> Vec<(u64, u64)> {
    let (twos, mut found) = (n.trailing_zeros() % 64, Vec::with_capacity(8));
    found.extend((twos > 0).then_some((2, twos.into())));
    let mut rest = n >> twos;
    let mut root = rest.isqrt();
    for prime in odd_primes(TRIAL_LIMIT).flatten() {
        if prime.value > root {
            break;
        }
        let mut exponent = 0;
        while let Some(quotient) = prime.quotient(rest) {
            (rest, exponent) = (quotient, exponent + 1);
        }
        if exponent > 0 {
            found.push((prime.value, exponent));
            root = rest.isqrt();
        }
    }
    if rest > 1 {
        add_large_factors(rest, &mut found);
    }
    found
}

/// Of a number that trial division has left.
fn add_large_factors(n: u64, found: &mut Vec<(u64, u64)>) {
    if n >= TRIAL_LIMIT * TRIAL_LIMIT && !is_prime_u64(n) {
        let divisor = divisor(n);
        add_large_factors(divisor, found);
        return add_large_factors(n / divisor, found);
    }
    match found.binary_search_by_key(&n, |&(prime, _)| prime) {
        Ok(place) => found[place].1 += 1,
        Err(place) => found.insert(place, (n, 1)),
    }
}

/// Of an odd composite. If the curves fail, as they do on a cube, rho goes on until it succeeds.
fn divisor(n: u64) -> u64 {
    if n.isqrt().pow(2) == n {
        return n.isqrt();
    }
    let ring = Fixed::<1>::new(&n.into());
    let by_curves = || ecm::divisor(&ring, &mut 0, 1 << 17, &Budget::default()).ok()?;
    let quick = (n > LARGEST_FOR_RHO).then(|| rho::divisor(&ring, 1, RHO_STEPS).or_else(by_curves));
    let by_rho = || (1..).find_map(|constant| rho::divisor(&ring, constant, u64::MAX));
    quick.flatten().or_else(by_rho).as_ref().and_then(Int::to_u64).unwrap_or(n)
}
