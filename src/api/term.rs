//! The public integer.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// An integer of any size.
///
/// It prints and parses in decimal, in time proportional to its length. That is also the way to
/// and from the big-integer type of your choice.
///
/// ```
/// use seqgen::Term;
///
/// let large: Term = "354224848179261915075".parse()?;
/// assert!(large > Term::from(i64::MAX));
/// assert_eq!(large.to_i64(), None);
/// # Ok::<(), seqgen::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(super) arith::num::Term);

impl Term {
    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }
}

impl From<i64> for Term {
    #[inline]
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

/// Reads decimal digits with an optional sign, up to 10 million of them.
impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
