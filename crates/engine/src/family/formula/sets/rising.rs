//! Forms that never fall as a variable rises. The least value in a region is then the one at its
//! corner, which is far cheaper than an estimate.

use arith::real::Number;

use crate::statement::{Builtin, Elementary, Expr, List, Node, Rounding, Selection};

/// Whether each variable has a low end, and neither those nor the form can fall as any variable rises.
pub fn is_rising(domain: &[Selection], form: &Expr) -> bool {
    let least = domain.iter().try_fold(Vec::new(), |mut least, selection| {
        let List::Range { low: Some(low), .. } = &selection.list else { return None };
        least.push(least_value(low, &least)?);
        Some(least)
    });
    least.is_some_and(|least| least_value(form, &least).is_some())
}

/// A lower bound, given those of the variables. `None` if the expression may fall as one rises.
fn least_value(expr: &Expr, variables: &[i64]) -> Option<i64> {
    let least = |expr| least_value(expr, variables);
    let natural = |expr| least(expr).filter(|&least| least >= 0);
    match &expr.node {
        Node::Number(number @ (Number::Int(_) | Number::Ratio(_))) => number.floor().ok()?.small(),
        Node::Variable(variable) => variables.get(variable.slot).copied(),
        Node::Sum(terms) => terms.iter().try_fold(0i64, |sum, term| match term.is_inverse {
            true => sum.checked_sub(term.expr.literal()?.small()?),
            false => sum.checked_add(least(&term.expr)?),
        }),
        Node::Product(factors) => {
            factors.iter().try_fold(1i64, |product, factor| match factor.is_inverse {
                true => Some(product / factor.expr.literal()?.small().filter(|&it| it > 0)?),
                false => Some(product.saturating_mul(natural(&factor.expr)?)),
            })
        }
        Node::Power(parts) => match (natural(&parts[0])?, natural(&parts[1])?) {
            (0, _) => parts[1].literal().map(|_| 0),
            (base, exponent) => Some(base.saturating_pow(exponent.min(64) as u32)),
        },
        Node::Builtin(Builtin::Rounding(Rounding::Floor | Rounding::Ceiling), inner) => {
            least(inner.first().filter(|_| inner.len() == 1)?)
        }
        Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
            natural(&inner[0]).map(i64::isqrt)
        }
        _ => None,
    }
}
