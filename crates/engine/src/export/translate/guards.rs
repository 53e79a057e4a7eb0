//! Which arguments reach each rule of a function, so that a test which they all pass is left out.
//!
//! A *simple* test compares a parameter, or its remainder, with a small number. Past `REACH` such
//! tests repeat with `PERIOD`, so a window of arguments stands for them all.

use super::code::Code;
use crate::export::program::{Expression, Factor};

const LARGEST_CONSTANT: u64 = 25;
const REACH: i64 = 2 * LARGEST_CONSTANT as i64 + 1;
const PERIOD: i64 = 120;

/// The arguments in the window that no rule has taken yet.
pub struct OpenArguments<'p> {
    points: Vec<Vec<(&'p str, i64)>>,
}

impl<'p> OpenArguments<'p> {
    /// For one integer, or for a prime and an integer. `None` for any other parameters.
    pub fn new(names: &'p [String], parameters: &[Code], starts_with_prime: bool) -> Option<Self> {
        if parameters.len() != 1 + usize::from(starts_with_prime) {
            return None;
        }
        let mut points = vec![Vec::new()];
        for (place, (name, Code { of, .. })) in names.iter().zip(parameters).enumerate() {
            if !of.is_integer() {
                return None;
            }
            let first =
                of.least.filter(|&it| it > -REACH).map_or(-REACH - PERIOD, |it| it.min(REACH));
            let may_be_prime = |k: i64| k > 1 && [2, 3, 5].iter().all(|&p| k == p || k % p != 0);
            let values = (first..=REACH + PERIOD)
                .filter(|&k| place > 0 || !starts_with_prime || may_be_prime(k));
            let longer = |k| points.iter().map(move |point| [&point[..], &[(&**name, k)]].concat());
            points = values.flat_map(longer).collect();
        }
        Some(Self { points })
    }

    /// Gives a rule the arguments that pass its tests. Returns the tests that some open argument
    /// fails, and the least value of each parameter in the rule, where the first is `lowest` or more.
    pub fn take(
        &mut self,
        tests: Vec<Expression>,
        lowest: Option<i64>,
    ) -> (Vec<Expression>, Vec<Option<i64>>) {
        let mut needed = Expression::conjuncts(tests);
        let verdict = |test: &Expression, point: &[(&str, i64)]| {
            test.value_at(point).filter(|_| is_simple(test)).map(|value| value != 0)
        };
        let points = &mut self.points;
        let arity = points.first().map_or(0, Vec::len);
        needed.retain(|test| arity == 0 || points.iter().any(|it| verdict(test, it) != Some(true)));
        let lowest = lowest.map(|it| it.min(REACH));
        let may_pass = |point: &&Vec<(&str, i64)>| {
            Some(point[0].1) >= lowest && needed.iter().all(|it| verdict(it, point) != Some(false))
        };
        let least = |place: usize| points.iter().filter(may_pass).map(|it| it[place].1).min();
        let leasts = (0..arity).map(|place| least(place).filter(|&it| it > -REACH)).collect();
        points.retain(|point| needed.iter().any(|test| verdict(test, point) != Some(true)));
        (needed, leasts)
    }
}

fn is_simple(test: &Expression) -> bool {
    let is_small = |it: &Expression| {
        let Expression::Number(value) = it else { return false };
        value.small().is_some_and(|value| value.unsigned_abs() <= LARGEST_CONSTANT)
    };
    let is_shifted = |it: &Expression| match it {
        Expression::Sum(terms) => {
            matches!(&terms[..], [(_, Expression::Name(_)), (_, shift)] if is_small(shift))
        }
        other => matches!(other, Expression::Name(_)),
    };
    let is_subject = |it: &Expression| match it {
        Expression::Product(factors) => matches!(
            &factors[..],
            [(_, value), (Factor::Remainder, Expression::Number(modulus))]
                if is_shifted(value) && modulus.small().is_some_and(|m| m > 0 && PERIOD % m == 0)
        ),
        other => is_shifted(other),
    };
    match test {
        Expression::Compare(_, sides) => {
            let [left, right] = &**sides;
            is_subject(left) && is_small(right) || is_small(left) && is_subject(right)
        }
        Expression::Not(claim) => is_simple(claim),
        Expression::Logic(_, claims) => claims.iter().all(is_simple),
        _ => false,
    }
}
