//! Generating functions: their variable, their equations, and which coefficients are the terms.

use arith::error::Result;
use arith::num::Ratio;

use crate::notation::{Definition, Expr as Syntax, Form, Scaling};
use crate::statement::binder::Binder;
use crate::statement::linear::Linear;
use crate::statement::{
    Body, Builtin, Elementary, Equation, Expansion, Expr, FunctionId, Kind, Node, OfSeries, Operand,
};

/// The letters that a series may be in, the likeliest first.
const VARIABLES: [&str; 7] = ["x", "q", "z", "t", "y", "u", "w"];

/// `sides` define the function; `given` are its derivatives at 0.
struct Unknown<'a> {
    function: FunctionId,
    sides: [Syntax; 2],
    given: Vec<&'a Definition>,
}

impl Binder<'_> {
    pub(super) fn series(
        &mut self,
        scaling: Option<Scaling>,
        sides: &[Syntax],
        powers: Option<&Syntax>,
        parity: Option<i64>,
        definitions: &[Definition],
    ) -> Result<Kind> {
        let values =
            || sides.iter().chain(definitions.iter().flat_map(|definition| &definition.values));
        let is_helper = |letter: &str| {
            definitions.iter().any(|definition| definition.left.name() == Some(letter))
        };
        let name = VARIABLES
            .into_iter()
            .find(|letter| !is_helper(letter) && values().any(|value| value.mentions(letter)))
            .unwrap_or("x");
        self.series_variable = Some(name.into());
        let (values, unknowns) = self.declare_equations(name, sides, definitions)?;
        for unknown in unknowns {
            let body = self.scoped(|binder| binder.equation(name, &unknown))?;
            self.functions[unknown.function].body = Some(body);
        }
        let variable = self.declare(name);
        let values = self.numbers(&values)?;

        let scaling = scaling.unwrap_or_else(|| {
            let is_exponential = powers.is_none() && is_transcendental(&values[0]);
            if has(
                &values[0],
                &|builtin, _| matches!(builtin, Builtin::Elementary(f) if f != Elementary::Sqrt),
            ) {
                self.assume(format!(
                    "the series is an {} generating function",
                    if is_exponential { "exponential" } else { "ordinary" }
                ));
            }
            if is_exponential { Scaling::Exponential } else { Scaling::Ordinary }
        });
        let stated = powers
            .map(exponents)
            .transpose()?
            .filter(|stated| *stated != (Ratio::ONE, Ratio::ZERO));
        let is_modular = has(&values[0], &|builtin, _| {
            matches!(builtin, Builtin::Series(OfSeries::Eta | OfSeries::Theta))
        });
        let has_open_powers = is_modular && stated.is_none();
        let (step, shift) =
            match (stated, parity.or_else(|| self.usual_parity(scaling, &values[0], powers))) {
                (Some(stated), _) => stated,
                (None, Some(parity)) => (
                    Ratio::whole(2),
                    Ratio::whole(parity - 2 * parity * i64::from(self.choices.offset > 0)),
                ),
                (None, None)
                    if let Some((step, shift)) = self.choices.powers.clone()
                        && (step == Ratio::ONE || powers.is_none()) =>
                {
                    self.assume(match shift.is_zero() {
                        true => format!("the series is in powers of {name}^({step})"),
                        false => format!("the factor {name}^({shift}) is left out"),
                    });
                    (step, shift)
                }
                (None, None) => (Ratio::ONE, Ratio::ZERO),
            };
        Ok(Kind::Series(Expansion { variable, values, scaling, step, shift, has_open_powers }))
    }

    /// Returns the ways to compute the series, and the equations.
    fn declare_equations<'d>(
        &mut self,
        variable: &str,
        sides: &[Syntax],
        definitions: &'d [Definition],
    ) -> Result<(Vec<Syntax>, Vec<Unknown<'d>>)> {
        let refers_to = |syntax: &Syntax, name: &str| syntax.calls(name) || syntax.mentions(name);
        let is_defined = |name: &str| {
            definitions
                .iter()
                .any(|rule| own_name(&rule.left) == Some(name) && !is_at_zero(&rule.left))
        };
        let is_of_variable = |node: &&Syntax| {
            node.parts.len() == 1 && node.mentions(variable) || node.name().is_some()
        };
        let mut names = sides
            .iter()
            .flat_map(Syntax::nodes)
            .filter(is_of_variable)
            .filter_map(|node| node.name().or(node.callee()));
        let main = names
            .find(|name| {
                matches!(name.as_bytes(), [b'A'..=b'Y' | b'f' | b'g' | b'y'])
                    && *name != variable
                    && !is_defined(name)
            })
            .filter(|_| sides.len() > 1);

        let (mut values, mut equations) = (sides.to_vec(), Vec::new());
        match main {
            Some(name)
                if sides[1..].iter().all(|side| !refers_to(side, name))
                    && is_plain(&sides[0], variable) =>
            {
                drop(values.remove(0))
            }
            Some(name) if sides.len() == 2 => {
                equations.push((name, [sides[0].clone(), sides[1].clone()]));
                values = vec![Syntax::call(name, [Syntax::named(variable, sides[0].span)])];
            }
            Some(_) => return Err(sides[2].span.error("an equation for a series has two sides")),
            None => {}
        }
        let mut helpers = Vec::new();
        for rule in definitions {
            match own_name(&rule.left) {
                Some(name)
                    if is_plain(&rule.left, variable)
                        && rule.values.len() == 1
                        && rule.guards.is_empty()
                        && refers_to(&rule.values[0], name) =>
                {
                    equations.push((name, [rule.left.clone(), rule.values[0].clone()]));
                }
                _ => helpers.push(rule),
            }
        }
        let mut unknowns = Vec::new();
        for (name, sides) in equations {
            let function = self.declare_function(name, 1, sides[0].span);
            let declared = &mut self.functions[function];
            (declared.is_equation, declared.implied) = (true, Some(vec![variable.into()]));
            let is_given = |rule: &mut &Definition| {
                is_at_zero(&rule.left)
                    && (own_name(&rule.left) == Some(name)
                        || own_name(&rule.left) == Some("a") && Some(name) == main)
            };
            unknowns.push(Unknown {
                function,
                sides,
                given: helpers.extract_if(.., is_given).collect(),
            });
        }
        self.declare_all(&Vec::from_iter(helpers.into_iter().cloned()))?;
        for unknown in &unknowns {
            let declared = &mut self.functions[unknown.function];
            (declared.arity, declared.implied) = (1, Some(vec![variable.into()]));
        }
        Ok((values, unknowns))
    }

    fn equation(&mut self, variable: &str, unknown: &Unknown<'_>) -> Result<Body> {
        let derivative = |rule: &&Definition| {
            let order = rule.left.nodes().filter(|node| node.form == Form::Derivative).count();
            Ok((order, self.number(&rule.values[0])?))
        };
        let given = unknown.given.iter().map(derivative).collect::<Result<_>>()?;
        let variable = self.declare(variable);
        let sides = *self.pair(&unknown.sides[0], &unknown.sides[1])?;
        Ok(Body::Equation(Equation { variable, sides, given }))
    }

    /// The OEIS leaves out the zeros of an even or odd trigonometric e.g.f.
    fn usual_parity(
        &mut self,
        scaling: Scaling,
        value: &Expr,
        powers: Option<&Syntax>,
    ) -> Option<i64> {
        let is_trigonometric = has(
            value,
            &|builtin, _| matches!(builtin, Builtin::Elementary(f) if symmetry(f).is_some()),
        );
        let is_odd = is_odd(value)
            .filter(|_| scaling == Scaling::Exponential && is_trigonometric && powers.is_none())?;
        let kind = if is_odd { "odd" } else { "even" };
        self.assume(format!("only the {kind} powers are listed, as the function is {kind} (\"in powers of x\" lists all)"));
        Some(is_odd.into())
    }
}

