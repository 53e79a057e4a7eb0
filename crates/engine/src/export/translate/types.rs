//! What is known of a value before the program runs.

use arith::num::Ratio;

/// Each contains those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    #[default]
    Integer,
    Rational,
    /// A program may compute it in floating point.
    Real,
}

/// The default is any integer, which serves for a truth value too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Type {
    /// Of the number, or of the coefficients.
    pub field: Field,
    pub is_series: bool,
    /// A bound from below on a number.
    pub least: Option<i64>,
    /// The number itself, or the constant term of a series.
    pub at_zero: Option<Ratio>,
}

/// An integer that is never below `least`.
pub fn at_least(least: i64) -> Type {
    Type::integer_from(Some(least))
}

impl Type {
    pub fn of(field: Field) -> Self {
        Self { field, ..Self::default() }
    }

    pub fn integer_from(least: Option<i64>) -> Self {
        Self { least, ..Self::default() }
    }

    pub fn series(at_zero: Option<Ratio>) -> Self {
        Self { field: Field::Rational, is_series: true, least: None, at_zero }
    }

    /// That of a real function of this argument.
    pub fn inexact(argument: &Self) -> Self {
        Self { is_series: argument.is_series, ..Self::of(Field::Real) }
    }

    /// What holds for a value that is one or the other.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            field: self.field.max(other.field),
            is_series: self.is_series || other.is_series,
            least: self.least.min(other.least),
            at_zero: self.at_zero.clone().filter(|_| self.at_zero == other.at_zero),
        }
    }

    /// Makes it hold for `seen` too. A bound that falls is dropped, or a recursion would lower it
    /// for ever.
    pub fn widen(&mut self, seen: &Self) {
        let least = self.least.filter(|&least| seen.is_at_least(least));
        *self = Self { least, ..self.or(seen) };
    }

    pub fn is_integer(&self) -> bool {
        self.field == Field::Integer && !self.is_series
    }

    pub fn is_real(&self) -> bool {
        self.field == Field::Real
    }

    pub fn is_at_least(&self, bound: i64) -> bool {
        self.least.is_some_and(|least| least >= bound)
    }

    /// Whether the number, or the constant term of the series, is known to be this.
    pub fn starts_with(&self, value: i64) -> bool {
        self.at_zero.as_ref().and_then(Ratio::small) == Some(value)
    }

    /// Whether it is a series whose constant term may be 0.
    pub fn may_lack_inverse(&self) -> bool {
        self.is_series && self.at_zero.as_ref().is_none_or(Ratio::is_zero)
    }

    /// The value, if it is a number that is written out.
    pub fn constant(&self) -> Option<&Ratio> {
        self.at_zero.as_ref().filter(|_| !self.is_series)
    }
}
