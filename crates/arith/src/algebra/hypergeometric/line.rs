//! Values along a line, as n = period*m + residue grows. A linear form in m has one sign from some m
//! on, so from there a term has one formula.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{Factor, Hypergeometric, Linear};
use crate::algebra::{Declined, Effort, Factored, OrUnfit, Result};
use crate::num::Ratio;

/// n and k, each as its slope and shift in m.
pub type Point = [[i64; 2]; 2];

/// What a value has beside a rational function of m. It is never 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Growth {
    /// It is raised to m.
    base: Ratio,
    /// The exponent for each argument and step. An argument's constant is from 1 - step to 0.
    factorials: BTreeMap<(Linear, i64), i64>,
}

impl Growth {
    /// Its value at m - 1 over that at m.
    pub fn ratio(&self, effort: &Effort) -> Result<Factored<Linear>> {
        let mut ratio = Factored::constant(self.base.inverse().or_unfit()?);
        for (&(argument, step), &exponent) in &self.factorials {
            ratio.include_run(argument, argument.moved(-1, 0), step, exponent, effort)?;
        }
        Ok(ratio)
    }
}

pub struct Line {
    period: i64,
    residue: i64,
    /// Every sign that has been given is right from this m on.
    pub from: i64,
}

impl Line {
    pub fn new(period: i64, residue: i64) -> Self {
        Self { period, residue, from: 0 }
    }

    pub fn first_n(&self) -> i64 {
        self.period * self.from + self.residue
    }

    /// Of a form in m alone.
    pub fn sign(&mut self, form: Linear) -> Ordering {
        if form.n == 0 {
            return form.constant.cmp(&0);
        }
        let root = (-form.constant * form.n.signum()).div_euclid(form.n.abs());
        self.from = self.from.max(root + 1);
        form.n.cmp(&0)
    }

    /// The product of the term's factors, or `None` if that is 0. `Unfit` if one has no value.
    pub fn value(
        &mut self,
        term: &Hypergeometric,
        point: Point,
        effort: &Effort,
    ) -> Result<Option<(Growth, Factored<Linear>)>> {
        let mut growth = Growth { base: Ratio::ONE, factorials: BTreeMap::new() };
        let mut rest = Factored::one();
        let mut plain = Vec::new();
        for (factor, exponent) in &term.factors {
            match self.without_binomial(factor, point) {
                Some(all) => plain.extend(all.into_iter().map(|(it, sign)| (it, sign * exponent))),
                None => rest.include_form(Linear { k: 0, n: 0, constant: 0 }, *exponent)?,
            }
        }
        for (factor, exponent) in plain {
            match factor {
                Factor::Factorial { argument, step } => {
                    self.sign(argument.plus(step)).is_gt().or_unfit()?;
                    // The factorial of this constant is 1.
                    let constant = -(-argument.constant).rem_euclid(step);
                    let base = Linear { constant, ..argument };
                    if !rest.is_zero() {
                        rest.include_run(base, argument, step, exponent, effort)?;
                    }
                    if argument.n != 0 {
                        *growth.factorials.entry((base, step)).or_default() += exponent;
                    }
                }
                Factor::Power(base, form) => {
                    let base = Factored::constant(base);
                    let whole = Factored::<Linear>::constant(growth.base);
                    growth.base = whole.times(&base, form.n * exponent, effort)?.scale;
                    rest = rest.times(&base, form.constant * exponent, effort)?;
                }
                Factor::Linear(form) => {
                    self.sign(form);
                    rest.include_form(form, exponent)?;
                }
                Factor::Binomial(..) => return Err(Declined::Unfit),
            }
        }
        growth.factorials.retain(|_, exponent| *exponent != 0);
        Ok((!rest.is_zero()).then_some((growth, rest)))
    }

    /// The factor on the line, with a binomial coefficient written in factorials. `None` if that is 0.
    fn without_binomial(&mut self, factor: &Factor, point: Point) -> Option<Vec<(Factor, i64)>> {
        let single = match *factor {
            Factor::Factorial { argument, step } => {
                Factor::Factorial { argument: argument.along(point), step }
            }
            Factor::Power(ref base, form) => Factor::Power(base.clone(), form.along(point)),
            Factor::Linear(form) => Factor::Linear(form.along(point)),
            Factor::Binomial(top, bottom) => {
                let (top, bottom) = (top.along(point), bottom.along(point));
                let rest = top.minus(bottom);
                let reflected = |form: Linear| form.scaled(-1).plus(-1);
                let (arguments, sign) =
                    match [top, bottom, rest].map(|it| self.sign(it.plus(1)).is_gt()) {
                        [true, true, true] => ([top, bottom, rest], top.scaled(0)),
                        [false, true, _] => ([reflected(rest), bottom, reflected(top)], bottom),
                        [false, _, true] => ([reflected(bottom), rest, reflected(top)], rest),
                        _ => return None,
                    };
                let factorials = arguments.map(|argument| Factor::Factorial { argument, step: 1 });
                let sign = (Factor::Power(Ratio::whole(-1), sign), 1);
                return Some(factorials.into_iter().zip([1, -1, -1]).chain([sign]).collect());
            }
        };
        Some(vec![(single, 1)])
    }
}
