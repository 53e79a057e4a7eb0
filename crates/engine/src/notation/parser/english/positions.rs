//! Places in a sequence: "positions of 0's in A010060", "the position of n^2 in A003136".

use arith::error::Result;

use super::attribute::Attributes;
use super::class::Class;
use super::noun::Place;
use crate::notation::ast::{Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::ranges::SUCH_THAT;
use crate::notation::token::Token;

const POSITIONS: &str = "positions|indices|locations|places|position|index";

impl Parser {
    /// "positions of 0's in A010060", "indices of prime Fibonacci numbers", "fixed points of A064413".
    pub(super) fn positions(&mut self) -> Result<Class> {
        let mut class = if self.say("fixed points of|in") {
            let mut class = self.indexed_class(Place::Inner)?;
            let listing = class.listing.as_ref().filter(|_| class.image.is_none());
            let index =
                listing.map(|it| it.index.clone()).ok_or_else(|| self.unexpected("a sequence"))?;
            class.conditions.push(class.variable.clone().related(Relation::Equal, index));
            class
        } else if self.at == 0 && self.say("where") {
            self.occurrences_in()?
        } else {
            self.demand(POSITIONS)?;
            let letter = (self.peek().is_letter() && self.ahead(1).is("of")).then(|| self.take());
            self.demand("of|for")?;
            match (self.attempt(Self::occurrences_in)?, letter) {
                (Some(class), _) => class,
                (None, Some(letter)) => self.class_with_index(&letter)?,
                (None, None) => self.indexed_class(Place::Inner)?,
            }
        };
        self.require(class.plain_listing().is_none() && class.image.is_none(), "`in`")?;
        class.is_plural = true;
        let indexed = class.by_meant_index().ok_or_else(|| self.unexpected("a sequence"))?;
        Ok(Class { image: None, ..indexed })
    }

    /// A class whose members have indices that everyone agrees on.
    fn indexed_class(&mut self, place: Place) -> Result<Class> {
        let class = self.class(place)?;
        let kinds = class.range.iter().filter(|claim| claim.bare().is_none()).count();
        let is_indexed = class.listing.as_ref().is_some_and(|it| it.is_preferred || kinds == 1);
        self.require(class.is_plural && is_indexed, "a sequence").map(|()| class)
    }

    /// "primes p(k) such that C", whose conditions may use the index k, and p(k) for the member.
    fn class_with_index(&mut self, letter: &Token) -> Result<Class> {
        let index = Expr::named(&letter.text, letter.span);
        let mut class = self.indexed_class(Place::Bare)?;
        let is_called =
            self.ahead(1).is("(") && self.ahead(2).text == letter.text && self.ahead(3).is(")");
        let member = (is_called && !self.peek().is_oeis_id()).then(|| self.word()).transpose()?;
        if let Some(listing) = &mut class.listing {
            (listing.term, listing.index) = (listing.at(&index), index);
        }
        self.remark();
        if self.eat_any(&SUCH_THAT) {
            let condition = self.about(&class.member(), Self::condition)?;
            class.conditions.push(condition);
        }
        self.among(&class.clone(), |parser| parser.modifiers(&mut class, Place::Inner))?;
        let (letter, listing) = (member.as_ref().and_then(Expr::callee), class.listing.clone());
        for claim in &mut class.conditions {
            *claim = claim.rewritten(&mut |part| {
                let index =
                    part.argument().filter(|_| letter.is_some() && part.callee() == letter)?;
                Some(listing.as_ref()?.at(index))
            });
        }
        Ok(class)
    }

    /// "0's in S", "-1 in S".
    fn occurrences_in(&mut self) -> Result<Class> {
        let value = match self.attempt(|parser| parser.digit_value(&mut Attributes::default()))? {
            Some(digit) => digit,
            None => {
                self.say("the");
                let value = self.without_words(|parser| parser.signed())?.value()?;
                self.say_any(&["' s", "s"]);
                self.require(value.literal().is_some(), "a number").map(|()| value)?
            }
        };
        self.demand("?occur|occurs in")?;
        let mut class = self.indexed_class(Place::Bare)?;
        class.conditions.push(class.variable.clone().related(Relation::Equal, value));
        Ok(class)
    }

    /// "the position of n^2 in A003136".
    pub(super) fn index_of(&mut self) -> Result<Expr> {
        if !self.hears("first occurrence|appearance of") {
            self.demand("position|index|location of")?;
        }
        if let Some(index) = self.attempt(Self::index_of_member)? {
            return Ok(index);
        }
        self.say("?the first occurrence|appearance of");
        let value = self.without_words(Self::operand)?;
        self.require(!value.free_names().is_empty(), "a formula")?;
        self.demand("in|among")?;
        let class = self.indexed_class(Place::Bare)?;
        let listing = class.plain_listing().ok_or_else(|| self.unexpected("a sequence"))?;
        let values = [
            ("k", &listing.index),
            ("f", &listing.counted_from),
            ("t", &listing.term),
            ("x", &value),
        ];
        self.formula("the least k >= f such that t = x", &values)
    }

    /// After "index of": "the n-th 1 in A010060", "the least triangular number with n digits".
    fn index_of_member(&mut self) -> Result<Expr> {
        self.say("the");
        let is_least = self.say("smallest|least|first");
        let place = if is_least { Some(self.integer(1)) } else { self.ordinal()? };
        let place = place.ok_or_else(|| self.unexpected("`n-th`"))?;
        let class = match self.attempt(Self::occurrences_in)? {
            Some(class) => class,
            None => self.class(Place::Inner)?,
        };
        let is_rising = class.listing.as_ref().is_some_and(|it| {
            it.is_sparse() || it.is_named_sequence() || it.term.callee() == Some("prime")
        });
        let is_indexed = is_rising
            || !self.tokens.iter().any(|it| it.is_any(&["least", "smallest"]))
                && class.listing.as_ref().is_some_and(|it| it.is_preferred);
        let indexed = class
            .by_index(|it| it.counted_from.clone())
            .filter(|_| is_indexed && class.plain_listing().is_none() && class.image.is_none());
        let indexed =
            Class { image: None, ..indexed.ok_or_else(|| self.unexpected("a sequence"))? };
        match is_least {
            true => Ok(indexed.least()),
            false => self.term_of_set(&indexed, Some(&place)),
        }
    }
}
