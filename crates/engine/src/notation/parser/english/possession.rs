//! What follows "with" and "has": "exactly three prime factors", "digit sum 10", "no zeros".

use arith::error::Result;

use super::class::{Class, with_value};
use super::digits::System;
use super::noun::Place;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Quantifier, Relation};
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

/// How many there are.
pub(super) enum Quantity {
    Some,
    None,
    /// A claim about the count, which is this variable.
    Counted(Expr, Claim),
}

const COMPARISONS: [(&str, Relation); 8] = [
    ("one and only", Relation::Equal),
    ("exactly|precisely|just|only", Relation::Equal),
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
    ("no|not more than", Relation::AtMost),
    ("no|not fewer|less than", Relation::AtLeast),
    ("more than", Relation::Greater),
    ("fewer|less than", Relation::Less),
];

impl Parser {
    pub(super) fn quantity(&mut self) -> Result<Quantity> {
        let count = self.fresh("k");
        let kind = self.attempt(|parser| {
            parser.say("a|an");
            let claim = parser.property_alone(count.clone())?;
            parser.demand("number of").map(|()| claim)
        })?;
        if let Some(claim) = kind {
            return Ok(Quantity::Counted(count, claim));
        }
        if self.say("a single|unique") {
            return Ok(Quantity::Counted(
                count.clone(),
                count.related(Relation::Equal, self.integer(1)),
            ));
        }
        let relation = self.pick(&COMPARISONS);
        if relation.is_none()
            && let Some(quantity) = self.pick(&[("a|an|some|any", true), ("no", false)])
        {
            return Ok(if quantity { Quantity::Some } else { Quantity::None });
        }
        let number = self.count()?;
        let relation = relation.or_else(|| {
            self.pick(&[("or more", Relation::AtLeast), ("or fewer|less", Relation::AtMost)])
        });
        if relation == Some(Relation::AtLeast) && number.is_literal(1) {
            return Ok(Quantity::Some);
        }
        let claim = count.clone().related(relation.unwrap_or(Relation::Equal), number);
        let claim = match relation.is_none() && self.say("or") {
            true => Claim::of(ClaimKind::Or(vec![
                claim,
                count.clone().related(Relation::Equal, self.count()?),
            ])),
            false => claim,
        };
        Ok(Quantity::Counted(count, claim))
    }

    pub(super) fn has_quantity(&mut self, class: &Class, quantity: &Quantity) -> Result<Claim> {
        let mut class = class.clone();
        if !matches!(quantity, Quantity::Counted(..)) && class.owner_of("divisors").is_some() {
            self.leave_out_unit(&mut class);
        }
        let class = &class;
        Ok(match quantity {
            Quantity::Some => class.exists(),
            Quantity::None => class.exists().denied(),
            Quantity::Counted(count, claim) => {
                with_value(claim, count, &self.aggregate_of("number", class)?)
            }
        })
    }

    /// From "with" on. A number of digits also bounds the class, so that a search can start there.
    pub(super) fn with_possession(&mut self, class: &mut Class) -> Result<Claim> {
        let member = class.member();
        let claim = self.possession(&member)?;
        if let Some((count, length)) = claim.sides(Relation::Equal)
            && let Some(digits) = count.argument().filter(|_| count.callee() == Some("length"))
            && let ([owner, base @ ..], Some("digits")) = (digits.arguments(), digits.callee())
            && *owner == class.variable
            && !length.mentions(class.name())
            && base.iter().all(|base| base.literal().is_some_and(|base| base.clamped() > 1))
        {
            let base = base.first().cloned().unwrap_or(self.integer(10));
            self.bound_length(class, length, &System::Base(base))?;
        }
        Ok(claim)
    }

