//! Partitions, compositions, factorizations and set partitions.
//!
//! ```text
//! partitions     = {adjective} noun [name] [size] | "ways to partition" size
//!                | "last section of the set of partitions of" number
//! noun           = ["integer" | "Goldbach"] "partitions" | "compositions" | "factorizations"
//! size           = "of" (number | "all positive integers <=" number)
//! set partitions = {adjective} ["set"] "partitions of" ("[n]" | "an n-set" | ...)
//! clause         = "into" [quantity] parts                                                  into.rs
//!                | "with" count "kinds of" parts                                           kinds.rs
//! one object     = "partition with Heinz number" n | "n-th composition in standard order"  coded.rs
//! ```
//!
//! The adjectives, statistics and pieces are in `words.rs`.

mod claims;
mod coded;
mod into;
mod kinds;
mod names;
mod numbers;
mod occurrence;
mod words;

use arith::error::Result;

use self::words::{COMPOSITION, FACTORIZATION, PARTITION, SET_PARTITION};
use super::{Objects, Species};
use crate::notation::ast::{Expr, Relation};
use crate::notation::parser::Parser;

pub const SET_PARTITIONS: Species =
    Species { nouns: "partitions|partition|partitioning", read: Parser::set_partitions };

pub const COMPOSITIONS: Species =
    Species { nouns: "compositions|composition|partitions", read: Parser::compositions };

pub const PARTITIONS: Species =
    Species { nouns: "partitions|partition|partitioning|overpartitions", read: Parser::partitions };

pub const FACTORIZATIONS: Species = Species {
    nouns: "factorizations|factorization|partitions|factor",
    read: Parser::factorizations,
};

const WAYS: &str = "ways to|of partition|partitioning";

impl Parser {
    fn partitions(&mut self) -> Result<Objects> {
        if let Some(one) = self.attempt(Self::partition_with_heinz_number)? {
            return Ok(one);
        }
        let mut objects = self.new_objects(&PARTITION);
        if self.say("last section of the set of ?the partitions") {
            self.size_of(&mut objects, "partitions")?;
            // A partition that has a 1 extends one of n - 1, and only that 1 is new.
            let new = self.formula_about(&objects.thing, "([1,] if 1 in p, otherwise p)", &[])?;
            objects.stand_for(new);
            return Ok(objects);
        }
        self.say("unrestricted|unordered");
        if self.say("reversed") {
            objects.stand_for(Expr::call("reverse", [objects.class.variable.clone()]));
        }
        self.object_adjectives(&mut objects)?;
        let is_goldbach = self.say("goldbach");
        if self.say(WAYS) {
            objects.thing.size = self.operand()?;
            objects.class.list = Some(Expr::call("partitions", [objects.thing.size.clone()]));
            return Ok(objects);
        }
        let colors = self.colors()?;
        let is_overlined = self.say("overpartitions");
        self.demand_if(!is_overlined, "?unordered ?integer partitions|partition")?;
        if self.attempt(|parser| parser.written_sum(&mut objects))?.is_some() {
            return self
                .require(!is_goldbach && !is_overlined && colors.is_none(), "`of`")
                .map(|()| objects);
        }
        let names = self.attempt(Self::names_of_parts)?;

        self.size_of(&mut objects, "partitions")?;
        if let Some(colors) = colors {
            self.give_colors(&mut objects, &colors)?;
        }
        if is_overlined {
            let weight =
                self.formula_about(&objects.thing, "Product_{y in multiplicities(p)} 2", &[])?;
            self.weigh(&mut objects, weight)?;
        }
        if is_goldbach {
            let text = "length(p) = 2 and (y is prime for every y in p)";
            objects.narrow(self.claim_about(&objects.thing, text, &[])?);
        }
        if let Some(names) = names {
            self.name_parts(&mut objects, names)?;
        }
        Ok(objects)
    }

    fn compositions(&mut self) -> Result<Objects> {
        if let Some(one) = self.attempt(Self::standard_composition)? {
            return Ok(one);
        }
        let mut objects = self.new_objects(&COMPOSITION);
        self.object_adjectives(&mut objects)?;
        // A 2-composition is a matrix with two rows, whose columns add up to the parts.
        let rows = self.prefix("compositions")?;
        if let Some(rows) = rows {
            self.require(rows.literal().is_some(), "a number")?;
            self.size_of(&mut objects, "compositions")?;
            let weight = self.formula_about(
                &objects.thing,
                "Product_{y in p} binomial(y + r - 1, y)",
                &[("r", &rows)],
            )?;
            self.conventions
                .push("an r-composition is a matrix of r rows, with no column of zeros");
            self.require(
                self.sees_end_of_claim() || self.hears("having length"),
                "the end of the phrase",
            )?;
            return self.weigh(&mut objects, weight).map(|()| objects);
        }
        let (is_weak, colors) = (self.say("weak"), self.colors()?);
        if self.say("ordered ?integer partitions") {
            self.say("( ?or|= compositions )");
        } else {
            self.demand("?integer compositions|composition")?;
            self.say_any(&[
                "( ?=|or ordered ?integer partitions )",
                "( i . e . ?, ordered partitions )",
            ]);
        }
        self.size_of(&mut objects, "compositions")?;
        if let Some(colors) = colors {
            self.give_colors(&mut objects, &colors)?;
        }
        if is_weak {
            self.demand("into|with ?exactly")?;
            let length = self.count()?;
            self.demand("parts")?;
            self.allow_zeros(&mut objects, &length)?;
            let parts = Expr::call("length", [objects.class.variable.clone()]);
            objects.narrow(parts.related(Relation::Equal, length));
        }
        Ok(objects)
    }

