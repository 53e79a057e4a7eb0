//! What the meaning of a built-in name may ask of the interpreter.

use std::cmp::Ordering;
use std::sync::Arc;

use arith::failure::{Failure, Result};
use arith::math::combinatorics::fibonacci_within;
use arith::math::{Atom, Factors, Primes, Tables};
use arith::num::{Budget, Int};
use arith::real::{Number, Precision, functions};
use arith::series::Series;

use super::twins::by_either;
use super::{Interpreter, Items, Value};
use crate::library::{Builtin, Elementary, usual};
use crate::statement::{Expr, Node};

/// One call of a built-in name. An argument is computed when it is asked for, by its position, and
/// an argument of the wrong type is underlined.
pub struct Call<'a, 's> {
    pub(super) interpreter: &'a mut Interpreter<'s>,
    /// Those of the record.
    pub(super) names: &'static str,
    pub(super) arguments: &'a [Expr],
}

impl Call<'_, '_> {
    pub fn positions(&self) -> std::ops::Range<usize> {
        0..self.arguments.len()
    }

    /// Of all the arguments.
    pub fn gcd(&mut self) -> Result<Int> {
        self.interpreter.gcd(self.arguments)
    }

    #[inline]
    pub fn value(&mut self, position: usize) -> Result<Value> {
        self.interpreter.value(&self.arguments[position])
    }

    #[inline]
    pub fn number(&mut self, position: usize) -> Result<Number> {
        self.interpreter.number(&self.arguments[position])
    }

    /// The function is undefined at any other number.
    #[inline]
    pub fn integer(&mut self, position: usize) -> Result<Int> {
        self.interpreter.integer(&self.arguments[position])
    }

    /// As `integer`, for a function that has values at other numbers, which seqgen cannot compute.
    pub fn integer_or_unable(&mut self, position: usize) -> Result<Int> {
        let integer = self.number(position)?.into_integer();
        integer.map_err(|failure| failure.inconclusive().spanning(self.arguments[position].span))
    }

    /// The first two arguments.
    #[inline]
    pub fn integers(&mut self) -> Result<[Int; 2]> {
        Ok([self.integer(0)?, self.integer(1)?])
    }

    #[inline]
    pub fn natural(&mut self, position: usize) -> Result<Int> {
        self.integer(position).and_then(|n| self.at_least(0, n))
    }

    pub fn count(&mut self, position: usize) -> Result<u64> {
        self.integer(position).and_then(|n| self.as_count(&n))
    }

    /// 10, if it is left out.
    pub fn base(&mut self, position: usize) -> Result<Int> {
        if position >= self.arguments.len() {
            return Ok(Int::Small(10));
        }
        match self.integer(position)? {
            base if base >= Int::Small(2) => Ok(base),
            base => Err(Failure::undefined(format!("a base is at least 2, not {base:#}"))),
        }
    }

    pub fn factors(&mut self, position: usize) -> Result<Factors> {
        let expr = &self.arguments[position];
        by_either(
            self.is_fast(),
            (self, expr),
            |call| call.interpreter.factors_by_parts(expr),
            |call| call.integer(position).and_then(|n| call.factors_of(n)),
        )
    }

    pub fn series(&mut self, position: usize) -> Result<Arc<Series>> {
        let Value::Series(series) = self.value(position)? else {
            let message = format!("{} is computed only of a power series", self.name());
            return Err(Failure::unable(message).spanning(self.arguments[position].span));
        };
        Ok(series)
    }

    pub fn is_list(&self, position: usize) -> bool {
        self.arguments[position].depth > 0
    }

    pub fn list(&mut self, position: usize) -> Result<Items> {
        self.interpreter.list_value(&self.arguments[position])
    }

    /// The floor of an argument, or its ceiling.
    pub fn rounded(&mut self, position: usize, toward: Ordering) -> Result<Int> {
        let expr = &self.arguments[position];
        by_either(
            self.is_fast(),
            (self.interpreter, expr),
            |it| it.rounded_root(expr, toward),
            |it| it.number(expr).and_then(|value| it.rounded(&value, toward)),
        )
    }

    /// The denominator of an argument. `literal` takes it from the value.
    pub fn denominator(
        &mut self,
        position: usize,
        literal: fn(&mut Self) -> Result<Int>,
    ) -> Result<Int> {
        let expr = &self.arguments[position];
        by_either(
            self.is_fast(),
            (self, expr),
            |call| call.interpreter.known_denominator(expr),
            literal,
        )
    }

