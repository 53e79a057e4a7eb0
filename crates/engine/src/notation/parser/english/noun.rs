//! Noun phrases: "odd primes p", "the squares of the first n Fibonacci numbers".

use arith::error::Result;

use super::Discourse;
use super::class::{Class, Listing, with_value};
use super::digits::System;
use crate::library::{Home, Lexeme, Property, Sense, lexicon, listing_of};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Head, List, Ranges, Relation};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::parser::properties::{Sighting, claim_of, range_claim};
use crate::notation::parser::ranges::SUCH_THAT;
use crate::notation::token::TokenKind;

/// Where a noun phrase stands, which decides what may belong to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// At the start of a statement.
    Head,
    /// After "the least" or "the number of", where a bare variable will do for a noun.
    Range,
    /// Anywhere else.
    Inner,
    /// Where only the noun itself is wanted, because what follows is about something else.
    Bare,
}

/// The words before a noun.
#[derive(Default)]
pub(super) struct Attributes {
    pub kinds: Vec<Kind>,
    pub owner: Option<Expr>,
    pub system: Option<System>,
    /// The n of "n-digit".
    length: Option<Expr>,
    pub is_distinct: bool,
    is_nonzero: bool,
    is_unused: bool,
}

/// A word of the lexicon, with its second argument.
pub(super) struct Kind {
    pub sighting: Sighting,
    pub parameter: Option<Expr>,
}

/// "Squares of" and the like: what each is of a number x.
const IMAGES: [(&str, &str); 6] = [
    ("squares|square of", "x^2"),
    ("cubes|cube of", "x^3"),
    ("reciprocals of", "1/x"),
    ("factorials of", "x!"),
    ("reversals of", "reverse(x)"),
    ("absolute values of", "abs(x)"),
];

impl Parser {
    pub fn class(&mut self, place: Place) -> Result<Class> {
        let discourse = Discourse {
            is_in_head: self.discourse.is_in_head || place == Place::Head,
            ..self.discourse.clone()
        };
        self.nested(|parser| parser.in_discourse(discourse, |parser| parser.noun_phrase(place)))
    }

    fn noun_phrase(&mut self, place: Place) -> Result<Class> {
        self.say_any(&["?the list|set|sequence of ?all", "all ?of", "each of"]);
        self.say("the");
        if self.hears("successive ?decimal digits|terms") {
            self.take();
        }
        for reading in [Self::first_members, Self::images, Self::positions, Self::previous_terms] {
            if let Some(class) = self.attempt(reading)? {
                return Ok(class);
            }
        }
        if place == Place::Head
            && let Some(class) = self.attempt(Self::sums)?
        {
            return Ok(class);
        }
        let (start, mut attributes) = (self.at, self.attributes()?);
        let variable = match place {
            Place::Head => Expr::named("N", self.since(start)),
            _ => self.fresh("k"),
        };
        let mut class = Class { is_distinct: attributes.is_distinct, ..Class::of(variable) };
        if !self.owned_noun(&mut class, &mut attributes)? {
            self.require(attributes.owner.is_none(), "a noun such as `divisors`")?;
            self.free_noun(&mut class, &mut attributes, place)?;
        }
        self.describe(&mut class, attributes)?;
        if place != Place::Bare {
            let outer = std::mem::take(&mut self.additions.is_positive);
            let narrowed = self.modifiers(&mut class, place);
            let is_complement = place == Place::Inner
                && class.conditions.iter().any(|it| matches!(it.kind(), ClaimKind::Not(_)));
            if (std::mem::replace(&mut self.additions.is_positive, outer)
                || is_complement && self.discourse.is_termwise)
                && class.forms.is_empty()
            {
                self.keep_positive(&mut class);
            }
            narrowed?;
        }
        Ok(class)
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut all = Attributes { owner: self.possessive(), ..Attributes::default() };
        while !all.kinds.last().is_some_and(|last| last.sighting.is_plural) {
            if let Some(system) = self.system_before()? {
                all.system = Some(system);
            } else if self.say("distinct|different") {
                all.is_distinct = true;
            } else if self.say_any(&["unused", "as yet unused", "not yet used"]) {
                all.is_unused = true;
            } else if self.say_any(&["nonzero", "non zero"]) {
                all.is_nonzero = true;
            } else if let Some(length) = self.prefix("digit")? {
                all.length = Some(length);
            } else if let Some(length) = self.prefix("bit")? {
                (all.length, all.system) = (Some(length), Some(System::Base(self.integer(2))));
            } else if let Some(kind) = self.kind()? {
                let is_last = kind.parameter.is_some() && kind.sighting.is_linked;
                all.kinds.push(self.as_cited(kind));
                self.remark();
                if is_last {
                    break;
                }
            } else {
                break;
            }
        }
        Ok(all)
    }

