//! Residues of any length. The reduction skips the zero limbs of a modulus such as 3*2^k + 1.

use super::Ring;
use crate::num::{Int, ToIndex, inverse_of_odd};

/// A modulus such as (10^k - 1)/9 gets its zero limbs from a multiplier, which is at most this.
const LARGEST_MULTIPLIER: i64 = 999;

/// It works modulo a multiple of the modulus, which is `high * 2^(64*shift) + low`.
///
/// With L limbs, the reduction of a product takes L multiplications of words for each limb of `high`:
/// nearly none for h*2^k + c, and 0.7*L^2 for h*10^k + c.
pub struct Long {
    modulus: Int,
    multiple: Int,
    /// Elements stand for their values over 2^(64*length), which is above twice the multiple.
    length: usize,
    high: Vec<u64>,
    shift: usize,
    low: i64,
    /// Of `-low`, modulo 2^64.
    inverse: u64,
    one: Int,
}

/// A signed sum of products, on three words.
#[derive(Clone, Copy, Default)]
struct Column {
    low: u128,
    high: i64,
}

impl Column {
    #[inline(always)]
    fn plus(self, low: u128, high: i64) -> Self {
        let (low, carry) = self.low.overflowing_add(low);
        Self { low, high: self.high + high + i64::from(carry) }
    }

    /// Adds the terms `a[i] * b[place - i]`.
    #[inline(always)]
    fn plus_products(self, a: &[u64], b: &[u64], place: usize) -> Self {
        let (first, end) = ((place + 1).saturating_sub(b.len()), a.len().min(place + 1));
        if first >= end {
            return self;
        }
        let pairs = a[first..end].iter().zip(b[place + 1 - end..=place - first].iter().rev());
        pairs.fold(self, |sum, (&a, &b)| sum.plus(u128::from(a) * u128::from(b), 0))
    }

    /// Without its lowest word.
    #[inline(always)]
    fn carried(self) -> Self {
        Self { low: self.low >> 64 | (self.high as u128) << 64, high: self.high >> 63 }
    }
}

impl Long {
    pub fn new(modulus: &Int) -> Self {
        let end = modulus.magnitude();
        let end = end.iter().take(2).rfold(0, |end, &limb| end << 64 | i128::from(limb));
        let clears_limb = |&odd: &i64| i64::try_from(end.wrapping_mul(odd.into())).is_ok();
        let multiplier = (1..=LARGEST_MULTIPLIER).step_by(2).find(clears_limb).unwrap_or(1);
        let multiple = modulus * multiplier;
        let length = multiple.bits().index() / 64 + 1;
        let low = multiple.magnitude()[0].cast_signed();
        let high = &multiple - low;
        let shift = high.trailing_zeros().unwrap_or(0).index() / 64;
        Self {
            modulus: modulus.clone(),
            high: high.magnitude()[shift..].to_vec(),
            inverse: inverse_of_odd(low.cast_unsigned()).wrapping_neg(),
            one: (&Int::ONE << (64 * length as u64)).modulo(&multiple),
            multiple,
            length,
            shift,
            low,
        }
    }

    /// Adds the multiple that clears the low limbs of a product, column by column after Comba, and drops them.
    fn reduce(&self, product: &Int) -> Int {
        let product = &*product.magnitude();
        // The limbs of the multiplier. Those of the result overwrite the ones that are spent.
        let (mut limbs, mut sum) = (vec![0; self.length], Column::default());
        for place in 0..2 * self.length {
            sum = sum.plus(product.get(place).map_or(0, |&limb| limb.into()), 0);
            if let Some(place) = place.checked_sub(self.shift) {
                sum = sum.plus_products(&limbs, &self.high, place);
            }
            if place < self.length {
                limbs[place] = (sum.low as u64).wrapping_mul(self.inverse);
                let clearing = i128::from(limbs[place]) * i128::from(self.low);
                sum = sum.plus(clearing.cast_unsigned(), (clearing >> 127) as i64);
            } else {
                limbs[place - self.length] = sum.low as u64;
            }
            sum = sum.carried();
        }
        self.lowered(Int::from_limbs(false, &limbs))
    }

    /// Of a number below twice the multiple.
    fn lowered(&self, n: Int) -> Int {
        if n >= self.multiple { &n - &self.multiple } else { n }
    }
}

impl Ring for Long {
    type Element = Int;

    fn modulus(&self) -> &Int {
        &self.modulus
    }

    fn one(&self) -> Int {
        self.one.clone()
    }

    fn plus(&self, a: &Int, b: &Int) -> Int {
        self.lowered(a + b)
    }

    fn minus(&self, a: &Int, b: &Int) -> Int {
        if a >= b { a - b } else { &(a + &self.multiple) - b }
    }

    fn times(&self, a: &Int, b: &Int) -> Int {
        self.reduce(&(a * b))
    }

    fn are_equal(&self, a: &Int, b: &Int) -> bool {
        a == b || self.multiple != self.modulus && self.modulus.divides(&(a - b))
    }

    fn common_factor(&self, a: &Int) -> Int {
        a.gcd(&self.modulus)
    }
}
