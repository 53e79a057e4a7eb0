//! The recurrence of sums, products and shifts of sequences that have recurrences.
//!
//! The rules write every later term by a few first ones. So all shifts of a combination lie in the span
//! of a few products, and soon depend on each other (Stanley, "Differentiably finite power series").

mod combination;

use std::collections::BTreeMap;

pub use self::combination::{Combination, Quotient, Shifted};
use super::multivariate::power_of;
use super::relation::{Column, relation};
use super::{Declined, Effort, Multivariate, OrUnfit, Polynomial, Result};

/// The most products that may span the shifts.
const HIGHEST_DIMENSION: usize = 300;

/// Rules that lead through more terms are taken to go in a circle.
const LONGEST_CHAIN: usize = 10_000;

/// For every m from `from` on, `leading(m)` times the sequence's term at m is `right`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub leading: Polynomial,
    pub right: Combination,
    pub from: i64,
    /// Terms with a lower shift are the first ones, and are left as they are.
    pub floor: i64,
}

/// Polynomials c, the last not 0, for which the rules reduce the sum of c\[k\](m)*d(m + k) to 0.
pub fn annihilator(d: &Combination, rules: &[Rule], effort: &Effort) -> Result<Vec<Polynomial>> {
    let mut reducer = Reducer { rules, known: BTreeMap::new(), effort };
    let (mut places, mut columns, mut bottoms) = (BTreeMap::new(), Vec::new(), Vec::new());
    for shift in 0.. {
        let Quotient { top, bottom } = reducer.reduced(&d.shifted(shift, effort)?)?;
        if shift == 0 && top.is_zero() {
            return Ok(vec![Polynomial::one()]);
        }
        let (dimension, mut entries) = (places.len(), Vec::new());
        for (factors, coefficient) in top.terms() {
            let next = i16::try_from(places.len()).ok().or_unfit()?;
            let place = *places.entry(factors.clone()).or_insert(next);
            entries.push((power_of(0, place), coefficient.clone()));
        }
        (places.len() <= HIGHEST_DIMENSION).or_unfit()?;
        columns.push(Column::from(Multivariate::from_iter(entries)));
        bottoms.push(bottom);
        // A column with a new product depends on no others.
        if places.len() == dimension
            && let Some(found) = relation(&columns, effort)?
        {
            let all = found.iter().zip(&bottoms).map(|(it, bottom)| it.times(bottom, effort));
            let all = all.collect::<Result<Vec<_>>>()?;
            let common = Polynomial::gcd_of(&all, effort)?;
            return all.iter().map(|it| it.over(&common, effort)).collect();
        }
    }
    Err(Declined::Costly)
}

struct Reducer<'a> {
    rules: &'a [Rule],
    /// Terms, written by the first ones.
    known: BTreeMap<Shifted, Quotient>,
    effort: &'a Effort,
}

impl Reducer<'_> {
    fn reduced(&mut self, combination: &Combination) -> Result<Quotient> {
        let mut pending = Vec::from_iter(combination.factors());
        while let Some(&term) = pending.last() {
            let rule = self.rules.get(term.part).or_unfit()?;
            if term.shift < rule.floor || self.known.contains_key(&term) {
                self.known.entry(term).or_insert_with(|| term.into());
                pending.pop();
                continue;
            }
            let right = rule.right.shifted(term.shift, self.effort)?;
            if let Some(missing) = right.factors().find(|it| !self.known.contains_key(it)) {
                (pending.len() < LONGEST_CHAIN).or_unfit()?;
                pending.push(missing);
                continue;
            }
            let leading = rule.leading.at_line(1, term.shift, self.effort)?;
            self.known.insert(term, self.written(&right)?.over(&leading.into(), self.effort)?);
        }
        self.written(combination)
    }

    /// All its factors are known.
    fn written(&self, combination: &Combination) -> Result<Quotient> {
        let mut sum = Quotient::whole(0);
        for (factors, coefficient) in combination.terms() {
            let mut product = Quotient::from(coefficient.clone());
            for factor in factors {
                product = product.times(self.known.get(factor).or_unfit()?, self.effort)?;
            }
            sum = sum.plus(&product, self.effort)?;
        }
        Ok(sum)
    }
}
