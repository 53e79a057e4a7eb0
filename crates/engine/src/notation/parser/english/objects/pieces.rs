//! Noun phrases for the pieces of an object: "odd parts > 1", "blocks of size 2", "1's".

use arith::error::Result;

use super::Thing;
use super::vocabulary::{Piece, Vocabulary};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Fold, List, Quantifier, Relation};
use crate::notation::parser::english::Discourse;
use crate::notation::parser::english::attribute::Attributes;
use crate::notation::parser::english::class::{Class, with_value};
use crate::notation::parser::english::noun::Place;
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

/// Some of the pieces of one thing.
#[derive(Clone)]
pub struct Pieces {
    /// All that the noun means.
    pub class: Class,
    /// What the adjectives and the clauses say.
    pub said: Vec<Claim>,
    /// One of them.
    pub thing: Thing,
    /// As in [`Piece`].
    pub summary: Option<(Expr, Expr)>,
}

impl Pieces {
    /// Those of which all is true that is said, each standing for its value.
    pub fn class(&self) -> Class {
        let mut class = self.class.clone();
        class.conditions.extend(self.said.iter().cloned());
        class.image = self.thing.value.clone().filter(|value| *value != class.variable);
        if class.is_distinct && class.image.is_none() {
            class.list = class.list.map(|list| Expr::call("distinct", [list]));
        }
        class
    }

    /// The class and `body` over the summary, if they ask for no more than that.
    fn summarized(&self, body: Expr) -> (Class, Expr) {
        let class = self.class();
        let Some((measure, list)) = &self.summary else { return (class, body) };
        let whole = class.fold(Fold::Sum, body.clone());
        let uses = |sought: &Expr| whole.exprs().filter(|part| *part == sought).count();
        // The range has the variable once more.
        if uses(measure) == 0 || uses(&class.variable) > uses(measure) + 1 {
            return (class, body);
        }
        let replace = &mut |part: &Expr| (part == measure).then(|| class.variable.clone());
        let conditions = class.conditions.iter().map(|it| it.rewritten(replace)).collect();
        let body = body.rewritten(replace);
        (Class { list: Some(list.clone()), conditions, image: None, ..class.clone() }, body)
    }

    pub fn quantified(&self, quantifier: Quantifier, claim: Claim) -> Claim {
        let (class, bracket) = self.summarized(Expr::of(ExprKind::Iverson(claim.clone())));
        class.quantified(quantifier, bracket.claims().next().cloned().unwrap_or(claim))
    }

    pub fn exists(&self) -> Claim {
        let mut others = self.clone();
        match others.said.pop() {
            Some(last) => others.quantified(Quantifier::Some, last),
            None if self.class.conditions.is_empty() => {
                Expr::call("length", [self.values()]).at_least(1)
            }
            None => self.class.exists(),
        }
    }

    /// The list of their values.
    pub fn values(&self) -> Expr {
        let class = self.class();
        let is_once = class.is_distinct && class.image.is_some();
        let values = match &self.summary {
            Some((measure, list))
                if class.conditions.is_empty() && class.image.as_ref() == Some(measure) =>
            {
                list.clone()
            }
            _ => class.as_list(),
        };
        if is_once { Expr::call("distinct", [values]) } else { values }
    }

    /// What is said of how often a letter occurs is said once for all its copies.
    fn take_repeats_once(&mut self) {
        let is_count = |part: &Expr| {
            part.callee() == Some("count") && part.arguments().last() == Some(&self.class.variable)
        };
        if self.said.iter().flat_map(Claim::exprs).any(is_count)
            && self.class.list.as_ref() == Some(&self.thing.owner)
        {
            self.class.list = Some(Expr::call("distinct", [self.thing.owner.clone()]));
        }
    }

    /// The same with another value, of which nothing else can be said.
    pub fn with_value(mut self, value: Expr) -> Self {
        (self.thing.value, self.thing.vocabulary) = (Some(value), &Vocabulary::EMPTY);
        self
    }
}

impl Parser {
    /// For the grammar of numbers: "a part of p", "the squares of the odd parts".
    pub fn class_of_pieces(&mut self) -> Result<Class> {
        self.of_some_thing(|parser, thing| parser.pieces_of(thing)).map(|pieces| pieces.class())
    }

