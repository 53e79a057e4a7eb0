//! Goes through the terms of a sequence. Batches are computed when those before are used up.
//!
//! In Python code, Ctrl-C could strike between taking a term and returning it, and so lose that term.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;
use std::{mem, process, thread};

use arith::error::Error;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use workbench::jobs::Selection;
use workbench::jobs::terms::Request;
use workbench::run::Extent;

use crate::errors::{NoSuchTerm, exception, warn};
use crate::integers::Integers;
use crate::source::Source;
use crate::worker::Worker;

/// To wake the job takes longer than a batch of small terms does. So it is asked for several at once:
/// up to an eighth of those that it has given, and up to this many.
const MOST_AHEAD: u64 = 64;

const TRIES_APART: Duration = Duration::from_millis(1);

/// Unlike a generator, it goes on after Ctrl-C, and never takes an error for the end.
#[pyclass(frozen, module = "seqgen._native")]
pub struct Terms {
    source: Py<Source>,
    state: Mutex<State>,
}

struct State {
    batch: Py<PyIterator>,
    /// The index that follows the batch. `None` once the sequence has ended.
    next: Option<i128>,
    /// An exception leaves none, and the next call starts one at the same index.
    run: Option<Run>,
}

struct Run {
    worker: Worker<Option<Integers>>,
    /// Each message lets the job compute another batch.
    demand: Sender<()>,
    process: u32,
    asked: u64,
    received: u64,
}

impl Terms {
    pub fn of(source: Bound<'_, Source>) -> PyResult<Self> {
        let batch = PyList::empty(source.py()).try_iter()?.unbind();
        let next = Some(source.get().subject.sequence.shape().offset.into());
        Ok(Self { source: source.unbind(), state: State { batch, next, run: None }.into() })
    }

    /// Another thread may keep it for as long as a term takes, and Ctrl-C has to work meanwhile.
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, State>> {
        loop {
            match self.state.try_lock() {
                Ok(state) => return Ok(state),
                Err(TryLockError::Poisoned(state)) => return Ok(state.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(TRIES_APART)),
            }
            py.check_signals()?;
        }
    }
}

#[pymethods]
impl Terms {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let mut state = self.lock(py)?;
        loop {
            match (state.batch.bind(py).clone().next(), state.next) {
                (None, Some(index)) => state.fill(py, self.source.get(), index)?,
                (term, _) => return term.transpose(),
            }
        }
    }
}

impl State {
    fn fill(&mut self, py: Python<'_>, source: &Source, index: i128) -> PyResult<()> {
        // After a fork its thread is gone, perhaps with a lock that dropping it would wait for.
        mem::forget(self.run.take_if(|run| run.process != process::id()));
        let mut run = match self.run.take() {
            Some(run) => run,
            None if source.last_index().is_some_and(|last| index > last.into()) => {
                return self.end(py, source);
            }
            None => Run::start(source, index)?,
        };
        let terms = match run.next_batch(py) {
            Ok(Some(terms)) => terms.into_pyobject(py)?,
            Err(error) if !error.is_instance_of::<NoSuchTerm>(py) => return Err(error),
            _ => return self.end(py, source),
        };
        let (batch, next) = (terms.try_iter()?.unbind(), Some(index + terms.len() as i128));
        *self = Self { batch, next, run: Some(run) };
        Ok(())
    }

    fn end(&mut self, py: Python<'_>, source: &Source) -> PyResult<()> {
        source.subject.end_of_published().iter().try_for_each(|notice| warn(py, notice))?;
        self.next = None;
        Ok(())
    }
}

impl Run {
    fn start(source: &Source, from: i128) -> PyResult<Self> {
        let from = Some(workbench::values::index(&from.into()).map_err(exception)?);
        let (subject, (demand, demanded)) = (source.subject.clone(), mpsc::channel());
        let worker = Worker::start(&[&source.catalog], move |bench, outbox| {
            let wait = || demanded.recv().map_err(|_| Error::out_of_time());
            wait()?;
            let extent = Extent { from, ..Extent::default() }.whole(&*subject.sequence);
            let request = Request { selection: Selection::new(subject, extent)?, modulus: None };
            let report = bench.terms(&request, |terms| {
                outbox.send(Some(Integers::of(terms, &bench.catalog.settings.budget)?));
                wait()
            })?;
            report.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
            Ok(None)
        })?;
        Ok(Self { worker, demand, process: process::id(), asked: 0, received: 0 })
    }

    fn next_batch(&mut self, py: Python<'_>) -> PyResult<Option<Integers>> {
        if self.asked == self.received {
            self.asked += (self.received / 8).clamp(1, MOST_AHEAD);
            let _ = (self.received..self.asked).try_for_each(|_| self.demand.send(()));
        }
        self.received += 1;
        self.worker.next(py)
    }
}
