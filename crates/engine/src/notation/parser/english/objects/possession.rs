//! What follows "with" and "has": "exactly two odd parts", "all parts distinct", "even rank".

use arith::error::Result;

use super::guard::lacking_if;
use super::pieces::Pieces;
use super::{Thing, senses};
use crate::notation::ast::{Claim, ClaimKind, Expr, Quantifier, Relation};
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::possession::Quantity;
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

/// The word before a possession, which decides what a bare plural means.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// "With odd parts" has no others.
    With,
    /// "Having odd parts" may mean either.
    Having,
    /// "Containing odd parts" has some.
    Containing,
}

type Reading<'a> = &'a dyn Fn(&mut Parser) -> Result<Claim>;

/// How a statistic compares with 0.
const SIGNS: [(&str, Relation); 4] = [
    ("negative", Relation::Less),
    ("nonpositive", Relation::AtMost),
    ("nonzero", Relation::Unequal),
    ("zero", Relation::Equal),
];

/// Words for pieces that an object is often said to be "with" when it has some.
const SOME_ONLY: [&str; 5] = ["repeated", "s", "ones", "zeros", "singletons"];

impl Parser {
    /// One possession, or several that "and" or "or" joins.
    pub(super) fn possessions_of(
        &mut self,
        thing: &Thing,
        link: Link,
        is_denied: bool,
    ) -> Result<Claim> {
        let (start, first) = (self.at, self.possession_of(thing, link)?);
        if is_denied {
            // "Without A or B" has neither, and "without A and B" may have one.
            let mut claims = vec![lacking_if(true, first)];
            while self.say("or|nor") {
                claims.push(lacking_if(true, self.possession_of(thing, link)?));
            }
            return Ok(Claim::all(claims));
        }
        let mut claims = vec![first];
        while self.sees(",")
            && let Some(claim) = self.attempt(|parser| {
                parser.take();
                let claim = parser.possession_of(thing, link)?;
                parser.require(parser.hears(",|and"), "`and`").map(|()| claim)
            })?
        {
            claims.push(claim);
        }
        self.joined_clauses(start, Claim::all(claims), |parser| parser.possession_of(thing, link))
    }

    fn possession_of(&mut self, thing: &Thing, link: Link) -> Result<Claim> {
        if let Some(claim) = self.own_claim(thing)? {
            return Ok(claim);
        }
        let readings: [Reading<'_>; 11] = [
            &|parser| parser.described_list(thing),
            &|parser| parser.same_statistics(thing),
            &|parser| parser.about_pairs(thing, Some(Quantifier::Some)),
            &|parser| parser.about_pairs(thing, (link == Link::With).then_some(Quantifier::Every)),
            &|parser| parser.compared_pieces(thing),
            &|parser| parser.counted_pieces(thing),
            &|parser| parser.measure_of(thing),
            &|parser| parser.all_pieces(thing, link),
            &|parser| parser.some_pieces(thing, link),
            &|parser| parser.one_letter(thing, link),
            &|parser| {
                parser.require(link != Link::Containing, "a noun")?;
                parser.condition_about(thing)
            },
        ];
        for reading in readings {
            let whole = |parser: &mut Self| {
                let claim = reading(parser)?;
                parser.require(parser.sees_end_of_clause(), "the end of the clause").map(|()| claim)
            };
            if let Some(claim) = self.attempt(whole)? {
                return Ok(claim);
            }
        }
        Err(self.unexpected("a noun such as `parts`"))
    }

    /// Whether nothing more belongs to the words before.
    pub(super) fn sees_end_of_clause(&self) -> bool {
        self.sees_end_of_claim()
            || self.hears(
                "in|into|of|at|is|are|having|containing|without|whose|which|avoiding|using|satisfying|starting\
                 |beginning|ending|minus|plus|divided|if|when|equals|divides|has|have|covering|not|read|each|all|none",
            )
    }

