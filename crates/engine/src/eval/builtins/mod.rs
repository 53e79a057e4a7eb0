//! The meaning of each built-in function.

mod elementary;
mod integers;

use arith::failure::{Failure, Result};
use arith::num::{Int, Ratio};
use arith::real::{Number, functions};

use super::{Interpreter, Value};
use crate::statement::{Builtin, Elementary, Expr, Node, Rounding};

impl Interpreter<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<Value> {
        match builtin {
            Builtin::Rounding(function) => self.rounding(function, arguments).map(Value::Number),
            Builtin::Elementary(function) => self.elementary(function, arguments),
            Builtin::Series(function) => self.of_series(function, arguments).map(Value::from),
            Builtin::Counting(function) => self.counting(function, arguments).map(Value::Number),
            Builtin::Factors(function) => {
                self.with_integers(arguments, |this, all| this.of_factors(function, all))
            }
            Builtin::Integers(function) => self.with_integers(arguments, |this, all| {
                this.of_integers(function, all).map(Number::Int)
            }),
        }
    }

    #[inline]
    fn with_integers(
        &mut self,
        arguments: &[Expr],
        function: impl FnOnce(&mut Self, &[Int]) -> Result<Number>,
    ) -> Result<Value> {
        let integers: &[Int] = match arguments {
            [only] => &[self.integer(only)?],
            [first, second] => &[self.integer(first)?, self.integer(second)?],
            _ => &arguments
                .iter()
                .map(|argument| self.integer(argument))
                .collect::<Result<Vec<_>>>()?,
        };
        function(self, integers).map(Value::Number)
    }

    fn rounding(&mut self, function: Rounding, arguments: &[Expr]) -> Result<Number> {
        // floor(sqrt(n)) needs no real number.
        if let (Rounding::Floor, Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner)) =
            (function, &arguments[0].node)
        {
            return match self.number(&inner[0])? {
                Number::Int(n) if !n.is_negative() => Ok(n.root(2).into()),
                other => Ok(functions::sqrt(&other, self.precision())?.floor()?.into()),
            };
        }
        let x = self.number(&arguments[0])?;
        let fraction = || {
            x.rational()
                .ok_or_else(|| Failure::unable(format!("{x} is not known to be a fraction")))
        };
        Ok(match function {
            Rounding::Floor => x.floor()?.into(),
            Rounding::Ceiling => x.ceiling()?.into(),
            Rounding::Round => x.plus(&Ratio::HALF.into())?.floor()?.into(),
            Rounding::Frac => x.modulo(&Number::ONE)?,
            Rounding::Abs => x.abs()?,
            Rounding::Sign => Number::word(x.sign()? as i64),
            Rounding::Numerator => fraction()?.numerator().clone().into(),
            Rounding::Denominator => fraction()?.denominator().clone().into(),
            Rounding::Min | Rounding::Max => arguments[1..].iter().try_fold(x, |best, next| {
                let next = self.number(next)?;
                Ok::<_, Failure>(if next.compare(&best)?.is_lt() == (function == Rounding::Min) {
                    next
                } else {
                    best
                })
            })?,
        })
    }
}

/// The argument, if the function is defined there.
#[inline]
pub(super) fn at_least(least: i64, name: impl FnOnce() -> &'static str, n: &Int) -> Result<&Int> {
    if *n >= Int::Word(least) {
        return Ok(n);
    }
    Err(Failure::undefined(format!("{}({n:#}) is not defined", name().trim_end_matches('_'))))
}

/// The second argument, or 10.
pub(super) fn base_of(arguments: &[Int]) -> Result<Int> {
    match arguments.get(1) {
        Some(base) if *base < Int::Word(2) => {
            Err(Failure::undefined(format!("a base is at least 2, not {base:#}")))
        }
        base => Ok(base.cloned().unwrap_or(Int::Word(10))),
    }
}
