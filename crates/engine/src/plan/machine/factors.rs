//! The prime factors of machine integers, and the functions of them.

use arith::math::{machine, primes_up_to};
use arith::num::ToIndex;

use super::{Frame, IntExpr};
use crate::library::machine::{AtPrimePowers, PrimePowers, Width};

/// The table of least factors takes a byte a number, up to here.
const LONGEST_TABLE: usize = 1 << 24;

/// Sieving so many numbers for the table costs about as much as factoring one without it.
const NUMBERS_A_MISS: usize = 256;

/// A higher power is not taken apart.
const HIGHEST_POWER: i64 = 128;

#[derive(Default)]
pub struct Factorer {
    /// A prime of which the numbers asked about are likely to be powers.
    pub hint: i64,
    /// The least prime factor of each odd number, or 0 for a prime.
    least: Vec<u16>,
    /// How often the table was too short. It grows once that has cost as much as growing would.
    misses: usize,
    factors: Vec<(i64, i64)>,
    /// Those of the last product.
    gathered: Vec<(i64, i64)>,
}

impl Factorer {
    #[inline]
    pub fn factors(&mut self, n: i64) -> Option<&PrimePowers> {
        self.factors.clear();
        match n {
            ..=0 => return None,
            1 => {}
            _ if n == self.hint => self.factors.push((n, 1)),
            _ => self.factor(n.unsigned_abs()),
        }
        Some(&self.factors)
    }

    fn factor(&mut self, n: u64) {
        let twos = n.trailing_zeros();
        self.factors.extend((twos > 0).then_some((2, twos.into())));
        let mut odd = n >> twos;
        while odd > 1 {
            let hint = self.hint.unsigned_abs();
            let prime = match self.least.get((odd / 2).index()) {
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

    fn factor_beyond_table(&mut self, odd: u64) {
        self.factors.extend(machine::factors(odd.cast_signed()));
        self.misses += 1;
        let odd = odd.index();
        if odd < LONGEST_TABLE && self.misses > odd / NUMBERS_A_MISS {
            let limit = LONGEST_TABLE.min(2 * odd + 1000);
            (self.least, self.misses) = (vec![0; limit / 2], 0);
            // The least primes come last, and write over the others.
            for prime in Vec::from_iter(primes_up_to(limit.isqrt()).skip(1)).into_iter().rev() {
                let multiples =
                    self.least.iter_mut().skip((prime * prime / 2).index()).step_by(prime.index());
                multiples.for_each(|least| *least = prime as u16);
            }
        }
    }
}

impl Frame {
    /// Those of a product or a power come from its parts, so that it need not fit.
    #[inline]
    pub(super) fn factors_of(&mut self, n: &IntExpr) -> Option<&PrimePowers> {
        if n.is_high_product() {
            let mut all = std::mem::take(&mut self.factorer.gathered);
            all.clear();
            let is_whole = self.gather_factors(n, 1, &mut all).is_some();
            self.factorer.gathered = all;
            if is_whole {
                return Some(&self.factorer.gathered);
            }
        }
        let n = n.value(self)?;
        self.factorer.factors(n)
    }

    fn gather_factors(&mut self, n: &IntExpr, times: i64, all: &mut Vec<(i64, i64)>) -> Option<()> {
        match n {
            IntExpr::Multiply(parts) => {
                parts.iter().try_for_each(|part| self.gather_factors(part, times, all))
            }
            IntExpr::Power(parts)
                if let IntExpr::Constant(exponent @ 1..=HIGHEST_POWER) = parts[1] =>
            {
                let times = Some(times * exponent).filter(|&it| it <= HIGHEST_POWER)?;
                self.gather_factors(&parts[0], times, all)
            }
            _ => {
                let n = n.value(self)?;
                for &(prime, exponent) in self.factorer.factors(n)? {
                    match all.binary_search_by_key(&prime, |&(prime, _)| prime) {
                        Ok(place) => all[place].1 += exponent * times,
                        Err(place) => all.insert(place, (prime, exponent * times)),
                    }
                }
                Some(())
            }
        }
    }
}

impl IntExpr {
    /// Whether it is a product or a power that grows faster than its parts.
    pub(super) fn is_high_product(&self) -> bool {
        match self {
            Self::Multiply(parts)
                if let [Self::Constant(_), only] | [only, Self::Constant(_)] = &**parts =>
            {
                only.is_high_product()
            }
            Self::Power(parts) => matches!(parts[1], Self::Constant(_)),
            _ => matches!(self, Self::Multiply(_)),
        }
    }
}

#[inline]
pub(super) fn over_prime_powers<T: Width>(
    function: &AtPrimePowers,
    is_additive: bool,
    subscript: i64,
    factors: &PrimePowers,
) -> Option<T> {
    let mut total = (subscript >= 0).then(|| T::of((!is_additive).into()))?;
    for &(p, e) in factors {
        let part = T::apply(&function.value, [T::of(p), T::of(e), T::of(subscript)])?;
        total = if is_additive { total.checked_add(&part) } else { total.checked_mul(&part) }?;
    }
    Some(total)
}
