//! The prime factors of words, and the functions of them.

use arith::math::primes_up_to;

use super::run::{Width, power};
use crate::statement::OfFactors;

/// The table of least factors takes a byte a number, up to here.
const LONGEST_TABLE: usize = 1 << 24;

/// Sieving so many numbers for the table costs about as much as factoring one without it.
const NUMBERS_A_MISS: usize = 256;

/// Whether it is a sum over the prime powers, not a product.
#[inline]
pub(super) fn is_additive(function: OfFactors) -> bool {
    use OfFactors::*;
    matches!(function, Omega | BigOmega | Sopf | Sopfr)
}

#[derive(Default)]
pub(super) struct Factorer {
    /// A prime of which the numbers asked about are likely to be powers.
    pub hint: i64,
    /// The least prime factor of each odd number, or 0 for a prime.
    least: Vec<u16>,
    /// How often the table was too short. It grows once that has cost as much as growing would.
    misses: usize,
    factors: Vec<(i64, i64)>,
}

impl Factorer {
    #[inline]
    pub fn factors(&mut self, n: i64) -> Option<&[(i64, i64)]> {
        self.factors.clear();
        match n {
            ..=0 => return None,
            1 => {}
            _ if n == self.hint => self.factors.push((n, 1)),
            _ => self.factor(n as usize),
        }
        Some(&self.factors)
    }

    fn factor(&mut self, n: usize) {
        let twos = n.trailing_zeros();
        self.factors.extend((twos > 0).then_some((2, twos.into())));
        let mut odd = n >> twos;
        while odd > 1 {
            let hint = self.hint as usize;
            let prime = match self.least.get(odd / 2) {
                Some(0) => odd,
                Some(&prime) => prime.into(),
                None if hint > 2 && hint.checked_pow(odd.ilog(hint)) == Some(odd) => hint,
                None => return self.factor_beyond_table(odd),
            };
            let mut exponent = 0;
            while odd.is_multiple_of(prime) {
                (odd, exponent) = (odd / prime, exponent + 1);
            }
            self.factors.push((prime as i64, exponent));
        }
    }

    fn factor_beyond_table(&mut self, odd: usize) {
        let factors = num_prime::nt_funcs::factorize64(odd as u64);
        self.factors
            .extend(factors.into_iter().map(|(prime, exponent)| (prime as i64, exponent as i64)));
        self.misses += 1;
        if odd < LONGEST_TABLE && self.misses > odd / NUMBERS_A_MISS {
            let limit = LONGEST_TABLE.min(2 * odd + 1000);
            (self.least, self.misses) = (vec![0; limit / 2], 0);
            // The least primes come last, and write over the others.
            for prime in Vec::from_iter(primes_up_to(limit.isqrt()).skip(1)).into_iter().rev() {
                let multiples = self
                    .least
                    .iter_mut()
                    .skip((prime * prime / 2) as usize)
                    .step_by(prime as usize);
                multiples.for_each(|least| *least = prime as u16);
            }
        }
    }

    #[inline]
    pub fn function<T: Width>(&mut self, function: OfFactors, index: i64, n: i64) -> Option<T> {
        use OfFactors::*;
        let (is_additive, one) = (is_additive(function), T::one());
        let mut total = if is_additive { T::zero() } else { one };
        for &(p, e) in self.factors(n).filter(|_| index >= 0)? {
            let raised = || power(T::of(p), T::of(index));
            let part = match function {
                Sigma | SigmaK => raised().and_then(|power| {
                    (0..e).try_fold(one, |sum, _| sum.checked_mul(&power)?.checked_add(&one))
                })?,
                Phi | Jordan => raised().and_then(|power| {
                    (1..e).try_fold(power - one, |product, _| product.checked_mul(&power))
                })?,
                Tau => T::of(e + 1),
                Mu => T::of(-i64::from(e == 1)),
                Omega => one,
                BigOmega => T::of(e),
                Rad | Sopf | Gpf => T::of(p),
                Core => T::of(if e % 2 == 1 { p } else { 1 }),
                Sopfr => T::of(p * e),
            };
            total = match function {
                Gpf => part,
                _ if is_additive => total + part,
                _ => total.checked_mul(&part)?,
            };
        }
        Some(total)
    }
}
