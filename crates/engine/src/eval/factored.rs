//! A long product of factorials, binomial coefficients and powers, by its prime factors. They come
//! from its parts, and the product itself is never computed.

use std::collections::BTreeMap;

use arith::failure::Result;
use arith::math::arithmetic::valuation;
use arith::math::{Factors, primes_up_to, residues};
use arith::num::{Int, ToIndex};
use arith::real::Number;

use super::residues::is_arithmetic;
use super::{Factor, Interpreter, Value, factors};
use crate::notation::with_stack;
use crate::statement::{Builtin, Counting, Expr, Node};

/// The primes of a larger factorial are not listed.
const LARGEST_FACTORIAL: i64 = 1 << 22;

/// A gcd with a larger number is not worth factoring that.
const LARGEST_FACTORED: i64 = 1 << 32;

/// Exponents and the number of parts stay below these, so that their sums cannot overflow.
const HIGHEST_EXPONENT: u64 = 1 << 24;
const MOST_PARTS: usize = 1 << 10;

/// binomial(n, k) is quicker to compute whole if n is so many times k or n - k.
const WIDEST_BINOMIAL: i64 = 32;

/// A positive fraction. Each part has its exponent.
#[derive(Default)]
struct Parts {
    factorials: Vec<(u64, i64)>,
    integers: Vec<(Int, i64)>,
    /// Apart from those within a binomial coefficient.
    has_divisor: bool,
}

impl Parts {
    /// That of a prime in the factorials, by Legendre's formula.
    #[inline]
    fn factorial_exponent(&self, prime: u32) -> i64 {
        let each = self.factorials.iter().map(|&(n, times)| {
            let (mut rest, mut exponent) = (n as u32, 0);
            while rest >= prime {
                rest /= prime;
                exponent += i64::from(rest);
            }
            exponent * times
        });
        each.sum()
    }

    fn exponent(&self, prime: &Int) -> i64 {
        let others =
            self.integers.iter().map(|(n, times)| valuation(n, prime).0.cast_signed() * times);
        self.factorial_exponent(prime.clamped().try_into().unwrap_or(u32::MAX))
            + others.sum::<i64>()
    }
}

impl Interpreter<'_> {
    /// The value, if it is an integer.
    pub(super) fn whole(&mut self, expr: &Expr) -> Result<Option<Int>> {
        Ok(if let Value::Number(Number::Int(n)) = self.value(expr)? { Some(n) } else { None })
    }

    pub fn factors(&mut self, n: &Int) -> Result<Factors> {
        self.memory.primes.factors(n)
    }

    /// `None` if it is better or necessary to compute the number.
    pub(super) fn factors_by_parts(&mut self, expr: &Expr) -> Result<Option<Factors>> {
        let Some(parts) = self.parts(expr, |part| is_counting(part) || is_high_power(part))? else {
            return Ok(None);
        };
        let mut exponents = BTreeMap::<Int, i64>::new();
        exponents.extend(self.primes_of_factorials(&parts)?.map(|(p, e)| (p.into(), e)));
        for (integer, times) in &parts.integers {
            for (prime, exponent) in self.factors(integer)? {
                *exponents.entry(prime).or_default() += exponent.cast_signed() * times;
            }
        }
        let factors = exponents.into_iter().filter(|&(_, exponent)| exponent != 0);
        Ok(factors.map(|(prime, exponent)| Some((prime, exponent.try_into().ok()?))).collect())
    }

    /// For a quotient of factorials that is an integer.
    pub(super) fn residue_by_parts(&mut self, expr: &Expr, modulus: u64) -> Result<Option<u64>> {
        let parts = self.parts(expr, is_counting)?;
        let parts = parts.filter(|parts| parts.integers.iter().all(|&(_, times)| times >= 0));
        let Some(parts) = parts else { return Ok(None) };
        let mut product = residues::Product::new(modulus);
        for (prime, exponent) in self.primes_of_factorials(&parts)? {
            let Ok(exponent) = exponent.try_into() else { return Ok(None) };
            product.include_power(prime, exponent);
        }
        for (integer, times) in &parts.integers {
            let residue = integer.modulo(&modulus.into()).to_u64().unwrap_or(0);
            product.include_power(residue, times.unsigned_abs());
        }
        Ok(Some(product.value()))
    }

    /// For a product of factorials and the like with no divisor. It needs only the primes of `other`.
    pub(super) fn gcd_by_parts(&mut self, expr: &Expr, other: &Int) -> Result<Option<Int>> {
        let is_short = (1..LARGEST_FACTORED).contains(&other.clamped());
        let parts = if is_short { self.parts(expr, is_counting)? } else { None };
        let Some(parts) = parts.filter(|parts| !parts.has_divisor) else { return Ok(None) };
        let mut gcd = Int::ONE;
        for (prime, most) in self.factors(other)? {
            gcd = gcd.times(&prime.pow(&parts.exponent(&prime).min(most.cast_signed()).into())?)?;
        }
        Ok(Some(gcd))
    }

    /// Likewise, how often `base` divides it.
    pub(super) fn valuation_by_parts(
        &mut self,
        expr: &Expr,
        base: Option<&Expr>,
    ) -> Result<Option<Int>> {
        let parts = self.parts(expr, is_counting)?.filter(|parts| !parts.has_divisor);
        let Some((parts, base)) = parts.zip(base.filter(|it| is_arithmetic(it))) else {
            return Ok(None);
        };
        let Some(base @ Int::Small(2..LARGEST_FACTORED)) = self.whole(base)? else {
            return Ok(None);
        };
        let each = self.factors(&base)?.into_iter();
        Ok(each
            .map(|(prime, times)| parts.exponent(&prime) / times.cast_signed())
            .min()
            .map(Int::Small))
    }

    /// Each with its exponent.
    fn primes_of_factorials(&mut self, parts: &Parts) -> Result<impl Iterator<Item = (u64, i64)>> {
        let largest = parts.factorials.iter().map(|&(n, _)| n).max().unwrap_or(0);
        self.budget().context.spend(largest / 64)?;
        if self.memory.small_primes.last().is_none_or(|&last| u64::from(last) < largest) {
            // There is a prime in the upper half.
            let primes = primes_up_to((2 * largest + 2).index());
            self.memory.small_primes = primes.map(|prime| prime as u32).collect();
        }
        let primes = self.memory.small_primes.iter().take_while(move |&&p| u64::from(p) <= largest);
        Ok(primes.map(|&prime| (prime.into(), parts.factorial_exponent(prime))))
    }

    /// `None` unless its products and powers have a long part, and all are positive and quick to
    /// compute again.
    fn parts(&mut self, expr: &Expr, is_long: fn(&Expr) -> bool) -> Result<Option<Parts>> {
        let mut parts = Parts::default();
        let is_worth_it = has_part(expr, is_long) && is_arithmetic(expr);
        Ok((is_worth_it && self.gather_parts(expr, 1, &mut parts)?.is_some()).then_some(parts))
    }

    fn gather_parts(&mut self, expr: &Expr, times: i64, parts: &mut Parts) -> Result<Option<()>> {
        for Factor { expr, exponent } in factors(expr) {
            let times = Some(times * exponent).filter(|it| it.unsigned_abs() < HIGHEST_EXPONENT);
            let has_room = parts.factorials.len() + parts.integers.len() < MOST_PARTS;
            let Some(times) = times.filter(|_| has_room) else { return Ok(None) };
            if self.gather_factor(expr, times, parts)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(()))
    }

    fn gather_factor(&mut self, expr: &Expr, times: i64, parts: &mut Parts) -> Result<Option<()>> {
        let small =
            |this: &mut Self, expr| -> Result<_> { Ok(this.whole(expr)?.and_then(|n| n.small())) };
        parts.has_divisor |= times < 0;
        match &expr.node {
            Node::Power(pair) => {
                let times = small(self, &pair[1])?.and_then(|it| it.checked_mul(times));
                let Some(times) = times.filter(|it| it.unsigned_abs() < HIGHEST_EXPONENT) else {
                    return Ok(None);
                };
                return with_stack(|| self.gather_parts(&pair[0], times, parts));
            }
            Node::Builtin(Builtin::Counting(Counting::Factorial), n) => {
                let Some(n @ 0..LARGEST_FACTORIAL) = small(self, &n[0])? else { return Ok(None) };
                parts.factorials.push((n.unsigned_abs(), times));
            }
            Node::Builtin(Builtin::Counting(Counting::Binomial), pair)
                if let Some(n @ 0..LARGEST_FACTORIAL) = small(self, &pair[0])?
                    && let Some(k) = small(self, &pair[1])?.filter(|k| (0..=n).contains(k))
                    && n < WIDEST_BINOMIAL * k.min(n - k) =>
            {
                let all = [(n, times), (k, -times), (n - k, -times)];
                parts.factorials.extend(all.map(|(n, times)| (n.unsigned_abs(), times)));
            }
            _ => match self.whole(expr)? {
                // A long divisor might cancel what is hard to factor.
                Some(n) if n.sign().is_gt() && (times > 0 || n.small().is_some()) => {
                    parts.integers.push((n, times));
                }
                _ => return Ok(None),
            },
        }
        Ok(Some(()))
    }
}

