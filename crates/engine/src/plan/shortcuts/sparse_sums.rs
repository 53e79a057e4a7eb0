//! Sums such as Sum_k x^k/(1 - x^k), whose k-th term is a series in a high power of x.
//!
//! A term in x^g is expanded to N/g coefficients, so N coefficients take about N log N steps.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arith::failure::Result;
use arith::num::{Int, Ratio, ToIndex};
use arith::real::Number;
use arith::series::{EXACT, Room, Series};

use crate::eval::{Interpreter, Value};
use crate::statement::{Builtin, Expr, Node, Selection, Slots};

/// A shorter series is not worth setting up.
const FEWEST_TERMS: usize = 16;

/// `None` leaves the sum to the interpreter, which also names any fault.
pub fn sum(
    interpreter: &mut Interpreter<'_>,
    range: &Selection,
    members: RangeInclusive<i64>,
    body: &Expr,
) -> Result<Option<Series>> {
    let outer = (0..range.variable.slot).filter(|&slot| body.uses.meets(Slots::of(slot)));
    let [slot] = Vec::from_iter(outer.filter(|&slot| interpreter.get(slot).is_series()))[..] else {
        return Ok(None);
    };
    let (variable, mut exponents) = (interpreter.get(slot).clone(), Vec::new());
    let is_sparse = interpreter.room().length >= FEWEST_TERMS
        && range.condition.is_trivial()
        && is_the_variable(&variable)
        && find_exponents(body, slot, &mut exponents).is_some()
        && exponents.iter().all(|it| it.uses.meets(Slots::of(range.variable.slot)));
    if !is_sparse {
        return Ok(None);
    }
    let sum =
        Summand { body, slot, index: range.variable.slot, exponents }.add_up(interpreter, members);
    interpreter.set(slot, variable);
    sum.or_else(|failure| if failure.is_cancelled() { Err(failure) } else { Ok(None) })
}

/// Whether it is x itself, as it need not be in a helper.
fn is_the_variable(value: &Value) -> bool {
    matches!(value, Value::Series(x) if x.order() == EXACT
        && x.fraction().is_zero()
        && x.powers().eq([1])
        && x.leading().is_some_and(|it| it.is(1)))
}

/// Adds those of the powers of the variable. `None` if it occurs in any other way.
fn find_exponents<'a>(expr: &'a Expr, slot: usize, found: &mut Vec<&'a Expr>) -> Option<()> {
    let has_variable = |part: &Expr| part.uses.meets(Slots::of(slot));
    let parts = match &expr.node {
        _ if !has_variable(expr) => Vec::new(),
        Node::Power(parts) if matches!(parts[0].node, Node::Variable(_)) => {
            return (!has_variable(&parts[1])).then(|| found.push(&parts[1]));
        }
        Node::Power(parts) => Vec::from_iter(&parts[..]),
        Node::Sum(operands) | Node::Product(operands) => {
            Vec::from_iter(operands.iter().map(|it| &it.expr))
        }
        Node::Builtin(Builtin::Elementary(_), arguments) => Vec::from_iter(arguments),
        _ => return None,
    };
    parts
        .into_iter()
        .try_for_each(|it| crate::notation::with_stack(|| find_exponents(it, slot, found)))
}

struct Summand<'a> {
    body: &'a Expr,
    /// Those of x and of k.
    slot: usize,
    index: usize,
    exponents: Vec<&'a Expr>,
}

impl Summand<'_> {
    fn add_up(
        &self,
        interpreter: &mut Interpreter<'_>,
        members: RangeInclusive<i64>,
    ) -> Result<Option<Series>> {
        let room = interpreter.room();
        let (mut total, mut order) = (Vec::new(), EXACT);
        for member in members {
            room.budget.check()?;
            interpreter.set(self.index, Value::small(member));
            let Some(step) = self.step(interpreter)? else { return Ok(None) };
            let term = self.in_powers_of(interpreter, step, room.length / step.index() + 2)?;
            if !term.fraction().is_zero() || term.valuation() < 0 {
                return Ok(None);
            }
            if total.is_empty() && term.leading().is_some() {
                // The sum keeps as many terms as any series, from its first.
                let start = term.valuation().saturating_mul(step).index();
                if start > room.length {
                    return Ok(None);
                }
                total.resize(start + room.length, Number::ZERO);
                order = order.min(total.len() as i64);
            }
            if term.order() != EXACT {
                order = order.min(term.order().saturating_mul(step));
            }
            for power in term.powers().take_while(|power| power.saturating_mul(step) < order) {
                let place = &mut total[(power * step).index()];
                *place = place.plus(term.get(power).unwrap_or(&Number::ZERO))?;
            }
        }
        Ok((!total.is_empty()).then(|| Series::new(total, 0, order, room)))
    }

    /// The greatest common divisor of the exponents, if they are all integers.
    fn step(&self, interpreter: &mut Interpreter<'_>) -> Result<Option<i64>> {
        let mut step = Int::ZERO;
        for exponent in &self.exponents {
            step = step.gcd(&interpreter.integer(exponent)?);
        }
        Ok(step.small().map(|step| step.max(1)))
    }

    /// As a series in y = x^step, which is its value at x = y^(1/step).
    fn in_powers_of(
        &self,
        interpreter: &mut Interpreter<'_>,
        step: i64,
        length: usize,
    ) -> Result<Arc<Series>> {
        let room = Room { length, ..interpreter.room() };
        let root = Series::monomial(Number::ONE, 0, room.clone())
            .shifted(&Ratio::whole(step).inverse()?)?;
        interpreter.set(self.slot, root);
        interpreter.with_length(length, |it| it.value(self.body))?.to_series(room)
    }
}

#[cfg(test)]
mod tests {
    use terms::sequence::{Paths, Reader, Settings};

    use crate::plan::testing::{formula, terms};

    #[test]
    fn both_paths_agree() {
        for text in [
            "G.f.: Sum_{k>=1} k*x^k/(1 - k*x^k)^k",
            "G.f.: Sum_{k>=1} x^(k*(k + 1)/2)/(1 + x^k)",
            "G.f.: Sum_{k>=0} x^(2^k)*(1 - x^(3*2^k))/(1 - x^(2^k))^3",
            "G.f.: 1/(1 - Sum_{k>=1} x^(2*k)/(1 - x^(3*k)))",
            "G.f.: (Sum_{k>=50} x^k/(1 - x^k))/x^50",
            "G.f.: Sum_{k=0..9} (1 + x^k)^2/(2 - x^k)*2^99",
            "E.g.f.: Sum_{k>=1} arctan(x^k)",
            "G.f.: f(x^2 + x) where f(x) = Sum_{k>=1} x^k/(1 - x^k)",
        ] {
            let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(text), 70, it));
            assert_eq!((fast.len(), fast), (70, plain), "{text}");
        }
    }

    #[test]
    fn a_lambert_series_takes_few_steps() {
        let context = arith::context::Context::default().within_steps(1_000_000);
        let sums = formula("G.f.: Sum_{k>=1} k*x^k/(1 - x^k)");
        let last = Reader::open(&sums, 0..=3000, Settings::of(context)).unwrap().last();
        // 3000 = 2^3*3*5^3.
        assert_eq!(last.unwrap().unwrap().to_i64(), Some(15 * 4 * 156));
    }
}
