//! Parts that come in several kinds. Each partition then counts as often as kinds can be given to it.
//!
//! ```text
//! clause = ("with" | "if there are") kinds {"and" kinds} | "into parts of" count "kinds"
//! kinds  = ["exactly"] count ("kinds" | "sorts" | ...) "of" (numbers | "part" letter | pieces)
//! ```

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::Objects;
use crate::notation::parser::english::objects::senses;

const KINDS: &str = "?different kinds|kind|sorts|sort|types|type|colors|color|colours|flavors";

const IN_ORDER: &str = "?which ?are introduced in ascending order";

impl Parser {
    pub(super) fn kinds_of_parts(&mut self, objects: &mut Objects) -> Result<()> {
        let is_led =
            self.say_any(&["with|using", "if|where|when there are|is", "in which there are"]);
        self.require(is_led, "`with`")?;
        let part = self.fresh("k");
        let mut cases = Vec::new();
        while cases.is_empty()
            || self.level(0).take(12).any(|(at, _)| self.reach(at, KINDS).is_some())
                && self.say_any(&["?, and", ","])
        {
            let is_exact = self.say("exactly");
            let count = self.count()?;
            self.demand(KINDS)?;
            let is_sorts = self.previous().text.starts_with("sort");
            self.demand("of|for")?;
            if cases.is_empty() && self.reach(2, IN_ORDER).is_some() && self.say("part") {
                let parts = Expr::call("count", [objects.thing.itself.clone(), self.count()?]);
                return self.introduced_in_order(objects, &parts, &count, is_exact);
            }
            self.require(!is_exact, "`kinds`")?;
            self.doubt_if(is_sorts && !is_ordered(objects), &senses::SORTS, self.at - 2)?;
            cases.push(self.parts_with_kinds(objects, &part, count)?);
        }
        let count =
            cases.into_iter().rev().fold(self.integer(1), |otherwise, (condition, then)| {
                match condition {
                    Some(condition) => Expr::of(ExprKind::If { condition, then, otherwise }),
                    None => then,
                }
            });
        self.give_kinds(objects, &part, &count)
    }

    /// Which values of `part` are meant, if not all, and how many kinds each has.
    fn parts_with_kinds(
        &mut self,
        objects: &Objects,
        part: &Expr,
        count: Expr,
    ) -> Result<(Option<Claim>, Expr)> {
        self.say("each|the");
        let noun = self.reach(0, "?part|parts ?of ?size").unwrap_or(0);
        let letter = self.ahead(noun).clone();
        if letter.is_letter() && count.mentions(&letter.text) {
            self.at += noun + 1;
            self.say("' s");
            return Ok((None, with_value(&count, &Expr::named(&letter.text, letter.span), part)));
        }
        let listed = self.attempt(|parser| {
            parser.at += noun;
            match parser.attempt(Self::several_numbers)? {
                Some(values) => Ok(values),
                None => {
                    parser.require(parser.peek().text.parse::<u32>().is_ok(), "a number")?;
                    let value = parser.up_to(Some(1), Self::count)?;
                    parser.say("' s");
                    Ok(vec![value])
                }
            }
        })?;
        if let Some(values) = listed {
            let each = values.into_iter().map(|it| part.clone().related(Relation::Equal, it));
            return Ok((Some(Claim::joined(ClaimKind::Or, each.collect())), count));
        }
        let parts = self.pieces_of(&objects.thing)?;
        let is_plain =
            parts.class.list.as_ref() == Some(&objects.thing.itself) && !parts.class.is_distinct;
        self.require(is_plain, "`parts`")?;
        let said = (!parts.said.is_empty()).then(|| Claim::all(parts.said.clone()));
        Ok((said.map(|it| with_value(&it, &parts.class.variable, part)), count))
    }

    /// After "into parts": "of two kinds".
    pub(super) fn kinds_of_each_part(&mut self, objects: &mut Objects) -> Result<()> {
        self.demand("of")?;
        let is_exact = self.say("exactly");
        self.say("at most");
        let count = self.count()?;
        self.demand(KINDS)?;
        if self.hears(IN_ORDER) {
            let parts = Expr::call("length", [objects.thing.itself.clone()]);
            return self.introduced_in_order(objects, &parts, &count, is_exact);
        }
        // The sorts of equal parts of a partition have an order in some entries, and none in others.
        let is_open = self.previous().is("sorts") && !is_ordered(objects);
        self.doubt_if(is_open, &senses::SORTS, self.at - 1)?;
        self.require(!is_exact, "`kinds`")?;
        let part = self.fresh("k");
        self.give_kinds(objects, &part, &count)
    }

    /// The 3 of "3-colored", or the n of "n-color".
    pub(super) fn colors(&mut self) -> Result<Option<Expr>> {
        self.prefix("colored|coloured|color|colour")
    }

    /// In an "n-color" partition, each part has as many colors as its size.
    pub(super) fn give_colors(&mut self, objects: &mut Objects, colors: &Expr) -> Result<()> {
        let is_by_size = self.tokens.iter().any(|it| it.is_any(&["color", "colour"]));
        self.require(is_by_size || !colors.mentions("n"), "a number of colors")?;
        self.give_kinds(objects, &Expr::named("n", colors.span), colors)
    }

    /// So many `parts` in a row get sorts, each of which first appears after the one before it.
    fn introduced_in_order(
        &mut self,
        objects: &mut Objects,
        parts: &Expr,
        sorts: &Expr,
        is_exact: bool,
    ) -> Result<()> {
        self.demand(IN_ORDER)?;
        let text = if is_exact { "Stirling2(m, c)" } else { "Sum_{j = 0..c} Stirling2(m, j)" };
        let weight = self.formula_about(&objects.thing, text, &[("m", parts), ("c", sorts)])?;
        self.weigh(objects, weight)
    }

    /// `count` is a formula in `part`.
    fn give_kinds(&mut self, objects: &mut Objects, part: &Expr, count: &Expr) -> Result<()> {
        let each = self.fresh("k");
        let (text, value) = match is_ordered(objects) {
            true => ("Product_{y in p} c", each.clone()),
            false => (
                "Product_{y in runs(p)} binomial(c + length(y) - 1, length(y))",
                Expr::call("first", [each.clone()]),
            ),
        };
        let count = with_value(count, part, &value);
        let weight = self.formula_about(&objects.thing, text, &[("y", &each), ("c", &count)])?;
        self.weigh(objects, weight)
    }

    pub(super) fn weigh(&mut self, objects: &mut Objects, weight: Expr) -> Result<()> {
        let is_free = objects.weight.is_none() && objects.class.list.is_some();
        self.require(is_free, "the end of the phrase")?;
        let words = ["distinct", "strict", "equal", "multiplicity"];
        if let Some(word) = self.tokens.iter().position(|it| it.is_any(&words)) {
            self.doubt_if(true, &senses::DISTINCT_KINDS, word.min(self.at.saturating_sub(1)))?;
        }
        objects.weight = Some(weight);
        Ok(())
    }
}

fn is_ordered(objects: &Objects) -> bool {
    objects.class.list.iter().any(|list| list.calls("compositions"))
}
