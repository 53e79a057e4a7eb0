//! Takes each term from the plan's kernel if that is sure of it, and otherwise from the interpreter.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::share::{Share, Worker, share};
use super::{Evaluator, Formula, Stream};
use crate::error::{Error, Result};
use crate::num::{Budget, Term};
use crate::plan::{Plan, plan};
use crate::sequence::{Batch, Cursor, Flow, Generator, MAX_WALK, Paths, Settings};

/// A batch is handed over early after this long, so that a run which stops at some value does not
/// wait for slow terms beyond it.
const LONGEST_BATCH: Duration = Duration::from_millis(20);

/// A kernel that passes on this many more terms than it gives is dropped.
const MOST_PASSES: u32 = 200;

/// Quicker terms than this are not worth carrying from one core to another.
const SLOW_TERM: Duration = Duration::from_nanos(200);

/// Terms must be slow for this long, so that a pause of the machine does not pass for slowness.
const TRIAL: Duration = Duration::from_millis(8);

pub(super) struct Running {
    formula: Formula,
    plan: Option<Plan>,
    passes: u32,
    /// Whether the next term is one that the kernel passed on.
    has_passed: bool,
    /// Of the next term to give, and of the kernel, which may have yet to get there.
    position: u64,
    kernel_at: u64,
    evaluator: Evaluator,
    /// With its position.
    plain: Option<(Box<dyn Stream>, u64)>,
}

impl Running {
    pub fn new(formula: &Formula, settings: Settings, position: u64) -> Self {
        let plan = (settings.paths == Paths::Fast)
            .then(|| plan(&formula.statement, &formula.shape, settings.budget, position))
            .flatten();
        let mut running = Self {
            formula: formula.clone(),
            plan,
            passes: 0,
            has_passed: false,
            position: 0,
            kernel_at: 0,
            evaluator: formula.evaluator(settings),
            plain: None,
        };
        running.seek(if formula.can_jump() { position } else { 0 });
        running
    }

    pub fn is_independent(&self) -> bool {
        self.plan.as_ref().is_none_or(|plan| plan.is_independent)
    }

    fn seek(&mut self, position: u64) {
        (self.position, self.has_passed) = (position, false);
        match self.plan.as_mut().and_then(|plan| plan.kernel.seek(position)) {
            Some(at) => self.kernel_at = at,
            None => self.plan = None,
        }
    }

    /// Walks the kernel up to the first term that is wanted. The interpreter might not need the
    /// terms on the way, so a failure among them only ends the plan.
    fn catch_up(&mut self) -> Option<()> {
        let mut skipped = Batch::default();
        while let distance @ 1.. = self.position - self.kernel_at {
            if !self.has_passed && self.plan.as_mut()?.kernel.leap(distance).is_some() {
                self.kernel_at = self.position;
                break;
            }
            self.evaluator
                .memory
                .budget()
                .check_time()
                .ok()
                .filter(|()| distance <= MAX_WALK || self.kernel_at < 4096)?;
            skipped.reset(distance.min(self.kernel_at.clamp(8, 4096)) as usize);
            self.kernel_at += self.advance(self.kernel_at, &mut skipped).ok()?.1;
        }
        Some(())
    }

