//! Conditions on the entries of a permutation by their places: "|p(i) - i| <= 2 for all i".
//!
//! ```text
//! conditions = relation {("and" | ",") relation} [[","] ["for" ["all"]] range]
//! range      = name ["from" number "to" number | "=" number ".." number | "in" set] | number "<=" name ...
//! ```
//!
//! With no range, a condition holds at every place where all its entries exist.

use arith::error::Result;

use super::Thing;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::Discourse;
use crate::notation::parser::english::class::Class;

const PLACES: [&str; 2] = ["i", "j"];

/// What authors call a permutation that they have not named.
const NAMES: [&str; 2] = ["p", "pi"];

impl Parser {
    /// Whether the token at `at` is the p of "permutations p", which may be called.
    pub fn names_permutation(&self, at: usize) -> bool {
        at > 0 && super::permutations::NOUNS.split('|').any(|noun| self.tokens[at - 1].is(noun))
    }

    pub(super) fn conditions_on_places(&mut self, thing: &Thing) -> Result<Claim> {
        // Under "without" or "no", it would be unclear what is denied.
        let is_asserted = self.previous().is_any(&[
            "that",
            "with",
            "satisfying",
            "satisfy",
            "which",
            "where",
            "and",
            ",",
        ]);
        self.require(is_asserted, "a clause")?;
        let mut claims = vec![self.relation_on_places(thing)?];
        while let Some(claim) = self.attempt(|parser| {
            parser.demand_any(&["?, and", ","]).and_then(|()| parser.relation_on_places(thing))
        })? {
            claims.push(claim);
        }
        let place = PLACES.into_iter().find(|name| claims.iter().any(|it| it.mentions(name)));
        let Some(place) = place.map(|name| Expr::named(name, claims[0].span)) else {
            return Ok(Claim::all(claims));
        };
        let range = self.attempt(|parser| parser.range_of_place(&place))?.unwrap_or_default();
        self.require(self.sees_end_of_claim() && !self.hears("or|for"), "the end of the clause")?;
        let length = Expr::call("length", [thing.itself.clone()]);
        let list = self.integer(1).up_to(length.clone());
        let each = claims.into_iter().map(|claim| {
            if !claim.mentions(place.name().unwrap_or_default()) {
                return claim;
            }
            let mut class = Class {
                list: Some(list.clone()),
                range: range.clone(),
                ..Class::of(place.clone())
            };
            for index in claim.exprs().filter_map(index_of).filter(|it| **it != place) {
                let last = index.clone().related(Relation::AtMost, length.clone());
                class.conditions.extend([index.clone().at_least(1), last]);
            }
            class.quantified(Quantifier::Every, claim)
        });
        Ok(Claim::all(Vec::from_iter(each)))
    }

    /// A relation in which `p(i)` is the entry at place i.
    fn relation_on_places(&mut self, thing: &Thing) -> Result<Claim> {
        let is_name = |name: &str| NAMES.contains(&name) || thing.itself.name() == Some(name);
        let mut ahead = (0..12)
            .take_while(|&at| self.ahead(at).text.len() <= 3 && !self.ahead(at).is_keyword());
        let has_call = ahead.any(|at| is_name(&self.ahead(at).text) && self.ahead(at + 1).is("("));
        self.require(has_call, "`p(i)`")?;
        let mut claim = self.in_discourse(Discourse::default(), Self::relation)?;
        // "p(i) is not i or i+1".
        if let Some((entry, _)) = denied_equation(&claim.clone()) {
            while self.say("?, or|nor") {
                let other = entry.clone().related(Relation::Unequal, self.number()?);
                claim = Claim::all([claim, other]);
            }
        }
        let entries = claim.rewritten(&mut |part| with_entries(part, &thing.itself, &is_name));
        let has_both = PLACES.iter().all(|name| entries.mentions(name));
        self.require(thing.is_in(&entries) && !has_both, "a condition on one place")
            .map(|()| entries)
    }

    /// What limits the place, if anything does.
    fn range_of_place(&mut self, place: &Expr) -> Result<Vec<Claim>> {
        let is_bracketed = self.say("(");
        let is_announced = self.say("?, for ?all|every|each");
        self.say(",");
        let name = place.name().unwrap_or_default();
        let range = if self.sees(name) && self.ahead(1).is_any(&["from", "in", "="]) {
            self.at += 2;
            match self.previous().is("from") {
                true => {
                    self.range()?.value().map(|it| vec![place.clone().related(Relation::In, it)])?
                }
                false => self.set_of_terms()?.of(std::slice::from_ref(place)),
            }
        } else {
            let range = self.symbolic_relation()?;
            self.require(
                range.subject() == Some(name) && (is_announced || range.bare().is_none()),
                "a range",
            )?;
            Vec::from_iter(Some(range).filter(|it| it.bare().is_none()))
        };
        self.demand_if(is_bracketed, ")").map(|()| range)
    }
}

fn with_entries(part: &Expr, list: &Expr, is_name: &dyn Fn(&str) -> bool) -> Option<Expr> {
    let place = part.argument().filter(|_| part.callee().is_some_and(is_name))?;
    let place = place.rewritten(&mut |inner| with_entries(inner, list, is_name));
    Some(Expr::new(ExprKind::Member { list: list.clone(), place }, part.span))
}

fn denied_equation(claim: &Claim) -> Option<(&Expr, &Expr)> {
    if let ClaimKind::Not(denied) = claim.kind() { denied.sides(Relation::Equal) } else { None }
}

fn index_of(part: &Expr) -> Option<&Expr> {
    if let ExprKind::Member { place, .. } = part.kind() { Some(place) } else { None }
}
