//! Claims whose subject is pieces: "no part occurs twice", "the odd parts are distinct".

use arith::error::Result;

use super::pieces::Pieces;
use super::{Thing, senses};
use crate::notation::ast::{Claim, Expr, Quantifier, Relation};
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::Discourse;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::possession::Quantity;
use crate::notation::parser::{Enclosing, Parser};

/// What can be said of a list L as a whole.
const OF_LISTS: [(&str, &str); 12] = [
    ("equal|identical", "length(distinct(L)) <= 1"),
    ("the same", "length(distinct(L)) <= 1"),
    ("relatively prime", "gcd(L) = 1"),
    ("?in strictly increasing ?order", "L is strictly increasing"),
    ("?in strictly decreasing ?order", "L is strictly decreasing"),
    ("?in weakly increasing ?order", "L is weakly increasing"),
    ("?in weakly decreasing ?order", "L is weakly decreasing"),
    ("?in nondecreasing ?order", "L is weakly increasing"),
    ("?in nonincreasing ?order", "L is weakly decreasing"),
    ("?in non decreasing ?order", "L is weakly increasing"),
    ("?in non increasing ?order", "L is weakly decreasing"),
    ("unimodal", "L is unimodal"),
];

impl Parser {
    /// For the grammar of numbers.
    pub fn sentence_about_pieces(&mut self) -> Result<Option<Claim>> {
        if self.discourse.things.is_empty() {
            return if self.sees_species(8) {
                self.attempt(Self::about_one_object)
            } else {
                Ok(None)
            };
        }
        self.attempt(|parser| parser.of_some_thing(Self::about_pieces))
    }

    pub(super) fn about_pieces(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(claim) = self.own_claim(thing)? {
            return Ok(claim);
        }
        if let Some(claim) =
            self.attempt(|parser| parser.about_pairs(thing, Some(Quantifier::Every)))?
        {
            return Ok(claim);
        }
        if let Some(claim) = self.attempt(|parser| parser.measure_of_each(thing))? {
            return Ok(claim);
        }
        // "the longest cycle has length 3".
        if let Some(value) = self.attempt(|parser| {
            let value = parser.extreme_piece(thing)?;
            parser.demand("has length|size|height").map(|()| value)
        })? {
            return self.said_of_value(&value);
        }
        if let Some(claim) = self.attempt(|parser| parser.multiple_of_each(thing))? {
            return Ok(claim);
        }
        if let Some(claim) = self.attempt(|parser| parser.equal_counts(thing))? {
            return Ok(claim);
        }
        if self.say("there is|are|exists|exist") {
            return self.possessions_of(thing, super::possession::Link::Having, false);
        }
        if self.say("it|they")
            || thing.itself.name() == Some(&self.peek().text)
                && self.reach(1, "is|has|contains|does|includes").is_some()
                && self.take().is_letter()
        {
            return self.verbs_about(thing);
        }
        let is_denied = self.say("not all|every");
        let is_every = is_denied || self.say("all|each|every");
        let quantity = match self.say("none|neither") {
            true => Some(Quantity::None),
            false if is_every => None,
            false => self.attempt(Self::quantity_of_pieces)?,
        };
        self.say("of ?whose");
        let enclosing = Enclosing { in_subject: true, ..self.enclosing };
        let subject = |parser: &mut Self, read: fn(&mut Self, &Thing) -> Result<Pieces>| {
            let mut pieces = parser.within(enclosing, |parser| read(parser, thing))?;
            parser.owner_by_name(thing);
            // "each part k occurs at most k times".
            if is_every
                && !is_denied
                && let Some(name) = parser.new_letter()
            {
                let claim = parser.concerning(&pieces.thing, |it| it.verbs_about(&pieces.thing))?;
                return Ok(pieces.quantified(
                    Quantifier::Every,
                    with_value(&claim, &name, &pieces.class().member()),
                ));
            }
            let Some(quantity) = &quantity else {
                parser.require(is_every || pieces.class.is_plural, "a plural")?;
                return Ok(denied_if(is_denied, parser.verb_of_all(thing, &pieces)?));
            };
            let claim = parser.concerning(&pieces.thing, |it| it.verbs_about(&pieces.thing))?;
            pieces.said.push(claim);
            parser.has_pieces(&pieces, quantity)
        };
        match self.attempt(|parser| subject(parser, Self::bare_pieces))? {
            Some(claim) => Ok(claim),
            None => subject(self, Self::pieces_of),
        }
    }

