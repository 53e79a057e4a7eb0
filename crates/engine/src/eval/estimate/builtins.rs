//! Bounds on the built-in functions.

use arith::math::Interval;
use arith::math::combinatorics::{factorial, fibonacci};
use arith::num::{Int, Ratio};
use arith::series::EXACT;

use super::Estimate;
use crate::statement::*;

/// A growing function is bounded by its value at no larger an argument than this.
const LARGEST_ARGUMENT: i64 = 10_000;

pub(super) fn of_builtin(builtin: Builtin, arguments: &[Estimate]) -> Option<Estimate> {
    use Elementary::*;
    let last = arguments.last()?;
    let (x, point) = (&last.constant, |word| Interval::point(Ratio::whole(word)));
    match builtin {
        Builtin::Elementary(Sqrt) if last.order == EXACT && x.is_at_least(0) => {
            let root = |end: &Ratio, excess: i64| Ratio::from(&end.floor().root(2) + excess);
            Some(Estimate::number(Interval::between(
                x.low().map(|low| root(low, 0)),
                x.high().map(|high| root(high, 1)),
            )))
        }
        Builtin::Elementary(Sqrt) => last.pow(&Estimate::number(Interval::point(Ratio::HALF))),
        Builtin::Elementary(Exp | Cos | Sec | Cosh | Sech) if x.is(0) => {
            last.mapped(true, point(1))
        }
        Builtin::Elementary(Sin | Tan | Sinh | Tanh | Arcsin | Arctan | Arcsinh | Arctanh)
        | Builtin::Series(OfSeries::LambertW)
            if x.is(0) =>
        {
            last.mapped(true, point(0))
        }
        Builtin::Elementary(Log) if x.is(1) => last.mapped(true, point(0)),
        Builtin::Elementary(Exp) if x.is_at_least(0) => {
            last.mapped(true, point(2).pow(x).rising(|end| Some(end.clone())))
        }
        Builtin::Series(OfSeries::Theta) if x.is(0) && arguments[0].constant.is_at_least(3) => {
            last.mapped(true, point(1))
        }
        Builtin::Series(OfSeries::Reversion) => Some(Estimate { constant: point(0), order: 1 }),
        Builtin::Series(_) => None,
        _ if arguments.iter().any(|argument| argument.order != EXACT) => None,
        _ => Some(Estimate::number(of_numbers(
            builtin,
            &Vec::from_iter(arguments.iter().map(|argument| &argument.constant)),
        ))),
    }
}

fn of_numbers(builtin: Builtin, arguments: &[&Interval]) -> Interval {
    use Counting::*;
    let (first, last) = (arguments[0], arguments[arguments.len() - 1]);
    let from = |least: Option<Int>| Interval::between(least.map(Ratio::from), None);
    // The least argument, if it is a natural number.
    let least = last.low().filter(|_| last.is_at_least(0)).map(Ratio::ceiling);
    let small = least.as_ref().map(|least| least.clamped().min(LARGEST_ARGUMENT));
    let excess = || last.minus(first);
    match builtin {
        Builtin::Rounding(Rounding::Floor) => last.rising(|end| Some(end.floor().into())),
        Builtin::Rounding(Rounding::Ceiling) => last.rising(|end| Some(end.ceiling().into())),
        Builtin::Rounding(Rounding::Round) => {
            last.rising(|end| Some((end + &Ratio::HALF).floor().into()))
        }
        Builtin::Rounding(Rounding::Abs) => last.abs(),
        Builtin::Rounding(Rounding::Min | Rounding::Max) => {
            arguments.iter().fold(first.clone(), |hull, next| hull.hull(next))
        }
        Builtin::Counting(Binomial | Stirling1 | Stirling2)
            if first.is_at_least(0) && (last.is_negative() || excess().is_positive()) =>
        {
            Interval::point(Ratio::ZERO)
        }
        Builtin::Counting(Binomial)
            if first.is_at_least(0)
                && let Some(k @ 0..=16) = last.only().and_then(Ratio::word) =>
        {
            let factor = |i| {
                first
                    .minus(&Interval::point(Ratio::whole(i)))
                    .times(&Interval::point(Ratio::whole(i + 1)).inverse())
            };
            (0..k).fold(Interval::point(Ratio::ONE), |product, i| product.times(&factor(i)))
        }
        Builtin::Counting(Pochhammer)
            if first.only().and_then(Ratio::word).is_some_and(|a| a <= 0)
                && first.plus(last).is_positive() =>
        {
            Interval::point(Ratio::ZERO)
        }
        Builtin::Counting(Factorial) => from(small.and_then(|n| factorial(n as u64, 1).ok())),
        Builtin::Counting(Fibonacci | Lucas | Catalan | Bell) => {
            from(small.and_then(|n| Some(fibonacci(n).ok()?.0)))
        }
        Builtin::Integers(OfIntegers::Prime | OfIntegers::NextPrime) => from(least.map(|n| &n + 1)),
        Builtin::Counting(Partitions) | Builtin::Factors(OfFactors::Sigma) => from(least),
        Builtin::Factors(OfFactors::Tau | OfFactors::Phi | OfFactors::Rad | OfFactors::Gpf) => {
            from(Some(Int::ONE))
        }
        _ => Interval::ANY,
    }
}
