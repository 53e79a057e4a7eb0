//! Taylor models: a polynomial in u, and a bound on what it leaves out for 0 < u <= 1.

use super::frame::Frame;
use super::size::Size;
use super::{require, unproved};
use crate::failure::Result;
use crate::num::Ratio;
use crate::real::Number;
use crate::series::{Room, Series};

/// So many terms stay exact if they can, which lets them cancel.
const EXACT_TERMS: usize = 8;

/// `terms[0] + terms[1]*u + ...`, give or take `error*u^order`.
#[derive(Clone)]
pub struct Model {
    pub terms: Vec<Number>,
    pub error: Size,
    pub order: usize,
}

impl Model {
    /// Terms past the length of the frame go into the error.
    fn new(mut terms: Vec<Number>, errors: &[(Size, usize)], frame: &Frame) -> Result<Self> {
        let dropped = total(&terms.split_off(terms.len().min(frame.length)))?;
        while terms.pop_if(|term| term.is(0)).is_some() {}
        for term in terms.iter_mut().skip(EXACT_TERMS) {
            *term = frame.inexact(term)?;
        }
        let errors = errors.iter().filter(|(error, _)| !error.is_zero());
        let error = errors.clone().map(|&(error, _)| error).sum::<Size>() + dropped;
        let order = errors.map(|&(_, order)| order).fold(frame.length, usize::min);
        Ok(Self { terms, error, order })
    }

    pub fn polynomial(terms: Vec<Number>, frame: &Frame) -> Result<Self> {
        Self::new(terms, &[], frame)
    }

    pub fn unknown(error: Size, order: usize) -> Self {
        Self { terms: Vec::new(), error, order }
    }

    pub fn term(&self, position: usize) -> Number {
        self.terms.get(position).cloned().unwrap_or(Number::ZERO)
    }

    /// A bound on its values.
    pub fn size(&self) -> Result<Size> {
        Ok(total(&self.terms)? + self.error)
    }

    /// Without its constant term.
    pub fn rest(&self) -> Self {
        let mut rest = self.clone();
        rest.terms.iter_mut().take(1).for_each(|constant| *constant = Number::ZERO);
        rest
    }

    /// A bound on its reciprocal. If there is one, the model has the sign of its constant term.
    pub fn size_of_inverse(&self) -> Result<Size> {
        require(!self.term(0).is(0))?;
        let inverse = Size::of_inverse(&self.term(0))?;
        Ok(inverse * (inverse * self.rest().size()?).geometric()?)
    }

    pub fn plus(&self, other: &Self, frame: &Frame) -> Result<Self> {
        let places = 0..self.terms.len().max(other.terms.len());
        let terms = places.map(|i| self.term(i).plus(&other.term(i))).collect::<Result<_>>()?;
        Self::new(terms, &[(self.error, self.order), (other.error, other.order)], frame)
    }

    pub fn plus_number(&self, constant: &Number, frame: &Frame) -> Result<Self> {
        self.plus(&Self::polynomial(vec![constant.clone()], frame)?, frame)
    }

    pub fn scaled(&self, factor: &Number, frame: &Frame) -> Result<Self> {
        let terms = self.terms.iter().map(|term| term.times(factor)).collect::<Result<_>>()?;
        Self::new(terms, &[(self.error * Size::of(factor)?, self.order)], frame)
    }

    /// Times u^places.
    pub fn raised(&self, places: usize, frame: &Frame) -> Result<Self> {
        let places = places.min(frame.length);
        let terms = [vec![Number::ZERO; places], self.terms.clone()].concat();
        Self::new(terms, &[(self.error, self.order + places)], frame)
    }

    /// Divides it by the highest power of u that it is known to have, and returns that power.
    pub fn lower(&mut self) -> usize {
        let zeros = self.terms.iter().position(|term| !term.is(0)).unwrap_or(usize::MAX);
        let places = zeros.min(self.order);
        self.terms.drain(..places.min(self.terms.len()));
        if !self.error.is_zero() {
            self.order -= places;
        }
        places
    }

    pub fn times(&self, other: &Self, frame: &Frame) -> Result<Self> {
        let product = self.series(frame).times(&other.series(frame))?;
        let errors = [
            (self.error * other.size()?, self.order),
            (other.error * total(&self.terms)?, other.order),
            (overflow(&self.terms, &other.terms, frame)?, frame.length),
        ];
        Self::new(terms_of(&product, frame)?, &errors, frame)
    }

