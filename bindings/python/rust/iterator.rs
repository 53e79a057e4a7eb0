//! The terms of a sequence, a batch at a time. Nothing is computed until the next batch is asked for.

use std::sync::mpsc::{self, Sender};

use arith::error::Error;
use pyo3::prelude::*;
use workbench::jobs::Selection;
use workbench::jobs::terms::Request;
use workbench::run::Extent;

use crate::integers::Integers;
use crate::source::Source;
use crate::worker::Worker;

#[pyclass(module = "seqgen._native")]
pub struct Stream {
    worker: Worker<Option<Integers>>,
    /// Each message lets the job go on to another batch.
    demand: Sender<()>,
    has_begun: bool,
}

impl Stream {
    pub fn open(source: &Source, from: i64) -> PyResult<Self> {
        let (subject, (demand, demanded)) = (source.subject.clone(), mpsc::channel());
        let worker = Worker::start(&[&source.catalog], move |bench, outbox| {
            let extent = Extent { from: Some(from), ..Extent::default() }.whole(&*subject.sequence);
            let request = Request { selection: Selection::new(subject, extent)?, modulus: None };
            let report = bench.terms(&request, |terms| {
                outbox.send(Some(Integers::of(terms, &bench.catalog.settings.budget)?));
                demanded.recv().map_err(|_| Error::out_of_time())
            })?;
            report.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
            Ok(None)
        })?;
        Ok(Self { worker, demand, has_begun: false })
    }
}

#[pymethods]
impl Stream {
    /// `None` at the end. After an exception, the stream is of no more use.
    fn next_batch(&mut self, py: Python<'_>) -> PyResult<Option<Integers>> {
        if std::mem::replace(&mut self.has_begun, true) {
            let _ = self.demand.send(());
        }
        self.worker.next(py)
    }
}
