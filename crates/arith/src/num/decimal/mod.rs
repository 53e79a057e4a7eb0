//! Integers in base 10^16, which print in linear time.

#[cfg(target_arch = "x86_64")]
mod x86;

use std::cmp::Ordering;
use std::hint::select_unpredictable;

#[cfg(target_arch = "x86_64")]
use self::x86 as vector;
use super::digits::{put_sixteen, put_small};
use super::limbs::compare;
use super::{Int, Limits, Unlimited, radix, sure};

/// Other processors leave all limbs to the portable loops.
#[cfg(not(target_arch = "x86_64"))]
mod vector {
    pub fn put(_: &mut [[u8; 16]], _: &[u64]) -> bool {
        false
    }

    pub fn add<const SUBTRACTS: bool>(_: &mut [u64], _: &[u64]) -> (usize, bool) {
        (0, false)
    }

    pub fn scale(_: &mut [u64], _: u64) -> (usize, u64) {
        (0, 0)
    }
}

const LIMB_DIGITS: usize = 16;
pub const BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Never set for zero.
    negative: bool,
    /// Least significant first; the last is not 0.
    limbs: Vec<u64>,
}

impl Decimal {
    /// `digits` are ASCII digits only.
    pub fn from_digits(negative: bool, digits: &[u8]) -> Self {
        let limb = |chunk: &[u8]| chunk.iter().fold(0, |sum, d| sum * 10 + u64::from(d - b'0'));
        let mut number = Self { negative, limbs: digits.rchunks(LIMB_DIGITS).map(limb).collect() };
        number.trim();
        number
    }

    pub fn is_negative(&self) -> bool {
        self.negative
    }

    #[inline]
    pub fn digits(&self) -> u64 {
        let Some((top, rest)) = self.limbs.split_last() else { return 1 };
        (rest.len() * LIMB_DIGITS) as u64 + u64::from(top.ilog10()) + 1
    }

    #[inline]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.limbs.as_slice())
    }

    #[inline]
    pub fn to_small(&self) -> Option<i64> {
        let magnitude = match self.limbs[..] {
            [] => 0,
            [low] => i128::from(low),
            [low, high] => i128::from(high) * i128::from(BASE) + i128::from(low),
            _ => return None,
        };
        i64::try_from(if self.negative { -magnitude } else { magnitude }).ok()
    }

    pub fn from_int_within<L: Limits>(value: &Int, limits: L) -> Result<Self, L::Stop> {
        let limbs = radix::to_decimal(&value.magnitude(), limits)?;
        Ok(Self { negative: value.is_negative(), limbs })
    }

    pub fn to_int(&self) -> Int {
        radix::to_binary(self.negative, &self.limbs)
    }

    /// Writes it at the start of `out`, and returns its length.
    pub fn put(&self, out: &mut [u8]) -> usize {
        let (&top, rest) = self.limbs.split_last().unwrap_or((&0, &[]));
        let head = put_small(out, if self.negative { -(top as i64) } else { top as i64 });
        let end = head + rest.len() * LIMB_DIGITS;
        let text = out[head..end].as_chunks_mut().0;
        if !vector::put(text, rest) {
            text.iter_mut()
                .zip(rest.iter().rev())
                .for_each(|(text, &limb)| put_sixteen(text, limb));
        }
        end
    }

    /// Takes the other's value without allocating anew.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.negative = other.negative;
        self.limbs.clone_from(&other.limbs);
    }

    pub fn add(&mut self, other: &Self) {
        self.add_signed(other.negative, &other.limbs);
    }

    pub fn subtract(&mut self, other: &Self) {
        self.add_signed(!other.negative, &other.limbs);
    }

    pub fn scale(&mut self, factor: i64) {
        self.negative ^= factor < 0 && !self.limbs.is_empty();
        let factor = factor.unsigned_abs();
        if factor == 1 {
            return;
        }
        let (done, mut carry) = vector::scale(&mut self.limbs, factor);
        let limbs = &mut self.limbs[done..];
        if factor < u64::MAX / BASE {
            for limb in limbs {
                let product = *limb * factor + carry;
                (carry, *limb) = (product / BASE, product % BASE);
            }
        } else if factor < BASE {
            // Each limb's high part is estimated on its own, so only a small carry runs along.
            let fraction = ((u128::from(factor) << 64) / u128::from(BASE)) as u64;
            let mut last_high = std::mem::take(&mut carry);
            for limb in limbs {
                let high = high_product(*limb, fraction);
                let sum = limb.wrapping_mul(factor).wrapping_sub(high.wrapping_mul(BASE))
                    + last_high
                    + carry;
                carry = u64::from(sum >= BASE) + u64::from(sum >= 2 * BASE);
                (*limb, last_high) = (sum - carry * BASE, high);
            }
            carry += last_high;
        } else {
            for limb in limbs {
                let product = u128::from(*limb) * u128::from(factor) + u128::from(carry);
                carry = (product / u128::from(BASE)) as u64;
                *limb = (product - u128::from(carry) * u128::from(BASE)) as u64;
            }
        }
        if carry > 0 {
            self.limbs.extend([carry % BASE, carry / BASE]);
        }
        self.trim();
    }

    /// Returns the remainder of the absolute value. The divisor is not 0.
    pub fn divide(&mut self, divisor: u64) -> u64 {
        let mut rest = 0;
        if divisor == 1 {
            return 0;
        } else if divisor < 1 << 31 {
            let (whole, part, reciprocal) = (BASE / divisor, BASE % divisor, u64::MAX / divisor);
            for limb in self.limbs.iter_mut().rev() {
                let (quotient, left) =
                    divide_by_reciprocal(rest * part + *limb, divisor, reciprocal);
                (*limb, rest) = (rest * whole + quotient, left);
            }
        } else if divisor < 1 << 62 {
            let (whole, reciprocal) = (BASE / divisor, u64::MAX / divisor);
            let fraction = ((u128::from(BASE % divisor) << 64) / u128::from(divisor)) as u64;
            for limb in self.limbs.iter_mut().rev() {
                // Each of the two parts is short by less than 1.25.
                let estimate =
                    rest * whole + high_product(rest, fraction) + high_product(*limb, reciprocal);
                let left = rest
                    .wrapping_mul(BASE)
                    .wrapping_add(*limb)
                    .wrapping_sub(estimate.wrapping_mul(divisor));
                *limb = estimate + u64::from(left >= divisor) + u64::from(left >= 2 * divisor);
                rest = left.min(left.wrapping_sub(divisor)).min(left.wrapping_sub(2 * divisor));
            }
        } else {
            for limb in self.limbs.iter_mut().rev() {
                let whole = u128::from(rest) * u128::from(BASE) + u128::from(*limb);
                *limb = (whole / u128::from(divisor)) as u64;
                rest = (whole as u64).wrapping_sub(limb.wrapping_mul(divisor));
            }
        }
        self.trim();
        rest
    }

    /// From limbs of any size and sign.
    pub fn of_sums(sums: &[i128]) -> Self {
        let mut negative = false;
        let mut limbs = Vec::with_capacity(sums.len() + 2);
        loop {
            let (mut carry, base) = (0i128, i128::from(BASE));
            for sum in sums.iter().chain(&[0; 2]) {
                let total = carry + if negative { -sum } else { *sum };
                carry = i64::try_from(total).map_or_else(
                    |_| total.div_euclid(base),
                    |small| small.div_euclid(BASE as i64).into(),
                );
                limbs.push((total - carry * base) as u64);
            }
            if carry == 0 {
                break;
            }
            negative = true;
            limbs.clear();
        }
        let mut number = Self { negative, limbs };
        number.trim();
        number
    }

    /// Least significant first, each with the number's sign.
    pub fn signed_limbs(&self) -> impl Iterator<Item = i64> {
        self.limbs.iter().map(|&limb| if self.negative { -(limb as i64) } else { limb as i64 })
    }

    pub fn compare_magnitude(&self, other: &Self) -> Ordering {
        compare(&self.limbs, &other.limbs)
    }

    fn add_signed(&mut self, negative: bool, other: &[u64]) {
        if self.negative == negative {
            return add(&mut self.limbs, other);
        }
        if compare(&self.limbs, other).is_ge() {
            subtract(&mut self.limbs, other);
        } else {
            let smaller = std::mem::replace(&mut self.limbs, other.to_vec());
            subtract(&mut self.limbs, &smaller);
            self.negative = negative;
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.limbs.pop_if(|limb| *limb == 0).is_some() {}
        self.negative &= !self.limbs.is_empty();
    }
}

