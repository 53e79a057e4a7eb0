//! Deriving a recurrence takes time, which only a long run repays. So a derivation first gets what a
//! short run can spare. If that is too little, another plan gives the terms, and the derivation is
//! tried again whenever the run turns out to be twice as long.

use std::sync::Arc;

use arith::algebra::{Declined, Effort, Recurrence, Result};
use arith::num::{Budget, Int, ToIndex};
use terms::sequence::{Batch, Shape};

use super::{Kernel, Pass, Plan, Task};
use crate::statement::{Kind, Statement};

/// Every run is taken to have so many terms, which allows a millisecond or two.
const FEWEST_TERMS: u64 = 128;

/// A run may be stopped at any time. Past this, only the terms that it has reached count.
const MOST_FORESEEN_TERMS: u64 = 2500;

const MOST_TERMS: u64 = 20_000;

/// Other methods take about this many steps, times the square of the number of terms.
const STEPS_PER_SQUARE: u64 = 60;

/// What a derivation may spend.
pub struct Allowance {
    pub effort: Effort,
    terms: u64,
}

impl Allowance {
    fn new(terms: u64, budget: &Budget) -> Self {
        Self { effort: Effort::new(STEPS_PER_SQUARE * terms * terms, budget), terms }
    }

    /// Pays for running the recurrence, since a very long one is slower than none.
    pub fn run(&self, recurrence: &Recurrence) -> Result<()> {
        let each = self.terms * (self.terms / 80 + 10);
        self.effort.spend(recurrence.weight(self.terms).index(), each.index())
    }
}

type Derive = fn(Task<'_>, &Allowance) -> Result<Plan>;

pub(super) fn plan(
    task: Task<'_>,
    derive: Derive,
    other: impl FnOnce() -> Option<Plan>,
) -> Option<Plan> {
    match derive(task, &Allowance::new(FEWEST_TERMS, task.budget)) {
        Ok(plan) => Some(plan),
        Err(Declined::Unfit) => other(),
        Err(Declined::Costly) => Some(Plan::in_order(
            "a derived recurrence in decimal limbs, if the run is long enough to repay that",
            Deferred {
                pending: Some((derive, FEWEST_TERMS)),
                kernel: other().map(|plan| plan.kernel),
                position: 0,
                skipped: 0,
                statement: task.statement.clone(),
                shape: task.shape.clone(),
                budget: task.budget.clone(),
            },
        )),
    }
}

struct Deferred {
    /// With the number of terms that it was last tried for.
    pending: Option<(Derive, u64)>,
    /// The other plan's, until the derivation succeeds.
    kernel: Option<Box<dyn Kernel>>,
    position: u64,
    /// How many terms the other plan has passed over without work.
    skipped: u64,
    statement: Arc<Statement>,
    shape: Shape,
    budget: Budget,
}

impl Deferred {
    /// For a run that may have so many more terms. Returns whether the kernel has been replaced.
    fn try_again(&mut self, horizon: u64) -> bool {
        let Self { statement, shape, budget, position, pending, skipped, .. } = self;
        let done = position.saturating_sub(*skipped);
        let foreseen = done.saturating_add(horizon).min(MOST_FORESEEN_TERMS);
        let terms = foreseen.max(done).min(MOST_TERMS);
        let Some((derive, _)) = pending.take_if(|(_, tried)| terms >= *tried * 2) else {
            return false;
        };
        let task = Task { statement, shape, budget, start: *position };
        match derive(task, &Allowance::new(terms, budget)) {
            Ok(mut plan) => {
                let is_there = plan.kernel.seek(self.position) == Some(self.position);
                if is_there {
                    self.kernel = Some(plan.kernel);
                }
                return is_there;
            }
            Err(Declined::Costly) => self.pending = Some((derive, terms)),
            Err(Declined::Unfit) => {}
        }
        false
    }
}

impl Kernel for Deferred {
    fn seek(&mut self, position: u64) -> Option<u64> {
        self.position = position;
        if !matches!(self.statement.kind, Kind::Series(_)) {
            self.skipped = position;
        }
        if !self.try_again(0) {
            match self.kernel.as_mut().and_then(|kernel| kernel.seek(position)) {
                Some(reached) => self.position = reached,
                None => self.kernel = None,
            }
        }
        Some(self.position)
    }

    fn fill(&mut self, batch: &mut Batch) -> std::result::Result<(), Pass> {
        let before = batch.terms().len() as u64;
        self.try_again(batch.horizon.saturating_sub(before));
        let filled = self.kernel.as_mut().ok_or(Pass)?.fill(batch);
        self.position += batch.terms().len() as u64 - before;
        filled
    }

    fn learn(&mut self, term: &Int) -> Option<()> {
        self.position += 1;
        self.kernel.take_if(|kernel| kernel.learn(term).is_none());
        (self.kernel.is_some() || self.pending.is_some()).then_some(())
    }
}
