//! Power series: their coefficients, fractional powers, and equations.

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::translator::{SeriesVariable, Translator};
use super::types::{Field, Type};
use super::unsupported;
use crate::export::program::{Block, Definition, Expression, Instruction, Operation, name};
use crate::statement::{Equation, Expansion, Expr, FunctionId, Node, Scaling, Slots, Variable};

/// The roots of the variable that a series with fractional powers is tried in.
const ROOTS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

/// The number of coefficients that single out a solution, and make the equation linear in the next.
const FIRST_COEFFICIENTS: usize = 3;

/// A power of a polynomial is written out only if its exponent has fewer bits than this.
const EXPANDED_EXPONENT_BITS: u64 = 10;

impl Translator<'_> {
    pub fn expansion(&mut self, expansion: &Expansion) -> Result<Vec<Definition>> {
        let mut attempts = ROOTS
            .into_iter()
            .map(|root| self.in_function(|this| this.expansion_in(expansion, root)));
        let first = attempts.next().unwrap_or_else(|| Err(unsupported("this series")));
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    }

    fn expansion_in(&mut self, expansion: &Expansion, root: i64) -> Result<Vec<Definition>> {
        let Expansion { variable, values, scaling, step, shift, .. } = expansion;
        let (x, series) = self.series_in(variable, root, &values[0])?;
        let index = |step: &Ratio, shift: &Ratio| -> Result<Expression> {
            let (step, shift) = step
                .small()
                .zip(shift.small())
                .ok_or_else(|| unsupported("a fractional power of the variable"))?;
            Ok(Code::integer(step).times(name("n").into()).expression.plus(shift.into()))
        };
        let root = Ratio::whole(root);
        let place = index(&(step * &root), &(&(shift * &root) - &series.shift))?;
        let gf = self.global(if *scaling == Scaling::Ordinary { "gf" } else { "egf" });
        let mut term = if is_rational(&values[0]) {
            let rest = Expression::BigO(place.clone().plus(1).into());
            let truncated = Expression::call(&gf, [Expression::Indeterminate]) + rest;
            Expression::call(Operation::Coefficient, [truncated, place])
        } else {
            Expression::call(Operation::CoefficientOfFunction, [name(&gf), place])
        };
        if *scaling == Scaling::Exponential {
            term = Expression::Factorial(index(step, shift)?.into()) * term;
        }
        let term = Code::new(term, Type::of(series.of.field)).whole();
        Ok(vec![
            Definition::function(&gf, &[&x], series.expression),
            Definition::function(&self.names.term, &["n"], term.expression),
        ])
    }

    /// The name of a new series variable, of which `variable` is the power `root`; and the series.
    fn series_in(
        &mut self,
        variable: &Variable,
        root: i64,
        series: &Expr,
    ) -> Result<(String, Code)> {
        let x = self.bind_series(variable, root);
        Ok((x, self.shifted(series)?))
    }

    fn bind_series(&mut self, variable: &Variable, root: i64) -> String {
        let x = self.bind(variable, Type::series(Some(Ratio::ZERO)));
        self.frame.series = Some(SeriesVariable {
            slot: variable.slot,
            name: x.clone(),
            power: Ratio::whole(root),
        });
        if root > 1 {
            let power = self.frame.slots[variable.slot].clone().power(Code::integer(root));
            self.set(variable.slot, power);
        }
        x
    }

    pub fn coefficient(&mut self, variable: &Variable, series: &Expr, place: Code) -> Result<Code> {
        let outer = self.frame.slots.iter().enumerate().take(variable.slot);
        if outer.into_iter().any(|(slot, it)| it.of.is_series && series.uses.meets(Slots::of(slot)))
        {
            return Err(unsupported("a series in several variables"));
        }
        self.scoped(|this| {
            let (x, series) = this.series_in(variable, 1, series)?;
            let series = this.settled(series)?;
            let of = Type::of(series.of.field.max(Field::Rational));
            let function = Expression::Lambda(Some(x), series.expression.into());
            Ok(Code::call(Operation::CoefficientOfFunction, [function.into(), place], of))
        })
    }

    /// Adds O(x^m) to a series that has a parameter. Without it, `k*x` and `(1 + x)^k` are plain
    /// numbers at k = 0, and a function such as `exp` of a plain number is not exact.
    pub fn kept_a_series(&self, expr: &Expr, code: Code) -> Code {
        let mut numbers =
            self.frame.slots.iter().enumerate().filter(|(_, variable)| !variable.of.is_series);
        match &self.frame.series {
            Some(x)
                if code.of.is_series
                    && numbers.any(|(slot, _)| expr.uses.meets(Slots::of(slot))) =>
            {
                let rest = Expression::BigO(precision_of(name(&x.name)).into());
                Code { expression: code.expression + rest, ..code }
            }
            _ => code,
        }
    }

    /// The exponent, if it is a power of the series variable.
    pub fn monomial(&mut self, expr: &Expr) -> Option<Ratio> {
        match (&expr.node, &self.frame.series) {
            (Node::Variable(variable), Some(x)) if variable.slot == x.slot => Some(x.power.clone()),
            (Node::Power(parts), _) => {
                Some(&self.monomial(&parts[0])? * self.number(&parts[1]).ok()?.of.constant()?)
            }
            _ => None,
        }
    }

    /// With its shift written out, which only a whole one can be.
    pub fn settled(&self, code: Code) -> Result<Code> {
        if code.shift.is_zero() {
            return Ok(code);
        }
        let Some((x, shift)) = self.frame.series.as_ref().zip(code.shift.small()) else {
            return Err(unsupported("a fractional power of the variable"));
        };
        let x = Code::variable(&x.name, Type::series(Some(Ratio::ZERO)));
        let factor = if shift == 1 { x } else { x.power(Code::integer(shift)) };
        Ok(factor.times(Code { shift: Ratio::ZERO, ..code }))
    }

    /// The series that an equation defines, or a derivative of it, at this argument.
    pub fn solution(
        &mut self,
        id: FunctionId,
        derivatives: usize,
        argument: &Expr,
    ) -> Result<Code> {
        let is_plain = self.monomial(argument) == Some(Ratio::ONE);
        let (argument, first) = (self.exact(argument)?, self.first_coefficients(id, 1)?.pop());
        let of = Type {
            is_series: argument.of.is_series,
            ..Type::series(first.filter(|_| derivatives == 0))
        };
        match self.frame.trial.clone() {
            Some((own, trial)) if own == id => {
                let series = match derivatives {
                    0 => name(&trial),
                    _ => Expression::Derivative(name(&trial).into(), derivatives),
                };
                let value = if is_plain { series } else { composed(series, argument.expression) };
                Ok(Code::new(value, of))
            }
            _ if derivatives > 0 => Err(unsupported("a derivative outside its own equation")),
            _ if let Some(constant) = of.constant() => Ok(Code::ratio(constant)),
            _ => Ok(self.call(id, vec![argument]).typed(of)),
        }
    }

    /// A function that solves the equation to the precision of its argument.
    pub fn solver(&mut self, id: FunctionId, equation: &Equation) -> Result<Vec<Definition>> {
        let Equation { variable, sides, given } = equation;
        let function = self.functions[id].name.clone();
        // The parameter hides the function, which the equation never calls.
        self.frame.names.push(function.clone());
        self.frame.trial = Some((id, function.clone()));
        let x = self.bind_series(variable, 1);
        let difference = self.exact(&sides[0])?.expression - self.exact(&sides[1])?.expression;
        let count = given.iter().map(|(order, _)| order + 1).fold(FIRST_COEFFICIENTS, usize::max);
        let first = self.first_coefficients(id, count)?.into_iter().map(Expression::Number);

        let (residual, known) = (format!("{function}_equation"), format!("{function}_known"));
        let (t, m) = (self.local("t"), self.local("m"));
        let extended =
            Expression::call(Operation::ExtendSolution, [name(&residual), name(&known), name(&m)]);
        let instructions = vec![
            Instruction::declare([(&m, Some(precision_of(name(&t))))]),
            Instruction::Assign(name(&known), extended),
        ];
        let coefficients = Expression::Prefix([name(&known), name(&m)].into());
        let series = Expression::call(Operation::Polynomial, [coefficients])
            + Expression::BigO(name(&m).into());
        Ok(vec![
            Definition::function(&residual, &[&function, &x], difference),
            Definition::global(&known, Expression::List(first.collect())),
            Definition::function(
                &function,
                &[&t],
                Block::new(instructions, composed(series, name(&t))),
            ),
        ])
    }

    fn first_coefficients(&mut self, id: FunctionId, count: usize) -> Result<Vec<Ratio>> {
        let coefficients =
            self.interpret(|interpreter| interpreter.first_coefficients(id, count))?;
        let exact = coefficients.iter().map(|coefficient| coefficient.rational());
        exact
            .collect::<Option<_>>()
            .ok_or_else(|| unsupported("an equation with an irrational solution"))
    }
}

/// The m of the O(x^m) that a series ends in.
pub fn precision_of(series: Expression) -> Expression {
    Expression::call(Operation::SeriesPrecision, [series, Expression::Indeterminate])
}

fn composed(series: Expression, argument: Expression) -> Expression {
    Expression::call(Operation::Substitute, [series, Expression::Indeterminate, argument])
}

/// Whether a program can keep it as a quotient of short polynomials.
fn is_rational(expr: &Expr) -> bool {
    expr.nodes().all(|part| match &part.node {
        Node::Number(_) | Node::Variable(_) | Node::Sum(_) | Node::Product(_) => true,
        Node::Power(parts) => {
            parts[1].literal().is_some_and(|exponent| exponent.bits() < EXPANDED_EXPONENT_BITS)
        }
        _ => false,
    })
}
