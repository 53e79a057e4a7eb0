//! Turns an equation in x and A(x) into a polynomial that vanishes at its solution.
//!
//! If A has fractional powers, the unknown is a root of it. A side that is a root as a whole is
//! cleared by raising both sides; other roots are declined.

use arith::algebra::{Declined, Effort, Element, Factored, Multivariate, OrUnfit, Result};
use arith::num::{Int, Ratio};

use super::reader::Reader;
use crate::statement::{Builtin, Elementary, Equation, Expr, FunctionId, Node, Variable};

const DEEPEST_NESTING: usize = 40;
const HIGHEST_ROOT: i64 = 12;

/// The solution at this argument, which is a rational function.
pub fn solution(
    reader: &mut Reader<'_>,
    function: FunctionId,
    equation: &Equation,
    argument: &Element,
) -> Result<Element> {
    // The interpreter takes a later coefficient as it is given, even against the equation.
    equation.given.iter().all(|(order, _)| *order < 2).or_unfit()?;
    let effort = reader.effort;
    let [top, bottom] =
        argument.rational().or_unfit()?.map(|it| Factored::of(&it.clone().into(), effort));
    let mut unknown = Unknown { function, x: top?.times(&bottom?, -1, effort)?, root: 1, effort };
    let mut exponents = equation
        .sides
        .iter()
        .flat_map(Expr::nodes)
        .map(as_power)
        .filter(|(base, _)| unknown.is(base));
    let root = exponents
        .try_fold(Int::ONE, |lcm, (_, exponent)| lcm.lcm(exponent.denominator()))
        .or_unfit()?;
    unknown.root = root.small().filter(|root| *root <= HIGHEST_ROOT).or_unfit()?;

    let [left, right] = equation.sides.each_ref().map(as_power);
    let sides = if unknown.root > 1
        && unknown.is(&equation.sides[0])
        && right.1 == Ratio::whole(unknown.root)
        && reader.first_term(right.0)?.1.sign().is_gt()
    {
        // In A = B^q, a B that begins with a positive term is the root itself.
        [unknown.variable()?, unknown.read(right.0, 0)?]
    } else {
        let degree = |(base, exponent): &(&Expr, Ratio)| {
            if unknown.is(base) { Int::ONE } else { exponent.denominator().clone() }
        };
        let times = Ratio::from(degree(&left).lcm(&degree(&right)).or_unfit()?);
        [
            unknown.raised(left.0, &(&left.1 * &times), 0)?,
            unknown.raised(right.0, &(&right.1 * &times), 0)?,
        ]
    };
    let [left, right] = sides;
    let difference = Factored::sum(&[left, right.negated()], effort)?;
    let mut factors =
        difference.factors().filter(|(factor, exponent)| *exponent > 0 && factor.in_x().is_none());
    let polynomial = factors
        .try_fold(Multivariate::one(), |product, (factor, _)| product.times(factor, effort))?;
    let root = reader.ring.solution(&polynomial)?;
    reader.ring.pow(&root, unknown.root)
}

/// A base and a constant exponent, which may be 1.
fn as_power(expr: &Expr) -> (&Expr, Ratio) {
    match &expr.node {
        Node::Power(parts) if let Some(exponent) = parts[1].rational() => (&parts[0], exponent),
        Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner)
            if let Ok(half) = Ratio::whole(2).inverse() =>
        {
            (&inner[0], half)
        }
        _ => (expr, Ratio::ONE),
    }
}

/// Variable 0 is this root of the function at x.
struct Unknown<'a> {
    function: FunctionId,
    x: Factored,
    root: i64,
    effort: &'a Effort,
}

impl Unknown<'_> {
    fn is(&self, expr: &Expr) -> bool {
        matches!(&expr.node, Node::Solution { function, derivatives: 0, argument }
            if *function == self.function && argument.is_variable(0))
    }

    fn variable(&self) -> Result<Factored> {
        Factored::of(&Multivariate::variable(0), self.effort)
    }

    fn raised(&self, base: &Expr, exponent: &Ratio, depth: usize) -> Result<Factored> {
        let (base, exponent) = match self.is(base) {
            true => (self.variable()?, exponent * &Ratio::whole(self.root)),
            false => (self.read(base, depth + 1)?, exponent.clone()),
        };
        Factored::one().times(&base, exponent.small().or_unfit()?, self.effort)
    }

    fn read(&self, expr: &Expr, depth: usize) -> Result<Factored> {
        (depth < DEEPEST_NESTING).or_unfit()?;
        match &expr.node {
            Node::Number(number) => Ok(Factored::constant(number.rational().or_unfit()?)),
            Node::Variable(Variable { slot: 0, .. }) => Ok(self.x.clone()),
            Node::Sum(terms) => {
                let signed = terms.iter().map(|term| {
                    let value = self.read(&term.expr, depth + 1)?;
                    Ok(if term.is_inverse { value.negated() } else { value })
                });
                Factored::sum(&signed.collect::<Result<Vec<_>>>()?, self.effort)
            }
            Node::Product(factors) => factors.iter().try_fold(Factored::one(), |total, factor| {
                let exponent = if factor.is_inverse { -1 } else { 1 };
                total.times(&self.read(&factor.expr, depth + 1)?, exponent, self.effort)
            }),
            _ => match as_power(expr) {
                (base, _) if std::ptr::eq(base, expr) && !self.is(expr) => Err(Declined::Unfit),
                (base, exponent) => self.raised(base, &exponent, depth),
            },
        }
    }
}
