//! Ratios of angles, such as `Pi/arctan(1)`, which no precision could show to be exactly 4.

use arith::failure::Result;
use arith::real::{Number, functions};

use super::{Interpreter, Value};
use crate::statement::{Builtin, Elementary, Expr, Node, Operand};

impl Interpreter<'_> {
    /// The product, if it has as many angles above as below and each is a simple fraction of Pi.
    pub(super) fn ratio_of_angles(&mut self, factors: &[Operand]) -> Result<Option<Value>> {
        if !factors.iter().any(|factor| factor.is_inverse && degree(&factor.expr) != 0)
            || total(factors) != 0
        {
            return Ok(None);
        }
        Ok(self.product_in_turns(factors)?.map(Value::Number))
    }

    fn product_in_turns(&mut self, factors: &[Operand]) -> Result<Option<Number>> {
        let mut product = Number::ONE;
        for Operand { is_inverse, expr } in factors {
            let Some(factor) = self.in_turns(expr)? else { return Ok(None) };
            product = if *is_inverse { product.over(&factor)? } else { product.times(&factor)? };
        }
        Ok(Some(product))
    }

    /// The value with Pi as the unit of angles.
    fn in_turns(&mut self, expr: &Expr) -> Result<Option<Number>> {
        if self.has_series(expr.uses) {
            return Ok(None);
        }
        let (function, arguments) = match &expr.node {
            Node::Product(factors) => return self.product_in_turns(factors),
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
        functions::exact_turns(&angle, holds, self.precision())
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
