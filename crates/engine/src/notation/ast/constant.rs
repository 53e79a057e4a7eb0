//! The syntax of a statement about one real number.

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
    ContinuedFraction,
}

/// What is done with a function of a real variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Analysis {
    /// Its arguments are the two ends.
    Integral,
}

impl Constant {
    pub fn roots(&self) -> Vec<Part<'_>> {
        self.values.iter().map(Part::from).collect()
    }
}
