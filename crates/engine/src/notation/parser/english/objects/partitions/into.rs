//! What an object is divided into: "at most 3 distinct primes", "two parts (s,t)", "blocks of size 2".

use arith::error::Result;

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::objects::Objects;
use crate::notation::parser::english::objects::pieces::Pieces;
use crate::notation::parser::english::possession::Quantity;

/// Adjectives that are said of the parts together.
const TOGETHER: [(&str, &str); 5] = [
    ("distinct|different|unequal", "y = 1 for every y in multiplicities(p)"),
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
        let start = self.at;
        let count = self.attempt(|parser| {
            parser.require(
                !parser.is_kind(0) || parser.reach(1, "number of").is_some(),
                "a number",
            )?;
            let quantity = parser.quantity_of_pieces()?;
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
        self.concerning(&thing, |parser| parser.described_parts(objects))?;
        let is_of_factors = objects
            .class
            .list
            .iter()
            .any(|it| !it.calls("partitions") && !it.calls("compositions"));
        let has_no_ones = self.tokens[start..self.at]
            .iter()
            .any(|it| it.is_any(&[">", ">=", "greater", "larger", "primes", "prime"]));
        // A product of two factors may have the factor 1, or not.
        self.require(!is_of_factors || count.is_none() || has_no_ones, "`> 1`")
    }

    /// Whether the parts that come next may be 0. So many squares may be, by the custom of the OEIS.
    fn has_zeros(&mut self, objects: &Objects, is_counted: bool, start: usize) -> Result<bool> {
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
    fn allow_zeros(&mut self, objects: &mut Objects, length: &Expr) -> Result<()> {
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

    fn described_parts(&mut self, objects: &mut Objects) -> Result<()> {
        let thing = objects.thing.clone();
        let mut is_consecutive = false;
        loop {
            if self.say("consecutive") {
                is_consecutive = true;
            } else if let Some(text) = self.pick(&TOGETHER) {
                objects.narrow(self.claim_about(&thing, text, &[])?);
            } else {
                break;
            }
            self.say("?, ?and");
        }
        let mut parts = self.parts_of_a_kind(objects)?;
        if is_consecutive {
            objects.narrow(self.are_consecutive(objects, &parts)?);
        }
        self.note_on_one(&mut parts);
        let names = self.attempt(Self::names_of_parts)?;
        if names.is_none() {
            self.narrow_pieces(&mut parts)?;
            self.note_on_one(&mut parts);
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
        names.map_or(Ok(()), |names| self.name_parts(objects, names))
    }

    /// "odd parts", "powers of 2", "parts 5 and 6", "1's and 2's".
    fn parts_of_a_kind(&mut self, objects: &Objects) -> Result<Pieces> {
        let listed = self.attempt(|parser| {
            parser.say("parts ?of ?size|sizes");
            parser.several_numbers()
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
        named.map_or_else(|| self.letters_of_a_kind(&objects.thing), Ok)
    }

    /// "(including 1)", "(1 excluded)".
    fn note_on_one(&mut self, parts: &mut Pieces) {
        let is_one = parts.class.member().related(Relation::Equal, self.integer(1));
        if self.say_any(&["( including 1 )", "( 1 ?is included )", ", including 1"]) {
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
    fn are_consecutive(&mut self, objects: &Objects, parts: &Pieces) -> Result<Claim> {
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

    /// `(s, t)`.
    pub(super) fn names_of_parts(&mut self) -> Result<Vec<Expr>> {
        let closing =
            self.pick(&[("?, (", ")"), ("{", "}")]).ok_or_else(|| self.unexpected("`(`"))?;
        let mut names = Vec::new();
        while names.is_empty() || self.say(",") {
            self.require(self.peek().is_letter() && !self.sees("n"), "a letter")?;
            let name = self.take();
            names.push(Expr::named(&name.text, name.span));
        }
        self.require(names.len() > 1, "`,`")?;
        self.demand(closing).map(|()| names)
    }

    /// The parts of a partition are named from the least up, unless the statement orders them otherwise.
    pub(super) fn name_parts(&mut self, objects: &mut Objects, mut names: Vec<Expr>) -> Result<()> {
        let [first, second] = [0, 1].map(|at| names[at].name().unwrap_or_default());
        let falls = self.tokens.windows(3).any(|it| {
            it[0].is(first) && it[1].is_any(&[">", ">="]) && it[2].is(second)
                || it[0].is(second) && it[1].is_any(&["<", "<="]) && it[2].is(first)
        });
        if !falls && objects.class.list.iter().all(|it| it.calls("partitions")) {
            self.conventions.push("the parts are named from the least up");
            names.reverse();
        }
        let (list, mut length) = (objects.thing.itself.clone(), 0);
        for name in names {
            length += 1;
            let part = ExprKind::Member { list: list.clone(), place: self.integer(length) };
            objects.thing.names.push((name, Expr::of(part)));
        }
        let claim = Expr::call("length", [list]).related(Relation::Equal, self.integer(length));
        if !objects.class.conditions.contains(&claim) {
            objects.narrow(claim);
        }
        Ok(())
    }

    pub(super) fn division_into_blocks(&mut self, objects: &mut Objects) -> Result<()> {
        if self.say("; ?the blocks are ordered with|by increasing least|smallest elements") {
            return Ok(());
        }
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
