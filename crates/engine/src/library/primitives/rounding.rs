//! Rounding, signs, extremes, and the parts of a fraction.

use std::cmp::Ordering;

use arith::algebra::Interval;
use arith::failure::{Failure, Result};
use arith::num::{Int, Ratio};
use arith::real::{Number, analysis};

use crate::eval::Call;
use crate::export::{self, Code, Expression, Translation, Type, at_least, gp};
use crate::library::machine::{MachineFunction::Inline, Operation};
use crate::library::record::records;
use crate::library::{Bounds, Builtin, Elementary, FunctionRecord, Meaning};

records! {
    /// Functions of numbers of any kind.
    Rounding: FunctionRecord;

    Floor {
        names: "floor",
        parameters: "x",
        doc: "The greatest integer that is not above x.",
        examples: "floor(3 - 2*n/3) -> 2, 1, 1, 0, -1, -1, -2, -3; \
            floor(sqrt(5*n)) -> 2, 3, 3, 4, 5, 5, 5, 6",
        meaning: Meaning::Integer(|call| call.rounded(0, Ordering::Less)),
        machine: Inline(Operation::Floor),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some(end.floor().into()))),
        analytic: |call| call.apply(analysis::Operation::Floor),
        export: export_floor,
    }
    Ceiling {
        names: "ceiling, ceil",
        parameters: "x",
        doc: "The least integer that is not below x.",
        examples: "ceiling(3 - 2*n/3) -> 3, 2, 1, 1, 0, -1, -1, -2",
        meaning: Meaning::Integer(|call| call.rounded(0, Ordering::Greater)),
        machine: Inline(Operation::Ceiling),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some(end.ceiling().into()))),
        analytic: |call| call.function(0)?.negated()?.apply(analysis::Operation::Floor)?.negated(),
        export: |call| Ok(call.number(0)?.rounded(export::Operation::Ceiling)),
    }
    Round {
        names: "round",
        parameters: "x",
        doc: "The nearest integer. Halves go up.",
        examples: "round(n/2 - 2) -> -1, -1, 0, 0, 1, 1, 2, 2",
        meaning: Meaning::Integer(|call| call.number(0)?.plus(&Ratio::HALF.into())?.floor()),
        machine: Inline(Operation::Round),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some((end + &Ratio::HALF).floor().into()))),
        export: |call| {
            let x = call.number(0)?;
            if !x.of.is_real() {
                return Ok(x.rounded(export::Operation::Round));
            }
            let raised = x.expression + Expression::Number(Ratio::HALF);
            Ok(Code::new(raised, Type::inexact(&x.of)).rounded(export::Operation::Floor))
        },
    }
    Frac {
        names: "frac",
        parameters: "x",
        doc: "x - floor(x).",
        examples: "5*frac(-n/5) -> 4, 3, 2, 1, 0, 4, 3, 2",
        meaning: Meaning::Number(|call| call.number(0)?.modulo(&Number::ONE)),
        analytic: |call| call.function(0).and_then(|x| x.modulo(&x.small(1))),
        export: |call| {
            let x = call.number(0)?;
            let of = not_negative(&x.of);
            if !x.of.is_real() {
                return Ok(Code::call(gp("frac").py("($0 % 1)"), [x], of));
            }
            Ok(Code::new(x.expression.clone() - x.rounded(export::Operation::Floor).expression, of))
        },
    }
    Abs {
        names: "abs",
        parameters: "x",
        doc: "The absolute value.",
        examples: "abs(n - 4) -> 3, 2, 1, 0, 1, 2, 3, 4",
        meaning: Meaning::Number(|call| call.number(0)?.abs()),
        machine: Inline(Operation::Abs),
        bounds: Bounds::OfNumbers(|x| x[0].abs()),
        analytic: |call| call.apply(analysis::Operation::Abs),
        export: |call| {
            let x = call.number(0)?;
            let of = not_negative(&x.of);
            Ok(Code::call(export::Operation::Abs, [x], of))
        },
    }
    Sign {
        names: "sign, sgn, signum",
        parameters: "x",
        doc: "-1, 0 or 1.",
        examples: "sign(n - 4) -> -1, -1, -1, 0, 1, 1, 1, 1",
        meaning: Meaning::Integer(|call| Ok(Int::Small(call.number(0)?.sign()? as i64))),
        export: |call| Ok(Code::call(gp("sign").py("int(sign($))"), [call.number(0)?.decided()], at_least(-1))),
    }
    Min {
        names: "min",
        parameters: "x, ...",
        doc: "The least of the numbers, or of a list.",
        examples: "min(n, 9 - n, 3) -> 1, 2, 3, 3, 3, 3, 2, 1",
        meaning: Meaning::Number(|call| extreme(call, Ordering::Less)),
        machine: Inline(Operation::Min),
        bounds: Bounds::OfNumbers(hull),
        export: |call| export_extreme(call, Ordering::Less),
    }
    Max {
        names: "max",
        parameters: "x, ...",
        doc: "The greatest of the numbers, or of a list.",
        examples: "max(n, 9 - n, 6) -> 8, 7, 6, 6, 6, 6, 7, 8",
        meaning: Meaning::Number(|call| extreme(call, Ordering::Greater)),
        machine: Inline(Operation::Max),
        bounds: Bounds::OfNumbers(hull),
        export: |call| export_extreme(call, Ordering::Greater),
    }
    Numerator {
        names: "numerator, numer",
        parameters: "x",
        doc: "The numerator in lowest terms, which has the sign of x.",
        examples: "numerator(-n/6) -> -1, -1, -1, -2, -5, -1, -7, -4",
        meaning: Meaning::Integer(|call| Ok(fraction(call)?.numerator().clone())),
        phrases: "numerator of",
        keyword: "frac",
        export: |call| Ok(Code::call(gp("numerator").py("S($).p"), [call.exact(0)?], Type::default())),
    }
    Denominator {
        names: "denominator, denom",
        parameters: "x",
        doc: "The denominator in lowest terms.",
        examples: "denominator(-n/6) -> 6, 3, 2, 3, 6, 1, 6, 3",
        meaning: Meaning::Integer(|call| call.denominator(0, |call| Ok(fraction(call)?.denominator().clone()))),
        phrases: "denominator of",
        keyword: "frac",
        export: |call| Ok(Code::call(gp("denominator").py("S($).q"), [call.exact(0)?], at_least(1))),
    }
}

