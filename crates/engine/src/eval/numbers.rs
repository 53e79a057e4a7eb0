//! The value of each kind of expression.

use arith::failure::{Failure, Need, Result};
use arith::num::Int;
use arith::real::{Number, Precision};

use super::{Interpreter, Value};
use crate::notation::with_stack;
use crate::statement::{Callee, Expr, Node, Operand};

/// A power that is shorter than this is simply computed, even under a modulus.
const SHORT_POWER_BITS: u64 = 256;

/// No precision proves that a real number equals an exact one. Where a statement says so, it is
/// believed if they agree to these bits, some 1200 digits.
const AGREEMENT: Precision = Precision(4096);

impl Interpreter<'_> {
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.node {
            Node::Number(number) => Ok(number.clone().into()),
            Node::Variable(variable) => Ok(self.get(variable.slot).clone()),
            _ => with_stack(|| self.compound(expr)).map_err(|failure| {
                let is_complex = self.statement.has_imaginary_constant;
                if is_complex { failure } else { failure.among_reals() }.spanning(expr.span)
            }),
        }
    }

    #[inline]
    pub fn number(&mut self, expr: &Expr) -> Result<Number> {
        self.value(expr)?.into_number().map_err(|error| error.spanning(expr.span))
    }

    #[inline]
    pub fn integer(&mut self, expr: &Expr) -> Result<Int> {
        self.number(expr)?.into_integer().map_err(|error| error.spanning(expr.span))
    }

    fn compound(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.node {
            Node::Number(_) | Node::Variable(_) => self.value(expr),
            Node::Sum(terms) => self.chain(terms, 0, Value::plus, Value::minus),
            Node::Product(factors) => match self.chain(factors, 1, Value::times, Value::over)? {
                near @ Value::Number(Number::Real(_)) => {
                    Ok(self.ratio_of_angles(factors)?.unwrap_or(near))
                }
                product => Ok(product),
            },
            Node::Power(parts) => {
                let power =
                    self.value(&parts[0])?.pow(&self.value(&parts[1])?, self.precision())?;
                if let Value::Number(Number::Int(long @ Int::Big(_))) = &power {
                    // What is done with it next, such as a prime test, costs at least this much.
                    self.memory.budget().context.spend(long.bits().saturating_pow(2) / 64)?;
                }
                Ok(power)
            }
            Node::Mod(parts) => {
                let modulus = self.number(&parts[1])?;
                if self.has_series(parts[0].uses) {
                    return self
                        .value(&parts[0])?
                        .to_series(self.room())?
                        .mapped(|term| term.modulo(&modulus))
                        .map(Value::from);
                }
                Ok(self.residue(&parts[0], &modulus)?.modulo(&modulus)?.into())
            }
            Node::Builtin(builtin, arguments) => self.builtin(*builtin, arguments),
            Node::Call(callee, arguments) => match &arguments[..] {
                [only] => self.value(only).and_then(|only| self.call(*callee, &[only])),
                _ => self.values(arguments).and_then(|arguments| self.call(*callee, &arguments)),
            },
            Node::Solution { function, derivatives, argument } => {
                let argument = self.value(argument)?;
                self.solution_at(*function, *derivatives, &argument)
            }
            Node::If(condition, parts) => {
                let holds = self.holds(condition)?;
                self.value(&parts[usize::from(!holds)])
            }
            Node::Fold(fold, domain, body) => self.fold(*fold, domain, body),
            Node::Search { toward, among, otherwise } => {
                match (self.search(among, *toward)?, otherwise) {
                    (Some(found), _) => Ok(found.into()),
                    (None, Some(otherwise)) => self.value(otherwise),
                    (None, None) => {
                        Err(Failure::undefined(format!("there is no such {}", among.variable.name))
                            .with_help("add `, or 0 if none`"))
                    }
                }
            }
            Node::Analytic(analytic) => self.analytic(analytic),
            Node::Length(list) => Ok(Int::from(self.items(list)?.len()).into()),
            Node::Last(list) => {
                let last = self.items(list)?.last().cloned();
                last.ok_or_else(|| Failure::undefined("an empty list has no last term"))
            }
            Node::Member(list, place) => self.member(list, place),
            Node::List(list) => self.items(list).map(Value::List),
            Node::Coefficient { id, variable, power, series } => {
                self.coefficient(*id, variable, power, series)
            }
        }
    }

    pub(super) fn values(&mut self, all: &[Expr]) -> Result<Vec<Value>> {
        all.iter().map(|expr| self.value(expr)).collect()
    }

    pub fn call(&mut self, callee: Callee, arguments: &[Value]) -> Result<Value> {
        match callee {
            Callee::Function(function) => self.call_function(function, arguments),
            Callee::Reference(reference) => {
                self.call_reference(reference, arguments).map(Value::from)
            }
        }
    }

    #[inline(always)]
    fn chain(
        &mut self,
        operands: &[Operand],
        neutral: i64,
        plain: impl Fn(&Value, &Value) -> Result<Value>,
        inverse: impl Fn(&Value, &Value) -> Result<Value>,
    ) -> Result<Value> {
        let mut total = Value::small(neutral);
        for (position, Operand { is_inverse, expr }) in operands.iter().enumerate() {
            let operand = self.value(expr)?;
            total = match (position, is_inverse) {
                (0, false) => operand,
                (_, false) => plain(&total, &operand)?,
                (_, true) => inverse(&total, &operand)?,
            };
        }
        Ok(total)
    }

    /// The one value of several expressions. One that has no value here is passed over.
    #[inline]
    pub fn agreed(&mut self, ways: &[Expr]) -> Result<Value> {
        if let [only] = ways {
            return self.value(only);
        }
        let mut agreed = self.value(&ways[0]);
        for way in &ways[1..] {
            agreed = match (agreed, self.value(way)) {
                (Err(error), _) | (_, Err(error)) if !error.is_undefined() => return Err(error),
                (Ok(first), Ok(other)) if differ(&first, &other)? => {
                    let values = first
                        .into_number()
                        .and_then(|first| Ok(format!(": {first} and {}", other.into_number()?)));
                    return Err(Failure::limit(format!(
                        "two values contradict each other{}",
                        values.unwrap_or_default()
                    ))
                    .spanning(way.span));
                }
                (Ok(first), Ok(other))
                    if first.is_exact() != other.is_exact() && self.precision() < AGREEMENT =>
                {
                    return Err(Failure::needing(
                        Need::Precision,
                        "cannot tell whether two values agree",
                    ));
                }
                (Ok(value), _) | (_, Ok(value)) => Ok(value),
                (Err(error), _) => Err(error),
            };
        }
        agreed
    }

    /// A number that is congruent to the expression. It does not compute a long power.
    pub(super) fn residue(&mut self, expr: &Expr, modulus: &Number) -> Result<Number> {
        match modulus {
            Number::Int(modulus) if !modulus.is(0) => Ok(self.reduced(expr, &modulus.abs())?.0),
            _ => self.number(expr),
        }
    }

    /// Also says whether it differs from the value.
    fn reduced(&mut self, expr: &Expr, modulus: &Int) -> Result<(Number, bool)> {
        let is_integer = |number: &Number| matches!(number, Number::Int(_));
        let (operands, is_sum) = match &expr.node {
            Node::Sum(terms) => (terms, true),
            Node::Product(factors) if factors.iter().all(|factor| !factor.is_inverse) => {
                (factors, false)
            }
            Node::Power(parts) => return self.reduced_power(expr, parts, modulus),
            _ => return Ok((self.number(expr)?, false)),
        };
        let (mut total, mut is_reduced, mut are_integers) =
            (Number::small((!is_sum).into()), false, true);
        for operand in operands {
            let (value, was_reduced) = with_stack(|| self.reduced(&operand.expr, modulus))?;
            (is_reduced, are_integers) =
                (is_reduced || was_reduced, are_integers && is_integer(&value));
            total = match (is_sum, operand.is_inverse) {
                (true, false) => total.plus(&value),
                (true, true) => total.minus(&value),
                (false, _) => total.times(&value),
            }?;
        }
        // A fraction times a multiple of the modulus need not be one.
        if is_reduced && !are_integers && !is_sum {
            Ok((self.number(expr)?, false))
        } else {
            Ok((total, is_reduced))
        }
    }

    fn reduced_power(
        &mut self,
        expr: &Expr,
        [base, exponent]: &[Expr; 2],
        modulus: &Int,
    ) -> Result<(Number, bool)> {
        let (base, is_reduced) = with_stack(|| self.reduced(base, modulus))?;
        match (&base, self.number(exponent)?) {
            (Number::Int(base), Number::Int(exponent)) if !exponent.is_negative() => {
                let is_short =
                    base.bits().saturating_mul(exponent.clamped() as u64) <= SHORT_POWER_BITS;
                let power =
                    if is_short { base.pow(&exponent)? } else { base.pow_mod(&exponent, modulus) };
                Ok((power.into(), is_reduced || !is_short))
            }
            _ if is_reduced => Ok((self.number(expr)?, false)),
            (_, exponent) => {
                let power = arith::real::functions::power(&base, &exponent, self.precision());
                Ok((power.map_err(|error| error.spanning(expr.span))?, false))
            }
        }
    }
}

/// Whether they are known to be different.
fn differ(first: &Value, other: &Value) -> Result<bool> {
    match first {
        Value::List(_) => Ok(!first.equals(other)?),
        _ => Ok(first.minus(other)?.is_nonzero()),
    }
}
