//! Runs a job on a thread of its own, while the caller waits without the interpreter's lock.
//!
//! Only the caller can see Ctrl-C. It then interrupts the job; and if that does not stop, as one huge
//! prime test cannot, the caller leaves the thread behind.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use arith::context::Interruption;
use arith::error::{Error, Result};
use pyo3::prelude::*;
use workbench::catalog::Catalog;
use workbench::host::system_context;
use workbench::jobs::{Notice, Observer, Output, PROBABLE_PRIMES, Workbench};

use crate::errors::{exception, exception_after, warn, without_panic};

/// How often the signals are looked at, and the output is flushed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How long an interrupted job has to stop by itself.
const GRACE: Duration = Duration::from_millis(200);

/// As the command has.
const STACK_BYTES: usize = 8 << 20;

enum Event<T> {
    Notice(Notice),
    Watch(Option<Arc<Mutex<dyn Output>>>),
    Value(Result<T>),
}

/// The job's end of the channel.
pub struct Outbox<T> {
    events: Sender<Event<T>>,
    has_told_of_primes: Cell<bool>,
}

impl<T> Outbox<T> {
    /// Hands over a value before the job's last.
    pub fn send(&self, value: T) {
        let _ = self.events.send(Event::Value(Ok(value)));
    }
}

impl<T> Observer for Outbox<T> {
    fn notice(&self, notice: Notice) {
        let is_of_primes = matches!(&notice, Notice::Note(text) if text == PROBABLE_PRIMES);
        if !(is_of_primes && self.has_told_of_primes.replace(true)) {
            let _ = self.events.send(Event::Notice(notice));
        }
    }

    fn has_met_probable_primes(&self) {
        self.notice(Notice::Note(PROBABLE_PRIMES.into()));
    }

    fn watch(&self, output: Option<Arc<Mutex<dyn Output>>>) {
        let _ = self.events.send(Event::Watch(output));
    }
}

/// The job stops when this is dropped.
pub struct Worker<T> {
    events: Mutex<Receiver<Event<T>>>,
    /// In the context of the job.
    catalog: Catalog,
    /// Those that the job's sequences were loaded with.
    homes: Vec<Catalog>,
    output: Option<Arc<Mutex<dyn Output>>>,
}

impl<T: Send + 'static> Worker<T> {
    /// The job gets the folders and limits of the first home, and a context of its own.
    pub fn start(
        homes: &[&Catalog],
        job: impl FnOnce(Workbench<'_>, &Outbox<T>) -> Result<T> + Send + 'static,
    ) -> PyResult<Self> {
        let (catalog, (sender, events)) = (homes[0].in_context(system_context()), mpsc::channel());
        let (own, outbox) =
            (catalog.clone(), Outbox { events: sender, has_told_of_primes: false.into() });
        let work = move || {
            let bench = Workbench { catalog: &own, observer: &outbox, deadline: None };
            let _ = outbox.events.send(Event::Value(without_panic(|| job(bench, &outbox))));
        };
        (thread::Builder::new().stack_size(STACK_BYTES).spawn(work))
            .map_err(|cause| exception(Error::io("start a thread", &cause)))?;
        let homes = homes.iter().copied().cloned().collect();
        Ok(Self { events: events.into(), catalog, homes, output: None })
    }

    /// Waits for the next value, and warns of what the job notices meanwhile.
    pub fn next(&mut self, py: Python<'_>) -> PyResult<T> {
        let mut evidence = Vec::new();
        loop {
            if let Err(signal) = py.check_signals() {
                py.detach(|| self.stop());
                return Err(signal);
            }
            let event = py.detach(|| self.receive(POLL_INTERVAL));
            for note in self.homes.iter().flat_map(|home| home.name_log.take_notes()) {
                warn(py, &Notice::Note(note))?;
            }
            match event {
                Ok(Event::Value(value)) => {
                    return value.map_err(|error| exception_after(&evidence, error));
                }
                Ok(Event::Watch(output)) => self.output = output,
                Ok(Event::Notice(notice @ (Notice::Note(_) | Notice::Warning(_)))) => {
                    warn(py, &notice)?
                }
                // The job's report has it too.
                Ok(Event::Notice(Notice::Error(_))) => {}
                Ok(Event::Notice(notice)) => evidence.push(notice.text()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(exception(Error::new("the computation has ended")));
                }
            }
        }
    }

    fn receive(&mut self, time: Duration) -> Result<Event<T>, RecvTimeoutError> {
        let events = self.events.get_mut().map_err(|_| RecvTimeoutError::Disconnected)?;
        let event = events.recv_timeout(time);
        if let (Err(_), Some(Ok(mut output))) =
            (&event, self.output.as_ref().map(|it| it.try_lock()))
        {
            let progress = self.catalog.settings.progress.as_ref();
            output.flush(progress.and_then(|progress| progress.run_state()).as_ref());
        }
        event
    }

    fn stop(&mut self) {
        self.catalog.settings.context().interrupt(Interruption::CtrlC);
        if self.stops_in_time() {
            return;
        }
        // The rows of an irregular triangle are measured in the context that it was loaded in.
        let contexts = Vec::from_iter(self.homes.iter().map(|it| it.settings.context().clone()));
        contexts.iter().for_each(|context| context.interrupt(Interruption::CtrlC));
        self.stops_in_time();
        contexts.iter().for_each(|context| context.resume());
    }

    fn stops_in_time(&mut self) -> bool {
        let mut events = std::iter::from_fn(|| self.receive(GRACE).ok());
        events.any(|event| matches!(event, Event::Value(_)))
    }
}

impl<T> Worker<T> {
    /// For a job that has made something which goes on using its context.
    pub fn into_catalog(mut self) -> Catalog {
        let unused = self.catalog.in_context(system_context());
        std::mem::replace(&mut self.catalog, unused)
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.catalog.settings.context().interrupt(Interruption::CtrlC);
    }
}
