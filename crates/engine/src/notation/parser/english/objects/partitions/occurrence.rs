//! How often a part occurs: "occurs at most twice", "the multiplicity of the largest part".

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::Thing;
use crate::notation::parser::english::possession::Quantity;

const VERBS: [&str; 4] = [
    "?can|may|must occurs|occur|occurring|appears|appear|appearing",
    "?is|are|being used|repeated",
    "can|may be used|repeated",
    "that|which occurs|occur|appears|appear",
];

const BOUNDS: [(&str, Relation); 6] = [
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
    ("no|not more than", Relation::AtMost),
    ("more than", Relation::Greater),
    ("less|fewer than", Relation::Less),
    ("?exactly|only|just", Relation::Equal),
];

impl Parser {
    /// What is said of one part: "occurs 2, 3 or 5 times".
    pub(super) fn occurrence(&mut self, part: &Thing) -> Result<Claim> {
        self.occurs(Expr::call("count", [part.owner.clone(), part.itself.clone()]))
    }

    /// "the largest part k occurs at least k times", "1 appears twice".
    pub(super) fn occurrence_of_part(&mut self, object: &Thing) -> Result<Claim> {
        let has_verb = (1..8).any(|at| VERBS.iter().any(|verb| self.reach(at, verb).is_some()));
        self.require(
            has_verb && self.discourse.things.iter().any(|it| it.itself == object.itself),
            "a part",
        )?;
        let part = self.one_part(object)?;
        let name = (self.peek().is_letter() && !self.sees("n")).then(|| self.take());
        let claim = self.occurs(Expr::call("count", [object.itself.clone(), part.clone()]))?;
        Ok(match name {
            Some(name) => with_value(&claim, &Expr::named(&name.text, name.span), &part),
            None => claim,
        })
    }

    /// "multiplicity of 1".
    pub(super) fn multiplicity_of_part(&mut self, object: &Thing) -> Result<Expr> {
        self.demand("multiplicity|multiplicities of")
            .or_else(|_| self.demand("number of occurrences|appearances|copies of"))?;
        Ok(Expr::call("count", [object.itself.clone(), self.one_part(object)?]))
    }

    fn one_part(&mut self, object: &Thing) -> Result<Expr> {
        if let Some(part) = self.attempt(|parser| parser.extreme_piece(object))? {
            return Ok(part);
        }
        self.say("?the part");
        let is_called = self.ahead(1).is("(") && !self.ahead(1).follows_space;
        if is_called { self.word() } else { self.count() }
    }

    fn occurs(&mut self, count: Expr) -> Result<Claim> {
        let has_verb = self.say_any(&VERBS);
        self.require(has_verb, "`occurs`")?;
        // "Repeated twice" may be three times in all.
        self.require(
            !self.previous().is("repeated") || self.hears("at|more|no|not|an|fewer|less"),
            "`at most`",
        )?;
        if self.say("with ?a|an") {
            let claim = self.property_alone(count)?;
            return self.demand("multiplicity").map(|()| claim);
        }
        let in_a_word = self.attempt(|parser| {
            let relation = parser.pick(&BOUNDS).unwrap_or(Relation::Equal);
            let times = parser.pick(&[("once", 1), ("twice", 2), ("thrice", 3)]);
            let times = times.ok_or_else(|| parser.unexpected("`twice`"))?;
            Ok(count.clone().related(relation, parser.integer(times)))
        })?;
        if let Some(claim) = in_a_word {
            return Ok(claim);
        }
        let claim = match self.attempt(Self::several_numbers)? {
            Some(values) => {
                let each = values.into_iter().map(|it| count.clone().related(Relation::Equal, it));
                Claim::joined(ClaimKind::Or, each.collect())
            }
            None => match self.quantity_of_pieces()? {
                Quantity::Counted(variable, claim) => with_value(&claim, &variable, &count),
                _ => return Err(self.unexpected("a number")),
            },
        };
        self.demand("times|time").map(|()| claim)
    }

    /// "2, 3 or 5", "1's and 2's": more than one.
    pub(super) fn several_numbers(&mut self) -> Result<Vec<Expr>> {
        let number = |parser: &mut Self| match parser.attempt(Self::plural_letter)? {
            Some(value) => Ok(value),
            None => {
                let is_alone = !parser.is_kind(0)
                    && !parser
                        .ahead(1)
                        .is_any(&["+", "-", "*", "/", "^", "<", "<=", "kinds", "sorts"]);
                parser.require(
                    is_alone && crate::notation::parser::english::words::is_numeral(parser.peek()),
                    "a number",
                )?;
                parser.up_to(Some(1), Self::count)
            }
        };
        let mut values = vec![number(self)?];
        while let Some(value) = self.attempt(|parser| {
            let is_joined = parser.say_any(&["?, and|or", ","]);
            parser.require(is_joined, "`and`").and_then(|()| number(parser))
        })? {
            values.push(value);
        }
        self.require(values.len() > 1, "`and`").map(|()| values)
    }
}
