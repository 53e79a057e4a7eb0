//! The end that `x = 2^k - 1` or `k^k divides x` gives to a positive k.

use arith::error::Result;

use super::Parser;
use super::english::with_value;
use crate::notation::ast::{Claim, Expr, ExprKind, Relation};

impl Parser {
    /// A value of the variable past which the claim is false, if its form shows one.
    pub(super) fn implied_end(&mut self, name: &str, claim: &Claim) -> Result<Option<Expr>> {
        // A helper without arguments may hide the variable.
        let is_fixed = |side: &Expr| {
            side.free_names().iter().all(|it| *it != name && !self.helpers.contains_key(*it))
        };
        let reached = |claim: &Claim| {
            if let Some((divisor, multiple)) = claim.sides(Relation::Divides) {
                let size = Expr::call("abs", [multiple.clone()]);
                return (grows(divisor, name) && is_fixed(multiple))
                    .then(|| (divisor.clone(), size));
            }
            let (left, right) = claim.sides(Relation::Equal)?;
            let rises = |side: &Expr| match side.kind() {
                ExprKind::Sum(terms) => {
                    side.mentions(name) && terms.iter().all(|it| grows(it, name) || is_fixed(it))
                }
                _ => grows(side, name),
            };
            let mut sides = [(left, right), (right, left)].into_iter();
            let (rising, fixed) =
                sides.find(|(it, other)| rises(it) && is_fixed(other) && other.list().is_none())?;
            Some((rising.clone(), fixed.clone()))
        };
        let Some((rising, fixed)) = claim.conjuncts().into_iter().find_map(reached) else {
            return Ok(None);
        };
        let j = self.fresh("k");
        let rising = with_value(&rising, &Expr::named(name, claim.span), &j);
        let values = [("j", &j), ("f", &rising), ("x", &fixed)];
        self.formula("the least j >= 1 such that f >= x", &values).map(Some)
    }
}

/// Whether its form shows that it is positive and strictly rises, as the variable does from 1 on.
fn grows(value: &Expr, name: &str) -> bool {
    let is_above = |part: &Expr, least| part.literal().is_some_and(|it| it.clamped() > least);
    let never_falls = |part: &Expr| is_above(part, 0) || grows(part, name);
    match value.kind() {
        ExprKind::Name(own) => own == name,
        ExprKind::Sum(parts) | ExprKind::Product(parts) => {
            value.mentions(name) && parts.iter().all(never_falls)
        }
        ExprKind::Power { base, exponent } => {
            is_above(base, 1) && grows(exponent, name) || grows(base, name) && never_falls(exponent)
        }
        _ => value.callee() == Some("prime") && value.argument().is_some_and(|it| grows(it, name)),
    }
}
