//! Turns an expression in x into parts of a graph.

use arith::math::combinatorics::factorial;
use arith::num::Ratio;

use super::graph::Operation::{Constant, Derivative, Linear, Product, Quotient, X};
use super::graph::{Graph, PartId};
use crate::statement::{Builtin, Counting, Elementary, Expr, Node, Operand};

const DEEPEST_NESTING: usize = 30;

/// A higher power is computed by its differential equation, not by repeated products.
const HIGHEST_MULTIPLIED_POWER: i64 = 12;

impl Graph {
    /// Adds the parts of the series, and returns the one that is the whole.
    pub fn read(&mut self, series: &Expr) -> Option<PartId> {
        self.expr(series, DEEPEST_NESTING)
    }

    fn expr(&mut self, expr: &Expr, depth: usize) -> Option<PartId> {
        let depth = depth.checked_sub(1)?;
        match &expr.node {
            _ if expr.uses.is_empty() => self.add(Constant(constant(expr)?.small()?)),
            Node::Variable(_) => self.add(X),
            Node::Sum(terms) => terms.iter().try_fold(self.add(Constant(0))?, |sum, term| {
                let sign = if term.is_inverse { -1 } else { 1 };
                let term = self.expr(&term.expr, depth)?;
                self.add(Linear([sum, term], [1, sign, 1]))
            }),
            Node::Product(factors) => self.product(factors, depth),
            Node::Power(parts) => {
                let base = self.expr(&parts[0], depth)?;
                self.power(base, &constant(&parts[1])?)
            }
            Node::Builtin(Builtin::Elementary(function), arguments)
                if let [argument] = &arguments[..] =>
            {
                let inner = self.expr(argument, depth)?;
                self.function(*function, inner)
            }
            _ => None,
        }
    }

    /// The constant factors come last, so that x^2/2 has no fraction on the way.
    fn product(&mut self, factors: &[Operand], depth: usize) -> Option<PartId> {
        let (mut scale, mut product) = (Ratio::ONE, None);
        for Operand { is_inverse, expr } in factors {
            match (constant(expr), *is_inverse) {
                (Some(value), false) => scale = &scale * &value,
                (Some(value), true) => scale = scale.over(&value).ok()?,
                (None, false) if product.is_none() => product = Some(self.expr(expr, depth)?),
                (None, is_inverse) => {
                    let so_far = product.or_else(|| self.add(Constant(1)))?;
                    let pair = [so_far, self.expr(expr, depth)?];
                    let operation = if is_inverse { Quotient(pair) } else { Product(pair) };
                    product = Some(self.add(operation)?);
                }
            }
        }
        self.scaled(product?, &scale)
    }

    fn scaled(&mut self, part: PartId, factor: &Ratio) -> Option<PartId> {
        if *factor == Ratio::ONE {
            return Some(part);
        }
        let (top, bottom) = (factor.numerator().small()?, factor.denominator().small()?);
        self.add(Linear([part; 2], [top, 0, bottom]))
    }

    /// The derivative of a part, if its constant term is `start`.
    fn derivative(&mut self, part: PartId, start: i64) -> Option<PartId> {
        self.term(part, 0).filter(|constant| constant.is(start))?;
        self.add(Derivative(part))
    }

    fn power(&mut self, base: PartId, exponent: &Ratio) -> Option<PartId> {
        if let Some(times @ 1..=HIGHEST_MULTIPLIED_POWER) = exponent.small() {
            return (1..times).try_fold(base, |power, _| self.add(Product([power, base])));
        }
        // g = f^e has g' = e*f'*g/f.
        let derivative = self.derivative(base, 1)?;
        self.solve(1, |graph, power| {
            let product = graph.add(Product([derivative, power]))?;
            let quotient = graph.add(Quotient([product, base]))?;
            graph.scaled(quotient, exponent)
        })
    }

    fn function(&mut self, function: Elementary, inner: PartId) -> Option<PartId> {
        use Elementary::{Cos, Cosh, Exp, Log, Sec, Sech, Sin, Sinh, Sqrt, Tan, Tanh};
        if function == Sqrt {
            return self.power(inner, &Ratio::HALF);
        }
        let derivative = self.derivative(inner, (function == Log).into())?;
        let sign = match function {
            Exp => return self.solve(1, |graph, exp| graph.add(Product([derivative, exp]))),
            Log => return self.solve(0, |graph, _| graph.add(Quotient([derivative, inner]))),
            Sin | Cos | Tan | Sec => -1,
            Sinh | Cosh | Tanh | Sech => 1,
            _ => return None,
        };
        // sin(f)' = f'*cos(f) and cos(f)' = -f'*sin(f); the hyperbolic pair has no minus sign.
        let mut sine = 0;
        let cosine = self.solve(1, |graph, cosine| {
            sine = graph.solve(0, |graph, _| graph.add(Product([derivative, cosine])))?;
            let product = graph.add(Product([derivative, sine]))?;
            graph.scaled(product, &Ratio::whole(sign))
        })?;
        match function {
            Sin | Sinh => Some(sine),
            Cos | Cosh => Some(cosine),
            Tan | Tanh => self.add(Quotient([sine, cosine])),
            Sec | Sech => self.add(Constant(1)).and_then(|one| self.add(Quotient([one, cosine]))),
            _ => None,
        }
    }
}

/// The value of a fraction that is written out, such as -2/3!.
fn constant(expr: &Expr) -> Option<Ratio> {
    match &expr.node {
        Node::Number(number) => number.rational(),
        Node::Sum(terms) if let [Operand { is_inverse: true, expr }] = &terms[..] => {
            Some(-&constant(expr)?)
        }
        Node::Product(factors) => factors.iter().try_fold(Ratio::ONE, |product, factor| {
            let value = constant(&factor.expr)?;
            if factor.is_inverse { product.over(&value).ok() } else { Some(&product * &value) }
        }),
        Node::Builtin(Builtin::Counting(Counting::Factorial), n) => {
            // 20! is the last that fits in an `i64`.
            factorial(n[0].literal()?.to_u64().filter(|&n| n <= 20)?, 1).ok().map(Ratio::from)
        }
        _ => None,
    }
}
