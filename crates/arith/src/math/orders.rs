//! The group of the residues that are coprime to a modulus, which is positive.

use super::arithmetic::totient;
use super::{Factors, Primes};
use crate::failure::{Failure, Result};
use crate::num::Int;

/// Carmichael's function: the greatest order of a residue.
pub fn carmichael(modulus: &Factors) -> Result<Int> {
    modulus.iter().try_fold(Int::ONE, |lcm, (p, e)| {
        let exponent = e - if p.is(2) && *e > 2 { 2 } else { 1 };
        lcm.lcm(&(p - 1).times(&p.pow(&exponent.into())?)?)
    })
}

/// The least k > 0 with a^k == 1.
pub fn order(a: &Int, modulus: &Int, primes: &mut Primes) -> Result<Int> {
    if !a.gcd(modulus).is(1) {
        let message =
            format!("{a:#} has no order modulo {modulus:#}, since they have a common factor");
        return Err(Failure::undefined(message));
    }
    let mut order = carmichael(&primes.factors(modulus)?)?;
    for (q, times) in primes.factors(&order)? {
        // The part of the order that is a power of q is built up again from 1.
        order = order.div_floor(&q.pow(&times.into())?);
        let mut power = a.pow_mod(&order, modulus);
        for _ in 0..times {
            if power.is(1) {
                break;
            }
            (order, power) = (&order * &q, power.pow_mod(&q, modulus));
        }
    }
    Ok(order)
}

/// The least residue whose powers are the whole group. Modulo 1 it is 0.
pub fn primitive_root(modulus: &Int, primes: &mut Primes) -> Result<Int> {
    let factors = primes.factors(modulus)?;
    let size = totient(&factors, &Int::ONE)?;
    if carmichael(&factors)? != size {
        return Err(Failure::undefined(format!("{modulus:#} has no primitive root")));
    }
    let proper = Vec::from_iter(primes.factors(&size)?.iter().map(|(q, _)| size.div_floor(q)));
    let mut root = Int::ZERO;
    while !root.gcd(modulus).is(1) || proper.iter().any(|k| root.pow_mod(k, modulus).is(1)) {
        root = &root + 1;
    }
    Ok(root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_and_roots_are_those_that_multiplying_gives() {
        let primes = &mut Primes::default();
        for m in 1..130 {
            let by_steps = |a: i64| {
                let powers = std::iter::successors(Some(a % m), |power| Some(power * a % m));
                (1..=m).zip(powers).find(|&(_, power)| power == 1 % m).map(|(k, _)| k)
            };
            for a in 0..m {
                let found = order(&(a - m).into(), &m.into(), primes).ok();
                assert_eq!(found, by_steps(a).map(Int::from), "{a} mod {m}");
            }
            let size = (0..m).filter_map(by_steps).count() as i64;
            let root = (0..m).find(|&a| by_steps(a) == Some(size));
            assert_eq!(primitive_root(&m.into(), primes).ok(), root.map(Int::from), "{m}");
        }
    }
}
