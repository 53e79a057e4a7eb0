//! The ranges of variables, in symbols (`1 <= i, j <= n`) and in words ("odd primes p > 3").

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Claim, ClaimKind, Expr, Ranges, Relation};

pub(super) const SUCH_THAT: [&str; 3] = ["such that", "for which", "satisfying"];

impl Parser {
    /// What stands in the braces of a sum.
    pub(super) fn ranges(&mut self) -> Result<Ranges> {
        let mut items = Vec::new();
        loop {
            if self.sees_adjective() {
                items.extend(self.described_range()?.0);
            } else {
                items.push(self.condition()?);
            }
            if !self.eat_any(&[",", ";", "with", "such that", ":"]) {
                self.count_copies(&items)?;
                return Ok(Ranges(share_bounds(items)));
            }
        }
    }

    /// "odd primes p > 3 such that C".
    pub(super) fn qualified_range(&mut self) -> Result<Ranges> {
        let mut ranges = self.described_range()?;
        if self.eat_any(&SUCH_THAT) || self.eat("with") {
            ranges.0.push(self.condition()?);
        }
        Ok(ranges)
    }

    /// "odd primes p > 3", or "divisors d of n".
    pub(super) fn described_range(&mut self) -> Result<Ranges> {
        let adjectives = self.adjectives();
        self.eat_any(&["integers", "integer", "numbers", "number"]);
        let range = if self.eat_any(&["divisors", "divisor", "factors", "factor"]) {
            let variable = self.name()?;
            self.expect("of")?;
            Expr::named(&variable.text, variable.span).related(Relation::Divides, self.number()?)
        } else {
            self.relation()?
        };
        let variable = range.subject().ok_or_else(|| {
            range.span.error("a variable is expected here, as in `k > 0` or `d dividing n`")
        })?;
        let variable = Expr::named(variable, range.span);
        let range = Some(range).filter(|range| range.bare().is_none() || adjectives.is_empty());
        Ok(Ranges(range.into_iter().chain(adjectives.of(&variable)).collect()))
    }
}

/// `1 <= i, j, k <= n` and `i, j >= 0` bound each of their variables.
pub fn share_bounds(items: Vec<Claim>) -> Vec<Claim> {
    let (mut shared, mut waiting) = (Vec::<Claim>::new(), Vec::new());
    for item in items {
        match item.kind() {
            ClaimKind::Bare(name) if name.name().is_some() => waiting.push(name.clone()),
            ClaimKind::Relation { left: last, .. } | ClaimKind::Is { value: last, .. }
                if last.name().is_some() =>
            {
                waiting.push(last.clone());
                if let Some(lower) = shared.last().cloned()
                    && let Some(first) = opened_variable(&lower, &item)
                {
                    shared.push(item.said_of(last, first));
                    shared.extend(waiting.iter().map(|name| lower.said_of(first, name)));
                }
                shared.extend(waiting.drain(..).map(|name| item.said_of(last, &name)));
            }
            _ => shared.extend(waiting.drain(..).map(Expr::bare).chain([item])),
        }
    }
    shared.extend(waiting.into_iter().map(Expr::bare));
    shared
}

/// The i of `1 <= i`, if `upper` is like `j <= n` and closes the same run of variables.
fn opened_variable<'a>(lower: &'a Claim, upper: &Claim) -> Option<&'a Expr> {
    fn rising(claim: &Claim) -> Option<(&Expr, &Expr)> {
        claim.sides(Relation::Less).or(claim.sides(Relation::AtMost))
    }
    let ((limit, variable), _) = rising(lower).zip(rising(upper))?;
    (limit.name().is_none() && !upper.mentions(variable.name()?)).then_some(variable)
}
