//! The numbers that an object has: "rank", "number of odd parts", "size of the last block".

use arith::error::Result;

use super::{Thing, senses};
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::token::TokenKind;

/// What each makes of a list L.
const AGGREGATES: [(&str, &str); 9] = [
    ("?total sum|sums", "sum(L)"),
    ("product|products", "product(L)"),
    ("?arithmetic mean|average", "mean(L)"),
    ("greatest common divisor", "gcd(L)"),
    ("least common multiple", "lcm(L)"),
    ("gcd|GCD|GCDs", "gcd(L)"),
    ("lcm|LCM|LCMs", "lcm(L)"),
    ("maximum|max|largest|greatest", "max(L)"),
    ("minimum|min|smallest|least", "min(L)"),
];

/// What each makes of two numbers x and y.
const OF_TWO: [(&str, &str); 4] = [
    ("sum|sums of", "x + y"),
    ("product|products of", "x*y"),
    ("absolute|positive difference|differences between|of", "abs(x - y)"),
    ("difference|differences between|of", "x - y"),
];

impl Parser {
    /// For the grammar of numbers.
    pub fn statistic(&mut self) -> Result<Option<Expr>> {
        if !self.discourse.things.is_empty() && self.sees("the (") && self.is_phrase(1) {
            self.take();
            return self.enclosed(Self::number).map(Some);
        }
        let is_letter = self.peek().is_letter() && !self.ahead(1).is("(");
        if self.discourse.things.is_empty() || self.peek().kind != TokenKind::Word || is_letter {
            return Ok(None);
        }
        self.attempt(|parser| parser.of_some_thing(Self::statistic_of))
    }

    pub(super) fn statistic_of(&mut self, thing: &Thing) -> Result<Expr> {
        self.say("the|its|their");
        let own = thing.vocabulary.statistic;
        let readings = [
            Self::combined_statistics,
            Self::several_extremes,
            Self::extreme_piece,
            Self::measure_of_piece,
            Self::named_statistic,
            Self::aggregate_of_pieces,
            Self::power_of_statistic,
        ];
        for reading in own.into_iter().chain(readings) {
            if let Some(value) = self.attempt(|parser| reading(parser, thing))? {
                self.owner_by_name(thing);
                return Ok(value);
            }
        }
        Err(self.unexpected("a noun such as `number of parts`"))
    }

    pub(super) fn named_statistic(&mut self, thing: &Thing) -> Result<Expr> {
        let text = thing.vocabulary.layers().find_map(|it| self.pick(it.statistics));
        let text = text.ok_or_else(|| self.unexpected("a noun"))?;
        // In "the sum of divisors of n", the noun has another owner.
        let is_called = self.sees("(") && !self.peek().follows_space;
        let is_owned = self.sees("of")
            && (self.ahead(1).kind != TokenKind::Number
                || !self.ahead(2).follows_space && !self.ends_at(2))
            && thing.itself.name() != Some(&self.ahead(1).text)
            && self.reach(1, "the partition|composition|permutation|word|path|subset").is_none()
            && self.reach(1, "at least|most").is_none();
        self.require(!is_called && !is_owned, "the end of the phrase")?;
        self.formula_about(thing, text, &[])
    }

    /// "number of odd parts", "product of the multiplicities".
    fn aggregate_of_pieces(&mut self, thing: &Thing) -> Result<Expr> {
        let is_repeated = self.hears("?total number|sum of ?all ?the repeated");
        self.doubt_if(is_repeated, &senses::REPEATED_PARTS, self.at)?;
        if self.say("?total number|numbers of") {
            let pieces = self.pieces_or_numbers(thing)?;
            return Ok(self.count_of(&pieces));
        }
        let text = self.pick(&AGGREGATES).ok_or_else(|| self.unexpected("a phrase"))?;
        self.demand("of ?all ?of")?;
        let pieces = self.pieces_or_numbers(thing)?;
        self.require(pieces.thing.value.is_some() && pieces.class.is_plural, "a plural")?;
        self.formula(text, &[("L", &pieces.values())])
    }

    /// "difference between the largest and smallest parts", "product of the rank and the length".
    fn combined_statistics(&mut self, thing: &Thing) -> Result<Expr> {
        let text = self.pick(&OF_TWO).ok_or_else(|| self.unexpected("a phrase"))?;
        let [mut x, mut y] = self.two_statistics(thing, "and")?;
        if text == "x - y" && x.callee() == Some("min") && y.callee() == Some("max") {
            (x, y) = (y, x);
        } else if text == "x - y" {
            self.conventions
                .push("a difference between two statistics is the first less the second");
        }
        self.formula(text, &[("x", &x), ("y", &y)])
    }

    /// "squares of the number of parts".
    fn power_of_statistic(&mut self, thing: &Thing) -> Result<Expr> {
        if self.say("absolute value|values of") {
            return Ok(Expr::call("abs", [self.statistic_of(thing)?]));
        }
        let exponent = self.plural_power()?;
        self.demand("of")?;
        Ok(self.statistic_of(thing)?.power(exponent))
    }
}
