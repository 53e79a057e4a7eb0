//! Bounds on a call of a built-in name, from the rule in its record.

use arith::algebra::Interval;
use arith::failure::Result;
use arith::num::Ratio;
use arith::series::EXACT;

use super::{Estimate, Open};
use crate::eval::Interpreter;
use crate::library::{Bounds, Builtin, Fact, FunctionRecord, ListFunction, Meaning};
use crate::statement::{Expr, Subtree};

impl Interpreter<'_> {
    pub(super) fn estimate_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        open: &mut Open,
    ) -> Result<Option<Estimate>> {
        let FunctionRecord { bounds, meaning, .. } = *builtin.record();
        let is_integer = matches!(meaning, Meaning::Integer(_));
        if matches!(bounds, Some(Bounds::OfIntegers(_)))
            && !self.are_integers(arguments.iter().collect(), open)?
        {
            let may_be_series = matches!(meaning, Meaning::NumberOrSeries(_));
            if may_be_series && arguments.iter().any(|it| self.uses_series(it, open)) {
                return Ok(None);
            }
            let is_real = is_integer
                || arguments.iter().all(|it| self.unbounded(Subtree::Expr(it), open).is_real());
            return Ok(Some(Estimate::number(Interval::unbounded(is_real))));
        }
        let Some(arguments) = self.estimates(arguments, open)? else { return Ok(None) };
        let are_numbers = arguments.iter().all(|argument| argument.order == EXACT);
        let proved = bounds.and_then(|bounds| match bounds {
            Bounds::AtLeast(least) => are_numbers.then(|| Estimate::number(from(least))),
            Bounds::OfNumbers(rule) | Bounds::OfIntegers(rule) => are_numbers.then(|| {
                let intervals = arguments.iter().map(|argument| argument.constant.clone());
                Estimate::number(rule(&Vec::from_iter(intervals)))
            }),
            Bounds::Analytic { at, value } => {
                let x = arguments.last().filter(|x| x.constant.is(at))?;
                x.mapped(true, Interval::point(Ratio::whole(value)))
            }
            Bounds::OfSeries(rule) => rule(&arguments),
        });
        let keeps_real = !builtin.has(Fact::ComplexValues);
        let is_real = is_integer || keeps_real && arguments.iter().all(|it| it.constant.is_real());
        Ok(proved.or(are_numbers.then(|| Estimate::number(Interval::unbounded(is_real)))))
    }
}

pub(super) fn member_of(function: ListFunction) -> Interval {
    match function.record().bounds {
        Some(Bounds::AtLeast(least)) => from(least),
        _ => Interval::ANY,
    }
}

fn from(least: i64) -> Interval {
    Interval::between(Some(Ratio::whole(least)), None)
}
