//! What a node stores for one power of x.

use std::sync::Arc;

use super::declined;
use crate::failure::Result;
use crate::num::Ratio;
use crate::real::{Number, Precision, functions};
use crate::series::series_dot::SeriesDot;
use crate::series::{EXACT, Series};

#[derive(Clone, Debug)]
pub enum Coefficient {
    Number(Number),
    /// In a second variable. It is not known to be a constant.
    Series(Arc<Series>),
}

impl Coefficient {
    pub const ZERO: Self = Self::Number(Number::ZERO);
    pub const ONE: Self = Self::Number(Number::ONE);

    /// Whether it is known to be this integer.
    #[inline]
    pub fn is(&self, small: i64) -> bool {
        matches!(self, Self::Number(number) if number.is(small))
    }

    #[inline]
    pub fn into_number(self) -> Result<Number> {
        if let Self::Number(number) = self { Ok(number) } else { Err(declined()) }
    }

    #[inline]
    pub(super) fn number(&self) -> Result<&Number> {
        if let Self::Number(number) = self { Ok(number) } else { Err(declined()) }
    }

    /// As the scale of a [`Part`](super::Part), which has to be rational.
    pub(super) fn fraction(&self) -> Option<&Number> {
        match self {
            Self::Number(number @ (Number::Int(_) | Number::Ratio(_))) => Some(number),
            Self::Number(_) | Self::Series(_) => None,
        }
    }

    /// An interval would tie the graph to one precision, so no node has one.
    #[inline]
    pub(super) fn require_exact(&self) -> Result<()> {
        let is_interval = |number: &Number| matches!(number, Number::Real(_));
        let has_interval = match self {
            Self::Number(number) => is_interval(number),
            Self::Series(series) => series.terms.iter().any(is_interval),
        };
        if has_interval { Err(declined()) } else { Ok(()) }
    }

    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Number(number) => number.heap_bytes(),
            Self::Series(series) => size_of::<Series>() + series.heap_bytes(),
        }
    }

    #[inline]
    pub(super) fn times(&self, factor: &Number) -> Result<Self> {
        self.changed(|number| number.times(factor), |series| series.scaled(factor))
    }

    #[inline]
    pub(super) fn over(&self, divisor: &Number) -> Result<Self> {
        let divide = |number: &Number| number.over(divisor);
        self.changed(divide, |series| series.mapped(divide))
    }

    /// A polynomial that divides it leaves a polynomial.
    pub(super) fn quotient(&self, divisor: &Self) -> Result<Self> {
        match (self, divisor) {
            (_, Self::Number(divisor)) => self.over(divisor),
            (Self::Number(number), Self::Series(divisor)) => {
                of_series(divisor.constant(number.clone()).over(divisor))
            }
            (Self::Series(series), Self::Series(divisor)) => of_series(series.over(divisor)),
        }
    }

    pub(super) fn pow(&self, exponent: &Ratio) -> Result<Self> {
        if self.is(1) {
            return Ok(Self::ONE);
        }
        self.changed(
            |base| functions::power(base, &exponent.clone().into(), Precision::FIRST),
            |base| base.pow(exponent, Precision::FIRST),
        )
    }

    pub(super) fn exp(&self) -> Result<Self> {
        self.changed(|it| functions::exp(it, Precision::FIRST), |it| it.exp(Precision::FIRST))
    }

    pub(super) fn log(&self) -> Result<Self> {
        self.changed(|it| functions::log(it, Precision::FIRST), |it| it.log(Precision::FIRST))
    }

    #[inline]
    fn changed(
        &self,
        number: impl FnOnce(&Number) -> Result<Number>,
        series: impl FnOnce(&Series) -> Result<Series>,
    ) -> Result<Self> {
        match self {
            Self::Number(own) => number(own).map(Self::Number),
            Self::Series(own) => of_series(series(own)),
        }
    }

    /// The total of the sum, plus a number.
    pub(super) fn total(mut sum: SeriesDot, constant: &Number) -> Result<Self> {
        sum.add_constant(constant)?;
        of_series(sum.total())
    }
}

/// What the series lacks, such as more terms or a root of its variable, no caller of the graph can supply.
fn of_series(series: Result<Series>) -> Result<Coefficient> {
    match series {
        Ok(series) if series.fraction.is_zero() => Ok(series.into()),
        Err(failure) if failure.need().is_none() => Err(failure),
        _ => Err(declined()),
    }
}

impl From<Number> for Coefficient {
    #[inline]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Series> for Coefficient {
    fn from(series: Series) -> Self {
        match (&series.terms[..], series.start, series.order) {
            ([], _, EXACT) => Self::ZERO,
            ([constant], 0, EXACT) => Self::Number(constant.clone()),
            _ => Self::Series(Arc::new(series)),
        }
    }
}
