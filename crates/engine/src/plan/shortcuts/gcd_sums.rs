//! Sums such as Sum_{k=1..n} f(gcd(k, n)). Of m members in a row, phi(m/d) have the gcd d with m, and
//! the term at k = d stands for them all (Cesàro).
//!
//! # Complexity
//! One term for each divisor.

use arith::failure::Result;
use arith::num::Int;
use arith::real::Number;

use super::parts::fraction;
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value};
use crate::library::OfIntegers;
use crate::statement::{Builtin, Expr, List, Node, Slots, Statement, Subtree};

/// So many members may be left over after the whole periods, as k = 0 is in 0..n.
const MOST_LEFT_OVER: u64 = 2;

pub struct GcdSum;

/// What the index has its gcds with, if it stands nowhere else.
fn moduli(of: Folding<'_>) -> Option<Vec<&Expr>> {
    let range = of.summed_range()?;
    let slot = range.variable.slot;
    let is_index = move |it: &Expr| it.is_variable(slot);
    let is_fixed = move |it: &Expr| (slot..64).all(|inner| !it.uses.meets(Slots::of(inner)));
    let partner = move |expr| match expr {
        &Expr { node: Node::Builtin(Builtin::Integers(OfIntegers::Gcd), ref pair), .. }
            if let [a, b] = &pair[..] =>
        {
            [(a, b), (b, a)].into_iter().find(|it| is_index(it.0) && is_fixed(it.1)).map(|it| it.1)
        }
        _ => None,
    };
    let mut pending = vec![Subtree::Condition(&range.condition), Subtree::Expr(of.body)];
    let mut found = Vec::new();
    while let Some(part) = pending.pop() {
        match part.as_expr() {
            Some(expr) if is_index(expr) => return None,
            Some(expr) if let Some(modulus) = partner(expr) => found.push(modulus),
            _ => pending.extend(part.children()),
        }
    }
    (!found.is_empty()).then_some(found)
}

impl GcdSum {
    pub fn of(_: &Statement, folding: Folding<'_>) -> Option<Self> {
        // Otherwise the range is seldom a whole period.
        let List::Range { high: Some(high), .. } = &folding.domain.first()?.list else {
            return None;
        };
        moduli(folding)?.iter().all(|modulus| modulus.uses.meets(high.uses)).then_some(Self)
    }
}

/// Each divisor d of m, with phi(m/d).
fn classes(m: i64, interpreter: &mut Interpreter<'_>) -> Result<Vec<(i64, i64)>> {
    let mut classes = vec![(m, 1)];
    for (prime, exponent) in interpreter.factors(&m.into())? {
        let (prime, count) = (prime.clamped(), classes.len());
        for round in 0..exponent {
            let factor = prime - i64::from(round == 0);
            let latest = classes.len() - count;
            classes.extend_from_within(latest..);
            classes[latest + count..].iter_mut().for_each(|it| *it = (it.0 / prime, it.1 * factor));
        }
    }
    Ok(classes)
}

impl Way for GcdSum {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let (range, mut period) = (&of.domain[0], Int::ONE);
        let members = interpreter.members(&range.list)?;
        let (Some((low, _)), Some(count @ 1..)) = (members.small_ends(), members.left()) else {
            return Ok(Outcome::NotNow);
        };
        for modulus in moduli(of).unwrap_or_default() {
            period = period.lcm(&interpreter.integer(modulus)?)?;
        }
        let fits = |m: u64| m <= count && count % m <= MOST_LEFT_OVER;
        let Some(m) = period.small().filter(|&m| m > 0 && fits(m.unsigned_abs())) else {
            return Ok(Outcome::NotNow);
        };
        let (periods, left_over) = (Int::from(count / m.unsigned_abs()), count % m.unsigned_abs());
        let whole = classes(m, interpreter)?.into_iter().map(|(d, size)| (d, &periods * size));
        let single = (0..left_over).map(|place| (low.saturating_add_unsigned(place), Int::ONE));
        let mut total = Number::ZERO;
        for (index, weight) in whole.chain(single) {
            if interpreter.passes(range, Value::small(index))? {
                let Some(term) = fraction(interpreter.value(of.body)?) else {
                    return Ok(Outcome::Never);
                };
                total = total.plus(&term.times(&weight.into())?)?;
            }
        }
        Ok(Outcome::Total(total))
    }

    fn method(&self) -> Option<&'static str> {
        Some("a sum over gcds, with one term for each divisor")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_gives_all, assert_takes_none, gaps};

    #[test]
    fn it_gives_the_sums_over_whole_periods() {
        let sums = [
            "Sum_{k=1..n} n^gcd(k, n)",
            "Sum_{k=0..n} sigma(gcd(n, k))/gcd(k, -n)",
            "Sum_{k=-n..n, gcd(k, n) > 2} (-1)^gcd(k, n)",
            "Sum_{k=5..6*n + 6} gcd(k, 2*n)*gcd(3*n, k)",
            "Sum_{k=1..n} Sum_{j=1..gcd(k, n)} j^2",
        ];
        assert_gives_all(&sums, GcdSum::of);
        assert_eq!(gaps("Sum_{k=1..n} gcd(k, n - 5)", GcdSum::of).unwrap()[..5], [1, 2, 5, 11, 12]);
    }

    #[test]
    fn it_takes_none_that_has_the_index_elsewhere() {
        let sums = [
            "Sum_{k=1..n} k*gcd(k, n)",
            "Sum_{k=1..n} gcd(k, n - k)",
            "Sum_{k=1..n, k odd} gcd(k, n)",
            "Sum_{k=1..n} Sum_{j=1..n} gcd(k, j)",
        ];
        assert_takes_none(&sums, GcdSum::of);
    }
}
