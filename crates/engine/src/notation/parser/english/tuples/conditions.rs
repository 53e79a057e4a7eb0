//! The conditions on a tuple, in which several terms may share a predicate or a pair of bounds.
//!
//! ```text
//! conditions = {link run | "(" run ")"}
//! link       = [","] ("with" | "where" | "such that" | "satisfying" | "and" | ":" | ...)
//! run        = item {("," | "and" | "or") item}
//! item       = ["all"] "terms in" set | sort statistic | sort name {"," name}
//!            | number [["is" | "are"] ["all"] (sort | "in" set) | verb]
//! ```

use arith::error::Result;

use super::Tuple;
use super::sorts::{Sort, are_distinct};
use crate::notation::ast::{Claim, ClaimKind, Expr, List, Relation};
use crate::notation::parser::condition::{denied_if, may_be_congruence};
use crate::notation::parser::fragment::Fragment;
use crate::notation::parser::{Enclosing, Parser};

const LINKS: [&str; 5] = [
    "?, ?and with|where|satisfying|having",
    "?, ?and such|so that",
    "?, ?and for|in which",
    "?, that|which satisfy",
    ":",
];

/// More conditions than this are refused, since each is tried on each unknown.
const MOST_ITEMS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Comma,
    And,
    Or,
}

enum Item {
    /// A value that waits for a predicate.
    Bare(Expr),
    /// A claim with its subject, which the values before it share.
    Said(Expr, Claim),
    Sorted(Expr, Sort),
    /// "not distinct".
    Repeating(Expr),
    Whole(Vec<Claim>),
}

impl Parser {
    /// Adds the conditions that come next.
    pub(super) fn tuple_conditions(&mut self, tuple: &mut Tuple) -> Result<()> {
        self.discourse.tuple = Some(tuple.unknowns.clone());
        while let Some(claims) = self.attempt(|parser| parser.linked_run(tuple))? {
            tuple.claims.extend(claims);
            self.require(tuple.claims.len() <= 4 * MOST_ITEMS, "the end of the conditions")?;
        }
        Ok(())
    }

    fn linked_run(&mut self, tuple: &Tuple) -> Result<Vec<Claim>> {
        if self.say_any(&LINKS) {
            return self.run_of_conditions(tuple);
        }
        if self.sees("(") {
            return self.enclosed(|parser| {
                parser.say_any(&LINKS);
                parser.run_of_conditions(tuple)
            });
        }
        if self.say("in|over") {
            let start = self.at;
            let sort = self.attempt(Self::set_of_terms)?.map_or_else(|| self.say_sort(), Ok)?;
            self.require(self.at > start, "a set")?;
            return self.described_unknowns(&sort, tuple);
        }
        self.demand_any(&["?, and|for", ",|;"])?;
        self.run_of_conditions(tuple)
    }

    /// A sort that has words.
    fn say_sort(&mut self) -> Result<Sort> {
        self.say("the");
        let start = self.at;
        let sort = self.sort()?;
        self.require(self.at > start, "a kind of number").map(|()| sort)
    }

    /// What `sort` says of the letters that follow, or else of all the unknowns.
    fn described_unknowns(&mut self, sort: &Sort, tuple: &Tuple) -> Result<Vec<Claim>> {
        let names = self.letters();
        let terms = if names.is_empty() { &tuple.unknowns } else { &names };
        let has_ended = self.sees_end_of_claim() || self.hears("satisfying|having");
        self.require(!terms.is_empty() && has_ended, "the end of the clause")?;
        Ok(sort.of(terms))
    }

    /// "x, y and z", up to a letter that starts a clause of its own.
    pub(super) fn letters(&mut self) -> Vec<Expr> {
        let mut names = Vec::new();
        loop {
            let start = self.at;
            let is_joined = names.is_empty() || self.say_any(&["?, and", ",|;"]);
            let token = self.peek().clone();
            let is_name = token.text.starts_with(char::is_alphabetic)
                && !token.text.chars().nth(1).is_some_and(char::is_alphabetic);
            self.at += usize::from(is_name);
            let is_alone = self.sees_end_of_claim() || self.hears("satisfying|in|to|of");
            if !(is_joined && is_name && is_alone) {
                self.at = start;
                return names;
            }
            names.push(Expr::named(&token.text, token.span));
        }
    }