/// The A of `A`, `A(x)` or `A'(0)`.
fn own_name(left: &Syntax) -> Option<&str> {
    left.nodes().find_map(|node| node.name().or(node.callee()))
}

fn is_at_zero(left: &Syntax) -> bool {
    left.nodes().last().and_then(Syntax::literal).is_some_and(|argument| argument.is(0))
}

/// `A` or `A(x)`.
fn is_plain(left: &Syntax, variable: &str) -> bool {
    left.name().is_some()
        || left.callee().is_some() && left.parts.iter().map(Syntax::name).eq([Some(variable)])
}

/// The step and shift of `x`, `x^2`, `x^(1/4)` or `x^(4*n + 2)`.
fn exponents(powers: &Syntax) -> Result<(Ratio, Ratio)> {
    let exponent = match (&powers.form, &powers.parts[..]) {
        (Form::Name(_), _) => Some((Ratio::ONE, Ratio::ZERO)),
        (Form::Power, [base, exponent]) if base.name().is_some() => {
            Linear::of(exponent).map(|form| match form.name {
                Some(_) => (form.scale, form.shift),
                None => (form.shift, Ratio::ZERO),
            })
        }
        _ => None,
    };
    exponent
        .filter(|(step, _)| step.sign().is_gt())
        .ok_or_else(|| powers.span.error("a power such as x, q^2 or x^(2*n+1) is expected here"))
}

