//! Sums, products and powers.

use arith::failure::Result;
use arith::series::graph::{Part, declined};

use super::{Binding, Reader};
use crate::notation::with_stack;
use crate::plan::series::etas::Factors;
use crate::statement::{Expr, Fold, Node, Operand, Slots, Subtree};

impl Reader<'_, '_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Part> {
        if !self.scope.has_series(expr) {
            return self.expander.graph.constant(self.interpreter.number(expr)?.into());
        }
        if let Node::Variable(variable) = &expr.node
            && let Some(Binding::Series(part, _)) = self.scope.bindings.get(variable.slot)
        {
            return Ok(part.clone());
        }
        let count = self.scope.bindings.len();
        let is_changing = matches!(self.scope.bindings.last(), Some(Binding::Value(_)))
            && expr.uses.meets(Slots::of(count - 1));
        let key = (!is_changing).then(|| self.scope.key(expr, count)).flatten();
        if let Some(known) = key.as_ref().and_then(|key| self.expander.shared.get(key)) {
            return Ok(known.clone());
        }
        let part = with_stack(|| self.compound(expr))?;
        self.scope.bindings.truncate(count);
        self.expander.shared.extend(key.map(|key| (key, part.clone())));
        Ok(part)
    }

    fn compound(&mut self, expr: &Expr) -> Result<Part> {
        match &expr.node {
            Node::Sum(terms) => {
                let terms = terms.iter().map(|Operand { is_inverse, expr }| {
                    let term = self.expression(expr)?;
                    Ok(if *is_inverse { term.negated()? } else { term })
                });
                let terms = terms.collect::<Result<_>>()?;
                Ok(self.expander.graph.sum(terms)?)
            }
            Node::Product(_) | Node::Fold(Fold::Product, ..) => self.times(Part::ONE, expr, false),
            Node::Power(parts) => self.power(parts),
            Node::If(condition, parts) => {
                self.scope.require_numbers(Subtree::Condition(condition))?;
                let holds = self.interpreter.holds(condition)?;
                self.expression(&parts[usize::from(!holds)])
            }
            Node::Fold(Fold::Sum, ..) => self.fold(expr, false),
            Node::Builtin(builtin, arguments) => self.builtin(expr, *builtin, arguments),
            Node::Call(callee, arguments) => self.call(expr, *callee, arguments),
            Node::Solution { function, derivatives, argument } => {
                let (mut outer, inner) = (self.solution(*function)?, self.expression(argument)?);
                for _ in 0..*derivatives {
                    outer = self.build(|graph| graph.derivative(&outer))?;
                }
                self.build(|graph| graph.composed(&outer, &inner))
            }
            _ => self.interpreted(expr, 1),
        }
    }

    fn power(&mut self, [base, exponent]: &[Expr; 2]) -> Result<Part> {
        let base = self.expression(base)?;
        if !self.scope.has_series(exponent) {
            let exponent = self.interpreter.number(exponent)?.rational().ok_or_else(declined)?;
            return self.build(|graph| match exponent.small() {
                Some(whole @ 2..) if base.degree().is_none() => {
                    graph.product(&[(base.clone(), whole)])
                }
                _ => graph.power(&base, &exponent),
            });
        }
        let exponent = self.expression(exponent)?;
        self.build(|graph| {
            let log = graph.log(&base)?;
            let product = graph.times(&log, &exponent)?;
            graph.exp(&product)
        })
    }

    /// A part times an expression, or over it.
    pub(super) fn times(&mut self, part: Part, expr: &Expr, divides: bool) -> Result<Part> {
        let mut factors = vec![(part, 1)];
        self.add_factors(expr, if divides { -1 } else { 1 }, &mut factors)?;
        self.build(|graph| graph.product(&factors))
    }

    /// One of the members of a sum.
    pub(super) fn summand(&mut self, expr: &Expr) -> Result<Part> {
        if !matches!(expr.node, Node::Product(_)) {
            return self.expression(expr);
        }
        let mut factors = Vec::new();
        self.add_factors(expr, 1, &mut factors)?;
        self.build(|graph| graph.summand(factors.clone()))
    }

    fn etas(&self, product: &Expr) -> Option<Factors> {
        let is_plain =
            matches!(&self.scope.bindings[..], [Binding::Series(x, _)] if x.is_variable());
        is_plain.then(|| Factors::of(product))?
    }

    /// Takes `expr^exponent` apart, so that the graph can choose the order of work.
    pub(super) fn add_factors(
        &mut self,
        expr: &Expr,
        exponent: i64,
        factors: &mut Vec<(Part, i64)>,
    ) -> Result<()> {
        let factor = match &expr.node {
            _ if !self.scope.has_series(expr) => (self.expression(expr)?, exponent),
            // A divisor of a divisor must not be 0, so it does not simply become a factor.
            Node::Product(operands) if exponent > 0 || operands.iter().all(|it| !it.is_inverse) => {
                return operands.iter().try_for_each(|Operand { is_inverse, expr }| {
                    let exponent = if *is_inverse { -exponent } else { exponent };
                    with_stack(|| self.add_factors(expr, exponent, factors))
                });
            }
            Node::Power(parts) if !self.scope.has_series(&parts[1]) => {
                let own = self.interpreter.number(&parts[1])?.rational().ok_or_else(declined)?;
                let base = self.expression(&parts[0])?;
                match own.small().and_then(|own| own.checked_mul(exponent)) {
                    Some(whole) if whole != i64::MIN && (exponent > 0 || whole < 0) => {
                        (base, whole)
                    }
                    _ => (self.build(|graph| graph.power(&base, &own))?, exponent),
                }
            }
            Node::Fold(Fold::Product, ..) if let Some(etas) = self.etas(expr) => {
                for (scale, times) in etas.exponents {
                    let times = i64::from(times).checked_mul(exponent).ok_or_else(declined)?;
                    factors.push((self.expander.graph.euler_function(scale)?, times));
                }
                return Ok(());
            }
            Node::Fold(Fold::Product, ..) => (self.fold(expr, exponent < 0)?, exponent.abs()),
            _ => (self.expression(expr)?, exponent),
        };
        factors.push(factor);
        Ok(())
    }
}
