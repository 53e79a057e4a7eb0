//! Asymptotic expansions with a bound on their error, and their arithmetic.

use std::cmp::Ordering;

use super::frame::Frame;
use super::model::Model;
use super::scale::Scale;
use super::size::Size;
use super::{fraction, require, tried, unproved};
use crate::failure::{Failure, Result};
use crate::num::{Int, ToIndex};
use crate::real::{Number, functions};

const MOST_PARTS: usize = 64;

/// A sum of parts. No two differ in scale by just a whole power of k.
#[derive(Clone, Default)]
pub struct Expansion(pub Vec<Part>);

/// `scale(k)*model(N/k)`.
#[derive(Clone)]
pub struct Part {
    pub scale: Scale,
    pub model: Model,
}

impl Part {
    /// The same part as a model of this scale. It is all error unless the two differ by a whole
    /// power of k, and it fails if the part may outgrow the scale.
    fn in_units(&self, scale: &Scale, frame: &Frame) -> Result<Model> {
        let ratio = self.scale.over(scale)?;
        if let Some(degree @ ..=0) = ratio.degree(0) {
            let factor = frame.n().pow(&degree.into())?;
            return self.model.scaled(&factor, frame)?.raised(degree.unsigned_abs().index(), frame);
        }
        let order = ratio.decay(frame)?.floor().clamped();
        require(order >= 0)?;
        let error = ratio.size(frame)? * self.model.size()?;
        Ok(Model::unknown(error, order.index().min(frame.length)))
    }

    /// `None` if it alternates.
    pub fn sign(&self) -> Result<Option<Ordering>> {
        self.model.term(0).sign().map(|sign| (!self.scale.alternates).then_some(sign))
    }

    /// Its constant term c, and the model over c, less 1. The part has to be positive.
    fn factored(&self, frame: &Frame) -> Result<(Number, Model)> {
        if self.sign()?.ok_or_else(unproved)?.is_lt() {
            return Err(Failure::undefined("a logarithm or a root of a negative number"));
        }
        let lead = self.model.term(0);
        Ok((lead.clone(), self.model.rest().scaled(&lead.inverse()?, frame)?))
    }
}

impl Expansion {
    pub fn of(scale: Scale, model: Model, frame: &Frame) -> Result<Self> {
        Self::default().with(Part { scale, model }, frame)
    }

    pub fn monomial(factor: Number, scale: Scale, frame: &Frame) -> Result<Self> {
        Self::of(scale, Model::polynomial(vec![factor], frame)?, frame)
    }

    pub fn constant(value: Number, frame: &Frame) -> Result<Self> {
        Self::monomial(value, Scale::ONE, frame)
    }

    /// Some function with values from `low` to `high`.
    pub fn between(low: &Number, high: &Number, frame: &Frame) -> Result<Self> {
        let middle = low.plus(high)?.over(&Number::small(2))?;
        let error = Model::unknown(Size::of(&high.minus(&middle)?)?, 0);
        Self::of(Scale::ONE, error.plus_number(&middle, frame)?, frame)
    }

    fn with(mut self, mut part: Part, frame: &Frame) -> Result<Self> {
        let degree = |other: &Part| other.scale.over(&part.scale).ok()?.degree(0);
        let like = self.0.iter().enumerate().find_map(|(at, other)| Some((at, degree(other)?)));
        if let Some((at, degree)) = like {
            let other = self.0.remove(at);
            let (high, low) = if degree > 0 { (other, part) } else { (part, other) };
            let model = high.model.plus(&low.in_units(&high.scale, frame)?, frame)?;
            part = Part { scale: high.scale, model };
        }
        if part.model.size()?.is_zero() {
            return Ok(self);
        }
        let places = Int::from(part.model.lower());
        if !places.is(0) {
            part.model = part.model.scaled(&frame.n().pow(&places)?, frame)?;
            part.scale.power = part.scale.power.minus(&places.into())?;
        }
        self.0.push(part);
        require(self.0.len() <= MOST_PARTS).map(|()| self)
    }

    pub fn plus(&self, other: &Self, frame: &Frame) -> Result<Self> {
        other.0.iter().try_fold(self.clone(), |sum, part| sum.with(part.clone(), frame))
    }

    pub fn times(&self, other: &Self, frame: &Frame) -> Result<Self> {
        let mut product = Self::default();
        for a in &self.0 {
            for b in &other.0 {
                frame.budget.check()?;
                let (scale, model) = (a.scale.times(&b.scale)?, a.model.times(&b.model, frame)?);
                product = product.with(Part { scale, model }, frame)?;
            }
        }
        Ok(product)
    }

    /// As one model of this scale.
    pub fn in_units(&self, scale: &Scale, frame: &Frame) -> Result<Model> {
        self.0.iter().try_fold(Model::unknown(Size::ZERO, frame.length), |sum, part| {
            sum.plus(&part.in_units(scale, frame)?, frame)
        })
    }

    /// As one part whose constant term outweighs all the rest, so that it is never 0.
    pub fn leading(&self, frame: &Frame) -> Result<Part> {
        for at in 0..self.0.len() {
            // An inexact scale cannot be seen to cancel with itself, so its own part is set aside.
            let mut others = self.clone();
            let Part { scale, model } = others.0.remove(at);
            if let Some(others) = tried(others.in_units(&scale, frame))?
                && let model = model.plus(&others, frame)?
                && model.size_of_inverse().is_ok()
            {
                return Ok(Part { scale, model });
            }
        }
        Err(unproved())
    }