    /// From the verb or the preposition on. `owner` is the topic.
    pub(super) fn possession(&mut self, owner: &Expr) -> Result<Claim> {
        let verb = self.take();
        if let Some(has) =
            self.pick(&[("a primitive root", true), ("no primitive root|roots", false)])
        {
            let claim = self.claim("carmichael(x) = phi(x)", &[("x", owner)])?;
            return Ok(denied_if(has == verb.is("without"), claim));
        }
        let contains = verb.text.starts_with("contain") && !self.sees_any(&["[", "{"]);
        let is_bound = self.hears("at least|most");
        let first = self.possessed(owner, contains)?;
        if verb.is("without") {
            return Ok(first.denied());
        }
        // "no 0's or 1's" has neither.
        let is_unclear = matches!(first.kind(), ClaimKind::Not(_)) && self.hears("or|nor");
        self.require(!is_unclear, "`and no`")?;
        // "at least one 1 and one 2" may have more 2's, or not.
        if is_bound
            && self.hears("and")
            && (self.ahead(1).kind == TokenKind::Number || self.reach(1, "one|two|three").is_some())
        {
            return Err(self
                .ahead(1)
                .span
                .error("it is not clear whether this number is exact")
                .with_help("add `exactly`, or `at least`"));
        }
        self.joined(first, |parser| parser.possessed(owner, contains))
    }

    fn possessed(&mut self, owner: &Expr, contains: bool) -> Result<Claim> {
        let readings: [fn(&mut Self, &Expr) -> Result<Claim>; 9] = [
            Self::counted_objects,
            Self::representations,
            Self::primitive_root,
            Self::same_attribute,
            Self::only_digits,
            Self::compared_counts,
            Self::only_members,
            Self::counted_members,
            Self::attribute_value,
        ];
        for reading in readings {
            if let Some(claim) = self.attempt(|parser| reading(parser, owner))? {
                return Ok(claim);
            }
        }
        self.require(
            contains || self.hears("?the string|substring|digit"),
            "a noun such as `divisors`",
        )?;
        self.block_of_digits(owner)
    }

    /// "exactly one representation as a sum of two squares".
    fn representations(&mut self, owner: &Expr) -> Result<Claim> {
        let quantity = self.quantity()?;
        self.demand("representation|representations as")?;
        self.sum_in_ways(owner, Some(quantity))
    }

    fn primitive_root(&mut self, owner: &Expr) -> Result<Claim> {
        self.demand("primitive root")?;
        let root = self.signed()?.value()?;
        self.claim("g is a primitive root mod m", &[("g", &root), ("m", owner)])
    }

    /// "the same number of divisors as n".
    fn same_attribute(&mut self, owner: &Expr) -> Result<Claim> {
        self.demand("?the same")?;
        let either = self.fresh("k");
        let attribute = self.about(&either, Self::attribute)?;
        self.demand("as")?;
        let other = self.operand()?;
        self.require(!self.sees("'"), "a number")?;
        let [own, other] = [owner, &other].map(|it| with_value(&attribute, &either, it));
        Ok(own.related(Relation::Equal, other))
    }

    /// "only the digits 0 and 1", "only 0's and 1's", "only {2, 3} as digits", "digits 5 and 8 only".
    fn only_digits(&mut self, owner: &Expr) -> Result<Claim> {
        let has_only = self.say("only");
        self.say("the");
        let system = self.system_before()?;
        let has_noun = self.say("digits|digit ?in|from");
        let values = self.written_values()?;
        let is_plural = self.previous().is("s");
        self.demand_if(!has_noun && !is_plural, "as|for ?its|their digits")?;
        self.demand_if(!has_only && !self.previous().is("}"), "only")?;
        let system = system.map(Ok).or_else(|| self.system_after().transpose()).transpose()?;
        let digits = self.system_or_decimal(system, false)?.digits(owner.clone());
        let class = self.class_of_list(digits);
        Ok(class.quantified(Quantifier::Every, class.member().related(Relation::In, values)))
    }

    /// A class that belongs to `owner`, such as its odd divisors.
    fn belongings(&mut self, owner: &Expr) -> Result<Class> {
        let class = self.class(Place::Inner)?;
        self.require(class.owner.as_ref() == Some(owner), "a noun such as `divisors`")
            .map(|()| class)
    }

    fn counted_members(&mut self, owner: &Expr) -> Result<Claim> {
        let is_denied = self.previous().is("without");
        let quantity = match self.attempt(|it| {
            it.quantity().and_then(|quantity| Ok((quantity, it.belongings(owner)?)))
        })? {
            Some(found) => found,
            None if is_denied || self.previous().text.starts_with("contain") => {
                (Quantity::Some, self.belongings(owner)?)
            }
            None => return Err(self.unexpected("a number")),
        };
        let (quantity, class) = quantity;
        self.has_quantity(&class, &quantity)
    }

