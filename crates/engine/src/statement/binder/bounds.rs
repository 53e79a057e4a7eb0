//! The bounds that claims such as `k < n` and `k=1..n` put on a variable.

use super::names::is_infinity;
use crate::notation::ast::{self, Claim, ClaimKind, ExprKind, List, Relation};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Low,
    High,
}

pub(super) struct Bound<'a> {
    pub side: Side,
    pub limit: &'a ast::Expr,
    is_strict: bool,
}

/// The bound that a comparison puts on a variable.
pub(super) fn bound_on<'a>(name: &str, claim: &'a Claim) -> Option<Bound<'a>> {
    let ClaimKind::Relation { left, relation, right } = claim.kind() else { return None };
    let (small, large) = match relation {
        Relation::Less | Relation::AtMost => (left, right),
        Relation::Greater | Relation::AtLeast => (right, left),
        _ => return None,
    };
    let (side, limit) = match (small.name(), large.name()) {
        (Some(variable), _) if variable == name => (Side::High, large),
        (_, Some(variable)) if variable == name => (Side::Low, small),
        _ => return None,
    };
    let is_strict = matches!(relation, Relation::Less | Relation::Greater)
        && !limit.name().is_some_and(is_infinity);
    (!limit.mentions(name)).then_some(Bound { side, limit, is_strict })
}

/// The ends that a claim gives to an integer variable, both included.
pub(super) fn ends_of(name: &str, claim: &Claim) -> Vec<(Side, ast::Expr)> {
    if let Some((variable, range)) = claim.sides(Relation::Equal).or(claim.sides(Relation::In))
        && variable.name() == Some(name)
        && let Some(List::Range { first, last }) = range.list()
    {
        return vec![(Side::Low, first.clone()), (Side::High, last.clone())];
    }
    Vec::from_iter(bound_on(name, claim).map(|bound| (bound.side, bound.inclusive())))
}

impl Bound<'_> {
    /// The same bound for an integer, with the end included.
    pub fn inclusive(&self) -> ast::Expr {
        let (limit, span) = (self.limit.clone(), self.limit.span);
        let (step, rounding) = if self.side == Side::Low { (1, "floor") } else { (-1, "ceiling") };
        match limit.literal() {
            _ if !self.is_strict => limit,
            Some(value) => ast::Expr::new(ExprKind::Number((&value + step).into()), span),
            None => {
                ast::Expr::sum([ast::Expr::call(rounding, [limit]), ast::Expr::number(step, span)])
            }
        }
    }
}
