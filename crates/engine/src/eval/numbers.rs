//! The value of each kind of expression.

use arith::failure::{Failure, Need, Result};
use arith::num::{Budget, Int};
use arith::real::{Number, Precision};

use super::{Folding, Interpreter, Value};
use crate::notation::with_stack;
use crate::statement::{Callee, Expr, Node, Operand};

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
            Node::Sum(terms) => self.chain(terms, 0, Value::sum_within),
            Node::Product(factors) => match self.product(factors)? {
                near @ Value::Number(Number::Real(_)) => {
                    Ok(self.ratio_of_angles(factors)?.unwrap_or(near))
                }
                product => Ok(product),
            },
            Node::Power(parts) => {
                let power = match (self.value(&parts[0])?, self.value(&parts[1])?) {
                    (Value::Number(base), Value::Number(Number::Int(exponent))) => {
                        base.pow_within(&exponent, self.budget())?.into()
                    }
                    (base, exponent) => base.pow(&exponent, self.precision())?,
                };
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
                Ok(self
                    .residue(&parts[0], &modulus)?
                    .modulo_within(&modulus, self.budget())?
                    .into())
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
            Node::Fold(fold, domain, body) => {
                self.fold(Folding { expr, fold: *fold, domain, body }, &Int::ONE)
            }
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

    /// A fold at its end is told the integer before it, as in n!*Sum_{k=0..n} k^n/k!.
    #[inline]
    fn product(&mut self, factors: &[Operand]) -> Result<Value> {
        let (before, folding) = match factors {
            [before @ .., Operand { is_inverse: false, expr }]
                if let Some(folding) = Folding::of(expr) =>
            {
                (before, folding)
            }
            _ => return self.chain(factors, 1, Value::product_within),
        };
        match self.chain(before, 1, Value::product_within)? {
            Value::Number(Number::Int(scale)) => {
                self.fold(folding, &scale).map_err(|failure| failure.spanning(folding.expr.span))
            }
            scale => scale.product_within(&self.value(folding.expr)?, false, self.budget()),
        }
    }

    #[inline(always)]
    fn chain(
        &mut self,
        operands: &[Operand],
        neutral: i64,
        combine: impl Fn(&Value, &Value, bool, &Budget) -> Result<Value>,
    ) -> Result<Value> {
        let mut total = Value::small(neutral);
        for (position, Operand { is_inverse, expr }) in operands.iter().enumerate() {
            let operand = self.value(expr)?;
            total = match (position, is_inverse) {
                (0, false) => operand,
                _ => combine(&total, &operand, *is_inverse, self.budget())?,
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
}

/// Whether they are known to be different.
fn differ(first: &Value, other: &Value) -> Result<bool> {
    match first {
        Value::List(_) => Ok(!first.equals(other)?),
        _ => Ok(first.minus(other)?.is_nonzero()),
    }
}