    /// "the same number of 0's and 1's", "more odd digits than even digits".
    fn compared_counts(&mut self, owner: &Expr) -> Result<Claim> {
        // "two more 0's than 1's".
        let has_excess =
            self.reach(0, "?exactly").and_then(|at| self.reach(at + 1, "more")).is_some()
                && !self.hears("no|or|exactly more");
        self.say("exactly");
        let excess = has_excess.then(|| self.count()).transpose()?;
        let relation = self.pick(&[
            ("?exactly ?the|an same|equal number|numbers of", Relation::Equal),
            ("as many", Relation::Equal),
            ("more", Relation::Greater),
            ("fewer|less", Relation::Less),
        ]);
        let relation = relation.ok_or_else(|| self.unexpected("`more`"))?;
        let link = if relation == Relation::Equal { "and|as ?of" } else { "than" };
        // In "odd and even digits", the noun is shared.
        let adjective = self.attempt(|parser| {
            let member = parser.fresh("k");
            let claim = parser.property_alone(member.clone())?;
            parser.demand(link).map(|()| (member, claim))
        })?;
        let (first, second) = match adjective {
            Some((member, claim)) => {
                let second = self.belongings(owner)?;
                self.require(second.range.len() == 1, "one adjective")?;
                let range = vec![with_value(&claim, &member, &second.variable)];
                (Class { range, ..second.clone() }, second)
            }
            None => {
                let first = self.belongings(owner)?;
                self.demand(link)?;
                let Some(second) = self.attempt(|parser| parser.belongings(owner))? else {
                    self.require(
                        excess.is_none()
                            && link == "than"
                            && self.hears("?the number|sum|product of"),
                        "a noun",
                    )?;
                    let count = self.aggregate_of("number", &first)?;
                    return Ok(count.related(relation, self.operand()?));
                };
                (first, second)
            }
        };
        self.require(first.counts_repeats == second.counts_repeats, "one way to count")?;
        if let Some(excess) = excess {
            let sum = Expr::sum([self.aggregate_of("number", &second)?, excess]);
            return Ok(self.aggregate_of("number", &first)?.related(Relation::Equal, sum));
        }
        Ok(self
            .aggregate_of("number", &first)?
            .related(relation, self.aggregate_of("number", &second)?))
    }

    /// "only odd digits", "all digits distinct", "only the digits 0 and 1", "digits in {0, 1}".
    fn only_members(&mut self, owner: &Expr) -> Result<Claim> {
        let (has_all, has_only) = (self.say("all ?of"), self.say("only"));
        self.say("the");
        let is_noun = self.is_phrase(0) && !self.hears("zeros|ones");
        self.require(is_noun, "a noun")?;
        let class = self.class(Place::Bare)?;
        self.require(class.owner.as_ref() == Some(owner) && class.is_plural, "a plural")?;
        let (whole, member) = (Class { range: Vec::new(), ..class.clone() }, class.member());
        let is_among = self.say("in|from ?the ?set");
        let claim = match self.attempt(Self::written_values)? {
            Some(values) => {
                let is_only = has_only || self.say("only") || is_among && self.previous().is("}");
                self.require(is_only && class.range.is_empty(), "`only`")?;
                member.related(Relation::In, values)
            }
            None if class.is_distinct && class.range.is_empty() && !is_among => {
                let list = class.list.as_ref().filter(|list| list.callee() == Some("distinct"));
                let list =
                    list.and_then(Expr::argument).ok_or_else(|| self.unexpected("`digits`"))?;
                return self.claim("length(distinct(L)) = length(L)", &[("L", list)]);
            }
            None if has_all && class.range.is_empty() && !is_among => {
                if let Some(claim) = self.attempt(|parser| parser.list_predicate(&class))? {
                    return Ok(claim);
                }
                self.value_or_predicate(&member)?
            }
            None => {
                self.require(
                    (has_all || has_only) && !class.range.is_empty() && !is_among,
                    "`only`",
                )?;
                Claim::all(class.range.clone())
            }
        };
        let system = self.system_after()?;
        self.require(
            system.is_none_or(|it| class.list == Some(it.digits(owner.clone()))),
            "one base",
        )?;
        Ok(whole.quantified(Quantifier::Every, claim))
    }