    /// "exactly two odd parts", "no 1's", "no peaks or valleys".
    fn counted_pieces(&mut self, thing: &Thing) -> Result<Claim> {
        let (start, quantity) = (self.at, self.quantity_of_pieces()?);
        // "at least one even and odd part".
        if matches!(quantity, Quantity::Some)
            && self.ahead(1).is("and")
            && let Some(both) = self.attempt(|parser| parser.two_pieces(thing, "and ?one"))?
        {
            return Ok(Claim::all(both.map(|it| it.exists())));
        }
        let pieces = self.pieces_or_numbers(thing)?;
        // "At least one distinct part" is meant to say that they are not all equal.
        self.require(
            !pieces.class.is_distinct || matches!(quantity, Quantity::Counted(..)),
            "a number",
        )?;
        self.say("as ?a part|parts");
        self.refuse_shared_words(thing, &pieces, &["?, and"], start)?;
        let mut claims = vec![self.has_pieces(&pieces, &quantity)?];
        while matches!(quantity, Quantity::None)
            && self.hears("?, or|nor")
            && !self.hears("?, or no")
        {
            self.say("?, or|nor");
            let pieces = self.pieces_or_numbers(thing)?;
            self.refuse_shared_words(thing, &pieces, &["?, and"], start)?;
            claims.push(self.has_pieces(&pieces, &quantity)?);
        }
        Ok(Claim::all(claims))
    }

    pub(super) fn quantity_of_pieces(&mut self) -> Result<Quantity> {
        let bound = self.pick(&[
            ("up to", Relation::AtMost),
            ("a maximum of", Relation::AtMost),
            ("<=", Relation::AtMost),
            (">=", Relation::AtLeast),
            ("<", Relation::Less),
            (">", Relation::Greater),
        ]);
        if bound.is_none() && self.say("odd|even number of") {
            let (count, residue) =
                (self.fresh("k"), self.integer(self.tokens[self.at - 3].is("odd").into()));
            return Ok(Quantity::Counted(
                count.clone(),
                self.claim("c mod 2 = r", &[("c", &count), ("r", &residue)])?,
            ));
        }
        let Some(relation) = bound else { return self.quantity() };
        let count = self.fresh("k");
        Ok(Quantity::Counted(count.clone(), count.related(relation, self.count()?)))
    }

    pub(super) fn has_pieces(&mut self, pieces: &Pieces, quantity: &Quantity) -> Result<Claim> {
        Ok(match quantity {
            Quantity::Some => pieces.exists(),
            Quantity::None => pieces.exists().denied(),
            Quantity::Counted(count, claim) => with_value(claim, count, &self.count_of(pieces)),
        })
    }

