//! Terms that do not depend on each other: those of one shard, and on all threads once they prove
//! slow enough.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Budget, Term, ToIndex};
use terms::sequence::{Batch, Flow, Generator, Settings, Shard};

use super::Formula;
use super::pool::{Pool, Share, Worker};
use super::running::Running;
use crate::plan::Shortcuts;

/// Quicker terms than this are not worth carrying from one core to another.
const SLOW_TERM: Duration = Duration::from_nanos(200);

/// Terms must be slow for this long, so that a pause of the machine does not pass for slowness.
const TRIAL: Duration = Duration::from_millis(8);

pub(super) struct Independent {
    formula: Formula,
    settings: Settings,
    shard: Shard,
    /// How many of the shard's terms come before the first that has not been computed.
    next: u64,
    running: Running,
    /// The time spent and the terms given since terms were last quick. `None` if threads are of no
    /// use, or have been started.
    trial: Option<(Duration, u32)>,
    pool: Option<Pool<Term>>,
    /// Terms from the pool that have not been given, and the failure that follows them.
    ready: std::vec::IntoIter<Term>,
    failure: Option<Error>,
}

impl Independent {
    pub fn new(formula: &Formula, settings: Settings, shard: Shard, position: u64) -> Self {
        let next = shard.rank(position);
        let running = Running::new(formula, settings.clone(), shard.position(next));
        // Each thread would repeat the work on other sequences and on recursive helpers.
        let is_self_contained = formula.statement.references.is_empty()
            && formula.statement.functions.iter().all(|function| !function.is_recursive);
        // An enumeration gives all threads to one term, so that no later term holds that back.
        let is_enumerated = || Shortcuts::enumeration(&formula.statement).is_some();
        let trial = (is_self_contained && running.is_independent() && !is_enumerated())
            .then(Default::default);
        let (pool, ready, failure) = Default::default();
        Self {
            formula: formula.clone(),
            settings,
            shard,
            next,
            running,
            trial,
            pool,
            ready,
            failure,
        }
    }

    fn fill_alone(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let started = self.trial.map(|_| budget.context.now());
        self.running.skip_to(self.shard.position(self.next));
        let flow = self.running.fill(batch, budget)?;
        self.next = self.next.saturating_add(batch.terms().len() as u64);
        if let Some(((time, count), started)) = self.trial.as_mut().zip(started) {
            (*time, *count) =
                (*time + budget.context.since(started), *count + batch.terms().len() as u32);
            if *time < SLOW_TERM * *count {
                self.trial = Some(Default::default());
            } else if *time > TRIAL {
                (self.trial, self.pool) = (None, self.start_pool(batch));
            }
        }
        Ok(flow)
    }

    fn start_pool(&self, batch: &Batch) -> Option<Pool<Term>> {
        let worker = |settings| {
            let mut own = Batch::default();
            own.search_progress = batch.search_progress.clone();
            TermWorker {
                running: Running::new(&self.formula, settings, 0),
                shard: self.shard,
                batch: own,
            }
        };
        Pool::start(&self.settings, worker, self.next, batch.singly)
    }
}

impl Generator for Independent {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        let Some(pool) = &mut self.pool else { return self.fill_alone(batch, budget) };
        if self.ready.len() == 0 && self.failure.is_none() {
            let share = pool.next(self.next.saturating_add(batch.horizon), u64::MAX);
            batch.rests_on_probable_primes |= share.is_probable;
            (self.next, self.failure) = (self.next + share.done, share.error);
            self.ready = share.items.into_iter();
        }
        while batch.has_room() {
            let Some(term) = self.ready.next() else {
                return self.failure.take().map_or(Ok(Flow::More), Err);
            };
            batch.push(&term)?;
        }
        Ok(Flow::More)
    }
}

struct TermWorker {
    running: Running,
    shard: Shard,
    batch: Batch,
}

impl Worker for TermWorker {
    type Item = Term;

    fn work(&mut self, first: u64, count: u64) -> Share<Term> {
        self.running.skip_to(self.shard.position(first));
        self.batch.reset(count.min(self.shard.unbroken(first)).index());
        let error = self.running.fill(&mut self.batch, &Budget::default()).err();
        let (items, is_probable) =
            (self.batch.terms().to_vec(), self.batch.rests_on_probable_primes);
        let (done, bytes) = (items.len() as u64, items.iter().map(Term::bytes).sum());
        Share { items, bytes, done, error, is_probable }
    }
}
