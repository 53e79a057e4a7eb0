//! The public error.

use std::fmt;

/// Why something could not be read, computed or written.
///
/// Its text names the cause and the place. The wording may change from one version to the next.
#[derive(Clone)]
pub struct Error(pub(super) arith::error::Error);

impl Error {
    /// Whether the request was sound but past a limit, such as the size of a term.
    pub fn is_limit(&self) -> bool {
        self.0.is_limit()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
