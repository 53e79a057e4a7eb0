//! English about combinatorial objects. Every phrase becomes a fold over a class of the core notation.
//!
//! ```text
//! total      = "number of" objects | [aggregate] statistic ("in" | "over" | ...) objects  total.rs
//! objects    = ["all"] ["the"] {adjective} noun size {clause}               one file for each species
//! clause     = ("such that" | "in which" | "whose") condition | "that" verb              clause.rs
//!            | ("with" | "having" | "without") possession | ("of" | "at") measure
//! possession = quantity pieces | "all" pieces predicate | measure | ...              possession.rs
//! pieces     = {adjective} noun {clause | modifier} | statistic "of" pieces | "1's"  piece_noun.rs
//! statistic  = noun | ("number" | "sum" | ...) "of" pieces | "largest" pieces | ...   statistic.rs
//! sentence   = ("every" | "no" | quantity) pieces verb                                 sentence.rs
//! ```
//!
//! A *statistic* is a number that an object has, such as its rank. Its *pieces* are lists that belong
//! to it, such as its parts or its peaks. A piece has statistics and pieces in turn, so the same clauses
//! serve both. The words come from the tables of a [`Vocabulary`]. Within a clause, the grammar of
//! numbers knows these statistics, pieces and sentences too.

mod alphabets;
mod alternatives;
mod blocks;
mod clause;
mod comparison;
mod extreme;
mod guard;
mod necklaces;
mod neighbours;
mod pairs;
mod partitions;
mod paths;
mod patterns;
mod permutations;
mod piece_clause;
mod piece_noun;
mod pieces;
mod places;
mod possession;
mod rows;
mod senses;
mod sentence;
mod statistic;
mod subsets;
mod total;
mod vocabulary;
mod walks;
mod words;

use arith::error::Result;

pub(super) use self::vocabulary::Thing;
use self::vocabulary::Vocabulary;
use super::Discourse;
use super::class::Class;
use crate::notation::ast::{Claim, Expr};
use crate::notation::parser::condition::may_be_congruence;
use crate::notation::parser::{Enclosing, Parser};

/// A kind of object, such as the partitions.
struct Species {
    /// One of these words is in each of its phrases, so other statements need not be tried.
    nouns: &'static str,
    /// Reads the adjectives, the noun and the size, and perhaps clauses that decide the class.
    read: fn(&mut Parser) -> Result<Objects>,
}

/// They are tried in this order.
const SPECIES: &[Species] = &[
    partitions::SET_PARTITIONS,
    partitions::COMPOSITIONS,
    partitions::PARTITIONS,
    partitions::FACTORIZATIONS,
    necklaces::NECKLACES,
    words::WORDS,
    words::NUMERALS,
    permutations::PERMUTATIONS,
    subsets::SUBSETS,
    paths::PATHS,
    walks::WALKS,
];

/// How many tokens may stand before the noun.
const MAX_ADJECTIVES: usize = 24;

/// What a phrase such as "strict partitions of n into odd parts" means.
#[derive(Clone)]
struct Objects {
    /// With no list, the phrase means the one object that `thing` is.
    class: Class,
    thing: Thing,
    /// How many objects each member of the class stands for, if not one.
    weight: Option<Expr>,
}

impl Parser {
    /// Objects of which nothing is known yet. Their size is n, until the species says otherwise.
    fn new_objects(&mut self, vocabulary: &'static Vocabulary) -> Objects {
        let (variable, size) = (self.fresh("w"), Expr::named("n", self.peek().span));
        Objects {
            class: Class::of(variable.clone()),
            thing: Thing::object(variable, size, vocabulary),
            weight: None,
        }
    }

    /// Whether one of the next `length` tokens is the noun of a species.
    fn sees_species(&self, length: usize) -> bool {
        SPECIES.iter().any(|species| self.sees_noun_of(species, length))
    }

    fn sees_noun_of(&self, species: &Species, length: usize) -> bool {
        let ahead = self.tokens[self.at.min(self.end)..self.end].iter().take(length);
        ahead
            .filter(|it| it.text.len() > 3)
            .any(|it| species.nouns.split('|').any(|noun| it.is(noun)))
    }

    fn objects(&mut self) -> Result<Objects> {
        self.say("all ?of");
        self.say("the");
        let is_open = self.hears("distinct ?integer partitions|compositions")
            && !self.hears("distinct partitions of [|{|a|an|the");
        self.doubt_if(is_open, &senses::DISTINCT_PARTITIONS, self.at)?;
        self.say("possible|different|distinct");
        let is_coprime = self.hears("pairwise coprime ?integer partitions|compositions");
        self.doubt_if(is_coprime, &senses::COPRIME_PARTITIONS, self.at)?;
        for species in SPECIES {
            if self.sees_noun_of(species, MAX_ADJECTIVES)
                && let Some(objects) = self.attempt(|parser| parser.of_species(species))?
            {
                return Ok(objects);
            }
        }
        Err(self.unexpected("a noun such as `partitions`"))
    }

