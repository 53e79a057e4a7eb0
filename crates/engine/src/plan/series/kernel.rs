//! The terms of any generating function with exact coefficients, from the graph of series.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::{Budget, Int, Ratio};
use arith::series::graph::{Part, declined};
use terms::sequence::Batch;

use super::conveyor::Conveyor;
use super::read::{Expander, basis_for};
use crate::eval::{Interpreter, Memory};
use crate::plan::{Kernel, Pass, Plan, Task};
use crate::statement::{Expansion, Kind, Scaling, Statement};

/// A run that starts further out is left to the interpreter, which knows when a series has ended.
const LATEST_START: u64 = 1 << 22;

/// So many first terms show which root of x a series needs.
const ROOT_ORDER: i64 = 4;

/// No more fractional powers than this are looked at for one term.
const MOST_SKIPPED: i64 = 1 << 16;

pub(super) fn plan(task: Task<'_>, expansion: &Expansion) -> Plan {
    let memory = task.memory();
    let terms = Terms::new(task.statement, expansion, task.budget);
    Plan::in_order(
        "a graph of series, which computes each coefficient once",
        Series { statement: task.statement.clone(), memory, terms, conveyor: Conveyor::default() },
    )
}

struct Series {
    statement: Arc<Statement>,
    memory: Memory,
    terms: Terms,
    conveyor: Conveyor,
}

pub(super) struct Terms {
    expander: Expander,
    /// It is read when the first term is wanted.
    whole: Option<Whole>,
    /// Of the next term.
    power: Ratio,
}

/// The series, in a root t of its variable.
struct Whole {
    part: Part,
    root: Ratio,
    /// The powers of t below this one have been seen to have no term that is skipped by mistake.
    checked: Ratio,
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
        let whole = match &mut self.whole {
            Some(whole) => whole,
            none => none.insert(Whole::read(&mut self.expander, interpreter, expansion)?),
        };
        let (power, next) = (&self.power, &self.power + &expansion.step);
        let factorial = match expansion.scaling {
            Scaling::Ordinary => 0,
            Scaling::Exponential => power.small().filter(|&n| n >= 0).ok_or_else(declined)?,
        };
        let mut skipped = whole.fractions_skipped_below(&next, expansion)?;
        if expansion.skips_zeros {
            skipped.extend([power - &Ratio::ONE, power + &Ratio::ONE]);
        }
        let mut coefficient = |power: &Ratio| {
            let place = power * &whole.root;
            self.expander.coefficient(interpreter, &whole.part, &place, factorial)?.into_number()
        };
        for power in &skipped {
            coefficient(power)?.is(0).then_some(()).ok_or_else(declined)?;
        }
        let term = coefficient(power)?.into_integer()?;
        self.power = next;
        Ok(term)
    }
}

impl Whole {
    /// The interpreter says which root is needed, if powers of x alone will not do.
    fn read(
        expander: &mut Expander,
        interpreter: &mut Interpreter<'_>,
        Expansion { variable, values, step, .. }: &Expansion,
    ) -> Result<Self> {
        let mut root = step.denominator().clone();
        let part = match expander.read(interpreter, variable, root.clamped(), &values[0]) {
            Err(failure) if !failure.is_cancelled() => {
                let needed = interpreter.expand(variable, values, &Ratio::whole(ROOT_ORDER))?.root;
                let finer = root.lcm(&needed.into())?;
                if std::mem::replace(&mut root, finer) == root {
                    return Err(failure);
                }
                expander.read(interpreter, variable, root.clamped(), &values[0])?
            }
            part => part?,
        };
        Ok(Self { checked: expander.lowest_power(&part), part, root: root.into() })
    }

    /// The fractional powers of x that are no terms, and have not been given before. The interpreter
    /// refuses a series that has one of them.
    fn fractions_skipped_below(
        &mut self,
        end: &Ratio,
        expansion: &Expansion,
    ) -> Result<Vec<Ratio>> {
        let (mut skipped, end) = (Vec::new(), end * &self.root);
        let has_fractions = self.root != Ratio::ONE || self.checked.integer().is_none();
        if has_fractions && &end - &self.checked > Ratio::whole(MOST_SKIPPED) {
            return Err(declined());
        }
        while has_fractions && self.checked < end {
            let power = self.checked.over(&self.root)?;
            let index = (&power - &expansion.shift).over(&expansion.step)?;
            skipped
                .extend((power.integer().is_none() && index.integer().is_none()).then_some(power));
            self.checked = &self.checked + &Ratio::ONE;
        }
        Ok(skipped)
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
        let root = self.terms.whole.as_ref().map_or(Ratio::ONE, |whole| whole.root.clone());
        self.terms.expander.expect_below((&end * &root).floor().clamped());
        let filled = self.memory.run(&self.statement, |interpreter| {
            let budget = interpreter.budget().clone();
            self.conveyor.fill(batch, &budget, || self.terms.next(interpreter, expansion))
        });
        batch.rests_on_probable_primes |= self.memory.rests_on_probable_primes();
        filled.map_err(|_| Pass)
    }
}
