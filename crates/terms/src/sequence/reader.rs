//! Pulls a range of terms out of a generator.

use std::sync::Arc;
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Budget, Term, ToIndex};

use super::{
    Batch, Cursor, Flow, Generator, Indices, Part, Progress, RunState, Sequence, Settings, Shard,
    Split,
};

/// The most terms that are computed only to be passed over: hours of work at the best of speeds.
pub const MAX_WALK: u64 = 10u64.pow(12);

/// Enough terms to hide the cost of a batch, and few enough to stay in the L1 cache.
const BATCH_TERMS: usize = 512;

/// While the user waits, the first terms come one by one: a term in a batch is lost if the next
/// takes so long that the process is killed. Each costs about 0.1 us more.
const FIRST_SINGLY: u64 = 1000;
const FIRST_SINGLY_IF_KEPT: u64 = 20_000;

/// After those, a batch should take no longer than this.
const SLOW_BATCH: Duration = Duration::from_millis(10);

/// Never asks for a term past its range, and reports a failure only after the terms before it.
pub struct Reader {
    generator: Box<dyn Generator>,
    budget: Budget,
    batch: Batch,
    /// How much of the batch has been handed out.
    taken: usize,
    offset: i128,
    /// The index of the batch's first term.
    batch_index: i128,
    last: i128,
    /// The last index of the range, also while walking to its first.
    horizon: i128,
    /// Doubles up to `BATCH_TERMS`, so that a caller who stops early wastes little.
    want: usize,
    /// What follows the batch.
    flow: Result<Flow>,
    /// The positions that the generator gives.
    shard: Shard,
    /// A shard of a search only counts its terms.
    has_true_indices: bool,
    progress: Option<Arc<Progress>>,
}

impl Reader {
    pub fn open(sequence: &dyn Sequence, indices: Indices, settings: Settings) -> Result<Self> {
        Self::watched(sequence, indices, &Part::default(), Settings { progress: None, ..settings })
    }

    /// One that tells `settings.progress` how far it is.
    pub fn watched(
        sequence: &dyn Sequence,
        indices: Indices,
        part: &Part,
        mut settings: Settings,
    ) -> Result<Self> {
        if let Some(threads) = settings.threads {
            settings.budget.context = settings.context().with_threads(threads.get());
        }
        let (first, shape) = (*indices.start(), sequence.shape());
        let position = shape.position(first).ok_or_else(|| {
            Error::new(format!("a({first}) is below the offset, which is {}", shape.offset))
        })?;
        let is_of_candidates = !part.shard.is_whole() && sequence.split() == Split::ByCandidate;
        let shard = if is_of_candidates { Shard::WHOLE } else { part.shard };
        let (progress, cursor) = (settings.progress.take(), Cursor { position });
        let opened =
            sequence.open_part(cursor, part, settings.clone()).map_err(|e| failed(first, e))?;
        if position - opened.at.position > MAX_WALK {
            let cause = "it needs every term before it, and the limit for that is 10^12 terms";
            return Err(failed(first, Error::limit(cause)));
        }
        let mut reader = Self {
            generator: opened.generator,
            budget: settings.budget.clone(),
            batch: Batch::default(),
            taken: 0,
            offset: shape.offset.into(),
            batch_index: shape.number(opened.at.position),
            last: i128::from(first) - 1,
            horizon: (*indices.end()).into(),
            want: 1,
            flow: Ok(Flow::More),
            shard,
            has_true_indices: !is_of_candidates,
            progress: progress.clone(),
        };
        if let Some(progress) = &progress {
            let now = settings.context().now();
            let start = || part.above.clone().unwrap_or(Term::ZERO);
            let run_state = RunState {
                started: now,
                moved: now,
                now,
                is_running: true,
                copied: part.copied,
                done: 0,
                wanted: (*indices.end() < i64::MAX).then(|| reader.left_from(reader.batch_index)),
                span: part.at_most.clone().map(|bound| [start(), bound]),
                latest: None,
                position,
                index: None,
                none_up_to: None,
            };
            let sought = shard.position(shard.rank(position));
            let searched = part.above.as_ref().map(|candidate| (sought, candidate));
            reader.batch.search_progress = Some(progress.begin(run_state, searched));
        }
        while reader.next_batch()?.is_some() {}
        (reader.last, reader.want) = (i128::from(*indices.end()), 1);
        if progress.is_some() {
            reader.batch.singly =
                if settings.is_kept { FIRST_SINGLY_IF_KEPT } else { FIRST_SINGLY };
        }
        Ok(reader)
    }

    /// Moves the end of the range on.
    pub fn extend_to(&mut self, last: i64) {
        self.last = self.last.max(last.into());
    }

    pub fn rests_on_probable_primes(&self) -> bool {
        self.batch.rests_on_probable_primes
    }

