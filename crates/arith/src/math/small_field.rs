//! The integers modulo a prime below 2^31: what a sieve needs to find where that prime divides.

use crate::num::{Int, ToIndex};

#[derive(Clone, Copy)]
pub struct SmallField {
    prime: u32,
    /// 2^64 over the prime, rounded down.
    reciprocal: u64,
}

impl SmallField {
    pub fn new(prime: u32) -> Self {
        Self { prime, reciprocal: u64::MAX / u64::from(prime) }
    }

    #[inline(always)]
    pub fn prime(self) -> u32 {
        self.prime
    }

    #[inline(always)]
    pub fn reduce(self, n: u64) -> u32 {
        let quotient = n.carrying_mul(self.reciprocal, 0).1;
        self.lowered((n - quotient * u64::from(self.prime)) as u32)
    }

    pub fn element(self, n: &Int) -> u32 {
        n.modulo(&Int::Small(self.prime.into())).clamped() as u32
    }

    /// Of a number below twice the prime.
    #[inline(always)]
    fn lowered(self, n: u32) -> u32 {
        n.min(n.wrapping_sub(self.prime))
    }

    #[inline(always)]
    pub fn plus(self, a: u32, b: u32) -> u32 {
        self.lowered(a + b)
    }

    #[inline(always)]
    pub fn minus(self, a: u32, b: u32) -> u32 {
        self.lowered(a + self.prime - b)
    }

    #[inline(always)]
    pub fn times(self, a: u32, b: u32) -> u32 {
        self.reduce(u64::from(a) * u64::from(b))
    }

    pub fn power(self, mut base: u32, mut exponent: u32) -> u32 {
        let mut power = 1;
        while exponent > 0 {
            power = self.times(power, if exponent & 1 == 1 { base } else { 1 });
            (base, exponent) = (self.times(base, base), exponent >> 1);
        }
        power
    }

    /// Of an element other than 0, by Fermat's theorem.
    pub fn inverse(self, a: u32) -> u32 {
        self.power(a, self.prime - 2)
    }

    /// By Euler's criterion.
    pub fn is_square(self, a: u32) -> bool {
        self.power(a, self.prime / 2) <= 1
    }

    /// By the method of Tonelli and Shanks.
    pub fn square_root(self, a: u32) -> Option<u32> {
        if a <= 1 {
            return Some(a);
        }
        let mut twos = (self.prime - 1).trailing_zeros();
        let odd = (self.prime - 1) >> twos;
        let half = self.power(a, odd / 2);
        let mut root = self.times(half, a);
        // The square of `root` is a times `error`, whose order is a power of 2.
        let (mut error, mut generator) = (self.times(half, root), None);
        while error != 1 {
            let squares = std::iter::successors(Some(error), |&it| Some(self.times(it, it)));
            let order = squares.take(twos.index()).position(|square| square == 1)? as u32;
            let first = || Some(self.power((2..self.prime).find(|&it| !self.is_square(it))?, odd));
            let step = self.power(generator.or_else(first)?, 1 << (twos - order - 1));
            let square = self.times(step, step);
            (root, error) = (self.times(root, step), self.times(error, square));
            (generator, twos) = (Some(square), order);
        }
        Some(root)
    }

    /// Of the polynomial with these coefficients, lowest first. Above degree 2 it tries every element.
    pub fn roots(self, coefficients: &[u32]) -> Vec<u32> {
        match *coefficients {
            [c, b] if b > 0 => vec![self.times(self.minus(0, c), self.inverse(b))],
            [c, b, a] if a > 0 && self.prime > 2 => {
                let (double, product) = (self.plus(a, a), self.plus(c, c));
                let discriminant = self.minus(self.times(b, b), self.times(double, product));
                let Some(root) = self.square_root(discriminant) else { return Vec::new() };
                let (scale, roots) = (self.inverse(double), [root, self.minus(0, root)]);
                let distinct = &roots[usize::from(root == 0)..];
                distinct.iter().map(|&root| self.times(self.minus(root, b), scale)).collect()
            }
            _ => {
                let value = |x| {
                    let step = |sum, &c| self.reduce(u64::from(sum) * u64::from(x) + u64::from(c));
                    coefficients.iter().rfold(0, step)
                };
                (0..self.prime).filter(|&x| value(x) == 0).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::primes_up_to;

    #[test]
    fn roots_are_those_that_trying_gives() {
        for p in primes_up_to(300).map(|prime| prime as u32) {
            for seed in 0..240 {
                let all = [seed % 40, seed / 40 % 3 * 17, 1 + seed / 120 * 5, 3].map(|c| c % p);
                let coefficients = &all[..2 + seed.index() % 7 % 3];
                let is_root = |&x: &u32| coefficients.iter().rfold(0, |v, c| (v * x + c) % p) == 0;
                let mut roots = SmallField::new(p).roots(coefficients);
                roots.sort_unstable();
                assert_eq!(roots, Vec::from_iter((0..p).filter(is_root)), "{coefficients:?} {p}");
            }
        }
    }

    #[test]
    fn square_roots_hold_at_the_largest_primes() {
        for field in [65_537, 15 << 27 | 1, i32::MAX as u32].map(SmallField::new) {
            for x in (1..500).map(|seed| field.reduce(u64::MAX / seed)) {
                let root = field.square_root(field.times(x, x)).unwrap();
                assert!(root == x || field.plus(root, x) == 0);
            }
        }
    }
}
