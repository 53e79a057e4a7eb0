//! "Ways to write n as x^2 + p, where ...", and "ways to write n as an ordered sum of two primes".
//!
//! ```text
//! ways  = [order] ("ways to write" number | "ways" number "can be written" | "representations of" number)
//!         ("as" | "=" | "in the form") (number conditions | [order] "sum of" summands [order])
//! order = "ordered" | "unordered" | "where order matters" | ...
//! ```

use arith::error::{Result, Span};

use super::Tuple;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Part, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::representation::Parts;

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
            return self.ways_with_kinds(&value, said.map(|it| it.1).or(order), tuple);
        }
        let mut form = self.number()?;
        if form == value && self.eat("=") {
            form = self.number()?;
        }
        self.require(value.free_names().iter().all(|it| tuple.is_outer(it)), "a formula in n")?;
        tuple.take_unknowns_from(&[form.clone().related(Relation::Equal, value)]);
        self.tuple_conditions(&mut tuple)?;
        if order != Some(true) && tuple.is_symmetric() {
            return Err(unclear_order(form.span));
        }
        self.solutions_of(tuple)
    }

    fn ways_with_kinds(
        &mut self,
        value: &Expr,
        order: Option<bool>,
        mut tuple: Tuple,
    ) -> Result<Expr> {
        let start = self.at;
        if let Some(ways) = self.attempt(|parser| parser.theta_power(value, order))? {
            return Ok(ways);
        }
        let all = self.summands()?;
        let order = self.order_remark().or(order);
        if self.say_any(&["( zero|zeros|0 ?is|are allowed )", "( allowing zero|zeros|0 )"]) {
            self.require(all.iter().all(|it| it.class.bound(false).is_none()), "no remark")?;
        }
        let count: i64 = all.iter().map(|parts| parts.count).sum();
        let is_plain = |it: &Parts| !it.are_consecutive && it.class.contains(value).is_some();
        self.require((2..=8).contains(&count) && all.iter().all(is_plain), "kinds of number")?;
        self.require(self.ends_at(0), "the end of the statement")?;
        if order.is_none() && all.iter().any(|parts| parts.count > 1)
            || order.is_some() && all.len() > 1
        {
            return Err(unclear_order(self.since(start)));
        }
        if order != Some(true) {
            let summands = all.iter().flat_map(|it| {
                (0..it.count).map(move |place| (&it.class, it.count - place, place > 0))
            });
            return self.ways(value, &Vec::from_iter(summands), None, true);
        }
        for _ in 0..count {
            let summand = self.fresh("k");
            tuple
                .claims
                .extend([summand.clone().at_least(0), self.is_member(&summand, &all[0].class)?]);
            let earlier = tuple.unknowns.iter().filter(|_| all[0].class.is_distinct);
            tuple
                .claims
                .extend(earlier.map(|it| it.clone().related(Relation::Unequal, summand.clone())));
            tuple.unknowns.push(summand);
        }
        self.conventions.push("a summand may be 0, if 0 is of its kind");
        tuple
            .claims
            .push(Expr::sum(tuple.unknowns.clone()).related(Relation::Equal, value.clone()));
        self.solutions_of(tuple)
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

fn unclear_order(span: Span) -> arith::error::Error {
    span.error("it is not clear whether the order of the summands counts")
        .with_help("write `ordered ways`, `unordered sum`, or a condition such as x <= y")
}

impl Tuple {
    /// Whether two unknowns can change places in all the claims.
    pub(super) fn is_symmetric(&self) -> bool {
        let all =
            Claim::all(Vec::from_iter(self.claims.iter().flat_map(Claim::conjuncts).cloned()));
        let (names, plain) = (self.names(), shape(Part::from(&all), ["", ""]));
        let mut pairs = (0..names.len()).flat_map(|j| (0..j).map(move |i| [i, j]));
        pairs.any(|pair| shape(Part::from(&all), pair.map(|it| names[it])) == plain)
    }
}

/// A text for the tree with two names exchanged, in which the order of summands and the like is lost.
fn shape(part: Part<'_>, swapped: [&str; 2]) -> String {
    let mut children = Vec::from_iter(part.children().into_iter().map(|it| shape(it, swapped)));
    let (label, commutes) = match part {
        Part::Expr(expr) => match expr.kind() {
            ExprKind::Name(name) => {
                let place = swapped.iter().position(|it| it == name);
                (place.map_or(&**name, |it| swapped[1 - it]).into(), false)
            }
            ExprKind::Number(value) => (value.to_string(), false),
            ExprKind::Call { name, .. } => {
                (name.clone(), ["gcd", "lcm", "min", "max"].contains(&&**name))
            }
            kind => (
                format!("{:?}", std::mem::discriminant(kind)),
                matches!(kind, ExprKind::Sum(_) | ExprKind::Product(_)),
            ),
        },
        Part::Claim(claim) => match claim.kind() {
            ClaimKind::Relation { relation, .. } => {
                (format!("{relation:?}"), matches!(relation, Relation::Equal | Relation::Unequal))
            }
            ClaimKind::Is { property, .. } => (property.wording().doc.into(), false),
            kind => (format!("{:?}", std::mem::discriminant(kind)), true),
        },
    };
    if commutes {
        children.sort();
    }
    format!("{label}({})", children.join(","))
}
