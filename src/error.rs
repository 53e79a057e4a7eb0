//! The one error type.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be read, computed or written.
///
/// Its text names the cause and the place. The wording may change from one version to the next.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: Kind,
    message: String,
    help: Option<String>,
    place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Other,
    Limit,
    ClosedPipe,
}

/// The part of a file that a report underlines.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: String,
    pub text: String,
    pub span: Range<usize>,
}

impl Error {
    /// Whether the request was sound but past a limit, such as the size of a term.
    pub fn is_limit(&self) -> bool {
        self.0.kind == Kind::Limit
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Other, message.into())
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Limit, message.into())
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: impl Display, cause: &io::Error) -> Self {
        let closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if closed { Kind::ClosedPipe } else { Kind::Other };
        Self::of_kind(kind, format!("cannot {action}: {cause}"))
    }

    fn of_kind(kind: Kind, message: String) -> Self {
        Self(Box::new(Details { kind, message, help: None, place: None }))
    }

    /// Adds advice, unless more specific advice is there already.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    /// Points at `place`, unless the error has a place already.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn within(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn on_line(self, number: usize) -> Self {
        self.within(format_args!("line {number}"))
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.kind == Kind::ClosedPipe
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { file, text, span }) = self.place() {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            write!(f, "{file}: line {line}: ")?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Error {}
