//! The built-in names. Each has one home: a record in `primitives`, or an entry in `prelude` if
//! it can be written in the notation. The parser, the interpreter, the bounds, the evaluator on
//! machine integers, the export and the manual all take what they need from there.

mod analytic;
mod bounds;
mod lexicon;
pub(crate) mod machine;
mod names;
mod prelude;
mod primitives;
mod record;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use bounds::Bounds;
pub(crate) use lexicon::{Lexeme, Sense, lexicon, listing_of, words_of};
pub(crate) use names::{
    constant_named, constant_of_entry, constant_phrases, depth_of_parameter, function_names,
    function_phrases, functions_named, is_elementary, list_called, lists_named, needs_no_brackets,
};
pub use prelude::{Entry, EntryKind};
pub use primitives::{
    Counting, Elementary, ListFunction, OfAutomata, OfFactors, OfIntegers, OfLists, OfSeries,
    Property, Rounding,
};
pub(crate) use record::{Fact, FunctionRecord, ListMeaning, Meaning};
pub use wording::Wording;
pub(crate) use wording::usual;

/// Where a built-in name is defined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home<P> {
    Primitive(P),
    Prelude(&'static Entry),
}

/// A name that has a record in Rust.
pub trait Primitive: Copy {
    fn wording(self) -> Wording;
}

impl<P: Primitive> Home<P> {
    pub fn wording(self) -> Wording {
        match self {
            Self::Primitive(primitive) => primitive.wording(),
            Self::Prelude(entry) => entry.wording,
        }
    }
}

/// A function or a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Rounding(Rounding),
    Elementary(Elementary),
    Series(OfSeries),
    Counting(Counting),
    Factors(OfFactors),
    Integers(OfIntegers),
    Lists(OfLists),
    Automata(OfAutomata),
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
            .chain(group(OfLists::ALL, Self::Lists))
            .chain(group(OfAutomata::ALL, Self::Automata))
    }

    pub(crate) fn record(self) -> &'static FunctionRecord {
        match self {
            Self::Rounding(function) => function.record(),
            Self::Elementary(function) => function.record(),
            Self::Series(function) => function.record(),
            Self::Counting(function) => function.record(),
            Self::Factors(function) => function.record(),
            Self::Integers(function) => function.record(),
            Self::Lists(function) => function.record(),
            Self::Automata(function) => function.record(),
        }
    }

    pub fn name(self) -> &'static str {
        usual(self.record().names)
    }

    pub(crate) fn has(self, fact: Fact) -> bool {
        self.record().has(fact)
    }

    /// The OEIS keyword of a sequence whose terms are values of this function.
    pub fn keyword(self) -> Option<&'static str> {
        self.record().keyword
    }

    /// Whether a helper that calls it does enough work for its values to be kept.
    pub(crate) fn is_costly(self) -> bool {
        match self {
            Self::Counting(_) | Self::Factors(_) | Self::Lists(_) | Self::Automata(_) => true,
            Self::Rounding(_) | Self::Elementary(_) | Self::Series(_) | Self::Integers(_) => false,
        }
    }
}

impl Primitive for Builtin {
    fn wording(self) -> Wording {
        self.record().wording()
    }
}

impl Home<ListFunction> {
    /// Of its value, if its first argument has this depth. `last` gives that of the last of several.
    pub fn depth(self, first: usize, last: impl FnOnce() -> Option<usize>) -> usize {
        match self {
            Self::Primitive(class) if class.is_class() => {
                last().unwrap_or(first).max(1) + 1 + usize::from(class.record().has(Fact::HasRows))
            }
            Self::Primitive(list) if list.record().has(Fact::KeepsMembers) => first.max(1),
            Self::Primitive(list) if list.record().has(Fact::GroupsMembers) => first.max(1) + 1,
            Self::Primitive(_) => 1,
            Self::Prelude(entry) => entry.depth,
        }
    }
}

impl ListFunction {
    pub(crate) fn is_increasing(self) -> bool {
        self.record().has(Fact::Increasing)
    }

    /// Whether it is a class of objects, such as the partitions of n.
    pub fn is_class(self) -> bool {
        matches!(self.record().meaning, ListMeaning::Streamed(_))
    }

    /// Whether its members are integers, whatever its arguments.
    pub fn gives_integers(self) -> bool {
        matches!(self.record().meaning, ListMeaning::Integers(_))
    }

    pub fn name(self) -> &'static str {
        usual(self.record().names)
    }
}
