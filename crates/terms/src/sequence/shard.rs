//! One of N interleaved shares of some positions.
//!
//! The positions are dealt in rounds, one block to each shard. Blocks have one position at first,
//! and double whenever the positions do, so a few hard terms are spread as evenly as a billion easy
//! ones. The order changes with each round, or one of two shards would get all the odd numbers.
//!
//! Stored shards depend on this scheme, so it cannot change within a version of their format.

use std::fmt;
use std::str::FromStr;

use arith::error::{Error, Result};

const MOST_SHARDS: u64 = 1_000_000;

/// Blocks keep their length for 2^7 rounds. So shares differ by less than 1 part in 128.
const ROUNDS_LOG: u32 = 7;

/// A shard's own positions have the *ranks* 0, 1, 2, ...
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    /// From 1.
    pub number: u64,
    pub of: u64,
    /// The first position that is dealt.
    pub origin: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1, origin: 0 };

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.of == 1
    }

    /// The position with this rank, or the last there is.
    #[inline]
    pub fn position(&self, rank: u64) -> u64 {
        if self.is_whole() {
            return self.origin.saturating_add(rank);
        }
        let within = rank % block_length(rank);
        let distance = self.block_start(rank - within) + u128::from(within);
        (u128::from(self.origin) + distance).try_into().unwrap_or(u64::MAX)
    }

    /// How many of its positions come before this one.
    #[inline]
    pub fn rank(&self, position: u64) -> u64 {
        let distance = position.saturating_sub(self.origin);
        if self.is_whole() {
            return distance;
        }
        let (near, length) = (distance / self.of, block_length(distance / self.of));
        let first = near - near % length;
        first
            + u128::from(distance).saturating_sub(self.block_start(first)).min(length.into()) as u64
    }

    pub fn owns(&self, position: u64) -> bool {
        self.position(self.rank(position)) == position
    }

    /// How many positions follow each other without a gap, from this rank on.
    #[inline]
    pub fn unbroken(&self, rank: u64) -> u64 {
        if self.is_whole() { u64::MAX } else { block_length(rank) - rank % block_length(rank) }
    }

    /// The distance from the origin of the block that starts with this rank.
    fn block_start(&self, rank: u64) -> u128 {
        let turn = (self.number - 1 + scrambled(rank) % self.of) % self.of;
        u128::from(rank) * u128::from(self.of) + u128::from(turn) * u128::from(block_length(rank))
    }
}

fn block_length(rank: u64) -> u64 {
    1 << rank.checked_ilog2().unwrap_or(0).saturating_sub(ROUNDS_LOG)
}

/// The mixing step of SplitMix64 (Steele, Lea and Flood, 2014). A crate's hash might change.
fn scrambled(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((_, of)) if of > MOST_SHARDS => {
                Err(Error::limit("there can be at most 10^6 shards"))
            }
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of, origin: 0 }),
            _ => Err(Error::new("a shard is written I/N, with I from 1 to N")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::seeded;

    use super::*;

    fn all(of: u64, origin: u64) -> impl Iterator<Item = Shard> {
        (1..=of).map(move |number| Shard { number, of, origin })
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn each_position_has_one_owner(of in 1..9u64, origin in 0..5u64, bits in 0..64u32, noise: u64) {
            let position = origin + (noise >> 1 >> bits);
            prop_assert_eq!(all(of, origin).filter(|shard| shard.owns(position)).count(), 1);
            let before: u64 = all(of, origin).map(|shard| shard.rank(position)).sum();
            prop_assert_eq!(before, position - origin);
        }
    }

    #[test]
    fn no_shard_gets_one_residue() {
        for shard in all(2, 0) {
            let odd = (0..200).filter(|&rank| shard.position(rank) % 2 == 1).count();
            assert!((80..=120).contains(&odd), "{odd}");
        }
    }
}
