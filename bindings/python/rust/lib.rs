//! `seqgen._native`: the jobs of the workbench, for the Python package beside this folder.
//! `seqgen/_native.pyi` has its types. It is no public interface.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod arguments;
mod drawings;
mod errors;
mod integers;
mod iterator;
mod jobs;
mod source;
mod worker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::drawings::{Figure, Table};
    #[pymodule_export]
    use crate::integers::parse_integer;
    #[pymodule_export]
    use crate::iterator::Terms;
    #[pymodule_export]
    use crate::source::Source;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// It ends the process.
    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) {
        py.detach(|| seqgen::for_bindings::run_command(words));
    }
}
