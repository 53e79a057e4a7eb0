//! The arithmetic of numbers within a budget, which only long fractions need to heed.

use super::Number;
use crate::failure::Result;
use crate::num::{Budget, Int, Ratio, WATCHED_FROM, check_bits};

impl Number {
    #[inline]
    pub fn plus_within(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let are_integers = matches!((self, other), (Self::Int(_), Self::Int(_)));
        match (!are_integers).then(|| long_fractions(self, other)).flatten() {
            Some((a, b)) => checked(a.sum_within(&b, budget)?),
            None => self.plus(other),
        }
    }

    #[inline]
    pub fn minus_within(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match (self, other) {
            (Self::Int(_), Self::Int(_)) => self.minus(other),
            _ => self.plus_within(&other.negated()?, budget),
        }
    }

    #[inline]
    pub fn times_within(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match (self, other) {
            (Self::Int(a @ Int::Big(_)), Self::Int(b @ Int::Big(_))) => {
                a.times_within(b, budget).map(Self::Int)
            }
            (Self::Int(_), Self::Int(_)) => self.times(other),
            _ if let Some((a, b)) = long_fractions(self, other) => {
                checked(a.product_within(&b, budget)?)
            }
            _ => self.times(other),
        }
    }

    #[inline]
    pub fn over_within(&self, divisor: &Self, budget: &Budget) -> Result<Self> {
        match (self, divisor) {
            (Self::Int(a), Self::Int(b @ Int::Big(_))) => {
                Ok(match a.div_mod_within(b, budget)? {
                    (quotient, Int::Small(0)) => quotient.into(),
                    (quotient, rest) => Ratio::new_within(&rest, b, budget)?
                        .sum_within(&quotient.into(), budget)?
                        .into(),
                })
            }
            (Self::Int(_), Self::Int(_)) => self.over(divisor),
            _ => self.times_within(&divisor.inverse()?, budget),
        }
    }

    #[inline]
    pub fn pow_within(&self, exponent: &Int, budget: &Budget) -> Result<Self> {
        match self {
            Self::Int(base) if !exponent.is_negative() => {
                base.pow_within(exponent, budget).map(Self::Int)
            }
            _ if let Some(ratio) = self.rational() => {
                Ok(ratio.pow_within(exponent, budget)?.into())
            }
            _ => self.pow(exponent),
        }
    }

    #[inline]
    pub fn floor_within(&self, budget: &Budget) -> Result<Int> {
        match self {
            Self::Ratio(ratio) => ratio.numerator().div_floor_within(ratio.denominator(), budget),
            _ => self.floor(),
        }
    }

    #[inline]
    pub fn modulo_within(&self, divisor: &Self, budget: &Budget) -> Result<Self> {
        match (self, divisor) {
            (Self::Int(a), Self::Int(b @ Int::Big(_))) => Ok(a.div_mod_within(b, budget)?.1.into()),
            (Self::Int(_), Self::Int(_)) => self.modulo(divisor),
            _ => {
                let quotient = self.over_within(divisor, budget)?.floor_within(budget)?;
                self.minus_within(&divisor.times_within(&quotient.into(), budget)?, budget)
            }
        }
    }
}

fn long_fractions(a: &Number, b: &Number) -> Option<(Ratio, Ratio)> {
    let is_long = a.heap_bytes() + b.heap_bytes() >= WATCHED_FROM * size_of::<u64>();
    is_long.then(|| a.rational().zip(b.rational()))?
}

fn checked(result: Ratio) -> Result<Number> {
    check_bits(result.bits() as f64 - 1.0).map(|()| result.into())
}
