//! The limbs of an integer.

use std::fmt;
use std::ops::Deref;

use triomphe::ThinArc;

use super::Int::{self, Big, Small};
use crate::num::Term;
use crate::num::limbs::{self, with_scratch};

/// Whether it is negative, and its trimmed limbs. One pointer and one allocation hold both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Long(ThinArc<bool, u64>);

impl Long {
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.0.header.header
    }

    #[inline]
    pub fn magnitude(&self) -> Magnitude<'_> {
        Magnitude::Limbs(&self.0.slice)
    }
}

impl fmt::Debug for Long {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Big(self.clone()).fmt_in_full(f)
    }
}

/// An absolute value, as trimmed limbs.
pub enum Magnitude<'a> {
    Word(u64),
    Limbs(&'a [u64]),
}

impl Magnitude<'_> {
    pub fn count_ones(&self) -> u64 {
        self.iter().map(|limb| u64::from(limb.count_ones())).sum()
    }

    /// The digits in a base up to 256, the most significant first.
    pub fn to_radix_be(&self, base: u32) -> Vec<u8> {
        let value = Int::from_limbs(false, self);
        if base != 10 {
            return value.big().magnitude().to_radix_be(base);
        }
        value.to_string().into_bytes().into_iter().map(|digit| digit - b'0').collect()
    }
}

impl Deref for Magnitude<'_> {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Word(word) => &std::slice::from_ref(word)[..usize::from(*word != 0)],
            Self::Limbs(limbs) => limbs,
        }
    }
}

impl Int {
    /// The least significant limb is first.
    #[inline]
    pub fn magnitude(&self) -> Magnitude<'_> {
        match self {
            Small(small) => Magnitude::Word(small.unsigned_abs()),
            Big(big) => big.magnitude(),
        }
    }

    /// The least significant limb is first.
    pub fn from_limbs(is_negative: bool, limbs: &[u64]) -> Self {
        match *limbs::trimmed(limbs) {
            [] => Self::ZERO,
            [word] if word < 1 << 63 && !is_negative => Small(word as i64),
            [word] if word <= 1 << 63 && is_negative => Small((word as i64).wrapping_neg()),
            ref limbs => Big(Long(ThinArc::from_header_and_slice(is_negative, limbs))),
        }
    }

    /// `write` gets `length` zeros, and says whether the number is negative.
    #[inline(always)]
    pub(in crate::num) fn build(length: usize, write: impl FnOnce(&mut [u64]) -> bool) -> Self {
        with_scratch(length, |limbs| Self::from_limbs(write(limbs), limbs))
    }

    /// Of the absolute value.
    pub fn bit(&self, place: u64) -> bool {
        limbs::window(&self.magnitude(), place) & 1 == 1
    }

    /// `None` for 0.
    pub fn trailing_zeros(&self) -> Option<u64> {
        let magnitude = self.magnitude();
        let lowest = magnitude.iter().position(|&limb| limb != 0)?;
        Some(64 * lowest as u64 + u64::from(magnitude[lowest].trailing_zeros()))
    }

    pub(super) fn fmt_in_full(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Term::from_int(self))
    }
}