    /// "all parts odd", "each part > 1", "only odd parts", "distinct parts", "odd parts distinct".
    fn all_pieces(&mut self, thing: &Thing, link: Link) -> Result<Claim> {
        let has_all = self.say("all|each|every ?of ?the|its|their");
        let has_only = !has_all && self.say("only");
        let predicated = self.attempt(|parser| {
            let pieces = parser.bare_pieces(thing)?;
            parser.require(!has_only && (has_all || pieces.class.is_plural), "a plural")?;
            // "Distinct parts > 1" are distinct.
            parser.require(!pieces.class.is_distinct, "a noun")?;
            parser.say("being");
            if let Some(claim) = parser.attempt(|parser| parser.said_of_all(&pieces))? {
                return Ok(claim);
            }
            parser
                .require(has_all || pieces.said.is_empty() && link != Link::Containing, "`all`")?;
            let claim = parser.said_of_piece(&pieces)?;
            Ok(pieces.quantified(Quantifier::Every, claim))
        })?;
        if let Some(claim) = predicated {
            return Ok(claim);
        }
        let (start, mut pieces) = (self.at, self.bare_pieces(thing)?);
        let adjectives = pieces.said.len();
        self.narrow_pieces(&mut pieces)?;
        self.owner_by_name(thing);
        let has = |words: &[&str]| self.tokens[start..self.at].iter().any(|it| it.is_any(words));
        // What is "with repeated parts" or "with 1's" may have others too.
        let (may_be_some, is_positive) = (has(&SOME_ONLY), has(&["positive"]));
        let has_verb = has(&["occurring", "appearing"]);
        let says_all = has_all || has_only || self.say("only");
        let is_all = says_all || link == Link::With && pieces.class.is_plural && !may_be_some;
        if !pieces.said.is_empty() {
            self.refuse_shared_words(thing, &pieces, &[",|and|or"], start)?;
        }
        let is_distinct =
            pieces.class.is_distinct && pieces.said.is_empty() && link != Link::Containing;
        // "With distinct odd parts" may allow even ones.
        let is_open = pieces.class.is_distinct
            && !pieces.said.is_empty()
            && !has_only
            && pieces.class.list.as_ref() == Some(&thing.itself)
            && self.previous().is("parts");
        if link != Link::Containing && pieces.class.is_plural && self.sees_end_of_clause() {
            self.doubt_if(is_open, &senses::DISTINCT_OF_A_KIND, start)?;
            let is_vague = !says_all && !is_distinct && (!is_all || pieces.said.is_empty());
            let is_second = self.previous().is("s")
                && self.tokens[start.saturating_sub(1)].is_any(&["and", "or"]);
            self.doubt_if(is_vague && is_second, &senses::SHARED_QUANTITY, start)?;
            self.doubt_if(is_vague, &senses::SOME_OR_ALL, start)?;
            // "With even parts > 2" may leave the odd ones free, and "occurring once" does.
            let may_be_subject = !says_all
                && !is_positive
                && (1..pieces.said.len()).contains(&adjectives)
                && !self.tokens[start.saturating_sub(1)].is_any(&["of", "using"]);
            senses::SUBJECT_OR_KIND.refuse_if(may_be_subject && !has_verb, self.since(start))?;
            self.require(!may_be_subject, "`only`")?;
        }
        self.require((is_all || is_distinct) && !is_open, "`all`")?;
        self.has_no_other(&pieces)
    }

    /// That every piece is as `pieces` describes, and differs from the others if they are distinct.
    pub(super) fn has_no_other(&mut self, pieces: &Pieces) -> Result<Claim> {
        let mut all = Pieces { said: Vec::new(), ..pieces.clone() };
        let mut claims = Vec::new();
        if std::mem::take(&mut all.class.is_distinct) {
            claims.push(self.are_distinct(&all)?);
        }
        if !pieces.said.is_empty() {
            claims.push(all.quantified(Quantifier::Every, Claim::all(pieces.said.clone())));
        }
        self.require(!claims.is_empty(), "an adjective")?;
        Ok(Claim::all(claims))
    }

    /// The "odd parts" of "containing odd parts".
    fn some_pieces(&mut self, thing: &Thing, link: Link) -> Result<Claim> {
        self.require(link == Link::Containing, "a number")?;
        let (start, pieces) = (self.at, self.pieces_or_numbers(thing)?);
        self.say("as ?a part|parts");
        self.refuse_shared_words(thing, &pieces, &[], start)?;
        self.require(!pieces.class.is_distinct, "a number").map(|()| pieces.exists())
    }

    /// The "1 as a part" of "containing 1 as a part".
    fn one_letter(&mut self, thing: &Thing, link: Link) -> Result<Claim> {
        self.require(thing.vocabulary.has_letters && !self.is_kind(0), "a noun")?;
        if link == Link::Containing && self.say("both") {
            let first = self.one_letter(thing, link)?;
            return self
                .demand("and")
                .and_then(|()| Ok(Claim::all([first, self.one_letter(thing, link)?])));
        }
        let is_value = self.ahead(1).is("(") || self.hears("the|its|their");
        self.require(!self.peek().text.starts_with('0') || self.sees("0"), "one letter")?;
        let (is_long, letter) = (self.peek().text.len() > 1 && !is_value, self.operand()?);
        let has_noun = self.say("as a|an part|element|entry|summand");
        // A longer number may be a block of letters.
        self.require(
            letter.list().is_none() && (has_noun || link == Link::Containing && !is_long),
            "`as a part`",
        )?;
        Ok(letter.related(Relation::In, thing.itself.clone()))
    }

