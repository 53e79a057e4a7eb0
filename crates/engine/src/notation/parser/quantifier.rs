//! "C for every R" and "C for some R", and how much of C they cover.

use arith::error::Result;
use terms::text::quoted;

use super::Parser;
use crate::notation::ast::{Claim, ClaimKind, Expr, Part, Quantifier, Ranges, Relation};

const QUANTIFIERS: [(&str, Quantifier); 5] = [
    ("for any", Quantifier::Every),
    ("for every", Quantifier::Every),
    ("for all", Quantifier::Every),
    ("for each", Quantifier::Every),
    ("for some", Quantifier::Some),
];

const SCOPE: &str =
    "\"for all\" or \"for some\" covers the conditions from the first that has its variable";

impl Parser {
    /// `claim`, which began at `start`, under the quantifiers that follow it.
    pub(super) fn quantified(&mut self, mut claim: Claim, start: usize) -> Result<Claim> {
        while claim.bare().is_none()
            && let Some(quantifier) = self.choose(&QUANTIFIERS)
        {
            let ranges = self.described_range()?;
            if !self.may_use(&claim, &ranges) {
                let variable = quoted(ranges.subject().unwrap_or_default());
                return Err(ranges.span().error(format!("the condition does not use {variable}")));
            }
            let covered = self.covered(claim, quantifier, ranges)?;
            claim = self.checked(covered.spanning(self.since(start)))?;
        }
        Ok(claim)
    }

    /// "for all k < n, C", if that comes next.
    pub(super) fn quantifier_first(&mut self) -> Result<Option<Claim>> {
        let start = self.at;
        let Some(quantifier) = self.choose(&QUANTIFIERS) else { return Ok(None) };
        let ranges = self.described_range()?;
        self.say("?, ?we ?have");
        let claim = self.nested(Self::condition)?;
        self.check_use(&ranges, std::slice::from_ref(&claim))?;
        self.node(ClaimKind::Quantified { quantifier, ranges, claim }, start).map(Some)
    }

    /// In `k is odd and C for all j`, the first condition is none of the quantifier's business. If it
    /// were, an empty range of j would make it hold.
    fn covered(&mut self, claim: Claim, quantifier: Quantifier, ranges: Ranges) -> Result<Claim> {
        let (parts, join): (_, fn(Vec<Claim>) -> ClaimKind) = match claim.kind() {
            _ if self.is_bracketed(&claim) => return self.over(quantifier, ranges, claim),
            ClaimKind::And(parts) => (parts, ClaimKind::And),
            ClaimKind::Or(parts) => (parts, ClaimKind::Or),
            _ => return self.over(quantifier, ranges, claim),
        };
        self.conventions.push(SCOPE);
        let outside = parts.iter().take_while(|part| !self.may_use(part, &ranges)).count();
        let inner = match &parts[outside..] {
            [only] => self.covered(only.clone(), quantifier, ranges)?,
            several => self.over(quantifier, ranges, Claim::joined(join, several.to_vec()))?,
        };
        Ok(Claim::joined(join, [&parts[..outside], &[inner]].concat()))
    }

    /// The quantified claim, with the end that it gives to an endless range.
    pub(super) fn over(
        &mut self,
        quantifier: Quantifier,
        mut ranges: Ranges,
        claim: Claim,
    ) -> Result<Claim> {
        let sought = match (quantifier, claim.kind()) {
            (Quantifier::Some, _) => Some(&claim),
            (Quantifier::Every, ClaimKind::Not(denied)) => Some(denied),
            (Quantifier::Every, _) => None,
        };
        if let Some((name, sought)) = endless_variable(&ranges).zip(sought)
            // The binder runs such a variable over the divisors.
            && sought.power_that_divides(name).is_none()
            && let Some(end) = self.implied_end(name, sought)?
        {
            // An integer with no stated start may be negative, and then has no end.
            let is_unbounded = ranges.conjuncts().iter().all(|it| it.bare().is_some());
            let mut pairs = self.tokens[..self.at].windows(2);
            if !(is_unbounded && pairs.any(|pair| pair[0].is("integer") && pair[1].text == name)) {
                let bound = Expr::named(name, ranges.span()).related(Relation::AtMost, end);
                ranges.0.push(bound);
            }
            self.additions.is_worded = true;
        }
        Ok(Claim::of(ClaimKind::Quantified { quantifier, ranges, claim }))
    }

    fn is_bracketed(&self, claim: &Claim) -> bool {
        let end = Part::from(claim).children().iter().map(|part| part.span().end).max();
        let is_closing = |token: &&super::Token| token.span.end == claim.span.end;
        end < Some(claim.span.end)
            && self.tokens.iter().find(is_closing).is_some_and(|token| token.is_any(&[")", "}"]))
    }
}

/// The one variable of the ranges, if it takes no negative values and nothing gives it an end.
pub(super) fn endless_variable(ranges: &Ranges) -> Option<&str> {
    let name = ranges.subject()?;
    let leaves_open = |claim: &Claim| {
        let least = |relation, least| {
            let low = claim.sides(relation).and_then(|(_, low)| low.literal());
            low.is_some_and(|low| low.clamped() >= least)
        };
        claim.subject() == Some(name)
            && (claim.bare().is_some()
                || matches!(claim.kind(), ClaimKind::Is { .. }) && claim.integer().is_none()
                || least(Relation::AtLeast, 0)
                || least(Relation::Greater, 0))
    };
    ranges.conjuncts().into_iter().all(leaves_open).then_some(name)
}
