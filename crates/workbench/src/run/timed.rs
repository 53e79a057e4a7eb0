//! A run that has to be over in time, because its terms are of use only after more work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use arith::error::{Error, Result};
use terms::sequence::{Sequence, Settings, Shard};

use super::{Extent, Outcome, Run, Spool, Stop};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How fast a slow disk takes the copy of a spool.
const BYTES_A_MICROSECOND: u64 = 50;

struct Found {
    spool: Spool,
    rests_on_probable_primes: bool,
}

/// Spools the terms from the offset on, and ends with `Stop::Time` once the rest of the time is
/// needed to copy them; `None` if it has no term by then. The work is on a thread that can be left
/// behind, since one prime test may take hours.
pub fn spool_within(
    sequence: Arc<dyn Sequence>,
    extent: &Extent,
    settings: &Settings,
    time: Duration,
) -> Result<Option<(Spool, Outcome)>> {
    let (first, context) = (sequence.shape().offset, settings.context().part());
    let found = Found { spool: Spool::new(sequence.shape()), rests_on_probable_primes: false };
    let found = Arc::new(Mutex::new(Some(found)));
    let (shared, extent, settings) =
        (found.clone(), extent.clone(), settings.in_context(context.clone()));
    let compute = move || {
        let mut run = Run::new(&*sequence, &extent, Shard::WHOLE, &settings)?;
        run.compute(|first, batch, is_probable| -> Result<()> {
            // Irregular rows are measured now, since there will be no time for it later.
            sequence.shape().last_whole_row(first + (batch.len() as i64 - 1));
            let mut found = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let found = found.as_mut().ok_or_else(Error::out_of_time)?;
            found.rests_on_probable_primes = is_probable;
            found.spool.extend(batch)
        })?;
        run.outcome()
    };
    let (sender, receiver) = mpsc::channel();
    if !context.spawn(move || drop(sender.send(compute()))) {
        return Err(Error::new("cannot start a thread"));
    }
    let (started, lock) = (context.now(), || found.lock().unwrap_or_else(PoisonError::into_inner));
    let result = loop {
        let bytes = lock().as_ref().map_or(0, |found| found.spool.bytes());
        let used = context.since(started) + Duration::from_micros(bytes / BYTES_A_MICROSECOND);
        match receiver.recv_timeout(POLL_INTERVAL.min(time.saturating_sub(used))) {
            Err(RecvTimeoutError::Timeout) if used < time => {}
            result => break result,
        }
    };
    context.abandon();
    let Some(Found { spool, rests_on_probable_primes }) = lock().take() else { return Ok(None) };
    let outcome = match result {
        Ok(outcome) => outcome?,
        Err(RecvTimeoutError::Disconnected) => return Err(Error::new("the computation failed")),
        Err(RecvTimeoutError::Timeout) if spool.count() == 0 => return Ok(None),
        Err(RecvTimeoutError::Timeout) => Outcome {
            indices: first..=first.saturating_add_unsigned(spool.count() - 1),
            stop: Stop::Time,
            fell_at: None,
            searched_to: None,
            rests_on_probable_primes,
        },
    };
    Ok(Some((spool, outcome)))
}
