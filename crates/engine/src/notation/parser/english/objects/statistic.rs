//! The numbers that an object has: "rank", "number of odd parts", "size of the last block".

use arith::error::Result;

use super::Thing;
use super::pieces::Pieces;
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
    ("gcd|GCD", "gcd(L)"),
    ("lcm|LCM", "lcm(L)"),
    ("maximum|max|largest|greatest", "max(L)"),
    ("minimum|min|smallest|least", "min(L)"),
];

/// The member of a list L that each picks, and the k-th such member.
const EXTREMES: [(&str, (&str, &str)); 4] = [
    (
        "largest|greatest|maximal|maximum|max|biggest|longest|highest|larger|greater",
        ("max(L)", "sort(L)[length(L) + 1 - k]"),
    ),
    ("smallest|least|minimal|minimum|min|shortest|lowest|smaller|lesser", ("min(L)", "sort(L)[k]")),
    ("first|initial|leftmost", ("first(L)", "L[k]")),
    ("last|final|rightmost", ("last(L)", "L[length(L) + 1 - k]")),
];

/// What each makes of two numbers x and y.
const OF_TWO: [(&str, &str); 4] = [
    ("sum|sums of", "x + y"),
    ("product|products of", "x*y"),
    ("absolute|positive difference|differences between|of", "abs(x - y)"),
    ("difference|differences between|of", "x - y"),
];

/// Words that pick one piece, as in "second largest".
#[derive(Clone)]
struct Extreme {
    text: &'static str,
    place: Expr,
}

impl Parser {
    /// For the grammar of numbers.
    pub fn statistic(&mut self) -> Result<Expr> {
        self.of_some_thing(Self::statistic_of)
    }

