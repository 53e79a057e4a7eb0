//! The numbers that may be parts: "odd parts", "primes or 1", "1's and 2's", "nonnegative cubes".

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::pieces::Pieces;
use crate::notation::parser::english::objects::{Objects, Thing};

impl Parser {
    /// Whether the parts that come next may be 0. So many squares may be, by the custom of the OEIS.
    pub(super) fn has_zeros(
        &mut self,
        objects: &Objects,
        is_counted: bool,
        start: usize,
    ) -> Result<bool> {
        if self.hears("?distinct nonnegative") || self.hears("?distinct non negative") {
            return Ok(true);
        }
        let Some(end) =
            self.reach(0, "?distinct squares|cubes|triangular ?numbers").filter(|_| is_counted)
        else {
            return Ok(false);
        };
        if self.reach(end, ">|>=|of|greater").is_some() {
            return Ok(false);
        }
        let is_customary = self.ahead(end - 1).is("squares")
            && !self.tokens[start].is("exactly")
            && objects.class.list.iter().any(|it| it.calls("partitions"));
        if !is_customary {
            let error = self.peek().span.error("it is not clear whether a part may be 0");
            return Err(error.with_help("add `positive`, or `nonnegative`"));
        }
        self.conventions.push("a given number of squares may have zeros among them");
        Ok(true)
    }

    /// Adds 1 to each of so many parts, which makes them positive.
    pub(super) fn allow_zeros(&mut self, objects: &mut Objects, length: &Expr) -> Result<()> {
        let class = objects.class.list.as_ref().and_then(Expr::callee);
        let class = class.filter(|it| {
            matches!(*it, "partitions" | "compositions") && objects.class.conditions.is_empty()
        });
        let class = class.ok_or_else(|| self.unexpected("`positive`"))?;
        objects.class.list =
            Some(Expr::call(class, [Expr::sum([objects.thing.size.clone(), length.clone()])]));
        let parts = self.formula_about(&objects.thing, "[y - 1 : y in p]", &[])?;
        objects.stand_for(parts);
        Ok(())
    }

    /// "odd parts", "powers of 2", "parts 5 and 6", "1's and 2's".
    pub(super) fn parts_of_a_kind(&mut self, objects: &Objects) -> Result<Pieces> {
        let listed = self.attempt(|parser| {
            parser.say("parts ?of ?size|sizes");
            let closing = parser.pick(&[("(", ")"), ("{", "}")]);
            let values = parser.several_numbers()?;
            closing.map_or(Ok(()), |closing| parser.demand(closing)).map(|()| values)
        })?;
        let mut parts = self.first_pieces(&objects.thing)?;
        if let Some(values) = listed {
            let each =
                values.into_iter().map(|it| parts.class.member().related(Relation::Equal, it));
            parts.said.push(Claim::joined(ClaimKind::Or, each.collect()));
            return Ok(parts);
        }
        let named = self.attempt(|parser| {
            let named = parser.bare_pieces(&objects.thing)?;
            let is_of_number = parser.hears("of n") && parser.previous().is("factors");
            parser
                .require(named.class.list == parts.class.list && !is_of_number, "`parts`")
                .map(|()| named)
        })?;
        named.map_or_else(|| self.numbers_of_some_kinds(&objects.thing), Ok)
    }

    /// "primes", "primes or 1", "squares and cubes".
    fn numbers_of_some_kinds(&mut self, thing: &Thing) -> Result<Pieces> {
        let one = |parser: &mut Self| {
            if !parser.sees("1") || parser.is_kind(0) {
                return parser.letters_of_a_kind(thing);
            }
            let mut ones = parser.first_pieces(thing)?;
            ones.said.push(ones.class.member().related(Relation::Equal, parser.integer(1)));
            parser.take();
            parser.say("' s");
            Ok(ones)
        };
        let mut first = one(self)?;
        let second = self.attempt(|parser| {
            parser.demand("or|and")?;
            let second = one(parser)?;
            // An adjective of the first may be meant for the second too.
            let is_clear = first.said.len() == 1
                && !second.said.is_empty()
                && second.class.is_plural
                && !second.class.is_distinct;
            parser
                .require(is_clear && parser.ends_at(0), "the end of the statement")
                .map(|()| second)
        })?;
        if let Some(second) = second {
            let other =
                with_value(&Claim::all(second.said), &second.class.variable, &first.class.variable);
            first.said = vec![Claim::of(ClaimKind::Or(vec![first.said.remove(0), other]))];
        }
        Ok(first)
    }

    /// "(including 1)", "(1 excluded)".
    pub(super) fn note_on_one(&mut self, parts: &mut Pieces) {
        let is_one = parts.class.member().related(Relation::Equal, self.integer(1));
        if self.say_any(&["( including 1 )", "( 1 ?is included )", ", including 1", "( A000961 )"])
        {
            let said = std::mem::take(&mut parts.said);
            parts.said.extend(
                (!said.is_empty())
                    .then(|| Claim::of(ClaimKind::Or(vec![is_one, Claim::all(said)]))),
            );
        } else if self.say_any(&[
            "( not including 1 )",
            "( excluding 1 )",
            "( 1 ?is excluded )",
            "( 1 not included )",
        ]) {
            parts.said.push(is_one.denied());
        }
    }

    /// That each part is the next of its kind after the one below it.
    pub(super) fn are_consecutive(&mut self, objects: &Objects, parts: &Pieces) -> Result<Claim> {
        let is_sorted = objects.class.list.iter().all(|it| it.calls("partitions"));
        self.require(is_sorted, "a noun")?;
        let said =
            Vec::from_iter(parts.said.iter().filter(|it| !parts.class.is_positive(it)).cloned());
        if said.is_empty() {
            return self.claim_about(&objects.thing, "y = -1 for every y in differences(p)", &[]);
        }
        let (between, is_of_kind) =
            (&parts.class.variable, Expr::of(ExprKind::Iverson(Claim::all(said))));
        let text =
            "p[i] > p[i+1] and (Sum_{v = p[i+1]+1..p[i]-1} c) = 0 for every i in 1..length(p)-1";
        let fresh = self.fresh("k");
        self.claim_about(
            &objects.thing,
            text,
            &[("v", &fresh), ("c", &with_value(&is_of_kind, between, &fresh))],
        )
    }
}
