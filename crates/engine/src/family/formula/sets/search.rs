//! The numbers that pass a test, sought on all threads once the search has proved long enough.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Budget, Int};
use terms::sequence::{Batch, Cursor, Flow, Generator, MAX_WALK, Part, Settings, Shard};

use super::candidates::{Candidates, ruled_out_up_to};
use super::tester::Tester;
use crate::family::formula::Formula;
use crate::family::formula::pool::{Pool, Share, Stride, Worker};

/// The search stays on one thread for this long.
const WARM_UP: Duration = Duration::from_millis(2);

/// A candidate is known here by its rank: the number of the shard's candidates before it.
pub struct Search {
    formula: Formula,
    settings: Settings,
    candidates: Candidates,
    shard: Shard,
    /// The first candidate that is not to be tested, and why the search stops there.
    end: (u64, Flow),
    /// How many candidates may fail in a row.
    longest_gap: u64,
    /// How many candidates have been tested.
    tested: u64,
    /// The candidate after the last member that was given.
    gap_start: u64,
    /// Of the next term.
    position: u64,
    /// Members that have been found, and not yet given.
    ready: std::vec::IntoIter<u64>,
    is_probable: bool,
    /// It is reported once the members before it have been given.
    failure: Option<Error>,
    tester: Tester,
    stride: Stride,
    /// The time spent so far; `None` once it has been decided whether to start threads.
    warm_up: Option<Duration>,
    pool: Option<Pool<u64>>,
}

impl Search {
    pub fn new(formula: &Formula, at: Cursor, part: &Part, settings: Settings) -> Result<Self> {
        let all = Candidates::of(formula, settings.clone());
        Self::among(
            all.map_err(|error| formula.quotation.locate(error))?,
            formula,
            at,
            part,
            settings,
        )
    }

    pub(super) fn among(
        all: Candidates,
        formula: &Formula,
        at: Cursor,
        part: &Part,
        settings: Settings,
    ) -> Result<Self> {
        let [above, at_most] =
            [&part.above, &part.at_most].map(|bound| bound.as_ref().map(Int::from));
        let above = above.max(ruled_out_up_to(formula, settings.clone()));
        let shard = part.shard;
        let candidates = match (all, &above) {
            // The terms so far may be more than 2^64 from the first candidate.
            (Candidates::Range(first, last), Some(above)) if shard.is_whole() => {
                Candidates::Range(first.max(above + 1), last)
            }
            (all, _) => all,
        };
        let count = candidates.count(at_most.as_ref());
        if count == u64::MAX && !shard.is_whole() {
            return Err(Error::limit("a search in shards is limited to 2^64 candidates"));
        }
        let flow = if count < candidates.count(None) { Flow::Bounded } else { Flow::Ended };
        let tested = shard.rank(above.map_or(0, |above| candidates.count(Some(&above))));
        let end = shard.rank(count).max(tested);
        // A search up to a bound that the user gave does not give up, unless the bound is out of reach
        // or the user has limited the search too.
        let is_bounded = at_most.is_some() && end - tested <= MAX_WALK;
        let has_default_limit = settings.budget.search == Budget::default().search;
        Ok(Self {
            formula: formula.clone(),
            settings: settings.clone(),
            tester: Tester::new(formula, candidates.clone(), shard, settings.clone()),
            candidates,
            shard,
            end: (end, flow),
            longest_gap: if is_bounded && has_default_limit {
                u64::MAX
            } else {
                settings.budget.search
            },
            tested,
            gap_start: tested,
            position: at.position,
            ready: Default::default(),
            is_probable: false,
            failure: None,
            stride: Stride(1),
            warm_up: Some(Duration::ZERO),
            pool: None,
        })
    }

    fn take_members(&mut self, batch: &mut Batch) -> Result<Flow> {
        while batch.has_room() {
            if let Some(rank) = self.ready.next() {
                batch.push_int(&self.candidates.get(self.shard.position(rank)).into_integer()?)?;
                batch.rests_on_probable_primes = self.is_probable;
                (self.gap_start, self.position) = (rank + 1, self.position + 1);
            } else if !batch.terms().is_empty() {
                break;
            } else {
                if let Some(progress) =
                    batch.search_progress.as_mut().filter(|_| self.tested > self.gap_start)
                {
                    progress.report_at(self.position, &self.latest()?);
                }
                if self.failure.is_some() || self.tested == self.end.0 {
                    return self.failure.take().map_or(Ok(self.end.1), Err);
                }
                let share = self.test_more(batch.horizon)?;
                (self.tested, self.failure) = (self.tested + share.done, share.error);
                (self.ready, self.is_probable) =
                    (share.items.into_iter(), self.is_probable | share.is_probable);
            }
        }
        Ok(Flow::More)
    }

    /// The last candidate that was tested.
    fn latest(&self) -> Result<Int> {
        Ok(self.candidates.get(self.shard.position(self.tested - 1)).floor()?)
    }

    /// Tests some more candidates, but none past the point where the search gives up.
    fn test_more(&mut self, wanted: u64) -> Result<Share<u64>> {
        let limit = self.gap_start.saturating_add(self.longest_gap).min(self.end.0);
        if limit == self.tested {
            let progress = format!("there is no further term up to {:#}", self.latest()?);
            return Err(self.settings.budget.search_exceeded(&progress).into());
        }
        // Counting the cores takes system calls, so a short search never does.
        if self.warm_up.take_if(|spent| *spent > WARM_UP).is_some() {
            self.pool = self.start_pool();
        }
        if let Some(pool) = &mut self.pool {
            return Ok(pool.next(limit, wanted));
        }
        let started = self.settings.context().now();
        let share = self.tester.work(self.tested, self.stride.0.min(limit - self.tested));
        let took = self.settings.context().since(started);
        self.stride.adjust(took);
        self.warm_up = self.warm_up.map(|spent| spent + took);
        Ok(share)
    }

    fn start_pool(&self) -> Option<Pool<u64>> {
        let statement = &self.formula.statement;
        // Each thread would repeat the work on other sequences, earlier terms and sieves.
        let is_self_contained = statement.references.is_empty()
            && statement
                .functions
                .iter()
                .all(|function| !function.is_recursive || function.arity > 1)
            && !self.tester.sieves();
        let tester =
            |settings| Tester::new(&self.formula, self.candidates.clone(), self.shard, settings);
        is_self_contained.then(|| Pool::start(&self.settings, tester, self.tested, 0))?
    }
}

impl Generator for Search {
    fn fill(&mut self, batch: &mut Batch, _: &Budget) -> Result<Flow> {
        self.take_members(batch).map_err(|error| self.formula.quotation.locate(error))
    }
}
