//! What a sequence is made from, for work that needs its rules and not only its terms.

use std::sync::Arc;

use arith::context::Context;
use arith::error::Result;
use terms::sequence::{Listed, Renumbered, Sequence};

use super::{Boom, Formula, TakeEnds, standalone};

/// A sequence that can say what it is made from.
pub trait Defined: Sequence {
    fn source(&self) -> Source<'_>;

    /// The same terms in the rows that only the name of their entry shows, and a note that says so.
    fn as_table(&self) -> Option<(Arc<dyn Defined>, &'static str)> {
        None
    }
}

pub enum Source<'a> {
    Formula(&'a Formula),
    /// A family whose rule can be written in the notation, as this statement.
    Stated(String),
    Boom(&'a Boom),
    TakeEnds(&'a TakeEnds),
    /// The values of this sequence, under other indices.
    Renumbered(&'a dyn Defined),
    Listed(&'a Listed),
    /// Terms that are read from files as they are wanted, such as the shards of a run.
    Files,
}

/// What reading a definition takes from outside it.
pub trait Resolver {
    /// The sequence that it refers to by this name.
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>>;

    /// For the work that reading takes, such as finding an offset.
    fn context(&self) -> Context;
}

impl Defined for Formula {
    fn source(&self) -> Source<'_> {
        Source::Formula(self)
    }
}

impl Defined for Listed {
    fn source(&self) -> Source<'_> {
        Source::Listed(self)
    }
}

impl Defined for Renumbered<dyn Defined> {
    fn source(&self) -> Source<'_> {
        Source::Renumbered(&*self.original)
    }
}

/// The sequence as a statement, if it has one.
pub fn as_formula(sequence: &dyn Defined) -> Option<Formula> {
    match sequence.source() {
        Source::Formula(formula) => Some(formula.clone()),
        Source::Stated(text) => standalone(&text, sequence.shape().offset).ok(),
        Source::Boom(_)
        | Source::TakeEnds(_)
        | Source::Renumbered(_)
        | Source::Listed(_)
        | Source::Files => None,
    }
}
