//! The head of a set: "Odd numbers k such that C", "Primes of the form E", "Terms of A000045 that
//! are odd". The noun phrase itself is read in `english`.

use arith::error::Result;

use super::Parser;
use super::english::Place;
use super::ranges::SUCH_THAT;
use crate::notation::ast::{Claim, ClaimKind, Guard, Head, Relation, Set};
use crate::notation::token::TokenKind;

impl Parser {
    pub(super) fn set(&mut self) -> Result<Option<Head>> {
        if self.peek().is_oeis_id()
            || self.peek().is_letter() && !self.is_kind(0) && !self.sees_any_at(1, &SUCH_THAT)
        {
            return Ok(None);
        }
        self.attempt(|parser| {
            let class = parser.class(Place::Head)?;
            let is_end = parser.peek().kind == TokenKind::End
                || parser.sees_end_of_claim()
                    && !parser.sees_any(&["( mod", "( modulo"])
                    && !parser.hears(", ?each repeated")
                    && !parser.sees_operator_after_comma()
                || parser.sees_any(&["if", "when", "starting"])
                || parser.sees_unannounced_clause();
            parser.require(is_end, "`such that`")?;
            parser.head_of(class)
        })
    }
}

/// A condition on one variable, with nothing else, lists the numbers that meet it: "2*n + 1 is prime".
pub(super) fn implied_set(guards: &[Guard], is_worded: bool) -> Option<Head> {
    let first = guards.first().filter(|guard| !guard.is_case)?;
    let mut names = first.condition.free_names();
    names.retain(|name| name.len() == 1);
    let [variable @ ("n" | "k" | "m")] = names[..] else { return None };
    let is_about_terms = |claim: &Claim| claim.exprs().any(|part| part.callee() == Some("a"));
    let is_range = first
        .condition
        .conjuncts()
        .iter()
        .all(|it| it.subject() == Some(variable) && !matches!(it.kind(), ClaimKind::Is { .. }));
    // An equation in symbols may be an identity.
    let is_equation = first.condition.sides(Relation::Equal).is_some() && !is_worded;
    if is_about_terms(&first.condition) || is_range || is_equation {
        return None;
    }
    let conditions = guards.iter().map(|guard| guard.condition.clone()).collect();
    let (variable, span) = (variable.into(), first.condition.span);
    Some(Head::Set(Set { variable, span, range: Vec::new(), forms: Vec::new(), conditions }))
}
