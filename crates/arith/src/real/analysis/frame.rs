//! Where an expansion holds, and how exact it is.

use std::cell::OnceCell;

use crate::failure::Result;
use crate::math::Tables;
use crate::num::{Budget, Int};
use crate::real::{Number, Precision, functions};

/// The least N. From there on log(k) is above 1.
pub const FIRST_START: i64 = 3;

/// Enough terms to prove convergence, and to bound a tail that falls quickly.
const ROUGH_LENGTH: usize = 12;

pub struct Frame<'a> {
    /// N: the expansion holds for all k >= N.
    pub start: i64,
    /// The terms that a model keeps.
    pub length: usize,
    pub precision: Precision,
    pub budget: &'a Budget,
    /// log(N) and log(log(N)), for bounds only.
    pub rough_logs: [Number; 2],
    bernoulli: OnceCell<Result<Vec<Number>>>,
}

impl<'a> Frame<'a> {
    pub fn new(
        start: i64,
        length: usize,
        precision: Precision,
        budget: &'a Budget,
    ) -> Result<Self> {
        let log = functions::log(&Number::small(start), Precision::FIRST)?;
        let rough_logs = [log.clone(), functions::log(&log, Precision::FIRST)?];
        Ok(Self { start, length, precision, budget, rough_logs, bernoulli: OnceCell::new() })
    }

    pub fn rough(start: i64, budget: &'a Budget) -> Result<Self> {
        Self::new(start, ROUGH_LENGTH, Precision::FIRST, budget)
    }

    pub fn is_rough(&self) -> bool {
        self.length == ROUGH_LENGTH && self.precision == Precision::FIRST
    }

    /// N.
    pub fn n(&self) -> Number {
        Number::small(self.start)
    }

    /// As an interval, which unlike a fraction does not grow longer in arithmetic.
    pub fn inexact(&self, x: &Number) -> Result<Number> {
        if x.is(0) { Ok(Number::ZERO) } else { x.enclosed(self.precision).map(Number::from) }
    }

    /// B(2), B(4), ..., one for each term of a model.
    pub fn bernoulli(&self) -> Result<&[Number]> {
        let compute = || {
            let mut tables = Tables::default();
            let number = |j: usize| tables.bernoulli(&Int::from(2 * j), self.budget);
            (1..=self.length).map(number).map(|it| it.map(Number::from)).collect()
        };
        self.bernoulli.get_or_init(compute).as_deref().map_err(Clone::clone)
    }
}
