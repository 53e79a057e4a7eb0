//! From digits to residues, and from residues to coefficients by the Chinese remainder theorem.

use super::field::{Field, PRIMES, Point, power_modulo, product_modulo};
use crate::num::limbs::{join, window};

/// A coefficient fits three limbs, so it is under a fifteenth of the product M of the primes.
pub type Coefficient = [u64; 3];

/// M/p for each prime, and then M modulo 2^192.
const COFACTORS: [Coefficient; 5] = {
    let (mut products, mut entry) = ([[1, 0, 0]; 5], 0);
    while entry < 20 {
        let (product, factor) = (&mut products[entry / 4], PRIMES[entry % 4] as u128);
        let (mut carry, mut i) = (0, 0);
        while i < 3 && entry / 4 != entry % 4 {
            carry = product[i] as u128 * factor + (carry >> 64);
            product[i] = carry as u64;
            i += 1;
        }
        entry += 1;
    }
    products
};

/// The inverse of M/p modulo p.
const INVERSES: [u64; 4] = {
    let (mut inverses, mut entry) = ([1; 4], 0);
    while entry < 16 {
        let (prime, other) = (PRIMES[entry / 4], PRIMES[entry % 4]);
        if prime != other {
            let inverse = power_modulo(other, prime - 2, prime);
            inverses[entry / 4] = product_modulo(inverses[entry / 4], inverse, prime);
        }
        entry += 1;
    }
    inverses
};

/// Cuts a number into digits of `width` bits, from 48 to 96.
pub fn spread(f: impl Field, points: &mut [Point], limbs: &[u64], width: u64) {
    f.run(
        #[inline(always)]
        || {
            let all = |word: u64| Point([word as i64 as f64; 4]);
            for (i, point) in points.iter_mut().enumerate() {
                let digit = window(limbs, i as u64 * width);
                let low = digit as u64 & ((1 << 48) - 1);
                let high = (digit >> 48) as u64 & ((1 << (width - 48)) - 1);
                *point = f.plus(all(low), f.times(all(high), all(1 << 48)));
            }
        },
    );
}

/// Hands on the coefficients that an inverse transform of `size` points has left.
pub fn gather(f: impl Field, points: &[Point], size: usize, mut take: impl FnMut(Coefficient)) {
    /// Adding it leaves an integer in the low bits of a double.
    const UNIT: f64 = (1u64 << 52) as f64;
    let scale = Point::of(std::array::from_fn(|i| {
        let prime = PRIMES[i];
        product_modulo(INVERSES[i], prime - (prime - 1) / size as u64, prime)
    }));
    let lift = Point(Point::PRIMES.0.map(|prime| prime + UNIT));
    f.run(
        #[inline(always)]
        || {
            // In blocks, so that the integer work does not wait for the vector's.
            let mut block = [Point::ZERO; 32];
            for points in points.chunks(block.len()) {
                for (shares, &point) in block.iter_mut().zip(points) {
                    *shares = f.plus(f.times(point, scale), lift);
                }
                for Point([a, b, c, d]) in &block[..points.len()] {
                    let word = |share: &f64| share.to_bits() - UNIT.to_bits();
                    take(combined([word(a), word(b), word(c), word(d)]));
                }
            }
        },
    );
}

/// The sum of share*M/p, less a multiple of M. Each prime is so near 2^49 that a shift finds which.
#[inline(always)]
fn combined([a, b, c, d]: [u64; 4]) -> Coefficient {
    let excess = (a + b + c + d + (1 << 48)) >> 49;
    let column = |i: usize| {
        let times =
            |share: u64, j: usize| (u128::from(share) * u128::from(COFACTORS[j][i])) as i128;
        times(a, 0) + times(b, 1) + times(c, 2) + times(d, 3) - times(excess, 4)
    };
    let low = column(0);
    let middle = column(1) + (low >> 64);
    [low as u64, middle as u64, (column(2) + (middle >> 64)) as u64]
}

/// Times 2^`shift`, which is below 2^64.
#[inline(always)]
pub fn shifted([low, middle, high]: Coefficient, shift: u64) -> [u128; 2] {
    let upper = |low: u64, high: u64| (join(low, high) << (shift % 64) >> 64) as u64;
    [join(upper(0, low), upper(low, middle)), join(upper(middle, high), upper(high, 0))]
}
