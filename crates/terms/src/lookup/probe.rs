//! What to look for, for one way of matching; and its comparison with an entry, modulo 2^64.

use arith::num::Int;

use super::block::Line;
use super::{FEWEST_TERMS, Way, chance};

/// A match is near if the probe or the entry has at most so many terms before it.
pub const NEAR: usize = 3;

/// A transform of fewer terms matches too much.
pub const FEWEST_TRANSFORMED: usize = 5;

/// A word below this is taken for the term itself. That of a longer term hardly ever is so small.
const SHORT: u64 = 1 << 50;

pub struct Probe {
    pub way: Way,
    pub terms: Vec<Int>,
    /// The given terms that they come from.
    pub given: Vec<Int>,
    pub words: Vec<i64>,
    /// The greatest word, taken as unsigned.
    greatest: u64,
    /// The most of its first terms that an entry may lack.
    most_skipped: usize,
    pub may_start_far: bool,
}

/// Where a match starts. One of the two is 0.
#[derive(Clone, Copy)]
pub struct Place {
    /// How many terms of the probe come before it.
    pub skipped: usize,
    /// How many terms of the entry do.
    pub start: usize,
}

impl Probe {
    /// `None` if no match in this way would mean anything.
    pub fn new(way: Way, mut given: &[Int]) -> Option<Self> {
        let terms: Vec<_> = match way {
            Way::Summed => given.windows(2).map(|pair| &pair[1] - &pair[0]).collect(),
            Way::Differenced => given
                .iter()
                .scan(Int::ZERO, |sum, term| {
                    *sum = &*sum + term;
                    Some(sum.clone())
                })
                .collect(),
            Way::Spread(from) => given.iter().skip(from).step_by(2).cloned().collect(),
            Way::Transformed(from, transform) => {
                given = given.get(from..)?;
                transform.undo(given)
            }
            Way::Mistyped | Way::Residues if chance::is_plain(given) => return None,
            _ => given.to_vec(),
        };
        let unit = Int::from(1i128 << 64);
        // A common factor of 2^8 would leave the low bytes nothing to tell.
        let factor = match way {
            Way::Times => terms.iter().fold(Int::ZERO, |factor, term| factor.gcd(term)),
            _ => Int::ONE,
        };
        if factor.is(0) {
            return None;
        }
        let word = |term: &Int| term.div_floor(&factor).modulo(&unit).to_u64().unwrap_or(0) as i64;
        let words = Vec::from_iter(terms.iter().map(word));
        let greatest = words.iter().map(|word| word.cast_unsigned()).max()?;
        // Far into many sequences there is a run that is a straight line.
        let is_straight = terms.windows(3).all(|three| &three[0] + &three[2] == &three[1] * 2);
        let (fewest, most_skipped, may_start_far) = match way {
            Way::Same | Way::Unsigned => (FEWEST_TERMS, NEAR, true),
            Way::Transformed(..) | Way::Residues | Way::Reduced => (FEWEST_TRANSFORMED, 1, false),
            _ => (FEWEST_TRANSFORMED, NEAR, !is_straight),
        };
        let (given, is_long) = (given.to_vec(), terms.len() >= fewest);
        is_long.then_some(Self { way, terms, given, words, greatest, most_skipped, may_start_far })
    }

    /// Lets it match only with its first term, and only near the start of an entry.
    pub fn whole_and_near(self) -> Self {
        Self { most_skipped: 0, may_start_far: false, ..self }
    }

    pub fn near_places(&self) -> impl Iterator<Item = Place> {
        let skipping = (0..self.most_skipped + 1).map(|skipped| Place { skipped, start: 0 });
        skipping.chain((1..NEAR + 1).map(|start| Place { skipped: 0, start }))
    }

    pub fn stride(&self) -> usize {
        if self.way == Way::Bisected { 2 } else { 1 }
    }

    /// How many terms overlap, if they match and that is more than chance.
    pub fn compare(&self, known: &[i64], place: Place) -> Option<usize> {
        let (ours, theirs) = (self.words.get(place.skipped..)?, known.get(place.start..)?);
        let count = ours.len().min(theirs.len().div_ceil(self.stride()));
        // The first terms of most sequences are alike, so the comparison starts at the end.
        let mut places = (0..count).rev();
        let is_match = match self.way {
            Way::Same | Way::Summed | Way::Spread(_) | Way::Transformed(..) => {
                places.all(|i| ours[i] == theirs[i])
            }
            Way::Unsigned => places.all(|i| ours[i].unsigned_abs() == theirs[i].unsigned_abs()),
            Way::Plus | Way::Differenced => {
                places.all(|i| ours[i].wrapping_sub(theirs[i]) == ours[0].wrapping_sub(theirs[0]))
            }
            Way::Times => places.all(|i| {
                let before = i.saturating_sub(1);
                // Zeros are in any ratio. Further on, a word of 0 may be a multiple of 2^64.
                ours[i].wrapping_mul(theirs[before]) == theirs[i].wrapping_mul(ours[before])
                    && (i >= chance::FEWEST_OVERLAPPING || (ours[i] == 0) == (theirs[i] == 0))
            }),
            Way::Bisected => places.all(|i| ours[i] == theirs[2 * i]),
            Way::Mistyped => places.filter(|&i| ours[i] != theirs[i]).take(2).count() == 1,
            // `modulus_exceeds` has compared them.
            Way::Residues | Way::Reduced => true,
        };
        (is_match && chance::is_telling(self, place, count)).then_some(count)
    }

    /// For a way that takes residues: what the modulus has to exceed, if there can be one.
    pub fn greatest_residue(&self, line: &Line<'_>) -> Option<u64> {
        let (residue, other) = match self.way {
            Way::Residues => (self.greatest, line.greatest),
            _ => (line.greatest, self.greatest),
        };
        (residue < other.min(SHORT)).then_some(residue.max(1))
    }

    /// Whether the terms, as far as both are short, are congruent modulo a number above `bound`.
    pub fn modulus_exceeds(&self, bound: u64, known: &[i64], place: Place) -> bool {
        let pairs = self.words.iter().skip(place.skipped).zip(known.iter().skip(place.start));
        let (mut modulus, mut count) = (0, 0);
        for mut difference in pairs.map(|(a, b)| a.abs_diff(*b)).take_while(|&it| it < SHORT) {
            while difference > bound {
                (modulus, difference) = (difference, modulus % difference);
            }
            if difference != 0 {
                return false;
            }
            count += 1;
        }
        count >= FEWEST_TERMS
    }
}
