//! A run that has to be over in time, because its terms are of use only after more work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::Term;
use terms::sequence::{Sequence, Settings, Shard};

use super::{Extent, Outcome, Run, Stop};

#[derive(Default)]
struct Found {
    terms: Vec<Term>,
    rests_on_probable_primes: bool,
}

/// Like `collect`, but ends with `Stop::Time` once the time is up; `None` if it has no term by then.
/// The work is on a thread that can be left behind, since one prime test may take hours.
pub fn collect_within(
    sequence: Arc<dyn Sequence>,
    extent: &Extent,
    settings: &Settings,
    time: Duration,
) -> Result<Option<(Vec<Term>, Outcome)>> {
    let first = *extent.indices(&sequence.shape())?.start();
    let (found, context) = (Arc::new(Mutex::new(Found::default())), settings.context().part());
    let (shared, extent, settings) =
        (found.clone(), extent.clone(), settings.in_context(context.clone()));
    let compute = move || {
        let (mut run, mut bytes) = (Run::new(&*sequence, &extent, Shard::WHOLE, &settings)?, 0);
        run.compute(|first, batch, is_probable| -> Result<()> {
            // Irregular rows are measured now, since there will be no time for it later.
            sequence.shape().last_whole_row(first + (batch.len() as i64 - 1));
            bytes += batch.iter().map(|term| size_of::<Term>() + term.bytes()).sum::<usize>();
            let mut found = shared.lock().unwrap_or_else(PoisonError::into_inner);
            found.terms.extend_from_slice(batch);
            found.rests_on_probable_primes = is_probable;
            Ok(settings.budget.hold("the terms", 2, bytes)?)
        })?;
        run.outcome()
    };
    let (sender, receiver) = mpsc::channel();
    if !context.spawn(move || drop(sender.send(compute()))) {
        return Err(Error::new("cannot start a thread"));
    }
    let result = receiver.recv_timeout(time);
    context.abandon();
    let Found { terms, rests_on_probable_primes } =
        std::mem::take(&mut *found.lock().unwrap_or_else(PoisonError::into_inner));
    let outcome = match result {
        Ok(outcome) => outcome?,
        Err(RecvTimeoutError::Disconnected) => return Err(Error::new("the computation failed")),
        Err(RecvTimeoutError::Timeout) if terms.is_empty() => return Ok(None),
        Err(RecvTimeoutError::Timeout) => Outcome {
            indices: first..=first.saturating_add_unsigned(terms.len() as u64 - 1),
            stop: Stop::Time,
            fell_at: None,
            searched_to: None,
            rests_on_probable_primes,
        },
    };
    Ok(Some((terms, outcome)))
}
