//! The parts of a number that take less work than the number: the floor of a root, and the denominator
//! of a Bernoulli number.

use std::cmp::Ordering;

use arith::failure::Result;
use arith::math::arithmetic::divisors;
use arith::num::{Int, Ratio};
use arith::real::{Number, functions};

use super::residues::is_arithmetic;
use super::{Factor, Interpreter, Value, factors};
use crate::statement::{Builtin, Counting, Elementary, Expr, Node};

/// A higher root is found by its logarithm.
const HIGHEST_ROOT: i64 = 64;

/// The numerators of the exponent for which the power is taken before the root.
const HIGHEST_POWER: i64 = 8;

impl Interpreter<'_> {
    /// The floor if `toward` is `Less`, and otherwise the ceiling.
    #[inline]
    pub(super) fn rounded(&self, value: &Number, toward: Ordering) -> Result<Int> {
        match toward {
            Ordering::Less => value.floor_within(self.budget()),
            _ => Ok(-&value.negated()?.floor_within(self.budget())?),
        }
    }

    /// The same if it is written as a root. That of a fraction needs no real number.
    pub(super) fn rounded_root(&mut self, expr: &Expr, toward: Ordering) -> Result<Option<Int>> {
        let Some((base, exponent)) = root_of(expr) else { return Ok(None) };
        let Value::Number(base) = self.value(base)? else { return Ok(None) };
        let Some(radicand) = base.rational().filter(|it| it.sign().is_gt()) else {
            let power = match exponent == Ratio::HALF {
                true => functions::sqrt(&base, self.precision()),
                false => functions::power(&base, &exponent.into(), self.precision()),
            };
            return self.rounded(&power.map_err(|it| it.spanning(expr.span))?, toward).map(Some);
        };
        let power = radicand.pow_within(exponent.numerator(), self.budget())?;
        let whole = self.rounded(&power.into(), toward)?;
        let (degree, excess) = (exponent.denominator().clamped() as u32, i64::from(toward.is_gt()));
        Ok(Some(&(&whole - excess).root_within(degree, self.budget())? + excess))
    }

    /// For a Bernoulli number times integers. By von Staudt and Clausen, B(m) has for an even m > 0
    /// the product of the primes p for which p - 1 divides m.
    pub(super) fn known_denominator(&mut self, expr: &Expr) -> Result<Option<Int>> {
        // They are computed again if this fails.
        let found = bernoulli_among(expr).filter(|_| is_arithmetic(expr));
        let Some((index, others)) = found else { return Ok(None) };
        let mut scale = Int::ONE;
        for Factor { expr, exponent } in others {
            let Some(factor) = self.whole(expr)? else { return Ok(None) };
            scale = scale.times(&factor.pow(&exponent.into())?)?;
        }
        let Some(m @ Int::Small(2..)) = self.whole(index)?.filter(|m| !m.is_odd()) else {
            return Ok(None);
        };
        let mut denominator = Int::ONE;
        for divisor in divisors(&self.factors(&m)?, self.budget())? {
            let prime = &divisor + 1;
            if self.memory.primes.test(&prime)? && !prime.divides(&scale) {
                denominator = denominator.times(&prime)?;
            }
        }
        Ok(Some(denominator))
    }
}

/// The index of a Bernoulli number that is a factor of it, and its other factors, if it has no divisor.
pub(super) fn bernoulli_among(expr: &Expr) -> Option<(&Expr, Vec<Factor<'_>>)> {
    let mut factors = factors(expr);
    let (place, index) =
        factors.iter().enumerate().find_map(|(place, it)| match &it.expr.node {
            Node::Builtin(Builtin::Counting(Counting::Bernoulli), index) => {
                Some((place, &index[0]))
            }
            _ => None,
        })?;
    let fits = factors.remove(place).exponent == 1 && factors.iter().all(|it| it.exponent > 0);
    fits.then_some((index, factors))
}

/// Its base and its exponent, if it is written as a root.
pub(super) fn root_of(expr: &Expr) -> Option<(&Expr, Ratio)> {
    match &expr.node {
        Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
            Some((&inner[0], Ratio::HALF))
        }
        Node::Power(parts) => Some((&parts[0], root_exponent(&parts[1])?)),
        _ => None,
    }
}

/// The p/q that is written there, if it is positive and no integer.
fn root_exponent(expr: &Expr) -> Option<Ratio> {
    let exponent = expr.uses.is_empty().then(|| expr.linear_in(0))??.intercept?;
    let fits = (1..=HIGHEST_POWER).contains(&exponent.numerator().clamped())
        && (2..=HIGHEST_ROOT).contains(&exponent.denominator().clamped());
    fits.then_some(exponent)
}

#[cfg(test)]
mod tests {
    use crate::eval::tests::assert_is_as_if_computed_whole;

    #[test]
    fn a_part_is_that_of_the_whole_number() {
        for (whole, part) in [
            ("sqrt(n^2 + (n mod 3) - [n > 0])", "floor(#) + 1000*ceiling(#)"),
            ("sqrt(n!/7)", "ceiling(#)"),
            ("(n^3 + (n mod 2))^(2/3)", "floor(#) + 10000*ceiling(#)"),
            ("(3^n/(n + 1))^(1/4)", "floor(#) + ceiling(#)"),
            ("Bernoulli(n)", "denominator(#)"),
            ("(n - 6)*Bernoulli(2*n)*(n + 1)", "denominator(#)"),
            ("Bernoulli(n)*(n/5)", "denominator(#)"),
        ] {
            assert_is_as_if_computed_whole(whole, part);
        }
    }
}
