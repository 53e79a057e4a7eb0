//! Whether an A-number stands for a sequence.

use std::fmt;

/// Why an entry says nothing about any sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inactive {
    /// Reserved for a sequence that is still to be submitted.
    Allocated,
    /// Given up, and free to be allocated again.
    Recycled,
    /// Erroneous, or a duplicate. It usually keeps its terms.
    Dead,
}

impl Inactive {
    pub(crate) fn of_keyword(word: &str) -> Option<Self> {
        match word.trim() {
            "allocated" | "allocating" => Some(Self::Allocated),
            "recycled" => Some(Self::Recycled),
            "dead" => Some(Self::Dead),
            _ => None,
        }
    }
}

impl fmt::Display for Inactive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Allocated => "the number is reserved, and has no terms yet",
            Self::Recycled => "the number is recycled, and stands for no sequence",
            Self::Dead => "the entry is dead, so it is erroneous or a duplicate",
        })
    }
}
