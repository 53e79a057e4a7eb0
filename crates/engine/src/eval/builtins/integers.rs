//! Functions of integers: counting numbers, arithmetic functions, digits and bits.

use arith::failure::{Failure, Result};
use arith::math::arithmetic::{self, multiplicative};
use arith::math::combinatorics::{self, factorial, falling, fibonacci};
use arith::math::{Stirling, digits};
use arith::num::{Budget, Int, Ratio, check_bits};
use arith::real::{Number, functions};
use num_bigint::BigInt;

use super::{at_least, base_of};
use crate::eval::Interpreter;
use crate::statement::{Builtin, Counting, Expr, OfFactors, OfIntegers};

/// A natural number as a count. One that is too large for a word is past every limit anyway.
fn count(function: Counting, n: &Int) -> Result<u64> {
    Ok(at_least(0, || Builtin::Counting(function).name(), n)?.clamped() as u64)
}

impl Interpreter<'_> {
    pub(super) fn counting(&mut self, function: Counting, arguments: &[Expr]) -> Result<Number> {
        use Counting::*;
        let (budget, x) = (self.budget(), self.number(&arguments[0])?);
        let n = match (function, x) {
            (Binomial, x) => return self.number(&arguments[1]).and_then(|k| self.binomial(&x, &k)),
            (Pochhammer, x) => {
                // Gamma extends it to every length, so another is not undefined.
                let length = self.number(&arguments[1])?.into_integer();
                let length = length.map_err(|failure| failure.spanning(arguments[1].span));
                let length =
                    length.and_then(|n| count(function, &n)).map_err(Failure::inconclusive)?;
                return falling_product(
                    &x.plus(&Int::from(length).into())?.minus(&Number::ONE)?,
                    length,
                    &budget,
                );
            }
            (Factorial, x) if !matches!(x, Number::Int(_)) => {
                return functions::gamma(&x.plus(&Number::ONE)?, self.precision());
            }
            // The digamma function extends it to fractions.
            (Harmonic, x) => x
                .into_integer()
                .map_err(|failure| failure.inconclusive().spanning(arguments[0].span))?,
            (_, x) => x.into_integer().map_err(|error| error.spanning(arguments[0].span))?,
        };
        let second = arguments.get(1).map(|k| self.integer(k)).transpose()?;
        let (tables, size) = (&mut self.memory.tables, || count(function, &n));
        Ok(Number::Int(match (function, second) {
            (Factorial, _) => factorial(size()?, 1)?,
            (Multifactorial, Some(step)) => return multifactorial(&n, &step).map(Number::from),
            (Primorial, _) => combinatorics::primorial(size()?)?,
            (Fibonacci, _) => fibonacci(n.clamped())?.0,
            (Lucas, _) => fibonacci(n.clamped()).map(|(f, next)| &(&next * 2) - &f)?,
            (Catalan, _) => size()
                .and_then(|_| combinatorics::binomial(&(&n * 2), &n, &budget))?
                .div_floor(&(&n + 1)),
            (Bell, _) => tables.bell(size()?, &budget)?,
            (Bernoulli, _) => {
                return size().and_then(|_| tables.bernoulli(&n, &budget)).map(Number::from);
            }
            (Harmonic, _) => {
                return check_bits(1.44 * size()? as f64)
                    .and_then(|()| harmonic(1, size()?))
                    .map(Number::from);
            }
            (Partitions, _) if n.is_negative() => Int::ZERO,
            (Partitions, _) => tables.partitions(size()?, &budget)?,
            (_, Some(k)) if k.is_negative() || k > n => size().map(|_| Int::ZERO)?,
            (_, k) => {
                let kind = if function == Stirling1 { Stirling::First } else { Stirling::Second };
                tables.stirling(kind, size()?, k.map_or(0, |k| k.clamped() as u64), &budget)?
            }
        }))
    }

    fn binomial(&mut self, x: &Number, k: &Number) -> Result<Number> {
        if let (Number::Int(n), Number::Int(k)) = (x, k) {
            return combinatorics::binomial(n, k, &self.budget()).map(Number::Int);
        }
        // By symmetry, x - k serves as well as k.
        let difference = x.minus(k)?;
        let Some(k) = k.integer()?.or(difference.integer()?) else {
            let [top, left, right] = [x, k, &difference]
                .map(|x| functions::gamma(&x.plus(&Number::ONE)?, self.precision()));
            return top?.over(&left?.times(&right?)?);
        };
        if k.is_negative() {
            return Ok(Number::ZERO);
        }
        let divisor = factorial(k.clamped() as u64, 1)?;
        falling_product(x, k.clamped() as u64, &self.budget())?.over(&divisor.into())
    }

    pub(super) fn of_factors(&mut self, function: OfFactors, arguments: &[Int]) -> Result<Number> {
        use OfFactors::*;
        let name = || Builtin::Factors(function).name();
        let n = at_least(1, name, &arguments[arguments.len() - 1])?;
        let (factors, index) = (self.memory.primes.factors(n)?, &arguments[0]);
        let sum = |term: fn(&Int, i64) -> Int| {
            factors.iter().fold(Int::ZERO, |sum, (p, e)| &sum + &term(p, *e as i64))
        };
        Ok(Number::Int(match function {
            Tau => multiplicative(&factors, |_, e| Ok(Int::Word(e + 1)))?,
            Sigma => arithmetic::sigma(&factors, &Int::ONE)?,
            SigmaK if index.is_negative() => {
                return Ok(
                    Ratio::new(&arithmetic::sigma(&factors, &-index)?, &n.pow(&-index)?)?.into()
                );
            }
            SigmaK => arithmetic::sigma(&factors, index)?,
            Phi => arithmetic::totient(&factors, &Int::ONE)?,
            Jordan => arithmetic::totient(&factors, at_least(0, name, index)?)?,
            Mu => multiplicative(&factors, |_, e| Ok(Int::Word(-i64::from(e == 1))))?,
            Omega => factors.len().into(),
            BigOmega => sum(|_, e| Int::Word(e)),
            Rad => multiplicative(&factors, |p, _| Ok(p.clone()))?,
            Core => multiplicative(&factors, |p, e| p.pow(&Int::Word(e % 2)))?,
            Gpf => factors.last().map_or(Int::ONE, |(p, _)| p.clone()),
            Sopf => sum(|p, _| p.clone()),
            Sopfr => sum(|p, e| p * e),
        }))
    }

    pub(super) fn of_integers(&mut self, function: OfIntegers, arguments: &[Int]) -> Result<Int> {
        use OfIntegers::*;
        let (n, last, budget, primes) = (
            &arguments[0],
            &arguments[arguments.len() - 1],
            self.budget(),
            &mut self.memory.primes,
        );
        let from = |least: i64, n| at_least(least, || Builtin::Integers(function).name(), n);
        let bitwise =
            |words: fn(i64, i64) -> i64, big: fn(&BigInt, &BigInt) -> BigInt| match (n, last) {
                (Int::Word(a), Int::Word(b)) => Int::Word(words(*a, *b)),
                _ => big(&n.big(), &last.big()).into(),
            };
        Ok(match function {
            Gcd => arguments[1..].iter().fold(n.abs(), |gcd, next| gcd.gcd(next)),
            Lcm => arguments.iter().try_fold(Int::ONE, |lcm, next| lcm.lcm(next))?,
            Prime => primes.nth(from(1, n)?.clamped() as u64, &budget)?.into(),
            PrimePi => primes.count(n.clamped().max(0) as u64, &budget)?.into(),
            NextPrime => primes.neighbor(n, 1, &budget)?,
            PrevPrime => primes.neighbor(from(3, n)?, -1, &budget)?,
            Lpf => primes.least_factor(from(1, n)?)?,
            Valuation if n.is(0) => {
                return Err(Failure::undefined("the valuation of 0 is infinite"));
            }
            Valuation => arithmetic::valuation(n, &base_of(arguments)?).0.into(),
            Kronecker => Int::Word(arithmetic::kronecker(n, last)),
            DigitSum => digits::digits(from(0, n)?, &base_of(arguments)?)
                .iter()
                .fold(Int::ZERO, |sum, digit| &sum + digit),
            Reverse => digits::reverse(from(0, n)?, &base_of(arguments)?),
            HammingWeight => match from(0, n)? {
                Int::Word(word) => Int::Word(word.count_ones().into()),
                Int::Big(big) => big.magnitude().count_ones().into(),
            },
            Concat => {
                check_bits(arguments.iter().map(|part| part.log2().max(0.0)).sum())?;
                arguments.iter().try_fold(Int::ZERO, |joined, next| {
                    let length = digits::digits(from(0, next)?, &Int::Word(10)).len();
                    Ok::<_, Failure>(&joined.times(&Int::Word(10).pow(&length.into())?)? + next)
                })?
            }
            BitAnd => bitwise(|a, b| a & b, |a, b| a & b),
            BitOr => bitwise(|a, b| a | b, |a, b| a | b),
            BitXor => bitwise(|a, b| a ^ b, |a, b| a ^ b),
            BitAndNot => bitwise(|a, b| a & !b, |a, b| a & !b),
        })
    }
}