    /// "Prime powers (A000961)" are the powers of primes, with 1: the entry decides between namesakes.
    fn as_cited(&self, mut kind: Kind) -> Kind {
        let cited = self.ahead(usize::from(self.sees("(")));
        let words = &kind.sighting.lexeme.words;
        let is_meant = |other: &&Lexeme| {
            matches!(other.sense, Sense::Has(property) if property.wording().doc.contains(&cited.text))
                && other.words.iter().filter(|word| words.contains(word)).count() > 1
        };
        if let Some(lexeme) = lexicon()
            .iter()
            .find(is_meant)
            .filter(|_| cited.is_oeis_id() && kind.parameter.is_none())
        {
            kind.sighting.lexeme = lexeme;
        }
        kind
    }

    /// The n of "n-digit".
    fn prefix(&mut self, suffix: &str) -> Result<Option<Expr>> {
        let is_it = |&stem: &usize| self.is_hyphen(stem) && self.reach(stem + 1, suffix).is_some();
        let Some(stem) = self.stem_length(0).filter(is_it) else { return Ok(None) };
        let value = self.up_to(Some(stem), Self::sum)?.value()?;
        self.at += 2;
        Ok(Some(value))
    }

    /// Whether the hyphen `distance` ahead makes an adjective of what stands before it.
    pub(super) fn is_suffix(&self, distance: usize) -> bool {
        self.is_hyphen(distance)
            && (self.reach(distance + 1, "digit|bit|digits|bits").is_some()
                || self.prefixed_sighting(distance + 1).is_some())
    }

    /// Whether a kind of number starts `distance` ahead.
    pub fn is_kind(&self, distance: usize) -> bool {
        self.sighting_at(distance).is_some()
            || self.stem_length(distance).is_some_and(|stem| self.is_suffix(distance + stem))
    }

    /// "odd", "powers of 2", "7-smooth", "4th powers".
    pub(super) fn kind(&mut self) -> Result<Option<Kind>> {
        let prefixed = self.stem_length(0).filter(|&stem| self.is_hyphen(stem));
        if let Some((stem, sighting)) =
            prefixed.and_then(|stem| Some((stem, self.prefixed_sighting(stem + 1)?)))
        {
            let parameter = Some(self.up_to(Some(stem), Self::sum)?.value()?);
            self.at += 1 + sighting.length;
            return Ok(Some(Kind { sighting, parameter }));
        }
        let power = self.attempt(|parser| {
            let exponent = parser.ordinal()?;
            let sighting = exponent.as_ref().and_then(|_| parser.powers_with_exponent());
            let sighting = sighting.ok_or_else(|| parser.unexpected("`powers`"))?;
            parser.take();
            Ok(Kind { sighting, parameter: exponent })
        })?;
        if power.is_some() {
            return Ok(power);
        }
        let Some(sighting) = self.sighting_at(0) else { return Ok(None) };
        Ok(Some(Kind { sighting, parameter: self.take_sighting(sighting)? }))
    }