    /// `{3, 5, 9}`, `0 and 1`, `1, 2 or 3`.
    fn written_values(&mut self) -> Result<Expr> {
        if let Some(range) = self.dotted_range()? {
            return Ok(range);
        }
        if self.sees_any(&["{", "("]) {
            let list = self.atom()?.value()?;
            return self.require(list.list().is_some(), "a list").map(|()| list);
        }
        let (start, mut values) = (self.at, Vec::new());
        while self.peek().kind == TokenKind::Number {
            values.push(self.up_to(Some(1), Self::sum)?.value()?);
            self.say_any(&["' s", "s"]);
            let next = self
                .reach(0, "?, ?and|or")
                .filter(|&at| at > 0 && self.ahead(at).kind == TokenKind::Number);
            self.at += next.unwrap_or(0);
        }
        self.require(!values.is_empty(), "a number")?;
        self.node(ExprKind::List(List::Members(values)), start)
    }

    /// A number that the topic has: "sum of digits", "largest prime factor".
    pub(super) fn attribute(&mut self) -> Result<Expr> {
        let enclosing = Enclosing { in_subject: true, in_attribute: true, ..self.enclosing };
        let attribute = self.within(enclosing, Self::phrase)?;
        let topic = self.discourse.topic.as_ref();
        let attribute = attribute.filter(|it| it.exprs().any(|part| Some(part) == topic));
        attribute.ok_or_else(|| self.unexpected("a noun such as `sum of digits`"))
    }

    /// "digit sum 10", "an even sum of divisors", "largest prime factor less than 7".
    fn attribute_value(&mut self, _: &Expr) -> Result<Claim> {
        self.say("a|an|the");
        if let Some(attribute) = self.attempt(Self::attribute)? {
            return self.value_or_predicate(&attribute);
        }
        let value = self.fresh("k");
        let claim = self.property_alone(value.clone())?;
        Ok(with_value(&claim, &value, &self.attribute()?))
    }

    /// What is said of `subject` with no verb.
    pub(super) fn value_or_predicate(&mut self, subject: &Expr) -> Result<Claim> {
        if self.peek().is_comparison() {
            return self.chain(subject.clone());
        }
        if self.say("dividing") {
            return Ok(subject.clone().related(Relation::Divides, self.operand()?));
        }
        self.predicate(subject.clone())
    }

    /// "the string 12", "n in its decimal expansion".
    fn block_of_digits(&mut self, owner: &Expr) -> Result<Claim> {
        let is_denied = self.say("no");
        self.say("?the|a|an ?string|substring|digit");
        let block = self.digit_string()?;
        self.say("as a substring");
        let system = self.system_after()?;
        let system = self.system_or_decimal(system, false)?;
        let is_written_out = block.list().is_some();
        self.require(is_written_out || system.base(self)?.is_none(), "a string of digits")?;
        let block = if is_written_out { block } else { system.digits(block) };
        Ok(denied_if(
            is_denied,
            Expr::call("contains", [system.digits(owner.clone()), block]).holds(),
        ))
    }

    /// `'0110'` as the list of its digits, or else a formula.
    pub(super) fn digit_string(&mut self) -> Result<Expr> {
        let is_quoted = self.say("'");
        let is_alone = is_quoted
            || self.ahead(1).follows_space && !self.ahead(1).is_any(&["+", "-", "*", "/"])
            || self.ahead(1).is_any(&[".", ","])
            || self.ahead(1).kind == TokenKind::End;
        if self.peek().kind != TokenKind::Number || !is_alone || self.peek().text.contains('.') {
            self.require(!is_quoted && !self.is_phrase(0), "a string of digits")?;
            return self.operand();
        }
        let token = self.take();
        self.demand_if(is_quoted, "'")?;
        let digits =
            token.text.bytes().map(|digit| Expr::number((digit - b'0').into(), token.span));
        Ok(Expr::new(ExprKind::List(List::Members(digits.collect())), token.span))
    }
}
