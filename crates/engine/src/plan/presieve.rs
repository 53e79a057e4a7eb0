//! Sieves out the arguments at which a polynomial that must be prime has a small factor.
//!
//! The sieve deepens as the search goes on. Once it reaches the root of a linear polynomial's values,
//! those that are left are proved prime.

use arith::algebra::WordPolynomial;
use arith::math::{SmallField, primes_up_to};
use arith::num::ToIndex;

/// The number of arguments that are sieved at once.
const BLOCK: u64 = 1 << 15;

const DEEPEST: i64 = 1 << 16;

/// A shallower sieve would not repay its passes.
const SHALLOWEST: i64 = 32;

/// The search pays for the roots modulo the primes up to 1 for so many of its arguments.
const ARGUMENTS_A_DEPTH: i64 = 8;

/// Each argument that is left pays for a pass with the primes up to so much more.
const DEPTH_A_SURVIVOR: i64 = 16;

pub struct Presieve {
    /// Each of them grows.
    polynomials: Vec<WordPolynomial>,
    /// Primes up to `rooted_to`, each with a residue of the argument at which it divides a polynomial.
    classes: Vec<(SmallField, u32)>,
    rooted_to: i64,
    /// For each argument from `start` on, 1 if it is ruled out and else 0.
    is_out: Vec<u8>,
    start: i64,
    is_proof: bool,
    /// How many arguments have been sieved, and how many of the last block have been left.
    sieved: i64,
    survivors: i64,
}

impl Presieve {
    pub fn new(polynomials: Vec<WordPolynomial>) -> Self {
        let (classes, is_out, rooted_to, start, sieved, survivors) = Default::default();
        Self { polynomials, classes, rooted_to, is_out, start, is_proof: false, sieved, survivors }
    }

    /// Whether the sieve can come to prove the values of this polynomial prime.
    pub fn can_prove(WordPolynomial { coefficients, denominator }: &WordPolynomial) -> bool {
        coefficients.len() == 2 && *denominator == 1
    }

    /// Whether it has proved them at the last argument that was not skipped.
    #[inline]
    pub fn is_proof(&self) -> bool {
        self.is_proof
    }

    /// How many of the `count` arguments from this one on are ruled out, before one that is not.
    #[inline]
    pub fn skip(&mut self, argument: i64, count: u64) -> u64 {
        if argument.wrapping_sub(self.start).index() >= self.is_out.len() {
            self.sieve(argument, count.min(BLOCK) as i64);
        }
        let ahead = &self.is_out[argument.wrapping_sub(self.start).index()..];
        // Eight at a time, since the length of a run is hard to predict.
        let (eights, rest) = ahead.as_chunks::<8>();
        let left = eights.iter().zip((0..).step_by(8)).find_map(|(eight, first)| {
            let left = u64::from_le_bytes(*eight) ^ 0x0101_0101_0101_0101;
            (left != 0).then(|| first + u64::from(left.trailing_zeros() / 8))
        });
        let in_rest = || (8 * eights.len() + rest.iter().take_while(|&&it| it == 1).count()) as u64;
        count.min(left.unwrap_or_else(in_rest))
    }

    fn sieve(&mut self, start: i64, length: i64) {
        self.sieved = self.sieved.saturating_add(length);
        let (affordable, proof) = (self.affordable_depth(start), self.proving_depth(start, length));
        let useful = match self.polynomials.iter().all(Self::can_prove) {
            true if proof <= affordable => 0,
            _ => DEPTH_A_SURVIVOR * self.survivors,
        };
        self.is_proof = proof <= affordable && affordable >= SHALLOWEST;
        let depth =
            useful.max(if self.is_proof { proof } else { 0 }).max(SHALLOWEST).min(affordable);
        self.start = start;
        self.is_out.clear();
        self.is_out.resize(length.index(), 0);
        if depth >= SHALLOWEST {
            self.find_classes(depth);
            let classes = self.classes.iter().take_while(|(it, _)| i64::from(it.prime()) <= depth);
            for &(field, residue) in classes {
                let mut place = field.minus(residue, field.reduce(start as u64)).index();
                while let Some(is_out) = self.is_out.get_mut(place) {
                    (*is_out, place) = (1, place + field.prime().index());
                }
            }
        }
        self.survivors = length - self.is_out.iter().map(|&it| u32::from(it)).sum::<u32>() as i64;
    }