    /// The error is the remainder of the division, over the least value of the divisor.
    pub fn over(&self, divisor: &Self, frame: &Frame) -> Result<Self> {
        let inverse = divisor.size_of_inverse()?;
        let terms = terms_of(&self.series(frame).over(&divisor.series(frame))?, frame)?;
        let errors = [
            (self.error * inverse, self.order),
            (divisor.error * total(&terms)? * inverse, divisor.order),
            (overflow(&terms, &divisor.terms, frame)? * inverse, frame.length),
        ];
        Self::new(terms, &errors, frame)
    }

    /// Of a model with no constant term, as are the functions below. Each solves a differential
    /// equation, which its series misses only by the overflow of a product. That bounds the error.
    pub fn exp(&self, frame: &Frame) -> Result<Self> {
        let terms = terms_of(&self.series(frame).exp(frame.precision)?, frame)?;
        let most = self.size()?.exp();
        let left_out = overflow(&self.terms, &terms, frame)? * most * most;
        self.composed(terms, left_out, most, frame)
    }

    pub fn sin_cos(&self, frame: &Frame) -> Result<[Self; 2]> {
        let [sine, cosine] = self.series(frame).sin_cos(frame.precision)?;
        let (sine, cosine) = (terms_of(&sine, frame)?, terms_of(&cosine, frame)?);
        let left_out =
            overflow(&self.terms, &sine, frame)? + overflow(&self.terms, &cosine, frame)?;
        let composed = |terms| self.composed(terms, left_out, Size::ONE, frame);
        Ok([composed(sine)?, composed(cosine)?])
    }

    pub fn arctan(&self, frame: &Frame) -> Result<Self> {
        // Past this size, rounding errors would grow from term to term.
        self.size()?.geometric()?;
        let terms = terms_of(&self.series(frame).arctan(frame.precision)?, frame)?;
        let square = terms_of(&self.series(frame).times(&self.series(frame))?, frame)?;
        let left_out = overflow(&terms, &square, frame)?
            + total(&terms)? * overflow(&self.terms, &self.terms, frame)?;
        self.composed(terms, left_out, Size::ONE, frame)
    }

    /// log(1 + x).
    pub fn log_of_one_plus(&self, frame: &Frame) -> Result<Self> {
        let inverse = self.size()?.geometric()?;
        let log = self.plus_number(&Number::ONE, frame)?.series(frame).log(frame.precision)?;
        let terms = terms_of(&log, frame)?;
        let left_out = overflow(&terms, &self.terms, frame)? * inverse;
        self.composed(terms, left_out, inverse, frame)
    }

    /// (1 + x)^exponent.
    pub fn power_of_one_plus(&self, exponent: &Ratio, frame: &Frame) -> Result<Self> {
        let (size, times) = (self.size()?, Size::of(&exponent.clone().into())?);
        let inverse = size.geometric()?;
        // It bounds the power and its reciprocal, since size*inverse bounds the logarithm.
        let most = (times * size * inverse).exp();
        let base = self.plus_number(&Number::ONE, frame)?.series(frame);
        let terms = terms_of(&base.pow(exponent, frame.precision)?, frame)?;
        let missed = overflow(&terms, &self.terms, frame)? * (Size::ONE + times);
        self.composed(terms, missed * most * most * inverse, times * most * inverse, frame)
    }

    /// `terms` are those of a function of the polynomial, whose slope is at most `steepness`.
    fn composed(
        &self,
        terms: Vec<Number>,
        left_out: Size,
        steepness: Size,
        frame: &Frame,
    ) -> Result<Self> {
        Self::new(terms, &[(self.error * steepness, self.order), (left_out, frame.length)], frame)
    }

    fn series(&self, frame: &Frame) -> Series {
        let room = Room { length: frame.length, budget: frame.budget.clone() };
        Series::new(self.terms.clone(), 0, frame.length as i64, room)
    }
}

fn terms_of(series: &Series, frame: &Frame) -> Result<Vec<Number>> {
    (0..frame.length as i64).map(|i| series.get(i).cloned().ok_or_else(unproved)).collect()
}

fn total(terms: &[Number]) -> Result<Size> {
    terms.iter().map(Size::of).sum()
}

/// A bound on the terms of a product that are past the length of the frame.
fn overflow(a: &[Number], b: &[Number], frame: &Frame) -> Result<Size> {
    let (mut far, mut overflow) = (Size::ZERO, Size::ZERO);
    for (i, term) in a.iter().enumerate().skip(1) {
        far = far + b.get(frame.length - i).map_or(Ok(Size::ZERO), Size::of)?;
        overflow = overflow + far * Size::of(term)?;
    }
    Ok(overflow)
}
