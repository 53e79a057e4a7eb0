//! The head of a set: "Odd numbers k such that C", "Primes of the form E", "Terms of A000045 that
//! are odd". The noun phrase itself is read in `english`.

use arith::error::Result;

use super::Parser;
use super::english::Place;
use super::quantifier::endless_variable;
use super::ranges::SUCH_THAT;
use crate::notation::ast::{
    Claim, ClaimKind, Expr, Guard, Head, Quantifier, Ranges, Relation, Set, Syntax,
};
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
            parser.check_listed(&class)?;
            parser.head_of(class)
        })
    }

    /// In "Primes p such that p^2 = 2*q + 3, where q is prime", the condition holds for some q.
    pub(super) fn quantify_prime_letter(&mut self, syntax: &mut Syntax) -> Result<()> {
        let Head::Set(set) = &syntax.head else { return Ok(()) };
        let guards = Vec::from_iter(syntax.guards.iter().map(|it| it.condition.clone()));
        let is_free = |name: &&str| *name != set.variable && !syntax.defines(name);
        let mut primes = guards.iter().flat_map(Claim::conjuncts).filter_map(Claim::prime);
        let letter = primes.find(|it| it.name().filter(is_free).is_some());
        let is_plain = set.forms.is_empty() && syntax.guards.iter().all(|it| !it.is_case);
        let is_in_equation = |letter: &&Expr| {
            let mut claims = set.conditions.iter().flat_map(Claim::conjuncts);
            claims
                .any(|it| it.sides(Relation::Equal).is_some() && it.exprs().any(|it| it == *letter))
        };
        let Some(letter) = letter.filter(|it| is_plain && is_in_equation(it)) else {
            return Ok(());
        };
        let claim = Claim::all([&set.conditions[..], &guards].concat());
        let claim = self.over(Quantifier::Some, Ranges(vec![letter.clone().at_least(1)]), claim)?;
        if matches!(claim.kind(), ClaimKind::Quantified { ranges, .. } if endless_variable(ranges).is_none())
        {
            syntax.head = Head::Set(Set { conditions: vec![claim], ..set.clone() });
            syntax.guards.clear();
        }
        Ok(())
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

/// "C for some k" with no end would stop the search at the first number that is no member.
pub(super) fn refuse_endless_tests(syntax: &Syntax) -> Result<()> {
    let Head::Set(set) = &syntax.head else { return Ok(()) };
    let claims = set.conditions.iter().flat_map(Claim::conjuncts);
    for claim in claims.filter(|_| syntax.is_worded && set.forms.is_empty()) {
        if let ClaimKind::Quantified { quantifier: Quantifier::Some, ranges, claim } = claim.kind()
            && let Some(name) = endless_variable(ranges)
            && claim.power_that_divides(name).is_none()
        {
            let error =
                ranges.span().error(format!("{name} has no end, so no number can fail this"));
            return Err(error.with_help("give it an upper bound, or write `is of the form E`"));
        }
    }
    Ok(())
}
