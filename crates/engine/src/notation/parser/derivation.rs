//! The head of a derived sequence: "Partial sums of S".

use std::rc::Rc;

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Derivation, Head, Input};
use crate::notation::transform::TRANSFORMS;

impl Parser {
    pub(super) fn derived(&mut self) -> Result<Option<Head>> {
        Ok(self.derivation()?.map(Head::Derived))
    }

    fn derivation(&mut self) -> Result<Option<Derivation>> {
        let start = self.at;
        if self.sees_slice() {
            return Ok(None);
        }
        self.eat("the");
        let Some(transform) = TRANSFORMS.iter().find(|transform| self.eat_any(transform.phrases))
        else {
            self.at = start;
            return Ok(None);
        };
        let source = self.nested(Self::source)?;
        let second_source = transform.is_binary.then(|| self.second_source(&source)).transpose()?;
        Ok(Some(Derivation { transform, source, second_source, span: self.since(start) }))
    }

    fn source(&mut self) -> Result<Input> {
        match self.derivation()? {
            Some(derivation) => Ok(Input::Derived(Rc::new(derivation))),
            None => self.number().map(Input::Formula),
        }
    }

    /// "and T", or "with itself".
    fn second_source(&mut self, first: &Input) -> Result<Input> {
        if !self.eat_any(&["and", "with"]) {
            return Err(self.expected("`and`"));
        }
        if !self.eat("itself") {
            return self.nested(Self::source);
        }
        self.copies.add_source(first)?;
        Ok(first.clone())
    }
}
