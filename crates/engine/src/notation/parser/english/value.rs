//! Numbers that are said in words. This file picks the kind of phrase, and has the short ones.

use arith::error::Result;

use super::Discourse;
use super::attribute::Kind;
use super::constant::is_real;
use super::digits::Numeral;
use super::noun::Place;
use crate::library::functions_named;
use crate::notation::ast::{Definition, Derivation, Expr, ExprKind, Head, Input, List, Relation};
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;
use crate::notation::transform::{PARTIAL_SUMS, TRANSFORMS, Transform};

type Reading = fn(&mut Parser) -> Result<Expr>;

impl Parser {
    /// `None`, with nothing taken, if no phrase in English starts here.
    pub fn english_value(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        if self.is_in_tuple()
            && let Some(value) = self.attempt(Self::function_of_terms)?
        {
            return Ok(Some(value));
        }
        if let Some(statistic) = self.statistic()? {
            return self.checked(statistic.spanning(self.since(start))).map(Some);
        }
        // In "two cubes", the number is a count.
        if !self.is_kind(1)
            && let Some(value) = self.spelled_number().or_else(|| self.some_prime())
        {
            return Ok(Some(value));
        }
        if self.peek().is_oeis_id() {
            return Ok(None);
        }
        if self.sees_factorization_fold()
            && let Some(fold) = self.attempt(Self::over_prime_powers)?
        {
            return Ok(Some(fold));
        }
        let (word, next) = (self.peek(), self.ahead(1));
        let is_words = word.kind == TokenKind::Word
            && !word.is_letter()
            && (!next.is_any(&["(", "[", "{", "^"]) || next.follows_space)
            && !self.own_words.contains(&word.text);
        if !is_words && !self.is_phrase(0)
            || self.sees("(") && !self.sees_ordinal() && !self.is_kind(0)
        {
            return Ok(None);
        }
        let readings: &[Reading] = &[
            Self::total_of_objects,
            Self::iterates,
            Self::stirling_number,
            Self::with_parts_replaced,
            Self::number_with_digits,
            Self::only_number,
            Self::own_transform,
            Self::bracketed_transform,
            Self::written_number,
            Self::described_function,
            Self::previous_term,
            Self::possessed_value,
            Self::in_system,
            Self::function_of_digits,
            Self::aggregate,
            Self::function_of_operand,
            Self::function_of_two,
            Self::superlative,
            Self::ordinal_member,
            Self::nearest,
            Self::named_by_kind,
            Self::index_of,
            Self::periodic,
            Self::repeated_members,
            Self::whole_class,
            Self::described_entry,
        ];
        for reading in readings {
            let value = self.attempt(|parser| {
                parser.say_any(&["the value of the", "the"]);
                reading(parser)
            })?;
            if let Some(value) = value {
                return self.checked(value.spanning(self.since(start))).map(Some);
            }
        }
        Ok(None)
    }

    /// "the arithmetic derivative function A003415".
    fn described_function(&mut self) -> Result<Expr> {
        let length = self.description_length(0);
        self.require(
            length > 0 && self.ahead(length - 1).is_any(&["function", "sequence"]),
            "a phrase",
        )?;
        self.described_entry()
    }

    /// "A000005 and its Moebius transform".
    fn own_transform(&mut self) -> Result<Expr> {
        let source = self
            .possessive()
            .filter(|_| self.discourse.is_termwise)
            .ok_or_else(|| self.unexpected("a phrase"))?;
        let has_name = |transform: &&Transform| {
            !transform.is_binary
                && transform
                    .phrases
                    .iter()
                    .filter_map(|it| it.strip_suffix(" of"))
                    .any(|name| name.contains(' ') && self.say(name))
        };
        let transform =
            TRANSFORMS.iter().find(has_name).ok_or_else(|| self.unexpected("a phrase"))?;
        let (span, n) = (source.span, Expr::named("n", source.span));
        let derivation = Derivation::of(transform, Input::Formula(source), span);
        Ok(Expr::call(&self.inner_sequence(Head::Derived(derivation))?, [n]))
    }

