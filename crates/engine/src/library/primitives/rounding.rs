//! Rounding, signs, extremes, and the parts of a fraction.

use std::cmp::Ordering;

use arith::failure::{Failure, Result};
use arith::math::Interval;
use arith::num::{Int, Ratio};
use arith::real::Number;

use crate::eval::Call;
use crate::library::machine::{MachineFunction::Inline, Operation};
use crate::library::record::records;
use crate::library::{Bounds, FunctionRecord, Meaning};

records! {
    /// Functions of numbers of any kind.
    Rounding: FunctionRecord;

    Floor {
        names: "floor",
        parameters: "x",
        doc: "The greatest integer that is not above x.",
        examples: "floor(3 - 2*n/3) -> 2, 1, 1, 0, -1, -1, -2, -3; \
            floor(sqrt(5*n)) -> 2, 3, 3, 4, 5, 5, 5, 6",
        meaning: Meaning::Integer(|call| call.floor(0)),
        machine: Inline(Operation::Floor),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some(end.floor().into()))),
    }
    Ceiling {
        names: "ceiling, ceil",
        parameters: "x",
        doc: "The least integer that is not below x.",
        examples: "ceiling(3 - 2*n/3) -> 3, 2, 1, 1, 0, -1, -1, -2",
        meaning: Meaning::Integer(|call| call.number(0)?.ceiling()),
        machine: Inline(Operation::Ceiling),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some(end.ceiling().into()))),
    }
    Round {
        names: "round",
        parameters: "x",
        doc: "The nearest integer. Halves go up.",
        examples: "round(n/2 - 2) -> -1, -1, 0, 0, 1, 1, 2, 2",
        meaning: Meaning::Integer(|call| call.number(0)?.plus(&Ratio::HALF.into())?.floor()),
        machine: Inline(Operation::Round),
        bounds: Bounds::OfNumbers(|x| x[0].rising(|end| Some((end + &Ratio::HALF).floor().into()))),
    }
    Frac {
        names: "frac",
        parameters: "x",
        doc: "x - floor(x).",
        examples: "5*frac(-n/5) -> 4, 3, 2, 1, 0, 4, 3, 2",
        meaning: Meaning::Number(|call| call.number(0)?.modulo(&Number::ONE)),
    }
    Abs {
        names: "abs",
        parameters: "x",
        doc: "The absolute value.",
        examples: "abs(n - 4) -> 3, 2, 1, 0, 1, 2, 3, 4",
        meaning: Meaning::Number(|call| call.number(0)?.abs()),
        machine: Inline(Operation::Abs),
        bounds: Bounds::OfNumbers(|x| x[0].abs()),
    }
    Sign {
        names: "sign, sgn, signum",
        parameters: "x",
        doc: "-1, 0 or 1.",
        examples: "sign(n - 4) -> -1, -1, -1, 0, 1, 1, 1, 1",
        meaning: Meaning::Integer(|call| Ok(Int::Word(call.number(0)?.sign()? as i64))),
    }
    Min {
        names: "min",
        parameters: "x, ...",
        doc: "The least of the numbers, or of a list.",
        examples: "min(n, 9 - n, 3) -> 1, 2, 3, 3, 3, 3, 2, 1",
        meaning: Meaning::Number(|call| extreme(call, Ordering::Less)),
        machine: Inline(Operation::Min),
        bounds: Bounds::OfNumbers(hull),
    }
    Max {
        names: "max",
        parameters: "x, ...",
        doc: "The greatest of the numbers, or of a list.",
        examples: "max(n, 9 - n, 6) -> 8, 7, 6, 6, 6, 6, 7, 8",
        meaning: Meaning::Number(|call| extreme(call, Ordering::Greater)),
        machine: Inline(Operation::Max),
        bounds: Bounds::OfNumbers(hull),
    }
    Numerator {
        names: "numerator, numer",
        parameters: "x",
        doc: "The numerator in lowest terms, which has the sign of x.",
        examples: "numerator(-n/6) -> -1, -1, -1, -2, -5, -1, -7, -4",
        meaning: Meaning::Integer(|call| Ok(fraction(call)?.numerator().clone())),
        phrases: "numerator of",
        keyword: "frac",
    }
    Denominator {
        names: "denominator, denom",
        parameters: "x",
        doc: "The denominator in lowest terms.",
        examples: "denominator(-n/6) -> 6, 3, 2, 3, 6, 1, 6, 3",
        meaning: Meaning::Integer(|call| Ok(fraction(call)?.denominator().clone())),
        phrases: "denominator of",
        keyword: "frac",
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
