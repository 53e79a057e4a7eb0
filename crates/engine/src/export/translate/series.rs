//! Power series: their coefficients, fractional powers, and equations.

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::translator::{SeriesVariable, Translator};
use super::types::{Field, Type, at_least};
use super::unsupported;
use crate::export::program::{Block, Definition, Expression, Instruction, Operation, name};
use crate::statement::{Expansion, Expr, Node, Scaling, Slots, Variable};

/// The roots of the variable that a series with fractional powers is tried in.
const ROOTS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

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
        // The series never uses the index, so a loop in it may have the same name.
        let parameter = if variable.name == "n" { self.local("n") } else { self.fresh("n") };
        let n = Code::variable(&parameter, at_least(self.statement.offset));
        let index = |step: &Ratio, shift: &Ratio| -> Result<Code> {
            let (step, shift) = step
                .small()
                .zip(shift.small())
                .ok_or_else(|| unsupported("a fractional power of the variable"))?;
            Ok(Code::integer(step).times(n.clone()).plus(shift.into()))
        };
        let place = |series_shift: &Ratio| {
            let root = Ratio::whole(root);
            index(&(step * &root), &(&(shift * &root) - series_shift))
        };
        let mut definitions = Vec::new();
        let (instructions, mut term) = match self
            .direct_coefficient(variable, root, &values[0], &place)?
        {
            Some(direct) => direct,
            None => {
                let x = self.bind_series(variable, root, None);
                let series = self.shifted(&values[0])?;
                let place = place(&series.shift)?.expression;
                let gf = self.global(if *scaling == Scaling::Ordinary { "gf" } else { "egf" });
                definitions.push(Definition::function(&gf, &[&x], series.expression));
                let term = if is_rational(&values[0]) {
                    truncated_coefficient(Expression::call(&gf, [Expression::Indeterminate]), place)
                } else {
                    Expression::call(Operation::CoefficientOfFunction, [name(&gf), place])
                };
                (Vec::new(), Code::new(term, Type::of(series.of.field)))
            }
        };
        if *scaling == Scaling::Exponential {
            term.expression =
                Expression::Factorial(index(step, shift)?.expression.into()) * term.expression;
        }
        let body = Block::new(instructions, term.whole().expression);
        definitions.push(Definition::function(&self.names.term, &[&parameter], body));
        Ok(definitions)
    }

    /// Instructions, and then a coefficient, from one series of a length that is known to do. `place`
    /// gives the power from the shift of the series.
    fn direct_coefficient(
        &mut self,
        variable: &Variable,
        root: i64,
        series: &Expr,
        place: &dyn Fn(&Ratio) -> Result<Code>,
    ) -> Result<Option<(Vec<Instruction>, Code)>> {
        let hoisted = self.hoisted.len();
        let coefficient = |series, place| Expression::call(Operation::Coefficient, [series, place]);
        let found = self.scoped(|this| -> Result<_> {
            if root == 1
                && variable.slot == 0
                && this.frame.trial.is_none()
                && let Ok(place) = place(&Ratio::ZERO)
                && place.of.is_at_least(0)
                && let Some((steps, series)) =
                    this.scoped(|it| it.iterated(series, &place.expression))?
            {
                return Ok(Some((steps, coefficient(series.expression, place.expression))));
            }
            let m = this.local(if has_variable(series, "m") { "N" } else { "m" });
            let x = this.bind_series(variable, root, Some(name(&m)));
            let (code, margin) = this.with_margin(|this| this.shifted(series));
            let Code { expression, of, shift } = code?;
            let place = place(&shift)?;
            let Some(margin) = margin.filter(|_| !of.is_real() && place.of.is_at_least(0)) else {
                return Ok(None);
            };
            // Even for the constant term, x itself has to be known.
            let (mut length, mut variables) =
                (place.expression.clone().plus(2 + i128::from(margin)), Vec::new());
            let needs_name = |node: &Expression| match node {
                // Its variable may hide the index, which the length is made of.
                Expression::Fold(_) | Expression::Comprehension(..) | Expression::Lambda(..) => {
                    true
                }
                other => other.is_name(&m),
            };
            if expression.nodes().any(needs_name) {
                variables.push((m.clone(), Some(std::mem::replace(&mut length, name(&m)))));
            }
            let (start, term) = match is_rational(series) {
                true => (
                    Operation::RationalVariable,
                    truncated_coefficient(expression, place.expression),
                ),
                false => (Operation::SeriesVariable, coefficient(expression, place.expression)),
            };
            variables.push((x, Some(Expression::call(start, [length]))));
            Ok(Some((vec![Instruction::Declare(variables)], term)))
        })?;
        if found.is_none() {
            self.hoisted.truncate(hoisted);
        }
        Ok(found.map(|(steps, term)| (steps, Code::new(term, Type::of(Field::Rational)))))
    }

    /// Names a new series variable, of which `variable` is the power `root`. With no `precision`, the
    /// program asks the variable for it.
    pub fn bind_series(
        &mut self,
        variable: &Variable,
        root: i64,
        precision: Option<Expression>,
    ) -> String {
        let x = self.bind(variable, Type::series(Some(Ratio::ZERO)));
        self.frame.series = Some(SeriesVariable {
            slot: variable.slot,
            name: x.clone(),
            power: Ratio::whole(root),
            precision: precision.unwrap_or_else(|| precision_of(name(&x))),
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
        let shifted_place = |shift: &Ratio| match shift.small() {
            Some(shift) => Ok(place.clone().plus(-i128::from(shift))),
            None => Err(unsupported("a fractional power of the variable")),
        };
        if let Some((steps, term)) = self.direct_coefficient(variable, 1, series, &shifted_place)? {
            return Ok(self.hoist("coef", Block::new(steps, term.expression), term.of));
        }
        self.scoped(|this| {
            let x = this.bind_series(variable, 1, None);
            let series = this.with_margin(|this| this.number(series)).0?;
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
                let rest = Expression::BigO(x.precision.clone().into());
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
    pub fn settled(&mut self, code: Code) -> Result<Code> {
        if code.shift.is_zero() {
            return Ok(code);
        }
        let Some((x, shift)) = self.frame.series.as_ref().zip(code.shift.small()) else {
            return Err(unsupported("a fractional power of the variable"));
        };
        let x = Code::variable(&x.name, Type::series(Some(Ratio::ZERO)));
        self.margin = self.margin.filter(|_| shift > 0);
        let factor = if shift == 1 { x } else { x.power(Code::integer(shift)) };
        Ok(factor.times(Code { shift: Ratio::ZERO, ..code }))
    }
}

/// The m of the O(x^m) that a series ends in.
pub fn precision_of(series: Expression) -> Expression {
    Expression::call(Operation::SeriesPrecision, [series, Expression::Indeterminate])
}

/// Of a quotient of polynomials.
fn truncated_coefficient(quotient: Expression, place: Expression) -> Expression {
    let rest = Expression::BigO(place.clone().plus(1).into());
    Expression::call(Operation::Coefficient, [quotient + rest, place])
}

fn has_variable(expr: &Expr, name: &str) -> bool {
    expr.nodes().any(|part| matches!(&part.node, Node::Variable(it) if it.name == name))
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