/// Whether the arithmetic of the series, outside any sum, has such a function of its variable.
fn has(expr: &Expr, is_sought: &impl Fn(Builtin, &[Expr]) -> bool) -> bool {
    !expr.uses.is_empty()
        && match &expr.node {
            Node::Sum(operands) | Node::Product(operands) => {
                operands.iter().any(|operand| has(&operand.expr, is_sought))
            }
            Node::Power(parts) => parts.iter().any(|part| has(part, is_sought)),
            Node::Builtin(builtin, arguments) => {
                is_sought(*builtin, arguments)
                    || arguments.iter().any(|argument| has(argument, is_sought))
            }
            _ => false,
        }
}

/// Such as sqrt(x) or sqrt(27*x/4).
fn is_root_of_zero(builtin: Builtin, arguments: &[Expr]) -> bool {
    let has_factor = |operands: &[Operand]| {
        operands.iter().any(|factor| matches!(factor.expr.node, Node::Variable(_)))
    };
    builtin == Builtin::Elementary(Elementary::Sqrt)
        && match &arguments[0].node {
            Node::Product(factors) => has_factor(factors),
            node => matches!(node, Node::Variable(_)),
        }
}

/// Two customs are ordinary all the same: exp(Sum ...) is an Euler product, and a function of
/// sqrt(x) is a way to write an algebraic series.
fn is_transcendental(value: &Expr) -> bool {
    has(value, &|builtin, arguments| match builtin {
        Builtin::Elementary(Elementary::Sqrt) => false,
        Builtin::Elementary(_) => {
            !matches!(arguments[0].node, Node::Fold(..)) && !has(&arguments[0], &is_root_of_zero)
        }
        _ => builtin == Builtin::Series(OfSeries::LambertW),
    })
}

/// Whether the function is odd, if it is odd or even.
fn symmetry(function: Elementary) -> Option<bool> {
    use Elementary::*;
    match function {
        Sin | Tan | Cot | Csc | Sinh | Tanh | Coth | Csch | Arcsin | Arctan | Arcsinh | Arctanh => {
            Some(true)
        }
        Cos | Sec | Cosh | Sech => Some(false),
        _ => None,
    }
}

/// Whether the series is odd, if its form shows it to be odd or even.
fn is_odd(expr: &Expr) -> Option<bool> {
    match &expr.node {
        _ if expr.uses.is_empty() => Some(false),
        Node::Variable(_) => Some(true),
        Node::Sum(terms) => {
            let first = is_odd(&terms[0].expr)?;
            terms[1..].iter().all(|term| is_odd(&term.expr) == Some(first)).then_some(first)
        }
        Node::Product(factors) => {
            factors.iter().try_fold(false, |odd, factor| Some(odd ^ is_odd(&factor.expr)?))
        }
        Node::Power(parts) => match (is_odd(&parts[0])?, is_odd(&parts[1])?) {
            (false, false) => Some(false),
            (true, _) => Some(parts[1].literal()?.is_odd()),
            (false, true) => None,
        },
        Node::Builtin(Builtin::Elementary(function), arguments)
            if let [argument] = &arguments[..] =>
        {
            if is_odd(argument)? {
                symmetry(*function)
            } else {
                Some(false)
            }
        }
        _ => None,
    }
}