    /// It stays below every value from `start` on, so that no prime rules itself out.
    fn affordable_depth(&self, start: i64) -> i64 {
        let limits = self.polynomials.iter().map(|WordPolynomial { coefficients, denominator }| {
            // At k >= 1, a polynomial is at least k less its negative coefficients, if that is positive.
            let least = coefficients.iter().fold(start, |sum, &c| sum.saturating_add(c.min(0)));
            let paid = match coefficients.len() {
                ..=3 => self.sieved / ARGUMENTS_A_DEPTH,
                terms => (self.sieved / terms as i64).saturating_mul(32).isqrt(),
            };
            paid.min((least / denominator).saturating_sub(1))
        });
        limits.fold(DEEPEST, i64::min)
    }

    fn proving_depth(&self, start: i64, length: i64) -> i64 {
        let last = i128::from(start) + i128::from(length);
        let linear = self.polynomials.iter().filter(|it| Self::can_prove(it));
        let values =
            linear.map(|it| i128::from(it.coefficients[0]) + i128::from(it.coefficients[1]) * last);
        values.fold(0, i128::max).isqrt().try_into().unwrap_or(i64::MAX)
    }

    fn find_classes(&mut self, depth: i64) {
        if depth <= self.rooted_to {
            return;
        }
        let (known, limit) = (self.rooted_to, depth + depth / 4);
        for prime in primes_up_to(limit.index()).map(|it| it as i64).filter(|&it| it > known) {
            let field = SmallField::new(prime as u32);
            for polynomial in self.polynomials.iter().filter(|it| it.denominator % prime != 0) {
                let reduced = Vec::from_iter(
                    polynomial.coefficients.iter().map(|c| c.rem_euclid(prime) as u32),
                );
                self.classes.extend(field.roots(&reduced).into_iter().map(|root| (field, root)));
            }
        }
        self.rooted_to = limit;
    }
}

#[cfg(test)]
mod tests {
    use arith::math::is_prime_u64;

    use super::*;

    #[test]
    fn it_rules_out_most_composites_and_no_prime_and_proves_only_primes() {
        let cases: [(&[i64], i64); 8] = [
            (&[1, 0, 1], 1),
            (&[8, 1, 1], 2),
            (&[-30_000, 1], 1),
            (&[0, 1], 1),
            (&[53, 90], 1),
            (&[-5, 1], 4),
            (&[-1, 0, -1, 1], 1),
            (&[41, 41], 1),
        ];
        for (coefficients, denominator) in cases {
            let polynomial = WordPolynomial { coefficients: coefficients.to_vec(), denominator };
            let can_prove = Presieve::can_prove(&polynomial);
            let (mut presieve, mut left, mut proved) = (Presieve::new(vec![polynomial]), 0, 0);
            for k in -50..100_000 {
                let top = coefficients.iter().rfold(0, |sum, c| sum * k + c);
                let is_prime =
                    top % denominator == 0 && is_prime_u64((top / denominator).max(0) as u64);
                let is_left = presieve.skip(k, k.unsigned_abs() / 3 + 1) == 0;
                let is_proved = is_left && can_prove && presieve.is_proof();
                assert!(if is_prime { is_left } else { !is_proved }, "{coefficients:?} at {k}");
                left += u32::from(is_left && k >= 60_000);
                proved += u32::from(is_proved);
            }
            assert!(left < 12_000, "{coefficients:?} leaves {left}");
            assert!(proved > 0 || !can_prove || left == 0, "{coefficients:?}");
        }
    }
}
