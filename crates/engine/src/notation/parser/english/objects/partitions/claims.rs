//! Claims and statistics of a partition that no table can hold: "whose conjugate is strict", "m(1)".

use arith::error::Result;

use super::occurrence::VERBS;
use super::words::{COMPOSITION, PARTITION};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::Thing;
use crate::notation::parser::english::objects::pieces::Pieces;
use crate::notation::parser::english::objects::senses;
use crate::notation::parser::english::objects::vocabulary::Piece;
use crate::notation::parser::english::possession::Quantity;
use crate::notation::token::TokenKind;

const DIFFERENCE: Piece = Piece::numbers("?first differences", "differences(o)");

impl Parser {
    /// Each part less the one before it. None is positive, so a positive number shows another sense.
    pub(super) fn differences_of_partition(&mut self, object: &Thing) -> Result<Pieces> {
        let pieces = self.named_pieces(object, &DIFFERENCE)?;
        let rest = self.tokens[self.at - 1..self.end].windows(2);
        let is_positive = rest.take_while(|it| !it[1].is("and")).any(|it| {
            it[1].kind == TokenKind::Number && !it[1].is("0") && !it[0].is_any(&["-", "by"])
        });
        self.require(!self.hears("between|of"), "`between adjacent parts`")?;
        self.doubt_if(is_positive, &senses::DIFFERENCES, self.at - 1)?;
        Ok(pieces)
    }

    /// "the largest part k occurs at least k times", "1 appears twice".
    pub(super) fn claim_of_partition(&mut self, object: &Thing) -> Result<Claim> {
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
        if self.hears("one ?of ?the ?part|parts is") && self.is_of_two_parts() {
            return self.one_and_the_other(object);
        }
        if self.say("no part|factor divides|dividing another|any ?other") {
            return self.claim_about(
                object,
                "(Sum_{i in p, j in p, i divides j} 1) = length(p)",
                &[],
            );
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
    pub(super) fn statistic_of_partition(&mut self, object: &Thing) -> Result<Expr> {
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
        if self.is_of_two_parts()
            && self.say("?positive|absolute difference|differences of|between the ?two parts")
        {
            return self.formula_about(object, "max(p) - min(p)", &[]);
        }
        self.demand("multiplicity|multiplicities of")
            .or_else(|_| self.demand("number of occurrences|appearances|copies of"))?;
        Ok(Expr::call("count", [object.itself.clone(), self.one_part(object)?]))
    }

    /// As for a partition, or "avoiding the pattern (1,2,1)". Its letters need not be neighbours.
    pub(super) fn claim_of_composition(&mut self, object: &Thing) -> Result<Claim> {
        let verbs = [("avoiding|avoid|avoids", true), ("matching|match|matches", false)];
        let before = self.pick(&verbs);
        if before.is_none() && !(self.sees("(") && self.is_hyphen(self.past_brackets(0))) {
            return self.claim_of_partition(object);
        }
        let is_bare = self.peek().kind == TokenKind::Number && self.peek().text.len() > 1;
        self.doubt_if(is_bare, &senses::PATTERN_OF_PARTS, self.at)?;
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

    fn is_of_two_parts(&self) -> bool {
        self.tokens
            .windows(3)
            .any(|it| it[0].is("into") && it[1].is_any(&["two", "2"]) && !it[2].is("or"))
    }

    /// "one part is prime and the other is a square".
    fn one_and_the_other(&mut self, object: &Thing) -> Result<Claim> {
        self.demand("one ?of ?the ?part|parts is")?;
        let (part, link) = (
            self.fresh("k"),
            self.level(0).find(|&(at, _)| self.reach(at, "and the other").is_some()),
        );
        let link = link.map(|(at, _)| at);
        let one = self.up_to(link, |parser| parser.predicate(part.clone()))?;
        self.demand("and the other ?part|one ?is")?;
        let other = self.predicate(part.clone())?;
        let [small, large] = ["min", "max"].map(|end| Expr::call(end, [object.itself.clone()]));
        let both = |x, y| Claim::all([with_value(&one, &part, x), with_value(&other, &part, y)]);
        Ok(Claim::of(ClaimKind::Or(vec![both(&small, &large), both(&large, &small)])))
    }

    fn one_part(&mut self, object: &Thing) -> Result<Expr> {
        if let Some(part) = self.attempt(|parser| parser.extreme_piece(object))? {
            return Ok(part);
        }
        self.say("?the part|number");
        let is_called = self.ahead(1).is("(") && !self.ahead(1).follows_space;
        if is_called { self.word() } else { self.count() }
    }
}
