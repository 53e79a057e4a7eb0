//! Whether an expression is an integer, or real, for all values of the open variables. Many bounds
//! hold only then.

use arith::algebra::Interval;
use arith::failure::Result;
use arith::real::Number;

use super::Open;
use super::algebra::enclosure;
use crate::eval::{Interpreter, Value};
use crate::library::{Bounds, Fact, Meaning};
use crate::statement::*;

impl Interpreter<'_> {
    pub(super) fn are_integers(&mut self, all: Vec<&Expr>, open: &mut Open) -> Result<bool> {
        for expr in all {
            if !self.is_integer(expr, open)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_integer(&mut self, expr: &Expr, open: &mut Open) -> Result<bool> {
        Ok(match &expr.node {
            _ if !expr.uses.meets(open.slots) => {
                matches!(self.value(expr)?, Value::Number(Number::Int(_)))
            }
            Node::Variable(variable) => !open.fractions.meets(Slots::of(variable.slot)),
            Node::Product(factors) if factors.iter().any(|factor| factor.is_inverse) => {
                // The unknowns are integers only where each variable starts at one.
                !expr.uses.meets(open.fractions)
                    && open.values.iter().all(|(slot, value)| {
                        !expr.uses.meets(Slots::of(*slot)) || value.constant.is_integer_valued()
                    })
                    && self.bounds(expr, open)?.is_integer_valued()
            }
            Node::Sum(operands) | Node::Product(operands) => {
                self.are_integers(operands.iter().map(|operand| &operand.expr).collect(), open)?
            }
            Node::Power(parts) => {
                self.are_integers(parts.iter().collect(), open)?
                    && self.bounds(&parts[1], open)?.is_at_least(0)
            }
            Node::Mod(parts) => self.are_integers(parts.iter().collect(), open)?,
            Node::Builtin(builtin, arguments) => {
                matches!(builtin.record().meaning, Meaning::Integer(_))
                    || matches!(builtin.record().bounds, Some(Bounds::OfIntegers(_)))
                        && self.are_integers(arguments.iter().collect(), open)?
            }
            Node::Call(Callee::Reference(_), _) | Node::Length(_) => true,
            _ => false,
        })
    }

    /// For a part of which nothing is known. It is real unless it may come from a root.
    pub(super) fn unbounded(&self, part: Subtree<'_>, open: &Open) -> Interval {
        let is_complex = |expr: &Expr| match &expr.node {
            Node::Variable(Variable { slot, .. }) => {
                open.values.iter().any(|(known, value)| known == slot && !value.constant.is_real())
            }
            _ => false,
        };
        let calls = |expr: &Expr| matches!(expr.node, Node::Call(Callee::Function(_), _));
        let within = || part.walk().filter_map(Subtree::as_expr);
        let rules = self.statement.rules().flat_map(|rule| Subtree::Rule(rule).walk());
        let may_be_complex = within().any(|expr| may_be_imaginary(expr) || is_complex(expr))
            || within().any(calls) && rules.filter_map(Subtree::as_expr).any(may_be_imaginary);
        Interval::unbounded(!may_be_complex)
    }
}

/// Whether this node can make a complex number from real ones.
fn may_be_imaginary(expr: &Expr) -> bool {
    let is_positive = |base: &Expr| base.literal().is_some_and(|base| base.sign().is_gt());
    match &expr.node {
        Node::Number(number) => !enclosure(number).is_real(),
        Node::Builtin(builtin, x) => builtin.has(Fact::ComplexValues) && !x.iter().all(is_positive),
        Node::Power(parts) => parts[1].literal().is_none() && !is_positive(&parts[0]),
        _ => false,
    }
}