    pub(super) fn run_of_conditions(&mut self, tuple: &Tuple) -> Result<Vec<Claim>> {
        let mut items = vec![(Joint::Comma, self.tuple_item(tuple)?)];
        let mut settled = (self.at, 1);
        while let Some(next) = self.attempt(|parser| {
            let joints = [("?, and|but", Joint::And), ("?, or", Joint::Or), (",", Joint::Comma)];
            let joint = parser.pick(&joints).filter(|_| items.len() < MOST_ITEMS);
            Ok((joint.ok_or_else(|| parser.unexpected("`and`"))?, parser.tuple_item(tuple)?))
        })? {
            // The y of `0 <= x, y` needs no predicate.
            let is_closed = !matches!(next.1, Item::Bare(_))
                || next.0 == Joint::Comma
                    && settled.1 == items.len()
                    && opening(&items, tuple).is_some();
            items.push(next);
            if is_closed {
                settled = (self.at, items.len());
            }
        }
        self.give_up(settled.0, "a comparison or `is`");
        items.truncate(settled.1);
        self.shared(&items, tuple)
    }

    /// The claims, once each bare value has its predicate or its bounds.
    fn shared(&mut self, items: &[(Joint, Item)], tuple: &Tuple) -> Result<Vec<Claim>> {
        let (mut claims, mut waiting) = (Vec::<(Joint, Claim)>::new(), 0);
        for (place, (joint, item)) in items.iter().enumerate() {
            let group = &items[place - waiting..=place];
            let values = Vec::from_iter(group.iter().filter_map(|(_, item)| match item {
                Item::Bare(value)
                | Item::Repeating(value)
                | Item::Said(value, _)
                | Item::Sorted(value, _) => Some(value.clone()),
                Item::Whole(_) => None,
            }));
            let opened = opening(&items[..place - waiting], tuple)
                .filter(|_| group.iter().all(|it| it.0 == Joint::Comma));
            let each = |claim: &Claim, subject: &Expr| {
                Vec::from_iter(values.iter().map(|value| claim.said_of(subject, value)))
            };
            let mut said = match (item, opened) {
                (Item::Bare(_), _) if place + 1 < items.len() => {
                    waiting += 1;
                    continue;
                }
                (Item::Bare(_), Some((bound, first))) => each(bound, first),
                (Item::Said(last, claim), Some((bound, first)))
                    if is_term(last, tuple) && direction(claim) == direction(bound) =>
                {
                    [each(bound, first), each(claim, last), vec![claim.said_of(last, first)]]
                        .concat()
                }
                (Item::Said(subject, claim), _) if waiting == 0 || opened.is_none() => {
                    each(claim, subject)
                }
                (Item::Sorted(_, sort), _) if waiting > 0 || !sort.is_distinct => sort.of(&values),
                (Item::Repeating(_), _) if waiting > 0 => {
                    vec![Claim::all(are_distinct(&values)).denied()]
                }
                (Item::Whole(all), _) if waiting == 0 => all.clone(),
                _ => return Err(self.unexpected("a comparison or `is`")),
            };
            self.count_copies(&said)?;
            if waiting > 0 && *joint == Joint::Or {
                self.require(said.len() == values.len(), "one predicate")?;
                said = vec![Claim::joined(ClaimKind::Or, said)];
            }
            // A range for all terms is no operand of "or".
            let joint = match place.checked_sub(waiting + 1).map(|before| &items[before].1) {
                Some(Item::Whole(all)) if all.len() > 1 && group[0].0 == Joint::And => Joint::Comma,
                _ => group[0].0,
            };
            claims.extend((!said.is_empty()).then(|| (joint, Claim::all(said))));
            waiting = 0;
        }
        let Some(first) = claims.iter().position(|it| it.0 == Joint::Or) else {
            return Ok(claims.into_iter().map(|it| it.1).collect());
        };
        let is_clear = first > 0
            && claims[first - 1].0 == Joint::Comma
            && (first == 1 || matches!(items[first - 2].1, Item::Whole(_)))
            && claims[first..].iter().all(|it| it.0 == Joint::Or);
        self.require(is_clear, "brackets around the alternatives")?;
        let mut claims = Vec::from_iter(claims.into_iter().map(|it| it.1));
        let alternatives = claims.split_off(first - 1);
        claims.push(Claim::joined(ClaimKind::Or, alternatives));
        Ok(claims)
    }

