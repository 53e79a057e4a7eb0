//! Infinite sums and products whose terms stop contributing, which are therefore exact.

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::series::{EXACT, Series};

use crate::eval::estimate::{Estimate, Open};
use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Fold, Selection};

impl Interpreter<'_> {
    /// Going from `from` in steps of 1 or -1, the first value from which on the terms provably
    /// change nothing that is kept; and what they come to. It is sought within `furthest` terms.
    pub(super) fn cut(
        &mut self,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
        (from, step): (&Int, i64),
        furthest: i64,
    ) -> Result<(Int, Value)> {
        let (neutral, length) = (i64::from(fold == Fold::Product), self.length as i64);
        let mut idle_from = |distance: i64| -> Result<Option<i64>> {
            let estimate = self.estimate_within(
                Open::default(),
                domain,
                0,
                body,
                &(from + distance * step),
                step,
            )?;
            let is_idle = |Estimate { constant, order }: &Estimate| {
                constant.is(neutral) && (*order == EXACT || length > 0 && *order >= length)
            };
            Ok(estimate.filter(is_idle).map(|estimate| estimate.order))
        };
        let (mut busy, mut idle) = (-1, 0);
        let mut order = loop {
            match idle_from(idle)? {
                Some(order) => break order,
                None if idle < furthest => (busy, idle) = (idle, 2 * idle + 1),
                None => {
                    let what = if fold == Fold::Sum { "sum" } else { "product" };
                    return Err(Failure::limit(format!(
                        "cannot prove that the terms of this infinite {what} stop contributing"
                    ))
                    .with_help(format!(
                        "if they do, give {} a last value",
                        domain[0].variable.name
                    )));
                }
            }
        };
        while idle - busy > 1 {
            let middle = busy.midpoint(idle);
            match idle_from(middle)? {
                Some(found) => (idle, order) = (middle, found),
                None => busy = middle,
            }
        }
        let rest = match order {
            EXACT => Value::small(neutral),
            _ => Value::from(Series::unknown(length, self.room())).plus(&Value::small(neutral))?,
        };
        Ok((from + idle * step, rest))
    }
}
