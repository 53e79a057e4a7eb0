//! Noun phrases for the pieces of an object: "odd parts", "sizes of the blocks", "1's", "primes".

use arith::error::Result;

use super::pieces::Pieces;
use super::vocabulary::Piece;
use super::{Thing, senses};
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::Discourse;
use crate::notation::parser::english::attribute::Attributes;
use crate::notation::parser::english::class::Class;
use crate::notation::parser::english::noun::Place;
use crate::notation::token::TokenKind;

impl Parser {
    /// For the grammar of numbers: "a part of p", "the squares of the odd parts".
    pub fn class_of_pieces(&mut self) -> Result<Class> {
        let is_repeated = self.previous().is("of") && self.hears("?all ?the repeated");
        self.doubt_if(is_repeated, &senses::REPEATED_PARTS, self.at)?;
        let pieces = self.of_some_thing(|parser, thing| parser.pieces_of(thing))?;
        // Fixed points, and the letters of a circle, are only counted: their list is no list of them.
        self.require(pieces.thing.value.is_some(), "a noun for numbers")?;
        self.refuse_verb_of_list(&pieces).map(|()| pieces.class())
    }

    /// Where a block stands for its size, "contains 1" would be about the digits of that.
    pub(super) fn refuse_verb_of_list(&mut self, pieces: &Pieces) -> Result<()> {
        let has_verb = self.hears("contains|starts|begins|ends|does");
        let is_open = has_verb && pieces.stand_for_sizes();
        self.doubt_if(is_open, &senses::LIST_OR_SIZE, self.at.saturating_sub(1))
    }

    pub(super) fn pieces_of(&mut self, thing: &Thing) -> Result<Pieces> {
        let mut pieces = self.bare_pieces(thing)?;
        self.narrow_pieces(&mut pieces)?;
        self.owner_by_name(thing);
        Ok(pieces)
    }

    /// Takes the "of p" that only names the owner.
    pub(super) fn owner_by_name(&mut self, thing: &Thing) {
        if self.hears("of|in") && thing.itself.name() == Some(&self.ahead(1).text) {
            self.at += 2;
        } else if thing.is_object() && !self.ahead(3).is("of") {
            self.say("of|in the partition|composition|permutation|word|path|subset");
        }
    }

    /// The adjectives and the noun.
    pub(super) fn bare_pieces(&mut self, thing: &Thing) -> Result<Pieces> {
        self.say("?all ?of the|its|their");
        if let Some(read) = thing.vocabulary.own_pieces
            && let Some(pieces) = self.attempt(|parser| read(parser, thing))?
        {
            return Ok(pieces);
        }
        // The longest noun wins: "block sizes" before "block".
        let mut nouns = Vec::from_iter(thing.vocabulary.layers().flat_map(|it| it.pieces));
        nouns.sort_by_key(|piece| {
            std::cmp::Reverse(piece.noun.split(' ').filter(|it| !it.starts_with('?')).count())
        });
        let is_link = |at: &usize| {
            self.ahead(*at)
                .is_any(&["of", "in", "into", "with", "and", "is", "are", "that", ",", "("])
        };
        let furthest = (0..8).find(is_link).unwrap_or(8);
        for piece in nouns {
            if (0..=furthest).any(|at| self.reach(at, piece.noun).is_some())
                && let Some(pieces) = self.attempt(|parser| parser.named_pieces(thing, piece))?
            {
                return Ok(pieces);
            }
        }
        if let Some(pieces) = self.attempt(|parser| parser.measures_of_pieces(thing))? {
            return Ok(pieces);
        }
        self.require(thing.vocabulary.has_letters, "a noun")?;
        let values = self.plural_letters()?;
        let mut pieces = self.first_pieces(thing)?;
        let letter = pieces.thing.value.clone().unwrap_or(pieces.thing.itself.clone());
        let each = values.into_iter().map(|it| letter.clone().related(Relation::Equal, it));
        pieces.said.push(Claim::joined(ClaimKind::Or, each.collect()));
        Ok(pieces)
    }

