//! Conditions that are meant for positive numbers. They hold at 0 only for want of a meaning: 0 has
//! every divisor, no factorization, and no numbers below it.

use super::{Claim, ClaimKind, Expr, ExprKind, Fold, List, Property, Quantifier, Ranges, Relation};
use crate::library::Home;

impl Claim {
    pub fn is_meant_for_positives(&self) -> bool {
        self.conjuncts().into_iter().any(denies_a_kind)
            || self.claims().any(is_about_factors)
            || self.exprs().any(needs_positive_arguments)
            || has_loop_that_is_empty_at_zero(self)
    }
}

/// "is not squarefree", "is not in A003601".
fn denies_a_kind(claim: &Claim) -> bool {
    let ClaimKind::Not(denied) = claim.kind() else { return false };
    match denied.kind() {
        ClaimKind::Is { property, .. } => {
            !matches!(property, Home::Primitive(Property::Even | Property::Odd))
        }
        _ => denied.sides(Relation::In).is_some_and(|(_, sequence)| sequence.name().is_some()),
    }
}

/// A divisor that varies, or a bound on the prime factors.
fn is_about_factors(claim: &Claim) -> bool {
    match claim.kind() {
        ClaimKind::Is { property, .. } => ["smooth", "rough"].contains(&property.wording().names),
        _ => claim.sides(Relation::Divides).is_some_and(|(divisor, _)| varies(divisor)),
    }
}

fn needs_positive_arguments(value: &Expr) -> bool {
    matches!(value.callee(), Some("gcd" | "lcm" | "concat")) && value.arguments().len() > 1
        || value.callee() == Some("prime") && varies(value)
        || matches!(value.kind(), ExprKind::Fold { fold: Fold::Gcd | Fold::Lcm, .. })
}

/// A sum or a "for all" up to a bound that varies, unless the condition counts anything from 0.
fn has_loop_that_is_empty_at_zero(condition: &Claim) -> bool {
    let sums = condition.exprs().filter_map(|part| match part.kind() {
        ExprKind::Fold { ranges, .. } => Some(ranges),
        _ => None,
    });
    let tests = condition.claims().filter_map(|part| match part.kind() {
        ClaimKind::Quantified { quantifier: Quantifier::Every, ranges, .. } => Some(ranges),
        _ => None,
    });
    let has_varying_end = |ranges: &Ranges| {
        ranges.conjuncts().into_iter().any(|claim| ends(claim).1.is_some_and(varies))
    };
    sums.chain(tests).any(has_varying_end)
        && !condition.claims().any(|claim| ends(claim).0.is_some_and(|low| low.is_literal(0)))
}

/// The least and the greatest value that a claim names for its variable.
fn ends(claim: &Claim) -> (Option<&Expr>, Option<&Expr>) {
    let ClaimKind::Relation { left, relation, right } = claim.kind() else { return (None, None) };
    match (relation, right.list()) {
        (_, Some(List::Range { first, last })) => (Some(first), Some(last)),
        (Relation::AtLeast, _) => (Some(right), None),
        (Relation::AtMost, _) if left.name().is_none() => (Some(left), None),
        (Relation::Less | Relation::AtMost, _) if left.name().is_some() => (None, Some(right)),
        _ => (None, None),
    }
}

fn varies(value: &Expr) -> bool {
    !value.free_names().is_empty()
}
