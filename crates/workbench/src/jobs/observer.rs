//! What a job tells its caller while it runs.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arith::error::Error;
use arith::num::Term;
use terms::compare::Witness;
use terms::sequence::{Id, RunState};

use super::diff::Audit;

pub trait Observer {
    fn notice(&self, notice: Notice);

    /// Hands over the output of a long run, or takes it back. Some steps of a run cannot be
    /// interrupted, so an observer with a thread of its own may flush and save the output meanwhile.
    fn watch(&self, _output: Option<Arc<Mutex<dyn Output>>>) {}

    /// The output has got more terms, and is not locked. An observer with no thread may flush it now.
    fn output_has_grown(&self) {}

    /// The terms that are about to go out rest on probable primes. A run says so at its end, which
    /// one that is stopped or left unfinished never reaches.
    fn has_met_probable_primes(&self) {}

    /// A witness refutes the output. The comparison that follows says where, and may take long.
    fn has_met_mismatch(&self) {}
}

pub enum Notice {
    Note(String),
    Warning(String),
    /// One of several sequences or files has failed, and the job goes on with the others.
    Error(Error),
    /// A comparison with the witnesses, made for another job or before a refusal.
    Audit(Box<Audit>),
    /// A witness has a term that a search passed by.
    Missed {
        witness: Witness,
        index: i64,
        term: Term,
    },
    /// The server has no entry with this number.
    NoEntry(Id),
}

/// Terms on their way out.
pub trait Output: Send {
    fn flush(&mut self, run_state: Option<&RunState>);

    /// Ends a run that has not finished, and returns what a later one can resume from.
    fn abandon_run(&mut self, run_state: Option<&RunState>) -> Option<Saved>;
}

/// The partial file that an unfinished run has left.
pub struct Saved {
    pub path: PathBuf,
    pub terms: u64,
    pub rests_on_probable_primes: bool,
}

/// An output that the observer watches, for as long as this lives.
pub struct Watched<'a, T> {
    output: Arc<Mutex<T>>,
    observer: &'a dyn Observer,
}

impl<'a, T: Output + 'static> Watched<'a, T> {
    pub fn new(output: T, observer: &'a dyn Observer) -> Self {
        let output = Arc::new(Mutex::new(output));
        observer.watch(Some(output.clone()));
        Self { output, observer }
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the output back from the observer.
    pub fn release(&self) -> MutexGuard<'_, T> {
        self.observer.watch(None);
        self.lock()
    }
}

impl<T> Drop for Watched<'_, T> {
    fn drop(&mut self) {
        self.observer.watch(None);
    }
}