    pub(super) fn statistic_of(&mut self, thing: &Thing) -> Result<Expr> {
        self.say("the|its|their");
        let own = thing.vocabulary.statistic;
        let readings = [
            Self::combined_statistics,
            Self::aggregate_of_pieces,
            Self::several_extremes,
            Self::extreme_piece,
            Self::measure_of_piece,
            Self::named_statistic,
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
            && (self.ahead(1).kind == TokenKind::Word || self.ahead(1).is("("))
            && thing.itself.name() != Some(&self.ahead(1).text)
            && self.reach(1, "the partition|composition|permutation|word|path|subset").is_none()
            && self.reach(1, "at least|most").is_none();
        self.require(!is_called && !is_owned, "the end of the phrase")?;
        self.formula_about(thing, text, &[])
    }

    /// "number of odd parts", "product of the multiplicities".
    fn aggregate_of_pieces(&mut self, thing: &Thing) -> Result<Expr> {
        if self.say("?total number|numbers of") {
            // These may count once each, or as often as they occur.
            self.require(!self.hears("repeated"), "`parts of multiplicity > 1`")?;
            let pieces = self.pieces_or_numbers(thing)?;
            return Ok(self.count_of(&pieces));
        }
        let text = self.pick(&AGGREGATES).ok_or_else(|| self.unexpected("a phrase"))?;
        self.demand("of ?all ?of")?;
        let pieces = self.pieces_or_numbers(thing)?;
        self.require(pieces.thing.value.is_some() && pieces.class.is_plural, "a plural")?;
        self.formula(text, &[("L", &pieces.values())])
    }

    fn extreme(&mut self) -> Result<Extreme> {
        self.say("the");
        let place = self.ordinal()?.filter(|_| !self.previous().is("first"));
        let is_first = place.is_none() && self.previous().is("first");
        if place.is_some() {
            self.say("-");
        }
        let texts = if is_first { Some(EXTREMES[2].1) } else { self.pick(&EXTREMES) };
        let (one, kth) = texts
            .or(place.as_ref().map(|_| EXTREMES[2].1))
            .ok_or_else(|| self.unexpected("`largest`"))?;
        Ok(Extreme {
            text: if place.is_some() { kth } else { one },
            place: place.unwrap_or(self.integer(1)),
        })
    }

    fn picked(&mut self, extreme: &Extreme, pieces: &Pieces) -> Result<Expr> {
        self.require(pieces.thing.value.is_some(), "a noun such as `part`")?;
        // A summary need not keep the order.
        let is_placed = !extreme.text.starts_with(['m', 's']);
        let values = if is_placed { pieces.class().as_list() } else { pieces.values() };
        self.formula(extreme.text, &[("L", &values), ("k", &extreme.place)])
    }

    /// The value of one of the pieces, after words such as "the greatest".
    pub(super) fn extreme_of(&mut self, pieces: &Pieces) -> Result<Expr> {
        let extreme = self.extreme()?;
        self.picked(&extreme, pieces)
    }

    /// "sum of the three largest parts".
    fn several_extremes(&mut self, thing: &Thing) -> Result<Expr> {
        self.demand("sum|sums of ?the")?;
        let (count, extreme) = (self.count()?, self.pick(&EXTREMES));
        let count = count.literal().map(|it| it.clamped()).filter(|it| (2..=12).contains(it));
        let (count, (_, text)) = count.zip(extreme).ok_or_else(|| self.unexpected("`largest`"))?;
        let pieces = self.bare_pieces(thing)?;
        let each = (1..=count)
            .map(|place| self.picked(&Extreme { text, place: self.integer(place) }, &pieces));
        Ok(Expr::sum(each.collect::<Result<Vec<_>>>()?))
    }

    /// "largest odd part", "maximal block size", "largest multiplicity of a part".
    pub(super) fn extreme_piece(&mut self, thing: &Thing) -> Result<Expr> {
        let extreme = self.extreme()?;
        let mut pieces = self.bare_pieces(thing)?;
        if let Some(value) = self.attempt(|parser| parser.named_statistic(&pieces.thing))? {
            pieces = pieces.with_value(value);
        } else if self.sees("of") {
            // "largest block of size 3".
            self.attempt(|parser| {
                parser.take();
                let measure = parser.named_statistic(&pieces.thing)?;
                parser.require(Some(measure) == pieces.thing.value, "`size`")
            })?;
        }
        self.picked(&extreme, &pieces)
    }

    /// "size of the last block", "multiplicity of the largest part".
    fn measure_of_piece(&mut self, thing: &Thing) -> Result<Expr> {
        let link =
            (1..4).find(|&at| self.ahead(at).is("of")).ok_or_else(|| self.unexpected("a noun"))?;
        let start = self.at;
        self.at += link + 1;
        self.say("its|their");
        let extreme = self.extreme()?;
        let pieces = self.bare_pieces(thing)?;
        let end = std::mem::replace(&mut self.at, start);
        let measure = self.up_to(Some(link), |parser| parser.named_statistic(&pieces.thing))?;
        self.require(self.at == start + link, "`of`")?;
        self.at = end;
        let is_placed = !extreme.text.starts_with(['m', 's']);
        if is_placed || pieces.thing.value.as_ref().is_none_or(|value| *value == measure) {
            return self.picked(&extreme, &pieces.with_value(measure));
        }
        // Only a piece that is its own value is known by that.
        self.require(pieces.class().image.is_none(), "`size`")?;
        let piece = self.picked(&extreme, &pieces)?;
        Ok(crate::notation::parser::english::with_value(&measure, &pieces.class.variable, &piece))
    }

    /// "difference between the largest and smallest parts", "product of the rank and the length".
    fn combined_statistics(&mut self, thing: &Thing) -> Result<Expr> {
        let text = self.pick(&OF_TWO).ok_or_else(|| self.unexpected("a phrase"))?;
        let extremes = self.attempt(|parser| {
            let first = parser.extreme()?;
            parser.demand("and")?;
            let (second, pieces) = (parser.extreme()?, parser.bare_pieces(thing)?);
            Ok([parser.picked(&first, &pieces)?, parser.picked(&second, &pieces)?])
        })?;
        let [mut x, mut y] = match extremes {
            Some(both) => both,
            None => {
                let first = self.statistic_of(thing)?;
                self.demand("and")?;
                [first, self.statistic_of(thing)?]
            }
        };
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
        let exponent = self.plural_power()?;
        self.demand("of")?;
        Ok(self.statistic_of(thing)?.power(exponent))
    }
}
