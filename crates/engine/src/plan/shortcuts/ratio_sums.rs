//! Sums whose terms have factorials, binomial coefficients or powers: those factors step by their
//! ratio, and any others are left to the interpreter.

use std::ops::RangeInclusive;

use arith::failure::Result;
use arith::num::{Accumulator, Int, check_bits};
use arith::real::Number;

use super::is_cumulative;
use crate::eval::{Interpreter, Value};
use crate::plan::hypergeometric::{Product, Step, factors_of, value_of};
use crate::plan::machine::{Compiler, Frame};
use crate::statement::{Expr, Fold, Node, Selection, Slots, Statement};

/// A shorter sum is not worth setting up.
const FEWEST_TERMS: u64 = 8;

/// A sum within so many variables is left to the interpreter. A frame has room for more.
const MOST_OUTER_VARIABLES: usize = 16;

#[derive(Default)]
pub struct RatioSums {
    /// Once the sum has been looked at. The inner `None` if it has no factor that steps.
    body: Option<Option<(Product, Frame)>>,
}

impl RatioSums {
    /// `None` leaves the sum to the interpreter.
    pub fn sum(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        range: &Selection,
        body: &Expr,
    ) -> Result<Option<Number>> {
        let (slot, budget) = (range.variable.slot, interpreter.budget());
        let known = self.body.get_or_insert_with(|| {
            Some((stepped(interpreter.statement, range, body)?, Frame::new(budget.clone())))
        });
        let Some((product, frame)) = known else { return Ok(None) };
        for outer in (0..slot).filter(|&outer| body.uses.meets(Slots::of(outer))) {
            let Value::Number(Number::Int(Int::Small(value))) = interpreter.get(outer) else {
                return Ok(None);
            };
            frame.variables[outer] = *value;
        }
        let members = interpreter.members(&range.list)?;
        let (Some((low, high)), Some(FEWEST_TERMS..)) = (members.small_ends(), members.left())
        else {
            return Ok(None);
        };
        match add_up(product, frame, interpreter, slot, low..=high) {
            Ok(Some(sum)) => Ok(Some(sum)),
            Err(failure) if failure.need().is_some() || failure.is_cancelled() => Err(failure),
            // The interpreter starts the sum again. It goes on with fractions, or names the fault.
            Ok(None) | Err(_) => {
                *known = None;
                Ok(None)
            }
        }
    }
}

/// Whether the value of a rule is such a sum, or has one as a term or a factor.
pub fn has_ratio_sum(statement: &Statement) -> bool {
    let is_arithmetic = |expr: &Expr| matches!(expr.node, Node::Sum(_) | Node::Product(_));
    let values = statement.rules().flat_map(|rule| &rule.values);
    values.flat_map(|value| value.nodes_through(is_arithmetic)).any(|expr| match &expr.node {
        Node::Fold(Fold::Sum, domain, body) if let [range] = &domain[..] => {
            !is_cumulative(statement, range, body) && stepped(statement, range, body).is_some()
        }
        _ => false,
    })
}

/// The body as a hypergeometric term times other factors, if that is worth while.
fn stepped(statement: &Statement, range: &Selection, body: &Expr) -> Option<Product> {
    let slot = range.variable.slot;
    let product =
        Product::of(&factors_of(body), slot, &mut Compiler::new(statement, None, slot + 1));
    (product.grows() && range.condition.is_trivial() && slot < MOST_OUTER_VARIABLES)
        .then_some(product)
}

/// `None` if the stepped factors of some term do not make an integer.
fn add_up(
    product: &mut Product,
    frame: &mut Frame,
    interpreter: &mut Interpreter<'_>,
    slot: usize,
    range: RangeInclusive<i64>,
) -> Result<Option<Number>> {
    let (mut stepped, mut step) = (Accumulator::default(), Step::default());
    // The sum of the terms whose other factors make an integer, and the sum of the rest.
    let (mut integers, mut rest) = (Accumulator::default(), Number::ZERO);
    product.restart();
    for k in range {
        frame.variables[slot] = k;
        interpreter.set(slot, Value::small(k));
        if product.step(frame, &mut step) {
            step.up.iter().for_each(|&factor| stepped.scale(factor));
            if step.down.iter().any(|&divisor| stepped.divide(divisor).is_none()) {
                return Ok(None);
            }
            check_bits(stepped.bits() as f64)?;
        } else {
            let Number::Int(first) = value_of(&product.stepped, interpreter)? else {
                return Ok(None);
            };
            stepped = Accumulator::from(&first);
        }
        match value_of(&product.others, interpreter)? {
            Number::Int(factor) => integers.add_multiple(&stepped, &factor)?,
            factor => rest = rest.plus(&factor.times(&Int::from(&stepped).into())?)?,
        }
        frame.budget.check()?;
    }
    rest.plus(&Int::from(&integers).into()).map(Some)
}

#[cfg(test)]
mod tests {
    use terms::sequence::{Paths, Settings};

    use super::*;
    use crate::eval::Memory;
    use crate::plan::testing::{formula, terms};

    /// The sum at n = 30, if the shortcut gives it, and the interpreter's.
    fn at_30(sum: &str) -> [Option<String>; 2] {
        let formula = formula(&format!("a(n) = {sum}"));
        let statement = formula.statement();
        assert!(has_ratio_sum(statement), "{sum}");
        let value = &statement.rules().next().unwrap().values[0];
        let Node::Fold(_, domain, body) = &value.node else { panic!("{sum} is no sum") };
        let mut memory = Memory::new(statement, Settings::default());
        memory
            .run(statement, |interpreter| {
                interpreter.set(0, Value::small(30));
                let fast = RatioSums::default().sum(interpreter, &domain[0], body)?;
                Ok([fast, interpreter.number(value).ok()].map(|it| Some(it?.to_string())))
            })
            .unwrap()
    }

    #[test]
    fn it_steps_what_it_can_and_interprets_the_other_factors() {
        for sum in [
            "Sum_{k=0..n} binomial(n,k)^3*(-2)^k",
            "Sum_{k=0..n} binomial(n - k, k)*(k - 4)",
            "Sum_{k=0..n} binomial(n,k)*Stirling2(n + 20, k)",
            "Sum_{k=0..n} n!/k!*Bernoulli(k)",
        ] {
            let [fast, plain] = at_30(sum);
            assert!(fast.is_some() && fast == plain, "{sum}: {fast:?}, {plain:?}");
        }
    }

    #[test]
    fn it_leaves_fractions_and_poles_to_the_interpreter() {
        assert_eq!(at_30("Sum_{k=0..n} binomial(n,k)/(k + 7)")[0], None);
        assert_eq!(at_30("Sum_{k=0..n} binomial(n,k)*n!/(k - 20)"), [None, None]);
    }

    #[test]
    fn the_squares_of_a_row_of_pascals_triangle_add_up_to_the_middle_of_a_later_one() {
        let squares = terms(&formula("a(n) = Sum_{k=0..n} binomial(n,k)^2"), 80, Paths::Fast);
        assert_eq!(squares, terms(&formula("a(n) = binomial(2*n, n)"), 80, Paths::Plain));
    }

    #[test]
    fn a_sum_of_short_terms_or_with_a_condition_or_a_running_total_is_not_stepped() {
        for sum in [
            "Sum_{k=0..n} (-1)^k*k*n",
            "Sum_{k=0..n, k is odd} binomial(n,k)",
            "Sum_{k=0..n} k!",
            "Product_{k=0..n} binomial(n,k)",
        ] {
            assert!(!has_ratio_sum(formula(&format!("a(n) = {sum}")).statement()), "{sum}");
        }
    }
}
