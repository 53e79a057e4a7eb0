//! Ratios of angles, such as `Pi/arctan(1)`, which no precision could show to be exactly 4.

use arith::failure::Result;
use arith::real::{Number, functions};

use super::{Interpreter, Value};
use crate::statement::{Builtin, Elementary, Expr, Node, Operand};

impl Interpreter<'_> {
    /// The product, if it has as many angles above as below and each is a simple fraction of Pi.
    pub(super) fn ratio_of_angles(&mut self, factors: &[Operand]) -> Result<Option<Value>> {
        let has_angle_below =
            factors.iter().any(|factor| factor.is_inverse && degree(&factor.expr) != 0);
        if !has_angle_below || total(factors) != 0 {
            return Ok(None);
        }
        // The factors are computed again, which must not happen at every level of a nest.
        let parts = || factors.iter().flat_map(|factor| factor.expr.nodes());
        let is_arc = |part: &Expr| {
            matches!(&part.node, Node::Builtin(_, x) if !x.is_empty()) && degree(part) == 1
        };
        let hides_arc = |part: &Expr| {
            !matches!(part.node, Node::Product(_)) && part.nodes().skip(1).any(is_arc)
        };
        if !parts().any(is_arc) || parts().any(hides_arc) {
            return Ok(None);
        }
        Ok(self.product_in_units_of_pi(factors)?.map(Value::Number))
    }

    fn product_in_units_of_pi(&mut self, factors: &[Operand]) -> Result<Option<Number>> {
        let mut product = Number::ONE;
        for Operand { is_inverse, expr } in factors {
            let Some(factor) = self.in_units_of_pi(expr)? else { return Ok(None) };
            product = if *is_inverse { product.over(&factor)? } else { product.times(&factor)? };
        }
        Ok(Some(product))
    }

    /// The value with Pi as the unit of angles.
    fn in_units_of_pi(&mut self, expr: &Expr) -> Result<Option<Number>> {
        if self.has_series(expr.uses) {
            return Ok(None);
        }
        let (function, arguments) = match &expr.node {
            Node::Product(factors) => return self.product_in_units_of_pi(factors),
            Node::Builtin(Builtin::Elementary(function), arguments) if degree(expr) == 1 => {
                (function, arguments)
            }
            _ => return self.number(expr).map(Some),
        };
        let [argument] = &arguments[..] else { return Ok(Some(Number::ONE)) };
        let (x, angle) = (self.number(argument)?, self.number(expr)?);
        let holds = |[sine, cosine]: [Number; 2]| {
            Ok(match function {
                Elementary::Arcsin => sine.minus(&x)?.is(0),
                Elementary::Arccos => cosine.minus(&x)?.is(0),
                _ => *function == Elementary::Arctan && sine.minus(&cosine.times(&x)?)?.is(0),
            })
        };
        functions::exact_multiple_of_pi(&angle, holds, self.precision())
    }
}

/// How many angles it has as factors, less those that it divides by.
fn degree(expr: &Expr) -> i64 {
    use Elementary::{Arccos, Arcsin, Arctan, Pi};
    match &expr.node {
        Node::Builtin(Builtin::Elementary(Pi | Arcsin | Arccos | Arctan), _) => 1,
        Node::Product(factors) => total(factors),
        _ => 0,
    }
}

fn total(factors: &[Operand]) -> i64 {
    factors.iter().map(|factor| if factor.is_inverse { -1 } else { 1 } * degree(&factor.expr)).sum()
}
