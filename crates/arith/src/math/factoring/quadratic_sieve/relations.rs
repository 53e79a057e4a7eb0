//! Squares modulo n with their factors, and the divisor that a set of them gives.

use std::collections::BTreeMap;

use super::base::FactorBase;
use super::matrix::Matrix;
use crate::failure::Result;
use crate::num::{Budget, Int, ToIndex};

/// The rows of -1 and of 2 come before those of the base.
const FIRST_PRIME_ROW: usize = 2;

/// Modulo n, y^2 is the product of the factors and of the square of `root`.
pub(super) struct Relation {
    y: Int,
    /// The row of each factor, as often as it divides.
    factors: Vec<u32>,
    root: u64,
}

impl Relation {
    pub fn new(y: Int, is_negative: bool, twos: u64) -> Self {
        let mut factors = Vec::with_capacity(32);
        factors.extend(is_negative.then_some(0).into_iter().chain((0..twos).map(|_| 1)));
        Self { y, factors, root: 1 }
    }

    /// By its place in the base.
    pub fn add_prime(&mut self, place: usize, exponent: u64) {
        self.factors.extend((0..exponent).map(|_| (FIRST_PRIME_ROW + place) as u32));
    }
}

pub(super) struct Relations<'a> {
    n: &'a Int,
    whole: Vec<Relation>,
    /// Those that also have a prime beyond the base, by that prime. Two with the same make a whole one.
    partial: BTreeMap<u64, Relation>,
}

impl<'a> Relations<'a> {
    pub fn new(n: &'a Int) -> Self {
        Self { n, whole: Vec::new(), partial: BTreeMap::new() }
    }

    pub fn count(&self) -> usize {
        self.whole.len()
    }

    pub fn add(&mut self, mut relation: Relation, cofactor: u64) {
        if cofactor > 1 {
            let Some(other) = self.partial.get(&cofactor) else {
                self.partial.insert(cofactor, relation);
                return;
            };
            relation.factors.extend(&other.factors);
            (relation.y, relation.root) = (&relation.y * &other.y, cofactor);
        }
        self.whole.push(relation);
    }

    pub fn divisor(&self, base: &FactorBase, budget: &Budget) -> Result<Option<Int>> {
        let mut matrix = Matrix::new(FIRST_PRIME_ROW + base.primes.len(), self.whole.len());
        for (column, relation) in self.whole.iter().enumerate() {
            relation.factors.iter().for_each(|row| matrix.flip(row.index(), column));
        }
        let mut divisors = matrix.dependencies(budget)?.map(|set| self.common_factor(&set, base));
        Ok(divisors.find(|divisor| !divisor.is(1) && divisor != self.n))
    }

    /// These relations multiply to y^2 = root^2, so each prime of n divides y - root or y + root.
    fn common_factor(&self, set: &[usize], base: &FactorBase) -> Int {
        let times = |product: Int, factor: &Int| (&product * factor).modulo(self.n);
        let (mut y, mut root) = (Int::ONE, Int::ONE);
        let mut exponents = vec![0u64; FIRST_PRIME_ROW + base.primes.len()];
        for relation in set.iter().map(|&column| &self.whole[column]) {
            (y, root) = (times(y, &relation.y), times(root, &relation.root.into()));
            relation.factors.iter().for_each(|row| exponents[row.index()] += 1);
        }
        let primes = [2].iter().chain(&base.primes).zip(&exponents[1..]);
        let halves = primes.flat_map(|(&prime, exponent)| (0..exponent / 2).map(move |_| prime));
        let mut word = 1u64;
        for prime in halves.map(u64::from) {
            word = word.checked_mul(prime).unwrap_or_else(|| {
                root = times(root.clone(), &word.into());
                prime
            });
        }
        (&y - &times(root, &word.into())).gcd(self.n)
    }
}