    fn tuple_item(&mut self, tuple: &Tuple) -> Result<Item> {
        if self.say("?all ?the terms|entries|components|coordinates ?are in|from") {
            let set = self.set_of_terms()?;
            return self.described_unknowns(&set, tuple).map(Item::Whole);
        }
        let is_listed = self.say("the ?two|three|four|five|six numbers");
        let described = self.attempt(|parser| {
            parser.require(!is_listed, "a formula")?;
            let is_of_all = parser.say("all ?terms ?are");
            let sort = parser.say_sort()?;
            if let Some(value) = parser.attempt(|it| it.statistic_of_terms(&tuple.unknowns))? {
                return Ok(sort.of(&[value]));
            }
            parser.demand_if(!is_of_all && parser.sees_end_of_claim(), "terms")?;
            parser.say("terms");
            parser.described_unknowns(&sort, tuple)
        })?;
        if let Some(claims) = described {
            return Ok(Item::Whole(claims));
        }
        let is_definition = self.peek().is_letter()
            && self.ahead(2).is_letter()
            && self.sees_at(1, "(")
            && self.sees_at(3, ") =")
            && !tuple.claims.is_empty();
        self.require(!is_definition, "a condition")?;
        self.say("both|either|all");
        let item = self.item_in_symbols()?;
        // What speaks of n alone says which terms the sequence has.
        let is_about_tuple = match &item {
            Item::Said(_, claim) => claim.free_names().iter().any(|it| !tuple.is_outer(it)),
            _ => true,
        };
        self.require(is_about_tuple, "a condition on the unknowns").map(|()| item)
    }

    fn item_in_symbols(&mut self) -> Result<Item> {
        let (start, enclosing) = (self.at, Enclosing { in_subject: true, ..self.enclosing });
        let value = match self.within(enclosing, Self::range)? {
            Fragment::Value(value) => value,
            Fragment::Claim(claim) => return Ok(Item::Whole(vec![claim])),
        };
        if self.say("?are not ?all distinct") {
            return Ok(Item::Repeating(value));
        }
        let sort = self.attempt(|parser| {
            parser.say("?is|are|being|= ?all|both|each ?a|an");
            let is_set = parser.say_any(&["in|from", "belong|belongs to"])
                || parser.previous().is("=") && parser.sees_at(1, "..");
            let sort = if is_set { parser.set_of_terms() } else { parser.say_sort() }?;
            let goes_on = parser.hears("or") && (parser.is_kind(1) || !parser.ahead(1).is_letter())
                || parser.hears("for some|all|every");
            parser
                .require(parser.sees_end_of_claim() && !goes_on, "the end of the clause")
                .map(|()| sort)
        })?;
        if let Some(sort) = sort {
            return Ok(Item::Sorted(value, sort));
        }
        if self.say("is ?not one of ?the ?numbers") {
            let is_denied = self.tokens[start..self.at].iter().any(|it| it.is("not"));
            let each =
                self.letters().into_iter().map(|it| value.clone().related(Relation::Equal, it));
            let each = Vec::from_iter(each);
            self.require(each.len() > 1, "several letters")?;
            return Ok(Item::Said(value, denied_if(is_denied, Claim::joined(ClaimKind::Or, each))));
        }
        let claim = self.with_subject(&value)?;
        let claim = self.quantified(claim, start)?;
        if claim.claims().any(may_be_congruence) && !self.previous().is(")") {
            let error =
                claim.span.error("this may be a congruence, or an equation with a remainder");
            return Err(error.with_help("write x == y (mod m), or x = (y mod m)"));
        }
        Ok(match (value.list(), claim.sides(Relation::Equal)) {
            (Some(List::Members(pair)), Some((_, one))) if one.is_literal(1) => {
                self.conventions.push("(x, y) = 1 says that x and y are coprime");
                Item::Whole(vec![Expr::call("gcd", pair.clone()).holds()])
            }
            _ if claim.bare().is_some() => Item::Bare(value),
            _ => Item::Said(value, claim),
        })
    }
}

/// `0 <= x` and its x, if the items end with such a bound, and perhaps with more terms for it.
fn opening<'a>(items: &'a [(Joint, Item)], tuple: &Tuple) -> Option<(&'a Claim, &'a Expr)> {
    let is_bare = |it: &&(Joint, Item)| matches!(it.1, Item::Bare(_));
    let (_, Item::Said(limit, claim)) = items.iter().rev().find(|it| !is_bare(it))? else {
        return None;
    };
    let ClaimKind::Relation { right, .. } = claim.kind() else { return None };
    let is_fixed = limit.free_names().iter().all(|name| tuple.is_outer(name));
    (is_fixed && is_term(right, tuple) && direction(claim).is_some()).then_some((claim, right))
}

/// Whether it is an unknown, or its absolute value.
fn is_term(value: &Expr, tuple: &Tuple) -> bool {
    let inner = value.argument().filter(|_| value.callee() == Some("abs")).unwrap_or(value);
    inner.name().is_some_and(|name| !tuple.is_outer(name))
}

/// Whether an inequality rises.
fn direction(claim: &Claim) -> Option<bool> {
    match claim.kind() {
        ClaimKind::Relation { relation: Relation::Less | Relation::AtMost, .. } => Some(true),
        ClaimKind::Relation { relation: Relation::Greater | Relation::AtLeast, .. } => Some(false),
        _ => None,
    }
}
