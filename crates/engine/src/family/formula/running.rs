//! Takes each term from the plan's kernel if that is sure of it, and otherwise from the interpreter.

use arith::context::Context;
use arith::error::Result;
use arith::num::{Budget, Int, Term, ToIndex};
use terms::sequence::{Batch, Cursor, Flow, Generator, MAX_WALK, Paths, Settings};

use super::streams::{self, Stream};
use super::{Evaluator, Formula, least};
use crate::plan::{BatchClock, Plan};
use crate::statement::FunctionId;

/// A kernel that passes on this many more terms than it gives is dropped.
const MOST_PASSES: u32 = 200;

/// On the way to the first term, a kernel makes at most so many terms at once. It gets as many
/// before a walk that is too long is given up, since it can leap only past its initial values.
const LONGEST_SKIP: u64 = 4096;

pub(super) struct Running {
    formula: Formula,
    plan: Option<Plan>,
    /// By how many its passes outnumber the terms that it has given since.
    passes: u32,
    /// Whether the next term is one that the kernel passed on.
    has_passed: bool,
    /// Of the next term to give.
    position: u64,
    /// The kernel's position, which is behind until `catch_up`.
    kernel_at: u64,
    evaluator: Evaluator,
    /// The interpreter's stream, once it is needed, with its position.
    plain: Option<(Box<dyn Stream>, u64)>,
    /// How many first terms came from an earlier run.
    inherited: u64,
    /// Whether each term is the result of one search, whose progress is then the run's.
    is_search: bool,
}

impl Running {
    pub fn new(formula: &Formula, settings: Settings, position: u64) -> Self {
        let plan = (settings.paths == Paths::Fast)
            .then(|| formula.plan(&settings.budget, position))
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
            inherited: 0,
            is_search: least::is_search(&formula.statement),
        };
        running.seek(if formula.can_jump() { position } else { 0 });
        running
    }

    fn context(&self) -> &Context {
        &self.evaluator.memory.budget().context
    }

    pub fn is_independent(&self) -> bool {
        self.plan.as_ref().is_none_or(|plan| plan.is_independent)
    }

    /// Goes on after `earlier`, which has the first values of the function.
    pub fn after(
        formula: &Formula,
        settings: Settings,
        function: FunctionId,
        earlier: &[Term],
    ) -> Result<Self> {
        let mut running = Self::new(formula, settings, 0);
        for (n, term) in (formula.shape.offset..=i64::MAX).zip(earlier) {
            let term = Int::from(term);
            running.plan.take_if(|plan| plan.kernel.learn(&term).is_none());
            running.evaluator.memory.assume(function, n, term.into())?;
        }
        let inherited = earlier.len() as u64;
        Ok(Self { position: inherited, kernel_at: inherited, inherited, ..running })
    }

    /// Leaves out the terms up to this position, which is not before the next term's.
    pub fn skip_to(&mut self, position: u64) {
        match position {
            _ if position == self.position => {}
            _ if self.is_independent() => self.seek(position),
            _ => self.position = position,
        }
    }

    fn seek(&mut self, position: u64) {
        (self.position, self.has_passed) = (position, false);
        match self.plan.as_mut().and_then(|plan| plan.kernel.seek(position)) {
            Some(at) => self.kernel_at = at,
            None => self.plan = None,
        }
    }

    /// Walks the kernel up to the first term that is wanted. The interpreter might not need the
    /// terms on the way, so a failure among them only ends the plan. If the work was cancelled,
    /// the interpreter reports that next.
    fn catch_up(&mut self) -> Option<()> {
        let mut skipped = Batch::default();
        while let distance @ 1.. = self.position - self.kernel_at {
            if !self.has_passed && self.plan.as_mut()?.kernel.leap(distance).is_some() {
                self.kernel_at = self.position;
                break;
            }
            let is_too_far = distance > MAX_WALK && self.kernel_at >= LONGEST_SKIP;
            if is_too_far || self.context().check().is_err() {
                return None;
            }
            skipped.reset(distance.min(self.kernel_at.clamp(8, LONGEST_SKIP)).index());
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
                let at = if self.formula.can_jump() { position } else { self.inherited };
                let (stream, at) =
                    plain.insert((streams::open(&self.formula, Cursor { position: at })?, at));
                (stream, at)
            }
        };
        let mut term = None;
        while *at <= position {
            self.evaluator.memory.progress = batch.search_progress.clone();
            term = stream
                .next(&mut self.evaluator, batch.horizon.saturating_sub(before as u64).max(1))
                .map_err(|error| self.formula.quotation.locate(error))?;
            *at += 1;
        }
        let Some(term) = term else { return Ok((Flow::Ended, 0)) };
        batch.push_int_within(&term, self.evaluator.memory.budget())?;
        batch.search_progress =
            self.evaluator.memory.progress.take().or(batch.search_progress.take());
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
        let offset = self.formula.shape.offset;
        batch.search_progress = batch
            .search_progress
            .take()
            .filter(|_| self.is_search)
            .map(|progress| progress.counting_from(offset));

        let mut clock = BatchClock::start(batch, self.context());
        loop {
            let (flow, count) = self.advance(self.position, batch)?;
            self.position += count;
            self.kernel_at = self.position;
            let is_over = flow == Flow::Ended || !batch.has_room();
            if is_over || count > 0 && clock.is_late(self.context()) {
                return Ok(flow);
            }
        }
    }
}
