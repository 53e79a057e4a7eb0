//! Sums and products such as Sum_{k=1..n} f(k), which go on from their last total.

use arith::failure::Result;
use arith::real::Number;
use rustc_hash::FxHashMap;

use super::INDEX_LIMIT;
use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Fold, Kind, List, Selection, Statement};

/// Whether it is a sum or a product that depends on other variables only through its last index.
pub fn is_cumulative(statement: &Statement, fold: Fold, range: &Selection, body: &Expr) -> bool {
    let List::Range { low: Some(low), high: Some(high), .. } = &range.list else { return false };
    // The latest term of a greedy sequence is only a candidate, so no total may keep it.
    !matches!(statement.kind, Kind::Greedy(_))
        && matches!(fold, Fold::Sum | Fold::Product)
        && range.condition.is_trivial()
        && low.uses.with(body.uses.below(range.variable.slot)).is_empty()
        && !high.uses.is_empty()
}

/// By the address of the body: the next index, and the exact total before it.
#[derive(Default)]
pub struct Totals(FxHashMap<usize, (i64, Number)>);

impl Totals {
    /// Of a fold that `is_cumulative`. `None` leaves it to be computed afresh.
    pub fn fold(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        fold: Fold,
        range: &Selection,
        body: &Expr,
    ) -> Result<Option<Number>> {
        let Some((low, high @ ..INDEX_LIMIT)) = interpreter.members(&range.list)?.word_ends()
        else {
            return Ok(None);
        };
        let start = || (low, Number::word((fold == Fold::Product).into()));
        let (next, total) = self.0.entry(std::ptr::from_ref(body).addr()).or_insert_with(start);
        if *next > high + 1 {
            (*next, *total) = start();
        }
        while *next <= high {
            interpreter.budget().check()?;
            interpreter.set(range.variable.slot, Value::word(*next));
            let Value::Number(term @ (Number::Int(_) | Number::Ratio(_))) =
                interpreter.value(body)?
            else {
                return Ok(None);
            };
            *total = if fold == Fold::Sum { total.plus(&term) } else { total.times(&term) }?;
            *next += 1;
        }
        Ok(Some(total.clone()))
    }
}
