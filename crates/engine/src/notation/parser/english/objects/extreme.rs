//! One piece of several: "the second largest part", "the size of the last block".

use arith::error::Result;

use super::Thing;
use super::pieces::Pieces;
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;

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

/// Words that pick one piece, as in "second largest".
#[derive(Clone)]
struct Extreme {
    text: &'static str,
    place: Expr,
}

impl Parser {
    pub(super) fn sees_extreme(&self, distance: usize) -> bool {
        EXTREMES.iter().any(|(words, _)| self.reach(distance, words).is_some())
            || self
                .reach(distance, "second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth")
                .is_some()
    }

    fn extreme(&mut self) -> Result<Extreme> {
        self.say("the");
        let place = match self.say("next to") {
            true => Some(self.integer(2)),
            false => self.ordinal()?.filter(|_| !self.previous().is("first")),
        };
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
    pub(super) fn several_extremes(&mut self, thing: &Thing) -> Result<Expr> {
        self.demand("sum|sums of ?the")?;
        let extreme = self.pick(&EXTREMES);
        let (count, extreme) = (self.count()?, extreme.or_else(|| self.pick(&EXTREMES)));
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
        // "The greatest part is twice the least".
        let is_elided = (self.sees_end_of_claim() || self.hears("is|divides"))
            && self.previous().is_any(&[
                "smaller", "larger", "least", "smallest", "largest", "greatest", "first", "last",
            ])
            && self.tokens[self.at.saturating_sub(2)].is("the")
            && thing.vocabulary.has_letters;
        let mut pieces =
            if is_elided { self.first_pieces(thing)? } else { self.bare_pieces(thing)? };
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
        self.refuse_verb_of_list(&pieces)?;
        // "The largest odd parts" may be the largest parts that are odd.
        self.require(
            pieces.said.is_empty()
                || !pieces.class.is_plural
                || !self.tokens.iter().any(|it| it.is("into")),
            "a singular",
        )?;
        self.picked(&extreme, &pieces)
    }

    /// "size of the last block", "multiplicity of the largest part".
    pub(super) fn measure_of_piece(&mut self, thing: &Thing) -> Result<Expr> {
        let is_link = |at: &usize| {
            self.reach(*at, "of|in the|its|their").is_some() && self.sees_extreme(at + 2)
                || self.ahead(*at).is("of") && self.sees_extreme(at + 1)
        };
        let link = (1..8).rfind(is_link).ok_or_else(|| self.unexpected("a noun"))?;
        let start = self.at;
        self.at += link + 1;
        self.say("its|their");
        let extreme = self.extreme()?;
        let pieces = self.bare_pieces(thing)?;
        let end = std::mem::replace(&mut self.at, start);
        let measure = self.up_to(Some(link), |parser| parser.statistic_of(&pieces.thing))?;
        self.require(self.at == start + link, "`of`")?;
        self.at = end;
        let is_placed = !extreme.text.starts_with(['m', 's']);
        if is_placed || pieces.thing.value.as_ref().is_none_or(|value| *value == measure) {
            return self.picked(&extreme, &pieces.with_value(measure));
        }
        // Only a piece that is its own value is known by that.
        self.require(pieces.class().image.is_none(), "`size`")?;
        let piece = self.picked(&extreme, &pieces)?;
        Ok(with_value(&measure, &pieces.class.variable, &piece))
    }

    /// Two on either side of `link`. In "the first and last parts", they share a noun.
    pub(super) fn two_statistics(&mut self, thing: &Thing, link: &str) -> Result<[Expr; 2]> {
        let extremes = self.attempt(|parser| {
            let first = parser.extreme()?;
            parser.demand(link)?;
            let (second, pieces) = (parser.extreme()?, parser.bare_pieces(thing)?);
            Ok([parser.picked(&first, &pieces)?, parser.picked(&second, &pieces)?])
        })?;
        Ok(match extremes {
            Some(both) => both,
            None => {
                let first = self.statistic_of(thing)?;
                self.demand(link)?;
                [first, self.statistic_of(thing)?]
            }
        })
    }
}
