//! Factoring: trial division, roots, Pollard's rho, elliptic curves, and last a quadratic sieve.
//!
//! Every choice is made from the number alone, so whether it is factored does not depend on the machine.

mod ecm;
mod quadratic_sieve;
mod rho;
#[cfg(test)]
mod tests;
pub(super) mod word;

use std::collections::BTreeMap;

use super::arithmetic::{power_degree, valuation};
use super::montgomery::with_ring;
use super::primality::is_probable_prime;
use super::trial::Dividend;
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int};

/// Primes in increasing order, each with its exponent.
pub type Factors = Vec<(Int, u64)>;

/// Trial division goes this far, and on to twice the last prime that it found, as a factorial needs.
const TRIAL_LIMIT: u64 = 1 << 13;

/// They find most primes of up to 6 digits, on which the curves would find several at once.
const RHO_STEPS: u64 = 1 << 11;

/// The sieve takes composites of up to so many bits, which is 77 digits, and then needs minutes.
const MOST_SIEVED_BITS: u64 = 256;

/// The curves that a longer composite gets, in multiplications of words: a few seconds.
const CURVES_ALONE: u64 = 1 << 30;

/// However long it is, it gets so many products, which find most primes of up to 16 digits.
const LEAST_EFFORT: u64 = 1 << 22;

/// Of a positive number.
pub(super) fn factors(n: &Int, budget: &Budget) -> Result<Factors> {
    let of_word = |word| word::factors(word).into_iter().map(|(p, e)| (Int::from(p), e));
    if let Some(word) = n.to_u64() {
        return Ok(of_word(word).collect());
    }
    let (mut rest, mut tried) = (Dividend::new(n), 2);
    let mut small =
        Vec::from_iter(Some((Int::Small(2), rest.remove_twos())).filter(|(_, e)| *e > 0));
    while rest.to_u64().is_none()
        && let Some(prime) = rest.next_factor(tried, TRIAL_LIMIT.max(2 * tried))
    {
        budget.context.spend(0)?;
        small.push((prime.into(), rest.remove(prime)));
        tried = prime;
    }
    // Each part has its exponent, and the number of curves that have been tried on it.
    let (mut large, mut parts) = (BTreeMap::new(), vec![(rest.value(), 1, 0)]);
    while let Some((part, exponent, mut curves)) = parts.pop() {
        if let Some(word) = part.to_u64() {
            of_word(word).for_each(|(p, e)| *large.entry(p).or_default() += exponent * e);
        } else if let Some((root, degree)) = as_power(&part, budget)? {
            parts.push((root, exponent * degree, curves));
        } else if is_probable_prime(&part, budget)? {
            *large.entry(part).or_default() += exponent;
        } else {
            let divisor = split(&part, &mut curves, budget)?.ok_or_else(|| too_hard(n))?;
            let (times, rest) = valuation(&part, &divisor);
            parts.extend([(rest, exponent, curves), (divisor, exponent * times, 0)]);
        }
    }
    small.extend(large);
    Ok(small)
}

/// Some proper divisor of a composite, which may be far easier to find than all of them.
pub(super) fn divisor(n: &Int, budget: &Budget) -> Result<Int> {
    if let Some(prime) = small_factor(n, TRIAL_LIMIT) {
        return Ok(prime.into());
    }
    match (n.to_u64(), as_power(n, budget)?) {
        (_, Some((root, _))) => Ok(root),
        (Some(word), _) => Ok(word::factors(word)[0].0.into()),
        _ => split(n, &mut 0, budget)?.ok_or_else(|| too_hard(n)),
    }
}

/// The least prime factor of a number above 1, if it is at most `limit`.
pub(super) fn small_factor(n: &Int, limit: u64) -> Option<u64> {
    if n.is_odd() { Dividend::new(n).next_factor(2, limit) } else { Some(2) }
}

/// A root that is no power, and its degree above 1. No other method here splits a prime power.
pub(super) fn as_power(n: &Int, budget: &Budget) -> Result<Option<(Int, u64)>> {
    let degree = power_degree(n, budget)?;
    Ok(u32::try_from(degree).ok().filter(|&it| it > 1).map(|it| (n.root(it), degree)))
}

/// A proper divisor of a composite above 2^64 that is no power and has no small factor.
fn split(n: &Int, curves: &mut u64, budget: &Budget) -> Result<Option<Int>> {
    let effort = match n.bits() {
        // About a quarter of the time of the sieve, which doubles with every 10 bits.
        bits @ ..=MOST_SIEVED_BITS => (30 + 3 * (bits % 10)) << (bits / 10),
        bits => LEAST_EFFORT.max(CURVES_ALONE / (2 * bits.div_ceil(64).pow(2))),
    };
    let found = with_ring!(n, |ring| {
        match (*curves == 0).then(|| rho::divisor(ring, 1, RHO_STEPS)).flatten() {
            None => ecm::divisor(ring, curves, effort, budget)?,
            found => found,
        }
    });
    match found {
        None if n.bits() <= MOST_SIEVED_BITS => quadratic_sieve::divisor(n, budget),
        found => Ok(found),
    }
}

fn too_hard(n: &Int) -> Failure {
    Failure::limit(format!("{n:#} is too hard to factor"))
        .with_help("the limit is 77 digits, after the factors that elliptic curves find")
}
