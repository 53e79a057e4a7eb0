//! Arithmetic modulo a prime below 2^60, which leaves room to add 16 products before one reduction.

use crate::math::is_prime_u64;
use crate::num::Int;

/// Its elements are in Montgomery's form.
#[derive(Clone, Copy)]
pub struct Field {
    pub prime: u64,
    /// Of the prime, modulo 2^64.
    inverse: u64,
    /// 2^128 modulo the prime.
    square: u64,
}

impl Field {
    /// By falling primes.
    pub fn all() -> impl Iterator<Item = Self> {
        // The first is known, since most relations need no other.
        const FIRST: u64 = (1 << 60) - 93;
        let later = (3..FIRST).rev().filter(|&n| is_prime_u64(n));
        [FIRST].into_iter().chain(later).map(|prime| {
            let newton = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x)));
            let square = (u128::MAX % u128::from(prime) + 1) as u64;
            Self { prime, inverse: (0..5).fold(prime, newton), square }
        })
    }

    /// Of a number below 2^64 times the prime.
    #[inline]
    fn reduce(self, wide: u128) -> u64 {
        let multiple =
            u128::from((wide as u64).wrapping_mul(self.inverse)) * u128::from(self.prime);
        self.minus((wide >> 64) as u64, (multiple >> 64) as u64)
    }

    pub fn of_word(self, word: u64) -> u64 {
        self.times(word, self.square)
    }

    pub fn of(self, n: &Int) -> u64 {
        let append = |high, word| self.plus(self.of_word(high), self.of_word(word));
        let size = n.magnitude().iter().rev().copied().fold(0, append);
        if n.is_negative() { self.minus(0, size) } else { size }
    }

    /// The least natural number that the element stands for.
    pub fn residue(self, a: u64) -> u64 {
        self.reduce(a.into())
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.prime))
    }

    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b).min(a.wrapping_sub(b).wrapping_add(self.prime))
    }

    #[inline]
    pub fn times(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    /// 0 for 0.
    pub fn invert(self, a: u64) -> u64 {
        (0..60).rev().fold(self.of_word(1), |power, bit| {
            let square = self.times(power, power);
            if (self.prime - 2) >> bit & 1 == 1 { self.times(square, a) } else { square }
        })
    }

    #[inline]
    pub fn dot(self, left: &[u64], right: &[u64]) -> u64 {
        left.chunks(16).zip(right.chunks(16)).fold(0, |sum, (left, right)| {
            let products = left.iter().zip(right).map(|(a, b)| u128::from(*a) * u128::from(*b));
            self.plus(sum, self.reduce(products.sum()))
        })
    }

    /// Makes `ours` into a*ours - b*theirs. `theirs` is as long.
    #[inline]
    pub fn eliminate(self, a: u64, ours: &mut [u64], b: u64, theirs: &[u64]) {
        let (a, b) = (u128::from(a), u128::from(self.minus(0, b)));
        for (x, y) in ours.iter_mut().zip(theirs) {
            *x = self.reduce(a * u128::from(*x) + b * u128::from(*y));
        }
    }

    /// From the power 0 on.
    pub fn powers(self, x: u64, count: usize) -> Vec<u64> {
        let all = std::iter::successors(Some(self.of_word(1)), |&it| Some(self.times(it, x)));
        all.take(count).collect()
    }

    /// Multiplies a polynomial by x - root.
    pub fn add_root(self, polynomial: &mut Vec<u64>, root: u64) {
        polynomial.push(0);
        let mut below = 0;
        for coefficient in polynomial {
            (*coefficient, below) =
                (self.minus(below, self.times(root, *coefficient)), *coefficient);
        }
    }
}
