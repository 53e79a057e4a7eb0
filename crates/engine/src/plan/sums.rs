//! Sums whose terms have factorials, binomial coefficients or powers: those factors step by their
//! ratio, and any others are left to the interpreter.

use arith::failure::Result;
use arith::num::{Int, check_bits, from_dashu, to_dashu};
use arith::real::Number;
use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemAssign};
use rustc_hash::FxHashMap;

use super::hypergeometric::{Product, Step, factors_of, value_of};
use super::machine::{Compiler, Frame};
use super::totals::is_cumulative;
use crate::eval::{Interpreter, Value};
use crate::statement::{Body, Expr, Fold, Node, Selection, Slots, Statement};

/// A shorter sum is not worth setting up.
const FEWEST_TERMS: u64 = 8;

/// A sum within so many variables is left to the interpreter. A frame has room for more.
const MOST_OUTER_VARIABLES: usize = 16;

#[derive(Default)]
pub struct RatioSums {
    /// By the address of the body. `None` if it is not of this kind.
    bodies: FxHashMap<usize, Option<(Product, Frame)>>,
}

impl RatioSums {
    /// `None` leaves it to the interpreter.
    pub fn sum(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        range: &Selection,
        body: &Expr,
    ) -> Result<Option<Number>> {
        let (slot, budget) = (range.variable.slot, interpreter.budget());
        let known = self.bodies.entry(std::ptr::from_ref(body).addr()).or_insert_with(|| {
            Some((stepped(interpreter.statement, range, body)?, Frame::new(budget)))
        });
        let Some((product, frame)) = known else { return Ok(None) };
        for outer in (0..slot).filter(|&outer| body.uses.meets(Slots::of(outer))) {
            let Value::Number(Number::Int(Int::Word(word))) = interpreter.get(outer) else {
                return Ok(None);
            };
            frame.variables[outer] = *word;
        }
        let members = interpreter.members(&range.list)?;
        let (Some((low, high)), Some(FEWEST_TERMS..)) = (members.word_ends(), members.left())
        else {
            return Ok(None);
        };
        match add_up(product, frame, interpreter, slot, low..=high) {
            Err(error) if error.need().is_some() || error.is_cancelled() => Err(error),
            Ok(Some(sum)) => Ok(Some(sum)),
            // The interpreter will name the fault, or go on with fractions.
            _ => {
                *known = None;
                Ok(None)
            }
        }
    }
}

/// Whether a rule's arithmetic has a sum of this kind.
pub fn has_ratio_sum(statement: &Statement) -> bool {
    fn has(expr: &Expr, statement: &Statement) -> bool {
        match &expr.node {
            Node::Sum(operands) | Node::Product(operands) => {
                operands.iter().any(|operand| has(&operand.expr, statement))
            }
            Node::Fold(Fold::Sum, domain, body) if let [range] = &domain[..] => {
                !is_cumulative(statement, Fold::Sum, range, body)
                    && stepped(statement, range, body).is_some()
            }
            _ => false,
        }
    }
    let rules = statement.functions.iter().flat_map(|function| {
        if let Body::Rules(rules) = &function.body { &rules[..] } else { &[] }
    });
    rules.flat_map(|rule| &rule.values).any(|value| has(value, statement))
}

fn stepped(statement: &Statement, range: &Selection, body: &Expr) -> Option<Product> {
    let slot = range.variable.slot;
    let product =
        Product::of(&factors_of(body), slot, &mut Compiler::new(statement, None, slot + 1));
    (product.grows() && range.condition.is_trivial() && slot < MOST_OUTER_VARIABLES)
        .then_some(product)
}

fn add_up(
    product: &mut Product,
    frame: &mut Frame,
    interpreter: &mut Interpreter<'_>,
    slot: usize,
    range: std::ops::RangeInclusive<i64>,
) -> Result<Option<Number>> {
    let (mut term, mut step) = (IBig::ZERO, Step::default());
    // The sum of the terms whose other factors are integers, and that of the rest.
    let (mut whole, mut rest) = (IBig::ZERO, Number::ZERO);
    product.restart();
    for k in range {
        frame.variables[slot] = k;
        interpreter.set(slot, Value::word(k));
        if product.step(frame, &mut step) {
            step.up.iter().for_each(|&factor| term *= factor);
            if step.down.iter().any(|&divisor| term.div_rem_assign(divisor) != 0) {
                return Ok(None);
            }
            check_bits(term.bit_len() as f64)?;
        } else {
            let Number::Int(first) = value_of(&product.stepped, interpreter)? else {
                return Ok(None);
            };
            term = to_dashu(&first.big());
        }
        let others = (!product.others.is_empty()).then(|| value_of(&product.others, interpreter));
        match others.transpose()? {
            None => whole += &term,
            Some(Number::Int(Int::Word(factor))) => whole += &term * factor,
            Some(Number::Int(Int::Big(factor))) => {
                check_bits((term.bit_len() as u64 + factor.bits()) as f64)?;
                whole += &term * to_dashu(&factor);
            }
            Some(factor) => {
                rest = rest.plus(&factor.times(&Int::from(from_dashu(&term)).into())?)?
            }
        }
        frame.budget.check()?;
    }
    rest.plus(&Int::from(from_dashu(&whole)).into()).map(Some)
}
