//! What an object is divided into: "at most 3 distinct primes", "two parts (s,t)", "blocks of size 2".

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::pieces::Pieces;
use crate::notation::parser::english::objects::possession::Link;
use crate::notation::parser::english::objects::senses;
use crate::notation::parser::english::objects::{Objects, Thing};
use crate::notation::parser::english::possession::Quantity;

/// Adjectives that are said of the parts together.
const TOGETHER: [(&str, &str); 5] = [
    ("?mutually|pairwise distinct|different|unequal", "y = 1 for every y in multiplicities(p)"),
    ("equal", "y = 0 for every y in differences(p)"),
    ("pairwise|mutually relatively prime", COPRIME),
    ("pairwise|mutually coprime", COPRIME),
    ("relatively prime", "gcd(p) = 1"),
];

const COPRIME: &str = "product(p) = lcm(p)";

impl Parser {
    /// A clause that may change the class or the weight.
    pub(super) fn division_into_parts(&mut self, objects: &mut Objects) -> Result<()> {
        if self.say("where m =|is|denotes ?the multiplicity") {
            return Ok(());
        }
        if !self.say("into|in") {
            return self.kinds_of_parts(objects);
        }
        self.say("?a sum|sums of");
        if self.hears("?an|the equal|same number|numbers of") {
            objects.narrow(self.possessions_of(&objects.thing, Link::With, false)?);
            return Ok(());
        }
        let start = self.at;
        let count = self.attempt(|parser| {
            parser.require(
                !parser.is_kind(0) || parser.reach(1, "number of").is_some(),
                "a number",
            )?;
            let mut quantity = parser.quantity_of_pieces()?;
            if let (Quantity::Counted(count, claim), true) =
                (&mut quantity, parser.hears("parts or fewer|less|more"))
                && let Some((_, bound)) = claim.sides(Relation::Equal)
            {
                let relation =
                    if parser.ahead(2).is("more") { Relation::AtLeast } else { Relation::AtMost };
                *claim = count.clone().related(relation, bound.clone());
            }
            parser.require(!parser.hears("'|,|and|or"), "a noun")?;
            let Quantity::Counted(count, claim) = quantity else {
                return Err(parser.unexpected("a number"));
            };
            Ok((count, claim))
        })?;
        let exact = count
            .as_ref()
            .and_then(|(_, claim)| claim.sides(Relation::Equal))
            .map(|it| it.1.clone());
        if self.has_zeros(objects, exact.is_some(), start)? {
            let length = exact.as_ref().ok_or_else(|| self.unexpected("a number of parts"))?;
            self.allow_zeros(objects, length)?;
        } else if let Some(ExprKind::Product(factors)) = exact.as_ref().map(Expr::kind) {
            // There are none of n into 2n parts, so zeros are meant.
            self.require(!matches!(&factors[..], [times, size] if times.literal().is_some() && *size == objects.thing.size), "`nonnegative`")?;
        }
        if let Some((count, claim)) = &count {
            let all = if objects.class.list.is_some() {
                &objects.class.variable
            } else {
                &objects.thing.itself
            };
            let length = Expr::call("length", [all.clone()]);
            objects.class.conditions.insert(0, with_value(claim, count, &length));
        }
        let thing = objects.thing.clone();
        if count.is_none() || !self.say("parts or fewer|less|more") {
            self.concerning(&thing, |parser| parser.described_parts(objects))?;
        }
        let is_of_factors = objects
            .class
            .list
            .iter()
            .any(|it| !it.calls("partitions") && !it.calls("compositions"));
        let has_no_ones = self.tokens[start..self.at]
            .iter()
            .any(|it| it.is_any(&[">", ">=", "greater", "larger", "primes", "prime"]));
        self.doubt_if(is_of_factors && count.is_some() && !has_no_ones, &senses::FACTOR_ONE, start)
    }

