//! Functions of a series. Each comes from its differential equation, in time proportional to the
//! length times the number of nonzero terms.

use super::{Dot, EXACT, Series, fractional, index};
use crate::failure::{Failure, Need, Result};
use crate::num::{Int, Ratio, ToIndex};
use crate::real::{Number, Precision, functions};

impl Series {
    /// J. C. P. Miller's recurrence (Knuth, TAOCP 2, 4.7).
    pub fn pow(&self, exponent: &Ratio, precision: Precision) -> Result<Self> {
        match exponent.small() {
            Some(0) => return Ok(self.constant(Number::ONE)),
            Some(1) => return Ok(self.clone()),
            Some(2) => return self.times(self),
            _ => {}
        }
        if self.terms.is_empty() && exponent.sign().is_gt() {
            let order =
                (&self.lowest_power() * exponent).floor().clamped().clamp(-super::FAR, super::FAR);
            return Ok(Self::unknown(
                if self.order == EXACT { EXACT } else { order },
                self.room.clone(),
            ));
        }
        let lead = self.require_leading()?;
        let full = match (self.terms.len() - 1, exponent.integer().and_then(Int::to_u64)) {
            (0, _) => 1,
            (degree, Some(times)) => degree.saturating_mul(times.index()).saturating_add(1),
            (_, None) => usize::MAX,
        };
        let (count, known) = self.extent(full, self.known());
        let (top, bottom) = (exponent.numerator(), exponent.denominator());
        let rest = &self.nonzero()[1..];
        let terms = self.recurrence(count, |earlier| match earlier.len() {
            0 => functions::power(lead, &exponent.clone().into(), precision),
            m => {
                let weight = |k: usize| Some(&(top * k as i64) - &(bottom * (m - k) as i64));
                Dot::against(rest, earlier, weight)?.over(&lead.times(&(bottom * m as i64).into())?)
            }
        })?;
        Self::new(terms, 0, known, self.room.clone()).shifted(&(&self.lowest_power() * exponent))
    }

    pub fn exp(&self, precision: Precision) -> Result<Self> {
        let (constant, slope, count) = self.parts()?;
        let slope = slope.by_power();
        let terms = self.recurrence(count, |earlier| match earlier.len() {
            0 => Ok(Number::ONE),
            m => Dot::against(&slope, earlier, |_| None)?.over(&index(m)),
        })?;
        Self::new(terms, 0, count as i64, self.room.clone())
            .scaled(&functions::exp(&constant, precision)?)
    }

    pub fn log(&self, precision: Precision) -> Result<Self> {
        let constant = self.require_leading()?;
        if !self.lowest_power().is_zero() {
            return Err(Failure::unable(
                "the logarithm has no power series here: its argument is 0 or has a pole at 0",
            ));
        }
        let rest = self.derivative()?.over(self)?.integral()?;
        rest.plus(&self.constant(functions::log(constant, precision)?))
    }

    pub fn sin_cos(&self, precision: Precision) -> Result<[Self; 2]> {
        let (constant, slope, count) = self.parts()?;
        let slope = slope.by_power();
        let [sine, cosine] = functions::sin_cos(&constant, precision)?;
        let (mut sine, mut cosine, mut bytes) = (vec![sine], vec![cosine], 0);
        for m in 1..count {
            let next = |other: &[Number]| Dot::against(&slope, other, |_| None)?.over(&index(m));
            let (of_sine, of_cosine) = (next(&cosine)?, next(&sine)?.negated()?);
            self.room.admit(&of_sine, &mut bytes)?;
            self.room.admit(&of_cosine, &mut bytes)?;
            sine.push(of_sine);
            cosine.push(of_cosine);
        }
        Ok([sine, cosine].map(|terms| Self::new(terms, 0, count as i64, self.room.clone())))
    }

    pub fn arctan(&self, precision: Precision) -> Result<Self> {
        let (constant, ..) = self.parts()?;
        let divisor = self.times(self)?.plus(&self.constant(Number::ONE))?;
        let rest = self.derivative()?.over(&divisor)?.integral()?;
        rest.plus(&self.constant(functions::arctan(&constant, precision)?))
    }

    /// The W with W exp(W) = self, by Newton's method, which doubles the terms that are right.
    pub fn lambert_w(&self, precision: Precision) -> Result<Self> {
        let (constant, _, count) = self.parts()?;
        if !constant.is(0) {
            return Err(Failure::unable(
                "LambertW is computed only of a series with no constant term",
            ));
        }
        let (mut w, mut right) = (Self::unknown(1, self.room.clone()), 1);
        while right < count {
            let guess = w.polynomial(right as i64);
            right = count.min(2 * right);
            let guess = guess.truncated(right as i64);
            let excess = guess.minus(&self.over(&guess.exp(precision)?)?)?;
            w = guess.minus(&excess.over(&guess.plus(&self.constant(Number::ONE))?)?)?;
        }
        Ok(w)
    }

    pub fn derivative(&self) -> Result<Self> {
        self.weighted(Number::times)?.shifted(&Ratio::whole(-1))
    }

    /// From 0.
    pub fn integral(&self) -> Result<Self> {
        let raised = self.clone().shifted(&Ratio::ONE)?;
        raised.weighted(|term, power| if term.is(0) { Ok(Number::ZERO) } else { term.over(power) })
    }

    /// Combines each term with its exponent.
    fn weighted(&self, combine: fn(&Number, &Number) -> Result<Number>) -> Result<Self> {
        let lowest = Number::from(self.lowest_power());
        let terms =
            self.terms.iter().enumerate().map(|(i, term)| combine(term, &lowest.plus(&index(i))?));
        Ok(self.like(terms.collect::<Result<_>>()?, self.start, self.order))
    }

    /// The constant term, x times the derivative, and how many terms of a function are known.
    fn parts(&self) -> Result<(Number, Self, usize)> {
        if self.start < 0 && !self.terms.is_empty() {
            return Err(Failure::unable(
                "this function has no power series here: its argument has a pole at 0",
            ));
        }
        if !self.fraction.is_zero() {
            return Err(fractional(&self.fraction));
        }
        let unknown =
            || Failure::needing(Need::Length, "cannot find the constant term of this series");
        let constant = self.get(0).ok_or_else(unknown)?.clone();
        Ok((
            constant,
            self.weighted(Number::times)?,
            self.order.min(self.room.length as i64).index(),
        ))
    }

    /// The nonzero terms of a series with no pole, each with its exponent.
    fn by_power(&self) -> Vec<(usize, &Number)> {
        self.nonzero()
            .into_iter()
            .map(|(i, term)| (i.saturating_add(self.start.index()), term))
            .collect()
    }
}
