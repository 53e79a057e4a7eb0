//! The built-in names. Each has one record, from which the parser, the interpreter, the bounds, the
//! evaluator on machine integers, the export and the manual all take what they need.

mod bounds;
pub(crate) mod machine;
mod names;
mod primitives;
mod record;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use bounds::Bounds;
pub(crate) use names::{constant_named, function_names, functions_named, lists_named};
pub use primitives::{
    Counting, Elementary, ListFunction, OfFactors, OfIntegers, OfSeries, Property, Rounding,
};
pub(crate) use record::{Fact, FunctionRecord, Meaning};
pub(crate) use wording::{Wording, usual};

/// A function or a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Rounding(Rounding),
    Elementary(Elementary),
    Series(OfSeries),
    Counting(Counting),
    Factors(OfFactors),
    Integers(OfIntegers),
}

impl Builtin {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        fn group<T: Copy>(all: &[T], wrap: fn(T) -> Builtin) -> impl Iterator<Item = Builtin> {
            all.iter().copied().map(wrap)
        }
        group(Rounding::ALL, Self::Rounding)
            .chain(group(Elementary::ALL, Self::Elementary))
            .chain(group(OfSeries::ALL, Self::Series))
            .chain(group(Counting::ALL, Self::Counting))
            .chain(group(OfFactors::ALL, Self::Factors))
            .chain(group(OfIntegers::ALL, Self::Integers))
    }

    pub(crate) fn record(self) -> &'static FunctionRecord {
        match self {
            Self::Rounding(function) => function.record(),
            Self::Elementary(function) => function.record(),
            Self::Series(function) => function.record(),
            Self::Counting(function) => function.record(),
            Self::Factors(function) => function.record(),
            Self::Integers(function) => function.record(),
        }
    }

    pub fn name(self) -> &'static str {
        usual(self.record().names)
    }

    /// The OEIS keyword of a sequence whose terms are values of this function.
    pub fn keyword(self) -> Option<&'static str> {
        self.record().keyword
    }

    /// Whether a helper that calls it does enough work for its values to be kept.
    pub(crate) fn is_costly(self) -> bool {
        match self {
            Self::Counting(_) | Self::Factors(_) => true,
            Self::Rounding(_) | Self::Elementary(_) | Self::Series(_) | Self::Integers(_) => false,
        }
    }
}

impl ListFunction {
    pub fn name(self) -> &'static str {
        usual(self.record().names)
    }
}
