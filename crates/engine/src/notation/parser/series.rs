//! The head of a generating function: "Expansion of E in powers of q".

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Head, Scaling};

const GENERATING_FUNCTIONS: [(&str, Scaling); 6] = [
    ("g.f.", Scaling::Ordinary),
    ("o.g.f.", Scaling::Ordinary),
    ("generating function", Scaling::Ordinary),
    ("ordinary generating function", Scaling::Ordinary),
    ("e.g.f.", Scaling::Exponential),
    ("exponential generating function", Scaling::Exponential),
];

impl Parser {
    pub(super) fn series(&mut self) -> Result<Option<Head>> {
        let is_expansion =
            self.eat_any(&["expansion of", "coefficients in expansion of", "coefficients of"]);
        self.eat("the");
        let scaling = self.choose(&GENERATING_FUNCTIONS);
        if !is_expansion && scaling.is_none() {
            return Ok(None);
        }
        self.eat(":");
        self.eat("expansion of");
        self.skip_declaration(&["satisfies", "satisfying", ":", ", where", "where", "such that"]);
        while self.eat_any(&[
            "satisfies",
            "satisfying",
            "such that",
            "where",
            ",",
            ":",
            "=",
            "is",
            "of",
        ]) {}
        Ok(Some(Head::Series { scaling, sides: self.sides()?, powers: None, parity: None }))
    }

    pub(super) fn series_remark(&mut self, head: &mut Head) -> Result<bool> {
        match head {
            Head::Series { powers, .. } if self.eat("in powers of") => {
                *powers = Some(self.signed()?.value()?)
            }
            Head::Series { parity, .. } if self.eat_any(&["even powers only", "even powers"]) => {
                *parity = Some(0)
            }
            Head::Series { parity, .. } if self.eat_any(&["odd powers only", "odd powers"]) => {
                *parity = Some(1)
            }
            Head::Series { scaling: unsaid @ None, .. }
                if self.sees_any(&["e.g.f. )", "o.g.f. )"]) =>
            {
                *unsaid = Some(if self.take().is("e.g.f.") {
                    Scaling::Exponential
                } else {
                    Scaling::Ordinary
                });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
