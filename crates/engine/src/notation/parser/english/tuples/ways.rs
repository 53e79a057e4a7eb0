//! "Ways to write n as x^2 + p, where ...", and "ways to write n as an ordered sum of two primes".
//!
//! ```text
//! ways  = [order] ("ways to write" number | "ways" number "can be written" | "representations of" number)
//!         ("as" | "=" | "in the form") (number conditions | [order] "sum of" summands [order])
//! order = "ordered" | "unordered" | "where order matters" | ...
//! ```

use arith::error::{Error, Result, Span};

use super::Tuple;
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::{Class, Listing};
use crate::notation::parser::english::noun::Place;
use crate::notation::parser::english::representation::{MOST_SUMMANDS, Parts};

/// Whether the order of the summands counts.
const ORDERS: [(&str, bool); 2] = [("ordered", true), ("unordered", false)];

const ORDER_REMARKS: [(&str, bool); 5] = [
    ("?where|when ?the order matters|counts", true),
    ("?where|when ?the order is important|significant", true),
    ("?where|when ?the order does not matter|count", false),
    ("ignoring|disregarding ?the order", false),
    ("without regard to order", false),
];

/// With no adjective, these sums are the coefficients of powers of theta series throughout the OEIS.
const THETA_SERIES: [(&str, (&str, &str)); 2] = [
    ("squares", ("Sum_{k in Z} x^(k^2)", "the order and the signs of the roots count")),
    (
        "triangular numbers",
        ("Sum_{k>=0} x^(k*(k+1)/2)", "the order counts, and a summand may be 0"),
    ),
];

impl Parser {
    pub(super) fn ways_to_write(&mut self, mut tuple: Tuple) -> Result<Expr> {
        self.say("different|distinct");
        let order = self.pick(&ORDERS);
        let is_active = self.say_any(&[
            "ways to write|express|represent",
            "ways of writing|expressing|representing",
            "representations of",
        ]);
        self.demand_if(!is_active, "ways ?in ?that|which")?;
        let value = self.number()?;
        self.demand_if(!is_active, "can be written|expressed|represented")?;
        self.demand_any(&["as|=", "in the form"])?;
        if self.say_any(&["?a|an|the ?ordered|unordered sum of"]) {
            let said = ORDERS.iter().find(|it| self.tokens[self.at - 3].is(it.0));
            return self.ways_with_kinds(&value, said.map(|it| it.1).or(order));
        }
        let mut form = self.number()?;
        if form == value && self.eat("=") {
            form = self.number()?;
        }
        self.require(value.free_names().iter().all(|it| tuple.is_outer(it)), "a formula in n")?;
        tuple.take_unknowns_from(&[form.clone().related(Relation::Equal, value)]);
        self.tuple_conditions(&mut tuple)?;
        // An author who ties the unknowns by a further condition counts tuples.
        let is_tied =
            |claim: &&Claim| tuple.names().iter().filter(|it| claim.mentions(it)).count() > 1;
        let is_plain = tuple.claims.iter().flat_map(Claim::conjuncts).filter(is_tied).count() == 1;
        if order.map_or(is_plain, |is_ordered| !is_ordered) && tuple.is_symmetric() {
            return Err(unclear_order(form.span));
        }
        self.solutions_of(tuple)
    }

    fn ways_with_kinds(&mut self, value: &Expr, order: Option<bool>) -> Result<Expr> {
        let start = self.at;
        for reading in [Self::theta_power, Self::power_of_series, Self::sums_of_distinct_members] {
            if let Some(ways) = self.attempt(|parser| reading(parser, value, order))? {
                return Ok(ways);
            }
        }
        let all = self.summands()?;
        let order = self.order_remark().or(order);
        if self.say_any(&["( zero|zeros|0 ?is|are allowed )", "( allowing zero|zeros|0 )"]) {
            self.require(all.iter().all(|it| it.class.bound(false).is_none()), "no remark")?;
        }
        let count: i64 = all.iter().map(|parts| parts.count).sum();
        let is_plain = |it: &Parts| !it.are_consecutive && it.class.contains(value).is_some();
        self.require(
            (2..=MOST_SUMMANDS).contains(&count) && all.iter().all(is_plain),
            "kinds of number",
        )?;
        self.require(self.ends_at(0) && order != Some(true), "the end of the statement")?;
        let is_mixed = all.len() > 1;
        if order.is_none() && all.iter().any(|parts| parts.count > 1) || order.is_some() && is_mixed
        {
            return Err(unclear_order(self.since(start)));
        }
        let summands = all.iter().flat_map(|it| {
            (0..it.count).map(move |place| (&it.class, it.count - place, place > 0))
        });
        self.ways(value, &Vec::from_iter(summands), None, true)
    }

