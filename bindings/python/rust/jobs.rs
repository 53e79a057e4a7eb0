//! The methods of a `Source`. Each turns its arguments into the request of one job.

use std::io;
use std::path::PathBuf;

use arith::error::{Error, Result};
use jiff::Timestamp;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;
use terms::sequence::Length;
use workbench::jobs::bfile::{self, Destination, Unfinished};
use workbench::jobs::plot::{self, Medium, Scale};
use workbench::jobs::{Notice, Selection, diff, lookup, submit, table, terms as terms_job};
use workbench::values::{self, a_number};

use crate::arguments::{Bounds, Places, choice, count, index};
use crate::drawings::{Figure, Table};
use crate::integers::{Integer, Integers};
use crate::iterator::Terms;
use crate::source::{Order, Source};
use crate::worker::Worker;

/// Its JSON, and the lines that the command prints.
type Report = (String, Vec<String>);

fn reported(report: &impl Serialize, lines: Vec<String>) -> Result<Report> {
    let json = serde_json::to_string(report).map_err(|cause| Error::new(cause.to_string()))?;
    Ok((json, lines))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Writing {
    path: PathBuf,
    comments: Vec<String>,
    check: bool,
    resume: bool,
    renumber: Option<Integer>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Details {
    folder: PathBuf,
    author: Option<String>,
    id: Option<String>,
    name: Option<String>,
    shape: Option<String>,
    programs: Vec<String>,
    renumber: Option<Integer>,
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn of_order(py: Python<'_>, order: Order, places: Places) -> PyResult<Self> {
        Self::load(py, order, places)
    }

    #[staticmethod]
    fn of_iterable(
        terms: &Bound<'_, PyAny>,
        offset: Option<Integer>,
        places: Places,
    ) -> PyResult<Self> {
        Self::of_terms(terms, offset, places)
    }

    /// Another sequence, from the same folders. If it is a plain list, it starts where this one does.
    fn load_beside(&self, py: Python<'_>, name: PathBuf) -> PyResult<Self> {
        let subject = self.subject.clone();
        Self::made_by(py, &self.catalog, move |bench| bench.load_beside(&subject, &name))
    }

    /// How many terms there are from the offset to the end of the extent, if that is an index.
    fn count_to_end(&self, py: Python<'_>, bounds: Bounds) -> PyResult<Option<u64>> {
        self.run(py, move |_, subject| {
            let (shape, extent) = (subject.sequence.shape(), bounds.extent()?);
            let last = Some(*extent.indices(&shape)?.end()).filter(|_| extent.has_last_index());
            Ok(last.map(|last| last.abs_diff(shape.offset).saturating_add(1).min(i64::MAX as u64)))
        })
    }

    fn label(&self) -> String {
        self.subject.label()
    }

    fn name(&self) -> Option<String> {
        self.subject.head.name.clone()
    }

    fn offset(&self) -> i64 {
        self.subject.sequence.shape().offset
    }

    /// Of the terms that are at hand, if they are listed or known to end.
    pub fn last_index(&self) -> Option<i64> {
        let sequence = &self.subject.sequence;
        let ends = matches!(sequence.length(), Length::Known(_) | Length::Complete(_));
        ends.then(|| *sequence.indices().end())
    }

    fn terms<'py>(&self, py: Python<'py>, bounds: Bounds) -> PyResult<Bound<'py, PyList>> {
        let subject = self.subject.clone();
        let mut worker = Worker::start(&[&self.catalog], move |bench, outbox| {
            let selection = Selection::new(subject, bounds.extent()?)?;
            let (request, mut latest) =
                (terms_job::Request { selection, modulus: None }, Integers::default());
            let report = bench.terms(&request, |terms| {
                latest.extend(terms, &bench.catalog.settings.budget)?;
                latest.split_off().into_iter().for_each(|piece| outbox.send(Some(piece)));
                Ok(())
            })?;
            outbox.send(Some(latest));
            report.notices.into_iter().for_each(|notice| bench.observer.notice(notice));
            Ok(None)
        })?;
        let all = PyList::empty(py);
        while let Some(piece) = worker.next(py)? {
            all.set_slice(all.len(), all.len(), piece.into_pyobject(py)?.as_any())?;
        }
        Ok(all)
    }

    fn iterate(this: Bound<'_, Self>) -> PyResult<Terms> {
        Terms::of(this)
    }

    fn preview(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |bench, subject| Ok(bench.preview(&subject)?.text()))
    }

    fn show(&self, py: Python<'_>) -> PyResult<Report> {
        self.run(py, |bench, subject| {
            let report = bench.show(&subject);
            report.warnings().for_each(|notice| bench.observer.notice(notice));
            reported(&report, report.lines())
        })
    }

    fn program(&self, py: Python<'_>, language: String) -> PyResult<String> {
        self.run(py, |bench, subject| bench.program(&subject, choice("language", language)?))
    }

    fn bfile(&self, py: Python<'_>, bounds: Bounds, writing: Writing) -> PyResult<Report> {
        let Writing { path, comments, check, resume, renumber } = writing;
        self.run(py, move |bench, subject| {
            let stream = Box::new(io::sink());
            let report = bench.bfile(bfile::Request {
                selection: Selection::new(subject, bounds.extent()?)?,
                name: None,
                renumber: index("renumber", renumber)?,
                destination: Destination { path: Some(path), stream, comments, check },
                resume,
                shard: None,
            });
            let report = report.map_err(|Unfinished { error, saved }| {
                saved.iter().for_each(|saved| bench.observer.notice(Notice::Note(saved.text())));
                error
            })?;
            reported(&report, vec![report.summary()])
        })
    }

    fn diff(&self, py: Python<'_>, bounds: Bounds, other: Option<&Self>) -> PyResult<Report> {
        let sides = Vec::from_iter([self].into_iter().chain(other));
        let subjects = sides.iter().map(|side| side.subject.clone()).collect();
        let homes = Vec::from_iter(sides.iter().map(|side| &side.catalog));
        let mut worker = Worker::start(&homes, move |bench, _| {
            let report = bench.diff(diff::Request::of(subjects, bounds.extent()?))?;
            match report.sequences.iter().flat_map(|audit| &audit.errors).next() {
                Some(error) => Err(error.clone()),
                None => reported(&report, report.lines()),
            }
        })?;
        worker.next(py)
    }

    fn guess(&self, py: Python<'_>, bounds: Bounds) -> PyResult<Report> {
        self.run(py, move |bench, subject| {
            let report = bench.guess(&Selection::new(subject, bounds.extent()?)?)?;
            reported(&report, [report.lines_on_no_fit(), report.lines()].concat())
        })
    }

    fn lookup(&self, py: Python<'_>, bounds: Bounds, limit: Integer) -> PyResult<Report> {
        self.run(py, move |bench, subject| {
            let report = bench.lookup(&lookup::Request {
                selection: Selection::new(subject, bounds.extent()?)?,
                most_matches: values::count(&limit.0).map_err(|error| error.within("limit"))?,
            })?;
            reported(&report, report.lines())
        })
    }

    fn prove(&self, py: Python<'_>, claim: Option<String>) -> PyResult<Report> {
        self.run(py, move |bench, subject| {
            let report = bench.prove(&subject, claim.as_deref())?;
            reported(&(report.holds(), &report), report.lines(claim.is_some()))
        })
    }

    fn table(&self, py: Python<'_>, bounds: Bounds, sums: Option<bool>) -> PyResult<Table> {
        self.run(py, move |bench, subject| {
            let (subjects, extent) = (vec![subject], bounds.extent()?);
            bench.table(&table::Request { subjects, extent, sums, zero: None }).map(Table)
        })
    }

    fn plot(
        &self,
        py: Python<'_>,
        bounds: Bounds,
        style: Option<String>,
        log: Option<bool>,
        modulus: Option<Integer>,
    ) -> PyResult<Figure> {
        self.run(py, move |bench, subject| {
            let mut reports = bench.plot(&plot::Request {
                selections: vec![Selection::new(subject, bounds.extent()?)?],
                style: style.map(|word| choice("style", word)).transpose()?,
                scale: log.map(|log| if log { Scale::Logarithmic } else { Scale::Linear }),
                modulus: count("modulus", modulus)?,
                medium: Medium::Picture,
            })?;
            reports.pop().map(|it| Figure(it.figure)).ok_or_else(|| Error::new("nothing was drawn"))
        })
    }

    fn submit(&self, py: Python<'_>, bounds: Bounds, details: Details) -> PyResult<Report> {
        let Details { folder, author, id, name, shape, programs, renumber } = details;
        self.run(py, move |bench, subject| {
            let languages = programs.into_iter().map(|word| choice("programs", word));
            let report = bench.submit(submit::Request {
                subject,
                extent: bounds.extent()?,
                renumber: index("renumber", renumber)?,
                folder: Some(folder),
                author,
                id: id.as_deref().map(a_number).transpose()?,
                name,
                shape: shape.map(|word| choice("shape", word)).transpose()?,
                languages: languages.collect::<Result<_>>()?,
                now: Timestamp::now(),
            })?;
            reported(&report, vec![report.text(), String::new(), report.summary()])
        })
    }
}