    pub fn pow(&self, exponent: &Number, frame: &Frame) -> Result<Self> {
        let Number::Int(times) = exponent else { return self.real_power(exponent, frame) };
        let base = if times.is_negative() { self.inverse(frame)? } else { self.clone() };
        let times = times.abs().to_u64().ok_or_else(unproved)?;
        (0..times.max(1).ilog2()).rev().try_fold(base.clone(), |power, bit| {
            let square = power.times(&power, frame)?;
            if times >> bit & 1 == 1 { square.times(&base, frame) } else { Ok(square) }
        })
    }

    fn inverse(&self, frame: &Frame) -> Result<Self> {
        let Part { scale, model } = self.leading(frame)?;
        let one = Model::polynomial(vec![Number::ONE], frame)?;
        Self::of(scale.inverse()?, one.over(&model, frame)?, frame)
    }

    fn real_power(&self, exponent: &Number, frame: &Frame) -> Result<Self> {
        let part = self.leading(frame)?;
        let (lead, rest) = part.factored(frame)?;
        let model = match exponent.rational() {
            Some(exponent) => rest.power_of_one_plus(&exponent, frame)?,
            None => rest.log_of_one_plus(frame)?.scaled(exponent, frame)?.exp(frame)?,
        };
        let model = model.scaled(&functions::power(&lead, exponent, frame.precision)?, frame)?;
        Self::of(part.scale.pow(exponent, frame.precision)?, model, frame)
    }

    pub fn log(&self, frame: &Frame) -> Result<Self> {
        let part = self.leading(frame)?;
        let (lead, rest) = part.factored(frame)?;
        let Scale { tower, growth, rate, power, logs, alternates: _ } = part.scale;
        let slope = growth.plus(&functions::log(&rate, frame.precision)?)?;
        let constant = functions::log(&lead, frame.precision)?;
        let mut log = Self::of(Scale::ONE, rest.log_of_one_plus(frame)?, frame)?;
        for (factor, degree, logs) in
            [(tower, 1, 1), (slope, 1, 0), (power, 0, 1), (constant, 0, 0)]
        {
            log = log.plus(&Self::monomial(factor, Scale::plain(degree, logs), frame)?, frame)?;
        }
        // log(log(k))/log(k) is below 1/e.
        let share = Self::between(&Number::ZERO, &fraction(3, 8)?, frame)?;
        log.plus(&share.times(&Self::monomial(logs, Scale::plain(0, 1), frame)?, frame)?, frame)
    }

    /// Of a sum of multiples of k*log(k), k and log(k), and a bounded rest.
    pub fn exp(&self, frame: &Frame) -> Result<Self> {
        let mut rest = self.clone();
        let scale = Scale {
            tower: rest.take(1, 1, frame)?,
            growth: rest.take(1, 0, frame)?,
            power: rest.take(0, 1, frame)?,
            ..Scale::ONE
        };
        let model = rest.in_units(&Scale::ONE, frame)?;
        let factor = functions::exp(&model.term(0), frame.precision)?;
        Self::of(scale, model.rest().exp(frame)?.scaled(&factor, frame)?, frame)
    }

    /// Removes the leading term of the part with this scale, and returns its coefficient.
    fn take(&mut self, degree: i64, logs: i64, frame: &Frame) -> Result<Number> {
        let at = self.0.iter().position(|part| part.scale.degree(logs) == Some(degree));
        let Some(Part { scale, model }) = at.map(|at| self.0.remove(at)) else {
            return Ok(Number::ZERO);
        };
        *self = std::mem::take(self).with(Part { scale, model: model.rest() }, frame)?;
        Ok(model.term(0))
    }

    /// The sine and the cosine of `unit` times a bounded expansion. `of_constant` gives those for
    /// its constant term.
    pub fn sin_cos(
        &self,
        unit: &Number,
        of_constant: impl FnOnce(&Number) -> Result<[Number; 2]>,
        frame: &Frame,
    ) -> Result<[Self; 2]> {
        let model = self.in_units(&Scale::ONE, frame)?;
        let [s, c] = of_constant(&model.term(0))?;
        let [sine, cosine] = model.rest().scaled(unit, frame)?.sin_cos(frame)?;
        let mixed = |a: &Number, b: &Number| {
            let model = cosine.scaled(a, frame)?.plus(&sine.scaled(b, frame)?, frame)?;
            Self::of(Scale::ONE, model, frame)
        };
        Ok([mixed(&s, &c)?, mixed(&c, &s.negated()?)?])
    }

    pub fn arctan(&self, frame: &Frame) -> Result<Self> {
        let Some(model) = tried(self.in_units(&Scale::ONE, frame))? else {
            let sign = self.leading(frame)?.sign()?.ok_or_else(unproved)?;
            let right_angle = functions::pi(frame.precision)?.times(&fraction(sign as i64, 2)?)?;
            let small = self.inverse(frame)?.in_units(&Scale::ONE, frame)?;
            require(small.term(0).is(0))?;
            let rest = small.arctan(frame)?.scaled(&Number::small(-1), frame)?;
            return Self::of(Scale::ONE, rest.plus_number(&right_angle, frame)?, frame);
        };
        // arctan(x) = arctan(c) + arctan((x - c)/(1 + c*x)), while that divisor is positive.
        let c = model.term(0);
        let divisor = model.scaled(&c, frame)?.plus_number(&Number::ONE, frame)?;
        let rest = model.rest().over(&divisor, frame)?.arctan(frame)?;
        let angle = functions::arctan(&c, frame.precision)?;
        Self::of(Scale::ONE, rest.plus_number(&angle, frame)?, frame)
    }
}
