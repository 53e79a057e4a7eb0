//! Power series: their coefficients, fractional powers, and equations.

use arith::error::Result;
use arith::num::Ratio;

use super::code::{Code, Field, Level, Type, definition, listed};
use super::numbers::{power, times};
use super::translator::Translator;
use super::unsupported;
use crate::statement::{
    Equation, Expansion, Expr, FunctionId, Node, OfSeries, Scaling, Slots, Variable,
};

/// The roots of the variable that a series with fractional powers is tried in.
const ROOTS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 24];

/// So many coefficients single out a solution, and make the equation linear in the next.
const FIRST_COEFFICIENTS: usize = 3;

impl Translator<'_> {
    pub fn expansion(&mut self, expansion: &Expansion) -> Result<Vec<String>> {
        let mut attempts = ROOTS
            .into_iter()
            .map(|root| self.in_function(|this| this.expansion_in(expansion, root)));
        let first = attempts.next().unwrap_or_else(|| Err(unsupported("this series")));
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    }

    fn expansion_in(&mut self, expansion: &Expansion, root: i64) -> Result<Vec<String>> {
        let Expansion { variable, values, scaling, step, shift, .. } = expansion;
        let (x, series) = self.series_in(variable, root, &values[0])?;
        let index = |step: &Ratio, shift: &Ratio| -> Result<Code> {
            let (step, shift) = step
                .word()
                .zip(shift.word())
                .ok_or_else(|| unsupported("a fractional power of the variable"))?;
            Ok(times(&Code::integer(step), &Code::name("n"), false).plus(shift.into()))
        };
        let root = Ratio::whole(root);
        let place = index(&(step * &root), &(&(shift * &root) - &series.shift))?;
        let gf = self.global(if *scaling == Scaling::Ordinary { "gf" } else { "egf" });
        let mut term = match is_rational(&values[0]) {
            true => format!(
                "polcoef({gf}('x) + O('x^{}), {place})",
                place.clone().plus(1).at(Level::Atom)
            ),
            false => format!("coefficient({gf}, {place})"),
        };
        if *scaling == Scaling::Exponential {
            term = format!("{}!*{term}", index(step, shift)?.at(Level::Atom));
        }
        let term = Code::new(term, Level::Product, Type::of(series.of.field)).whole();
        Ok(vec![
            definition(&gf, &x, &[series.text]),
            definition(&self.names.term, "n", &[term.text]),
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
        self.frame.series = Some((variable.slot, x.clone(), Ratio::whole(root)));
        if root > 1 {
            self.set(variable.slot, power(&self.frame.slots[variable.slot], &Code::integer(root)));
        }
        x
    }

    pub fn coefficient(
        &mut self,
        variable: &Variable,
        series: &Expr,
        place: &Code,
    ) -> Result<Code> {
        self.scoped(|this| {
            let (x, series) = this.series_in(variable, 1, series)?;
            let series = this.settled(series)?;
            let of = Type::of(series.of.field.max(Field::Rational));
            Ok(Code::atom(format!("coefficient({x} -> {series}, {place})"), of))
        })
    }

    /// For the argument of a function that GP computes exactly only of a series. At k = 0, GP makes
    /// numbers of `k*x` and `(1 + x)^k`, and `exp(0)` is a float.
    pub fn kept_a_series(&self, expr: &Expr, code: Code) -> Code {
        let mut numbers =
            self.frame.slots.iter().enumerate().filter(|(_, variable)| !variable.of.is_series);
        match &self.frame.series {
            Some((_, x, _))
                if code.of.is_series
                    && numbers.any(|(slot, _)| expr.uses.meets(Slots::of(slot))) =>
            {
                let rest = Code::name(&format!("O('x^serprec({x}, 'x))"));
                Code {
                    shift: code.shift.clone(),
                    ..code.infix(" + ", &rest, Level::Sum, code.of.clone())
                }
            }
            _ => code,
        }
    }

    /// The exponent, if it is a power of the series variable.
    pub fn monomial(&mut self, expr: &Expr) -> Option<Ratio> {
        match (&expr.node, &self.frame.series) {
            (Node::Variable(variable), Some((slot, _, root))) if variable.slot == *slot => {
                Some(root.clone())
            }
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
        let Some(((_, x, _), shift)) = self.frame.series.as_ref().zip(code.shift.word()) else {
            return Err(unsupported("a fractional power of the variable"));
        };
        let x = Code::atom(x.clone(), Type::series(Some(Ratio::ZERO)));
        let factor = if shift == 1 { x } else { power(&x, &Code::integer(shift)) };
        Ok(times(&factor, &Code { shift: Ratio::ZERO, ..code }, false))
    }

    pub fn of_series(&mut self, function: OfSeries, arguments: &[Expr]) -> Result<Code> {
        let codes = self.numbers(arguments)?;
        let (index, q) = (codes[0].of.constant().and_then(Ratio::word), &codes[codes.len() - 1..]);
        // GP's eta and our theta2 leave out the q^(1/24) and the q^(1/4).
        let (name, arguments_used, constant, root) = match (function, index) {
            (OfSeries::LambertW, _) => ("lambertw", q, 0, None),
            (OfSeries::Reversion, _) => ("serreverse", q, 0, None),
            (OfSeries::Eta, _) => ("eta", q, 1, Some(24)),
            (OfSeries::Theta, Some(2)) => ("theta2", q, 2, Some(4)),
            (OfSeries::Theta, Some(3)) => ("theta3", q, 1, None),
            (OfSeries::Theta, Some(4)) => ("theta4", q, 1, None),
            (OfSeries::Theta, _) => return Err(unsupported("this theta function")),
            (OfSeries::Eisenstein, _) => ("eisenstein", &codes[..], 1, None),
        };
        let shift = root.map_or(Ok(Ratio::ZERO), |root| -> Result<_> {
            let degree = self.monomial(&arguments[arguments.len() - 1]);
            Ok(degree
                .ok_or_else(|| unsupported("eta or theta_2 of anything but a fixed power"))?
                .over(&Ratio::whole(root))?)
        })?;
        let of = Type { at_zero: Some(Ratio::whole(constant)), ..q[0].of.clone() };
        Ok(Code { shift, ..Code::call(name, arguments_used, of) })
    }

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
            Some((own, name)) if own == id => {
                let series =
                    (0..derivatives).fold(name, |series, _| format!("deriv({series}, 'x)"));
                Ok(Code::atom(
                    if is_plain { series } else { format!("subst({series}, 'x, {argument})") },
                    of,
                ))
            }
            _ if derivatives > 0 => Err(unsupported("a derivative outside its own equation")),
            _ if let Some(constant) = of.constant() => Ok(Code::ratio(constant)),
            _ => Ok(self.call(id, &[argument]).typed(of)),
        }
    }

    pub fn solver(&mut self, id: FunctionId, equation: &Equation) -> Result<Vec<String>> {
        let Equation { variable, sides, given } = equation;
        let name = self.functions[id].name.clone();
        // The parameter hides the function, which the equation never calls.
        self.frame.names.push(name.clone());
        self.frame.trial = Some((id, name.clone()));
        let x = self.bind_series(variable, 1);
        let (left, right) = (self.exact(&sides[0])?, self.exact(&sides[1])?);
        let count = given.iter().map(|(order, _)| order + 1).fold(FIRST_COEFFICIENTS, usize::max);
        let known = format!("{name}_known");
        let difference = left.infix(" - ", &right, Level::Sum, Type::default());
        let (t, m) = (self.local("t"), self.local("m"));
        Ok(vec![
            definition(&format!("{name}_equation"), &format!("{name}, {x}"), &[difference.text]),
            format!("{known} = [{}];", listed(&self.first_coefficients(id, count)?)),
            definition(
                &name,
                &t,
                &[
                    format!("my({m} = serprec({t}, 'x))"),
                    format!("{known} = extend({name}_equation, {known}, {m})"),
                    format!("subst(Polrev({known}[1..{m}]) + O('x^{m}), 'x, {t})"),
                ],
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

/// Whether GP can keep it as a quotient of short polynomials.
fn is_rational(expr: &Expr) -> bool {
    match &expr.node {
        Node::Number(_) | Node::Variable(_) => true,
        Node::Sum(all) | Node::Product(all) => all.iter().all(|operand| is_rational(&operand.expr)),
        Node::Power(parts) => {
            is_rational(&parts[0]) && parts[1].literal().is_some_and(|power| power.bits() < 10)
        }
        _ => false,
    }
}
