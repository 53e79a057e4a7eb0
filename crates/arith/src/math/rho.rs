//! Pollard's rho, with a bound on its steps. num-prime's has none above 2^128.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{Gcd, UnsignedAbs};

use crate::num::{Int, from_dashu, to_dashu};

/// So many steps share one gcd.
const BATCH: u64 = 128;

/// A proper divisor of an odd composite, if so many steps of Brent's variant find one.
pub(super) fn divisor(n: &Int, mut steps: u64) -> Option<Int> {
    let n = to_dashu(&n.big()).unsigned_abs();
    let ring = ConstDivisor::new(n.clone());
    // A walk that closes modulo all the primes at once shows none of them, so another is tried.
    'walks: for constant in (1u64..).map(|constant| ring.reduce(constant)) {
        let mut hare = ring.reduce(2u8);
        let (mut tortoise, mut taken, mut next_stop) = (hare.clone(), 0, BATCH);
        let mut batch = BATCH;
        loop {
            steps = steps.checked_sub(batch)?;
            let (start, mut product) = (hare.clone(), ring.reduce(1u8));
            for _ in 0..batch {
                hare = hare.sqr() + &constant;
                product *= &hare - &tortoise;
            }
            let common = product.residue().gcd(&n);
            if common.is_one() {
                taken += batch;
                if taken == next_stop {
                    (tortoise, next_stop) = (hare.clone(), 2 * next_stop);
                }
            } else if common != n {
                return Some(from_dashu(&common.into()).into());
            } else if batch > 1 {
                (hare, batch) = (start, 1);
            } else {
                continue 'walks;
            }
        }
    }
    None
}