    /// Takes a letter that the statement has not used so far.
    fn new_letter(&mut self) -> Option<Expr> {
        let is_new = self.peek().is_letter()
            && !self.hears("n|a")
            && self.tokens[..self.at].iter().all(|it| it.text != self.peek().text);
        is_new.then(|| self.take()).map(|name| Expr::named(&name.text, name.span))
    }

    fn verb_of_all(&mut self, owner: &Thing, pieces: &Pieces) -> Result<Claim> {
        let together = |parser: &mut Self| {
            if parser.say("sum|add ?up to") {
                return parser.said_of_value(&Expr::call("sum", [pieces.values()]));
            }
            if parser.say("?all have|has") {
                return parser.have_the_same(pieces);
            }
            parser.demand("are|appear")?;
            let first = parser.said_of_all(pieces)?;
            parser.joined(first, |parser| parser.said_of_all(pieces))
        };
        if let Some(claim) = self.attempt(together)? {
            return Ok(claim);
        }
        // "The distinct parts have integer mean" takes them as a list of numbers.
        if let Some(lists) =
            owner.vocabulary.base.filter(|_| pieces.class.is_plural && pieces.thing.value.is_some())
        {
            let list = Thing::object(pieces.values(), owner.size.clone(), lists);
            if self.hears("have|cover|span|do")
                && let Some(claim) =
                    self.attempt(|it| it.concerning(&list, |it| it.verbs_about(&list)))?
            {
                return Ok(claim);
            }
        }
        let is_denied = self.say("are not all");
        let claim = match is_denied || self.say("are all") {
            true => self.said_of_piece(pieces)?,
            false => {
                self.say("all");
                self.concerning(&pieces.thing, |parser| parser.verbs_about(&pieces.thing))?
            }
        };
        Ok(denied_if(is_denied, pieces.quantified(Quantifier::Every, claim)))
    }

    /// After "have" or "of": "the same parity", "the same size".
    pub(super) fn have_the_same(&mut self, pieces: &Pieces) -> Result<Claim> {
        if self.say("a common divisor|factor > 1") {
            return self.claim("gcd(L) > 1", &[("L", &pieces.values())]);
        }
        self.demand("?the same|equal")?;
        let measure = match pieces.thing.value.clone().filter(|_| self.say("parity")) {
            Some(value) => self.formula("v mod 2", &[("v", &value)])?,
            None if let Some(value) =
                pieces.thing.value.as_ref().filter(|_| self.hears("number|sum of")) =>
            {
                let outside = Discourse { things: Vec::new(), ..self.discourse.clone() };
                self.in_discourse(outside, |parser| parser.about(value, Self::attribute))?
            }
            None => self.named_statistic(&pieces.thing)?,
        };
        self.require(!self.hears("as"), "the end of the claim")?;
        self.claim(
            "length(distinct(L)) <= 1",
            &[("L", &pieces.clone().with_value(measure).values())],
        )
    }