    pub(super) fn count_of(&mut self, pieces: &Pieces) -> Expr {
        let mut pieces = pieces.clone();
        pieces.take_repeats_once();
        let class = pieces.class();
        if class.is_distinct && class.image.is_some() {
            return Expr::call("length", [pieces.values()]);
        }
        match (&class.list, &pieces.summary) {
            (Some(list), Some((measure, sizes))) if class.conditions.is_empty() => Expr::call(
                "length",
                [if measure.callee() == Some("length") { sizes } else { list }.clone()],
            ),
            (Some(list), _) if class.conditions.is_empty() => Expr::call("length", [list.clone()]),
            _ => {
                let (class, one) = pieces.summarized(self.integer(1));
                class.fold(Fold::Sum, one)
            }
        }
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
        for piece in nouns {
            if (0..12).any(|at| self.reach(at, piece.noun).is_some())
                && let Some(pieces) = self.attempt(|parser| parser.named_pieces(thing, piece))?
            {
                return Ok(pieces);
            }
        }
        if let Some(pieces) = self.attempt(|parser| parser.measures_of_pieces(thing))? {
            return Ok(pieces);
        }
        self.require(thing.vocabulary.has_letters, "a noun")?;
        let mut pieces = self.first_pieces(thing)?;
        let values = self.plural_letters()?;
        let letter = pieces.thing.value.clone().unwrap_or(pieces.thing.itself.clone());
        let each = values.into_iter().map(|it| letter.clone().related(Relation::Equal, it));
        pieces.said.push(Claim::joined(ClaimKind::Or, each.collect()));
        Ok(pieces)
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
        self.require(
            is_plural && (self.peek().kind == TokenKind::Number || self.peek().is_letter()),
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
        let is_last = self.at >= self.end || self.hears(".|,|;|)|and|or|as|appearing");
        self.require(is_owned || is_last && !self.previous().is_letter(), "`parts`")?;
        self.owner_by_name(thing);
        self.narrow_pieces(&mut pieces).map(|()| pieces)
    }

    /// The letters that are in a class of numbers.
    pub(super) fn letters_of_a_kind(&mut self, thing: &Thing) -> Result<Pieces> {
        let mut pieces = self.first_pieces(thing)?;
        let outside = Discourse { things: Vec::new(), ..self.discourse.clone() };
        let class = self.in_discourse(outside, |parser| parser.class(Place::Bare))?;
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

    fn named_pieces(&mut self, owner: &Thing, piece: &Piece) -> Result<Pieces> {
        let mut pieces = self.every_piece(owner, piece)?;
        while !self.say(piece.noun) {
            if self.say("distinct|different") {
                pieces.class.is_distinct = true;
            } else if let Some(claim) = self.attempt(|parser| parser.adjective_of(&pieces.thing))? {
                pieces.said.push(claim);
            } else {
                let kind = self.kind()?.ok_or_else(|| self.unexpected("a noun"))?;
                self.say("number");
                let mut all = Attributes::default();
                all.kinds.push(kind);
                self.said_as_number(&mut pieces, |parser, class| parser.describe(class, all))?;
            }
        }
        pieces.class.is_plural = self.previous().text.ends_with('s');
        Ok(pieces)
    }

    /// "sizes of the odd blocks", "squares of the parts".
    fn measures_of_pieces(&mut self, owner: &Thing) -> Result<Pieces> {
        let link =
            (1..4).find(|&at| self.ahead(at).is("of") && self.ahead(at - 1).text.ends_with('s'));
        let (start, link) = (self.at, link.ok_or_else(|| self.unexpected("a noun"))?);
        self.at += link + 1;
        self.say("all");
        let pieces = self.nested(|parser| parser.pieces_of(owner))?;
        let end = std::mem::replace(&mut self.at, start);
        let value = match self.attempt(|parser| parser.named_statistic(&pieces.thing))? {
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

    /// Lets the grammar of numbers describe the value of each piece.
    pub(super) fn said_as_number(
        &mut self,
        pieces: &mut Pieces,
        describe: impl FnOnce(&mut Self, &mut Class) -> Result<()>,
    ) -> Result<()> {
        let value = pieces.thing.value.clone().ok_or_else(|| self.unexpected("a noun"))?;
        let mut class = Class {
            list: pieces.class.list.clone(),
            is_plural: pieces.class.is_plural,
            ..Class::of(self.fresh("k"))
        };
        let number = class.variable.clone();
        self.about(&number, |parser| describe(parser, &mut class))?;
        self.require(
            !class.is_listed && class.image.is_none() && class.list == pieces.class.list,
            "a kind of number",
        )?;
        let said = class.claims().filter(|claim| claim.bare().is_none());
        pieces.said.extend(said.map(|claim| with_value(claim, &number, &value)));
        Ok(())
    }

    /// The clauses after the noun.
    pub(super) fn narrow_pieces(&mut self, pieces: &mut Pieces) -> Result<()> {
        // In "with number of parts divisible by 3", the last words are said of the number.
        while (!self.enclosing.in_attribute || self.hears("that|which|of|at"))
            && let Some(narrowed) = self.attempt(|parser| parser.narrowed_pieces(pieces.clone()))?
        {
            *pieces = narrowed;
        }
        Ok(())
    }

    fn narrowed_pieces(&mut self, mut pieces: Pieces) -> Result<Pieces> {
        let (start, thing) = (self.at, pieces.thing.clone());
        if let Some(claim) = self.attempt(|parser| parser.clause_about(&thing))? {
            pieces.said.push(claim);
            pieces.take_repeats_once();
            return Ok(pieces);
        }
        if self.say("appearing|occurring among") {
            let owner = self.discourse.things.iter().find(|it| it.itself == thing.owner).cloned();
            let one = self.extreme_piece(&owner.ok_or_else(|| self.unexpected("a clause"))?)?;
            self.require(pieces.class.list.as_ref() == Some(&thing.owner), "`parts`")?;
            pieces.class.list = Some(Expr::of(ExprKind::List(List::Members(vec![one]))));
            return Ok(pieces);
        }
        // "no even parts repeated".
        let last = |parser: &mut Self| {
            let claim = parser.adjective_of(&thing)?;
            parser.require(parser.sees_end_of_clause(), "the end of the clause").map(|()| claim)
        };
        if let Some(claim) = self.attempt(last)? {
            pieces.said.push(claim);
            return Ok(pieces);
        }
        let value = thing.value.clone().ok_or_else(|| self.unexpected("a clause"))?;
        self.require(!self.hears("that|which") && !self.hears("such|where|for|,"), "a clause")?;
        if let Some(claim) = self.attempt(|parser| parser.of_linear_forms(&value))? {
            pieces.said.push(claim);
            return Ok(pieces);
        }
        if self.hears("from|in ?the ?set {|[") {
            self.say("from|in ?the ?set");
            let list = self.collection()?;
            pieces.said.push(value.related(Relation::In, list));
            return Ok(pieces);
        }
        if self.peek().is_comparison() {
            let claim = self.chain(value)?;
            // In "the number of parts > 2 is odd", a verb follows.
            self.require(
                !self.enclosing.in_subject
                    || self.hears("is|are|equals|occurs|occur|appears|appear"),
                "a verb",
            )?;
            pieces.said.push(claim);
            return Ok(pieces);
        }
        let enclosing = Enclosing { in_subject: false, in_attribute: false, ..self.enclosing };
        self.said_as_number(&mut pieces, |parser, class| {
            parser.within(enclosing, |parser| parser.modifier(class, Place::Inner, false))
        })?;
        self.require(self.is_about_number(start), "a clause").map(|()| pieces)
    }

    /// "not of the form 5k, 5k+2 or 5k-2".
    fn of_linear_forms(&mut self, value: &Expr) -> Result<Claim> {
        let is_denied = self.say("not");
        self.demand("of ?the form|forms")?;
        let form = |parser: &mut Self| {
            let modulus = parser.take().text.parse::<i64>().ok();
            parser.say("*");
            let modulus =
                modulus.filter(|it| *it > 1 && parser.peek().is_letter() && !parser.sees("n"));
            let modulus = modulus.ok_or_else(|| parser.unexpected("a form such as 5k+2"))?;
            parser.take();
            let signs = parser.pick(&[("+", &[1][..]), ("-", &[-1]), ("+-", &[1, -1])]);
            let residue =
                if signs.is_some() { parser.take().text.parse::<i64>().ok() } else { Some(0) };
            let residue = residue
                .filter(|it| *it < modulus && parser.sees_end_of_clause() && !parser.hears(", k"));
            let residue = residue.ok_or_else(|| parser.unexpected("a form such as 5k+2"))?;
            let residues = signs
                .unwrap_or(&[1])
                .iter()
                .map(|sign| parser.integer((sign * residue).rem_euclid(modulus)));
            Ok(Claim::of(ClaimKind::Congruent {
                value: value.clone(),
                residues: residues.collect(),
                modulus: parser.integer(modulus),
            }))
        };
        let mut claims = vec![form(self)?];
        while let Some(claim) = self.attempt(|parser| {
            let is_joined = parser.say_any(&["?, or|nor|and", ","]);
            parser.require(is_joined, "`or`").and_then(|()| form(parser))
        })? {
            claims.push(claim);
        }
        Ok(crate::notation::parser::condition::denied_if(
            is_denied,
            Claim::joined(ClaimKind::Or, claims),
        ))
    }
}
