//! How far the run that the user waits for has got. Other threads show it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arith::context::Context;
use arith::num::{Int, Term};

#[derive(Debug)]
pub struct Progress {
    context: Context,
    /// Counts the times that the searches were asked how far they are.
    round: AtomicU32,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    run: Option<RunState>,
    /// By the position of the term that is sought. Threads may seek several at once.
    searches: BTreeMap<u64, Term>,
    /// The least candidate for the first term that no earlier run has tried.
    untried: Option<Int>,
}

#[derive(Clone, Debug)]
pub struct RunState {
    /// By the clock of the context: when it started, when the last term came, and when this was told.
    pub started: Duration,
    pub moved: Duration,
    pub now: Duration,
    pub is_running: bool,
    /// The terms that were copied before then, those since, and how many more were wanted.
    pub copied: u64,
    pub done: u64,
    pub wanted: Option<u64>,
    /// The values where a bounded search starts and ends, and its latest term.
    pub span: Option<[Term; 2]>,
    pub latest: Option<Term>,
    /// Of the term that is being computed. In a shard of a search, the index is not known.
    pub position: u64,
    pub index: Option<i64>,
    /// No candidate up to this one gives that term.
    pub none_up_to: Option<Term>,
}

impl Progress {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            round: AtomicU32::new(0),
            state: Mutex::new(State { run: None, searches: BTreeMap::new(), untried: None }),
        }
    }

    /// Also asks the searches to report again.
    pub fn run_state(&self) -> Option<RunState> {
        self.round.fetch_add(1, Relaxed);
        let State { run, searches, .. } = &mut *self.state();
        let run = run.clone()?;
        searches.retain(|&position, _| position >= run.position);
        Some(RunState {
            none_up_to: searches.get(&run.position).cloned(),
            now: self.context.now(),
            ..run
        })
    }

    /// `searched` is the position of a term, and the candidate up to which an earlier run sought it.
    pub(super) fn begin(
        self: &Arc<Self>,
        run_state: RunState,
        searched: Option<(u64, &Term)>,
    ) -> SearchProgress {
        let untried = searched.map(|(_, candidate)| &Int::from(candidate) + 1);
        *self.state() = State { run: Some(run_state), searches: BTreeMap::new(), untried };
        SearchProgress {
            progress: self.clone(),
            round: 0,
            offset: 0,
            resumed: searched.map(|(position, _)| position),
        }
    }

    pub(super) fn update(&self, change: impl FnOnce(&mut RunState)) {
        if let Some(run) = &mut self.state().run {
            change(run);
        }
    }

    /// Where a run was cut short is still to be told.
    pub(super) fn end(&self, is_cut_short: bool) {
        self.update(|run| run.is_running = false);
        self.state().run.take_if(|_| !is_cut_short);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A search reports its latest candidate here, and learns where a resumed run had got to.
#[derive(Clone)]
pub struct SearchProgress {
    progress: Arc<Progress>,
    round: u32,
    /// The offset of the statement whose n is reported.
    offset: i64,
    /// The position of the term that an earlier run was seeking.
    resumed: Option<u64>,
}

impl SearchProgress {
    /// The least candidate for a(n) that no earlier run has tried, if one has tried any.
    #[inline]
    pub fn first_untried(&self, n: i64) -> Option<Int> {
        self.resumed.filter(|&position| n >= self.offset && position == n.abs_diff(self.offset))?;
        self.progress.state().untried.clone()
    }

    pub fn counting_from(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// Quick enough to ask after every candidate.
    #[inline]
    pub fn is_asked(&self) -> bool {
        self.progress.round.load(Relaxed) != self.round
            || self.progress.context.interruption().is_some()
    }

    /// a(n) is above this candidate.
    #[cold]
    pub fn report(&mut self, n: i64, candidate: &Int) {
        if n >= self.offset {
            self.report_at(n.abs_diff(self.offset), candidate);
        }
    }

    pub fn report_at(&mut self, position: u64, candidate: &Int) {
        self.round = self.progress.round.load(Relaxed);
        let (candidate, mut state) = (Term::from_int(candidate), self.progress.state());
        let reached = state.searches.entry(position).or_insert_with(|| candidate.clone());
        // The interpreter starts again where the evaluator on machine integers has failed.
        *reached = candidate.max(reached.clone());
    }
}
