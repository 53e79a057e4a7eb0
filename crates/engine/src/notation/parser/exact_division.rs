//! The ranges `p^e||n` and `d||n`. Elsewhere `||` is not read, since it also joins digits.

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Claim, Expr, ExprKind, Property, Relation};

impl Parser {
    /// The ranges and conditions that say the same. `None`, with nothing taken, if the next range
    /// has no `||`.
    pub(super) fn exact_division(&mut self) -> Result<Option<Vec<Claim>>> {
        let is_end = |at: usize| {
            self.ahead(at).is_any(&["|", ",", ";", ":"]) || self.ahead(at).is_comparison()
        };
        let bar = self.level(0).map(|(at, _)| at).find(|&at| is_end(at)).unwrap_or(0);
        let (first, second) = (self.ahead(bar), self.ahead(bar + 1));
        if bar == 0 || !first.is("|") || !second.is("|") || second.follows_space {
            return Ok(None);
        }
        let divisor = self.number()?;
        self.expect("| |")?;
        let whole = self.number()?;
        self.copies.add(&whole)?;
        let divides = |divisor: &Expr| divisor.clone().related(Relation::Divides, whole.clone());
        let has_exponent = |base: &Expr, exponent: &Expr| {
            let valuation = Expr::call("valuation", [whole.clone(), base.clone()]);
            exponent.clone().related(Relation::Equal, valuation)
        };
        Ok(Some(match divisor.kind() {
            ExprKind::Power { base, exponent } if base.literal().is_some() => {
                vec![has_exponent(base, exponent)]
            }
            ExprKind::Power { base, exponent } if matches!(base.name(), Some("p" | "q")) => {
                vec![divides(base), base.clone().is(Property::Prime), has_exponent(base, exponent)]
            }
            _ => {
                let rest = Expr::product([whole.clone(), divisor.clone().reciprocal()]);
                vec![divides(&divisor), Expr::call("gcd", [divisor.clone(), rest]).holds()]
            }
        }))
    }
}