    fn factorizations(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&FACTORIZATION);
        self.object_adjectives(&mut objects)?;
        if self.say("ways to factor") {
            objects.thing.size = self.operand()?;
            objects.class.list = Some(Expr::call("factorizations", [objects.thing.size.clone()]));
            return Ok(objects);
        }
        let is_ordered = self.say("ordered");
        let has_noun =
            self.say_any(&["?unordered factorizations|factorization", "multiplicative partitions"]);
        self.require(has_noun, "`factorizations`")?;
        self.size_of(&mut objects, "factorizations")?;
        if is_ordered {
            let (unordered, class) = (self.fresh("w"), &mut objects.class);
            let all = class.list.replace(Expr::call("permutations", [unordered.clone()]));
            class.owners.extend(all.map(|all| unordered.related(Relation::In, all)));
        }
        Ok(objects)
    }

    fn set_partitions(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&SET_PARTITION);
        self.object_adjectives(&mut objects)?;
        // Each order of the blocks counts, so no block is the first.
        if !self.tokens.iter().any(|it| it.is_any(&["first", "last", "second", "third"]))
            && self.say("ordered")
        {
            objects.weight =
                Some(self.formula_about(&objects.thing, "length(blocksizes(p))!", &[])?);
        }
        let is_of_set = self.say("set");
        if !self.say(WAYS) {
            self.demand("partitions")?;
            self.object_name(&mut objects);
            self.demand("of")?;
        }
        // "n objects" may be all alike.
        let is_labeled = is_of_set
            || self.hears("[|{|a|an|the")
            || self.hears("n set|element")
            || self.reach(1, "labeled").is_some();
        self.require(is_labeled, "a set such as `[n]`")?;
        objects.thing.size = match self.attempt(Self::ground_set)? {
            Some(size) => size,
            None => self
                .require(is_of_set && !self.is_phrase(0), "a set")
                .and_then(|()| self.operand())?,
        };
        objects.class.list = Some(Expr::call("setpartitions", [objects.thing.size.clone()]));
        Ok(objects)
    }

    /// Reads "p of n", and makes the objects those of that class. With no "of", they are the topic's.
    fn size_of(&mut self, objects: &mut Objects, class: &str) -> Result<()> {
        self.object_name(objects);
        let size = if !self.say("of") {
            self.discourse.topic.clone().ok_or_else(|| self.unexpected("`of`"))?
        } else if self.say_any(&[
            "?all ?the positive integers|numbers <=",
            "?all ?the integers|numbers from 1 to",
        ]) {
            let (size, last) = (self.fresh("k"), self.operand()?);
            objects
                .class
                .owners
                .push(size.clone().related(Relation::In, self.integer(1).up_to(last)));
            size
        } else if self.say("at most") {
            let (size, last) = (self.fresh("k"), self.operand()?);
            objects
                .class
                .owners
                .push(size.clone().related(Relation::In, self.integer(0).up_to(last)));
            size
        } else if self.say("all ?the numbers|integers in") {
            let (size, last) = (self.fresh("k"), self.ground_set()?);
            objects
                .class
                .owners
                .push(size.clone().related(Relation::In, self.integer(1).up_to(last)));
            size
        } else {
            if !self.ahead(3).is("-") {
                self.say_any(&["the|a|an ?positive integer|number", "the even|odd number|numbers"]);
                // "the triangular numbers n*(n+1)/2".
                if self.is_kind(0) && self.reach(1, "number|numbers n * (").is_some() {
                    self.at += 2;
                }
            }
            // A set, or a pair, has partitions of another sort.
            self.require(
                !self.hears("[|{|a|an") && !self.hears("n set|element") || self.sees("a ("),
                "a number",
            )?;
            let size = self.without_words(Self::operand)?;
            self.require(size.list().is_none(), "a number").map(|()| size)?
        };
        objects.class.list = Some(Expr::call(class, [size.clone()]));
        objects.thing.size = size;
        Ok(())
    }
}
