//! Notes and warnings that take some computing: what an offset leaves out, and which solution or
//! sign was taken.

use std::time::Duration;

use arith::context::Context;
use arith::num::Int;

use super::Formula;
use super::infer_offset::{LONG_SEARCH_STEPS, trial};
use crate::statement::{Body, Kind};

/// A warning changes no term, so the clock may cut short the look for one.
const WARNING_TIME: Duration = Duration::from_secs(1);

impl Formula {
    /// A trial that fails here adds nothing: the run meets the same failure, and reports it.
    pub(super) fn add_remarks(&mut self, context: &Context) {
        self.warnings.extend(self.dropped_coefficient(context));
        self.note_solutions(context);
        self.inspect_digits(context);
    }

    fn dropped_coefficient(&self, context: &Context) -> Option<String> {
        let Kind::Series(expansion) = &self.statement.kind else { return None };
        let (first, x) = (expansion.power(self.shape.offset), &expansion.variable.name);
        let powers = self.lowest_powers(&first, trial(context, u64::MAX).within(WARNING_TIME));
        let dropped = powers.ok()?.into_iter().find(|power| *power < first)?;
        Some(format!("the offset leaves out the coefficient of {x}^{dropped}, which is not 0"))
    }

    fn note_solutions(&mut self, context: &Context) {
        let Kind::Series(_) = &self.statement.kind else { return };
        for (id, function) in self.statement.functions.iter().enumerate() {
            if let Body::Equation(equation) = &function.body
                && equation.given.iter().all(|(order, _)| *order > 0)
                && let Ok(constant) = self
                    .evaluator(trial(&context.within_steps(LONG_SEARCH_STEPS), u64::MAX))
                    .run(|interpreter, _| {
                        interpreter.solution_at(id, 0, &Int::ZERO.into())?.into_number()
                    })
            {
                self.conventions
                    .push(format!("the solution has {}(0) = {constant}", function.name));
            }
        }
    }

    fn inspect_digits(&mut self, context: &Context) {
        let settings = trial(&context.within_steps(LONG_SEARCH_STEPS), u64::MAX);
        let Ok((digits, is_negative)) = self.size(settings) else { return };
        if digits > self.shape.offset {
            self.warnings.push(format!(
                "the offset leaves out leading digits; with an offset of {digits} it would not"
            ));
        }
        self.conventions.extend(is_negative.then(|| {
            "the constant is negative, and the digits are those of its absolute value".into()
        }));
    }
}
