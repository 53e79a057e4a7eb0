//! Reads an expression as a multiple of one variable, plus something that does not depend on it.

use crate::statement::{Expr, Node, Operand, Slots};

/// The coefficient of the variable, if the expression is linear in it.
pub fn slope(expr: &Expr, slot: usize) -> Option<i64> {
    let uses = |expr: &Expr| expr.uses.meets(Slots::of(slot));
    match &expr.node {
        _ if !uses(expr) => Some(0),
        Node::Variable(_) => Some(1),
        Node::Sum(terms) => signed_sum(terms, |term| slope(term, slot)),
        Node::Product(factors)
            if factors.iter().filter(|factor| uses(&factor.expr)).count() == 1 =>
        {
            factors.iter().try_fold(1i64, |product, factor| {
                let part = if uses(&factor.expr) {
                    slope(&factor.expr, slot)?
                } else {
                    factor.expr.literal()?.word()?
                };
                product.checked_mul(part).filter(|_| !factor.is_inverse)
            })
        }
        _ => None,
    }
}

/// The c of `variable + c`.
pub fn offset_from(expr: &Expr, slot: usize) -> Option<i64> {
    constant_term(expr, slot).filter(|_| slope(expr, slot) == Some(1))
}

/// Of a sum that has only the variable and integers.
fn constant_term(expr: &Expr, slot: usize) -> Option<i64> {
    match &expr.node {
        Node::Variable(variable) => (variable.slot == slot).then_some(0),
        Node::Sum(terms) => signed_sum(terms, |term| constant_term(term, slot)),
        _ => expr.literal()?.word(),
    }
}

fn signed_sum(terms: &[Operand], value: impl Fn(&Expr) -> Option<i64>) -> Option<i64> {
    terms.iter().try_fold(0i64, |sum, term| {
        let sign = if term.is_inverse { -1 } else { 1 };
        sum.checked_add(value(&term.expr)?.checked_mul(sign)?)
    })
}
