//! Drives a generator into a sink.

mod draft;
mod extent;
mod finished;
mod lock;
mod merge;
mod partial;
mod replaced;
mod sample;
mod sink;
mod spool;
mod stops;
mod stored;
mod target;
mod timed;

pub use extent::Extent;
pub use finished::Finished;
pub use merge::Merged;
pub use partial::{Found, Partial};
pub use sample::Sample;
pub use sink::Sink;
pub use spool::{Landmarks, Spool, Spooled};
pub use stops::Stop;
pub use stored::Stored;
pub use target::{Target, keep_copy};
pub use timed::spool_within;

use self::stops::Stops;
use arith::error::{Error, Result};
use arith::num::Term;
use serde::Serialize;
use terms::sequence::{Flow, Indices, Length, Part, Reader, Sequence, Settings, Shard, Split};

/// What a run gave. It has at least one term.
#[derive(Serialize)]
pub struct Outcome {
    pub indices: Indices,
    pub stop: Stop,
    /// The first index whose term is below the one before, if `--max-value` was watching.
    pub fell_at: Option<i64>,
    /// The `--max-value` up to which a search has no further term.
    #[serde(skip)]
    searched_to: Option<Term>,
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

    /// The term of `other` that follows this run, with its index, if it is within the bound up to
    /// which this run searched and found no more.
    pub fn missed(&self, other: &dyn Sequence, settings: &Settings) -> Result<Option<(i64, Term)>> {
        let Some((bound, next)) = self.searched_to.as_ref().zip(self.indices.end().checked_add(1))
        else {
            return Ok(None);
        };
        if matches!(other.length(), Length::Endless | Length::MayEnd)
            || !other.indices().contains(&next)
        {
            return Ok(None);
        }
        let term = Reader::open(other, next..=next, settings.clone())?.next().transpose()?;
        Ok(term.filter(|term| term <= bound).map(|term| (next, term)))
    }
}

