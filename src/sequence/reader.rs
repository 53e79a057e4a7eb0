//! Pulls a range of terms out of a generator.

use super::{Batch, Cursor, Flow, Generator, Indices, Sequence, Settings};
use crate::error::{Error, Result};
use crate::num::{Budget, Term};

/// The most terms that are computed only to be passed over: hours of work at the best of speeds.
pub const MAX_WALK: u64 = 10u64.pow(12);

/// Enough terms to hide the cost of a batch, and few enough to stay in the L1 cache.
const BATCH_TERMS: usize = 512;

/// Never asks for a term past its range, and reports a failure only after the terms before it.
pub struct Reader {
    generator: Box<dyn Generator>,
    budget: Budget,
    batch: Batch,
    /// How much of the batch has been handed out.
    taken: usize,
    /// The index of the batch's first term.
    batch_index: i128,
    last: i128,
    /// The last index of the range, also while walking to its first.
    horizon: i128,
    /// Doubles up to `BATCH_TERMS`, so that a caller who stops early wastes little.
    want: usize,
    /// What follows the batch.
    flow: Result<Flow>,
}

impl Reader {
    pub fn open(sequence: &dyn Sequence, indices: Indices, settings: Settings) -> Result<Self> {
        let (first, shape) = (*indices.start(), sequence.shape());
        let position = shape.position(first).ok_or_else(|| {
            Error::new(format!("a({first}) is below the offset, which is {}", shape.offset))
        })?;
        let opened = sequence.open(Cursor { position }, settings).map_err(|e| failed(first, e))?;
        if position - opened.at.position > MAX_WALK {
            let cause = "it needs every term before it, and the limit for that is 10^12 terms";
            return Err(failed(first, Error::limit(cause)));
        }
        let mut reader = Self {
            generator: opened.generator,
            budget: settings.budget,
            batch: Batch::default(),
            taken: 0,
            batch_index: shape.number(opened.at.position),
            last: i128::from(first) - 1,
            horizon: (*indices.end()).into(),
            want: 1,
            flow: Ok(Flow::More),
        };
        while reader.next_batch()?.is_some() {}
        (reader.last, reader.want) = (i128::from(*indices.end()), 1);
        Ok(reader)
    }

    /// Moves the end of the range on.
    pub fn extend_to(&mut self, last: i64) {
        self.last = self.last.max(last.into());
    }

    pub fn rests_on_probable_primes(&self) -> bool {
        self.batch.rests_on_probable_primes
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
            let next = self.batch_index + self.taken as i128;
            if next > self.last {
                return Ok(false);
            }
            let flow = std::mem::replace(&mut self.flow, Ok(Flow::Ended));
            if flow.map_err(|error| failed(next as i64, error))? == Flow::Ended {
                return Ok(false);
            }
            self.batch.reset((self.last - next + 1).min(self.want as i128) as usize);
            self.batch.horizon =
                (self.horizon.max(self.last) - next + 1).try_into().unwrap_or(u64::MAX);
            (self.batch_index, self.taken) = (next, 0);
            self.want = BATCH_TERMS.min(2 * self.want);
            self.flow = self.generator.fill(&mut self.batch, &self.budget);
        }
        Ok(true)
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
