//! Powers, factorials and binomial coefficients of machine integers, and the ratio of two that are close.

use crate::failure::Result;
use crate::math::combinatorics::{binomial, factorial_within, falling};
use crate::num::{Accumulator, Budget, Int, Ratio, ToIndex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Atom {
    /// The exponent is not negative.
    Power {
        base: i64,
        exponent: i64,
    },
    /// top!/bottom!, for 0 <= bottom <= top.
    Falling {
        top: i64,
        bottom: i64,
    },
    Binomial {
        n: i64,
        k: i64,
    },
}

/// The product of `up` over the product of `down`.
#[derive(Default)]
pub struct Step {
    pub up: Vec<i64>,
    pub down: Vec<i64>,
    /// The most words that it is worth having.
    most: usize,
}

impl Atom {
    pub fn value(self, budget: &Budget) -> Result<Int> {
        match self {
            Self::Power { base, exponent } => Int::Small(base).pow_within(&exponent.into(), budget),
            Self::Falling { top, bottom: 0 } => factorial_within(top.unsigned_abs(), 1, budget),
            Self::Falling { top, bottom } => {
                Ok(falling(&Ratio::whole(top), top.abs_diff(bottom))?.numerator().clone())
            }
            Self::Binomial { n, k } => binomial(&n.into(), &k.into(), budget),
        }
    }

    /// Its value, if it is a power that is surely small.
    #[inline]
    pub fn small(self) -> Option<i64> {
        let (base, exponent) = match self {
            Self::Power { base: base @ -1..=1, exponent: exponent @ 1.. } => {
                (base, 2 - exponent % 2)
            }
            Self::Power { base, exponent: exponent @ ..64 } => (base, exponent),
            _ => return None,
        };
        let bits = u64::BITS - base.unsigned_abs().leading_zeros();
        (bits * (exponent as u32) < 64).then(|| base.pow(exponent as u32))
    }

    /// Whether it has more factors than the other, or fewer. A binomial coefficient may have both.
    pub fn growth_from(self, other: Self) -> Option<std::cmp::Ordering> {
        let length = |atom| match atom {
            Self::Power { exponent, .. } => Some(exponent),
            Self::Falling { top, bottom } => Some(top - bottom),
            Self::Binomial { .. } => None,
        };
        Some(length(self)?.cmp(&length(other)?))
    }
}

impl Step {
    /// The most words of a step that is quicker than to compute a number of this length afresh.
    #[inline]
    pub fn longest(bits: u64) -> usize {
        4 + (bits / 256).index()
    }

    /// `None`, with the value lost, unless the quotient is an integer.
    #[inline]
    pub fn apply(&self, value: &mut Accumulator) -> Option<()> {
        self.up.iter().for_each(|&factor| value.scale(factor));
        self.down.iter().try_for_each(|&divisor| value.divide(divisor))
    }

    /// Becomes the ratio of the product of `to` to that of `from`, each atom raised to its exponent.
    /// `None` if there is none, or it has more than `most` words.
    #[inline]
    pub fn between(
        &mut self,
        [from, to]: [&[Atom]; 2],
        exponents: &[i64],
        most: usize,
    ) -> Option<&Self> {
        self.up.clear();
        self.down.clear();
        self.most = most;
        for ((&from, &to), &exponent) in from.iter().zip(to).zip(exponents) {
            if from != to {
                self.include_ratio(from, to, exponent)?;
            }
        }
        Some(self)
    }

    #[inline]
    fn include_ratio(&mut self, from: Atom, to: Atom, times: i64) -> Option<()> {
        use Atom::{Binomial, Falling, Power};
        match (from, to) {
            (Power { base, exponent: old }, Power { base: same, exponent: new })
                if base == same && !(-1..=1).contains(&base) =>
            {
                self.include(base, (new - old).checked_mul(times)?)
            }
            (Falling { top, bottom }, Falling { top: new_top, bottom: new_bottom }) => {
                self.include_factorials(top, new_top, times)?;
                self.include_factorials(bottom, new_bottom, -times)
            }
            (Binomial { n, k }, Binomial { n: new_n, k: new_k })
                if (0..=n).contains(&k) && (0..=new_n).contains(&new_k) =>
            {
                self.include_factorials(n, new_n, times)?;
                self.include_factorials(k, new_k, -times)?;
                self.include_factorials(n - k, new_n - new_k, -times)
            }
            _ => None,
        }
    }

    /// (new!/old!)^times.
    #[inline]
    fn include_factorials(&mut self, old: i64, new: i64, times: i64) -> Option<()> {
        let times = if new < old { -times } else { times };
        (old.min(new)..old.max(new)).try_for_each(|below| self.include(below + 1, times))
    }

    #[inline]
    fn include(&mut self, factor: i64, times: i64) -> Option<()> {
        let room = self.most - if times > 0 { self.down.len() } else { self.up.len() };
        let side = if times > 0 { &mut self.up } else { &mut self.down };
        for _ in 0..times.unsigned_abs() {
            let is_full = side.len() >= room;
            match side.last_mut() {
                Some(last) if let Some(product) = last.checked_mul(factor) => *last = product,
                _ if is_full => return None,
                _ => side.push(factor),
            }
        }
        Some(())
    }
}
