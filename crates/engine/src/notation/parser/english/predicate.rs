//! What follows "is", in words: "a prime factor of n", "between n and 2n", "twice a square".

use arith::error::Result;

use super::noun::Place;
use super::possession::Quantity;
use super::words::is_numeral;
use crate::notation::ast::{Claim, ClaimKind, Expr, Property, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;
use crate::notation::token::{Token, TokenKind};

type Reading<'a> = &'a dyn Fn(&mut Parser) -> Result<Claim>;

const COMPARATIVES: [(&str, Relation); 12] = [
    ("less|smaller than or equal to", Relation::AtMost),
    ("greater|larger|bigger than or equal to", Relation::AtLeast),
    ("equal to or less|smaller than", Relation::AtMost),
    ("equal to or greater|larger than", Relation::AtLeast),
    ("no greater|larger|bigger|more than", Relation::AtMost),
    ("no less|smaller than", Relation::AtLeast),
    ("?strictly less|smaller than", Relation::Less),
    ("?strictly greater|larger|bigger|more than", Relation::Greater),
    ("the same as", Relation::Equal),
    ("different|distinct from", Relation::Unequal),
    ("at least", Relation::AtLeast),
    ("at most", Relation::AtMost),
];

impl Parser {
    /// One predicate, or several that "and", "or" or "nor" joins.
    pub fn predicate(&mut self, subject: Expr) -> Result<Claim> {
        while self.eat_any(&["both", "all", "also"]) {}
        if self.say("neither") {
            self.additions.is_positive = true;
            let mut claims = vec![self.one_predicate(&subject, true)?];
            self.demand("?, nor")?;
            claims.push(self.one_predicate(&subject, true)?);
            while self.say("?, nor") {
                claims.push(self.one_predicate(&subject, true)?);
            }
            return self.checked(Claim::joined(ClaimKind::Or, claims).denied());
        }
        self.say("either");
        let start = self.at;
        let first = self.one_predicate(&subject, true)?;
        // "is not prime or square" has two readings.
        if matches!(first.kind(), ClaimKind::Not(_)) && self.sees("or") {
            return Ok(first);
        }
        let divisor =
            first.sides(Relation::Divides).filter(|(_, multiple)| multiple.is_copy_of(&subject));
        let is_divisible = divisor.is_some();
        self.joined(first, |parser| {
            let is_number = parser.sees("not") && parser.ahead(1).kind == TokenKind::Number;
            if is_divisible && (is_number || parser.hears("?not by")) {
                let is_denied = parser.say("not");
                parser.say("by");
                return Ok(denied_if(
                    is_denied,
                    parser.number()?.related(Relation::Divides, subject.clone()),
                ));
            }
            parser.say("also");
            parser.refuse_elision(start)?;
            parser.require(
                !parser.own_words.contains(&parser.peek().text) && !parser.sees("all"),
                "a property",
            )?;
            parser.one_predicate(&subject, false)
        })
    }

    /// After "and", "but" or "or", a bare number or noun may take up the words from `start` on, as in
    /// "ending in 1 but not 11" and "divisible by a square and a cube".
    pub(super) fn refuse_elision(&self, start: usize) -> Result<()> {
        let (earlier, next) = (&self.tokens[start..self.at], usize::from(self.sees("not")));
        let is_number = next == 1
            && is_numeral(self.ahead(1))
            && !self.is_kind(1)
            && !self.ahead(2).is_any(&["more", "less", "times"]);
        let takes_number = is_number && earlier.iter().any(is_numeral);
        let has_object = |it: &[Token]| {
            it[0].is_any(&["by", "twice", "times", "than", "of"]) && it[1].is_any(&["a", "an"])
        };
        let takes_noun = self.reach(next, "a|an").is_some() && earlier.windows(2).any(has_object);
        if takes_number || takes_noun {
            let error = self
                .ahead(next)
                .span
                .error("it is not clear which words before this one go with it");
            return Err(
                error.with_help("say the verb again, as in `and that are not divisible by 9`")
            );
        }
        Ok(())
    }

    fn one_predicate(&mut self, subject: &Expr, may_be_value: bool) -> Result<Claim> {
        let is_denied = self.eat("not");
        // "k is prime but k + 2 is not".
        if let Some(ClaimKind::Is { property, parameter, .. }) =
            self.discourse.last_kind.as_ref().map(Claim::kind)
            && is_denied
            && self.ends_at(0)
        {
            let (value, parameter) = (subject.clone(), parameter.clone());
            return Ok(Claim::of(ClaimKind::Is { value, property: *property, parameter }).denied());
        }
        self.eat("also");
        if is_denied && self.sees_any(&["all", "both"]) {
            let error = self.peek().span.error("this may deny it of each, or of all together");
            return Err(error.with_help("write `not (A and B are P)`, or `neither A nor B is P`"));
        }
        // A complement is taken among the positive numbers, and 0 is no multiple of its own digits.
        self.additions.is_positive |= is_denied
            && self.hears("?the|a sum|product|of|representable|expressible")
            || self.hears("?a divisible|multiple|multiples by|of")
                && self.level(0).take_while(|(_, it)| !it.is_any(&[",", ";", "and"])).any(
                    |(at, _)| {
                        self.depths(at).take(6).any(|(_, it, _)| it.is_any(&["its", "their"]))
                    },
                );
        let start = self.at;
        let claim = self.after(subject, |parser| parser.plain_predicate(subject, may_be_value))?;
        let span = subject.span.to(self.previous().span);
        if is_denied {
            self.check_denied_noun(start)?;
        }
        self.say_any(&["too", "as well"]);
        self.checked(denied_if(is_denied, claim).spanning(span))
    }

    fn plain_predicate(&mut self, subject: &Expr, may_be_value: bool) -> Result<Claim> {
        if let Some(relation) = self.pick(&COMPARATIVES) {
            return Ok(subject.clone().related(relation, self.number()?));
        }
        if self.peek().is_comparison() && may_be_value {
            return self.chain(subject.clone());
        }
        if self.say("of ?the form") {
            return self.of_form(subject);
        }
        if self.say("representable|expressible") {
            return self.written_as(subject);
        }
        if self.say("?strictly between") {
            let is_strict = self.tokens[self.at.saturating_sub(2)].is("strictly");
            return self.is_between(subject, is_strict);
        }
        let simple = |parser: &mut Self| {
            let claim = parser.simple_predicate(subject.clone())?;
            let goes_on = parser.sees_english() && !parser.hears("as well")
                || parser.is_kind(0)
                || parser.sees_any(&[
                    "of",
                    "whose",
                    "which",
                    "that",
                    "divisible",
                    "congruent",
                    "with",
                ])
                || parser.is_remark(0)
                || parser.peek().is_comparison();
            parser.require(
                !goes_on
                    || !matches!(
                        claim.claims().last().map(Claim::kind),
                        Some(ClaimKind::Is { .. } | ClaimKind::Relation { .. })
                    )
                    || parser.previous().kind != TokenKind::Word
                        && !(matches!(claim.kind(), ClaimKind::Is { .. })
                            && parser.hears("having|containing")),
                "the end of the claim",
            )?;
            Ok(claim)
        };
        let readings: [Reading<'_>; 6] = [
            &|parser| parser.representation(subject),
            &|parser| parser.changed_member(subject),
            &|parser| parser.shifted_member(subject),
            &|parser| parser.divisible_by_members(subject),
            &simple,
            &|parser| parser.of_class(subject),
        ];
        for reading in readings {
            if let Some(claim) = self.attempt(reading)? {
                return Ok(claim);
            }
        }
        let is_equal = self.say("equal to");
        if is_equal && let Some(claim) = self.attempt(|it| it.representation(subject))? {
            return Ok(claim);
        }
        if is_equal && self.sees_article() {
            return self.nested(|parser| parser.plain_predicate(subject, may_be_value));
        }
        let is_value = self.peek().kind != TokenKind::Word
            || self.is_phrase(0)
                && !self.is_kind(0)
                && !self.hears("divisible|coprime|relatively|equal")
            || self.peek().is_letter() && !self.hears("a")
            || self.ahead(1).is("(") && !self.ahead(1).follows_space;
        if is_equal || may_be_value && is_value && !self.sees_end_of_claim() {
            let first = self.number()?;
            let values = self.alternatives(subject, first, &["or"])?;
            let each = values.into_iter().map(|it| subject.clone().related(Relation::Equal, it));
            return Ok(Claim::joined(ClaimKind::Or, each.collect()));
        }
        self.simple_predicate(subject.clone())
    }

    /// After "between". The ends count only if the text says so, or cannot matter.
    pub(super) fn is_between(&mut self, subject: &Expr, is_strict: bool) -> Result<Claim> {
        let low = self.without_words(Self::operand)?;
        self.demand("and")?;
        let high = self.without_words(Self::operand)?;
        let is_inclusive = self.pick(&[
            ("?, inclusive", true),
            ("( inclusive )", true),
            ("?, exclusive", false),
            ("( exclusive )", false),
        ]);
        if is_inclusive.is_some() || is_strict {
            return Ok(self.between(subject, low, high, is_inclusive != Some(true)));
        }
        let is_inside = Expr::call("between", [subject.clone(), low.clone(), high.clone()]).holds();
        let ends = self.between(subject, low, high, false);
        Ok(Claim::all(Vec::from_iter(ends.conjuncts().into_iter().cloned().chain([is_inside]))))
    }

    /// "a prime factor of n", "the square of a prime".
    fn of_class(&mut self, subject: &Expr) -> Result<Claim> {
        let is_definite = self.sees("the");
        let has_article =
            self.sees_article() && self.say("a|an") || self.say_any(&["one of", "another"]);
        self.require(has_article || self.is_phrase(0) || self.description_length(0) > 0, "a noun")?;
        let is_another = self.previous().is("another");
        let class = self.class(Place::Inner)?;
        self.require(!is_definite || class.image.is_some() && !class.is_plural, "`a`")?;
        self.require(class.list.is_none() || has_article || class.is_plural, "`a`")?;
        let mut claim = self.is_member(subject, &class)?;
        // "Primes whose reversal is a different prime".
        let is_other = class.is_distinct && !class.is_plural && class.list.is_none();
        let topic = self.discourse.topic.clone().filter(|it| it != subject);
        match topic {
            Some(topic)
                if is_other
                    || is_another && topic.name() == Some("N") && subject.callee().is_some() =>
            {
                claim = Claim::all([claim, subject.clone().related(Relation::Unequal, topic)]);
            }
            _ => self.require(!is_other, "a number to differ from")?,
        }
        let is_whole = class.list.is_some()
            || claim.conjuncts().iter().any(|it| {
                matches!(it.kind(), ClaimKind::Is { .. }) || it.sides(Relation::In).is_some()
            });
        Ok(if is_whole {
            claim
        } else {
            Claim::all([subject.clone().is(Property::Integer), claim])
        })
    }

    /// "divisible by each of its digits", "divisible by a square > 1", "by exactly two odd primes".
    fn divisible_by_members(&mut self, subject: &Expr) -> Result<Claim> {
        self.demand("divisible by")?;
        let is_every = self.say("every|each|all ?of");
        let is_denied = self.tokens[self.at.saturating_sub(3)].is("not");
        // With no "not", "any" may mean all or some.
        self.require(is_denied || !self.sees("any"), "`every`")?;
        let quantity = if is_every { Quantity::Some } else { self.quantity()? };
        self.say("of");
        let mut class = self.class(Place::Inner)?;
        if class.is_finite() || is_every {
            if !is_every && class.list.is_none() {
                self.leave_out_unit(&mut class);
            }
            self.require(
                class.is_finite() && matches!(quantity, Quantity::Some),
                "a range with an end",
            )?;
            let quantifier = if is_every { Quantifier::Every } else { Quantifier::Some };
            return Ok(class.quantified(
                quantifier,
                class.member().related(Relation::Divides, subject.clone()),
            ));
        }
        // A count may have the divisor 1, or not.
        let is_sparse = class.listing.as_ref().is_some_and(|it| it.is_sparse() || it.is_preferred);
        let is_open = is_sparse && class.bound(false).is_none() && class.conditions.is_empty();
        self.require(
            class.image.is_none() && (!is_open || matches!(quantity, Quantity::Some)),
            "`> 1`",
        )?;
        self.dividing(&mut class, subject.clone());
        if let Some(repeats) = self.multiplicity() {
            self.count_primes(&mut class, repeats)?;
        }
        self.has_quantity(&class, &quantity)
    }

    /// "a square plus 1".
    fn shifted_member(&mut self, subject: &Expr) -> Result<Claim> {
        self.require(self.sees_article() || self.is_kind(0), "a noun")?;
        self.say("a|an");
        let class = self.class(Place::Bare)?;
        let signs = self.pick(&[
            ("plus or minus", &["x - k", "x + k"][..]),
            ("plus|+", &["x - k"]),
            ("minus|-", &["x + k"]),
        ]);
        let signs = signs.ok_or_else(|| self.unexpected("`plus`"))?;
        let amount = self.count()?;
        self.require(
            amount.literal().is_some() && self.sees_end_of_claim(),
            "the end of the claim",
        )?;
        let each = signs.iter().map(|text| {
            let value = self.formula(text, &[("x", subject), ("k", &amount)])?;
            self.is_member(&value, &class)
        });
        Ok(Claim::joined(ClaimKind::Or, each.collect::<Result<_>>()?))
    }

    /// "twice a square", "one more than a prime".
    fn changed_member(&mut self, subject: &Expr) -> Result<Claim> {
        let amount = if self.say("twice") { self.integer(2) } else { self.count()? };
        let text = match self.previous().is("twice") {
            true => Some("x/k"),
            false => self.pick(&[
                ("times", "x/k"),
                ("more|greater|larger than", "x - k"),
                ("less|smaller than", "x + k"),
            ]),
        };
        let text = text
            .filter(|_| self.sees_article() || self.hears("another") || self.hears("twice a|an"))
            .ok_or_else(|| self.unexpected("`times a`"))?;
        let changed = self.formula(text, &[("x", subject), ("k", &amount)])?;
        self.plain_predicate(&changed, false)
    }
}
