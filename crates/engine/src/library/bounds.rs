//! What a record can prove of its values, given what is known of its arguments. Every rule has to
//! be sound, since bounds decide where an infinite sum stops.

use arith::algebra::Interval;
use arith::num::{Int, Ratio};

use crate::eval::Estimate;

/// A growing function is bounded by its value at no larger an argument than this.
const LARGEST_ARGUMENT: i64 = 10_000;

#[derive(Clone, Copy)]
pub enum Bounds {
    /// The value, or each member of the list, is never below this.
    AtLeast(i64),
    /// Applies if every argument is a number.
    OfNumbers(fn(&[Interval]) -> Interval),
    /// Applies if every argument is known to be an integer, and the value is then one too. At fractions, factorials and binomial
    /// coefficients neither grow nor vanish as they do at integers.
    OfIntegers(fn(&[Interval]) -> Interval),
    /// The function is analytic at `at`, and has this value there.
    Analytic { at: i64, value: i64 },
    /// Of numbers or series. `None` proves nothing.
    OfSeries(fn(&[Estimate]) -> Option<Estimate>),
}

pub(super) fn point(value: i64) -> Interval {
    Interval::point(Ratio::whole(value))
}

/// For a function that is at least `bound(n)` at every integer from n >= 0 on.
pub(super) fn growing(argument: &Interval, bound: fn(Int) -> Option<Int>) -> Interval {
    let least = argument.low().filter(|_| argument.is_at_least(0)).map(Ratio::ceiling);
    Interval::between(least.and_then(bound).map(Ratio::from), None)
}

/// For a `bound` of `growing` that is costly to compute.
pub(super) fn capped(n: &Int) -> i64 {
    n.clamped().min(LARGEST_ARGUMENT)
}
