//! Classes of combinatorial objects. Each member is spelled as a list of small integers, its
//! letters, so that a class is a tree of prefixes, which a [`Prefix`] walks through.

mod avoiders;
mod lattice;
mod occurrences;
mod prefix;
pub mod statistics;
#[cfg(test)]
mod tests;

pub use avoiders::Avoiders;
pub use lattice::Lattice;
pub use prefix::Prefix;

#[derive(Clone, Debug)]
pub enum Class {
    Empty,
    /// The letters are the parts, weakly decreasing.
    Partitions(i64),
    Compositions(i64),
    /// Of the last of these divisors, which increase. The letters are the factors, weakly decreasing.
    Factorizations(Vec<i64>),
    /// Each letter, from 0, is used as often as this says.
    Arrangements(Vec<i64>),
    /// Increasing letters from 0 to below this one.
    Subsets(i64),
    Words {
        length: i64,
        letters: i64,
    },
    /// The words that are least among their rotations, and also among those of their reverse if they
    /// may be turned over.
    Necklaces {
        length: i64,
        letters: i64,
        turn_over: bool,
    },
    /// The letters say which block, from 0, each element is in.
    SetPartitions(i64),
    /// Steps of 1 and -1, and of 0 if that has a width, which end at height 0 and never go below it.
    Excursions {
        width: i64,
        level_width: Option<i64>,
    },
    /// The letters are the places of the steps, from 0.
    Paths(Lattice),
}

impl Class {
    /// The number of letters, if all members have the same.
    pub fn length(&self) -> Option<i64> {
        match self {
            Self::Arrangements(counts) => Some(counts.iter().sum()),
            Self::Words { length, .. }
            | Self::Necklaces { length, .. }
            | Self::SetPartitions(length)
            | Self::Excursions { width: length, level_width: None | Some(1) } => Some(*length),
            _ => None,
        }
    }

    /// The least and the greatest letter that a member may have.
    pub fn letters(&self) -> [i64; 2] {
        match self {
            Self::Empty => [0, 0],
            Self::Partitions(n) | Self::Compositions(n) => [1, *n],
            Self::Factorizations(divisors) => [2, divisors.last().copied().unwrap_or(2)],
            Self::Arrangements(counts) => [0, counts.len() as i64 - 1],
            Self::Subsets(count)
            | Self::SetPartitions(count)
            | Self::Words { letters: count, .. }
            | Self::Necklaces { letters: count, .. } => [0, count - 1],
            Self::Excursions { .. } => [-1, 1],
            Self::Paths(lattice) => [0, lattice.steps.len() as i64 - 1],
        }
    }

    /// No member has more letters.
    pub fn longest(&self) -> i64 {
        match self {
            Self::Partitions(n) | Self::Compositions(n) | Self::Subsets(n) => *n,
            Self::Excursions { width, .. } => *width,
            Self::Factorizations(_) => i64::BITS.into(),
            Self::Paths(lattice) => lattice.distance(),
            _ => self.length().unwrap_or(0),
        }
    }
}
