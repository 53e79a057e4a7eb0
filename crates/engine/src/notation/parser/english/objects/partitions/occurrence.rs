//! How often a part occurs: "occurs at most twice", "the multiplicity of the largest part".

use arith::error::Result;

use super::words::{COMPOSITION, PARTITION};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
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
        if self.hears("is unique|repeated")
            && (self.ends_at(2) || self.reach(2, "and|or|,").is_some())
        {
            self.take();
            let text = if self.take().is("unique") { "count(o, x) = 1" } else { "count(o, x) > 1" };
            return self.claim_about(part, text, &[]);
        }
        let text = self.pick(&[
            ("?that|which divides|divide|dividing all|every|each", "gcd(o) mod x = 0"),
            ("?that|which ?is|are divisible by all|every|each", "x mod lcm(o) = 0"),
        ]);
        if let Some(text) = text {
            self.demand("?of ?the ?other others|parts|part|factors|factor")?;
            return self.claim_about(part, text, &[]);
        }
        self.occurs(Expr::call("count", [part.owner.clone(), part.itself.clone()]))
    }

    /// "the largest part k occurs at least k times", "1 appears twice".
    pub(super) fn occurrence_of_part(&mut self, object: &Thing) -> Result<Claim> {
        if self.hears("?the|its|their conjugate ?partition is|has|contains|does") {
            self.say("?the|its|their conjugate ?partition");
            let conjugate = Thing::object(
                Expr::call("conjugate", [object.itself.clone()]),
                object.size.clone(),
                &PARTITION,
            );
            self.require(std::ptr::eq(object.vocabulary, &PARTITION), "a partition")?;
            return self.concerning(&conjugate, |parser| parser.verbs_about(&conjugate));
        }
        if self.hears("?a unique smallest|least|largest|greatest part") {
            self.say("?a unique");
            let count = Expr::call("count", [object.itself.clone(), self.extreme_piece(object)?]);
            return Ok(count.related(Relation::Equal, self.integer(1)));
        }
        if (1..5).any(|at| self.reach(at, "occurrences|occurrence|copies of").is_some())
            && self.previous().is_any(&["with", "having", "and"])
        {
            let Quantity::Counted(count, claim) = self.quantity_of_pieces()? else {
                return Err(self.unexpected("a number"));
            };
            self.demand("occurrences|occurrence|copies of")?;
            self.require(self.peek().text.len() == 1 || self.hears("the"), "a part")?;
            return Ok(with_value(
                &claim,
                &count,
                &Expr::call("count", [object.itself.clone(), self.one_part(object)?]),
            ));
        }
        if let Some(modulus) = self.prefix("regular")? {
            return self.claim_about(object, "y mod m != 0 for every y in p", &[("m", &modulus)]);
        }
        let has_verb = (1..8).any(|at| {
            self.ahead(at).is_any(&["divides", "divisible", "unique"])
                || VERBS.iter().any(|verb| self.reach(at, verb).is_some())
        });
        self.require(
            has_verb && self.discourse.things.iter().any(|it| it.itself == object.itself),
            "a part",
        )?;
        let part = self.one_part(object)?;
        let name = (self.peek().is_letter() && !self.sees("n")).then(|| self.take());
        let claim = self.occurrence(&object.piece(part.clone(), object.vocabulary))?;
        Ok(match name {
            Some(name) => with_value(&claim, &Expr::named(&name.text, name.span), &part),
            None => claim,
        })
    }

    /// "multiplicity of 1", and `m(1)` in a statement that says "m = multiplicity".
    pub(super) fn multiplicity_of_part(&mut self, object: &Thing) -> Result<Expr> {
        let is_named =
            || self.tokens.windows(3).any(|it| it[0].is("m") && it[2].is("multiplicity"));
        if self.sees("multiplicity (") || self.sees("m (") && is_named() {
            self.take();
            return Ok(Expr::call("count", [object.itself.clone(), self.enclosed(Self::number)?]));
        }
        if self.hears("number of largest|greatest|smallest|least parts") {
            self.at += 2;
            return Ok(Expr::call("count", [object.itself.clone(), self.extreme_piece(object)?]));
        }
        if self.say("number of times ?that") {
            let part = self.one_part(object)?;
            self.demand("?is occurs|appears|used")?;
            self.say("as a part");
            return Ok(Expr::call("count", [object.itself.clone(), part]));
        }
        let is_of_two =
            || self.tokens.windows(2).any(|it| it[0].is("into") && it[1].is_any(&["two", "2"]));
        if is_of_two()
            && self.say("?positive|absolute difference|differences of|between the ?two parts")
        {
            return self.formula_about(object, "max(p) - min(p)", &[]);
        }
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
    pub fn several_numbers(&mut self) -> Result<Vec<Expr>> {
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

    /// As for a partition, or "avoiding the pattern (1,2,1)". Its letters need not be neighbours.
    pub(super) fn claim_of_composition(&mut self, object: &Thing) -> Result<Claim> {
        let verbs = [("avoiding|avoid|avoids", true), ("matching|match|matches", false)];
        let before = self.pick(&verbs);
        if before.is_none() && !(self.sees("(") && self.is_hyphen(self.past_brackets(0))) {
            return self.occurrence_of_part(object);
        }
        self.demand_if(before.is_some(), "?the pattern|patterns")?;
        let mut patterns = Vec::new();
        while patterns.is_empty() || self.hears("and (") && self.say("and") {
            self.demand("(")?;
            patterns.push(Expr::of(ExprKind::List(List::Members(self.several_numbers()?))));
            self.demand(")")?;
        }
        let avoids = before.or_else(|| self.say("-").then(|| self.pick(&verbs)).flatten());
        let avoids = avoids
            .filter(|_| std::ptr::eq(object.vocabulary, &COMPOSITION))
            .ok_or_else(|| self.unexpected("`avoiding`"))?;
        let each = patterns.iter().map(|it| {
            Ok(denied_if(!avoids, self.claim_about(object, "p avoids K", &[("K", it)])?))
        });
        Ok(Claim::all(each.collect::<Result<Vec<_>>>()?))
    }
}