    /// "n+1 squares".
    fn theta_power(&mut self, value: &Expr, order: Option<bool>) -> Result<Expr> {
        let count = self.count()?;
        let found = self.pick(&THETA_SERIES).filter(|_| order.is_none() && self.ends_at(0));
        let (series, convention) = found.ok_or_else(|| self.unexpected("`squares`"))?;
        self.conventions.push(convention);
        let k = self.fresh("k");
        self.formula(&format!("[x^N] ({series})^C"), &[("N", value), ("C", &count), ("k", &k)])
    }

    /// "7 nonzero squares", in an ordered sum.
    fn power_of_series(&mut self, value: &Expr, order: Option<bool>) -> Result<Expr> {
        let count = self.count()?;
        let class = self.kind_of_summands()?;
        let is_ordered = self.order_remark().or(order) == Some(true);
        self.require(is_ordered && !class.is_distinct && self.ends_at(0), "`ordered`")?;
        let (k, is_member) = self.any_summand(&class)?;
        let series = self.formula("x^k", &[("k", &k)])?;
        let series = Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges: is_member, body: series });
        self.ways_from_series(value, series.power(count))
    }

    /// "distinct primes".
    fn sums_of_distinct_members(&mut self, value: &Expr, order: Option<bool>) -> Result<Expr> {
        let mut class = self.kind_of_summands()?;
        self.require(class.is_distinct && order != Some(true) && self.ends_at(0), "a number")?;
        self.conventions.push("the order of the summands does not count, and none is 0");
        class.add_bound(Relation::AtLeast, self.integer(1));
        let (k, ranges) = self.any_summand(&class)?;
        let body = self.formula("1 + x^k", &[("k", &k)])?;
        self.ways_from_series(value, Expr::of(ExprKind::Fold { fold: Fold::Product, ranges, body }))
    }

    fn kind_of_summands(&mut self) -> Result<Class> {
        let end =
            self.level(0).find(|(_, it)| it.is_any(&[",", "(", "where", "when"])).map(|it| it.0);
        let class = self.up_to(end, |parser| parser.class(Place::Inner))?;
        // The Fibonacci numbers may have 1 once or twice.
        let has_repeats = class.listing.as_ref().is_some_and(Listing::is_named_sequence);
        self.require(class.is_plural && class.list.is_none() && !has_repeats, "a kind of number")?;
        Ok(class)
    }

    /// A variable, and ranges in which it runs over the class.
    fn any_summand(&mut self, class: &Class) -> Result<(Expr, Ranges)> {
        let k = self.fresh("k");
        let may_be_zero = class.bound(false).is_none()
            && class.listing.as_ref().is_some_and(|it| it.first.is_literal(0));
        if may_be_zero {
            self.conventions.push("a summand may be 0, if 0 is of its kind");
        }
        let start = k.clone().at_least((!may_be_zero && class.bound(false).is_none()).into());
        Ok((k.clone(), Ranges(vec![Claim::all([start, self.is_member(&k, class)?])])))
    }

    fn ways_from_series(&self, exponent: &Expr, series: Expr) -> Result<Expr> {
        self.checked(Expr::of(ExprKind::Coefficient {
            variable: "x".into(),
            exponent: exponent.clone(),
            series,
        }))
    }

    fn order_remark(&mut self) -> Option<bool> {
        let start = self.at;
        let is_bracketed = self.say("?, ?(") && self.previous().is("(");
        let order = self.pick(&ORDER_REMARKS).filter(|_| !is_bracketed || self.eat(")"));
        if order.is_none() {
            self.at = start;
        }
        order
    }
}

fn unclear_order(span: Span) -> Error {
    span.error("it is not clear whether the order of the summands counts")
        .with_help("write `ordered ways`, `unordered sum`, or a condition such as x <= y")
}