    /// "rank 3", "positive odd rank", "largest part at most 5".
    pub(super) fn measure_of(&mut self, thing: &Thing) -> Result<Claim> {
        self.say("a|an");
        let enclosing = Enclosing { in_subject: true, in_attribute: true, ..self.enclosing };
        let statistic = |parser: &mut Self| parser.within(enclosing, |it| it.statistic_of(thing));
        if let Some(value) = self.attempt(statistic)? {
            return self.said_of_value(&value);
        }
        let value = self.fresh("k");
        let mut claims = vec![match self.pick(&SIGNS) {
            Some(relation) => value.clone().related(relation, self.integer(0)),
            None => self.property_alone(value.clone())?,
        }];
        while let Some(claim) = self.attempt(|parser| parser.property_alone(value.clone()))? {
            claims.push(claim);
        }
        Ok(with_value(&Claim::all(claims), &value, &statistic(self)?))
    }

    /// What is said of a number with no verb: "3", "2 or more", "odd", "> n/2".
    pub(super) fn said_of_value(&mut self, value: &Expr) -> Result<Claim> {
        self.say("being|of");
        // The remainder of the 1 is not meant in "equal to 1 (mod 8)".
        if let Some(claim) = self.attempt(|parser| {
            parser.say("equal to");
            parser.require(parser.peek().kind == TokenKind::Number, "a residue")?;
            parser.residues().and_then(|residues| parser.congruence(value.clone(), &residues))
        })? {
            return Ok(claim);
        }
        let open_ended = self.attempt(|parser| {
            let bound = parser.count()?;
            let relation = parser.pick(&[
                ("or more|greater|larger|higher", Relation::AtLeast),
                ("or less|fewer|smaller|lower", Relation::AtMost),
            ]);
            Ok(value
                .clone()
                .related(relation.ok_or_else(|| parser.unexpected("`or more`"))?, bound))
        })?;
        if let Some(claim) = open_ended {
            return Ok(claim);
        }
        if let Some(relation) = self.pick(&[
            ("exactly", Relation::Equal),
            ("up to", Relation::AtMost),
            ("not exceeding", Relation::AtMost),
            ("exceeding", Relation::Greater),
        ]) {
            return Ok(value.clone().related(relation, self.operand()?));
        }
        let claim = self.without_words(|parser| parser.value_or_predicate(value))?;
        let is_claim = !matches!(claim.kind(), ClaimKind::Bare(_));
        self.require(is_claim, "a number").map(|()| claim)
    }

    /// "weakly decreasing run-lengths", "all equal multiplicities".
    fn described_list(&mut self, thing: &Thing) -> Result<Claim> {
        let words = "?all ?weakly|strictly|relatively ?non increasing|decreasing|nondecreasing|nonincreasing|unimodal|prime|equal";
        let is_said = self.hears(words) && !self.hears("?all prime") && !self.hears("equal parts");
        let (start, length) = (self.at, self.reach(0, words).filter(|_| is_said));
        self.at += length.ok_or_else(|| self.unexpected("an adjective"))?;
        let pieces = self.bare_pieces(thing)?;
        self.require(pieces.class.is_plural && pieces.thing.value.is_some(), "a plural")?;
        let end = std::mem::replace(&mut self.at, start);
        let claim = self.up_to(length, |parser| parser.said_of_all(&pieces))?;
        self.at = end;
        Ok(claim)
    }
}