    /// The pieces that come next may share a clause with these, as in "peaks or valleys at level 2".
    /// After one of the `joints` they may share a quantity, as in "no 1's and 2's".
    pub(super) fn refuse_shared_words(
        &mut self,
        thing: &Thing,
        pieces: &Pieces,
        joints: &[&str],
        start: usize,
    ) -> Result<()> {
        let is_added = joints.iter().any(|it| self.hears(it));
        let (mut shares_quantity, mut shares_clause) = (false, false);
        self.attempt(|parser| {
            parser.demand_any(&["?, and|or|nor", ","])?;
            let next = parser.bare_pieces(thing)?;
            let mut narrowed = pieces.clone();
            shares_quantity = is_added
                && !next.class.is_distinct
                && (parser.sees_end_of_claim() || parser.hears("of|at"));
            parser.narrow_pieces(&mut narrowed)?;
            shares_clause = pieces.said.is_empty() && !narrowed.said.is_empty();
            Err::<(), _>(parser.unexpected("a clause"))
        })?;
        self.doubt_if(shares_clause, &senses::SHARED_CLAUSE, start)?;
        self.doubt_if(shares_quantity, &senses::SHARED_QUANTITY, start)
    }

    /// A plural letter after words that a second letter might share, as in "isolated 0's or 1's".
    pub(super) fn lone_letter(&mut self) -> Result<Expr> {
        let (start, letter) = (self.at.saturating_sub(1), self.plural_letter()?);
        let other =
            self.attempt(|it| it.demand("?, and|or|nor").and_then(|()| it.plural_letter()))?;
        self.doubt_if(other.is_some(), &senses::SHARED_BY_LETTERS, start).map(|()| letter)
    }

    /// "1's", "zeros", "1's or 2's".
    fn plural_letters(&mut self) -> Result<Vec<Expr>> {
        let mut values = vec![self.plural_letter()?];
        while let Some(value) = self.attempt(|it| {
            it.demand("?, or").or_else(|_| it.demand(",")).and_then(|()| it.plural_letter())
        })? {
            values.push(value);
        }
        Ok(values)
    }

    pub(super) fn plural_letter(&mut self) -> Result<Expr> {
        if let Some(value) =
            self.pick(&[("zeros|zeroes", 0), ("ones", 1), ("twos", 2), ("threes", 3)])
        {
            return Ok(self.integer(value));
        }
        let is_plural =
            self.reach(1, "' s").is_some() || self.ahead(1).is("s") && !self.ahead(1).follows_space;
        // "at least one 1".
        let is_single = self.previous().is("one")
            && self.peek().text.len() == 1
            && self.peek().kind == TokenKind::Number
            && (self.ends_at(1) || self.reach(1, ",|and|in|)|;").is_some());
        self.require(
            (is_plural || is_single)
                && (self.peek().kind == TokenKind::Number || self.peek().is_letter()),
            "a noun",
        )?;
        let value = self.up_to(Some(1), Self::sum)?.value()?;
        self.say("?' s");
        Ok(value)
    }

    /// All the pieces of the first kind, which are meant where no noun is given.
    pub(super) fn first_pieces(&mut self, thing: &Thing) -> Result<Pieces> {
        let piece = thing.vocabulary.pieces.first().ok_or_else(|| self.unexpected("a noun"))?;
        self.every_piece(thing, piece)
    }

    /// Pieces, or a kind of number that nothing narrows: the "primes" of "containing no primes".
    pub(super) fn pieces_or_numbers(&mut self, thing: &Thing) -> Result<Pieces> {
        if let Some(pieces) = self.attempt(|parser| parser.pieces_of(thing))? {
            return Ok(pieces);
        }
        self.require(thing.vocabulary.has_letters, "a noun")?;
        let mut pieces = self.letters_of_a_kind(thing)?;
        let is_owned = self.hears("of|in") && thing.itself.name() == Some(&self.ahead(1).text);
        let is_last = self.at >= self.end
            || self.hears(".|,|;|)|and|or|as|appearing")
            || self.hears("of ?the form");
        self.require(is_owned || is_last && !self.previous().is_letter(), "`parts`")?;
        self.owner_by_name(thing);
        self.narrow_pieces(&mut pieces)?;
        self.owner_by_name(thing);
        Ok(pieces)
    }