    /// `More` if the reader stopped only because its range did.
    pub fn ending(&self) -> Flow {
        let is_within_range = self.next_index() <= self.last;
        self.flow.clone().ok().filter(|_| is_within_range).unwrap_or(Flow::More)
    }

    /// Has the generator fill another reader's empty batch. It is for a reader that has only been
    /// opened, and so stands at its first index.
    pub fn pass_on(&mut self, batch: &mut Batch, budget: &Budget) -> Result<Flow> {
        batch.rests_on_probable_primes |= self.rests_on_probable_primes();
        match self.flow {
            Ok(Flow::More) => self.generator.fill(batch, budget),
            Ok(Flow::Ended | Flow::Bounded) | Err(_) => self.flow.clone(),
        }
    }

    /// The terms that `next_batch` gave last.
    pub fn latest(&self) -> &[Term] {
        self.batch.terms()
    }

    /// Some more terms, with the index of the first; `None` at the end.
    pub fn next_batch(&mut self) -> Result<Option<(i64, &[Term])>> {
        if !self.has_unread()? {
            return Ok(None);
        }
        let start = std::mem::replace(&mut self.taken, self.batch.terms().len());
        Ok(Some(((self.batch_index + start as i128) as i64, &self.batch.terms()[start..])))
    }

    #[inline]
    pub fn next_term(&mut self) -> Result<Option<&Term>> {
        if self.taken == self.batch.terms().len() && !self.has_unread()? {
            return Ok(None);
        }
        self.taken += 1;
        Ok(Some(&self.batch.terms()[self.taken - 1]))
    }

    /// Fills the batch again if it is used up.
    fn has_unread(&mut self) -> Result<bool> {
        while self.taken == self.batch.terms().len() {
            let next = self.next_index();
            if next > self.last {
                return Ok(false);
            }
            if let Some(progress) = &self.progress {
                progress.update(|run| {
                    (run.done, run.position) =
                        (run.done + self.taken as u64, (next - self.offset) as u64);
                    if self.taken > 0 {
                        run.moved = self.budget.context.now();
                    }
                    run.index = self.has_true_indices.then_some(next as i64);
                    if let Some(latest) = self.latest().last().filter(|_| run.span.is_some()) {
                        run.latest = Some(latest.clone());
                    }
                });
            }
            match self.flow {
                Ok(Flow::More) => self.fill(next),
                Ok(Flow::Ended | Flow::Bounded) => return Ok(false),
                Err(_) => {
                    let failure = std::mem::replace(&mut self.flow, Ok(Flow::Ended));
                    return failure.map(|_| false).map_err(|error| match self.has_true_indices {
                        true => failed(next as i64, error),
                        false => error.within("cannot go on with the shard"),
                    });
                }
            }
        }
        Ok(true)
    }

    fn fill(&mut self, next: i128) {
        let unbroken = self.shard.unbroken(self.rank(next)).min(self.want as u64);
        self.batch.singly = self.batch.singly.saturating_sub(self.taken as u64);
        self.batch.reset((self.last - next + 1).min(unbroken.into()).index());
        (self.batch.horizon, self.batch_index, self.taken) = (self.left_from(next), next, 0);
        let context = &self.budget.context;
        let started = (self.progress.is_some() && self.batch.singly == 0).then(|| context.now());
        // A part of the work that has a deadline of its own leaves it to the generator.
        let is_checked = self.progress.is_some() || context.interruption().is_some();
        let may_go_on = if is_checked { context.check().map_err(Error::from) } else { Ok(()) };
        self.flow = may_go_on.and_then(|()| self.generator.fill(&mut self.batch, &self.budget));
        self.want = match started {
            _ if self.batch.singly > 0 => 1,
            Some(started) if context.since(started) > SLOW_BATCH => self.want.div_ceil(8),
            _ => BATCH_TERMS.min(2 * self.want),
        };
    }

    /// The first of the shard's indices after the batch.
    fn next_index(&self) -> i128 {
        let next = self.batch_index + self.taken as i128;
        if self.shard.is_whole() {
            next
        } else {
            self.offset + i128::from(self.shard.position(self.rank(next)))
        }
    }

    fn rank(&self, index: i128) -> u64 {
        self.shard.rank((index - self.offset).try_into().unwrap_or(u64::MAX))
    }

    /// How many terms may still be asked for.
    fn left_from(&self, index: i128) -> u64 {
        self.rank(self.horizon.max(self.last) + 1).saturating_sub(self.rank(index)).max(1)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let is_cut_short =
            matches!(self.flow, Ok(Flow::Ended)) || self.budget.context.interruption().is_some();
        self.progress.iter().for_each(|progress| progress.end(is_cut_short));
    }
}

/// Ends after its first error.
impl Iterator for Reader {
    type Item = Result<Term>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_term().map(|term| term.cloned()).transpose()
    }
}

fn failed(index: i64, error: Error) -> Error {
    error.within(format_args!("cannot compute a({index})"))
}