    fn described_parts(&mut self, objects: &mut Objects) -> Result<()> {
        let thing = objects.thing.clone();
        let mut is_consecutive = false;
        loop {
            if self.say("unordered") {
                self.require(objects.class.list.iter().all(|it| it.calls("partitions")), "a noun")?;
            } else if self.say("consecutive") {
                is_consecutive = true;
            } else if let Some(text) = self.pick(&TOGETHER) {
                objects.narrow(self.claim_about(&thing, text, &[])?);
            } else {
                break;
            }
            self.say("?, ?and");
        }
        // The Lucas numbers may start with 2, or with 1.
        self.require(
            !self.hears("lucas")
                || self.level(0).take(4).any(|(at, _)| self.sees_at(at, "( A000032 )")),
            "another kind",
        )?;
        let mut parts = self.parts_of_a_kind(objects)?;
        if self.tokens[self.at.saturating_sub(2)].is("fibonacci") {
            self.say("( ?with ?a single type of 1 )");
        }

        self.note_on_one(&mut parts);
        let names = self.attempt(Self::names_of_parts)?;
        if names.is_none() {
            self.narrow_pieces(&mut parts)?;
            self.note_on_one(&mut parts);
        }
        let has_end = !self.previous().is("parts") && self.hears("starting|beginning|ending");
        self.doubt_if(has_end, &senses::END_OF_EACH, self.at - 1)?;
        if is_consecutive {
            objects.narrow(self.are_consecutive(objects, &parts)?);
        }
        if self.say("with at least one ?part of each type|kind") {
            let types = match &parts.said[..] {
                [only] if let ClaimKind::Or(types) = only.kind() => types.clone(),
                _ => return Err(self.unexpected("a clause")),
            };
            for claim in types {
                objects.narrow(Pieces { said: vec![claim], ..parts.clone() }.exists());
            }
        }
        parts.said.retain(|claim| *claim != parts.class.variable.clone().at_least(0));
        if !parts.said.is_empty() || parts.class.is_distinct {
            objects.narrow(self.has_no_other(&parts)?);
        }
        if self.hears("of")
            && self
                .level(0)
                .take(8)
                .any(|(_, it)| it.is_any(&["kinds", "sorts", "colors", "types"]))
        {
            self.kinds_of_each_part(objects)?;
        }
        let all = self.first_pieces(&thing)?;
        if self.hears("of|having|with ?the same")
            && let Some(claim) = self.attempt(|parser| parser.said_of_all(&all))?
        {
            objects.narrow(claim);
        }
        if self.hears("?that|which differ|differing by") {
            objects.narrow(
                self.of_each_pair(
                    &all,
                    objects.class.list.iter().all(|it| it.calls("partitions")),
                )?,
            );
        }
        if let Some(claim) = self.attempt(|parser| parser.number_of_sizes(&thing))? {
            objects.narrow(claim);
        }
        names.map_or(Ok(()), |names| self.name_parts(objects, names))
    }

    /// "differing by at least 2", which holds of any two parts of a partition if it does of neighbours.
    fn of_each_pair(&mut self, parts: &Pieces, is_sorted: bool) -> Result<Claim> {
        self.demand("?that|which differ|differing by at least")?;
        self.require(is_sorted, "`adjacent`")?;
        let least = self.operand()?;
        self.claim_about(&parts.thing, "-y >= d for every y in differences(p)", &[("d", &least)])
    }

    /// "of exactly two different sizes".
    fn number_of_sizes(&mut self, thing: &Thing) -> Result<Claim> {
        self.demand("of")?;
        let Quantity::Counted(count, claim) = self.quantity_of_pieces()? else {
            return Err(self.unexpected("a number"));
        };
        self.demand("?different|distinct sizes")?;
        Ok(with_value(&claim, &count, &self.formula_about(thing, "length(distinct(p))", &[])?))
    }

    pub(super) fn division_into_blocks(&mut self, objects: &mut Objects) -> Result<()> {
        self.demand("into")?;
        let thing = objects.thing.clone();
        if let Some(quantity) = self.attempt(Self::quantity_of_pieces)? {
            self.require(matches!(quantity, Quantity::Counted(..)), "a number")?;
            let all = self.first_pieces(&thing)?;
            objects.narrow(self.has_pieces(&all, &quantity)?);
        }
        self.say("non empty");
        self.say("?pairwise disjoint");
        let blocks = self.pieces_of(&thing)?;
        self.require(
            !blocks.class.is_distinct || blocks.thing.vocabulary.pieces.is_empty(),
            "`blocks`",
        )?;
        if !blocks.said.is_empty() || blocks.class.is_distinct {
            objects.narrow(self.has_no_other(&blocks)?);
        }
        self.require(blocks.class.conditions.is_empty(), "`blocks`")?;
        let sizes = self.pick(&[
            (
                "of|with distinct|different|unequal sizes|size",
                "y = 1 for every y in multiplicities(blocksizes(p))",
            ),
            ("of|with ?the equal|same sizes|size", "length(distinct(blocksizes(p))) <= 1"),
        ]);
        if let Some(text) = sizes {
            objects.narrow(self.claim_about(&thing, text, &[])?);
        }
        Ok(())
    }
}