    /// The brackets of `3*n - 2*(partial sums of A000002)`.
    fn bracketed_transform(&mut self) -> Result<Expr> {
        // With no operator before them, they are a remark.
        let is_operand = matches!(&self.tokens[..self.at], [.., sign, opening] if sign.is_any(&["*", "+", "-"]) && opening.is("("));
        self.require(self.is_termwise() && is_operand, "a phrase")?;
        let sequence = self.derived_sequence()?;
        self.require(self.sees(")"), "`)`").map(|()| sequence)
    }

    /// "a(n) = binary representation of 3^n", whose decimal digits are those bits.
    fn written_number(&mut self) -> Result<Expr> {
        self.require(
            self.is_termwise() && self.tokens[..self.at].iter().rev().take(2).any(|it| it.is("=")),
            "a phrase",
        )?;
        let Numeral { owner, system } = self.numeral()?;
        let is_last = self.ends_at(0);
        self.require(
            is_last && owner.among.is_none() && !is_real(&owner.value),
            "the end of the statement",
        )?;
        Ok(self.written_in(owner.value, &system))
    }

    /// "the number whose binary expansion is x".
    fn number_with_digits(&mut self) -> Result<Expr> {
        self.demand("number|integer whose")?;
        let system = self.system_before()?.ok_or_else(|| self.unexpected("a base"))?;
        self.demand("expansion|representation is")?;
        let base = system.base(self)?.unwrap_or(self.integer(10));
        self.require(!self.is_phrase(0), "a formula")?;
        let written = self.operand()?;
        self.formula("fromdigits(digits(x), b)", &[("x", &written), ("b", &base)])
    }

    /// "the number m such that C", of which there is taken to be one.
    fn only_number(&mut self) -> Result<Expr> {
        let is_definite =
            self.previous().is("the") && (self.say("unique") || self.hears("number|integer|index"));
        self.require(is_definite, "a phrase")?;
        let class = self.class(Place::Range)?;
        let is_equation = class.conditions.iter().any(|it| it.sides(Relation::Equal).is_some());
        self.require(
            class.is_named && !class.is_plural && class.image.is_none() && is_equation,
            "an equation",
        )?;
        self.conventions.push("\"the number such that\" is the least one");
        Ok(class.least())
    }

    /// "its sum of divisors".
    fn possessed_value(&mut self) -> Result<Expr> {
        let owner = self.possessive().ok_or_else(|| self.unexpected("a phrase"))?;
        let value = self
            .about(&owner, Self::english_value)?
            .filter(|value| value.exprs().any(|part| *part == owner));
        value.ok_or_else(|| self.unexpected("a noun such as `sum of digits`"))
    }

    /// "base-3 sum of digits of n".
    fn in_system(&mut self) -> Result<Expr> {
        let system = self.system_before()?;
        self.require(system.is_some() && self.hears("sum|product|number of"), "a phrase")?;
        self.in_discourse(Discourse { system, ..self.discourse.clone() }, Self::aggregate)
    }

    /// After an ordinal: "power of 2", "term of A000045", "row of A007318".
    pub(super) fn ordinal_value(&mut self, place: &Expr) -> Result<Expr> {
        if self.say("power of") {
            return Ok(self.operand()?.power(place.clone()));
        }
        if self.say("partial sum of") {
            let source = Input::Formula(self.entry()?);
            let sums = Derivation::of(&PARTIAL_SUMS, source, place.span);
            return Ok(Expr::call(&self.inner_sequence(Head::Derived(sums))?, [place.clone()]));
        }
        if self.say("row of|in") {
            let table = Some(self.entry()?);
            return Ok(Expr::of(ExprKind::List(List::Row { number: place.clone(), table })));
        }
        let name = self.pick(&[("harmonic number", "Harmonic"), ("bernoulli number", "Bernoulli")]);
        let name = name.ok_or_else(|| self.unexpected("a noun"))?;
        let value = Expr::call(name, [place.clone()]);
        self.appositive(&value).map(|()| value)
    }