impl From<i128> for Decimal {
    fn from(value: i128) -> Self {
        Self { negative: value < 0, limbs: radix::of_wide(value.unsigned_abs()) }
    }
}

impl From<&Int> for Decimal {
    fn from(value: &Int) -> Self {
        sure(Self::from_int_within(value, Unlimited))
    }
}

/// The quotient and the remainder, where `reciprocal` is `u64::MAX / divisor`. On many processors a
/// division takes ten multiplications' time.
#[inline(always)]
pub fn divide_by_reciprocal(dividend: u64, divisor: u64, reciprocal: u64) -> (u64, u64) {
    // At most 1 too small.
    let estimate = high_product(dividend, reciprocal);
    let rest = dividend - estimate * divisor;
    (estimate + u64::from(rest >= divisor), rest.min(rest.wrapping_sub(divisor)))
}

#[inline]
fn high_product(a: u64, b: u64) -> u64 {
    ((u128::from(a) * u128::from(b)) >> 64) as u64
}

fn add(sum: &mut Vec<u64>, other: &[u64]) {
    if sum.len() < other.len() {
        sum.resize(other.len(), 0);
    }
    let (done, carry) = vector::add::<false>(sum, other);
    let other = &other[done..];
    let (low, high) = sum[done..].split_at_mut(other.len());
    // The carry less 1, which is a mask: one limb waits on the last for only an add and a shift.
    let mut no_carry = i64::from(carry) - 1;
    let mut add_limb = |limb: &mut u64, addend: u64| {
        let excess = (*limb + addend) as i64 - (BASE as i64 - 1) + no_carry;
        no_carry = excess >> 63;
        *limb = (excess + (no_carry & BASE as i64)) as u64;
    };
    low.iter_mut().zip(other).for_each(|(limb, &addend)| add_limb(limb, addend));
    high.iter_mut().for_each(|limb| add_limb(limb, 0));
    if no_carry == 0 {
        sum.push(1);
    }
}

/// `larger` is at least `other`.
fn subtract(larger: &mut [u64], other: &[u64]) {
    let (done, mut borrow) = vector::add::<true>(larger, other);
    let other = &other[done..];
    let (low, high) = larger[done..].split_at_mut(other.len());
    let mut subtract_limb = |limb: &mut u64, taken: u64| {
        let rest;
        (rest, borrow) = limb.overflowing_sub(taken + u64::from(borrow));
        *limb = select_unpredictable(borrow, rest.wrapping_add(BASE), rest);
    };
    low.iter_mut().zip(other).for_each(|(limb, &taken)| subtract_limb(limb, taken));
    high.iter_mut().for_each(|limb| subtract_limb(limb, 0));
}
