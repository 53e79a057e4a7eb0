//! One series put into another, and the inverse of that.

use super::{Dot, EXACT, FAR, Series, ZERO, fractional, index};
use crate::failure::{Failure, Need, Result};
use crate::num::ToIndex;
use crate::real::{Number, Precision};

impl Series {
    /// self(inner).
    ///
    /// # Complexity
    /// Linear if `inner` is a monomial; otherwise one multiplication of series for each term.
    pub fn at(&self, inner: &Self, precision: Precision) -> Result<Self> {
        if !inner.fraction.is_zero() {
            return Err(fractional(&inner.fraction));
        }
        let step = inner.start.min(FAR);
        if step < 1 {
            let message = "a series can be taken only at a series with no constant term";
            let is_vague = inner.terms.is_empty();
            return Err(if is_vague {
                Failure::needing(Need::Length, message)
            } else {
                Failure::unable(message)
            });
        }
        if self.start == EXACT {
            return Ok(self.clone());
        }
        let length = inner.room.length as i64;
        let count = self.terms.len().min(inner.room.length.div_ceil(step.index()));
        let order = match self.known() {
            EXACT if count == self.terms.len() => EXACT,
            known => known.saturating_mul(step).min(length),
        };
        let mut sum = Self::unknown(order, inner.room.clone());
        if let ([scale], EXACT) = (&inner.terms[..], inner.order) {
            let (mut spread, mut power, mut bytes) = (Vec::new(), Number::ONE, 0);
            for (i, term) in self.terms[..count].iter().enumerate() {
                spread.resize(i.saturating_mul(step.index()), Number::ZERO);
                let scaled = term.times(&power)?;
                inner.room.admit(&scaled, &mut bytes)?;
                spread.push(scaled);
                power = power.times(scale)?;
            }
            sum = Self::new(spread, 0, order, inner.room.clone());
        } else {
            let mut power = inner.constant(Number::ONE);
            for term in &self.terms[..count] {
                sum = sum.plus(&power.scaled(term)?)?;
                power = power.times(inner)?.truncated(length);
            }
        }
        sum.times(&inner.pow(&self.lowest_power(), precision)?)
    }

    /// The g with self(g(x)) = x. By Lagrange, [x^n] g = [x^(n-1)] (x/self)^n / n; each power is
    /// split into a small and a large one (Johansson, 2015).
    ///
    /// # Complexity
    /// 2 sqrt(N) multiplications of series.
    pub fn reversion(&self) -> Result<Self> {
        self.require_leading()?;
        if self.lowest_power().small() != Some(1) {
            return Err(Failure::unable(
                "only a series that starts with a multiple of x has a reversion",
            ));
        }
        let base = Self::monomial(Number::ONE, 1, self.room.clone()).over(self)?;
        let count = base.order.min(self.room.length as i64).index();
        let mut small = vec![base.clone()];
        for i in 1..count.isqrt() {
            small.push(small[i - 1].times(&base)?);
        }
        let (mut large, mut terms) = (self.constant(Number::ONE), Vec::new());
        for (n, power) in (1..=count).zip(small.iter().cycle()) {
            let mut dot = Dot::default();
            for (k, term) in large.terms.iter().enumerate().take(n) {
                dot.add(term, power.terms.get(n - 1 - k).unwrap_or(&ZERO))?;
            }
            terms.push(dot.total()?.over(&index(n))?);
            if n % small.len() == 0 && n < count {
                large = large.times(power)?;
            }
        }
        Ok(Self::new(terms, 1, count as i64 + 1, self.room.clone()))
    }
}
