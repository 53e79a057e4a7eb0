//! Sums, products, shifts and order. Machine words are inlined, and the rest is not.

use std::cmp::Ordering;
use std::hint::select_unpredictable;
use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

use super::Int::{self, Big, Small};
use crate::num::{Limits, ToIndex, Unlimited, limbs, sure};

fn signed_sum(a: &Int, b: &Int, is_b_negative: bool) -> Int {
    let (x, y) = (a.magnitude(), b.magnitude());
    let (longer, shorter) = if x.len() >= y.len() { (&*x, &*y) } else { (&*y, &*x) };
    if y.is_empty() {
        return a.clone();
    }
    Int::build(longer.len() + 1, |out| {
        if a.is_negative() != is_b_negative {
            return a.is_negative() != limbs::difference(out, &x, &y);
        }
        out[..longer.len()].copy_from_slice(longer);
        limbs::add(out, shorter);
        is_b_negative
    })
}

fn sum(a: &Int, b: &Int) -> Int {
    if a.is(0) { b.clone() } else { signed_sum(a, b, b.is_negative()) }
}

fn difference(a: &Int, b: &Int) -> Int {
    signed_sum(a, b, !b.is_negative())
}

fn product(a: &Int, b: &Int) -> Int {
    let is_negative = a.is_negative() != b.is_negative();
    match (a, b) {
        (Small(0), _) | (_, Small(0)) => Int::ZERO,
        (Small(1), other) | (other, Small(1)) => other.clone(),
        (Small(small), other) | (other, Small(small)) => {
            let long = &*other.magnitude();
            Int::build(long.len() + 1, |out| {
                let mut carry = 0;
                for (out, limb) in out.iter_mut().zip(long) {
                    (*out, carry) = limb.carrying_mul(small.unsigned_abs(), carry);
                }
                out[long.len()] = carry;
                is_negative
            })
        }
        _ => sure(long_product(a, b, Unlimited)),
    }
}

#[inline]
fn long_product<L: Limits>(a: &Int, b: &Int, limits: L) -> Result<Int, L::Stop> {
    let (x, y) = (a.magnitude(), b.magnitude());
    limits.admit(x.len() + y.len())?;
    limbs::with_scratch(x.len() + y.len(), |out| {
        limbs::multiply_within(out, &x, &y, limits)?;
        Ok(Int::from_limbs(a.is_negative() != b.is_negative(), out))
    })
}

macro_rules! operator {
    ($name:ident, $method:ident, $long:ident) => {
        impl $name for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                match (self, other) {
                    (Small(a), Small(b)) => i128::from(*a).$method(i128::from(*b)).into(),
                    _ => $long(self, other),
                }
            }
        }

        impl $name<i64> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: i64) -> Int {
                self.$method(&Small(other))
            }
        }
    };
}

operator!(Add, add, sum);
operator!(Sub, sub, difference);
operator!(Mul, mul, product);

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        match self {
            Small(small) => (-i128::from(*small)).into(),
            Big(big) => Int::from_limbs(!big.is_negative(), &big.magnitude()),
        }
    }
}

impl Shl<u64> for &Int {
    type Output = Int;

    fn shl(self, shift: u64) -> Int {
        match self {
            _ if shift == 0 || self.is(0) => self.clone(),
            Small(small) if shift < 64 => (i128::from(*small) << shift).into(),
            _ => Int::shifted_left(self.is_negative(), &self.magnitude(), shift),
        }
    }
}

impl Int {
    #[inline]
    pub fn product_within<L: Limits>(&self, other: &Self, limits: L) -> Result<Self, L::Stop> {
        match (self, other) {
            (Big(_), Big(_)) => long_product(self, other, limits),
            _ => Ok(self * other),
        }
    }

    pub(super) fn shifted_left(is_negative: bool, magnitude: &[u64], shift: u64) -> Self {
        let whole = (shift / 64).index();
        Self::build(magnitude.len() + whole + 1, |out| {
            limbs::shift_left(&mut out[whole..], magnitude, (shift % 64) as u32);
            is_negative
        })
    }
}

/// It rounds down.
impl Shr<u64> for &Int {
    type Output = Int;

    fn shr(self, shift: u64) -> Int {
        let magnitude = match self {
            Small(small) => return Small(small >> shift.min(63)),
            Big(_) if shift == 0 => return self.clone(),
            Big(big) => big.magnitude(),
        };
        let kept = magnitude.get((shift / 64).index()..).unwrap_or_default();
        Int::build(kept.len() + 1, |out| {
            out[..kept.len()].copy_from_slice(kept);
            limbs::shift_right(out, (shift % 64) as u32);
            if self.is_negative() && self.trailing_zeros() < Some(shift) {
                limbs::add_word(out, 1);
            }
            self.is_negative()
        })
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.sign().cmp(&other.sign()).then_with(|| {
                let order = self.compare_magnitude(other);
                if self.is_negative() { order.reverse() } else { order }
            }),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By a balanced tree, whose leaves gather the factors into whole limbs.
pub fn product_of_words<L: Limits>(
    factors: impl IntoIterator<Item = u64>,
    limits: L,
) -> Result<Int, L::Stop> {
    fn tree<L: Limits>(limbs: &[u64], limits: L) -> Result<Int, L::Stop> {
        if limbs.len() > 24 {
            let (low, high) = limbs.split_at(limbs.len() / 2);
            return tree(low, limits)?.product_within(&tree(high, limits)?, limits);
        }
        Ok(Int::build(limbs.len(), |out| {
            out[0] = limbs[0];
            for (length, &limb) in limbs.iter().enumerate().skip(1) {
                out[length] = limbs::scale(&mut out[..length], limb, 0);
            }
            false
        }))
    }
    // Which factor fills a limb is hard to predict, so this has no branch on it.
    let (mut limbs, mut full, mut gathered) = (vec![0; 64], 0, 1u64);
    for factor in factors {
        if full + 1 == limbs.len() {
            limits.admit(limbs.len())?;
            limbs.resize(2 * limbs.len(), 0);
        }
        let (product, overflows) = gathered.overflowing_mul(factor);
        limbs[full] = gathered;
        full += usize::from(overflows);
        gathered = select_unpredictable(overflows, factor, product);
    }
    limbs[full] = gathered;
    tree(&limbs[..=full], limits)
}