    /// The letters that are in a class of numbers.
    pub(super) fn letters_of_a_kind(&mut self, thing: &Thing) -> Result<Pieces> {
        let mut pieces = self.first_pieces(thing)?;
        // In "partitions of n into its divisors", they are those of n.
        let outside = Discourse {
            things: Vec::new(),
            antecedent: Some(thing.size.clone()),
            ..self.discourse.clone()
        };
        // Only a named divisor keeps the clauses that follow.
        let is_named = self.hears("divisors") && self.ahead(1).is_letter();
        let place = if is_named { Place::Inner } else { Place::Bare };
        let class = self.in_discourse(outside, |parser| parser.class(place))?;
        (pieces.class.is_distinct, pieces.class.is_plural) =
            (class.is_distinct && class.list.is_none(), class.is_plural);
        // "Distinct prime factors of n" may only say which list is meant.
        self.require(!class.is_distinct || class.list.is_none(), "`distinct parts`")?;
        let letter = pieces.thing.value.clone().ok_or_else(|| self.unexpected("a noun"))?;
        if class.list.is_some()
            || class.is_listed
            || class.image.is_some()
            || class.claims().any(|it| it.bare().is_none())
        {
            pieces.said.push(self.is_member(&letter, &class)?);
        }
        Ok(pieces)
    }

    /// All the pieces of that kind.
    pub(super) fn every_piece(&mut self, owner: &Thing, piece: &Piece) -> Result<Pieces> {
        let mut class = Class::of(self.fresh("k"));
        let mut thing = owner.piece(class.variable.clone(), piece.vocabulary);
        class.list = Some(self.formula_about(&thing, piece.list, &[])?);
        class.owner = Some(owner.itself.clone());
        if let Some(text) = piece.condition {
            class.conditions.push(self.claim_about(&thing, text, &[])?);
        }
        thing.value = piece.value.map(|text| self.formula_about(&thing, text, &[])).transpose()?;
        let summary = match piece.summary {
            Some((measure, list)) => Some((
                self.formula_about(&thing, measure, &[])?,
                self.formula_about(&thing, list, &[])?,
            )),
            None => None,
        };
        Ok(Pieces { class, said: Vec::new(), thing, summary })
    }

    pub(super) fn named_pieces(&mut self, owner: &Thing, piece: &Piece) -> Result<Pieces> {
        let mut pieces = self.every_piece(owner, piece)?;
        while !self.say(piece.noun) {
            if self.say("distinct|different") {
                self.doubt_if(pieces.stand_for_sizes(), &senses::DISTINCT_LISTS, self.at - 1)?;
                pieces.class.is_distinct = true;
            } else if let Some(claim) = self.attempt(|parser| parser.adjective_of(&pieces.thing))? {
                pieces.said.push(claim);
            } else {
                // In "4th powers of the parts", the powers are no kind of part.
                self.require(!self.hears("?perfect powers of the|all|parts"), "a noun")?;
                let kind = self.kind()?.ok_or_else(|| self.unexpected("a noun"))?;
                self.say("number");
                let mut all = Attributes::default();
                all.kinds.push(kind);
                self.said_as_number(&mut pieces, |parser, class| parser.describe(class, all))?;
            }
        }
        // The prime factors may be those of each factor.
        let is_open = self.previous().text.starts_with("factor")
            && self.tokens[self.at.saturating_sub(2)].is("prime");
        self.require(!is_open || self.tokens[self.at.saturating_sub(3)].is("into"), "`parts`")?;
        pieces.class.is_plural = self.previous().text.ends_with('s');
        Ok(pieces)
    }

    /// "sizes of the odd blocks", "squares of the parts".
    fn measures_of_pieces(&mut self, owner: &Thing) -> Result<Pieces> {
        let link =
            (1..6).find(|&at| self.ahead(at).is("of") && self.ahead(at - 1).text.ends_with('s'));
        let (start, link) = (self.at, link.ok_or_else(|| self.unexpected("a noun"))?);
        self.at += link + 1;
        self.say("all");
        let pieces = self.nested(|parser| parser.pieces_of(owner))?;
        let end = std::mem::replace(&mut self.at, start);
        let value = match self
            .attempt(|it| it.up_to(Some(link), |it| it.named_statistic(&pieces.thing)))?
        {
            Some(value) => value,
            None => {
                let value = pieces.thing.value.clone().ok_or_else(|| self.unexpected("a noun"))?;
                value.power(self.plural_power()?)
            }
        };
        self.require(self.at == start + link, "`of`")?;
        self.at = end;
        Ok(pieces.with_value(value))
    }

    /// The exponent of "squares", "cubes" or "4th powers".
    pub(super) fn plural_power(&mut self) -> Result<Expr> {
        if let Some(exponent) =
            self.pick(&[("squares|square", 2), ("cubes|cube", 3), ("reciprocals", -1)])
        {
            return Ok(self.integer(exponent));
        }
        let exponent = self.ordinal()?.ok_or_else(|| self.unexpected("a noun"))?;
        self.demand("powers|power").map(|()| exponent)
    }
}
