//! How many powers of x a series loses on its way, so that a program can start with enough.
//!
//! Among power series, all is right modulo x^m but a division by one that starts at x^v, which loses
//! v. Where there may be a pole, the margin is unknown.

use arith::num::{Ratio, ToIndex};
use arith::real::Number;
use arith::series::Series;

use super::code::Code;
use super::translator::Translator;
use super::types::Type;
use crate::eval::Value;
use crate::export::program::Mark;
use crate::statement::{Expr, Operand, Slots};

/// The first power of a series is sought among this many.
const SOUGHT_POWERS: usize = 16;

impl Translator<'_> {
    /// Runs `task`, and gives the margin of the series that it translates.
    pub fn with_margin<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> (T, Option<i64>) {
        let outer = self.margin.replace(0);
        let result = task(self);
        (result, std::mem::replace(&mut self.margin, outer))
    }

    /// The lowest power and its coefficient, for a series with no other variable.
    pub fn first_term(&self, series: &Expr) -> Option<(i64, Ratio)> {
        let x = self.frame.series.as_ref().filter(|x| x.power == Ratio::ONE)?;
        // It may lie within a sum whose variable is not yet in the frame.
        if (0..u64::BITS.index()).any(|it| it != x.slot && series.uses.meets(Slots::of(it))) {
            return None;
        }
        let value = self.interpret(|interpreter| {
            interpreter.with_length(SOUGHT_POWERS, |interpreter| {
                (0..x.slot).for_each(|slot| interpreter.set(slot, Number::ZERO));
                interpreter.set(x.slot, Series::monomial(Number::ONE, 1, interpreter.room()));
                interpreter.value(series)
            })
        });
        let Ok(Value::Series(series)) = value else { return None };
        series.fraction().is_zero().then_some((series.valuation(), series.leading()?.rational()?))
    }

    /// Counts what the divisors of a product cost. `divisors` are those that are not known to have
    /// an inverse.
    pub fn cancelled(&mut self, whole: &Expr, divisors: &[&Operand], product: Code) -> Code {
        let Some(margin) = self.margin.filter(|_| !divisors.is_empty()) else { return product };
        let powers = divisors.iter().map(|it| self.first_term(&it.expr).map(|term| term.0));
        let lost = powers.sum::<Option<i64>>().filter(|_| product.shift.is_zero());
        if lost == Some(0) {
            return product;
        }
        let first = lost.and_then(|_| self.first_term(whole)).filter(|term| term.0 >= 0);
        let Some((lost, (power, coefficient))) = lost.zip(first) else {
            self.margin = None;
            return product;
        };
        self.margin = margin.checked_add(lost);
        let at_zero = Some(if power == 0 { coefficient } else { Ratio::ZERO });
        Code::new(product.expression.marked(Mark::Cancelling(lost)), Type { at_zero, ..product.of })
    }

    /// A negative power of a series with no inverse has a pole.
    pub fn note_power(&mut self, expr: &Expr, base: &Type, exponent: &Type) {
        let is_plain = !base.may_lack_inverse() || exponent.is_integer() && exponent.is_at_least(0);
        if !is_plain && self.margin.is_some() && self.first_term(expr).is_none_or(|it| it.0 != 0) {
            self.margin = None;
        }
    }
}
