//! An expression as a polynomial.

use arith::algebra::RationalPolynomial;

use crate::notation::with_stack;
use crate::statement::{Builtin, Expr, Node, Rounding};

/// `leaf` reads the variables, and whatever else is no arithmetic. `None` unless it is written as a
/// polynomial, and so has a value wherever its leaves do.
fn polynomial_of(
    expr: &Expr,
    leaf: &dyn Fn(&Expr) -> Option<RationalPolynomial>,
) -> Option<RationalPolynomial> {
    let of = |part: &Expr| with_stack(|| polynomial_of(part, leaf));
    match &expr.node {
        Node::Number(number) => number.rational().as_ref().map(RationalPolynomial::constant),
        Node::Sum(terms) => terms.iter().try_fold(RationalPolynomial::whole(0), |sum, term| {
            let next = of(&term.expr)?;
            Some(if term.is_inverse { sum.minus(&next) } else { sum.plus(&next) })
        }),
        Node::Product(factors) => {
            factors.iter().try_fold(RationalPolynomial::whole(1), |product, factor| {
                let next = of(&factor.expr)?;
                match factor.is_inverse {
                    true => Some(product.scaled(&next.as_constant()?.inverse().ok()?)),
                    false => product.times(&next),
                }
            })
        }
        Node::Power(parts) => of(&parts[0])?.pow(parts[1].literal()?.to_u64()?),
        _ => leaf(expr),
    }
}

/// Of an expression that is linear in integers. `number` takes a slot to its variable.
pub fn linear_of(
    expr: &Expr,
    number: &dyn Fn(usize) -> Option<usize>,
) -> Option<RationalPolynomial> {
    let leaf = |leaf: &Expr| match &leaf.node {
        Node::Variable(variable) => RationalPolynomial::variable(number(variable.slot)?),
        Node::Builtin(Builtin::Rounding(Rounding::Floor | Rounding::Ceiling), inner) => {
            linear_of(inner.first()?, number).filter(|it| it.denominator().is(1))
        }
        _ => None,
    };
    polynomial_of(expr, &leaf).filter(|it| it.degree() <= 1)
}

/// Of an expression whose only variable has this value.
pub fn polynomial_at(expr: &Expr, variable: &RationalPolynomial) -> Option<RationalPolynomial> {
    polynomial_of(expr, &|leaf| matches!(leaf.node, Node::Variable(_)).then(|| variable.clone()))
}
