//! Statistics of a ring of letters that are gathered from its windows, in any order.

use arith::failure::{Failure, Result};
use arith::num::{Int, ToIndex};
use arith::real::Number;

/// The summand, from the total of each tally and the number of distinct letters.
pub type Weigh<'a> = &'a mut dyn FnMut(&[i64], i64) -> Result<Number>;

/// The words that are so many copies of a ring with a symmetry.
#[derive(Clone, Copy, PartialEq)]
pub struct Cycle {
    /// The letters of the ring; or if it has a mirror, those on one side of that.
    pub free: u64,
    /// How many letters lie on its mirror, if it has one.
    pub centres: Option<u64>,
    pub copies: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gather {
    Sum,
    Product,
    Gcd,
    Lcm,
    Min,
    Max,
    /// Of sets of bits.
    Union,
}

#[derive(PartialEq)]
pub struct Tally {
    pub gather: Gather,
    pub width: usize,
    /// For each window, whose letters are the digits of its place.
    pub values: Vec<i64>,
}

#[derive(PartialEq)]
pub struct Tallies {
    pub letters: u64,
    pub all: Vec<Tally>,
    /// Whether the number of distinct letters is wanted too.
    pub has_distinct: bool,
}

pub fn checked(total: Option<i64>) -> Result<i64> {
    total.ok_or_else(|| Failure::limit("a statistic of the word has over 63 bits"))
}

impl Gather {
    pub fn of_none(self) -> i64 {
        match self {
            Self::Sum | Self::Gcd | Self::Union => 0,
            Self::Product | Self::Lcm => 1,
            Self::Min => i64::MAX,
            Self::Max => i64::MIN,
        }
    }

    /// `total` with so many more windows that each have this value.
    pub fn with(self, total: i64, value: i64, times: i64) -> Result<i64> {
        Ok(match self {
            _ if times == 0 => total,
            Self::Sum => checked(value.checked_mul(times).and_then(|it| it.checked_add(total)))?,
            Self::Product => {
                let power = u32::try_from(times).ok().and_then(|it| value.checked_pow(it));
                checked(power.and_then(|it| it.checked_mul(total)))?
            }
            Self::Gcd => checked(Int::Small(total).gcd(&value.into()).small())?,
            Self::Lcm => checked(Int::Small(total).lcm(&value.into())?.small())?,
            Self::Min => total.min(value),
            Self::Max => total.max(value),
            Self::Union => total | value,
        })
    }

    pub fn repeated(self, total: i64, times: i64) -> Result<i64> {
        self.with(self.of_none(), total, times)
    }
}

impl Tallies {
    pub fn widest(&self) -> usize {
        self.all.iter().map(|tally| tally.width).max().unwrap_or(1)
    }

    pub fn value(&self, tally: &Tally, window: impl IntoIterator<Item = u64>) -> i64 {
        tally.values[window.into_iter().fold(0, |place, it| place * self.letters + it).index()]
    }

    /// Whether each window has the value of its reverse, so that a reflection changes no total.
    pub fn are_symmetric(&self) -> bool {
        self.all.iter().all(|tally| {
            (0..).zip(&tally.values).all(|(place, &value)| {
                self.value(tally, last_first(place, self.letters, tally.width)) == value
            })
        })
    }
}

/// The letters of the window at this place, from its end.
pub fn last_first(place: u64, letters: u64, width: usize) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(place), move |rest| Some(rest / letters));
    rests.take(width).map(move |rest| rest % letters)
}
