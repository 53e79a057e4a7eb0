//! What follows a noun and narrows it: "such that C", "less than n", "whose digits are odd".

use arith::error::Result;

use super::class::{Class, with_value};
use super::noun::Place;
use crate::notation::ast::{Claim, ClaimKind, Expr, Quantifier, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::{Setting, denied_if};
use crate::notation::parser::ranges::{SUCH_THAT, is_word};
use crate::notation::token::TokenKind;

/// Each with whether it is denied.
const OF_WHOSE: [(&str, (Quantifier, bool)); 4] = [
    ("each|all of whose", (Quantifier::Every, false)),
    ("none of whose", (Quantifier::Some, true)),
    ("at least one of whose", (Quantifier::Some, false)),
    ("some of whose", (Quantifier::Some, false)),
];

/// The words that start a predicate with no "is" before it.
const PREDICATES: [&str; 10] = [
    "neither",
    "?not divisible|coprime|congruent|equal|representable|expressible",
    "?not relatively prime",
    "?not prime to",
    "?not|no ?strictly less|greater|smaller|larger|bigger than",
    "?not of ?the form",
    "?not in",
    "not ?a|an",
    "at least|most",
    "?strictly between",
];

impl Parser {
    pub(super) fn modifiers(&mut self, class: &mut Class, place: Place) -> Result<()> {
        let (start, mut is_first) = (self.at, true);
        loop {
            self.remark();
            if let Some(repeats) = class.list.as_ref().and_then(|_| self.multiplicity()) {
                self.count_primes(class, repeats)?;
                continue;
            }
            if self.sees_shared_base() && self.system_after()?.is_some() {
                continue;
            }
            // A mistake after these words is the user's, and no reason to try another reading.
            if self.sees_any(&SUCH_THAT) && class.is_named {
                self.such_that(class, place)?;
            } else {
                let mut narrowed = class.clone();
                let taken = self.attempt(|parser| {
                    let is_joined =
                        (!is_first || parser.hears("?, but not in")) && parser.say("?, and|but");
                    if is_joined {
                        parser.refuse_elision(start)?;
                    }
                    let has_comma = !is_joined && parser.say(",");
                    let member = narrowed.member();
                    parser.about(&member, |it| it.modifier(&mut narrowed, place, has_comma))?;
                    parser
                        .require(!is_joined || parser.sees_end_of_claim(), "the end of the phrase")
                })?;
                if taken.is_none() {
                    break;
                }
                *class = narrowed;
            }
            is_first = false;
        }
        if class.is_named && is_word(class.name()) && class.conditions.is_empty() {
            self.check_use(&Ranges(class.range.clone()), &[])?;
        }
        Ok(())
    }

    pub(super) fn modifier(
        &mut self,
        class: &mut Class,
        place: Place,
        has_comma: bool,
    ) -> Result<()> {
        let member = class.member();
        if self.sees_any(&SUCH_THAT) || self.hears("with|having ?the property that") {
            return self.such_that(class, place);
        }
        // In "with a number of divisors coprime to 6", the last words are said of the number.
        self.require(
            !self.enclosing.in_attribute || class.list.is_none() || self.hears("that|which"),
            "a verb",
        )?;
        // "Numbers k where A000005(k) = 4".
        if place == Place::Head
            && class.conditions.is_empty()
            && class.forms.is_empty()
            && self.sees("where")
            && (class.is_named && self.ahead(1).is_oeis_id() || self.reach(1, "the").is_some())
        {
            self.take();
            return self.such_that(class, place);
        }
        if self.say("such") {
            return Err(self.unexpected("`that`"));
        }
        if has_comma
            || self.sees_any(&["where", "for"]) && !self.sees_any(&SUCH_THAT)
            || self.sees("(") && self.sees_aside()
        {
            return self.range_aside(class, place);
        }
        if place == Place::Head
            && class.image.is_none()
            && self.say_any(&[
                "of ?the form",
                "that|which are of ?the form",
                "having|with the form",
                "with|having ?the prime factorization",
            ])
        {
            return self.forms(class);
        }
        if self.sees_at(0, "in (") && self.terms_in(class)?
            || self.bounds(class)?
            || self.attempt(|parser| parser.with_index(class))?.is_some()
        {
            return Ok(());
        }
        let relative = self.reach(0, "that|which").unwrap_or(0);
        if self.reach(relative, "dividing|divide|divides").is_some()
            && (relative > 0 || self.sees("dividing"))
        {
            self.at += relative + 1;
            let multiple = self.operand()?;
            self.dividing(class, multiple);
            return Ok(());
        }
        let claim = if self.say("that|which") {
            let agrees = !self.hears(if class.is_plural { "is|has|does" } else { "are|have|do" });
            self.require(agrees || place == Place::Head, "a verb that agrees")?;
            self.relative_clause(class)?
        } else if self.hears("with|having|containing|without|using") {
            match self.attempt(|parser| parser.with_possession(class))? {
                Some(claim) => claim,
                None => return self.with_condition(class, place),
            }
        } else if self.say("whose") {
            self.whose(&member)?
        } else if self.say("in whose") {
            let numeral = self.numeral()?;
            self.in_numeral(&numeral, Self::condition)?
        } else if let Some((quantifier, is_denied)) = self.pick(&OF_WHOSE) {
            let owned = self.class(Place::Bare)?;
            let claim = owned
                .quantified(quantifier, self.among(&owned, |it| it.verb_phrase(owned.member()))?);
            denied_if(is_denied, claim)
        } else if self.say("other than") {
            member.related(Relation::Unequal, self.operand()?)
        } else if self.say("not dividing") {
            let multiple = self.after(&member, Self::operand)?;
            member.related(Relation::Divides, multiple).denied()
        } else if self.hears("ending|starting|beginning")
            && let Some(claim) = self.end_digits(&member)?
        {
            claim
        } else if self.say_any(&UNUSED) {
            Claim::of(ClaimKind::AlreadyInSequence(member)).denied()
        } else if let Some(claim) = self.attempt(|parser| parser.in_entries(class))? {
            claim
        } else if self.terms_in(class)? {
            return Ok(());
        } else {
            let is_predicate = PREDICATES.iter().any(|words| self.hears(words))
                || self.sees("not") && self.is_phrase(1);
            self.require(
                is_predicate && !self.sees("in powers") && !(self.sees("in") && self.is_english(1)),
                "`such that`",
            )?;
            self.without_words(|parser| parser.predicate(member))?
        };
        if self.sees_any(&["+", "-"])
            && matches!(claim.kind(), ClaimKind::Congruent { .. })
            && !self.previous().is(")")
        {
            return Err(self.unclear(self.previous().span, "modulus"));
        }
        self.narrow(class, claim);
        Ok(())
    }

    /// "with even index", "of prime index", "whose index is a square".
    fn with_index(&mut self, class: &mut Class) -> Result<()> {
        let has_verb = self.say("whose index|indices|subscript|subscripts");
        self.demand_if(!has_verb, "with|of|having ?a|an")?;
        let kinds = class.range.iter().filter(|claim| claim.bare().is_none()).count();
        let listing = class.listing.as_mut().filter(|it| it.is_preferred || kinds == 1);
        let listing =
            listing.filter(|_| class.list.is_none()).ok_or_else(|| self.unexpected("a noun"))?;
        let claim = match has_verb {
            true => self.demand("is|are").and_then(|()| self.predicate(listing.index.clone()))?,
            false => self.property_alone(listing.index.clone())?,
        };
        self.demand_if(!has_verb, "index|indices|subscript|subscripts")?;
        (listing.is_preferred, class.is_listed) = (true, true);
        class.conditions.push(claim);
        Ok(())
    }

    /// Adds the claim: to the range as far as it bounds the variable, so that loops can use it.
    pub(super) fn narrow(&mut self, class: &mut Class, claim: Claim) {
        for part in claim.conjuncts() {
            match part.kind() {
                ClaimKind::Relation { left, relation, right }
                    if *left == class.variable
                        && !right.mentions(class.name())
                        && !matches!(
                            relation,
                            Relation::Equal | Relation::Unequal | Relation::Divides | Relation::In
                        ) =>
                {
                    class.add_bound(*relation, right.clone())
                }
                _ => class.conditions.push(part.clone()),
            }
        }
    }

    /// ", 1 <= k <= n," and "where k <= n".
    fn range_aside(&mut self, class: &mut Class, place: Place) -> Result<()> {
        let (is_bracketed, is_for) = (self.say("("), self.sees("for"));
        let is_allowed =
            place != Place::Head && class.is_named && (is_bracketed || !self.enclosing.in_brackets);
        self.say("where|with|for");
        let starts_range = self.ahead(1).is_comparison() && !self.ahead(1).is("=")
            || self.ahead(1).is("=") && self.ahead(3).is("..");
        self.require(is_allowed && starts_range, "a range")?;
        let range = self.condition()?;
        self.require(
            range.mentions(class.name()) && (!is_for || range.subject() == Some(class.name())),
            "a range",
        )?;
        self.demand_if(is_bracketed, ")")?;
        class.range.retain(|claim| claim.bare().is_none());
        class.range.insert(0, range);
        Ok(())
    }

    fn with_condition(&mut self, class: &mut Class, place: Place) -> Result<()> {
        let is_first = class.conditions.is_empty() && class.forms.is_empty();
        self.require(is_first && self.sees("with"), "a noun such as `divisors`")?;
        self.such_that(class, place)
    }

    fn such_that(&mut self, class: &mut Class, place: Place) -> Result<()> {
        let _ = self.say("with|having ?the property that")
            || self.eat_any(&SUCH_THAT)
            || self.eat("with");
        self.say("also");
        let setting = if place == Place::Head { Setting::List } else { Setting::Plain };
        let variables = match !class.forms.is_empty() && self.sees_adjective() {
            true => self.attempt(Self::variables_of_a_kind)?,
            false => None,
        };
        let mut condition = match variables {
            Some(claims) => Claim::all(claims),
            None => self.about(&class.member(), |parser| parser.condition_in(setting))?,
        };
        // In "k with 0 <= k < n", the condition gives the start.
        let starts_at_zero = |claim: &&Claim| {
            let sides = claim
                .sides(Relation::AtMost)
                .or(claim.sides(Relation::AtLeast).map(|(large, small)| (small, large)));
            sides.is_some_and(|(small, large)| small.is_literal(0) && *large == class.variable)
        };
        let is_open = class.list.is_none() && class.range.iter().all(|it| it.bare().is_some());
        if place != Place::Head && is_open && condition.conjuncts().iter().any(starts_at_zero) {
            class.add_bound(Relation::AtLeast, self.integer(0));
        }
        if !class.is_named && class.forms.is_empty() && !condition.mentions(class.name()) {
            let meant = self.unnamed_variable(&condition, place);
            let meant = meant.ok_or_else(|| {
                condition.span.unread("this condition needs a variable to be about")
            })?;
            self.additions.is_worded = true;
            condition = match meant.name() {
                Some(_) => with_value(&condition, &meant, &class.variable),
                None => condition
                    .rewritten(&mut |part| (*part == meant).then(|| class.variable.clone())),
            };
        } else if place != Place::Head || is_word(class.name()) {
            let range = Ranges([vec![class.variable.clone().bare()], class.range.clone()].concat());
            if class.conditions.is_empty() && class.forms.is_empty() {
                self.check_use(&range, std::slice::from_ref(&condition))?;
            }
        }
        class.conditions.push(condition);
        Ok(())
    }

    /// What a condition calls a number that the noun did not name: its only letter in "Numbers such
    /// that 2*n + 1 is prime", and a(n) in "a(n) is the least number such that a(n) + n is prime".
    fn unnamed_variable(&self, condition: &Claim, place: Place) -> Option<Expr> {
        if place != Place::Head {
            let own = Expr::call("a", [Expr::named("n", condition.span)]);
            let defines_it = self.tokens.windows(5).any(|it| {
                ["a", "(", "n", ")"].iter().zip(it).all(|(text, token)| token.is(text))
                    && it[4].is_any(&["=", "is"])
                    && it[4].span.start < condition.span.start
            });
            let own = condition.exprs().find(|part| **part == own).filter(|_| defines_it);
            return own.cloned().or_else(|| self.letter_being_defined(condition));
        }
        let mut names = condition.free_names();
        names.retain(|name| name.len() == 1 && *name != "e" && !self.helpers.contains_key(*name));
        if let [name] = names[..] { Some(Expr::named(name, condition.span)) } else { None }
    }

    /// The m of "where m is the least number such that m^2 > n".
    fn letter_being_defined(&self, condition: &Claim) -> Option<Expr> {
        let before = self.tokens.iter().take_while(|it| it.span.start < condition.span.start);
        let before = &self.tokens[..before.count()];
        let clause = before.iter().rposition(|it| it.is_any(&["where", ",", ";"]))?;
        let [_, letter, verb, ..] = &before[clause..] else { return None };
        let is_defined = letter.is_letter() && !letter.is("n") && verb.is_any(&["=", "is"]);
        (is_defined && condition.mentions(&letter.text))
            .then(|| Expr::named(&letter.text, letter.span))
    }

    /// After "that" or "which".
    fn relative_clause(&mut self, class: &mut Class) -> Result<Claim> {
        let member = class.member();
        let system = self.system_after()?.or(self.discourse.system.clone());
        let discourse = super::Discourse { system, ..self.discourse.clone() };
        let start = self.at;
        let claim = self.in_discourse(discourse, |parser| parser.verb_phrase(member))?;
        self.require(claim.bare().is_none(), "a verb")?;
        self.quantified(claim, start)
    }

    /// The claim after "whose", which has to be about something of the owner's.
    fn whose(&mut self, owner: &Expr) -> Result<Claim> {
        self.require(
            self.peek().kind == TokenKind::Word && !self.peek().is_letter() || self.is_phrase(0),
            "a noun",
        )?;
        let claim = self.relation()?;
        let is_about_owner = claim.bare().is_none() && claim.exprs().any(|part| part == owner);
        self.require(is_about_owner, "a verb").map(|()| claim)
    }
}

/// The ways to say that a number is not among the terms so far.
pub(super) const UNUSED: [&str; 5] = [
    "not yet|already|previously ?present|occurring|appearing|used|seen|included in the sequence",
    "not yet|already|previously present|occurring|appearing|used|seen|included|chosen",
    "not occurring|appearing|used|seen earlier|before|previously ?in ?the ?sequence",
    "not among ?the earlier|previous terms",
    "different|distinct from ?all ?the earlier|previous terms",
];