/// Among its factors and their bases.
pub(super) fn has_part(expr: &Expr, is_it: fn(&Expr) -> bool) -> bool {
    is_it(expr)
        || match &expr.node {
            Node::Product(factors) => {
                factors.iter().any(|it| with_stack(|| has_part(&it.expr, is_it)))
            }
            Node::Power(pair) => with_stack(|| has_part(&pair[0], is_it)),
            _ => false,
        }
}

pub(super) fn is_counting(expr: &Expr) -> bool {
    matches!(
        expr.node,
        Node::Builtin(Builtin::Counting(Counting::Factorial | Counting::Binomial), _)
    )
}

pub(super) fn is_high_power(expr: &Expr) -> bool {
    matches!(&expr.node, Node::Power(pair) if !pair[1].literal().is_some_and(|it| it.is(2)))
}

#[cfg(test)]
mod tests {
    use crate::eval::tests::assert_is_as_if_computed_whole;

    #[test]
    fn the_factors_of_the_parts_are_those_of_the_whole_number() {
        for (whole, part) in [
            ("n!", "phi(#) + tau(#)"),
            ("(n + 1)^n*12", "sigma(#)"),
            ("binomial(2*n, n)/(n + 1)", "omega(#) + gpf(#)"),
            ("(3*n)!/n!^3*(n - 80)^2", "bigomega(#)"),
            ("binomial(n^2 + 1, n)", "omega(#)"),
            ("binomial(2*n, n)*n!^2*(n + 4)", "gcd((n + 1)^3*2^(n mod 9), #)"),
            ("(n + 1)^7*(n + 3)", "sigma(#)"),
            ("n!/floor(n/2)!^2", "gcd(n^2, #)"),
            ("binomial(3*n, n)^2*(2*n + 1)", "# mod (n^2 + 4)"),
            ("binomial(2*n + 9, n)", "# mod (2^62 + n)"),
            ("(2*n)!*binomial(3*n, n)^2*(n + 1)", "valuation(#, 2) + 999*valuation(#, n + 2)"),
            ("n!/(n + 2)!", "floor(99999*(# mod 7))"),
        ] {
            assert_is_as_if_computed_whole(whole, part);
        }
    }
}
