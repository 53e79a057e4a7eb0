//! Errors become exceptions, and notices become warnings.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arith::error::{Error, Result};
use pyo3::prelude::*;
use workbench::jobs::Notice;
use workbench::messages::underlined;

pub use self::exceptions::NoSuchTerm;

mod exceptions {
    pyo3::import_exception!(seqgen, Error);
    pyo3::import_exception!(seqgen, NoSuchTerm);
}

pub fn exception(error: Error) -> PyErr {
    exception_after(&[], error)
}

/// `evidence` says where the terms and their witnesses differ.
pub fn exception_after(evidence: &[String], error: Error) -> PyErr {
    let text = underlined(&error, false);
    let text = text.strip_prefix("error: ").unwrap_or(&text).to_owned();
    let text = [&[text], evidence].concat().join("\n");
    match error.is_no_such_term() {
        true => NoSuchTerm::new_err(text),
        false => exceptions::Error::new_err(text),
    }
}

/// It fails if the user has made errors of warnings.
pub fn warn(py: Python<'_>, notice: &Notice) -> PyResult<()> {
    let arguments = (notice.text(), matches!(notice, Notice::Note(_)));
    py.import("seqgen._errors")?.call_method1("warn", arguments).map(drop)
}

/// The `PanicException` of pyo3 would pass `except Exception`.
pub fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Error::new(format!("seqgen has a fault: {text}")))
    })
}
