//! Finds the positions at which a polynomial has only small primes, by adding their logarithms.

use super::base::FactorBase;
use super::polynomial::Polynomial;
use super::relations::{Relation, Relations};
use crate::math::trial::Dividend;
use crate::num::{ToIndex, inverse_of_odd};

/// The smallest primes take most of the time and tell least, so they are left out.
const PRIMES_FOR_ONE_SKIPPED: usize = 200;
const LEAST_SKIPPED: usize = 6;

/// What the skipped primes and the higher powers may take from a value, beside half a bit for each skipped.
const SLACK_BITS: f64 = 2.5;

/// A value may have one prime beyond the base, up to so many times the largest in it.
const LARGE_PRIME_RATIO: u64 = 50;

/// A last hit that falls past the end goes to one of so many spare bytes, which saves a branch.
const SPARE: usize = 64;

/// So many primes are asked at once whether they divide a value, which the compiler vectorizes.
pub(super) const LANES: usize = 16;

pub(super) struct Sieve<'a> {
    base: &'a FactorBase,
    bytes: Vec<u8>,
    length: usize,
    /// A byte starts at this, and has its top bit set once enough has been added.
    start: u8,
    skipped: usize,
    /// For each prime: its logarithm, and how often it surely hits from each start.
    logarithms: Vec<u8>,
    hits: Vec<u32>,
    /// A prime divides a number if the product with its inverse modulo 2^32 is at most its limit.
    inverses: Vec<u32>,
    limits: Vec<u32>,
    largest_cofactor: u64,
}

impl<'a> Sieve<'a> {
    pub fn new(base: &'a FactorBase, length: usize) -> Self {
        let each = |of: &dyn Fn(u32) -> u32| Vec::from_iter(base.primes.iter().map(|&p| of(p)));
        let largest_cofactor = base.primes.last().map_or(0, |&p| u64::from(p) * LARGE_PRIME_RATIO);
        let skipped = LEAST_SKIPPED + (base.primes.len() / PRIMES_FOR_ONE_SKIPPED).min(20);
        let value_bits = (base.multiple.log2() - 5.0) / 2.0 + (length as f64).log2();
        let threshold =
            value_bits - (largest_cofactor as f64).log2() - SLACK_BITS - skipped as f64 / 2.0;
        let logarithm = |&prime: &u32| f64::from(prime).log2().round() as u8;
        Self {
            base,
            bytes: vec![0; length + SPARE],
            length,
            start: (128.0 - threshold) as u8,
            skipped,
            logarithms: base.primes.iter().map(logarithm).collect(),
            hits: each(&|prime| length as u32 / prime),
            inverses: each(&|prime| inverse_of_odd(prime.into()) as u32),
            limits: each(&|prime| u32::MAX / prime),
            largest_cofactor,
        }
    }

    pub fn run(&mut self, polynomial: &Polynomial, relations: &mut Relations) {
        self.bytes.fill(self.start);
        let mut first = self.skipped;
        for &end in polynomial.factors.iter().chain([&self.base.primes.len()]) {
            self.add_logarithms(polynomial, first.min(end)..end);
            first = first.max(end + 1);
        }
        let chunks = self.bytes[..self.length].as_chunks::<64>().0;
        for (first, chunk) in (0..).step_by(64).zip(chunks) {
            if chunk.iter().fold(0, |any, byte| any | byte) >= 128 {
                for (position, _) in (first..).zip(chunk).filter(|&(_, &byte)| byte >= 128) {
                    self.examine(polynomial, position, relations);
                }
            }
        }
    }

    #[inline(never)]
    fn add_logarithms(&mut self, polynomial: &Polynomial, places: std::ops::Range<usize>) {
        let (bytes, end) = (&mut self.bytes[..], places.end);
        let (primes, hits, logarithms) =
            (&self.base.primes[..end], &self.hits[..end], &self.logarithms[..end]);
        let starts = polynomial.starts.each_ref().map(|starts| &starts[..end]);
        for place in places {
            let (prime, logarithm) = (primes[place].index(), logarithms[place]);
            let mut add = |at: usize| bytes[at] = bytes[at].wrapping_add(logarithm);
            let (mut first, mut second) = (starts[0][place].index(), starts[1][place].index());
            for _ in 0..hits[place] {
                add(first);
                add(second);
                (first, second) = (first + prime, second + prime);
            }
            let spare = self.length + 2 * place % SPARE;
            add(first.min(spare));
            add(second.min(spare + 1));
        }
    }

    /// Factors the value at a position, and keeps it if it is smooth enough.
    fn examine(&self, polynomial: &Polynomial, position: u32, relations: &mut Relations) {
        let (y, value) = polynomial.at(position);
        if value.is(0) {
            return;
        }
        let mut rest = Dividend::new(&value);
        let mut relation = Relation::new(y, value.is_negative(), 2 + rest.remove_twos());
        let mut remove = |place: usize, known| {
            relation.add_prime(place, known + rest.remove(self.base.primes[place].into()));
        };
        polynomial.factors.iter().for_each(|&place| remove(place, 1));
        let [primes, inverses, limits] =
            [&self.base.primes, &self.inverses, &self.limits].map(|all| all.as_chunks::<LANES>().0);
        let [low, high] = polynomial.starts.each_ref().map(|all| all.as_chunks::<LANES>().0);
        for (chunk, primes) in primes.iter().enumerate() {
            let (inverses, limits, starts) =
                (&inverses[chunk], &limits[chunk], [&low[chunk], &high[chunk]]);
            let mut hits = [0u32; LANES];
            for starts in starts {
                for lane in 0..LANES {
                    let distance = position + primes[lane] - starts[lane];
                    hits[lane] |= u32::from(distance.wrapping_mul(inverses[lane]) <= limits[lane]);
                }
            }
            if hits != [0; LANES] {
                let lanes = (0..LANES).filter(|&lane| hits[lane] != 0);
                lanes.for_each(|lane| remove(LANES * chunk + lane, 0));
            }
        }
        if let Some(cofactor) = rest.to_u64().filter(|&rest| rest <= self.largest_cofactor) {
            relations.add(relation, cofactor);
        }
    }
}
