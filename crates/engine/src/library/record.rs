//! The record that holds all that is known of one built-in name.

use arith::failure::Result;
use arith::math::Primes;
use arith::num::Int;
use arith::real::Number;
use arith::real::analysis::Function;

use super::bounds::Bounds;
use super::machine::{MachineFunction, MachineList, MachineProperty};
use super::wording::Wording;
use crate::eval::{Call, Objects, Value, analysis};
use crate::export::Export;

/// The fields that are an `Option` may be left out of a record. Leaving one out never makes a term
/// wrong: it only costs speed, a proof, a program or a way to say it. [`Wording`] explains those that
/// are text.
pub struct Record<Meaning, Machine> {
    pub names: &'static str,
    pub parameters: &'static str,
    pub doc: &'static str,
    pub examples: &'static str,
    pub meaning: Meaning,
    pub machine: Option<Machine>,
    pub bounds: Option<Bounds>,
    /// With it, the name may stand in a convergent sum, an integral or a root.
    pub analytic: Option<fn(&mut analysis::Call) -> Result<Function>>,
    /// Without it, a statement that has the name gets no program.
    pub export: Option<Export>,
    pub phrases: Option<&'static str>,
    pub link: Option<&'static str>,
    pub convention: Option<&'static str>,
    /// The OEIS keyword of a sequence whose terms are values of this function.
    pub keyword: Option<&'static str>,
    pub facts: Option<&'static [Fact]>,
}

pub type FunctionRecord = Record<Meaning, MachineFunction>;
pub type ListRecord = Record<ListMeaning, MachineList>;

/// Its meaning takes the integer that is tested, and the second argument if there is one.
pub type PropertyRecord =
    Record<fn(&Int, Option<&Int>, &mut Primes) -> Result<bool>, MachineProperty>;

/// How the interpreter computes a function, by the type of its value.
#[derive(Clone, Copy)]
pub enum Meaning {
    Integer(fn(&mut Call) -> Result<Int>),
    Number(fn(&mut Call) -> Result<Number>),
    NumberOrSeries(fn(&mut Call) -> Result<Value>),
}

/// How the interpreter computes a list, by the type of its members.
#[derive(Clone, Copy)]
pub enum ListMeaning {
    Integers(fn(&mut Call) -> Result<Vec<Int>>),
    Values(fn(&mut Call) -> Result<Vec<Value>>),
    /// A class, whose members are lists of the letters that its last argument has, or of numbers.
    Streamed(fn(&mut Call) -> Result<Objects>),
}

/// What the conventions and the plans need to know of a function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// f(-x) = -f(x).
    Odd,
    /// f(-x) = f(x).
    Even,
    /// A bare "Expansion of" that has it is an exponential generating function.
    Transcendental,
    /// It may be written as `sin x` and `sin^2(x)`.
    NeedsNoBrackets,
    /// At `5z` it is its series in z^5.
    ModularForm,
    /// Its series may start at a fractional power, which authors leave out.
    FractionalPowers,
    /// It may take a real number to a complex one.
    ComplexValues,
    /// Of a property: said of a p, it picks out some primes, and does not make p any integer.
    NarrowsPrimes,
    /// Of a list: each member is larger than the one before.
    Increasing,
    /// Of a list: its members are members of its arguments, and so may be lists.
    KeepsMembers,
    /// Of a list: its members are lists of the members of its argument.
    GroupsMembers,
    /// Of a class: each member is a list of lists of letters.
    HasRows,
}

/// Declares an enum with one variant for each record, so that the record is all there is to add.
macro_rules! records {
    (
        $(#[$attribute:meta])*
        $group:ident: $record:ident;
        $($variant:ident {
            names: $names:literal,
            parameters: $parameters:literal,
            doc: $doc:literal,
            examples: $examples:literal,
            meaning: $meaning:expr,
            $($optional:ident: $value:expr,)*
        })*
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $group {
            $($variant,)*
        }

        impl $group {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn record(self) -> &'static $record {
                match self {
                    $(Self::$variant => const {
                        &$record {
                            $($optional: Some($value),)*
                            ..$record::new($names, $parameters, $doc, $examples, $meaning)
                        }
                    },)*
                }
            }
        }

        impl $crate::library::Primitive for $group {
            fn wording(self) -> $crate::library::Wording {
                self.record().wording()
            }
        }
    };
}
pub(super) use records;

impl<Meaning, Machine> Record<Meaning, Machine> {
    pub(super) const fn new(
        names: &'static str,
        parameters: &'static str,
        doc: &'static str,
        examples: &'static str,
        meaning: Meaning,
    ) -> Self {
        Self {
            names,
            parameters,
            doc,
            examples,
            meaning,
            machine: None,
            bounds: None,
            analytic: None,
            export: None,
            phrases: None,
            link: None,
            convention: None,
            keyword: None,
            facts: None,
        }
    }

    pub fn wording(&self) -> Wording {
        let Self { names, parameters, doc, examples, phrases, link, convention, .. } = *self;
        Wording { names, parameters, doc, examples, phrases, link, convention }
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.is_some_and(|facts| facts.contains(&fact))
    }
}
