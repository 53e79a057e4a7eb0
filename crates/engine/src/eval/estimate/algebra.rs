//! What is known of one value, and how that carries through sums, products and powers.

use arith::algebra::Interval;
use arith::num::{Int, Ratio};
use arith::real::Number;
use arith::series::{EXACT, FAR};

use crate::eval::Value;

/// A constant term, plus a series with no power below x^order. A number has the order `EXACT`.
#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    pub constant: Interval,
    pub order: i64,
}

impl Estimate {
    pub fn number(constant: Interval) -> Self {
        Self { constant, order: EXACT }
    }

    /// `None` for a series with a pole.
    pub(super) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self::number(enclosure(number))),
            Value::List(_) | Value::Nested(_) => None,
            Value::Series(series)
                if series.valuation() < i64::from(!series.fraction().is_zero()) =>
            {
                None
            }
            Value::Series(series) => {
                let order = series.powers().find(|&power| power > 0).unwrap_or(series.order());
                Some(Self { constant: enclosure(series.get(0)?), order })
            }
        }
    }

    pub(super) fn valuation(&self) -> i64 {
        if self.constant.is(0) { self.order } else { 0 }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        Self { constant: self.constant.plus(&other.constant), order: self.order.min(other.order) }
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let product = |a: i64, b: i64| if a.max(b) == EXACT { EXACT } else { (a + b).min(FAR) };
        let order =
            product(self.order, other.valuation()).min(product(other.order, self.valuation()));
        Self { constant: self.constant.times(&other.constant), order }
    }

    /// Of a function that is analytic at the constant term, if `is_analytic`.
    pub fn mapped(&self, is_analytic: bool, constant: Interval) -> Option<Self> {
        (is_analytic || self.order == EXACT).then_some(Self { constant, order: self.order })
    }

    pub(super) fn is_unit(&self) -> bool {
        self.constant.is_positive() || self.constant.is_negative()
    }

    pub fn pow(&self, exponent: &Self) -> Option<Self> {
        let constant = self.constant.pow(&exponent.constant);
        if exponent.order != EXACT {
            return self
                .constant
                .is_positive()
                .then(|| Self { constant, order: self.order.min(exponent.order) });
        }
        if self.constant.is(0) && self.order != EXACT {
            let order =
                (exponent.constant.low()? * &Ratio::whole(self.order)).floor().clamped().min(FAR);
            let at_zero = Interval::between(Some(Ratio::ZERO), Some(Ratio::ONE));
            // With an exponent from 0 on, as an integer is, the power is 1 or has no constant term.
            return match order {
                1.. => Some(Self { constant: self.constant.clone(), order }),
                _ => {
                    exponent.constant.is_at_least(0).then_some(Self { constant: at_zero, order: 0 })
                }
            };
        }
        self.mapped(self.is_unit() || exponent.constant.is_at_least(1), constant)
    }
}

pub(super) fn enclosure(number: &Number) -> Interval {
    if let Some(ratio) = number.rational() {
        return Interval::point(ratio);
    }
    let scale = Int::Small(1 << 40);
    let Ok(floor) = number.times(&scale.clone().into()).and_then(|scaled| scaled.floor()) else {
        return Interval::COMPLEX;
    };
    Interval::between(Ratio::new(&floor, &scale).ok(), Ratio::new(&(&floor + 1), &scale).ok())
}
