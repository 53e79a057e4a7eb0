//! What follows the noun of some pieces and narrows them: "> 1", "of size 2", "not of the form 5k+2".

use arith::error::Result;

use super::pieces::Pieces;
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, List, Relation};
use crate::notation::parser::condition::denied_if;
use crate::notation::parser::english::class::{Class, with_value};
use crate::notation::parser::english::noun::Place;
use crate::notation::parser::{Enclosing, Parser};
use crate::notation::token::TokenKind;

impl Parser {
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
        // "parts >= 2 and <= 7".
        if !pieces.said.is_empty()
            && self.hears("and|but")
            && (self.ahead(1).is_any(&["<", "<=", ">", ">=", "!="])
                || self.reach(1, "not divisible|congruent|equal|exceeding").is_some())
        {
            self.take();
        }
        let (start, thing) = (self.at, pieces.thing.clone());
        self.require(!self.hears("that|which are ?not all|pairwise"), "a clause")?;
        if let Some(claim) = self.attempt(|parser| parser.clause_about(&thing))? {
            pieces.said.push(claim);
            pieces.take_repeats_once();
            return Ok(pieces);
        }
        if self.say("appearing|occurring among|as") {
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
        // "at least one part 3".
        if self.previous().is("part")
            && self.peek().kind == TokenKind::Number
            && !self.enclosing.in_subject
        {
            pieces.said.push(self.said_of_value(&value)?);
            return Ok(pieces);
        }
        // "parts p where 3 <= p <= 7".
        let is_new = self.peek().is_letter()
            && !self.hears("n|a")
            && !self.tokens[..self.at].iter().any(|it| it.text == self.peek().text);
        if is_new
            && (self.ahead(1).is_comparison()
                || self.reach(1, "?, where|with|satisfying|such").is_some())
        {
            let name = Expr::named(&self.peek().text, self.peek().span);
            if !self.ahead(1).is_comparison() {
                self.take();
                self.say("?, where|with|satisfying|such ?that");
            }
            let claim = self.condition()?;
            self.require(
                claim.bare().is_none() && claim.exprs().any(|it| *it == name),
                "a condition",
            )?;
            pieces.said.push(with_value(&claim, &name, &value));
            return Ok(pieces);
        }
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
        let is_bare = self.previous().is("parts")
            && self.reach(2, "+|-|+-").is_some()
            && !self.tokens.iter().any(|it| it.is("T"));
        self.demand_if(!is_bare, "of ?the form|forms")?;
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
        Ok(denied_if(is_denied, Claim::joined(ClaimKind::Or, claims)))
    }
}
