//! A lexicographically earliest sequence: each term is the least that fits.

mod clue;
mod leaping;

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::real::Number;

pub use self::leaping::plan_greedy;
use super::{Evaluator, Stream, other_kind};
use crate::eval::Value;
use crate::statement::{Function, Greedy, Kind, Pattern, Rule};

pub(super) struct Earliest {
    index: i64,
    /// Every candidate below this is in use.
    least_free: i64,
}

impl Earliest {
    pub fn new(index: i64) -> Self {
        Self { index, least_free: 0 }
    }
}

impl Stream for Earliest {
    fn next(&mut self, evaluator: &mut Evaluator, _: u64) -> Result<Option<Int>> {
        let statement = evaluator.statement.clone();
        let Kind::Greedy(Greedy { terms, distinct, least, condition, guard }) = &statement.kind
        else {
            return Err(other_kind());
        };
        let (n, budget) = (self.index, evaluator.memory.budget().clone());
        // Taken, so that a search within the condition cannot report its progress as this one's.
        let mut progress = evaluator.memory.progress.take();
        self.index = n.saturating_add(1);
        let has_come = |evaluator: &mut Evaluator, value: &Int| {
            evaluator.run(|interpreter, _| {
                interpreter.set(0, Value::small(n));
                interpreter.has_come(value, *terms)
            })
        };
        if is_given(&statement.functions[*terms], n) {
            let term = evaluator.term(*terms, &[Value::small(n)])?;
            if *distinct && has_come(evaluator, &term)? {
                return Err(Failure::unable(format!(
                    "the terms are to be distinct, but {term:#} has come before"
                )));
            }
            return Ok(Some(term));
        }
        self.least_free = self.least_free.max(*least);
        for (tried, candidate) in (1..).zip(self.least_free..i64::MAX) {
            if *distinct && has_come(evaluator, &Int::Small(candidate))? {
                self.least_free += i64::from(candidate == self.least_free);
                continue;
            }
            evaluator.memory.assume(*terms, n, Number::small(candidate))?;
            let fits = evaluator.run(|interpreter, _| {
                interpreter.set(0, Value::small(n));
                Ok(!guard.as_ref().map_or(Ok(true), |guard| interpreter.holds(guard))?
                    || interpreter.holds(condition)?)
            });
            if fits? {
                return Ok(Some(Int::Small(candidate)));
            }
            if let Some(progress) = progress.as_mut().filter(|progress| progress.is_asked()) {
                progress.report(n, &Int::Small(candidate));
            }
            if tried >= budget.search {
                return Err(budget.search_exceeded(&format!("no value up to {candidate} fits")));
            }
        }
        Err(budget.search_exceeded("no value below 2^63 fits"))
    }
}

/// Whether a rule such as a(1) = 2 gives this term outright.
fn is_given(terms: &Function, n: i64) -> bool {
    let is_for_n = |rule: &Rule| match &rule.patterns[0] {
        Pattern::Equal(index) => index.literal().is_some_and(|index| index.is(n)),
        Pattern::Any(_) | Pattern::Linear { .. } => false,
    };
    terms.rules().iter().any(is_for_n)
}
