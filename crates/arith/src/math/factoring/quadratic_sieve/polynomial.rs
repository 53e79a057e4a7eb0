//! The polynomials a*x^2 + b*x + c with discriminant k*n, so that (2*a*x + b)^2 - k*n is 4*a times
//! the value. An a with s prime factors has 2^(s-1) of them, and each gets its roots from the last
//! by one addition.

use std::collections::BTreeSet;

use super::base::FactorBase;
use crate::num::{Int, ToIndex};

/// The factors of a have about so many bits. Smaller ones give more polynomials, but are lost to the sieve.
const FACTOR_BITS: f64 = 11.0;

/// So many draws in a row that are of no use end the supply.
const MOST_DRAWS: usize = 10_000;

/// Gives each leading coefficient a once, as the places of its primes in the base.
pub(super) struct Leaders<'a> {
    base: &'a FactorBase,
    /// Of the a that makes the values least.
    bits: f64,
    factors: usize,
    used: BTreeSet<Vec<usize>>,
    random: u64,
}

impl<'a> Leaders<'a> {
    pub fn new(base: &'a FactorBase, length: usize) -> Self {
        let bits = (base.multiple.log2() + 1.0) / 2.0 - (length as f64).log2();
        let middle = f64::from(base.primes[base.primes.len() / 2]).log2();
        let factors = ((bits / middle.min(FACTOR_BITS)).ceil() as u64).index().max(3);
        Self { base, bits, factors, used: BTreeSet::new(), random: 1 }
    }

    /// All the factors but one are drawn from `spread` places around the right size, and the last makes up the rest.
    fn draw(&mut self, spread: usize) -> Vec<usize> {
        let primes = &self.base.primes;
        let place_of = |bits: f64| {
            let size = bits.exp2();
            primes.partition_point(|&prime| f64::from(prime) < size).min(primes.len() - 1)
        };
        let first = place_of(self.bits / self.factors as f64).saturating_sub(spread / 2);
        let (mut places, mut rest) = (Vec::new(), self.bits);
        for _ in 1..self.factors {
            // Knuth's linear congruential generator.
            self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let place = first + (self.random >> 33).index() % spread.min(primes.len() - first);
            rest -= f64::from(primes[place]).log2();
            places.push(place);
        }
        places.push(place_of(rest));
        places.sort_unstable();
        places
    }
}

impl Iterator for Leaders<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        (0..MOST_DRAWS).find_map(|draws| {
            let places = self.draw(20 + self.base.primes.len() / 50 + draws / 4);
            let is_sound = places.is_sorted_by(|a, b| a < b)
                && places.iter().all(|&place| self.base.roots[place] != 0);
            (is_sound && self.used.insert(places.clone())).then_some(places)
        })
    }
}

pub(super) struct Polynomial<'a> {
    base: &'a FactorBase,
    /// The places of the primes of a.
    pub factors: Vec<usize>,
    a: Int,
    b: Int,
    /// x is the position in the sieve, less this.
    middle: i64,
    /// The two first positions at which each prime divides the value. They mean nothing for a prime of a.
    pub starts: [Vec<u32>; 2],
    /// b is the sum of these with any signs, and of a if that makes it odd. Each has its quotient
    /// by a modulo each prime.
    parts: Vec<(Int, Vec<u32>)>,
    /// How many have come before it with this a.
    number: u32,
}

impl<'a> Polynomial<'a> {
    pub fn new(base: &'a FactorBase, factors: Vec<usize>, length: usize) -> Self {
        let primes = Vec::from_iter(factors.iter().map(|&place| base.primes[place]));
        let a = primes.iter().fold(Int::ONE, |a, &prime| &a * i64::from(prime));
        // A part is a/q times a weight, and so a root of k*n modulo q and 0 modulo the other primes of a.
        let (mut parts, mut weights) = (Vec::new(), Vec::new());
        for (&place, &prime) in factors.iter().zip(&primes) {
            let (field, others) = (base.fields[place], a.div_floor(&i64::from(prime).into()));
            let weight = field.times(base.roots[place], field.inverse(field.element(&others)));
            parts.push((&others * i64::from(weight), Vec::with_capacity(base.primes.len())));
            weights.push(weight);
        }
        let sum = parts.iter().fold(Int::ZERO, |sum, (part, _)| &sum + part);
        let (is_even, middle) = (!sum.is_odd(), length as u64 / 2);
        let (mut starts, mut before) = ([Vec::new(), Vec::new()], Vec::new());
        for ((field, &prime), &root) in base.fields.iter().zip(&base.primes).zip(&base.roots) {
            // One inverse gives those of all the primes of a, from the products of the first ones.
            before.clear();
            let product = primes.iter().fold(1, |product, &factor| {
                before.push(product);
                field.times(product, factor)
            });
            let whole = field.inverse(product);
            let (mut inverse, mut ratio) = (whole, u32::from(is_even));
            for (place, (_, quotients)) in parts.iter_mut().enumerate().rev() {
                let quotient = field.times(field.times(before[place], weights[place]), inverse);
                quotients.push(quotient);
                (inverse, ratio) =
                    (field.times(inverse, primes[place]), field.plus(ratio, quotient));
            }
            let root = field.times(root, whole);
            for (starts, root) in starts.iter_mut().zip([root, field.minus(0, root)]) {
                let x = field.times(field.minus(root, ratio), prime.div_ceil(2));
                starts.push(field.reduce(u64::from(x) + middle));
            }
        }
        let b = if is_even { &sum + &a } else { sum };
        Self { base, factors, a, b, middle: middle as i64, starts, parts, number: 0 }
    }

    /// Changes the sign of one part of b, in the order of the Gray code. False if all have been had.
    pub fn advance(&mut self) -> bool {
        self.number += 1;
        let place = self.number.trailing_zeros();
        let Some((part, quotients)) = self.parts[1..].get(place.index()) else { return false };
        let becomes_negative = self.number >> place & 2 == 0;
        self.b = &self.b + &(part * if becomes_negative { -2 } else { 2 });
        for starts in &mut self.starts {
            for ((start, &quotient), &prime) in
                starts.iter_mut().zip(quotients).zip(&self.base.primes)
            {
                // Signed, because the baseline's vector instructions compare only those.
                let back = if becomes_negative { prime - quotient } else { quotient };
                let moved = start.wrapping_sub(back).cast_signed();
                *start = (moved + (moved >> 31 & prime.cast_signed())).cast_unsigned();
            }
        }
        true
    }

    /// 2*a*x + b and the value, at a position of the sieve.
    pub fn at(&self, position: u32) -> (Int, Int) {
        let y = &(&self.a * (2 * (i64::from(position) - self.middle))) + &self.b;
        let value = (&(&y * &y) - &self.base.multiple).div_floor(&(&self.a * 4));
        (y, value)
    }
}
