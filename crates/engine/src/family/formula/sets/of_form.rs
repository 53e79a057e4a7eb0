//! The values of a form that pass a test. Every shard goes through all values, and tests its own.

use arith::error;
use arith::failure::Result;
use arith::num::{Budget, Int};
use terms::sequence::{Batch, Cursor, Flow, Generator, Part, Settings, Shard};

use super::form_values::Values;
use crate::family::formula::{Evaluator, Formula, other_kind};
use crate::statement::Kind;

pub struct OfForm {
    formula: Formula,
    evaluator: Evaluator,
    values: Values,
    shard: Shard,
    above: Option<Int>,
    at_most: Option<Int>,
    /// How many values have come, whether or not they passed.
    count: u64,
    /// Of the next term.
    position: u64,
}

impl OfForm {
    pub fn new(formula: &Formula, at: Cursor, part: &Part, settings: Settings) -> Self {
        let [above, at_most] =
            [&part.above, &part.at_most].map(|bound| bound.as_ref().map(Int::from));
        let (evaluator, values) = (formula.evaluator(settings), Values::default());
        Self {
            formula: formula.clone(),
            evaluator,
            values,
            shard: part.shard,
            above,
            at_most,
            count: 0,
            position: at.position,
        }
    }

    fn push_next(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let mut tried = 0;
        while let Some(value) = self.values.next(&mut self.evaluator)? {
            if self.at_most.as_ref().is_some_and(|bound| value > *bound) {
                return Ok(Flow::Bounded);
            }
            self.count += 1;
            if self.above.as_ref().is_some_and(|passed| value <= *passed)
                || !self.shard.owns(self.count - 1)
            {
                continue;
            }
            if self.passes(&value)? {
                batch.rests_on_probable_primes = self.evaluator.memory.rests_on_probable_primes();
                self.position += 1;
                return batch.push_int(&value).map(|()| Flow::More);
            }
            if let Some(progress) =
                batch.search_progress.as_mut().filter(|progress| progress.is_asked())
            {
                progress.report_at(self.position, &value);
            }
            tried += 1;
            if tried >= budget.search {
                return Err(
                    budget.search_exceeded(&format!("there is no further term up to {value:#}"))
                );
            }
        }
        Ok(Flow::Ended)
    }

    fn passes(&mut self, value: &Int) -> Result<bool> {
        self.evaluator.run(|interpreter, kind| {
            let Kind::Forms(forms) = kind else { return Err(other_kind()) };
            interpreter.set(forms.member.slot, value.clone());
            interpreter.holds(&forms.condition)
        })
    }
}

impl Generator for OfForm {
    /// One term at a time, since the next may take hours.
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> error::Result<Flow> {
        self.push_next(batch, budget).map_err(|error| self.formula.quotation.locate(error))
    }
}