    /// A noun that needs no owner, with its variable.
    fn free_noun(&mut self, class: &mut Class, all: &mut Attributes, place: Place) -> Result<()> {
        let kind_is_plural = all.kinds.last().map(|last| last.sighting.is_plural);
        let is_plural = self.peek().text.ends_with('s');
        if kind_is_plural == Some(true) {
            class.is_plural = true;
        } else if self.say("multiples|multiple of") {
            let (divisor, index) = (self.operand()?, self.fresh("k"));
            class.is_plural = is_plural;
            let term = Expr::product([divisor.clone(), index.clone()]);
            let claim = divisor.related(Relation::Divides, class.variable.clone());
            class.range.push(claim.clone());
            class.listing = Some(self.listing(index, term, 0, Some(claim)));
        } else if self.members_of(class)? {
            class.is_plural = is_plural || class.is_plural;
        } else if self.say_any(&["numbers|number", "values|value ?of", "indices|index|positions"]) {
            class.is_plural = is_plural;
            let needs_name = !self.previous().is_any(&["numbers", "number"]);
            self.require(!needs_name || self.peek().is_letter(), "a variable")?;
        } else {
            let is_variable = (place == Place::Range
                || place == Place::Head && self.sees_any_at(1, &SUCH_THAT))
                && self.sees_variable();
            // "Not divisible by 3" and "Neither prime nor square" leave out their noun.
            let is_understood = place == Place::Head
                && self.at == 0
                && self.hears("not|neither|divisible|congruent");
            self.require(
                kind_is_plural.is_some() || is_variable || is_understood,
                "a noun such as `numbers`",
            )?;
            class.is_plural = kind_is_plural.is_none();
        }
        self.remark();
        // "the primes A000040".
        if self.peek().is_oeis_id()
            && !self.ahead(1).is("(")
            && !all.kinds.is_empty()
            && !class.is_listed
            && self.previous().kind == TokenKind::Word
            && self.ahead(1).kind != TokenKind::Word
            && !self.ahead(1).is_any(&["+", "-", "*", "/"])
        {
            self.take();
        }
        // "integers, k, such that".
        if place != Place::Bare
            && self.sees(",")
            && self.ahead(1).is_letter()
            && self.ahead(2).is(",")
            && !self.enclosing.in_brackets
        {
            self.take();
        }
        if place != Place::Bare && self.sees_variable() {
            self.variable(class, all, place)?;
        }
        Ok(())
    }

    pub(super) fn sees_variable(&self) -> bool {
        let token = self.peek();
        let is_word = token.kind == TokenKind::Word
            && !self.sees_keyword()
            && !self.sees_english()
            && !self.sees_article()
            && !self.sees_unannounced_clause()
            || self.ahead(1).is("=") && token.is_letter() && !self.sees_keyword();
        (is_word || token.kind == TokenKind::Number) && !self.is_phrase(0)
    }

    /// Names the variable, as `k` and `1 <= k <= n` do. A formula, as in "primes prime(k)", is a form.
    fn variable(&mut self, class: &mut Class, all: &Attributes, place: Place) -> Result<()> {
        let first = self.peek().clone();
        let range = match first.is_letter() && self.reach(1, "' s").is_some() {
            true => {
                self.at += 3;
                Expr::named(&first.text, first.span).bare()
            }
            false => self.without_words(Self::symbolic_relation)?,
        };
        let is_congruence =
            matches!(range.kind(), ClaimKind::Congruent { value, .. } if value.name().is_some());
        // "Primes p = 4*k + 1".
        let form = range.sides(Relation::Equal).filter(|(name, form)| {
            place == Place::Head && name.name().is_some() && form.list().is_none()
        });
        if let Some((name, form)) = form {
            class.forms.push(form.clone());
            self.additions.form_letters.extend(form.free_names().into_iter().map(String::from));
            *class = Class { is_named: true, ..class.renamed(name.clone()) };
            return Ok(());
        }
        match (range.subject().or(is_congruence.then_some(&first.text)), range.bare()) {
            (Some(name), _) => {
                let named = Expr::named(name, range.span);
                *class = Class { is_named: true, ..class.renamed(named) };
                let is_needed =
                    range.bare().is_none() || all.kinds.is_empty() || place == Place::Head;
                class.range.splice(..0, is_needed.then_some(range));
            }
            (None, Some(form)) if place == Place::Head && class.is_plural => {
                class.forms.push(self.beside_kind(all.kinds.last(), form)?);
            }
            _ => {
                let message = "a variable is expected here, as in `k > 0` or `d dividing n`";
                return Err(range.span.unread(message));
            }
        }
        Ok(())
    }

