//! Bounds on a call of a built-in name, from the rule in its record.

use arith::failure::Result;
use arith::math::Interval;
use arith::num::Ratio;
use arith::series::EXACT;

use super::{Estimate, Open};
use crate::eval::Interpreter;
use crate::library::{Bounds, Builtin, ListFunction};
use crate::statement::Expr;

impl Interpreter<'_> {
    pub(super) fn estimate_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        open: &mut Open,
    ) -> Result<Option<Estimate>> {
        let (bounds, any_number) = (builtin.record().bounds, Estimate::number(Interval::ANY));
        if matches!(bounds, Some(Bounds::OfIntegers(_)))
            && !self.are_integers(arguments.iter().collect(), open)?
        {
            return Ok(Some(any_number));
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
        Ok(proved.or(are_numbers.then_some(any_number)))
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
