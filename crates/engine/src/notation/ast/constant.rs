//! The syntax of a statement about one real number.

use arith::real::analysis::Which;

use super::{Expr, Part};

#[derive(Clone)]
pub struct Constant {
    pub form: Form,
    /// Those of `X = Y`.
    pub values: Vec<Expr>,
}

/// How the number becomes a sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Digits { base: i64 },
    Developed(Development),
}

/// The ways to take a number apart, other than into digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Development {
    ContinuedFraction,
    /// Of the convergents of the continued fraction.
    Numerators,
    Denominators,
    Engel,
    Pierce,
    Factorial,
}

/// What is done with a function of a variable. Its arguments are the two ends of that variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Analysis {
    Integral,
    /// At infinity, through the integers.
    Limit,
    /// Strictly between the ends.
    Root(Which),
}

impl Constant {
    pub fn roots(&self) -> Vec<Part<'_>> {
        self.values.iter().map(Part::from).collect()
    }
}

impl Development {
    /// The words that head it.
    pub fn words(self) -> &'static str {
        match self {
            Self::ContinuedFraction => "Continued fraction for",
            Self::Numerators => "Numerators of convergents to",
            Self::Denominators => "Denominators of convergents to",
            Self::Engel => "Engel expansion of",
            Self::Pierce => "Pierce expansion of",
            Self::Factorial => "Factorial expansion of",
        }
    }

    /// The OEIS keyword of such a sequence.
    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Self::ContinuedFraction => Some("cofr"),
            Self::Numerators | Self::Denominators => Some("frac"),
            Self::Engel | Self::Pierce | Self::Factorial => None,
        }
    }

    pub fn usual_offset(self) -> i64 {
        match self {
            Self::ContinuedFraction | Self::Numerators | Self::Denominators => 0,
            Self::Engel | Self::Pierce | Self::Factorial => 1,
        }
    }
}
