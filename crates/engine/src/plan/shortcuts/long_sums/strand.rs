//! A product of atoms, each value of which comes from an earlier one whose atoms are close to its own.

use arith::failure::{Failure, Result};
use arith::math::{Atom, Step};
use arith::num::{Accumulator, Budget, Int, check_bits};
use rustc_hash::FxHashMap;

use crate::eval::room_to_keep;

/// Where the earlier value is looked for. A poor choice only costs time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The term before, in the same sum: n^k.
    LastTerm,
    /// The term with the same index, in an earlier sum: k^(n - k).
    SameIndex,
    /// The term in which the first atom had the same base: (n - 2*k)^n.
    SameBase,
    /// The term with the same lesser one of d and n/d, in a sum over divisors: binomial(n + d, d).
    SameCofactor,
}

pub struct Strand {
    pub source: Source,
    /// One for each atom, and positive.
    pub exponents: Vec<i64>,
    known: FxHashMap<i64, Known>,
    bits: u64,
}

#[derive(Default)]
struct Known {
    /// Empty while the value is not theirs.
    atoms: Vec<Atom>,
    value: Accumulator,
}

impl Strand {
    pub fn new(source: Source, exponents: Vec<i64>) -> Self {
        Self { source, exponents, known: FxHashMap::default(), bits: 0 }
    }

    pub fn afresh(exponents: &[i64], atoms: &[Atom], budget: &Budget) -> Result<Int> {
        atoms.iter().zip(exponents).try_fold(Int::ONE, |product, (atom, &exponent)| {
            let value = atom.value(budget)?;
            let power = if exponent == 1 { value } else { value.pow(&exponent.into())? };
            if product.is(1) { Ok(power) } else { product.times(&power) }
        })
    }

    /// `index` tells the terms of a sum apart, and `n` is the first outer variable.
    #[inline]
    pub fn value(
        &mut self,
        atoms: &[Atom],
        [index, n]: [i64; 2],
        step: &mut Step,
        budget: &Budget,
    ) -> Result<&Accumulator> {
        let key = match (self.source, atoms.first()) {
            (Source::SameBase, Some(&Atom::Power { base, .. })) => base,
            (Source::SameCofactor, _) if index > 0 && n / index < index => -(n / index).max(0),
            (Source::SameIndex | Source::SameCofactor, _) => index,
            _ => 0,
        };
        if self.bits / 8 + 256 * self.known.len() as u64 > room_to_keep(budget) {
            (self.known, self.bits) = Default::default();
        }
        let known = self.known.entry(key).or_default();
        let before = known.value.bits();
        let step = (before > 0 && !known.atoms.is_empty())
            .then(|| step.between([&known.atoms, atoms], &self.exponents, Step::longest(before)))
            .flatten();
        known.atoms.clear();
        if let Some(step) = step {
            step.apply(&mut known.value)
                .ok_or_else(|| Failure::unable("a step leaves a remainder"))?;
        } else {
            known.value = Accumulator::from(&Self::afresh(&self.exponents, atoms, budget)?);
        }
        let after = known.value.bits();
        check_bits(after as f64)?;
        known.atoms.extend_from_slice(atoms);
        self.bits = (self.bits + after).saturating_sub(before);
        Ok(&known.value)
    }
}