    /// Says the adjectives of the variable.
    fn describe(&mut self, class: &mut Class, mut all: Attributes) -> Result<()> {
        let variable = class.variable.clone();
        if let Some(length) = all.length {
            let system = self.system_or_decimal(all.system.take(), false)?;
            self.bound_length(class, &length, &system)?;
        }
        for Kind { sighting, mut parameter } in all.kinds {
            if sighting.lexeme.link == Some("in base") && parameter.is_none() {
                let system = all.system.take().map(Ok).or_else(|| self.system_after().transpose());
                parameter = self.system_or_decimal(system.transpose()?, false)?.base(self)?;
            }
            // "The squares mod m" are residues.
            if let Some(modulus) = parameter.clone().filter(|_| {
                sighting.lexeme.link == Some("mod") && class.is_plural && class.list.is_none()
            }) {
                class.add_bound(Relation::Less, modulus);
                class.add_bound(Relation::AtLeast, self.integer(0));
            }
            let claim = match &parameter {
                None => range_claim(sighting, variable.clone()),
                Some(_) => Some(claim_of(sighting, variable.clone(), parameter.clone())),
            };
            let listing = self.listing_of(sighting, parameter.as_ref(), claim.clone())?;
            if class.listing.as_ref().is_none_or(|known| !known.is_preferred) {
                class.listing = listing.or(class.listing.take());
            }
            class.range.extend(claim);
        }
        if all.is_unused {
            class
                .conditions
                .push(Claim::of(ClaimKind::AlreadyInSequence(variable.clone())).denied());
        }
        if all.is_nonzero {
            let zero = self.integer(0);
            class.range.push(
                match class.list.is_some()
                    || class.listing.as_ref().is_some_and(|it| it.first.literal().is_none())
                {
                    true => variable.related(Relation::Unequal, zero),
                    false => variable.at_least(1),
                },
            );
        }
        self.require(all.system.is_none(), "`digits` or `expansion`")
    }

    /// The formula of a kind that has one.
    pub(super) fn listing_of(
        &mut self,
        sighting: Sighting,
        parameter: Option<&Expr>,
        claim: Option<Claim>,
    ) -> Result<Option<Listing>> {
        let (Sense::Has(property), false) = (sighting.sense(), sighting.is_denied) else {
            return Ok(None);
        };
        let wording = property.wording();
        let Some((term, first)) = listing_of(property) else { return Ok(None) };
        let index = self.fresh("k");
        let default = wording.default(1).map(|value| self.integer(value));
        let values = Vec::from_iter(
            wording
                .parameter_names()
                .zip([&index].into_iter().chain(parameter.or(default.as_ref()))),
        );
        let term = self.formula(term, &values)?;
        let is_preferred =
            matches!(property, Home::Prelude(_) | Home::Primitive(Property::PowerOf));
        Ok(Some(Listing { is_preferred, ..self.listing(index, term, first, claim) }))
    }

    fn listing(&self, index: Expr, term: Expr, first: i64, claim: Option<Claim>) -> Listing {
        let (first, counted_from) = (self.integer(first), self.integer(1));
        Listing { index, term, first, counted_from, claim, is_preferred: false }
    }

