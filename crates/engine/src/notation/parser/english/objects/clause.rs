//! What is said of an object or a piece: its adjectives, the clauses after its noun, and its verbs.

use arith::error::Result;

use super::guard::lacking_if;
use super::possession::Link;
use super::{Objects, Thing, senses};
use crate::library::constant_named;
use crate::notation::ast::{Claim, ClaimKind, Expr, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::{Setting, denied_if};

const CONDITIONS: [&str; 5] = [
    "such|so that",
    "in|for which",
    "where|wherein",
    "satisfying",
    "with|having ?the property that",
];

/// Each with whether it is denied.
const PARTICIPLES: [(&str, (Link, bool)); 7] = [
    ("with|using", (Link::With, false)),
    ("consisting|composed of", (Link::With, false)),
    ("having", (Link::Having, false)),
    ("containing|including", (Link::Containing, false)),
    ("without", (Link::Containing, true)),
    ("not containing|having|using|including", (Link::Containing, true)),
    ("free of", (Link::Containing, true)),
];

impl Parser {
    pub(super) fn object_clauses(&mut self, objects: &mut Objects) -> Result<()> {
        loop {
            self.remark();
            self.attempt(|parser| parser.agreeing_definition(&objects.thing))?;
            let narrowed = self.attempt(|parser| {
                let (mut objects, thing) = (objects.clone(), objects.thing.clone());
                parser.say("?, ?and|but");
                parser.concerning(&thing, |parser| {
                    if let Some(read) = thing.vocabulary.setting {
                        let mut set = objects.clone();
                        if parser.attempt(|parser| read(parser, &mut set))?.is_some() {
                            return Ok(set);
                        }
                    }
                    if let Some(claim) = parser.attempt(|it| it.either_clause(&thing))? {
                        objects.narrow(claim);
                        return Ok(objects);
                    }
                    let start = parser.at;
                    objects.narrow(parser.clause_about(&thing)?);
                    if parser.hears("?, and") {
                        parser.refuse_shared_denial(start)?;
                    }
                    Ok(objects)
                })
            })?;
            let Some(narrowed) = narrowed else { return Ok(()) };
            *objects = narrowed;
        }
    }

    pub(super) fn clause_about(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(claim) = self.own_claim(thing)? {
            return Ok(claim);
        }
        // After "where", a letter is being defined, unless the object is spoken of.
        if self.say_any(&CONDITIONS) || self.say("whose") {
            return self.condition_about(thing);
        }
        if self.hears("all|each|none of whose") {
            return self.about_pieces(thing);
        }
        if thing.is_object()
            && let Some(claim) = self.attempt(|parser| parser.about_all_pieces(thing))?
        {
            return Ok(claim);
        }
        if self.say("that|which") {
            return self.verbs_about(thing);
        }
        if self.say("of|at") {
            return self.measure_of(thing);
        }
        if let Some(is_denied) = self.pick(&[("not of|at", true)]) {
            return Ok(lacking_if(is_denied, self.measure_of(thing)?));
        }
        if let Some(claim) = self.attempt(|parser| parser.end_of_object(thing))? {
            return Ok(claim);
        }
        let is_denied = self.hears("not covering|spanning") && self.say("not");
        if self.hears("covering|spanning") {
            return Ok(denied_if(is_denied, self.adjective_of(thing)?));
        }
        let (link, is_denied) = self.pick(&PARTICIPLES).ok_or_else(|| self.unexpected("`with`"))?;
        self.possessions_of(thing, link, is_denied)
    }

    pub(super) fn condition_about(&mut self, thing: &Thing) -> Result<Claim> {
        // Named members are listed with commas.
        let setting = if thing.names.is_empty() { Setting::Plain } else { Setting::List };
        let claim =
            thing.with_members(self.concerning(thing, |parser| parser.condition_in(setting))?);
        let is_word = |name: &str| {
            name.len() > 3
                && name.bytes().all(|it| it.is_ascii_lowercase())
                && !self.helpers.contains_key(name)
                && constant_named(name).is_none()
        };
        let has_word = claim.exprs().filter_map(Expr::name).any(is_word);
        self.require(thing.is_in(&claim) && !has_word, "a condition on the object").map(|()| claim)
    }

    /// "strict", "non-self-conjugate", "odd-length", "length-3".
    pub(super) fn adjective_of(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(text) = thing.vocabulary.layers().find_map(|it| self.pick(it.adjectives)) {
            return self.claim_about(thing, text, &[]);
        }
        if self.say("non") {
            self.say("-");
            return self.nested(|parser| parser.adjective_of(thing)).map(Claim::denied);
        }
        if let Some(claim) = self.own_claim(thing)? {
            return Ok(claim);
        }
        if self.hears("odd|even") && self.is_hyphen(1) {
            let residue = self.integer(self.sees("odd").into());
            self.at += 2;
            let value = self.named_statistic(thing)?;
            return self.claim("v mod 2 = r", &[("v", &value), ("r", &residue)]);
        }
        let statistic = self.named_statistic(thing)?;
        let stem = self.stem_length(1).filter(|_| self.is_hyphen(0));
        self.require(stem.is_some(), "`-`")?;
        self.take();
        Ok(statistic.related(Relation::Equal, self.up_to(stem, Self::sum)?.value()?))
    }

    /// One verb, or several that "and" or "or" joins.
    pub(super) fn verbs_about(&mut self, thing: &Thing) -> Result<Claim> {
        let (start, first) = (self.at, self.verb_about(thing)?);
        self.joined_clauses(start, first, |parser| parser.verb_about(thing))
    }

    fn verb_about(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(claim) = self.attempt(|parser| parser.object_verb(thing))? {
            return Ok(claim);
        }
        let value = thing.value.clone().ok_or_else(|| self.unexpected("a verb"))?;
        let (start, claim) =
            (self.at, self.about(&value, |parser| parser.verb_phrase(value.clone()))?);
        self.require(claim.bare().is_none() && self.is_about_number(start), "a verb")
            .map(|()| claim)
    }

    fn object_verb(&mut self, thing: &Thing) -> Result<Claim> {
        let is_denied = self.say("do|does not");
        let start = self.at;
        if let Some(claim) = self.own_claim(thing)? {
            // What does not contain 00 and 11 may have one of them, or neither.
            let has = |word| self.tokens[start..self.at].iter().any(|it| it.is(word));
            let is_open = is_denied && has("and") && !has("both");
            self.doubt_if(is_open, &senses::DENIAL_OF_BOTH, start.saturating_sub(2))?;
            return Ok(lacking_if(is_denied, claim));
        }
        if self.hears("covers|cover|spans|span") {
            return Ok(denied_if(is_denied, self.adjective_of(thing)?));
        }
        if self.say("is|are") {
            let first = self.predicate_about(thing)?;
            return self.joined(first, |parser| parser.predicate_about(thing));
        }
        if let Some(claim) = self.attempt(|parser| parser.end_of_object(thing))? {
            return Ok(lacking_if(is_denied, claim));
        }
        let link = self.pick(&[
            ("has|have", Link::Having),
            ("contains|contain|includes|include", Link::Containing),
            ("consists|consist of", Link::With),
        ]);
        let link = link.ok_or_else(|| self.unexpected("a verb"))?;
        self.possessions_of(thing, if is_denied { Link::Containing } else { link }, is_denied)
    }

    /// What follows "is": "not self-conjugate", "of length 2".
    pub(super) fn predicate_about(&mut self, thing: &Thing) -> Result<Claim> {
        if self.say("neither") {
            let first = self.adjective_of(thing)?;
            self.demand("nor")?;
            return Ok(Claim::of(ClaimKind::Or(vec![first, self.adjective_of(thing)?])).denied());
        }
        self.say("either|both|also");
        let is_denied = self.say("not");
        let claim = match self.say("of|at") {
            true => self.measure_of(thing)?,
            false => self.adjective_of(thing)?,
        };
        self.require(!is_denied || !self.sees("or"), "`nor`")?;
        Ok(denied_if(is_denied, claim))
    }

    /// "starting with 1", "ends with an odd part".
    fn end_of_object(&mut self, thing: &Thing) -> Result<Claim> {
        // A circle has no ends.
        let letters = thing.vocabulary.pieces.first().filter(|_| thing.vocabulary.has_letters);
        self.require(letters.is_some_and(|it| it.value.is_some()), "a verb")?;
        if self.say("begin|beginning|start|starting and end|ending with") {
            self.require(self.peek().text.len() == 1 && !self.sees("a"), "one letter")?;
            let letter = self.operand()?;
            return self.claim_about(thing, "first(x) = v and last(x) = v", &[("v", &letter)]);
        }
        let end = self.pick(&[
            ("starting|starts|start|beginning|begins|begin with", "first(x)"),
            ("ending|ends|end with|in", "last(x)"),
        ]);
        let end = end.ok_or_else(|| self.unexpected("a verb"))?;
        let letter = self.formula_about(thing, end, &[])?;
        if self.sees_article() && self.say("a|an") {
            let pieces = self.pieces_of(thing)?;
            self.require(pieces.class.list.as_ref() == Some(&thing.itself), "a letter")?;
            let claim = pieces.class().contains(&letter);
            return claim.ok_or_else(|| self.unexpected("an adjective"));
        }
        // A longer number may be a block of letters.
        self.require(self.peek().text.len() == 1, "one letter")?;
        Ok(letter.related(Relation::Equal, self.operand()?))
    }

    /// Whether the words since `start` are about a number as such. In "odd parts with no 1's" they are
    /// not, though a number has digits.
    pub(super) fn is_about_number(&self, start: usize) -> bool {
        let words = &self.tokens[start..self.at];
        let owns = [
            "with",
            "having",
            "has",
            "have",
            "containing",
            "contain",
            "contains",
            "without",
            "using",
            "whose",
            "starting",
            "beginning",
            "ending",
        ];
        let is_owned = |it: &str| {
            ["divisor", "factor", "digit", "binary", "base"].iter().any(|stem| it.starts_with(stem))
        };
        !words.iter().any(|it| it.is_any(&owns)) || words.iter().any(|it| is_owned(&it.text))
    }

    /// A clause that takes up the pieces just named: "each at most 5", "the greatest being odd".
    fn about_all_pieces(&mut self, thing: &Thing) -> Result<Claim> {
        if self.hears("each|all|every|no")
            && let Some(claim) =
                self.attempt(|parser| parser.possessions_of(thing, Link::Having, false))?
        {
            return Ok(claim);
        }
        let pieces = self.first_pieces(thing)?;
        if self.hears("that|which are ?not all|pairwise") && self.say("that|which are") {
            if let Some(claim) = self.attempt(|parser| parser.said_of_all(&pieces))? {
                return Ok(claim);
            }
            let is_denied = self.say("not");
            self.demand("all")?;
            let claim = self.said_of_piece(&pieces)?;
            return Ok(denied_if(is_denied, pieces.quantified(Quantifier::Every, claim)));
        }
        let Some(is_every) = self.pick(&[("each|all", true), ("none", false)]) else {
            let extreme = self.extreme_of(&pieces)?;
            self.say("part");
            if self.say("being") {
                return self.said_of_value(&extreme);
            }
            self.demand("of which")?;
            return self
                .require(self.hears("is|divides"), "`is`")
                .and_then(|()| self.verb_phrase(extreme));
        };
        let claim = if self.say("of which") {
            self.concerning(&pieces.thing, |parser| parser.verbs_about(&pieces.thing))?
        } else {
            self.say("being");
            if is_every && let Some(claim) = self.attempt(|parser| parser.said_of_all(&pieces))? {
                return Ok(claim);
            }
            self.said_of_piece(&pieces)?
        };
        Ok(match is_every {
            true => pieces.quantified(Quantifier::Every, claim),
            false => pieces.quantified(Quantifier::Some, claim).denied(),
        })
    }

    /// "(the rank of a partition is the largest part minus the number of parts)", if that is our rank.
    fn agreeing_definition(&mut self, thing: &Thing) -> Result<()> {
        let is_bracketed = self.say("(");
        self.demand(if is_bracketed { "?where ?the" } else { ",|.|; ?where ?the" })?;
        let link = (1..8).find(|&at| {
            self.reach(at, "of a|an|the").is_some() || self.ahead(at).is_any(&["is", "="])
        });
        let ours = self.up_to(link, |parser| parser.named_statistic(thing))?;
        if self.say("of a|an|the") {
            self.take();
        }
        self.demand("is|= ?defined ?as")?;
        let theirs = self.concerning(thing, Self::number)?;
        self.require(ours == theirs, "the usual meaning")?;
        self.demand_if(is_bracketed, ")")
    }
}