    /// How often the second argument divides the first. `literal` takes that from their values.
    pub fn valuation(&mut self, literal: fn(&mut Self) -> Result<Int>) -> Result<Int> {
        let (expr, base) = (&self.arguments[0], self.arguments.get(1));
        by_either(
            self.is_fast(),
            (self, expr),
            |call| call.interpreter.valuation_by_parts(expr, base),
            literal,
        )
    }

    /// The sine and the cosine of an argument. They may be exact at a multiple of Pi.
    pub fn sin_cos(&mut self, position: usize) -> Result<[Value; 2]> {
        let (angle, precision) = (&self.arguments[position], self.precision());
        if !has_factor_pi(angle) {
            return self.value(position)?.sin_cos(precision);
        }
        match self.interpreter.over_pi(angle)? {
            Value::Number(turns) => {
                Ok(functions::sin_cos_of_pi_times(&turns, precision)?.map(Value::Number))
            }
            series => series.times(&functions::pi(precision)?.into())?.sin_cos(precision),
        }
    }

    /// `n` itself, unless it is below the domain of the function.
    #[inline]
    pub fn at_least(&self, least: i64, n: Int) -> Result<Int> {
        if n >= Int::Small(least) {
            return Ok(n);
        }
        Err(Failure::undefined(format!("{}({n:#}) is not defined", self.name())))
    }

    /// A natural number that is too large for 63 bits is past every limit anyway, and is cut down.
    pub fn as_count(&self, n: &Int) -> Result<u64> {
        Ok(self.at_least(0, n.clone())?.clamped().unsigned_abs())
    }

    pub fn factors_of(&mut self, n: Int) -> Result<Factors> {
        let n = self.at_least(1, n)?;
        self.interpreter.memory.primes.factors(&n)
    }

    /// The series under way are in this root of their variable.
    pub fn root_of_variable(&self) -> i64 {
        self.interpreter.root
    }

    pub fn precision(&self) -> Precision {
        self.interpreter.precision()
    }

    pub fn budget(&self) -> &Budget {
        self.interpreter.memory.budget()
    }

    pub fn primes(&mut self) -> (&mut Primes, &Budget) {
        let memory = &mut *self.interpreter.memory;
        (&mut memory.primes, &memory.settings.budget)
    }

    pub fn tables(&mut self) -> (&mut Tables, &Budget) {
        let memory = &mut *self.interpreter.memory;
        (&mut memory.tables, &memory.settings.budget)
    }

    pub fn is_fast(&self) -> bool {
        self.interpreter.is_fast()
    }

    /// On the fast path, from a recent one if that is near.
    pub fn atom(&mut self, atom: Atom) -> Result<Int> {
        let (is_fast, (tables, budget)) = (self.is_fast(), self.tables());
        if is_fast { tables.recent.value(atom, budget) } else { atom.value(budget) }
    }

    /// F(n) and F(n + 1), likewise.
    pub fn fibonacci(&mut self, n: i64) -> Result<(Int, Int)> {
        let (is_fast, (tables, budget)) = (self.is_fast(), self.tables());
        if is_fast { tables.recent.fibonacci(n, budget) } else { fibonacci_within(n, budget) }
    }

    fn name(&self) -> &'static str {
        usual(self.names).trim_end_matches('_')
    }
}

impl Interpreter<'_> {
    /// The value over Pi, of an expression for which `has_factor_pi`.
    pub(super) fn over_pi(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.node {
            Node::Sum(terms) => terms.iter().try_fold(Value::small(0), |sum, term| {
                let turns = self.over_pi(&term.expr)?;
                if term.is_inverse { sum.minus(&turns) } else { sum.plus(&turns) }
            }),
            Node::Product(factors) => {
                let chosen = factors
                    .iter()
                    .position(|factor| !factor.is_inverse && has_factor_pi(&factor.expr));
                factors.iter().enumerate().try_fold(
                    Value::small(1),
                    |product, (position, factor)| {
                        let value = if chosen == Some(position) {
                            self.over_pi(&factor.expr)?
                        } else {
                            self.value(&factor.expr)?
                        };
                        if factor.is_inverse { product.over(&value) } else { product.times(&value) }
                    },
                )
            }
            _ => Ok(Value::small(1)),
        }
    }
}

/// Whether it is written as a multiple of Pi.
pub(super) fn has_factor_pi(expr: &Expr) -> bool {
    match &expr.node {
        Node::Sum(terms) => terms.iter().all(|term| has_factor_pi(&term.expr)),
        Node::Product(factors) => {
            factors.iter().any(|factor| !factor.is_inverse && has_factor_pi(&factor.expr))
        }
        node => matches!(node, Node::Builtin(Builtin::Elementary(Elementary::Pi), _)),
    }
}