    /// "distinct", "not all equal", "relatively prime".
    pub(super) fn said_of_all(&mut self, pieces: &Pieces) -> Result<Claim> {
        let is_denied = self.say("not");
        self.say("all");
        let claim = if self.say("?pairwise distinct|different") {
            self.doubt_if(pieces.stand_for_sizes(), &senses::DISTINCT_LISTS, self.at - 1)?;
            self.are_distinct(pieces)?
        } else if self.hears("of|with|having ?the same|equal") {
            self.take();
            self.have_the_same(pieces)?
        } else {
            // Pieces with no value, such as the letters of a circle, have no order.
            let may_be_said = !pieces.stand_for_sizes()
                && (pieces.thing.value.is_some() || self.hears("equal|identical|the"));
            let text = self.pick(&OF_LISTS).filter(|_| may_be_said);
            let text = text.ok_or_else(|| self.unexpected("`distinct`"))?;
            self.claim_about(&pieces.thing, text, &[("L", &pieces.values())])?
        };
        self.require(!self.hears("to|from|as"), "the end of the claim")?;
        Ok(denied_if(is_denied, claim))
    }

    pub(super) fn are_distinct(&mut self, pieces: &Pieces) -> Result<Claim> {
        let (values, count) = (pieces.values(), self.fresh("k"));
        if pieces.thing.value.is_none() {
            return self.claim("length(distinct(L)) = length(L)", &[("L", &values)]);
        }
        let counts =
            self.class_of_list(Expr::call("multiplicities", [values])).renamed(count.clone());
        Ok(counts.quantified(Quantifier::Every, count.related(Relation::Equal, self.integer(1))))
    }

    /// "the k-th composition in standard order is strict".
    fn about_one_object(&mut self) -> Result<Claim> {
        let objects = self.objects()?;
        self.require(
            objects.class.list.is_none() && objects.class.conditions.is_empty(),
            "a singular",
        )?;
        self.additions.is_worded = true;
        self.concerning(&objects.thing, |parser| parser.verbs_about(&objects.thing))
            .map(super::guard::guarded)
    }

    /// "12 is a multiple of each part".
    fn multiple_of_each(&mut self, thing: &Thing) -> Result<Claim> {
        self.require(
            self.reach(1, "is ?a multiple|divisible of|by each|every").is_some(),
            "a number",
        )?;
        let multiple = self.count()?;
        self.demand("is ?a multiple|divisible of|by each|every")?;
        let pieces = self.pieces_of(thing)?;
        let value = pieces.thing.value.clone().ok_or_else(|| self.unexpected("a number"))?;
        Ok(pieces.quantified(Quantifier::Every, value.related(Relation::Divides, multiple)))
    }

    /// "the numbers of 1's and 2's are equal".
    fn equal_counts(&mut self, thing: &Thing) -> Result<Claim> {
        self.demand("?the number|numbers of")?;
        let [first, second] = self.two_pieces(thing, "and ?the ?number ?of")?;
        self.demand("are|is ?the equal|same")?;
        Ok(self.count_of(&first).related(Relation::Equal, self.count_of(&second)))
    }

    /// "the largest element of each block is odd".
    fn measure_of_each(&mut self, thing: &Thing) -> Result<Claim> {
        let link = (1..8).find(|&at| self.reach(at, "of|in each|every").is_some());
        let (start, link) = (self.at, link.ok_or_else(|| self.unexpected("a noun"))?);
        self.at += link + 2;
        let pieces = self.bare_pieces(thing)?;
        let end = std::mem::replace(&mut self.at, start);
        let value = self.up_to(Some(link), |parser| parser.statistic_of(&pieces.thing))?;
        self.require(self.at == start + link, "`of`")?;
        self.at = end;
        let claim = self.verb_phrase(value)?;
        self.require(claim.bare().is_none(), "a verb")?;
        Ok(pieces.quantified(Quantifier::Every, claim))
    }

    /// What is said of one piece with no verb: "odd", "of size 2", "> 1".
    pub(super) fn said_of_piece(&mut self, pieces: &Pieces) -> Result<Claim> {
        let mut said = Pieces { said: Vec::new(), ..pieces.clone() };
        self.narrow_pieces(&mut said)?;
        if !said.said.is_empty() {
            return Ok(Claim::all(said.said));
        }
        let value = pieces.thing.value.as_ref().ok_or_else(|| self.unexpected("an adjective"))?;
        self.require(!self.hears("of"), "an adjective")?;
        self.said_of_value(value)
    }
}
