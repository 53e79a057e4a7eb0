//! When a batch of slow terms is handed over before it is full.

use std::time::Duration;

use arith::context::Context;
use terms::sequence::Batch;

/// So terms are written as they become known, and a run that stops at some value does not wait for
/// slow terms beyond it.
const LONGEST_BATCH: Duration = Duration::from_millis(20);

/// The clock is read after each of the first so many terms, and then once in so many.
const READINGS: usize = 32;

pub struct BatchClock {
    started: Duration,
    asked: usize,
}

impl BatchClock {
    pub fn start(batch: &Batch, context: &Context) -> Self {
        // One term fills the batch before the time matters.
        Self { started: if batch.room() > 1 { context.now() } else { Duration::ZERO }, asked: 0 }
    }

    /// To be asked after each term.
    #[inline]
    pub fn is_late(&mut self, context: &Context) -> bool {
        self.asked += 1;
        (self.asked < READINGS || self.asked.is_multiple_of(READINGS))
            && context.since(self.started) > LONGEST_BATCH
    }
}
