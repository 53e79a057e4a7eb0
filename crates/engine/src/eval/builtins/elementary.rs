//! Functions of real numbers and of series.

use arith::failure::{Failure, Result};
use arith::num::Ratio;
use arith::real::{Number, functions};
use arith::series::Series;

use crate::eval::{Interpreter, Value};
use crate::statement::{Builtin, Elementary, Expr, Node, OfSeries};

impl Interpreter<'_> {
    pub(super) fn elementary(&mut self, function: Elementary, arguments: &[Expr]) -> Result<Value> {
        use Elementary::*;
        let (precision, one, two) = (self.precision(), Value::word(1), Value::word(2));
        let Some(last) = arguments.last() else {
            return if function == Pi {
                functions::pi(precision)
            } else {
                functions::euler_gamma(precision)
            }
            .map(Value::Number);
        };
        let quotient = |[sine, cosine]: [Value; 2]| match function {
            Sin | Sinh => Ok(sine),
            Cos | Cosh => Ok(cosine),
            Tan | Tanh => sine.over(&cosine),
            Cot | Coth => cosine.over(&sine),
            Sec | Sech => one.over(&cosine),
            _ => one.over(&sine),
        };
        if matches!(function, Sin | Cos | Tan | Cot | Sec | Csc) && has_factor_pi(last) {
            return match self.over_pi(last)? {
                Value::Number(turns) => {
                    quotient(functions::sin_cos_of_pi_times(&turns, precision)?.map(Value::Number))
                }
                series => {
                    quotient(series.times(&functions::pi(precision)?.into())?.sin_cos(precision)?)
                }
            };
        }
        let x = self.value(last)?;
        let sqrt = |x: Value| x.pow(&Number::from(Ratio::HALF).into(), precision);
        // This form has no pole at 1 or -1.
        let arcsin = || {
            x.over(&one.plus(&sqrt(one.minus(&x.times(&x)?)?)?)?)?.arctan(precision)?.times(&two)
        };
        match function {
            Pi | EulerGamma => Err(Failure::unable("a constant takes no argument")),
            Gamma => functions::gamma(&x.into_number()?, precision).map(Value::Number),
            Zeta => self.zeta(&x.into_number()?).map(Value::Number),
            Sqrt => sqrt(x),
            Exp => x.exp(precision),
            Log => x.log(precision),
            LogToBase => match (self.value(&arguments[0])?, x) {
                (Value::Number(base), Value::Number(x)) => {
                    functions::log_to_base(&base, &x, precision).map(Value::Number)
                }
                (base, x) => x.log(precision)?.over(&base.log(precision)?),
            },
            Sin | Cos | Tan | Cot | Sec | Csc => quotient(x.sin_cos(precision)?),
            Sinh | Cosh | Tanh | Coth | Sech | Csch => {
                let (up, down) = (x.exp(precision)?, x.times(&Value::word(-1))?.exp(precision)?);
                quotient([up.minus(&down)?.over(&two)?, up.plus(&down)?.over(&two)?])
            }
            Arcsin => arcsin(),
            Arccos if matches!(&x, Value::Number(x) if x.is(1)) => Ok(Value::word(0)),
            Arccos => Value::from(functions::pi(precision)?).over(&two)?.minus(&arcsin()?),
            Arctan => x.arctan(precision),
            Arcsinh => x.plus(&sqrt(x.times(&x)?.plus(&one)?)?)?.log(precision),
            Arccosh => x.plus(&sqrt(x.times(&x)?.minus(&one)?)?)?.log(precision),
            Arctanh => one.plus(&x)?.over(&one.minus(&x)?)?.log(precision)?.over(&two),
        }
    }

    /// The value over Pi, of an expression for which `has_factor_pi`.
    fn over_pi(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.node {
            Node::Sum(terms) => terms.iter().try_fold(Value::word(0), |sum, term| {
                let turns = self.over_pi(&term.expr)?;
                if term.is_inverse { sum.minus(&turns) } else { sum.plus(&turns) }
            }),
            Node::Product(factors) => {
                let chosen = factors
                    .iter()
                    .position(|factor| !factor.is_inverse && has_factor_pi(&factor.expr));
                factors.iter().enumerate().try_fold(
                    Value::word(1),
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
            _ => Ok(Value::word(1)),
        }
    }

    fn zeta(&mut self, s: &Number) -> Result<Number> {
        match s {
            Number::Int(s) if s.is(0) => Ok((-&Ratio::HALF).into()),
            Number::Int(s) if s.is_negative() => {
                let (index, budget) = (&(-s) + 1, self.budget());
                Ok(self.memory.tables.bernoulli(&index, &budget)?.over(&(-&index).into())?.into())
            }
            _ => functions::zeta(s, self.precision()),
        }
    }

    pub(super) fn of_series(&mut self, function: OfSeries, arguments: &[Expr]) -> Result<Series> {
        let (last, precision) = (&arguments[arguments.len() - 1], self.precision());
        let Value::Series(x) = self.value(last)? else {
            return Err(Failure::unable(format!(
                "{} is computed only of a power series",
                Builtin::Series(function).name().trim_end_matches('_')
            ))
            .spanning(last.span));
        };
        let expansion = match function {
            OfSeries::LambertW => return x.lambert_w(precision),
            OfSeries::Reversion => return x.reversion(),
            OfSeries::Eta => Series::eta(x.room())?,
            OfSeries::Theta => Series::theta(&self.integer(&arguments[0])?, x.room())?,
            OfSeries::Eisenstein => {
                let weight = self.integer(&arguments[0])?;
                if weight.sign().is_le() || weight.is_odd() {
                    return Err(Failure::undefined(
                        "an Eisenstein series has a positive even weight",
                    ));
                }
                let bernoulli = self.memory.tables.bernoulli(&weight, &x.room().budget)?;
                Series::eisenstein(&weight, &bernoulli, x.room())?
            }
        };
        expansion.at(&x, precision)
    }
}

/// Whether it is written as a multiple of Pi, at which a sine may be exact.
fn has_factor_pi(expr: &Expr) -> bool {
    match &expr.node {
        Node::Sum(terms) => terms.iter().all(|term| has_factor_pi(&term.expr)),
        Node::Product(factors) => {
            factors.iter().any(|factor| !factor.is_inverse && has_factor_pi(&factor.expr))
        }
        node => matches!(node, Node::Builtin(Builtin::Elementary(Elementary::Pi), _)),
    }
}
