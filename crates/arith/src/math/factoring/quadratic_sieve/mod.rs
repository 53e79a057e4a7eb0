//! The self-initializing quadratic sieve, with one large prime (Pomerance, 1985; Contini, 1997).
//!
//! It collects numbers y for which y^2 - k*n has only small primes, and multiplies some of them to
//! make both sides squares. The time doubles with about every 10 bits of n, whatever its factors are.

mod base;
mod matrix;
mod polynomial;
mod relations;
mod sieve;

use self::base::FactorBase;
use self::polynomial::{Leaders, Polynomial};
use self::relations::Relations;
use self::sieve::Sieve;
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex};

/// The bits of n, the number of primes in the base, and the length of the sieve.
const SIZES: [(u64, u64, usize); 11] = [
    (64, 60, 1 << 12),
    (80, 80, 1 << 13),
    (100, 150, 1 << 14),
    (120, 320, 1 << 15),
    (140, 680, 1 << 15),
    (160, 1300, 1 << 15),
    (180, 2500, 1 << 16),
    (200, 4600, 1 << 16),
    (220, 8500, 1 << 17),
    (240, 16_000, 1 << 17),
    (256, 24_000, 1 << 18),
];

/// Each relation beyond the number of primes gives an even chance of a divisor.
const SPARE_RELATIONS: usize = 16;

/// A prime power would be tried for ever.
const MOST_ATTEMPTS: usize = 8;

/// A relation takes about so many bytes, and some ten wait for each that is used.
const BYTES_A_PRIME: usize = 10 * 200;

/// A proper divisor of an odd composite of 65 to 256 bits that is no power.
pub(super) fn divisor(n: &Int, budget: &Budget) -> Result<Option<Int>> {
    let (size, length) = sizes(n.bits());
    budget.hold("the quadratic sieve", size as u64, size / 8 + BYTES_A_PRIME)?;
    let base = FactorBase::new(n, size);
    let (mut sieve, mut leaders) = (Sieve::new(&base, length), Leaders::new(&base, length));
    let mut relations = Relations::new(n);
    for attempt in 1..=MOST_ATTEMPTS {
        let wanted = size + attempt * SPARE_RELATIONS;
        while relations.count() < wanted {
            let Some(factors) = leaders.next() else { return Ok(None) };
            let mut polynomial = Polynomial::new(&base, factors, length);
            loop {
                budget.check()?;
                sieve.run(&polynomial, &mut relations);
                if relations.count() >= wanted || !polynomial.advance() {
                    break;
                }
            }
        }
        if let found @ Some(_) = relations.divisor(&base, budget)? {
            return Ok(found);
        }
    }
    Ok(None)
}

/// The number of primes goes evenly from one row to the next.
fn sizes(bits: u64) -> (usize, usize) {
    let row = SIZES.partition_point(|row| row.0 < bits).clamp(1, SIZES.len() - 1);
    let ((low, least, _), (high, most, length)) = (SIZES[row - 1], SIZES[row]);
    let size = least + (most - least) * (bits.clamp(low, high) - low) / (high - low);
    (size.index().next_multiple_of(sieve::LANES), length)
}
