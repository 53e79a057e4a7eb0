//! The terms of any generating function with rational coefficients, from the graph of series.

use std::sync::Arc;
use std::time::Duration;

use arith::failure::Result;
use arith::num::{Budget, Int, Ratio};
use arith::series::graph::{Part, declined};
use terms::sequence::{Batch, Settings};

use super::read::{Expander, basis_for};
use crate::eval::{Interpreter, Memory};
use crate::plan::{Kernel, Pass, Plan, Shortcuts, Task};
use crate::statement::{Expansion, Kind, Scaling, Statement};

/// A run that starts further out is left to the interpreter, which knows when a series has ended.
const LATEST_START: u64 = 1 << 22;

/// Slow terms are handed over after this long, so that they are written as they become known.
const LONGEST_BATCH: Duration = Duration::from_millis(20);

pub(super) fn plan(task: Task<'_>, expansion: &Expansion) -> Option<Plan> {
    let has_whole_powers = expansion.shift.integer().is_some();
    if !matches!((expansion.step.small()?, has_whole_powers), (1, _) | (2.., true)) {
        return None;
    }
    let settings = Settings { budget: task.budget.clone(), ..Settings::default() };
    let mut memory = Memory::new(task.statement, settings);
    memory.new_shortcut = Some(|| Box::new(Shortcuts::default()));
    let terms = Terms::new(task.statement, expansion, task.budget);
    Some(Plan::in_order(
        "a graph of series, which computes each coefficient once",
        Series { statement: task.statement.clone(), memory, terms },
    ))
}

struct Series {
    statement: Arc<Statement>,
    memory: Memory,
    terms: Terms,
}

pub(super) struct Terms {
    expander: Expander,
    /// It is read when the first term is wanted.
    whole: Option<Part>,
    /// Of the next term.
    power: Ratio,
}

impl Terms {
    pub fn new(statement: &Statement, expansion: &Expansion, budget: &Budget) -> Self {
        let basis = basis_for(statement, &expansion.values[0], expansion.scaling);
        Self {
            expander: Expander::new(basis, budget.clone()),
            whole: None,
            power: expansion.power(statement.offset),
        }
    }

    pub fn next(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        expansion: &Expansion,
    ) -> Result<Int> {
        let whole = match &self.whole {
            Some(whole) => whole,
            None => {
                let whole =
                    self.expander.read(interpreter, &expansion.variable, &expansion.values[0])?;
                self.whole.insert(whole)
            }
        };
        let power = &self.power;
        let factorial = match expansion.scaling {
            Scaling::Ordinary => 0,
            Scaling::Exponential => power.small().filter(|&n| n >= 0).ok_or_else(declined)?,
        };
        let mut coefficient =
            |power: &Ratio| self.expander.coefficient(interpreter, whole, power, factorial);
        for step in [-1, 1].into_iter().filter(|_| expansion.skips_zeros) {
            if !coefficient(&(power + &Ratio::whole(step)))?.is(0) {
                return Err(declined());
            }
        }
        let term = coefficient(power)?.into_integer()?;
        self.power = power + &expansion.step;
        Ok(term)
    }
}

impl Kernel for Series {
    fn seek(&mut self, position: u64) -> Option<u64> {
        let Kind::Series(expansion) = &self.statement.kind else { return None };
        self.terms.power = expansion.power(self.statement.offset.checked_add_unsigned(position)?);
        (position < LATEST_START).then_some(position)
    }

    fn fill(&mut self, batch: &mut Batch) -> std::result::Result<(), Pass> {
        let Kind::Series(expansion) = &self.statement.kind else { return Err(Pass) };
        let left = batch.horizon.saturating_sub(batch.terms().len() as u64);
        let end = &self.terms.power + &(&expansion.step * &Int::from(left).into());
        self.terms.expander.expect_below(end.floor().clamped());
        let filled = self.memory.run(&self.statement, |interpreter| {
            let context = interpreter.budget().context.clone();
            let started = context.now();
            while batch.has_room() {
                batch.push_int(&self.terms.next(interpreter, expansion)?)?;
                if batch.terms().len().is_multiple_of(4) && context.since(started) > LONGEST_BATCH {
                    break;
                }
            }
            Ok(())
        });
        batch.rests_on_probable_primes |= self.memory.rests_on_probable_primes();
        filled.map_err(|_| Pass)
    }
}
