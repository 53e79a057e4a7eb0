//! Long arithmetic is written once, for work that heeds a budget and for work that cannot fail.

use std::convert::Infallible;

use super::Budget;
use crate::failure::{Failure, Result};

/// Work on fewer limbs takes about a millisecond at most, and is not watched.
pub(crate) const WATCHED_FROM: usize = 1024;

/// An operation holds about four copies of its longest number, and leaves as much to the transform.
const BYTES_A_LIMB: usize = 64;

/// A `&Budget`, or [`Unlimited`].
pub trait Limits: Copy {
    type Stop;

    fn failure(stop: Self::Stop) -> Failure;

    /// The work can fail only if it gets a budget.
    fn run(self, work: impl FnOnce(Option<&Budget>) -> Result<()>) -> Result<(), Self::Stop>;

    /// Comes before an operation whose longest number has so many limbs.
    #[inline]
    fn admit(self, limbs: usize) -> Result<(), Self::Stop> {
        self.run(|budget| {
            let Some(budget) = budget.filter(|_| limbs >= WATCHED_FROM) else { return Ok(()) };
            budget.hold("arithmetic on such long numbers", limbs as u64, BYTES_A_LIMB)?;
            budget.check()
        })
    }
}

#[derive(Clone, Copy)]
pub struct Unlimited;

impl Limits for Unlimited {
    type Stop = Infallible;

    fn failure(never: Infallible) -> Failure {
        match never {}
    }

    #[inline(always)]
    fn run(self, work: impl FnOnce(Option<&Budget>) -> Result<()>) -> Result<(), Infallible> {
        let _ = work(None);
        Ok(())
    }
}

impl Limits for &Budget {
    type Stop = Failure;

    fn failure(stop: Failure) -> Failure {
        stop
    }

    #[inline(always)]
    fn run(self, work: impl FnOnce(Option<&Budget>) -> Result<()>) -> Result<()> {
        work(Some(self))
    }
}

/// The result of work that was [`Unlimited`].
#[inline(always)]
pub(crate) fn sure<T>(Ok(value): Result<T, Infallible>) -> T {
    value
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;

    use super::*;
    use crate::context::Context;
    use crate::math::combinatorics::{factorial_within, fibonacci_within};
    use crate::num::{Int, Term};

    /// Each operation on numbers of some thousand limbs.
    fn each(mut test: impl FnMut(&str, &dyn Fn(&Budget) -> Result<Int>)) {
        let power = |base: i64, exponent: i64| Int::Small(base).pow(&exponent.into()).unwrap();
        let (a, b, exponent) = (power(3, 600_000), &power(7, 170_000) + 2, power(5, 200_000));
        test("product", &|it| a.product_within(&b, it));
        test("power", &|it| Int::Small(3).pow_within(&900_000i64.into(), it));
        test("quotient", &|it| Ok(a.div_mod_within(&b, it)?.0));
        test("square root", &|it| a.root_within(2, it));
        test("cube root", &|it| a.root_within(3, it));
        test("gcd", &|it| a.gcd_within(&b, it));
        test("residue", &|it| b.pow_mod_within(&exponent, &power(11, 100), it));
        test("factorial", &|it| factorial_within(60_000, 1, it));
        test("Fibonacci", &|it| Ok(fibonacci_within(1_500_000, it)?.0));
        test("decimal", &|it| Ok(Term::from_int_within(&a, it)?.digits().into()));
    }

    #[test]
    fn long_work_stops_midway() {
        each(|name, work| {
            let budget =
                Budget { context: Context::default().within_steps(4), ..Budget::default() };
            assert!(work(&budget).is_err_and(|it| it.is_cancelled()), "{name}");
        });
    }

    #[test]
    fn long_work_is_refused_by_name_in_little_memory() {
        each(|name, work| {
            let failure = work(&Budget { memory: 100_000, ..Budget::default() }).unwrap_err();
            assert!(failure.is_limit() && format!("{failure:?}").contains("such long"), "{name}");
        });
    }

    /// The memory is enough for the numbers, but not for a whole transform.
    #[test]
    fn a_budget_changes_no_result() {
        let budget = &Budget { memory: 420_000, ..Budget::default() };
        let power = |base: i64, exponent: i64| {
            let power = Int::Small(base).pow_within(&exponent.into(), budget).unwrap();
            assert_eq!(*power.big(), Int::Small(base).big().pow(exponent as u32));
            power
        };
        let (a, b) = (power(-6, 100_001), &power(14, 40_000) + 64);
        assert_eq!(*a.product_within(&b, budget).unwrap().big(), &*a.big() * &*b.big());
        let (quotient, rest) = a.big().div_mod_floor(&b.big());
        assert_eq!(a.div_mod_within(&b, budget).unwrap(), (quotient.into(), rest.into()));
        assert_eq!(a.gcd_within(&b, budget).unwrap(), a.gcd(&b));
        for degree in [2, 3] {
            assert_eq!(*b.root_within(degree, budget).unwrap().big(), b.big().nth_root(degree));
        }
        let printed = Term::from_int_within(&a, &Budget::default()).unwrap().to_string();
        assert_eq!(printed, a.big().to_string());
    }
}
