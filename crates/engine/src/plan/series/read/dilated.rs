//! Summands such as k*x^(k^2)*x^k/(1 - x^k)^3: a monomial times f(x^g), where f is the same for
//! every k. Then f is read and expanded once.

use arith::failure::Result;
use arith::num::Int;
use arith::series::graph::Part;

use super::scope::{Key, Scope};
use super::{Binding, Reader};
use crate::notation::with_stack;
use crate::statement::{Builtin, Expr, Node, Slots};

/// The factors each have their exponent, 1 or -1.
pub(super) struct Dilated<'a> {
    key: Key,
    monomials: Vec<(&'a Expr, i64)>,
    /// Those of f.
    factors: Vec<(&'a Expr, i64)>,
    /// The e of each x^e in f.
    exponents: Vec<&'a Expr>,
}

impl<'a> Dilated<'a> {
    /// k has this slot.
    pub fn of(scope: &Scope, slot: usize, body: &'a Expr) -> Option<Self> {
        let operands = match &body.node {
            Node::Product(all) => {
                Vec::from_iter(all.iter().map(|it| (&it.expr, if it.is_inverse { -1 } else { 1 })))
            }
            _ => vec![(body, 1)],
        };
        let is_monomial = |expr: &Expr| !scope.has_series(expr) || exponent(scope, expr).is_some();
        let (monomials, factors): (Vec<_>, Vec<_>) =
            operands.into_iter().partition(|(it, _)| is_monomial(it));
        let mut exponents = Vec::new();
        factors.iter().try_for_each(|(it, _)| find_exponents(scope, slot, it, &mut exponents))?;
        let key = scope.key(body, slot).filter(|_| !exponents.is_empty())?;
        Some(Self { key, monomials, factors, exponents })
    }
}

/// The e of x^e.
fn exponent<'a>(scope: &Scope, expr: &'a Expr) -> Option<&'a Expr> {
    let Node::Power(parts) = &expr.node else { return None };
    let Node::Variable(base) = &parts[0].node else { return None };
    let is_x =
        matches!(scope.bindings.get(base.slot), Some(Binding::Series(x, _)) if x.is_variable());
    (is_x && !scope.has_series(&parts[1])).then_some(&parts[1])
}

/// `None` if x occurs in any other way, or k outside them.
fn find_exponents<'a>(
    scope: &Scope,
    slot: usize,
    expr: &'a Expr,
    found: &mut Vec<&'a Expr>,
) -> Option<()> {
    let parts = match &expr.node {
        _ if !scope.has_series(expr) => return (!expr.uses.meets(Slots::of(slot))).then_some(()),
        _ if let Some(exponent) = exponent(scope, expr) => {
            found.push(exponent);
            Vec::new()
        }
        Node::Power(parts) => Vec::from_iter(&parts[..]),
        Node::Sum(operands) | Node::Product(operands) => {
            Vec::from_iter(operands.iter().map(|it| &it.expr))
        }
        Node::Builtin(Builtin::Elementary(_), arguments) => Vec::from_iter(arguments),
        Node::Solution { argument, .. } => vec![&**argument],
        _ => return None,
    };
    parts.into_iter().try_for_each(|it| with_stack(|| find_exponents(scope, slot, it, found)))
}

impl Reader<'_, '_> {
    pub(super) fn dilated(&mut self, summand: &Dilated<'_>) -> Result<Part> {
        let mut factors = Vec::with_capacity(summand.monomials.len() + 1);
        for &(expr, exponent) in &summand.monomials {
            self.add_factors(expr, exponent, &mut factors)?;
        }
        factors.push((self.function_of_power(summand)?, 1));
        self.build(|graph| graph.product(&factors))
    }

    fn function_of_power(&mut self, summand: &Dilated<'_>) -> Result<Part> {
        let numbers = summand
            .exponents
            .iter()
            .map(|it| Ok(self.interpreter.number(it)?.rational().and_then(|it| it.small())));
        let exponents = numbers.collect::<Result<Option<Vec<_>>>>()?.unwrap_or_default();
        let step = exponents.iter().fold(Int::ZERO, |step, &it| step.gcd(&it.into())).small();
        let key = step.filter(|&step| step > 0).map(|step| {
            ((summand.key.clone(), Vec::from_iter(exponents.iter().map(|it| it / step))), step)
        });
        if let Some((key, step)) = &key
            && let Some((known, own_step)) = self.expander.dilated.get(key)
            && let Some(part) = known.at_power(*own_step, *step)
        {
            return Ok(part);
        }
        let mut factors = Vec::new();
        for &(expr, exponent) in &summand.factors {
            self.add_factors(expr, exponent, &mut factors)?;
        }
        let part = self.build(|graph| graph.product(&factors))?;
        let Some((key, step)) = key.filter(|_| !part.is_polynomial()) else { return Ok(part) };
        let part = self.build(|graph| graph.stored(&part))?;
        self.expander.dilated.insert(key, (part.clone(), step));
        Ok(part)
    }
}
