//! Noun phrases: "odd primes p", "the squares of the first n Fibonacci numbers".

use arith::error::Result;

use super::Discourse;
use super::attribute::{Attributes, Kind};
use super::class::Class;
use crate::library::Sense;
use crate::notation::ast::{Claim, ClaimKind, Expr, List, Ranges, Relation};
use crate::notation::parser::Parser;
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

/// "Squares of" and the like: what each is of a number x.
const IMAGES: [(&str, &str); 6] = [
    ("squares|square of", "x^2"),
    ("cubes|cube of", "x^3"),
    ("reciprocals of", "1/x"),
    ("factorials of", "x!"),
    ("reversals of", "reverse(x)"),
    ("absolute values of", "abs(x)"),
];

const TWINS: [(&str, &str); 2] = [
    ("lesser|smaller ?members of ?the twin primes", "x is prime and x + 2 is prime"),
    ("greater|larger ?members of ?the twin primes", "x is prime and x - 2 is prime"),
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
        for reading in [
            Self::class_of_pieces,
            Self::heinz_numbers,
            Self::first_members,
            Self::next_members,
            Self::neighbours,
            Self::images,
            Self::positions,
            Self::previous_terms,
        ] {
            if let Some(class) = self.attempt(reading)? {
                return Ok(class);
            }
        }
        for reading in [Self::sums, Self::first_of_neighbours, Self::two_kinds] {
            if place == Place::Head
                && let Some(class) = self.attempt(reading)?
            {
                return Ok(class);
            }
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
            let narrowed = self.among(&class.clone(), |parser| parser.modifiers(&mut class, place));
            let is_positive = std::mem::replace(&mut self.additions.is_positive, outer);
            self.settle_start(&mut class, place, is_positive);
            narrowed?;
        }
        Ok(class)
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
        } else if let Some(text) = self.pick(&TWINS) {
            let claim = self.claim(text, &[("x", &class.variable)])?;
            class.range.extend(claim.conjuncts().into_iter().cloned());
        } else if self.members_of(class)? {
            class.is_plural = is_plural || class.is_plural;
        } else if self.say_any(&["numbers|number", "values|value ?of", "indices|index|positions"]) {
            class.is_plural = is_plural;
            let needs_name = !self.previous().is_any(&["numbers", "number"]);
            self.require(
                !needs_name || self.peek().is_letter() || self.ahead(1).is_comparison(),
                "a variable",
            )?;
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
            // "Odd k such that" lists them all.
            class.is_plural = kind_is_plural.is_none() || is_variable && place == Place::Head;
        }
        self.remark();
        // "the primes A000040".
        if self.peek().is_oeis_id()
            && !self.ahead(1).is("(")
            && !all.kinds.is_empty()
            && !class.is_listed
            && self.previous().kind == TokenKind::Word
            && (self.ahead(1).kind != TokenKind::Word
                || self.ahead(1).is_any(&["with", "and", "that", "which"]))
            && !self.ahead(1).is_any(&["+", "-", "*", "/"])
        {
            let id = self.take();
            let is_it = |kind: &Kind| matches!(kind.sighting.sense(), Sense::Has(it) if it.wording().doc.contains(&id.text));
            self.require(all.kinds.last().is_some_and(is_it), "the end of the phrase")?;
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
        if place != Place::Bare
            && self.sees_variable()
            && (place == Place::Head || !self.peek().is_oeis_id())
        {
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

    /// "Squares of primes", "4th powers of the digits of n".
    fn images(&mut self) -> Result<Class> {
        let is_plural = self.peek().text.ends_with('s') || self.ahead(1).is("values");
        let start = self.at;
        let (image, exponent, is_plural) = match self.pick(&IMAGES) {
            Some(image) => (image, None, is_plural),
            None => {
                let exponent = self.ordinal()?.ok_or_else(|| self.unexpected("a noun"))?;
                let is_plural = self.sees("powers");
                self.demand("powers|power of")?;
                ("x^e", Some(exponent), is_plural)
            }
        };
        let is_summed =
            self.tokens[..start].iter().rev().take(3).any(|it| it.is_any(&["sum", "product"]));
        let is_indefinite = self.say("a|an");
        let mut class = self.class(Place::Inner)?;
        self.require(
            class.is_plural != is_indefinite
                && !(is_plural && is_indefinite)
                && (is_plural || is_indefinite || class.owner.is_some()),
            "a plural",
        )?;
        let is_bounded = match class.owner {
            Some(_) => !class.conditions.is_empty(),
            None => class.is_finite() && class.listing.is_some(),
        };
        if !is_summed && is_bounded {
            let error = self.since(start).error(
                "it is not clear whether the last words bound the numbers, or what is made of them",
            );
            return Err(error.with_help("name the variable, as in `primes p such that p^2 <= n`"));
        }
        // "Squares of primes mod 100" may list each residue once.
        if is_plural && self.sees_any(&["mod", "modulo"]) && !class.is_finite() {
            let error =
                self.peek().span.error("this may list each residue once, or one for each term");
            return Err(error.with_help("write it like a(n) = prime(n)^2 mod 100"));
        }
        let member = class.member();
        let values = [("x", &member)].into_iter().chain(exponent.as_ref().map(|it| ("e", it)));
        class.image = Some(self.formula(image, &Vec::from_iter(values))?);
        Ok(class)
    }

    /// "Primes and squares of primes", as a whole statement.
    fn two_kinds(&mut self) -> Result<Class> {
        let mut both = Class::of(self.fresh("k"));
        let link = self.level(0).find(|(_, it)| it.is("and")).map(|(at, _)| at);
        self.require(link.is_some() && self.is_kind(0) && !self.has_index, "a noun")?;
        // In "squares and cubes of primes", the last words go with both, and so may an adjective.
        let first = self.up_to(link, |parser| parser.class(Place::Bare))?;
        let is_open = self.previous().is_any(&["squares", "cubes", "powers"]);
        self.demand("and")?;
        let second = self.class(Place::Bare)?;
        let is_plain = |it: &Class| it.is_plural && it.list.is_none() && it.conditions.is_empty();
        let is_clear =
            !is_open || second.image.is_none() && self.previous().is_any(&["squares", "cubes"]);
        self.require(
            is_plain(&first)
                && first.range.len() == 1
                && is_plain(&second)
                && is_clear
                && self.ends_at(0),
            "a plural",
        )?;
        let each = [first, second].map(|it| self.is_member(&both.variable.clone(), &it));
        both.conditions
            .push(Claim::joined(ClaimKind::Or, each.into_iter().collect::<Result<_>>()?));
        Ok(both)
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
