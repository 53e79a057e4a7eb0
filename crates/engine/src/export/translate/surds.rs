//! Real numbers that are exact in a quadratic field, and so need no care for precision.

use arith::num::Int;

use crate::export::program::{Callee, Expression, Factor, Mark, Operation};
use crate::notation::with_stack;

/// The same value with its square roots exact, if they are all of one integer, and the rest is
/// arithmetic.
pub fn as_quadratic(value: &Expression) -> Option<Expression> {
    let mut radicand = None;
    exactly(value, &mut radicand).filter(|_| radicand.is_some())
}

fn exactly(value: &Expression, radicand: &mut Option<Int>) -> Option<Expression> {
    use Expression::*;
    with_stack(|| match value {
        // A variable never holds a real number.
        Number(_) | Name(_) | Factorial(_) => Some(value.clone()),
        Call(Callee::Operation(Operation::SquareRoot), arguments) => {
            let [Number(square)] = &arguments[..] else { return None };
            let square = square.integer().filter(|it| !it.is_negative())?;
            let fits = square.exact_root(2).is_none()
                && radicand.get_or_insert_with(|| square.clone()) == square;
            fits.then(|| Expression::call(Operation::QuadraticRoot, arguments.clone()))
        }
        Sum(terms) => {
            let each = terms.iter().map(|(sign, term)| Some((*sign, exactly(term, radicand)?)));
            each.collect::<Option<_>>().map(Sum)
        }
        Product(factors) if factors.iter().all(|(role, _)| *role != Factor::Remainder) => {
            let each = factors.iter().map(|(role, it)| Some((*role, exactly(it, radicand)?)));
            each.collect::<Option<_>>().map(Product)
        }
        Power(pair) => Some(Power([exactly(&pair[0], radicand)?, pair[1].clone()].into())),
        Marked(Mark::Fraction, base) => Some(exactly(base, radicand)?.marked(Mark::Fraction)),
        Marked(Mark::Whole, _) => Some(value.clone()),
        _ => None,
    })
}
