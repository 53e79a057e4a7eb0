//! A class as a sequence: its n-th member, and the statement that lists them all.

use arith::error::Result;

use super::class::{Class, with_value};
use super::noun::Place;
use crate::notation::ast::{Expr, ExprKind, Head, Relation};
use crate::notation::offsets;
use crate::notation::parser::Parser;

impl Parser {
    /// The member at this place, counted from 1, or by its own index if it has one.
    pub(super) fn nth(&mut self, class: &Class, place: &Expr) -> Result<Expr> {
        if class.list.is_some() {
            return Ok(Expr::of(ExprKind::Member { list: class.as_list(), place: place.clone() }));
        }
        let is_positive = class.claims().any(|claim| class.is_positive(claim));
        let from_one = Expr::call("reached", [self.integer(1), place.clone()]);
        let value = match class.plain_listing() {
            // A formula has values before its first index too.
            Some(listing)
                if listing.is_increasing() && listing.first.is_literal(1) || is_positive =>
            {
                listing.at(&from_one)
            }
            Some(listing) => listing.at(place),
            None if class
                .claims()
                .all(|claim| claim.bare().is_some() || class.is_positive(claim)) =>
            {
                if is_positive {
                    from_one
                } else {
                    place.clone()
                }
            }
            None => {
                let mut class = class
                    .by_index(|it| {
                        if class.bound(false).is_some() { &it.first } else { &it.counted_from }
                            .clone()
                    })
                    .unwrap_or(class.clone());
                if class.bound(false).is_none() {
                    self.conventions.push("the n-th of a kind is counted among the positive ones");
                    class.add_bound(Relation::AtLeast, self.integer(1));
                }
                return self.term_of_set(&class, Some(place));
            }
        };
        Ok(with_value(&class.member(), &class.variable, &value))
    }

    /// The n-th term, where the class stands for a whole sequence.
    pub(super) fn each(&mut self, class: &Class) -> Result<Expr> {
        self.require(
            self.discourse.is_termwise && class.is_plural && !class.is_finite(),
            "a singular",
        )?;
        self.additions.is_worded = true;
        let n = Expr::named("n", class.variable.span);
        match class.plain_listing() {
            None if !class
                .claims()
                .all(|claim| claim.bare().is_some() || class.is_positive(claim)) =>
            {
                let class = class.by_meant_index().unwrap_or(class.clone());
                self.term_of_set(&class, None)
            }
            Some(listing) if listing.first.literal().is_none() => {
                let entry =
                    Expr::named(listing.term.callee().unwrap_or_default(), listing.term.span);
                Ok(with_value(&class.member(), &class.variable, &offsets::term_in_line(entry, n)))
            }
            _ => self.nth(class, &n),
        }
    }

    /// The members of a kind for row n and for column k of an array, each from the first on.
    pub fn members_at_indices(&mut self) -> Result<[Expr; 2]> {
        let class = self.class(Place::Inner)?;
        let is_counted = class.listing.as_ref().is_none_or(|it| it.counted_from.is_literal(1));
        self.require(class.is_plural && !class.is_finite() && is_counted, "a kind of number")?;
        self.conventions.push("the members of a kind are counted from index 1");
        let first = offsets::after_offset(0, class.variable.span);
        let [n, k] = ["n", "k"].map(|name| {
            let index = Expr::named(name, first.span);
            let place = self.formula("i - f + 1", &[("i", &index), ("f", &first)])?;
            self.nth(&class, &place)
        });
        Ok([n?, k?])
    }

    /// "Odd numbers repeated", "Squares, each repeated 3 times".
    pub(super) fn repeated_members(&mut self) -> Result<Expr> {
        self.require(self.is_termwise() && !self.has_index && self.at <= 1, "a phrase")?;
        let class = self.class(Place::Inner)?;
        // In "primes with a digit repeated", it is said of the digit.
        self.demand(if class.conditions.is_empty() {
            "?, ?each repeated"
        } else {
            ", each repeated"
        })?;
        let times = match self.sees_end_of_claim() || self.say("twice") {
            true => self.integer(2),
            false => self.count().and_then(|count| self.demand("times").map(|()| count))?,
        };
        self.require(times.literal().is_some_and(|it| it.clamped() > 1), "a number")?;
        let listed = class.by_index(|it| it.first.clone()).unwrap_or(class);
        self.require(listed.is_plural && listed.list.is_none(), "a plural")?;
        let (set, n) = (self.inner_sequence(listed.as_head())?, Expr::named("n", times.span));
        let values = [("n", &n), ("f", &offsets::after_offset(0, n.span)), ("r", &times)];
        let member = Expr::call(&set, [self.formula("floor((n - f)/r) + 1", &values)?]);
        Ok(with_value(&listed.member(), &listed.variable, &member))
    }

    /// The statement that lists the members.
    pub fn head_of(&mut self, class: Class) -> Result<Head> {
        let is_listed = class.list.is_none()
            || class.owner_of("divisors").or(class.owner_of("primedivisors")).is_some();
        let is_entry = class.image.is_none()
            && class.plain_listing().is_some_and(|it| it.first.literal().is_none());
        self.require(
            class.is_plural && class.owners.is_empty() && is_listed && !is_entry,
            "a plural",
        )?;
        let is_by_index =
            class.listing.as_ref().is_some_and(|it| it.is_preferred) && !class.is_finite();
        // "Lucas numbers L(3*n)".
        if let [form] = &class.forms[..]
            && is_by_index
            && class.conditions.is_empty()
            && form.callee().is_some()
            && form.free_names() == ["n"]
            && self.previous().span.end == form.span.end
            && !self.tokens.iter().any(|it| it.is("form"))
        {
            self.additions.terms = Some(form.clone());
            return Ok(Head::Formula);
        }
        if class.image.is_none() && !(is_by_index && class.forms.is_empty()) {
            return Ok(class.as_head());
        }
        let term = self.termwise(true, |parser| parser.each(&class))?;
        self.additions.terms = Some(term);
        Ok(Head::Formula)
    }
}
