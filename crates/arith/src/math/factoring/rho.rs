//! Pollard's rho, in Brent's variant (BIT 20, 1980). It finds a prime p in about sqrt(p) steps.

use crate::math::montgomery::Ring;
use crate::num::Int;

/// So many steps share one gcd.
const BATCH: u64 = 64;

/// A proper divisor of the modulus, if so many steps of x -> x^2 + `constant` find one.
pub(super) fn divisor<R: Ring>(ring: &R, constant: u64, steps: u64) -> Option<Int> {
    let (constant, mut hare) = (ring.element(constant), ring.element(2));
    let mut tortoise = hare.clone();
    let walk = |mut hare: R::Element, tortoise: &R::Element, steps| {
        let mut product = ring.one();
        for _ in 0..steps {
            hare = ring.plus(&ring.square(&hare), &constant);
            product = ring.times(&product, &ring.minus(&hare, tortoise));
        }
        (hare, ring.common_factor(&product))
    };
    for batches in 1..=steps / BATCH {
        let (further, mut common) = walk(hare.clone(), &tortoise, BATCH);
        if common == *ring.modulus() {
            // The primes may have come at different steps of the batch.
            common = Int::ONE;
            while common.is(1) {
                (hare, common) = walk(hare, &tortoise, 1);
            }
        }
        if !common.is(1) {
            return Some(common).filter(|common| common != ring.modulus());
        }
        hare = further;
        if batches.is_power_of_two() {
            tortoise = hare.clone();
        }
    }
    None
}
