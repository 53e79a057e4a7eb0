//! What an index, a count and an A-number may be, whichever front end has read them.

use arith::error::{Error, Result};
use arith::num::Int;
use terms::sequence::Id;

/// The most threads that a user may ask for.
pub const MOST_THREADS: u16 = 1024;

pub fn a_number(text: &str) -> Result<Id> {
    Id::parse(text).ok_or_else(|| Error::new("an A-number is written like A102849"))
}

pub fn index(value: &Int) -> Result<i64> {
    value.small().ok_or_else(|| Error::limit("an index is at most 2^63 - 1 in size"))
}

pub fn count(value: &Int) -> Result<u64> {
    if value.sign().is_le() {
        return Err(Error::new("it must be at least 1"));
    }
    value.to_u64().ok_or_else(|| Error::limit("a count is at most 2^64 - 1"))
}
