//! The error that users see. A computation stops with a `Failure`, which becomes one of these.

mod quoting;

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::sync::Arc;

pub use quoting::{one_line, quoted};

pub type Result<T, E = Error> = std::result::Result<T, E>;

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
    /// The part of a statement at fault, until whoever holds its text makes a place of it.
    span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Other,
    Limit,
    ClosedPipe,
    OutOfTime,
    Mismatch,
    /// The sequence has no term with the index.
    NoSuchTerm,
    /// The limit on the candidates of a search.
    SearchLimit,
    /// Words of a statement that fit no known phrase.
    Unread,
    /// A real function was given a complex number.
    NotReal,
    /// Comes only from a `Failure` of that kind.
    Undefined,
}

/// Bytes of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// For what seqgen itself supplies. It takes no blame, which so falls on the text around it.
    pub const NOWHERE: Self = Self { start: usize::MAX, end: usize::MAX };

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).spanning(self)
    }

    /// The error for words of a statement that fit no known phrase.
    pub fn unread(self, message: impl Into<String>) -> Error {
        Error::of_kind(Kind::Unread, message.into()).spanning(self)
    }
}

/// The part of a file that a report underlines.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: String,
    pub text: Arc<str>,
    pub span: Range<usize>,
}

/// Where the text of a statement stands.
#[derive(Clone)]
pub struct Quotation {
    pub file: String,
    pub text: Arc<str>,
    pub start: usize,
}

impl Quotation {
    /// For a statement that is in no file.
    pub fn of(label: &str, text: &str) -> Self {
        Self { file: label.into(), text: text.into(), start: 0 }
    }
    /// Underlines the part of the statement that the error blames.
    pub fn locate(&self, error: impl Into<Error>) -> Error {
        let error = error.into();
        let Some(Span { start, end }) = error.0.span else { return error };
        let span = self.start + start..self.start + end;
        error.at(Place { file: self.file.clone(), text: self.text.clone(), span })
    }
}

impl Error {
    /// Whether the request was sound but past a limit, such as the size of a term.
    pub fn is_limit(&self) -> bool {
        matches!(self.0.kind, Kind::Limit | Kind::SearchLimit)
    }

    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Other, message.into())
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Limit, message.into())
    }

    /// Two sources of the same term disagree.
    pub fn mismatch(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::Mismatch, message.into())
    }

    /// The index lies before the first term, or after the last.
    pub fn no_such_term(message: impl Into<String>) -> Self {
        Self::of_kind(Kind::NoSuchTerm, message.into())
    }

    pub fn out_of_time() -> Self {
        Self::of_kind(Kind::OutOfTime, "the time is up".into())
    }

    /// `action` completes "cannot ...".
    pub fn io(action: impl Display, cause: &io::Error) -> Self {
        let closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if closed { Kind::ClosedPipe } else { Kind::Other };
        Self::of_kind(kind, format!("cannot {action}: {cause}"))
    }

    fn of_kind(kind: Kind, message: String) -> Self {
        Self(Box::new(Details { kind, message, help: None, place: None, span: None }))
    }

    /// Adds advice, unless more specific advice is there already.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    /// With the user's name for what seqgen has called by a name of its own.
    pub fn renaming(mut self, own: &str, given: &str) -> Self {
        self.0.message = self.0.message.replace(own, given);
        self.0.help = self.0.help.map(|help| help.replace(own, given));
        self
    }

    /// Points at `place`, unless the error has a place already.
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Blames this part of a statement, unless a smaller part has been blamed.
    pub fn spanning(mut self, span: Span) -> Self {
        self.0.span = self.0.span.or((span != Span::NOWHERE).then_some(span));
        self
    }

    /// The place of the words, for an error of [`Span::unread`].
    pub fn unread_span(&self) -> Option<Span> {
        self.0.span.filter(|_| self.0.kind == Kind::Unread)
    }

    pub(crate) fn into_limit(mut self) -> Self {
        self.0.kind = Kind::Limit;
        self
    }

    pub(crate) fn search_limit(message: String) -> Self {
        Self::of_kind(Kind::SearchLimit, message)
    }

    pub fn is_search_limit(&self) -> bool {
        self.0.kind == Kind::SearchLimit
    }

    pub(crate) fn not_real(message: String) -> Self {
        Self::of_kind(Kind::NotReal, message)
    }

    pub(crate) fn is_not_real(&self) -> bool {
        self.0.kind == Kind::NotReal
    }

    pub(crate) fn into_undefined(mut self) -> Self {
        self.0.kind = Kind::Undefined;
        self
    }

    /// Says where it happened, before the message.
    pub fn within(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub fn on_line(self, number: usize) -> Self {
        self.within(format_args!("line {number}"))
    }

    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind == Kind::ClosedPipe
    }

    pub fn is_mismatch(&self) -> bool {
        self.0.kind == Kind::Mismatch
    }

    pub fn is_no_such_term(&self) -> bool {
        self.0.kind == Kind::NoSuchTerm
    }

    pub fn is_out_of_time(&self) -> bool {
        self.0.kind == Kind::OutOfTime
    }

    /// Whether there is no answer, as opposed to one that is out of reach.
    pub fn is_undefined(&self) -> bool {
        self.0.kind == Kind::Undefined
    }

    /// Whether it is about the effort allowed, and not about what was asked.
    pub fn is_limit_or_time(&self) -> bool {
        self.is_limit() || self.is_out_of_time()
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub fn place(&self) -> Option<&Place> {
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