    /// "The first n primes".
    fn first_members(&mut self) -> Result<Class> {
        self.demand("first")?;
        let count = self.count()?;
        let class = self.class(Place::Inner)?;
        // The "nonnegative powers" of b have such exponents.
        let is_about_exponent = class.claims().any(|it| {
            matches!(it.kind(), ClaimKind::Is { property: Home::Primitive(Property::PowerOf), .. })
        }) && class.bound(false).is_some();
        self.require(class.is_plural && !is_about_exponent, "a plural")?;
        let index = self.fresh("k");
        let first = class.plain_listing().map_or(self.integer(1), |it| it.counted_from.clone());
        let last = match first.is_literal(1) {
            true => count,
            false => self.formula("f + n - 1", &[("f", &first), ("n", &count)])?,
        };
        Ok(Class {
            image: Some(self.nth(&class, &index)?).filter(|member| *member != index),
            list: Some(first.up_to(last)),
            ..Class::of(index)
        })
    }

    /// "Squares of primes", "4th powers of the digits of n".
    fn images(&mut self) -> Result<Class> {
        let is_plural = self.peek().text.ends_with('s') || self.ahead(1).is("values");
        let (image, exponent, is_plural) = match self.pick(&IMAGES) {
            Some(image) => (image, None, is_plural),
            None => {
                let exponent = self.ordinal()?.ok_or_else(|| self.unexpected("a noun"))?;
                let is_plural = self.sees("powers");
                self.demand("powers|power of")?;
                ("x^e", Some(exponent), is_plural)
            }
        };
        let is_indefinite = self.say("a|an");
        let mut class = self.class(Place::Inner)?;
        self.require(
            class.is_plural != is_indefinite
                && !(is_plural && is_indefinite)
                && (is_plural || is_indefinite || class.owner.is_some()),
            "a plural",
        )?;
        // "Squares of primes mod 100" may list each residue once.
        self.require(
            !is_plural || !self.sees_any(&["mod", "modulo"]) || class.is_finite(),
            "brackets",
        )?;
        let member = class.member();
        let values = [("x", &member)].into_iter().chain(exponent.as_ref().map(|it| ("e", it)));
        class.image = Some(self.formula(image, &Vec::from_iter(values))?);
        Ok(class)
    }

    /// The member at this place, counted from 1, or by its own index if it has one.
    pub(super) fn nth(&mut self, class: &Class, place: &Expr) -> Result<Expr> {
        if class.list.is_some() {
            return Ok(Expr::of(ExprKind::Member { list: class.as_list(), place: place.clone() }));
        }
        let value = match class.plain_listing() {
            Some(listing) => listing.at(place),
            None if class
                .claims()
                .all(|claim| claim.bare().is_some() || class.is_positive(claim)) =>
            {
                place.clone()
            }
            None => {
                let mut class =
                    class.by_index(|it| it.counted_from.clone()).unwrap_or(class.clone());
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
        let n = Expr::named("n", class.variable.span);
        match class.plain_listing() {
            None if !class
                .claims()
                .all(|claim| claim.bare().is_some() || class.is_positive(claim)) =>
            {
                let class = class.by_index(|it| it.first.clone()).unwrap_or(class.clone());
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
        if class.image.is_none() && !(is_by_index && class.forms.is_empty()) {
            return Ok(class.as_head());
        }
        let term = self.termwise(true, |parser| parser.each(&class))?;
        self.additions.terms = Some(term);
        Ok(Head::Formula)
    }

    /// The members of a list that is written out or computed.
    pub(super) fn class_of_list(&mut self, list: Expr) -> Class {
        Class { list: Some(list), ..Class::of(self.fresh("k")) }
    }

    /// The ranges of a class that is no more than a variable's range.
    pub fn qualified_range(&mut self) -> Result<Ranges> {
        let class = self.class(Place::Range)?;
        self.require(class.image.is_none(), "a variable")?;
        Ok(class.ranges())
    }
}

/// Whether it is a list by its form.
pub(super) fn is_written_list(value: &Expr) -> bool {
    value.list().is_some_and(|list| !matches!(list, List::Required(_)))
}
