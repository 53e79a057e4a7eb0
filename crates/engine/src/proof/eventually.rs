//! Floors, remainders and conditions. On a fine enough class, each is one polynomial or one truth value
//! from some m on.

use std::cmp::Ordering;

use arith::algebra::{Declined, OrUnfit, Polynomial, Quotient, Result};
use arith::num::Int;

use super::LARGEST_MODULUS;
use super::reader::{At, Reader};
use crate::statement::{Condition, Expr, List, Property, Rounding};

impl Reader<'_> {
    /// Asks for finer classes unless the divisor divides the value.
    pub(super) fn demand_multiple(&mut self, value: &Int, divisor: &Int) -> Result<()> {
        let lacking = divisor.div_floor(&value.gcd(divisor));
        if lacking.is(1) {
            return Ok(());
        }
        // A small step may be enough, as 2 is for n^2/4.
        self.finer = (2..=LARGEST_MODULUS).find(|&factor| Int::Small(factor).divides(&lacking));
        Err(Declined::Unfit)
    }

    pub(super) fn floor(&mut self, value: &Quotient) -> Result<Quotient> {
        let top = value.numerator().filter(|_| value.bottom.degree() == 0).or_unfit()?;
        let divisor = value.bottom.leading();
        let moving = top.minus(&Polynomial::constant(top.coefficient(0)));
        self.demand_multiple(&moving.content(Int::ZERO), &divisor)?;
        Ok(Polynomial::new(top.coefficients().iter().map(|it| it.div_floor(&divisor)).collect())
            .into())
    }

    pub(super) fn piecewise(
        &mut self,
        function: Rounding,
        arguments: &[Quotient],
    ) -> Result<Quotient> {
        let (effort, zero) = (self.effort, Quotient::whole(0));
        match (function, arguments) {
            (Rounding::Floor, [value]) => self.floor(value),
            (Rounding::Ceiling, [value]) => {
                zero.minus(&self.floor(&zero.minus(value, effort)?)?, effort)
            }
            (Rounding::Round, [value]) => {
                let half = Quotient::whole(1).over(&Quotient::whole(2), effort)?;
                self.floor(&value.plus(&half, effort)?)
            }
            (Rounding::Sign, [value]) => Ok(Quotient::whole(self.sign(value)? as i64)),
            (Rounding::Abs, [value]) => {
                value.times(&Quotient::whole(self.sign(value)? as i64), effort)
            }
            (Rounding::Min | Rounding::Max, [first, others @ ..]) => {
                let better =
                    if function == Rounding::Min { Ordering::Less } else { Ordering::Greater };
                others.iter().try_fold(first.clone(), |best, next| {
                    Ok(if self.sign(&next.minus(&best, effort)?)? == better {
                        next.clone()
                    } else {
                        best
                    })
                })
            }
            _ => Err(Declined::Unfit),
        }
    }

    pub(super) fn remainder(&mut self, value: &Quotient, modulus: &Quotient) -> Result<Quotient> {
        // Of a fraction, `mod` may mean a residue.
        let is_whole = |it: &Quotient| it.bottom.is_one();
        modulus.constant().filter(|it| it.sign().is_gt() && is_whole(modulus)).or_unfit()?;
        let times = self.floor(&value.over(modulus, self.effort)?)?;
        is_whole(value).or_unfit()?;
        value.minus(&times.times(modulus, self.effort)?, self.effort)
    }

    pub(super) fn sign(&mut self, value: &Quotient) -> Result<Ordering> {
        let product = value.numerator().or_unfit()?.times(&value.bottom, self.effort)?;
        self.from = product.past_sign_changes(self.from, self.effort)?;
        Ok(product.leading().sign())
    }

    fn gap(&mut self, left: &Expr, right: &Expr, at: At<'_>) -> Result<Quotient> {
        self.read(left, at)?.minus(&self.read(right, at)?, self.effort)
    }

    fn compare(&mut self, left: &Expr, right: &Expr, at: At<'_>) -> Result<Ordering> {
        self.gap(left, right, at).and_then(|gap| self.sign(&gap))
    }

    fn divides(&mut self, modulus: &Quotient, value: &Quotient) -> Result<bool> {
        Ok(self.remainder(value, modulus)?.top.is_zero())
    }

    pub(super) fn holds(&mut self, condition: &Condition, at: At<'_>) -> Result<bool> {
        match condition {
            Condition::Compare(ordering, sides) => {
                Ok(self.compare(&sides[0], &sides[1], at)? == *ordering)
            }
            Condition::Is(parity @ (Property::Even | Property::Odd), value) => {
                let value = self.read(value.first().or_unfit()?, at)?;
                Ok(self.divides(&Quotient::whole(2), &value)? == (*parity == Property::Even))
            }
            Condition::Divides(parts) => {
                let (divisor, value) = (self.read(&parts[0], at)?, self.read(&parts[1], at)?);
                self.divides(&divisor, &value)
            }
            Condition::Congruent { value, residues, modulus } => {
                let modulus = self.read(modulus, at)?;
                residues.iter().try_fold(false, |found, residue| {
                    let gap = self.gap(value, residue, at)?;
                    Ok(self.divides(&modulus, &gap)? || found)
                })
            }
            Condition::In(value, list) => match &**list {
                List::Members(all) => all.iter().try_fold(false, |found, member| {
                    Ok(self.compare(value, member, at)?.is_eq() || found)
                }),
                List::Range { low: Some(low), high: Some(high), .. } => {
                    self.read(value, at)?.bottom.is_one().or_unfit()?;
                    Ok(self.compare(value, low, at)?.is_ge()
                        && self.compare(value, high, at)?.is_le())
                }
                _ => Err(Declined::Unfit),
            },
            Condition::Not(inner) => Ok(!self.holds(inner, at)?),
            Condition::All(all) => {
                all.iter().try_fold(true, |so_far, it| Ok(so_far && self.holds(it, at)?))
            }
            Condition::Any(all) => {
                all.iter().try_fold(false, |so_far, it| Ok(so_far || self.holds(it, at)?))
            }
            _ => Err(Declined::Unfit),
        }
    }
}
