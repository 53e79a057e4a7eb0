//! Possessions that compare: "more odd parts than even parts", "the same length as maximum".

use arith::error::Result;

use super::Thing;
use super::pieces::Pieces;
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;

/// How a count x compares with a count y, and the word between the two.
const COMPARED: [(&str, (&str, &str)); 10] = [
    ("?exactly ?the|an same|equal number|numbers of", ("x = y", "and|as ?of")),
    ("?an unequal number|numbers of", ("x != y", "and")),
    ("?exactly as many", ("x = y", "as")),
    ("equally many", ("x = y", "and|as")),
    ("at least as many", ("x >= y", "as")),
    ("at most as many", ("x <= y", "as")),
    ("twice as many", ("x = 2*y", "as")),
    ("no more", ("x <= y", "than")),
    ("?strictly more", ("x > y", "than")),
    ("?strictly fewer|less", ("x < y", "than")),
];

impl Parser {
    /// "as many even parts as odd parts", "equal numbers of even and odd parts".
    pub(super) fn compared_pieces(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(claim) = self.attempt(|parser| parser.equal_residues(thing))? {
            return Ok(claim);
        }
        let excess = match self.reach(1, "more").is_some() && !self.hears("no|strictly") {
            true => Some(self.count()?),
            false => None,
        };
        let (text, link) = self.pick(&COMPARED).ok_or_else(|| self.unexpected("`more`"))?;
        let [first, second] = self.two_pieces(thing, link)?;
        let (x, y) = (self.count_of(&first), self.count_of(&second));
        match excess {
            Some(excess) => Ok(x.related(Relation::Equal, Expr::sum([y, excess]))),
            None => self.claim(text, &[("x", &x), ("y", &y)]),
        }
    }

    /// Pieces on either side of `link`. One side may have no more than an adjective.
    pub(super) fn two_pieces(&mut self, thing: &Thing, link: &str) -> Result<[Pieces; 2]> {
        let adjective = |parser: &mut Self| {
            let value = parser.fresh("k");
            parser.property_alone(value.clone()).map(|claim| (value, claim))
        };
        let like =
            |parser: &mut Self, model: &Pieces, (value, claim): (Expr, Claim)| -> Result<Pieces> {
                let own = model.thing.value.as_ref().filter(|_| model.said.len() == 1);
                let own = own.ok_or_else(|| parser.unexpected("one adjective"))?;
                Ok(Pieces { said: vec![with_value(&claim, &value, own)], ..model.clone() })
            };
        if let Some(first) =
            self.attempt(|it| adjective(it).and_then(|found| it.demand(link).map(|()| found)))?
        {
            let second = self.pieces_of(thing)?;
            return Ok([like(self, &second, first)?, second]);
        }
        let first = self.pieces_of(thing)?;
        self.demand(link)?;
        let second = match self.attempt(|parser| parser.pieces_of(thing))? {
            Some(second) => second,
            None if self.peek().is_comparison() || self.hears("congruent|greater|less|equal") => {
                let mut second = Pieces { said: Vec::new(), ..first.clone() };
                self.narrow_pieces(&mut second)?;
                self.require(first.said.len() == 1 && !second.said.is_empty(), "a noun")
                    .map(|()| second)?
            }
            None => {
                let second = adjective(self)?;
                self.say("ones");
                like(self, &first, second)?
            }
        };
        Ok([first, second])
    }

    /// "the same length as maximum", "equal first and last parts".
    pub(super) fn same_statistics(&mut self, thing: &Thing) -> Result<Claim> {
        self.demand("?the same|equal")?;
        let [first, second] = self.two_statistics(thing, "as|and")?;
        Ok(first.related(Relation::Equal, second))
    }

    /// "equal nonzero numbers of parts congruent to each of 0, 1 and 2 (mod 5)".
    fn equal_residues(&mut self, thing: &Thing) -> Result<Claim> {
        self.demand("?an equal")?;
        let is_nonzero = self.say("nonzero");
        self.demand("number|numbers of")?;
        let pieces = self.bare_pieces(thing)?;
        self.demand("congruent to each of")?;
        let (residues, modulus) = (self.several_numbers()?, self.modulus()?);
        let value = pieces.thing.value.clone().ok_or_else(|| self.unexpected("`parts`"))?;
        let counts = Vec::from_iter(residues.into_iter().map(|residue| {
            let mut some = pieces.clone();
            some.said.push(Claim::of(ClaimKind::Congruent {
                value: value.clone(),
                residues: vec![residue],
                modulus: modulus.clone(),
            }));
            self.count_of(&some)
        }));
        let equal =
            counts.windows(2).map(|it| it[0].clone().related(Relation::Equal, it[1].clone()));
        Ok(Claim::all(Vec::from_iter(
            equal.chain(is_nonzero.then(|| counts[0].clone().at_least(1))),
        )))
    }
}
