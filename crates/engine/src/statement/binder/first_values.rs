//! A recurrence with no first value fails at its first term, and asks for one. But an empty sum, or
//! the zeros outside a triangle, would start it at 0, and every term would be 0.

use super::Binder;
use crate::notation::ast::{Definition, Expr, ExprKind, Fold, Guard, Relation};
use crate::notation::with_stack;
use crate::statement::FunctionId;

impl Binder<'_> {
    /// Keeps the rules of such a recurrence from giving the term, or the row, at `first`.
    pub(super) fn require_first_value(&mut self, function: FunctionId, first: i64) {
        let declared = &mut self.functions[function];
        let (name, rules) = (&declared.name, &mut declared.definitions);
        let may_start_itself = |rule: &Definition| {
            let is_sum =
                |part: &Expr| matches!(part.kind(), ExprKind::Fold { .. }) && part.calls(name);
            rule.values.iter().all(|value| declared.arity == 2 || value.exprs().any(is_sum))
        };
        let stays_zero = |rule: &Definition| rule.values.iter().all(|value| vanishes(name, value));
        if rules.iter().all(|rule| may_start_itself(rule) && stays_zero(rule)) {
            for rule in rules {
                let index = rule.left.arguments()[0].clone();
                let first = Expr::number(first, index.span);
                rule.guards.push(Guard::case(index.related(Relation::Greater, first)));
            }
        }
    }
}

/// Whether the value is 0 if all those of the function are.
fn vanishes(name: &str, value: &Expr) -> bool {
    let all = |parts: &[Expr]| parts.iter().all(|part| vanishes(name, part));
    with_stack(|| match value.kind() {
        ExprKind::Call { name: callee, .. } => callee == name,
        ExprKind::Sum(terms) => all(terms),
        ExprKind::Product(factors) => factors.iter().any(|factor| vanishes(name, factor)),
        ExprKind::Negative(part)
        | ExprKind::Mod { value: part, .. }
        | ExprKind::Fold { fold: Fold::Sum, body: part, .. } => vanishes(name, part),
        ExprKind::Power { base, exponent } => {
            exponent.literal().is_some_and(|it| it.sign().is_gt()) && vanishes(name, base)
        }
        _ => false,
    })
}
