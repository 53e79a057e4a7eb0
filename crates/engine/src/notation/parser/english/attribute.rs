//! The words before a noun, and what they say of its variable: "odd", "7-smooth", "n-digit".

use super::class::{Class, Listing};
use super::digits::System;
use crate::library::{Home, Lexeme, Property, Sense, lexicon, listing_of};
use crate::notation::ast::{Claim, ClaimKind, Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::properties::{Sighting, claim_of, range_claim};
use arith::error::Result;

/// The words before a noun.
#[derive(Default)]
pub(super) struct Attributes {
    pub kinds: Vec<Kind>,
    pub owner: Option<Expr>,
    pub system: Option<System>,
    /// The n of "n-digit".
    length: Option<Expr>,
    pub is_distinct: bool,
    is_nonzero: bool,
    is_unused: bool,
}

/// A word of the lexicon, with its second argument.
pub(super) struct Kind {
    pub sighting: Sighting,
    pub parameter: Option<Expr>,
}

impl Parser {
    pub(super) fn attributes(&mut self) -> Result<Attributes> {
        let mut all = Attributes { owner: self.possessive(), ..Attributes::default() };
        while !all.kinds.last().is_some_and(|last| last.sighting.is_plural) {
            if let Some(system) = self.system_before()? {
                all.system = Some(system);
            } else if self.say("distinct|different") {
                all.is_distinct = true;
            } else if self.say_any(&["unused", "as yet unused", "not yet used"]) {
                all.is_unused = true;
            } else if self.say_any(&["nonzero", "non zero"]) {
                all.is_nonzero = true;
            } else if let Some(length) = self.prefix("digit")? {
                all.length = Some(length);
            } else if let Some(length) = self.prefix("bit")? {
                (all.length, all.system) = (Some(length), Some(System::Base(self.integer(2))));
            } else if let Some(kind) = self.kind()? {
                let is_last = kind.parameter.is_some() && kind.sighting.is_linked;
                all.kinds.push(self.as_cited(kind));
                self.remark();
                if is_last {
                    break;
                }
            } else {
                break;
            }
        }
        Ok(all)
    }

    /// "Prime powers (A000961)" are the powers of primes, with 1: the entry decides between namesakes.
    pub(super) fn as_cited(&self, mut kind: Kind) -> Kind {
        let cited = self.ahead(usize::from(self.sees("(")));
        let words = &kind.sighting.lexeme.words;
        let is_meant = |other: &&Lexeme| {
            matches!(other.sense, Sense::Has(property) if property.wording().doc.contains(&cited.text))
                && other.words.iter().filter(|word| words.contains(word)).count() > 1
        };
        if let Some(lexeme) = lexicon()
            .iter()
            .find(is_meant)
            .filter(|_| cited.is_oeis_id() && kind.parameter.is_none())
        {
            kind.sighting.lexeme = lexeme;
        }
        kind
    }

    /// The n of "n-digit".
    pub(super) fn prefix(&mut self, suffix: &str) -> Result<Option<Expr>> {
        let is_it = |&stem: &usize| self.is_hyphen(stem) && self.reach(stem + 1, suffix).is_some();
        let Some(stem) = self.stem_length(0).filter(is_it) else { return Ok(None) };
        let value = self.up_to(Some(stem), Self::sum)?.value()?;
        self.at += 2;
        Ok(Some(value))
    }

    /// Whether the hyphen `distance` ahead makes an adjective of what stands before it.
    pub(super) fn is_suffix(&self, distance: usize) -> bool {
        self.is_hyphen(distance)
            && (self.reach(distance + 1, "digit|bit|digits|bits").is_some()
                || self.prefixed_sighting(distance + 1).is_some())
    }

    /// Whether a kind of number starts `distance` ahead.
    pub fn is_kind(&self, distance: usize) -> bool {
        self.sighting_at(distance).is_some()
            || self.stem_length(distance).is_some_and(|stem| self.is_suffix(distance + stem))
    }

    /// "odd", "powers of 2", "7-smooth", "4th powers".
    pub(super) fn kind(&mut self) -> Result<Option<Kind>> {
        let prefixed = self.stem_length(0).filter(|&stem| self.is_hyphen(stem));
        if let Some((stem, sighting)) =
            prefixed.and_then(|stem| Some((stem, self.prefixed_sighting(stem + 1)?)))
        {
            let parameter = Some(self.up_to(Some(stem), Self::sum)?.value()?);
            self.at += 1 + sighting.length;
            return Ok(Some(Kind { sighting, parameter }));
        }
        let power = self.attempt(|parser| {
            let exponent = parser.ordinal()?;
            let sighting = exponent.as_ref().and_then(|_| parser.powers_with_exponent());
            let sighting = sighting.ok_or_else(|| parser.unexpected("`powers`"))?;
            parser.take();
            Ok(Kind { sighting, parameter: exponent })
        })?;
        if power.is_some() {
            return Ok(power);
        }
        let Some(sighting) = self.sighting_at(0) else { return Ok(None) };
        Ok(Some(Kind { sighting, parameter: self.take_sighting(sighting)? }))
    }

    /// Says the adjectives of the variable.
    pub(super) fn describe(&mut self, class: &mut Class, mut all: Attributes) -> Result<()> {
        let variable = class.variable.clone();
        if let Some(length) = all.length {
            let system = self.system_or_decimal(all.system.take(), false)?;
            self.bound_length(class, &length, &system)?;
        }
        for Kind { sighting, mut parameter } in all.kinds {
            if sighting.lexeme.link == Some("in base") && parameter.is_none() {
                let system = all.system.take().map(Ok).or_else(|| self.system_after().transpose());
                parameter = self.system_or_decimal(system.transpose()?, false)?.base(self)?;
            }
            // "The squares mod m" are residues.
            if let Some(modulus) = parameter.clone().filter(|_| {
                sighting.lexeme.link == Some("mod") && class.is_plural && class.list.is_none()
            }) {
                class.add_bound(Relation::Less, modulus);
                class.add_bound(Relation::AtLeast, self.integer(0));
            }
            let claim = match &parameter {
                None => range_claim(sighting, variable.clone()),
                Some(_) => Some(claim_of(sighting, variable.clone(), parameter.clone())),
            };
            let listing = self.listing_of(sighting, parameter.as_ref(), claim.clone())?;
            if class.listing.as_ref().is_none_or(|known| !known.is_preferred) {
                class.listing = listing.or(class.listing.take());
            }
            class.range.extend(claim);
        }
        if all.is_unused {
            class
                .conditions
                .push(Claim::of(ClaimKind::AlreadyInSequence(variable.clone())).denied());
        }
        if all.is_nonzero {
            let zero = self.integer(0);
            class.range.push(
                match class.list.is_some()
                    || class.listing.as_ref().is_some_and(|it| it.first.literal().is_none())
                {
                    true => variable.related(Relation::Unequal, zero),
                    false => variable.at_least(1),
                },
            );
        }
        self.require(all.system.is_none(), "`digits` or `expansion`")
    }

    /// The formula of a kind that has one.
    pub(super) fn listing_of(
        &mut self,
        sighting: Sighting,
        parameter: Option<&Expr>,
        claim: Option<Claim>,
    ) -> Result<Option<Listing>> {
        let (Sense::Has(property), false) = (sighting.sense(), sighting.is_denied) else {
            return Ok(None);
        };
        let wording = property.wording();
        let Some((term, first)) = listing_of(property) else { return Ok(None) };
        let index = self.fresh("k");
        let default = wording.default(1).map(|value| self.integer(value));
        let values = Vec::from_iter(
            wording
                .parameter_names()
                .zip([&index].into_iter().chain(parameter.or(default.as_ref()))),
        );
        let term = self.formula(term, &values)?;
        let is_preferred =
            matches!(property, Home::Prelude(_) | Home::Primitive(Property::PowerOf));
        Ok(Some(Listing { is_preferred, ..self.listing(index, term, first, claim) }))
    }

    pub(super) fn listing(
        &self,
        index: Expr,
        term: Expr,
        first: i64,
        claim: Option<Claim>,
    ) -> Listing {
        let (first, counted_from) = (self.integer(first), self.integer(1));
        Listing { index, term, first, counted_from, claim, is_preferred: false }
    }
}