    fn of_species(&mut self, species: &Species) -> Result<Objects> {
        let discourse =
            Discourse { is_about_objects: true, is_termwise: false, ..self.discourse.clone() };
        let enclosing = Enclosing { in_subject: false, in_attribute: false, ..self.enclosing };
        self.in_discourse(discourse, |parser| {
            parser.within(enclosing, |parser| {
                let (start, mut objects) = (parser.at, (species.read)(parser)?);
                parser.object_clauses(&mut objects)?;
                // In "with an odd number of 1's in binary", the 1's are digits.
                parser.require(
                    !(parser.sees("in") && parser.sees_system(1)),
                    "the end of the phrase",
                )?;
                parser.settle_doubts(start);
                parser.refuse_remainders(&objects, start)?;
                parser.refuse_new_names(&objects, start).map(|()| objects)
            })
        })
    }

    /// "The number of parts is 1 mod 3" is no equation with a remainder.
    fn refuse_remainders(&mut self, objects: &Objects, start: usize) -> Result<()> {
        let modulus = (start..self.at).rfind(|&at| self.tokens[at].is_any(&["mod", "modulo"]));
        let Some(modulus) = modulus else { return Ok(()) };
        let mut claims = objects.class.conditions.iter().flat_map(Claim::claims);
        self.doubt_if(claims.any(may_be_congruence), &senses::REMAINDER, modulus.saturating_sub(1))
    }

    /// The fold would take a name that only the phrase from `start` on has for one more of its variables.
    fn refuse_new_names(&self, objects: &Objects, start: usize) -> Result<()> {
        let (inside, outside) = (
            &self.tokens[start..self.at],
            self.tokens[..start].iter().chain(&self.tokens[self.at..]),
        );
        let is_new = |name: &str| {
            name != "n"
                && name != objects.class.name()
                && !objects.thing.size.mentions(name)
                && inside.iter().any(|it| it.text == name)
                && outside.clone().all(|it| it.text != name)
        };
        let claims = objects.class.conditions.iter().flat_map(Claim::conjuncts);
        let stray = claims.filter_map(|it| Some((it.span, it.subject()?))).find(|it| is_new(it.1));
        stray.map_or(Ok(()), |(span, name)| Err(span.unread(format!("`{name}` is not defined"))))
    }

    /// Takes the adjectives that come next. A species may call this between words of its own.
    fn object_adjectives(&mut self, objects: &mut Objects) -> Result<()> {
        while let Some(claim) = self.attempt(|parser| parser.adjective_of(&objects.thing))? {
            objects.narrow(claim);
            self.say(",");
        }
        Ok(())
    }

    /// The p of "partitions p of n".
    fn object_name(&mut self, objects: &mut Objects) {
        if self.peek().is_letter()
            && !self.sees_any(&["n", "a"])
            && self.ahead(1).is_any(&["of", "in", "on"])
        {
            let name = self.take();
            let variable = Expr::named(&name.text, name.span);
            objects.class = objects.class.renamed(variable.clone());
            objects.thing =
                Thing::object(variable, objects.thing.size.clone(), objects.thing.vocabulary);
        }
    }

    /// The n of `[n]`, `{1, 2, ..., n}`, `1..n`, "an n-set" and "n elements".
    fn ground_set(&mut self) -> Result<Expr> {
        self.say("the ?set|integers|numbers");
        self.say("a set of");
        if self.say("a|an") || self.stem_length(0).is_some_and(|stem| self.is_hyphen(stem)) {
            let size = self.prefix("set|element")?.ok_or_else(|| self.unexpected("`n-set`"))?;
            return self.demand_if(self.previous().is("element"), "set").map(|()| size);
        }
        if self.sees("[") && !self.level(1).any(|(_, it)| it.is_any(&[",", ".."])) {
            return self.enclosed(Self::number);
        }
        let closing = self.pick(&[("{", "}"), ("[", "]"), ("(", ")")]);
        if !self.say("1 ?, ?2 ?, ?3 ?, ?4 ?, .. ?,") {
            self.require(closing.is_none(), "`1`")?;
            let size = self.count()?;
            return self
                .demand("?distinct|labeled elements|objects|letters|points|things|symbols")
                .map(|()| size);
        }
        let size = self.operand()?;
        closing.map_or(Ok(()), |closing| self.demand(closing)).map(|()| size)
    }

    /// Parses words that are about `thing`, whose statistics and pieces then need no owner.
    fn concerning<T>(
        &mut self,
        thing: &Thing,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut discourse = self.discourse.clone();
        (discourse.is_about_objects, discourse.is_termwise, discourse.topic) = (true, false, None);
        discourse.things.push(thing.clone());
        self.in_discourse(discourse, parse)
    }

    /// The first reading of one of the things that are spoken of, from the innermost out.
    fn of_some_thing<T>(&mut self, read: impl Fn(&mut Self, &Thing) -> Result<T>) -> Result<T> {
        for thing in self.discourse.things.clone().iter().rev() {
            if let Some(found) = self.attempt(|parser| read(parser, thing))? {
                return Ok(found);
            }
        }
        Err(self.unexpected("a phrase"))
    }
}

impl Objects {
    /// Lets each member of the class stand for this list.
    fn stand_for(&mut self, list: Expr) {
        self.thing = Thing::object(list, self.thing.size.clone(), self.thing.vocabulary);
    }

    fn narrow(&mut self, claim: Claim) {
        self.class.conditions.extend(guard::guarded(claim).conjuncts().into_iter().cloned());
    }
}
