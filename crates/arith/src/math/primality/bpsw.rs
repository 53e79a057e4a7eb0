//! A strong test to base 2, and then an extra strong Lucas test (Baillie and Wagstaff, Math. Comp. 35,
//! 1980; Grantham, Math. Comp. 70, 2001). No composite is known to pass both.
//!
//! The first takes a square for each bit, and stops nearly every composite. The second takes two products.

use std::cmp::Ordering;

use crate::failure::Result;
use crate::math::arithmetic::kronecker;
use crate::math::montgomery::Ring;
use crate::num::{Budget, Int, ToIndex};

/// The budget is asked once in so many bits.
const BITS_A_STEP: u64 = 256;

/// A modulus for which so many parameters fail may be a square, for which all do.
const PARAMETERS_BEFORE_ROOT: u64 = 12;

/// Whether the modulus passes.
pub(super) fn passes(ring: &impl Ring, budget: &Budget) -> Result<bool> {
    Ok(is_strong_to_base_2(ring, budget)? && is_extra_strong_lucas(ring, budget)?)
}

/// Goes through the bits of half an even number, from the highest, until `step` says that the test
/// is passed. `step` is told each bit, and how the number made of the bits so far compares to the odd part.
fn passes_along(
    even: &Int,
    budget: &Budget,
    mut step: impl FnMut(bool, Ordering) -> bool,
) -> Result<bool> {
    let (twos, limbs) = (even.trailing_zeros().unwrap_or(0), &*even.magnitude());
    for place in (1..even.bits()).rev() {
        if place % BITS_A_STEP == 0 {
            budget.check()?;
        }
        if step(limbs[(place / 64).index()] >> (place % 64) & 1 == 1, twos.cmp(&place)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_strong_to_base_2(ring: &impl Ring, budget: &Budget) -> Result<bool> {
    let (one, mut power) = (ring.one(), ring.one());
    let minus_one = ring.minus(&ring.element(0), &one);
    passes_along(&(ring.modulus() - 1), budget, |bit, phase| {
        power = ring.square(&power);
        if bit {
            power = ring.plus(&power, &power);
        }
        phase.is_eq() && ring.are_equal(&power, &one)
            || phase.is_ge() && ring.are_equal(&power, &minus_one)
    })
}

/// With Q = 1, and the least P >= 3 for which P^2 - 4 is no square modulo n.
fn is_extra_strong_lucas(ring: &impl Ring, budget: &Budget) -> Result<bool> {
    let (n, mut parameter) = (ring.modulus(), 3);
    loop {
        let discriminant = Int::from(parameter * parameter - 4);
        match kronecker(&discriminant, n) {
            -1 => break,
            0 if !n.divides(&discriminant) => return Ok(false),
            _ if parameter == PARAMETERS_BEFORE_ROOT && n.exact_root(2).is_some() => {
                return Ok(false);
            }
            _ => parameter += 1,
        }
    }
    let [zero, two, p] = [0, 2, parameter].map(|n| ring.element(n));
    // V(k) and V(k + 1), where k has the bits so far.
    let (mut v, mut next) = (two.clone(), p.clone());
    // V(k) = 0 counts only before the last of these.
    let mut doublings = (n + 1).trailing_zeros().unwrap_or(0);
    passes_along(&(n + 1), budget, |bit, phase| {
        doublings -= u64::from(phase.is_ge());
        let doubled = ring.minus(&ring.square(if bit { &next } else { &v }), &two);
        if phase.is_gt() {
            v = doubled;
        } else {
            let between = ring.minus(&ring.times(&v, &next), &p);
            (v, next) = if bit { (between, doubled) } else { (doubled, between) };
        }
        // U(k) is 0 if 2*V(k + 1) = P*V(k).
        let is_at = |sign: &dyn Fn(_) -> _| {
            ring.are_equal(&v, &sign(&two)) && ring.are_equal(&next, &sign(&p))
        };
        phase.is_eq() && (is_at(&Clone::clone) || is_at(&|it| ring.minus(&zero, it)))
            || phase.is_ge() && doublings > 0 && ring.are_equal(&v, &zero)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::is_prime_u64;
    use crate::math::montgomery::Fixed;

    /// A001262 and A217719.
    #[test]
    fn each_half_passes_the_primes_and_its_published_pseudoprimes() {
        let mistakes = |test: fn(&Fixed<1>, &Budget) -> Result<bool>| {
            let passes = |n: u64| test(&Fixed::new(&n.into()), &Budget::default()).unwrap();
            Vec::from_iter((5..30_000).step_by(2).filter(|&n| passes(n) != is_prime_u64(n)))
        };
        assert_eq!(mistakes(is_strong_to_base_2), [2047, 3277, 4033, 4681, 8321, 15_841, 29_341]);
        assert_eq!(mistakes(is_extra_strong_lucas), [989, 3239, 5777, 10_877, 27_971, 29_681]);
    }
}
