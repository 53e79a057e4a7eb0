//! A number, a power series or a list, with the arithmetic that the first two share.

use std::fmt;
use std::sync::Arc;

use arith::failure::{Failure, Result};
use arith::num::{Budget, Int};
use arith::real::{Number, Precision, functions};
use arith::series::{Room, Series};

use super::Items;
use super::nested::{Nested, unable};

#[derive(Clone, Debug)]
pub enum Value {
    Number(Number),
    Series(Arc<Series>),
    Nested(Arc<Nested>),
    List(Items),
}

impl Value {
    pub const fn small(small: i64) -> Self {
        Self::Number(Number::small(small))
    }

    #[inline]
    pub fn into_number(self) -> Result<Number> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Series(_) | Self::Nested(_) => {
                Err(Failure::unable("a number is needed here, not a power series"))
            }
            Self::List(_) => Err(not_a_number()),
        }
    }

    pub fn to_series(&self, room: Room) -> Result<Arc<Series>> {
        match self {
            Self::Number(number) => Ok(Arc::new(Series::monomial(number.clone(), 0, room))),
            Self::Series(series) => Ok(series.clone()),
            Self::Nested(_) => Err(unable("this")),
            Self::List(_) => Err(not_a_number()),
        }
    }

    /// In any number of variables.
    pub fn is_series(&self) -> bool {
        matches!(self, Self::Series(_) | Self::Nested(_))
    }

    #[inline(always)]
    fn combine(
        &self,
        other: &Self,
        numbers: impl FnOnce(&Number, &Number) -> Result<Number>,
        series: fn(&Series, &Series) -> Result<Series>,
        nested: fn(&Nested, &Nested) -> Result<Nested>,
    ) -> Result<Self> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => numbers(a, b).map(Self::Number),
            (Self::List(_), _) | (_, Self::List(_)) => Err(not_a_number()),
            (Self::Series(model), Self::Number(_) | Self::Series(_))
            | (Self::Number(_), Self::Series(model)) => {
                series(&*self.to_series(model.room())?, &*other.to_series(model.room())?)
                    .map(Self::from)
            }
            (Self::Nested(_), _) | (_, Self::Nested(_)) => {
                let [first, second] = Nested::pair(self, other).ok_or_else(not_a_number)?;
                nested(&first, &second).map(Self::from)
            }
        }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Result<Self> {
        self.combine(other, Number::plus, Series::plus, Nested::plus)
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.combine(other, Number::minus, Series::minus, Nested::minus)
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Result<Self> {
        self.combine(other, Number::times, Series::times, Nested::times)
    }

    #[inline]
    pub fn over(&self, divisor: &Self) -> Result<Self> {
        self.combine(divisor, Number::over, Series::over, Nested::over)
    }

    /// As `plus`, or `minus` if it is the inverse.
    #[inline]
    pub fn sum_within(&self, other: &Self, is_inverse: bool, budget: &Budget) -> Result<Self> {
        match is_inverse {
            false => {
                self.combine(other, |a, b| a.plus_within(b, budget), Series::plus, Nested::plus)
            }
            true => {
                self.combine(other, |a, b| a.minus_within(b, budget), Series::minus, Nested::minus)
            }
        }
    }

    /// As `times`, or `over` if it is the inverse.
    #[inline]
    pub fn product_within(&self, other: &Self, is_inverse: bool, budget: &Budget) -> Result<Self> {
        match is_inverse {
            false => {
                self.combine(other, |a, b| a.times_within(b, budget), Series::times, Nested::times)
            }
            true => {
                self.combine(other, |a, b| a.over_within(b, budget), Series::over, Nested::over)
            }
        }
    }

    pub fn pow(&self, exponent: &Self, precision: Precision) -> Result<Self> {
        match (self, exponent) {
            (Self::Number(base), Self::Number(exponent)) => {
                functions::power(base, exponent, precision).map(Self::Number)
            }
            (Self::Series(base), Self::Number(exponent))
                if let Some(exponent) = exponent.rational() =>
            {
                base.pow(&exponent, precision).map(Self::from)
            }
            (Self::Nested(base), Self::Number(exponent))
                if let Some(exponent) = exponent.rational() =>
            {
                base.pow(&exponent, precision).map(Self::from)
            }
            _ => self.log(precision)?.times(exponent)?.exp(precision),
        }
    }

    pub fn exp(&self, precision: Precision) -> Result<Self> {
        self.apply(functions::exp, Series::exp, Nested::exp, precision)
    }

    pub fn log(&self, precision: Precision) -> Result<Self> {
        self.apply(functions::log, Series::log, Nested::log, precision)
    }

    pub fn arctan(&self, precision: Precision) -> Result<Self> {
        self.apply(functions::arctan, Series::arctan, |_, _| Err(unable("arctan")), precision)
    }

    pub fn sin_cos(&self, precision: Precision) -> Result<[Self; 2]> {
        Ok(match self {
            Self::Number(number) => functions::sin_cos(number, precision)?.map(Self::Number),
            Self::Series(series) => series.sin_cos(precision)?.map(Self::from),
            Self::Nested(_) => return Err(unable("a trigonometric function")),
            Self::List(_) => return Err(not_a_number()),
        })
    }

    fn apply(
        &self,
        of_number: fn(&Number, Precision) -> Result<Number>,
        of_series: fn(&Series, Precision) -> Result<Series>,
        of_nested: fn(&Nested, Precision) -> Result<Nested>,
        precision: Precision,
    ) -> Result<Self> {
        match self {
            Self::Number(number) => of_number(number, precision).map(Self::Number),
            Self::Series(series) => of_series(series, precision).map(Self::from),
            Self::Nested(series) => of_nested(series, precision).map(Self::from),
            Self::List(_) => Err(not_a_number()),
        }
    }

    /// Whether it has no interval in it.
    pub fn is_exact(&self) -> bool {
        let is_exact = |number: &Number| !matches!(number, Number::Real(_));
        match self {
            Self::Number(number) => is_exact(number),
            Self::Series(series) => {
                series.powers().filter_map(|power| series.get(power)).all(is_exact)
            }
            Self::Nested(series) => series.terms().iter().all(Self::is_exact),
            Self::List(list) => list.iter().all(Self::is_exact),
        }
    }

    /// For a number or a list.
    pub fn depends_on_precision(&self) -> bool {
        match self {
            Self::Number(number) => number.precision().is_some(),
            Self::Series(_) | Self::Nested(_) => true,
            Self::List(list) => list.iter().any(Self::depends_on_precision),
        }
    }

    /// Whether it is known not to be 0.
    pub fn is_nonzero(&self) -> bool {
        let is_nonzero = |number: &Number| match number {
            Number::Real(_) => number.sign().is_ok_and(|sign| sign.is_ne()),
            exact => !exact.is(0),
        };
        match self {
            Self::Number(number) => is_nonzero(number),
            Self::Series(series) => {
                series.powers().filter_map(|power| series.get(power)).any(is_nonzero)
            }
            Self::Nested(series) => series.terms().iter().any(Self::is_nonzero),
            Self::List(_) => true,
        }
    }
}

fn not_a_number() -> Failure {
    Failure::unable("a number is needed here, not a list")
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Int> for Value {
    #[inline]
    fn from(n: Int) -> Self {
        Self::Number(n.into())
    }
}

impl From<Series> for Value {
    fn from(series: Series) -> Self {
        Self::Series(Arc::new(series))
    }
}

impl From<Nested> for Value {
    fn from(series: Nested) -> Self {
        Self::Nested(Arc::new(series))
    }
}

/// For a message, so a long list is cut short.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Series(_) | Self::Nested(_) => write!(f, "a series"),
            Self::List(list) if list.bytes() > 12 * size_of::<Self>() => write!(f, "a list"),
            Self::List(list) => {
                write!(f, "[{}]", Vec::from_iter(list.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}
