//! Rules that give a block of terms at a time, as `a(2^m + k) = E for 0 <= k < 2^m` does.
//!
//! For an index, the last block that starts at or before it is found, and the guards are tested there.
//! Any m and k that pass them give the term, since the rule claims to hold for all of them.

use std::cmp::Ordering;

use super::bounds::{Side, ends_of};
use crate::notation::ast::{
    Claim, ClaimKind, Definition, Expr, ExprKind, Fold, Guard, List, Quantifier, Ranges, Relation,
};

/// The name of the index in the new rule.
const INDEX: &str = "N";

/// The rule with a plain index, if it is one of blocks. No other rule of `all` may fit every index: it
/// would hide that a block has not been found.
pub(super) fn by_index(rule: &Definition, all: &[Definition]) -> Option<Definition> {
    let (name, blocks) = (rule.left.callee()?, Blocks::of(rule)?);
    let fits = |other: &Definition| match other.left.name() {
        Some(helper) => ![blocks.number, blocks.place, INDEX].contains(&helper),
        None if other.left.callee() != Some(name) => true,
        None => other.left.free_names().is_empty() || Blocks::of(other).is_some(),
    };
    if !all.iter().all(fits) || rule.values.iter().any(|value| value.mentions(INDEX)) {
        return None;
    }
    let index = Expr::named(INDEX, rule.left.span);
    let ranges = blocks.ranges_at(&index);
    let claim = Claim::all(Vec::from_iter(rule.guards.iter().map(|it| it.condition.clone())));
    let quantified =
        ClaimKind::Quantified { quantifier: Quantifier::Some, ranges: ranges.clone(), claim };
    let within = |body: &Expr| {
        let kind = ExprKind::Fold { fold: Fold::Sum, ranges: ranges.clone(), body: body.clone() };
        Expr::new(kind, body.span)
    };
    Some(Definition {
        left: Expr::call(name, [index]).spanning(rule.left.span),
        values: rule.values.iter().map(within).collect(),
        guards: vec![Guard::case(Claim::of(quantified))],
    })
}

/// The index is `base + place`, where `base` depends on the `number` of the block.
struct Blocks<'a> {
    number: &'a str,
    first_number: Expr,
    base: Expr,
    place: &'a str,
    first_place: Expr,
}

impl<'a> Blocks<'a> {
    fn of(rule: &'a Definition) -> Option<Self> {
        let index = rule.left.argument()?;
        let (ExprKind::Sum(summands), &[x, y]) = (index.kind(), &index.free_names()[..]) else {
            return None;
        };
        let end = |name, side| {
            let claims = rule.guards.iter().flat_map(|guard| guard.condition.conjuncts());
            let mut ends = claims.flat_map(|claim| ends_of(name, claim));
            ends.find(|(own, end)| *own == side && !end.mentions("oo")).map(|(_, end)| end)
        };
        [(x, y), (y, x)].into_iter().find_map(|(number, place)| {
            let (own, others): (Vec<_>, Vec<_>) =
                summands.iter().cloned().partition(|summand| summand.mentions(place));
            let is_added =
                matches!(&own[..], [only] if only.name().is_some()) && !others.is_empty();
            let first_place =
                end(place, Side::High).and(end(place, Side::Low)).filter(|_| is_added)?;
            let first_number = end(number, Side::Low).filter(|first| first.literal().is_some());
            let first_number = first_number.unwrap_or(Expr::number(0, index.span));
            Some(Self { number, first_number, base: Expr::sum(others), place, first_place })
        })
    }

    /// They give the two variables their values at this index.
    fn ranges_at(&self, index: &Expr) -> Ranges {
        let [number, place] = [self.number, self.place].map(|name| Expr::named(name, index.span));
        let counts = number.clone().related(Relation::AtLeast, self.first_number.clone());
        let start = Expr::sum([self.base.clone(), self.first_place.clone()]);
        let ranges = Ranges(vec![counts.clone(), start.related(Relation::Greater, index.clone())]);
        let next = Expr::of(ExprKind::Search { toward: Ordering::Less, ranges, if_none: None });
        let only = |summands: [Expr; 2]| {
            Expr::of(ExprKind::List(List::Members(vec![Expr::sum(summands)])))
        };
        Ranges(vec![
            number.related(Relation::In, only([next, Expr::number(1, index.span).negative()])),
            counts,
            place.related(Relation::In, only([index.clone(), self.base.clone().negative()])),
        ])
    }
}
