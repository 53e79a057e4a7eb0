//! The three ways in which a computation can stop short of a value.

use std::fmt::Display;

use crate::error::{Error, Span};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// There is no conversion from a plain [`Error`], so each place that fails has to choose.
#[derive(Clone, Debug)]
pub enum Failure {
    /// Mathematics gives no value here, as for 1/0. Only this kind may be passed over.
    Undefined(Undefined),
    /// There may well be a value, but seqgen has no method for it, or has met a limit.
    Unable(Unable),
    /// The [`Context`](crate::context::Context) has told the work to stop.
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Undefined(Error);

#[derive(Clone, Debug)]
pub struct Unable(Box<(Error, Option<Need>)>);

/// What a computation lacked. Whoever can supply it tries again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// More bits of a real number.
    Precision,
    /// More coefficients of a series.
    Length,
    /// A series in this root of its variable.
    Root(i64),
    /// A deep call, to be made first from the bottom of the stack.
    Stack,
}

impl Failure {
    pub fn undefined(message: impl Into<String>) -> Self {
        Self::Undefined(Undefined(Error::new(message)))
    }

    /// seqgen has no method for it.
    pub fn unable(message: impl Into<String>) -> Self {
        Self::Unable(Unable(Box::new((Error::new(message), None))))
    }

    /// seqgen has a method, but the case is past a limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::Unable(Unable(Box::new((Error::limit(message), None))))
    }

    /// A search has tried all the candidates that it may.
    pub(crate) fn search_limit(message: String) -> Self {
        Self::Unable(Unable(Box::new((Error::search_limit(message), None))))
    }

    /// A function that is computed only of real numbers was given a complex one.
    pub(crate) fn not_real(message: &str) -> Self {
        Self::Unable(Unable(Box::new((Error::not_real(message.into()), None))))
    }

    /// A limit that a caller may be able to raise.
    pub fn needing(need: Need, message: impl Into<String>) -> Self {
        Self::Unable(Unable(Box::new((Error::limit(message), Some(need)))))
    }

    /// For an error of something that the computation relies on, such as another sequence. Whatever
    /// its cause, it says nothing of whether this value exists.
    pub fn relying_on(error: Error) -> Self {
        match error.is_out_of_time() {
            true => Self::Cancelled,
            false => Self::Unable(Unable(Box::new((error.into_limit(), None)))),
        }
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::Undefined(_))
    }

    pub fn is_cancelled(&self) -> bool {
        matches!(self, Self::Cancelled)
    }

    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Unable(Unable(details)) if details.0.is_limit())
    }

    pub fn need(&self) -> Option<Need> {
        if let Self::Unable(Unable(details)) = self { details.1 } else { None }
    }

    /// Withdraws a request to try again.
    pub fn given_up(mut self) -> Self {
        if let Self::Unable(Unable(details)) = &mut self {
            details.1 = None;
        }
        self
    }

    /// For a failure of a method, which has not shown that the value does not exist.
    pub fn inconclusive(self) -> Self {
        match self {
            Self::Undefined(Undefined(error)) => Self::Unable(Unable(Box::new((error, None)))),
            Self::Unable(_) | Self::Cancelled => self,
        }
    }

    /// For a caller whose functions are meant as real ones, and so have no value at a complex number.
    #[cold]
    pub fn among_reals(self) -> Self {
        match self {
            Self::Unable(Unable(details)) if details.0.is_not_real() => {
                Self::Undefined(Undefined(details.0))
            }
            Self::Undefined(_) | Self::Unable(_) | Self::Cancelled => self,
        }
    }

    /// See [`Error::with_help`].
    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.reworded(|error| error.with_help(help))
    }

    /// See [`Error::spanning`].
    pub fn spanning(self, span: Span) -> Self {
        self.reworded(|error| error.spanning(span))
    }

    /// See [`Error::within`].
    pub fn within(self, context: impl Display) -> Self {
        self.reworded(|error| error.within(context))
    }

    #[cold]
    fn reworded(self, change: impl FnOnce(Error) -> Error) -> Self {
        match self {
            Self::Undefined(Undefined(error)) => Self::Undefined(Undefined(change(error))),
            Self::Unable(Unable(details)) => {
                Self::Unable(Unable(Box::new((change(details.0), details.1))))
            }
            Self::Cancelled => self,
        }
    }
}

impl From<Failure> for Error {
    #[cold]
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Undefined(Undefined(error)) => error.into_undefined(),
            Failure::Unable(Unable(details)) => details.0,
            Failure::Cancelled => Self::out_of_time(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_undefined_value_is_reported_as_one() {
        let is_undefined = |failure| Error::from(failure).is_undefined();
        assert!(is_undefined(Failure::undefined("1/0").within("at k = 0")));
        assert!(!is_undefined(Failure::undefined("1/0").inconclusive()));
        assert!(!is_undefined(Failure::unable("no method")));
        assert!(!is_undefined(Failure::Cancelled));
        assert!(!Error::new("a plain error").is_undefined());
    }

    #[test]
    fn a_failure_of_another_sequence_is_never_undefined_here() {
        assert!(Failure::relying_on(Failure::undefined("1/0").into()).is_limit());
        assert!(Failure::relying_on(Failure::Cancelled.into()).is_cancelled());
    }
}