    /// Appends some terms, of which the first has this position. Returns how many.
    fn advance(&mut self, position: u64, batch: &mut Batch) -> Result<(Flow, u64)> {
        let before = batch.terms().len();
        if let Some(plan) = &mut self.plan
            && !std::mem::take(&mut self.has_passed)
        {
            self.has_passed = plan.kernel.fill(batch).is_err();
            let count = (batch.terms().len() - before) as u64;
            self.passes = self.passes.saturating_sub(count as u32);
            return Ok((Flow::More, count));
        }
        let (stream, at) = match &mut self.plain {
            Some((stream, at)) if *at == position || !self.formula.can_jump() => (stream, at),
            plain => {
                let at = if self.formula.can_jump() { position } else { 0 };
                let (stream, at) = plain.insert((self.formula.stream(Cursor { position: at }), at));
                (stream, at)
            }
        };
        let mut term = None;
        while *at <= position {
            term = stream
                .next(&mut self.evaluator, batch.horizon.saturating_sub(before as u64).max(1))
                .map_err(|error| self.formula.quotation.locate(error))?;
            *at += 1;
        }
        let Some(term) = term else { return Ok((Flow::Ended, 0)) };
        batch.push_int(&term)?;
        batch.rests_on_probable_primes = self.evaluator.memory.rests_on_probable_primes();
        self.passes += 1;
        self.plan.take_if(|plan| self.passes > MOST_PASSES || plan.kernel.learn(&term).is_none());
        Ok((Flow::More, 1))
    }
}

impl Generator for Running {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        if self.plan.is_some() && self.catch_up().is_none() {
            self.plan = None;
        }
        let started = Instant::now();
        for round in 0usize.. {
            let (flow, count) = self.advance(self.position, batch)?;
            self.position += count;
            self.kernel_at = self.position;
            let is_late = || {
                count > 0
                    && (round < 32 || round.is_multiple_of(32))
                    && started.elapsed() > LONGEST_BATCH
            };
            if flow == Flow::Ended || !batch.has_room() || is_late() {
                return Ok(flow);
            }
        }
        Ok(Flow::More)
    }
}

impl Worker for (Running, Batch) {
    type Item = Term;

    fn work(&mut self, first: u64, count: u64) -> Share<Term> {
        let (running, batch) = self;
        running.seek(first);
        batch.reset(count as usize);
        let error = running.fill(batch, &Budget::default()).err();
        let items = batch.terms().to_vec();
        Share {
            done: items.len() as u64,
            items,
            error,
            is_probable: batch.rests_on_probable_primes,
        }
    }
}

/// Independent terms, on all threads once they prove slow enough.
pub(super) struct Shared {
    formula: Formula,
    settings: Settings,
    workers: Vec<(Running, Batch)>,
    /// The position after those that are ready.
    next: u64,
    ready: VecDeque<(Term, bool)>,
    failure: Option<Error>,
    /// The time and the terms of the start, which is on one thread.
    trial: Option<(Duration, u32)>,
}

impl Shared {
    pub fn new(formula: &Formula, settings: Settings, first: Running, next: u64) -> Self {
        Self {
            formula: formula.clone(),
            settings,
            workers: vec![(first, Batch::default())],
            next,
            ready: VecDeque::new(),
            failure: None,
            trial: Some(Default::default()),
        }
    }
}

impl Generator for Shared {
    fn fill(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        if let Some((time, count)) = &mut self.trial {
            let started = Instant::now();
            let flow = self.workers[0].0.fill(batch, budget);
            (*time, *count, self.next) = (
                *time + started.elapsed(),
                *count + batch.terms().len() as u32,
                self.next + batch.terms().len() as u64,
            );
            if *time < SLOW_TERM * *count {
                self.trial = Some(Default::default());
            } else if *time > TRIAL {
                self.workers.resize_with(self.settings.threads(), || {
                    (Running::new(&self.formula, self.settings, 0), Batch::default())
                });
                self.trial = (self.workers.len() == 1).then(Default::default);
            }
            return flow;
        }
        if self.ready.is_empty() && self.failure.is_none() {
            for share in share(&mut self.workers, self.next, batch.horizon, u64::MAX) {
                self.ready.extend(share.items.into_iter().map(|term| (term, share.is_probable)));
                (self.next, self.failure) = (self.next + share.done, share.error);
            }
        }
        while batch.has_room() {
            let Some((term, is_probable)) = self.ready.pop_front() else {
                return self.failure.take().map_or(Ok(Flow::More), Err);
            };
            batch.push(&term)?;
            batch.rests_on_probable_primes |= is_probable;
        }
        Ok(Flow::More)
    }
}
