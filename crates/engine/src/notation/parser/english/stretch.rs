//! A stretch of a class: "the first n primes", "the next n squares", "5 consecutive cubes".

use arith::error::Result;

use super::class::Class;
use super::noun::Place;
use crate::library::{Home, Property};
use crate::notation::ast::{ClaimKind, Expr, ExprKind, Relation};
use crate::notation::offsets::after_offset;
use crate::notation::parser::Parser;

impl Parser {
    /// "the first n primes".
    pub(super) fn first_members(&mut self) -> Result<Class> {
        self.demand("first")?;
        let count = self.count()?;
        let class = self.counted_class(Place::Inner)?;
        self.check_first_member(&class)?;
        let first = class.plain_listing().map_or(self.integer(1), |it| it.counted_from.clone());
        let last = match first.is_literal(1) {
            true => count,
            // Of an entry that starts at 0, "the first n" is often said for the terms up to index n.
            false => self.formula("f + reached(1, n) - 1", &[("f", &first), ("n", &count)])?,
        };
        self.members_at(&class, first.up_to(last))
    }

    /// "the next n primes", after the one, two, three and so on that the earlier terms have taken.
    pub(super) fn next_members(&mut self) -> Result<Class> {
        let start = self.at;
        self.demand("next n")?;
        let n = Expr::named("n", self.previous().span);
        let class = self.counted_class(Place::Inner)?;
        let is_unbounded = class.bound(false).is_none_or(|it| it.literal().is_some());
        // In "prime(n) + the sum of the next n primes", they follow that prime.
        let uses = self.tokens.iter().skip(if self.tokens[0].is("a") { 3 } else { 0 });
        let is_row = self.tokens[..start].iter().any(|it| it.is("row"));
        let is_once = uses.filter(|it| it.is("n")).count() == 1 + usize::from(is_row);
        self.require(
            is_unbounded && is_once && (is_row || self.is_termwise()) && has_first(&class),
            "a kind of number",
        )?;
        self.conventions
            .push("the next n of a kind follow those that the earlier terms have taken");
        let first = self.formula("n*(n - 1)/2 + 1", &[("n", &n)])?;
        let last = self.formula("reached(1, n)*(n + 1)/2", &[("n", &n)])?;
        self.members_at(&class, first.up_to(last))
    }

    /// "5 consecutive squares starting with k^2". With no start, each term has the next such stretch.
    pub(super) fn neighbours(&mut self) -> Result<Class> {
        let count = self.count()?;
        let are_consecutive = self.say("consecutive|successive");
        let mut class = self.counted_class(Place::Bare)?;
        self.require(has_first(&class) && class.image.is_none(), "a kind of number")?;
        if !self.say("?, starting|beginning with|from|at") {
            let is_each = self.is_termwise() && !self.has_index && count.literal().is_some();
            let has_indices = class.listing.as_ref().is_none_or(|it| it.first.is_literal(1));
            self.require(are_consecutive && is_each && has_indices, "`starting with`")?;
            let (n, offset) = (Expr::named("n", count.span), after_offset(0, count.span));
            let values = [("n", &n), ("f", &offset), ("c", &count)];
            let [first, last] = ["n - f + 1", "n - f + c"].map(|it| self.formula(it, &values));
            return self.members_at(&class, first?.up_to(last?));
        }
        let first = self.operand()?;
        if class.claims().all(|it| it.bare().is_some()) {
            let last = self.formula("f + c - 1", &[("f", &first), ("c", &count)])?;
            return Ok(self.class_of_list(first.up_to(last)));
        }
        // The Fibonacci numbers have 1 twice.
        let rises = class.listing.as_ref().is_none_or(|it| it.is_increasing() || !it.is_preferred);
        self.require(rises && !first.free_names().is_empty(), "a formula")?;
        // A start that is not of the kind, or is negative, has no value.
        let is_member = Expr::of(ExprKind::Iverson(self.is_member(&first, &class)?));
        let first =
            self.formula("reached(0, x)*reached(1, c)", &[("x", &first), ("c", &is_member)])?;
        class.add_bound(Relation::AtLeast, first);
        self.members_at(&class, self.integer(1).up_to(count))
    }

    fn counted_class(&mut self, place: Place) -> Result<Class> {
        let class = self.class(place)?;
        // The first power of b may be 1, or b.
        let is_about_exponent = class.claims().any(|it| {
            matches!(it.kind(), ClaimKind::Is { property: Home::Primitive(Property::PowerOf), .. })
        });
        self.require(class.is_plural && !is_about_exponent, "a plural").map(|()| class)
    }

    fn members_at(&mut self, class: &Class, places: Expr) -> Result<Class> {
        let index = self.fresh("k");
        Ok(Class {
            image: Some(self.nth(class, &index)?).filter(|member| *member != index),
            list: Some(places),
            ..Class::of(index)
        })
    }
}

/// Whether its members are counted from 1, as those of an entry may not be.
fn has_first(class: &Class) -> bool {
    class.list.is_none() && class.listing.as_ref().is_none_or(|it| it.counted_from.is_literal(1))
}
