//! Spreads consecutive positions over threads, and gives the results back in order.
//!
//! No thread waits for another, and the pool is dropped without waiting for any. So a slow position
//! holds back neither the results before it nor the end of a run.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arith::context::Context;
use arith::error::Error;
use terms::sequence::Settings;

/// A share should take about this long: enough to hide the cost of waking a thread.
pub(super) const SHARE_TIME: Duration = Duration::from_millis(1);

const LONGEST_STRIDE: u64 = 1 << 15;

/// The threads rest once their results take this much memory.
const MOST_HELD_BYTES: usize = 4 << 20;

/// The results for some consecutive positions.
pub(super) struct Share<T> {
    pub items: Vec<T>,
    pub bytes: usize,
    /// How many positions were dealt with. It may stop short of those asked for.
    pub done: u64,
    /// Why the position after those could not be dealt with.
    pub error: Option<Error>,
    /// Whether an item rests on a number that only passed a probable-prime test.
    pub is_probable: bool,
}

pub(super) trait Worker: Send + 'static {
    type Item: Send;

    fn work(&mut self, first: u64, count: u64) -> Share<Self::Item>;
}

/// How many positions to take at once. The clock decides only that, never a term.
pub(super) struct Stride(pub u64);

impl Stride {
    pub fn adjust(&mut self, took: Duration) {
        self.0 = match took {
            _ if took < SHARE_TIME / 2 => LONGEST_STRIDE.min(2 * self.0),
            _ if took < SHARE_TIME * 2 => self.0,
            _ => self.0.div_ceil(4),
        };
    }
}

pub(super) struct Pool<T>(Arc<Common<T>>);

struct Common<T> {
    state: Mutex<State<T>>,
    has_work: Condvar,
    has_result: Condvar,
    /// Set when the pool is dropped.
    is_abandoned: AtomicBool,
    /// The work of all its threads.
    context: Context,
}

struct State<T> {
    /// The first position that no thread has taken, and the first that none may take.
    untaken: u64,
    limit: u64,
    /// Below this, each position is a share of its own.
    singly_until: u64,
    /// By their first positions.
    done: BTreeMap<u64, Share<T>>,
    /// Where the next share to be given starts.
    awaited: u64,
    held_bytes: usize,
    held_items: u64,
    wanted_items: u64,
    has_failed: bool,
}

impl<T: Send + 'static> Pool<T> {
    /// The first `singly` positions each make a share. `None` if there is one core, or no thread
    /// can be had.
    pub fn start<W: Worker<Item = T>>(
        settings: &Settings,
        worker: impl Fn(Settings) -> W,
        first: u64,
        singly: u64,
    ) -> Option<Self> {
        let threads = Some(settings.threads()).filter(|&threads| threads > 1)?;
        let state = Mutex::new(State {
            untaken: first,
            limit: first,
            singly_until: first.saturating_add(singly),
            done: BTreeMap::new(),
            awaited: first,
            held_bytes: 0,
            held_items: 0,
            wanted_items: 0,
            has_failed: false,
        });
        let (has_work, has_result, is_abandoned) = Default::default();
        let context = settings.context().part();
        let pool = Self(Arc::new(Common { state, has_work, has_result, is_abandoned, context }));
        let started = (0..threads).filter(|_| {
            // Each thread gets its own part of the context. They clone it often, and would
            // otherwise contend for one reference count.
            let (common, worker) =
                (pool.0.clone(), worker(settings.in_context(pool.0.context.part())));
            pool.0.context.spawn(move || common.serve(worker))
        });
        (started.count() > 0).then_some(pool)
    }

    /// Waits for the next share, which has to start below `limit`. The threads go on ahead up to
    /// there, or until they have the `wanted` number of items.
    pub fn next(&mut self, limit: u64, wanted: u64) -> Share<T> {
        let mut state = self.0.state();
        (state.limit, state.wanted_items) = (limit, wanted.max(1));
        loop {
            let awaited = state.awaited;
            let share = state.done.remove(&awaited);
            if let Some(share) = &share {
                state.awaited += share.done;
                state.held_bytes -= share.weight();
                state.held_items -= share.items.len() as u64;
            }
            if state.has_work() {
                self.0.has_work.notify_all();
            }
            match share {
                Some(share) => return share,
                None => {
                    state = self.0.has_result.wait(state).unwrap_or_else(PoisonError::into_inner)
                }
            }
        }
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        let _state = self.0.state();
        self.0.is_abandoned.store(true, Relaxed);
        self.0.context.abandon();
        self.0.has_work.notify_all();
    }
}

impl<T> Common<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, mut worker: impl Worker<Item = T>) {
        let mut stride = Stride(1);
        while let Some((mut start, end)) = self.take(&mut stride) {
            let began = self.context.now();
            while start < end && !self.is_abandoned.load(Relaxed) {
                let share = catch_unwind(AssertUnwindSafe(|| worker.work(start, end - start)));
                let share =
                    share.unwrap_or_else(|_| Share::failed(Error::new("a thread has failed")));
                let next = if share.error.is_some() { end } else { start + share.done };
                self.hand_in(std::mem::replace(&mut start, next), share);
            }
            stride.adjust(self.context.since(began));
        }
    }

    /// Waits for some positions; `None` if no more will be wanted.
    fn take(&self, stride: &mut Stride) -> Option<(u64, u64)> {
        let is_idle = |state: &mut State<T>| !state.has_work() && !self.is_abandoned.load(Relaxed);
        let mut state = self.has_work.wait_while(self.state(), is_idle).ok()?;
        let start = state.untaken;
        if start < state.singly_until {
            stride.0 = 1;
        }
        state.untaken = state.limit.min(start.saturating_add(stride.0));
        (!self.is_abandoned.load(Relaxed)).then_some((start, state.untaken))
    }

    fn hand_in(&self, start: u64, share: Share<T>) {
        let mut state = self.state();
        state.has_failed |= share.error.is_some();
        state.held_bytes += share.weight();
        state.held_items += share.items.len() as u64;
        state.done.insert(start, share);
        if start == state.awaited {
            self.has_result.notify_one();
        }
    }
}

impl<T> State<T> {
    fn has_work(&self) -> bool {
        self.untaken < self.limit
            && self.held_bytes < MOST_HELD_BYTES
            && self.held_items < self.wanted_items
            && !self.has_failed
    }
}

impl<T> Share<T> {
    pub fn failed(error: Error) -> Self {
        Self { items: Vec::new(), bytes: 0, done: 0, error: Some(error), is_probable: false }
    }

    /// The memory that it takes, counting its entry in `State::done`.
    fn weight(&self) -> usize {
        self.bytes + 4 * size_of::<Self>()
    }
}
