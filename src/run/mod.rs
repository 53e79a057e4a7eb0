//! Drives a generator into a sink.

mod extent;
mod stops;
mod target;

pub use extent::Extent;
pub use stops::Stop;
pub use target::Target;

use std::time::Instant;

use self::stops::Stops;
use crate::error::{Error, Result};
use crate::num::Term;
use crate::sequence::{Indices, Length, Reader, Sequence, Settings};

/// What a run gave. It has at least one term.
pub struct Outcome {
    pub indices: Indices,
    pub stop: Stop,
    /// The first index whose term is below the one before, if `--max-value` was watching.
    pub fell_at: Option<i64>,
    pub rests_on_probable_primes: bool,
}

impl Outcome {
    pub fn count(&self) -> u64 {
        self.indices.end().abs_diff(*self.indices.start()).saturating_add(1)
    }

    /// Its indices, and the next if that was wanted and had no term.
    pub fn tried(&self) -> Indices {
        let past = i64::from(self.stop == Stop::Ended);
        *self.indices.start()..=self.indices.end().saturating_add(past)
    }
}

/// Hands the terms of the extent to `sink` in batches, each with its first index.
pub fn drive<E: From<Error>>(
    sequence: &dyn Sequence,
    extent: &Extent,
    mut settings: Settings,
    mut sink: impl FnMut(i64, &[Term]) -> Result<(), E>,
) -> Result<Outcome, E> {
    let wanted = extent.indices(&sequence.shape())?;
    settings.budget.deadline = extent.patience.map(|patience| Instant::now() + patience);
    let mut reader = Reader::open(sequence, wanted.clone(), settings)?;
    let mut stops = Stops::new(extent);
    let mut last = None;
    let stop = loop {
        let (first, terms) = match reader.next_batch() {
            Ok(Some(batch)) => batch,
            Ok(None) if last == Some(*wanted.end()) => break Stop::Reached,
            Ok(None) => break Stop::Ended,
            Err(error) if error.is_out_of_time() => break Stop::Time,
            Err(error) => return Err(error.into()),
        };
        let stop = stops.find(first, terms)?;
        let kept = stop.map_or(terms.len(), |(kept, _)| kept);
        if kept > 0 {
            sink(first, &terms[..kept])?;
            last = Some(first + (kept as i64 - 1));
        }
        if let Some((_, stop)) = stop {
            break stop;
        }
    };
    let first = *wanted.start();
    let last = last.ok_or_else(|| no_terms(sequence, first, stop))?;
    Ok(Outcome {
        indices: first..=last,
        stop,
        fell_at: stops.fell_at(),
        rests_on_probable_primes: reader.rests_on_probable_primes(),
    })
}

/// All the terms of the extent at once, within the limit on memory.
pub fn collect(
    sequence: &dyn Sequence,
    extent: &Extent,
    settings: Settings,
) -> Result<(Vec<Term>, Outcome)> {
    let (mut terms, mut bytes) = (Vec::new(), 0);
    let outcome = drive(sequence, extent, settings, |_, batch| {
        bytes += batch.iter().map(|term| size_of::<Term>() + term.bytes()).sum::<usize>();
        terms.extend_from_slice(batch);
        settings.budget.hold("the terms", 2, bytes)
    })?;
    Ok((terms, outcome))
}

fn no_terms(sequence: &dyn Sequence, first: i64, stop: Stop) -> Error {
    let error = |cause: String| Error::new(format!("no terms: {cause}"));
    match stop {
        Stop::Digits { limit } => error(format!("a({first}) has more than {limit} digits"))
            .with_help("--terms, --to or a larger --max-digits lets longer terms through"),
        Stop::Value => error(format!("a({first}) is already above --max-value")),
        Stop::Time => {
            error(format!("a({first}) is slow")).with_help("--terms waits for as long as it takes")
        }
        _ if sequence.length() == Length::MayEnd => {
            error(format!("the sequence ends before a({first})"))
        }
        _ => error(format!("there is no a({first}); the last is a({})", sequence.indices().end())),
    }
}