fn extreme(call: &mut Call, toward: Ordering) -> Result<Number> {
    call.positions().skip(1).try_fold(call.number(0)?, |best, position| {
        let next = call.number(position)?;
        Ok(if next.compare(&best)? == toward { next } else { best })
    })
}

fn hull(arguments: &[Interval]) -> Interval {
    arguments.iter().fold(arguments[0].clone(), |hull, next| hull.hull(next))
}

fn fraction(call: &mut Call) -> Result<Ratio> {
    let x = call.number(0)?;
    x.rational().ok_or_else(|| Failure::unable(format!("{x} is not known to be a fraction")))
}

/// The floor of a square root or a logarithm of integers is computed in integers.
fn export_floor(call: &mut export::Call) -> Translation {
    for (inner, floor) in [
        (Elementary::Sqrt, export::Operation::IntegerSquareRoot),
        (Elementary::LogToBase, export::Operation::IntegerLog),
    ] {
        if let Some(arguments) = call.numbers_within(Builtin::Elementary(inner))?
            && arguments.iter().all(|it| it.of.is_integer())
        {
            return Ok(Code::call(floor, arguments.into_iter().rev(), at_least(0)));
        }
    }
    Ok(call.number(0)?.rounded(export::Operation::Floor))
}

fn export_extreme(call: &mut export::Call, toward: Ordering) -> Translation {
    let mut all = call.numbers()?;
    if all.len() == 1 {
        return Ok(all.remove(0));
    }
    let of = all.iter().fold(all[0].of.clone(), |of, next| of.or(&next.of));
    Ok(Code::new(
        Expression::Extreme(toward, all.into_iter().map(|it| it.expression).collect()),
        of,
    ))
}

fn not_negative(of: &Type) -> Type {
    Type { least: Some(0), at_zero: None, ..of.clone() }
}
