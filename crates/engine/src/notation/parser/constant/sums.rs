//! Infinite sums and products in words: "the sum of the reciprocals of the cubes", "the sum of
//! 1/(k^2 + 1) for k >= 0".

use arith::error::Result;

use crate::notation::ast::{Expr, ExprKind, Fold, Ranges, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::Place;

impl Parser {
    pub(super) fn sum_in_words(&mut self) -> Result<Option<Expr>> {
        let folds = [("?infinite sum", Fold::Sum), ("?infinite product", Fold::Product)];
        let Some(fold) = self.pick(&folds).filter(|_| self.reals.is_constant) else {
            return Ok(None);
        };
        if self.hears("of ?the reciprocals") {
            return Ok(self.if_read(|parser| parser.over_class(fold)));
        }
        let parts = self.if_read(|parser| match parser.range_of_sum()? {
            Some(ranges) => {
                parser.expect("of").and_then(|()| Ok(Some((ranges, parser.real_operand()?))))
            }
            None if parser.say("of ?the ?infinite ?alternating ?series") && !parser.is_prose(0) => {
                let body = parser.real_operand()?;
                Ok(parser.range_of_sum()?.map(|ranges| (ranges, body)))
            }
            None => Ok(None),
        });
        let uses_variable =
            |(ranges, body): &(Ranges, Expr)| ranges.subject().is_some_and(|k| body.mentions(k));
        Ok(parts
            .filter(uses_variable)
            .map(|(ranges, body)| Expr::of(ExprKind::Fold { fold, ranges, body })))
    }

    /// "from k = 1 to infinity", "for k >= 1".
    fn range_of_sum(&mut self) -> Result<Option<Ranges>> {
        if !self.say_any(&["?, for|from|over|with ?all", ","]) {
            return Ok(None);
        }
        if self.ahead(1).is(">=") || self.ahead(1).is(">") {
            return Ok(Some(Ranges(vec![self.relation()?])));
        }
        let variable = self.name()?;
        if !self.say("=|from") {
            return Ok(None);
        }
        let low = self.number()?;
        if !self.say("to|..") {
            return Ok(None);
        }
        let range = low.up_to(self.number()?);
        Ok(Some(Ranges(vec![
            Expr::named(&variable.text, variable.span).related(Relation::Equal, range),
        ])))
    }

    /// Over numbers that have no end. Those that have a formula go by their index.
    fn over_class(&mut self, fold: Fold) -> Result<Option<Expr>> {
        self.expect("of")?;
        let mut class = self.class(Place::Inner)?;
        if class.is_finite() || class.is_distinct {
            return Ok(None);
        }
        if let Some(listing) = class.plain_listing() {
            if listing.first != listing.counted_from {
                self.require(listing.counted_from.is_literal(1), "a first index")?;
                self.conventions.push("the sum starts at the term of index 1");
            }
            class = class.by_index(|it| it.counted_from.clone()).unwrap_or(class);
        }
        Ok(Some(class.fold(fold, class.member())))
    }
}
