//! The expansions of Gamma and of the harmonic numbers at x = a*k + b, for a > 0. On the positive
//! reals, the error of each series is at most its first term that is left out (DLMF 5.11(ii)).

use super::expansion::Expansion;
use super::frame::Frame;
use super::model::Model;
use super::scale::Scale;
use super::size::Size;
use super::{fraction, require};
use crate::failure::Result;
use crate::real::{Number, functions};

/// x, as its two coefficients.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub a: &'a Number,
    pub b: &'a Number,
}

impl Line<'_> {
    /// Gamma(x) is `sqrt(2*Pi)*(a*k)^(x - 1/2)*e^(-a*k)` times the exponential of
    /// `(x - 1/2)*log(1 + b/(a*k)) - b + Sum B(2j)/(2j*(2j - 1)*x^(2j - 1))`.
    pub fn gamma(&self, frame: &Frame) -> Result<Expansion> {
        let (Self { a, b }, precision, half) = (*self, frame.precision, fraction(1, 2)?);
        let shift = vec![Number::ZERO, b.over(&a.times(&frame.n())?)?];
        let log = Model::polynomial(shift, frame)?.log_of_one_plus(frame)?;
        let power = b.minus(&half)?;
        let lead = Line { a, b: &power }.expansion(frame)?;
        let lead = lead.times(&Expansion::of(Scale::ONE, log, frame)?, frame)?;
        let series = self.divided(&self.series(|j| 2 * j * (2 * j - 1), frame)?, frame)?;
        // The constant term of `lead` is b.
        let exponent = lead.in_units(&Scale::ONE, frame)?.rest().plus(&series, frame)?;
        let turn = functions::pi(precision)?.times(&Number::small(2))?;
        let factor = functions::sqrt(&turn, precision)?;
        let factor = factor.times(&functions::power(a, &power, precision)?)?;
        let rate = functions::power(a, a, precision)?;
        let scale = Scale { tower: a.clone(), growth: a.negated()?, rate, power, ..Scale::ONE };
        Expansion::of(scale, exponent.exp(frame)?.scaled(&factor, frame)?, frame)
    }

    /// `log(x) + gamma + 1/(2*x) - Sum B(2j)/(2j*x^(2j))`.
    pub fn harmonic(&self, frame: &Frame) -> Result<Expansion> {
        let series = self.divided(&self.series(|j| -2 * j, frame)?, frame)?;
        let series = self.divided(&series.plus_number(&fraction(1, 2)?, frame)?, frame)?;
        let series = series.plus_number(&functions::euler_gamma(frame.precision)?, frame)?;
        self.expansion(frame)?.log(frame)?.plus(&Expansion::of(Scale::ONE, series, frame)?, frame)
    }

    fn expansion(&self, frame: &Frame) -> Result<Expansion> {
        let model = Model::polynomial(vec![self.a.clone(), self.b.over(&frame.n())?], frame)?;
        Expansion::of(Scale::plain(1, 0), model, frame)
    }

    /// The sum of `B(2j)/(weight(j)*x^(2j - 2))` for j >= 1.
    fn series(&self, weight: fn(i64) -> i64, frame: &Frame) -> Result<Model> {
        let numbers = &frame.bernoulli()?[..=frame.length / 2];
        let term = |j: usize| numbers[j].over(&Number::small(weight(j as i64 + 1)));
        let last = numbers.len() - 1;
        (0..last).rev().try_fold(Model::unknown(Size::of(&term(last)?)?, 0), |sum, j| {
            self.divided(&self.divided(&sum, frame)?, frame)?.plus_number(&term(j)?, frame)
        })
    }

    /// Over x, which is (a*N + b*u)/u. It fails unless x is positive.
    fn divided(&self, model: &Model, frame: &Frame) -> Result<Model> {
        require(self.a.sign()?.is_gt())?;
        let divisor = Model::polynomial(vec![self.a.times(&frame.n())?, self.b.clone()], frame)?;
        model.raised(1, frame)?.over(&divisor, frame)
    }
}
