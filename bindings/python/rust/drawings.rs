//! Tables and plots, which are computed once and can then be written in several formats.

use arith::error::Result;
use arith::num::Budget;
use pyo3::prelude::*;
use terms::format::{plot, table, write_failed};

use crate::arguments::choice;
use crate::errors::{exception, without_panic};
use crate::integers::Integers;

#[pyclass(frozen, module = "seqgen._native")]
pub struct Table(pub table::Table);

#[pymethods]
impl Table {
    fn cells(&self, py: Python<'_>) -> PyResult<Vec<Vec<String>>> {
        detached(py, || Ok(self.0.cells()))
    }

    fn rows(&self, py: Python<'_>) -> PyResult<Vec<Integers>> {
        // The table has been held to the limit on memory already.
        let budget = Budget { memory: u64::MAX, ..Budget::default() };
        detached(py, || self.0.rows().map(|row| Integers::of(row, &budget)).collect())
    }

    fn text(&self, py: Python<'_>, format: String) -> PyResult<String> {
        detached(py, || {
            let mut text = Vec::new();
            self.0.write(choice("format", format)?, &mut text).map_err(write_failed)?;
            Ok(String::from_utf8_lossy(&text).into())
        })
    }
}

#[pyclass(frozen, module = "seqgen._native")]
pub struct Figure(pub plot::Figure);

#[pymethods]
impl Figure {
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        detached(py, || Ok(self.0.text()))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        detached(py, || plot::Figure::svg(&[&self.0]))
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        detached(py, || plot::Figure::png(&[&self.0]))
    }
}

/// For work that is too short to need stopping.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| without_panic(work)).map_err(exception)
}