/// Below 0 it goes on by f(n) = f(n + step)/(n + step), as (-1)!! = 1 and (-3)!! = -1 do.
fn multifactorial(n: &Int, step: &Int) -> Result<Ratio> {
    let step = at_least(1, || "multifactorial", step)?;
    if !n.is_negative() {
        return Ok(combinatorics::multifactorial(n, step)?.into());
    }
    let (steps, rest) = (-n).div_mod(step);
    if rest.is(0) {
        return Err(Failure::undefined(format!("this factorial of {n:#} is not defined")));
    }
    let size = combinatorics::multifactorial(&-&(n + step), step)?;
    Ratio::new(&Int::Word(if steps.is_odd() { -1 } else { 1 }), &size)
}

fn falling_product(x: &Number, length: u64, budget: &Budget) -> Result<Number> {
    match x.rational() {
        Some(x) => falling(&x, length).map(Number::from),
        None => (0..length).try_fold(Number::ONE, |product, i| {
            budget.check()?;
            product.times(&x.minus(&Int::from(i).into())?)
        }),
    }
}

/// 1/first + ... + 1/last, by halves.
fn harmonic(first: u64, last: u64) -> Result<Ratio> {
    match last.checked_sub(first) {
        None => Ok(Ratio::ZERO),
        Some(0) => Ratio::from(Int::from(first)).inverse(),
        Some(gap) => Ok(&harmonic(first, first + gap / 2)? + &harmonic(first + gap / 2 + 1, last)?),
    }
}
