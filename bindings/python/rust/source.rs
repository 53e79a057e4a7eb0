//! A loaded sequence. It never changes, so threads may share it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use arith::error::{Error, Result};
use arith::num::{Term, check_digits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use workbench::catalog::{Catalog, Subject};
use workbench::jobs::{Sources, Workbench};

use crate::arguments::{self, Places};
use crate::errors::exception;
use crate::integers::Integer;
use crate::worker::Worker;

#[pyclass(frozen, module = "seqgen._native")]
pub struct Source {
    pub subject: Subject,
    /// In the context that the subject was loaded in.
    pub catalog: Catalog,
}

/// The value of a parameter, or of a key of a family's table.
#[derive(FromPyObject)]
pub enum Value {
    Text(String),
    Number(Integer),
    Numbers(Vec<Integer>),
}

/// What to load, as `seqgen.load` and `seqgen.formula` say it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    names: Vec<PathBuf>,
    formulas: Vec<String>,
    offset: Option<Integer>,
    parameters: BTreeMap<String, Value>,
}

impl Source {
    pub fn load(py: Python<'_>, order: Order, places: Places) -> PyResult<Self> {
        let Order { names, formulas, offset, parameters } = order;
        Self::made_by(py, &places.catalog().map_err(exception)?, move |bench| {
            if names.iter().any(|name| name.as_os_str() == "-") {
                return Err(Error::new("standard input is for the command")
                    .with_help("`seqgen.from_terms` takes any iterable"));
            }
            let assignments =
                parameters.iter().map(|(name, it)| format!("{name}={}", it.text()).parse());
            let (assignments, offset) =
                (assignments.collect::<Result<_>>()?, arguments::index("offset", offset)?);
            bench.load(&Sources { names, formulas, offset, offset_of: None, assignments })
        })
    }

    pub fn of_terms(
        terms: &Bound<'_, PyAny>,
        offset: Option<Integer>,
        places: Places,
    ) -> PyResult<Self> {
        let (py, catalog) = (terms.py(), places.catalog().map_err(exception)?);
        let (mut values, mut bytes) = (Vec::new(), 0);
        for (place, item) in terms.try_iter()?.enumerate() {
            let item = item?;
            let Integer(value) = item.extract().map_err(|cause| no_integer(place, &item, cause))?;
            // The iterable may be endless, and written in C.
            py.check_signals()?;
            bytes += 2 * (size_of::<Term>() + value.heap_bytes());
            catalog
                .settings
                .budget
                .hold("the given terms", 1, bytes)
                .map_err(|it| exception(it.into()))?;
            values.push(value);
        }
        Self::made_by(py, &catalog, move |bench| {
            let term = |value| {
                bench.catalog.settings.context().check()?;
                let term = Term::from_int(value);
                Ok(check_digits(term.digits()).map(|()| term)?)
            };
            let terms = values.iter().map(term).collect::<Result<_>>()?;
            Subject::of_terms(terms, arguments::index("offset", offset)?)
        })
    }

    pub fn made_by(
        py: Python<'_>,
        catalog: &Catalog,
        load: impl FnOnce(Workbench<'_>) -> Result<Subject> + Send + 'static,
    ) -> PyResult<Self> {
        let mut worker = Worker::start(&[catalog], |bench, _| load(bench))?;
        Ok(Self { subject: worker.next(py)?, catalog: worker.into_catalog() })
    }

    /// Does a job on the subject, and waits for it.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Workbench<'_>, Subject) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let subject = self.subject.clone();
        Worker::start(&[&self.catalog], |bench, _| job(bench, subject))?.next(py)
    }
}

fn no_integer(place: usize, item: &Bound<'_, PyAny>, cause: PyErr) -> PyErr {
    match item.get_type().name() {
        Ok(kind) if cause.is_instance_of::<PyTypeError>(item.py()) => exception(Error::new(
            format!("item {place} of the terms has the type {kind}, and is no integer"),
        )),
        _ => cause,
    }
}

impl Value {
    /// As `--set` takes it.
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.0.to_string(),
            Self::Numbers(all) => Vec::from_iter(all.iter().map(|it| it.0.to_string())).join(","),
        }
    }
}
