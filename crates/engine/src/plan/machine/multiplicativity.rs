//! Proves from its form that a sum or a product is a multiplicative or an additive function.

use std::cmp::Ordering;

use super::SieveKind::{self, Additive, DivisorSum, Multiplicative};
use crate::library::machine::MachineFunction;
use crate::statement::*;

/// If a sieve can give a sum or product: its one variable, and how.
pub fn kind_of_fold(expr: &Expr) -> Option<(&Variable, SieveKind)> {
    let Node::Fold(fold, domain, body) = &expr.node else { return None };
    let Selection { variable: p, list: List::Function(function, arguments), condition, .. } =
        domain.first()?
    else {
        return None;
    };
    let Node::Variable(n) = &arguments[0].node else { return None };
    if (0..p.slot).any(|slot| slot != n.slot && expr.uses.meets(Slots::of(slot))) {
        return None;
    }
    match (function, fold, domain.len()) {
        (ListFunction::Divisors, Fold::Sum, _) if is_multiplicative(expr) => {
            Some((n, Multiplicative))
        }
        (ListFunction::Divisors, Fold::Sum, 1) => {
            let parts = [Subtree::Expr(body), Subtree::Condition(condition)];
            parts.into_iter().flat_map(Subtree::walk).all(is_bounded).then_some((n, DivisorSum))
        }
        (ListFunction::PrimeDivisors, Fold::Sum | Fold::Product, 1) if condition.is_trivial() => {
            let kind = if *fold == Fold::Sum { Additive } else { Multiplicative };
            sees_only_its_power(body, n, p).then_some((n, kind))
        }
        _ => None,
    }
}

/// Whether it is safe to compute for numbers that may never be wanted.
fn is_bounded(part: Subtree<'_>) -> bool {
    match part {
        Subtree::Expr(expr) => !matches!(expr.node, Node::Call(..)),
        Subtree::Condition(condition) => !matches!(condition, Condition::Seen { .. }),
        Subtree::List(_) | Subtree::Selection(_) | Subtree::Rule(_) => false,
    }
}

/// Whether n appears only as valuation(n, p).
fn sees_only_its_power(expr: &Expr, n: &Variable, p: &Variable) -> bool {
    let is = |expr: &Expr, variable: &Variable| match &expr.node {
        Node::Variable(found) => found.slot == variable.slot,
        _ => false,
    };
    !expr.uses.meets(Slots::of(n.slot))
        || match &expr.node {
            Node::Builtin(Builtin::Integers(OfIntegers::Valuation), arguments) => {
                is(&arguments[0], n) && is(&arguments[1], p)
            }
            Node::Sum(parts) | Node::Product(parts) => {
                parts.iter().all(|part| sees_only_its_power(&part.expr, n, p))
            }
            Node::Power(parts) => parts.iter().all(|part| sees_only_its_power(part, n, p)),
            Node::Call(_, arguments) => {
                arguments.iter().all(|argument| sees_only_its_power(argument, n, p))
            }
            _ => false,
        }
}

/// Jointly, in all its variables.
fn is_multiplicative(expr: &Expr) -> bool {
    is_monomial(expr)
        || match &expr.node {
            Node::Product(factors) => factors.iter().all(|factor| is_multiplicative(&factor.expr)),
            Node::Power(parts) if parts[0].uses.is_empty() => is_multiplicative_power(parts),
            Node::Power(parts) => is_multiplicative(&parts[0]) && parts[1].literal().is_some(),
            Node::Builtin(Builtin::Rounding(Rounding::Abs), inner) => is_multiplicative(&inner[0]),
            Node::Builtin(builtin, arguments)
                if matches!(builtin.record().machine, Some(MachineFunction::Multiplicative(_))) =>
            {
                arguments.split_last().is_some_and(|(n, subscript)| {
                    is_monomial(n) && subscript.iter().all(|index| index.literal().is_some())
                })
            }
            Node::Fold(Fold::Sum, domain, body) => {
                let is_over_divisors = |step: &Selection| {
                    holds_prime_by_prime(&step.condition)
                        && matches!(&step.list, List::Function(ListFunction::Divisors, n) if is_monomial(&n[0]))
                };
                domain.iter().all(is_over_divisors) && is_multiplicative(body)
            }
            _ => false,
        }
}

/// A constant to an additive power, or (-1)^(m + 1), which is -1 at just the even m.
fn is_multiplicative_power([base, exponent]: &[Expr; 2]) -> bool {
    let base = base.linear_in(0).and_then(|form| form.as_constant().cloned());
    let is_odd = |term: &Operand| term.expr.literal().is_some_and(|it| it.is_odd());
    match (base, &exponent.node) {
        (Some(base), _) if is_additive(exponent) => !base.is_zero(),
        (Some(base), Node::Sum(terms)) if let [a, b] = &terms[..] => {
            base.small() == Some(-1)
                && (is_odd(a) && is_monomial(&b.expr) || is_odd(b) && is_monomial(&a.expr))
        }
        _ => false,
    }
}

fn is_additive(expr: &Expr) -> bool {
    match &expr.node {
        Node::Sum(terms) => terms.iter().all(|term| is_additive(&term.expr)),
        Node::Product(factors) if let [scale, rest] = &factors[..] => {
            scale.expr.literal().is_some()
                && !(scale.is_inverse || rest.is_inverse)
                && is_additive(&rest.expr)
        }
        Node::Builtin(builtin, arguments) if let [n] = &arguments[..] => {
            matches!(builtin.record().machine, Some(MachineFunction::Additive(_))) && is_monomial(n)
        }
        _ => false,
    }
}

/// Whether it holds just when it holds for the variables' powers of each prime.
fn holds_prime_by_prime(condition: &Condition) -> bool {
    let is = |expr: &Expr, value| expr.literal().is_some_and(|it| it.is(value));
    match condition {
        Condition::All(parts) => parts.iter().all(holds_prime_by_prime),
        Condition::Is(Property::Odd | Property::Square | Property::Squarefree, n) => {
            is_monomial(&n[0])
        }
        Condition::Compare(Ordering::Equal, sides) => sides.iter().all(is_monomial),
        Condition::Compare(Ordering::Less, sides) => is(&sides[0], 0) && is_monomial(&sides[1]),
        Condition::Compare(Ordering::Greater, sides) => is(&sides[1], 0) && is_monomial(&sides[0]),
        _ => false,
    }
}

/// Whether its power of each prime depends only on the variables' powers of that prime.
fn is_monomial(expr: &Expr) -> bool {
    match &expr.node {
        Node::Number(number) => number.is(1),
        Node::Variable(_) => true,
        Node::Product(factors) => factors.iter().all(|factor| is_monomial(&factor.expr)),
        Node::Power(parts) => is_monomial(&parts[0]) && parts[1].literal().is_some(),
        Node::Builtin(Builtin::Integers(OfIntegers::Gcd | OfIntegers::Lcm), arguments) => {
            arguments.iter().all(is_monomial)
        }
        _ => false,
    }
}