/// The terms of an extent, or one shard of them: first those that are copied, then the rest.
pub struct Run<'a> {
    sequence: &'a dyn Sequence,
    extent: &'a Extent,
    wanted: Indices,
    settings: &'a Settings,
    part: Part,
    stops: Stops<'a>,
    last: Option<i64>,
    stop: Option<Stop>,
    pub count: u64,
    pub rests_on_probable_primes: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        sequence: &'a dyn Sequence,
        extent: &'a Extent,
        mut shard: Shard,
        settings: &'a Settings,
    ) -> Result<Self> {
        let (shape, is_search) = (sequence.shape(), sequence.split() == Split::ByCandidate);
        let wanted = extent.indices(&shape)?;
        if !is_search && !shard.is_whole() {
            shard.origin = wanted.start().abs_diff(shape.offset);
        }
        let at_most = extent.max_value.clone().filter(|_| is_search);
        Ok(Self {
            sequence,
            extent,
            wanted,
            settings,
            part: Part { shard, at_most, ..Part::default() },
            stops: Stops::new(extent),
            last: None,
            stop: None,
            count: 0,
            rests_on_probable_primes: false,
        })
    }

    /// Whether it can go on after some terms without computing them again.
    pub fn can_skip(&self) -> bool {
        match self.sequence.split() {
            Split::ByIndex | Split::ByCandidate | Split::OnlyJumps => true,
            Split::AfterEarlier => *self.wanted.start() == self.sequence.shape().offset,
            Split::Never(_) => false,
        }
    }

    /// Takes a stored term as the next one. Returns false if the extent has ended before it.
    pub fn copy(&mut self, index: i64, term: &Term) -> Result<bool> {
        if index > *self.wanted.end() || self.admit(index, std::slice::from_ref(term))? == 0 {
            return Ok(false);
        }
        match self.sequence.split() {
            Split::ByCandidate if self.part.above.as_ref().is_some_and(|above| term <= above) => {
                return Err(Error::mismatch(format!(
                    "the stored a({index}) is not above the term before it"
                )));
            }
            Split::ByCandidate => self.part.above = Some(term.clone()),
            Split::AfterEarlier => {
                self.part.earlier.push(term.clone());
                self.settings.budget.hold("the terms so far", self.count, term.bytes())?;
            }
            _ => {}
        }
        Ok(true)
    }

    /// Takes note that the next term is above this candidate.
    pub fn pass_over(&mut self, candidate: Term) {
        self.part.above = self.part.above.take().max(Some(candidate));
    }

    /// Hands the remaining terms to `sink` in batches: the first index, the terms, and whether
    /// any so far rests on a probable prime.
    pub fn compute<E: From<Error>>(
        &mut self,
        mut sink: impl FnMut(i64, &[Term], bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let next = self.last.map_or(Some(*self.wanted.start()), |last| last.checked_add(1));
        let Some(next) = next.filter(|next| self.stop.is_none() && self.wanted.contains(next))
        else {
            return Ok(());
        };
        let settings =
            self.extent.max_time.map_or(self.settings.clone(), |time| self.settings.within(time));
        self.part.copied = self.count;
        let mut reader =
            Reader::watched(self.sequence, next..=*self.wanted.end(), &self.part, settings)?;
        while self.stop.is_none() {
            match reader.next_batch().map(|batch| batch.map(|(first, _)| first)) {
                Ok(Some(first)) => {
                    self.rests_on_probable_primes |= reader.rests_on_probable_primes();
                    if let kept @ 1.. = self.admit(first, reader.latest())? {
                        sink(first, &reader.latest()[..kept], self.rests_on_probable_primes)?;
                    }
                }
                Ok(None) => {
                    self.stop = Some(match reader.ending() {
                        Flow::More => Stop::Reached,
                        Flow::Ended => Stop::Ended,
                        Flow::Bounded => Stop::Value,
                    })
                }
                Err(error)
                    if error.is_out_of_time()
                        && self.settings.context().interruption().is_none() =>
                {
                    self.stop = Some(Stop::Time)
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    pub fn outcome(&self) -> Result<Outcome> {
        let (first, stop) = (*self.wanted.start(), self.stop.unwrap_or(Stop::Reached));
        let last = self.last.ok_or_else(|| no_terms(self.sequence, first, stop))?;
        let (fell_at, rests_on_probable_primes) =
            (self.stops.fell_at(), self.rests_on_probable_primes);
        let has_all = stop == Stop::Value || last == *self.sequence.indices().end();
        let searched_to =
            self.extent.max_value.clone().filter(|_| has_all && self.sequence.is_increasing());
        Ok(Outcome { indices: first..=last, stop, fell_at, searched_to, rests_on_probable_primes })
    }

    /// How many of these, the next terms, are within the extent.
    fn admit(&mut self, first: i64, terms: &[Term]) -> Result<usize> {
        let stop = self.stops.find(first, terms)?;
        let kept = stop.map_or(terms.len(), |(kept, _)| kept);
        if kept > 0 {
            self.last = Some(first + (kept as i64 - 1));
        }
        (self.count, self.stop) = (self.count + kept as u64, stop.map(|(_, stop)| stop));
        Ok(kept)
    }
}

/// Hands the terms of the extent to `sink` in batches, each with its first index.
pub fn drive(
    sequence: &dyn Sequence,
    extent: &Extent,
    settings: &Settings,
    mut sink: impl FnMut(i64, &[Term]) -> Result<()>,
) -> Result<Outcome> {
    let mut run = Run::new(sequence, extent, Shard::WHOLE, settings)?;
    run.compute(|first, terms, _| sink(first, terms))?;
    run.outcome()
}

/// All the terms of the extent at once, within the limit on memory.
pub fn collect(
    sequence: &dyn Sequence,
    extent: &Extent,
    settings: &Settings,
) -> Result<(Vec<Term>, Outcome)> {
    let (mut terms, mut bytes) = (Vec::new(), 0);
    let outcome = drive(sequence, extent, settings, |_, batch| {
        bytes += batch.iter().map(|term| size_of::<Term>() + term.bytes()).sum::<usize>();
        terms.extend_from_slice(batch);
        Ok(settings.budget.hold("the terms", 2, bytes)?)
    })?;
    Ok((terms, outcome))
}

fn no_terms(sequence: &dyn Sequence, first: i64, stop: Stop) -> Error {
    let error = |cause: String| Error::new(format!("no terms: {cause}"));
    let ended = |cause: String| Error::no_such_term(format!("no terms: {cause}"));
    match stop {
        Stop::Digits { limit } => error(format!("a({first}) has more than {limit} digits"))
            .with_help("--terms, --to or a larger --max-digits lets longer terms through"),
        Stop::Value => error(format!("a({first}) is already above --max-value")),
        Stop::Time => {
            error(format!("a({first}) is slow")).with_help("--terms waits for as long as it takes")
        }
        _ if sequence.length() == Length::MayEnd => {
            ended(format!("the sequence ends before a({first})"))
        }
        _ => ended(format!("there is no a({first}); the last is a({})", sequence.indices().end())),
    }
}
