//! A product, taken apart.

use arith::num::Int;

use crate::statement::{Expr, Node};

/// A higher power is one factor.
const HIGHEST_EXPONENT: i64 = 64;

#[derive(Clone, Copy)]
pub struct Factor<'a> {
    pub expr: &'a Expr,
    /// Negative in a divisor, and never 0.
    pub exponent: i64,
}

/// With inner products and written powers taken apart. A divisor within a divisor stays whole, since
/// it must not be 0.
pub fn factors(expr: &Expr) -> Vec<Factor<'_>> {
    let (mut pending, mut factors) = (vec![Factor { expr, exponent: 1 }], Vec::new());
    while let Some(Factor { expr, exponent }) = pending.pop() {
        match &expr.node {
            Node::Product(parts) if exponent > 0 || parts.iter().all(|it| !it.is_inverse) => {
                pending.extend(parts.iter().rev().map(|part| Factor {
                    expr: &part.expr,
                    exponent: if part.is_inverse { -exponent } else { exponent },
                }));
            }
            Node::Power(parts)
                if let Some(&Int::Small(times @ 1..=HIGHEST_EXPONENT)) = parts[1].literal()
                    && exponent.abs() * times <= HIGHEST_EXPONENT =>
            {
                pending.push(Factor { expr: &parts[0], exponent: exponent * times });
            }
            _ => factors.push(Factor { expr, exponent }),
        }
    }
    factors
}
