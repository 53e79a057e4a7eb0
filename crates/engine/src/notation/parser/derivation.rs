//! The head of a derived sequence: "Partial sums of S".

use std::rc::Rc;

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Derivation, Expr, Head, Input};
use crate::notation::offsets::after_offset;
use crate::notation::transform::{TRANSFORMS, Transform};

const MOST_REPETITIONS: i64 = 30;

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
        let times = self.attempt(Self::repetitions)?.unwrap_or(1);
        let Some(transform) = self.transform() else {
            self.at = start;
            return Ok(None);
        };
        // A colon may lead to the source.
        self.eat(":");
        let source = self.nested(Self::source)?;
        let second_source = transform.is_binary.then(|| self.second_source(&source)).transpose()?;
        let once = Derivation { transform, source, second_source, span: self.since(start) };
        let again = |inner: Derivation, _| {
            let (span, source) = (inner.span, Input::Derived(Rc::new(inner)));
            Derivation { transform, source, second_source: None, span }
        };
        Ok(Some((1..times).fold(once, again)))
    }

    fn transform(&mut self) -> Option<&'static Transform> {
        TRANSFORMS
            .iter()
            .find(|transform| self.say_any(transform.phrases) || self.eat_any(transform.phrases))
    }

    /// The "third" of "third differences" or "third binomial transform".
    fn repetitions(&mut self) -> Result<i64> {
        let times = self.ordinal()?.and_then(|times| times.literal()?.small());
        let may_repeat = self.hears("differences|difference of")
            || self.hears("?inverse binomial transform")
            || self.hears("partial sums");
        let times = times.filter(|times| (2..=MOST_REPETITIONS).contains(times) && may_repeat);
        times.ok_or_else(|| self.unexpected("`differences`"))
    }

    fn source(&mut self) -> Result<Input> {
        match self.derivation()? {
            Some(derivation) => Ok(Input::Derived(Rc::new(derivation))),
            None if let Some(item) = self.attempt(Self::endless_source)? => {
                Ok(Input::Formula(item))
            }
            None => {
                let (start, formula) = (self.at, self.termwise(true, Self::number)?);
                // In "Numerators of b(n) = ...", the source starts a rule.
                if self.sees("=")
                    && formula.callee().is_some_and(|name| name.len() == 1)
                    && self.at == start + 4
                {
                    self.at = start;
                }
                Ok(Input::Formula(formula))
            }
        }
    }

    /// `(F(2), F(3), ...)`, whose first item goes with the offset.
    fn endless_source(&mut self) -> Result<Expr> {
        let span = self.peek().span;
        let place = Expr::sum([Expr::named("n", span), after_offset(-1, span).negative()]);
        self.endless_list(&place)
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