    /// Takes a call that only repeats `value`, as in "the n-th harmonic number H(n)".
    fn appositive(&mut self, value: &Expr) -> Result<()> {
        self.attempt(|parser| {
            parser.require(parser.peek().is_letter() && parser.ahead(1).is("("), "a call")?;
            let call = parser.word()?;
            parser.require(call.arguments() == value.arguments(), "the same index")
        })?;
        Ok(())
    }

    /// "Stirling numbers of the second kind S(n+4, n)". Those of the first kind may have signs or not.
    fn stirling_number(&mut self) -> Result<Expr> {
        self.demand("stirling number|numbers of ?the second kind ?,|:")?;
        self.require(self.sees_any(&["S (", "S2 (", "Stirling2 ("]), "`S(n, k)`")?;
        Ok(Expr::call("Stirling2", self.word()?.arguments()))
    }

    /// "the Fibonacci number F(n)", "the prime 7", "the number k".
    fn named_by_kind(&mut self) -> Result<Expr> {
        let has_article = self.previous().is("the");
        let kind = self.kind()?;
        let has_noun =
            self.say("number|numbers|integer") || self.say("binomial coefficient|coefficients");
        let is_call = self.peek().kind == TokenKind::Word
            && self.ahead(1).is("(")
            && !self.ahead(1).follows_space;
        let is_named = is_call && (has_noun || has_article)
            || has_article && kind.is_some() && self.peek().kind == TokenKind::Number;
        self.require(is_named && (kind.is_some() || has_noun), "a phrase")?;
        let value = self.postfix()?.value()?;
        self.beside_kind(kind.as_ref(), &value)
    }

    /// `value`, which stands beside the name of its kind. In "hexagonal number H(n)", that defines H.
    pub(super) fn beside_kind(&mut self, kind: Option<&Kind>, value: &Expr) -> Result<Expr> {
        let letter = value.callee().filter(|name| name.len() == 1 && value.argument().is_some());
        let (Some(kind), Some(letter)) = (kind, letter) else { return Ok(value.clone()) };
        let listing = self.listing_of(kind.sighting, kind.parameter.as_ref(), None)?;
        let is_defined = self.tokens.windows(5).any(|it| {
            it[0].is(letter)
                && it[1].is("(")
                && it[4].is_any(&["=", "is"])
                && it[0].span != value.span
                && it[0].span.start > value.span.end
        }) || letter == "a";
        let Some(listing) = listing.filter(|_| !is_defined) else {
            self.require(
                letter != "a" && (is_defined || functions_named(letter).is_empty()),
                "a function",
            )?;
            return Ok(value.clone());
        };
        let left = Expr::call(letter, [listing.index.clone()]);
        let known = self.additions.helpers.iter().find(|it| it.left.callee() == Some(letter));
        match known.map(|known| {
            known.values[0]
                .clone()
                .rewritten(&mut |it| (it.name().is_some()).then(|| listing.index.clone()))
        }) {
            Some(term) if term != listing.term => {
                Err(value.span.error(format!("`{letter}` has two meanings")))
            }
            Some(_) => Ok(value.clone()),
            None => {
                self.additions.helpers.push(Definition::plain(left, listing.term));
                Ok(value.clone())
            }
        }
    }

    /// A plural that stands for its n-th member.
    fn whole_class(&mut self) -> Result<Expr> {
        self.require(self.discourse.is_termwise, "a phrase")?;
        let class = self.class(Place::Inner)?;
        // In "primes equal to a square plus 1", the last words belong to the square.
        let is_open = !class.conditions.is_empty()
            && !self.sees_end_of_claim()
            && !self.hears("written|expressed|in|with");
        self.require(!is_open, "a comma")?;
        self.each(&class)
    }
}
