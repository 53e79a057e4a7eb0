//! Linear algebra modulo word-sized primes, and the way back to integers.

use num_modular::{Montgomery, Reducer};

use super::is_prime_u64;
use crate::num::{Int, Ratio};

/// The integers modulo a prime. Its elements are in Montgomery form, in which 0 is 0.
#[derive(Clone, Copy)]
pub struct Field(Montgomery<u64>);

impl Field {
    /// By falling primes, from 2^62.
    pub fn all() -> impl Iterator<Item = Self> {
        (3..1 << 62).rev().filter(|&n| is_prime_u64(n)).map(|prime| Self(Reducer::new(&prime)))
    }

    pub fn element(self, n: &Int) -> u64 {
        self.0.transform(n.modulo(&self.0.modulus().into()).to_u64().unwrap_or(0))
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        self.0.add(&a, &b)
    }

    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        self.0.sub(&a, &b)
    }

    #[inline]
    pub fn times(self, a: u64, b: u64) -> u64 {
        self.0.mul(&a, &b)
    }

    /// 0 for 0.
    fn inverse(self, a: u64) -> u64 {
        self.0.inv(a).unwrap_or(0)
    }

    pub fn dot<'a>(
        self,
        left: impl IntoIterator<Item = &'a u64>,
        right: impl IntoIterator<Item = &'a u64>,
    ) -> u64 {
        left.into_iter().zip(right).fold(0, |sum, (a, b)| self.plus(sum, self.times(*a, *b)))
    }

    fn subtract_multiple(self, from: &mut [u64], factor: u64, other: &[u64]) {
        from.iter_mut().zip(other).for_each(|(a, b)| *a = self.minus(*a, self.times(factor, *b)));
    }

    /// The shortest c with c(0) = 1 and Sum_i c(i) s(n-i) = 0 from n = len(c) - 1 on, by the
    /// algorithm of Berlekamp and Massey. It is the only one if s is twice as long.
    pub fn shortest_recurrence(self, s: &[u64]) -> Vec<u64> {
        let one = self.element(&Int::ONE);
        let (mut current, mut previous, mut previous_inverse, mut gap) =
            (vec![one], vec![one], one, 1);
        for n in 0..s.len() {
            let error = self.dot(&current, s[..=n].iter().rev());
            if error != 0 {
                let before = current.clone();
                current.resize(current.len().max(previous.len() + gap), 0);
                self.subtract_multiple(
                    &mut current[gap..],
                    self.times(error, previous_inverse),
                    &previous,
                );
                if current.len() > before.len() {
                    (previous, previous_inverse, gap) = (before, self.inverse(error), 0);
                }
            }
            gap += 1;
        }
        current
    }

    /// A vector that as many of the first rows as possible are orthogonal to, and how many that is.
    /// Its first nonzero element is 1. `None` if another such vector is independent of it.
    pub fn longest_kernel(
        self,
        width: usize,
        rows: impl Iterator<Item = Vec<u64>>,
    ) -> Option<(Vec<u64>, usize)> {
        let one = self.element(&Int::ONE);
        let unit = |i| Vec::from_iter((0..width).map(|j| if i == j { one } else { 0 }));
        let (mut basis, mut count) = (Vec::from_iter((0..width).map(unit)), 0);
        for row in rows {
            let mut products = Vec::from_iter(basis.iter().map(|vector| self.dot(vector, &row)));
            if let Some(pivot) = products.iter().rposition(|&product| product != 0) {
                if basis.len() == 1 {
                    break;
                }
                let (removed, inverse) =
                    (basis.remove(pivot), self.inverse(products.remove(pivot)));
                for (vector, product) in basis.iter_mut().zip(products) {
                    self.subtract_multiple(vector, self.times(product, inverse), &removed);
                }
            }
            count += 1;
        }
        let [vector] = &basis[..] else { return None };
        let inverse = self.inverse(*vector.iter().find(|&&element| element != 0)?);
        Some((vector.iter().map(|&element| self.times(element, inverse)).collect(), count))
    }
}

/// The fractions whose images `image` gives, once a further prime confirms them; `None` if that
/// takes over `most_primes`.
pub fn lift(
    most_primes: usize,
    mut image: impl FnMut(Field) -> Option<Vec<u64>>,
) -> Option<Vec<Ratio>> {
    let (mut residues, mut modulus, mut guess) = (Vec::<Int>::new(), Int::ONE, None::<Vec<Ratio>>);
    for (count, field) in (1usize..).zip(Field::all().take(most_primes)) {
        let image = image(field).filter(|image| count == 1 || image.len() == residues.len())?;
        let agrees = |(ratio, &element): (&Ratio, &u64)| {
            field.element(ratio.numerator())
                == field.times(element, field.element(ratio.denominator()))
        };
        if guess.as_ref().is_some_and(|guess| guess.iter().zip(&image).all(agrees)) {
            return guess;
        }
        residues.resize(image.len(), Int::ZERO);
        let inverse = field.inverse(field.element(&modulus));
        for (residue, element) in residues.iter_mut().zip(image) {
            let digit =
                field.0.residue(field.times(field.minus(element, field.element(residue)), inverse));
            *residue = &*residue + &(&modulus * &Int::from(digit));
        }
        modulus = &modulus * &Int::from(field.0.modulus());
        if count < 8 || count % 4 == 0 {
            guess = residues.iter().map(|residue| fraction(residue, &modulus)).collect();
        }
    }
    None
}

/// Rational reconstruction: Euclid's algorithm, stopped half way.
fn fraction(residue: &Int, modulus: &Int) -> Option<Ratio> {
    let limit = (modulus.bits() - 2) / 2;
    let (mut large, mut small) = ((modulus.clone(), Int::ZERO), (residue.clone(), Int::ONE));
    while small.0.bits() > limit {
        let (quotient, rest) = large.0.div_mod(&small.0);
        let next = (rest, &large.1 - &(&quotient * &small.1));
        large = std::mem::replace(&mut small, next);
    }
    Ratio::new(&small.0, &small.1).ok().filter(|_| small.1.bits() <= limit)
}

/// The least multiple of the fractions that is whole, and its factor.
pub fn cleared(ratios: &[Ratio]) -> (Vec<Int>, Int) {
    let common = ratios.iter().fold(Int::ONE, |common, ratio| {
        &common * &ratio.denominator().div_floor(&common.gcd(ratio.denominator()))
    });
    let whole = |ratio: &Ratio| ratio.numerator() * &common.div_floor(ratio.denominator());
    (ratios.iter().map(whole).collect(), common.clone())
}
