//! A multiplicative sum or product whose values are long or fractions, from those at prime powers.
//!
//! # Complexity
//! One factorization a value, and one product for each of its primes.

use arith::failure::Result;
use arith::num::{Int, Ratio};
use rustc_hash::FxHashMap;

use super::parts::{may_keep_values, small_variable};
use super::{Outcome, Way};
use crate::eval::{Folding, Interpreter, Value, room_to_keep};
use crate::plan::machine::{Factorer, SieveKind, kind_of_fold};
use crate::statement::Statement;

/// A larger power of a prime seldom comes again.
const LARGEST_KEPT: i64 = 1 << 16;

#[derive(Default)]
pub struct Multiplicative {
    slot: usize,
    factorer: Factorer,
    at_powers: FxHashMap<i64, Ratio>,
    bytes: u64,
}

impl Multiplicative {
    pub fn of(statement: &Statement, folding: Folding<'_>) -> Option<Self> {
        let (variable, SieveKind::Multiplicative) = kind_of_fold(folding.expr)? else {
            return None;
        };
        may_keep_values(statement).then(|| Self { slot: variable.slot, ..Self::default() })
    }
}

impl Way for Multiplicative {
    fn total(&mut self, interpreter: &mut Interpreter<'_>, of: Folding<'_>) -> Result<Outcome> {
        let Some(n) = small_variable(interpreter, self.slot) else { return Ok(Outcome::NotNow) };
        let Some(factors @ [_, ..]) = self.factorer.factors(n) else {
            return Ok(Outcome::NotNow);
        };
        let (mut top, mut bottom) = (Int::ONE, Int::ONE);
        for power in factors.iter().map(|&(prime, exponent)| prime.pow(exponent as u32)) {
            let part = match self.at_powers.get(&power) {
                Some(part) => part.clone(),
                None => {
                    interpreter.set(self.slot, Value::small(power));
                    let part = interpreter.plain_fold(of);
                    interpreter.set(self.slot, Value::small(n));
                    let Some(part) = part?.into_number()?.rational() else {
                        return Ok(Outcome::Never);
                    };
                    if power <= LARGEST_KEPT && self.bytes < room_to_keep(interpreter.budget()) {
                        self.bytes += 128 + part.bits() / 4;
                        self.at_powers.insert(power, part.clone());
                    }
                    part
                }
            };
            (top, bottom) = (top.times(part.numerator())?, bottom.times(part.denominator())?);
        }
        Ok(Outcome::Quotient(top.into(), bottom))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::shortcuts::testing::{assert_takes_none, gaps};

    #[test]
    fn it_gives_every_value_after_the_first() {
        for fold in [
            "Sum_{d|n} sigma(d)^2/d",
            "Sum_{d|n, d > 0, n/d odd} d^23",
            "Sum_{d|n} (-1)^(n/d + 1)*mu(d)/d^3",
            "Sum_{d|n} (-1)^(d - 1)*3^(bigomega(d) - 2*omega(n/d))",
            "Sum_{d|n, gcd(d, n/d) = 1} d*(1/2)^omega(d)",
            "Sum_{d|n, d squarefree, n/d square} d",
            "Sum_{i|n, j|n} lcm(i, j)/gcd(i, j)^2",
            "Product_{p|n, p prime} (1 + 1/p^9)",
        ] {
            assert_eq!(gaps(fold, Multiplicative::of), Some(vec![1]), "{fold}");
        }
    }

    #[test]
    fn it_takes_nothing_that_only_looks_multiplicative() {
        let folds = [
            "Sum_{d|n} (-1)^d",
            "Sum_{d|n} (-1)^(d + n/d)",
            "Sum_{d|n} 2^(omega(d) + 1)",
            "Sum_{d|n} d^omega(d)",
            "Sum_{d|n} 2*d",
            "Sum_{d|n, d even} d",
            "Sum_{d|n, d > 1} d",
            "Sum_{d|n, gcd(d, n/d) = 2} d",
            "Product_{p|n, p prime} (p + n)",
        ];
        assert_takes_none(&folds, Multiplicative::of);
    }
}
