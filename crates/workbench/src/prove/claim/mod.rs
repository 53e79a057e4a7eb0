//! Reads a claim as identities in n, each between the sequence and a formula that may cite it. In a
//! definition the first rule that fits applies, and the first of several forms is taken; in a claim each
//! has to hold, so each is an identity of its own.

mod clauses;
mod whole;

use std::sync::Arc;

use arith::context::Context;
use arith::error::Result;
use engine::family::{Defined, Formula, Resolver};
use engine::notation::ast::Definition;
use engine::notation::{self, Head};
use terms::sequence::Id;

use super::Prover;
use crate::review::own::{OWN, uses_own};

pub struct Identity {
    pub formula: Formula,
    pub form: Form,
    /// It has a value at just the n that the identity speaks of. With `None`, the formula is a whole
    /// sequence.
    pub range: Option<Formula>,
    /// If the claim leaves its start open: how many given terms may come before the formula has values.
    pub waits_after: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The formula should be a(n).
    Rule,
    /// The same, at a few n.
    Given,
    /// The same, though its series has terms below the offset too.
    LongerSeries,
    /// The formula is the difference of two sides, and should be 0.
    Difference,
}

impl Prover<'_> {
    pub(super) fn identities(&self, text: &str) -> Result<Vec<Identity>> {
        let speaks_of_own = |it: &Definition| uses_own(&it.left) || it.values.iter().any(uses_own);
        match notation::parse(text) {
            Ok(syntax)
                if matches!(syntax.head, Head::Formula)
                    && (syntax.definitions.iter().any(speaks_of_own)
                        || syntax.guards.iter().any(|it| uses_own(&it.condition))) =>
            {
                self.clauses(text, &syntax)
            }
            _ => self.whole(text),
        }
    }
}

impl Resolver for Prover<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        match name == OWN || self.id.is_some() && Id::parse(name) == self.id {
            true => Ok(self.sequence.clone()),
            false => self.others.resolve(name),
        }
    }

    fn context(&self) -> Context {
        self.settings.context().clone()
    }
}
