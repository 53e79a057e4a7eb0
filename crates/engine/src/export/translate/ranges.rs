//! What the loops around an expression say of it: with k in 0..n, `n - k` is not negative, and with
//! d among the divisors of n, `n/d` is an integer.

use arith::num::Ratio;

use super::code::Code;
use super::translator::Translator;
use super::types::{Field, Type};
use crate::export::program::{Callee, Expression, Factor, Mark, Operation, Relation, Sign};
use crate::notation::with_stack;
use crate::statement::Variable;

/// A polynomial is tried at every residue of its divisor, if that is at most this.
const LARGEST_DIVISOR: i64 = 720;

const HIGHEST_DEGREE: i64 = 64;

/// A linear form that stays at or below the expression that it is built from.
#[derive(Clone)]
struct LowerBound<'e> {
    constant: Ratio,
    slopes: Vec<(&'e str, Ratio)>,
}

impl<'e> LowerBound<'e> {
    /// Adds `scale` times the expression, or less. `None` if that is not linear.
    fn plus(mut self, expression: &'e Expression, scale: &Ratio) -> Option<Self> {
        with_stack(|| match expression {
            Expression::Number(value) => {
                Some(Self { constant: &self.constant + &(value * scale), ..self })
            }
            Expression::Name(name) => {
                let slope = &self.take(name) + scale;
                self.slopes.push((name, slope));
                Some(self)
            }
            Expression::Marked(_, inner) => self.plus(inner, scale),
            Expression::Sum(terms) => terms.iter().try_fold(self, |sum, (sign, term)| {
                sum.plus(term, &if *sign == Sign::Plus { scale.clone() } else { -scale })
            }),
            Expression::Product(factors) => {
                let (mut scale, mut variable) = (scale.clone(), None);
                for factor in factors {
                    match factor {
                        (Factor::Times, Expression::Number(value)) => scale = &scale * value,
                        (Factor::Over, Expression::Number(value)) => {
                            scale = scale.over(value).ok()?;
                        }
                        (Factor::Times, other) if variable.is_none() => variable = Some(other),
                        _ => return None,
                    }
                }
                self.plus(variable?, &scale)
            }
            Expression::Call(Callee::Operation(Operation::Floor), arguments) => {
                if scale.sign().is_gt() {
                    self.constant = &self.constant - scale;
                }
                self.plus(arguments.first()?, scale)
            }
            _ => None,
        })
    }

    /// Removes the variable, and gives its slope.
    fn take(&mut self, variable: &str) -> Ratio {
        let place = self.slopes.iter().position(|(name, _)| *name == variable);
        place.map_or(Ratio::ZERO, |place| self.slopes.remove(place).1)
    }
}

impl Translator<'_> {
    /// Names the variable of a loop, and notes the values that it takes.
    pub fn bind_member(&mut self, variable: &Variable, values: &Code) -> String {
        let name = self.bind(variable, values.of.clone());
        self.frame.loops.push((name.clone(), values.expression.clone()));
        name
    }

    /// What a loop takes the variable through.
    pub fn values_of(&self, variable: &Expression) -> Option<&Expression> {
        self.frame.loops.iter().find(|(name, _)| variable.is_name(name)).map(|(_, values)| values)
    }

    /// The n of a variable that goes through the primes that divide n.
    pub fn multiple_of_prime(&self, p: &Expression) -> Option<&Expression> {
        match self.values_of(p)? {
            Expression::Call(Callee::Operation(Operation::PrimeDivisors), n) => n.first(),
            _ => None,
        }
    }

    pub fn is_prime(&self, p: &Expression) -> bool {
        self.multiple_of_prime(p).is_some() || self.frame.prime.iter().any(|it| p.is_name(it))
    }

    /// A bound from below on an integer that is linear in the variables. From the innermost loop
    /// outward, each variable gives way to the end of its range that makes the value least.
    pub fn least_of(&self, integer: &Expression) -> Option<i64> {
        let empty = LowerBound { constant: Ratio::ZERO, slopes: Vec::new() };
        let mut bound = empty.plus(integer, &Ratio::ONE)?;
        for (variable, values) in self.frame.loops.iter().rev() {
            let Expression::Range(ends) = values else { continue };
            let mut rest = bound.clone();
            let slope = rest.take(variable);
            bound = rest.plus(&ends[usize::from(slope.sign().is_lt())], &slope).unwrap_or(bound);
        }
        let mut least = bound.constant;
        for (variable, slope) in bound.slopes.iter().filter(|(_, slope)| !slope.is_zero()) {
            let code = self.frame.slots.iter().find(|code| code.expression.is_name(variable))?;
            let low = code.of.least.filter(|_| slope.sign().is_gt())?;
            least = &least + &(slope * &Ratio::whole(low));
        }
        least.ceiling().small()
    }

    /// Whether it is a test such as `k >= 1` that the type of the variable settles.
    pub fn always_holds(&self, test: &Expression) -> bool {
        let Expression::Compare(relation, sides) = test else { return false };
        let ([variable, bound], is_strict) = match (relation, &**sides) {
            (Relation::AtLeast, [high, low]) | (Relation::AtMost, [low, high]) => {
                ([high, low], false)
            }
            (Relation::Greater, [high, low]) | (Relation::Less, [low, high]) => ([high, low], true),
            _ => return false,
        };
        let slot = self.frame.slots.iter().find(|code| code.expression == *variable);
        let ends = slot.and_then(|code| code.of.least).zip(bound.value_at(&[]));
        ends.is_some_and(|(least, bound)| least > bound || least == bound && !is_strict)
    }

    /// The quotient as an integer, if it always is one: `n/d`, or `k*(k + 1)/2`.
    pub fn whole_quotient(&self, dividend: &Code, divisor: &Code) -> Option<Code> {
        if !dividend.of.is_integer() || !divisor.of.is_integer() {
            return None;
        }
        let divisors = Expression::call(Operation::Divisors, [dividend.expression.clone()]);
        let least = if self.values_of(&divisor.expression) == Some(&divisors) {
            dividend.of.is_at_least(0).then_some(1)
        } else {
            let divisor = divisor.of.constant()?.small()?;
            let is_whole = (2..=LARGEST_DIVISOR).contains(&divisor)
                && is_always_multiple(&dividend.expression, divisor);
            let least = is_whole.then_some(dividend.of.least)?;
            least.and_then(|least| least.checked_add(divisor - 1)).map(|it| it.div_euclid(divisor))
        };
        let quotient = dividend.expression.clone() / divisor.expression.clone();
        Some(Code::new(quotient.marked(Mark::Whole), Type { least, ..Type::of(Field::Integer) }))
    }
}

/// Whether it is a polynomial in one variable, all of whose values the divisor divides.
fn is_always_multiple(value: &Expression, divisor: i64) -> bool {
    let is_name = |node: &&Expression| matches!(node, Expression::Name(_));
    let Some(Expression::Name(variable)) = value.nodes().find(is_name) else { return false };
    let is_polynomial = value.nodes().all(|node| match node {
        Expression::Product(factors) => factors.iter().all(|(role, _)| *role == Factor::Times),
        Expression::Power(pair) => pair[1].value_at(&[]).is_some_and(|it| it < HIGHEST_DEGREE),
        other => matches!(other, Expression::Number(_) | Expression::Name(_) | Expression::Sum(_)),
    });
    let is_multiple = |k| value.value_at(&[(variable, k)]).is_some_and(|it| it % divisor == 0);
    is_polynomial && (0..divisor).all(is_multiple)
}
