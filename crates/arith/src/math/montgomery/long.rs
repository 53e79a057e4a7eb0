//! Residues of any length. The reduction skips the zero limbs of a modulus such as 3*2^k + 1.

use super::{Ring, add, subtract};
use crate::num::{Int, ToIndex, inverse_of_odd};

/// A modulus such as (10^k - 1)/9 gets its zero limbs from a multiplier, which is at most this.
const LARGEST_MULTIPLIER: i64 = 999;

/// From so many limbs on, a product is left to `Int`, which has subquadratic methods.
const LONG_PRODUCT: usize = 128;

/// It works modulo a multiple of the modulus, which is `high * 2^(64*shift) + low`.
///
/// With L limbs, a square takes L^2/2 multiplications of words, and its reduction L for each limb of
/// `high`: nearly none for h*2^k + c, and 0.7*L^2 for h*10^k + c.
pub struct Long {
    modulus: Int,
    is_multiplied: bool,
    /// The multiple, with a bit to spare.
    limbs: Vec<u64>,
    high: Vec<u64>,
    shift: usize,
    low: i64,
    /// Of `-low`, modulo 2^64.
    inverse: u64,
    one: Vec<u64>,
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
        let padded = |n: &Int| {
            let mut limbs = n.magnitude().to_vec();
            limbs.resize(length, 0);
            limbs
        };
        let limbs = padded(&multiple);
        let low = limbs[0].cast_signed();
        let mut high = (&multiple - low).magnitude().to_vec();
        let shift = high.iter().position(|&limb| limb != 0).unwrap_or(0);
        high.drain(..shift);
        Self {
            modulus: modulus.clone(),
            is_multiplied: multiplier > 1,
            inverse: inverse_of_odd(limbs[0]).wrapping_neg(),
            one: padded(
                &Int::from_limbs(false, &[vec![0; length], vec![1]].concat()).modulo(&multiple),
            ),
            limbs,
            high,
            shift,
            low,
        }
    }

    /// Of the product to which `add_column` adds each column in turn, after Comba.
    #[inline(always)]
    fn reduce(&self, add_column: impl Fn(Column, usize) -> Column) -> Vec<u64> {
        let length = self.limbs.len();
        // The multipliers that clear the low limbs. The result overwrites those that are spent.
        let (mut limbs, mut sum) = (vec![0; length], Column::default());
        for place in 0..2 * length {
            sum = add_column(sum, place);
            if let Some(place) = place.checked_sub(self.shift) {
                sum = sum.plus_products(&limbs, &self.high, place);
            }
            if place < length {
                limbs[place] = (sum.low as u64).wrapping_mul(self.inverse);
                let product = i128::from(limbs[place]) * i128::from(self.low);
                sum = sum.plus(product.cast_unsigned(), (product >> 127) as i64);
            } else {
                limbs[place - length] = sum.low as u64;
            }
            sum = sum.carried();
        }
        self.reduced(limbs)
    }

    fn reduce_integer(&self, product: &Int) -> Vec<u64> {
        let limbs = product.magnitude();
        self.reduce(|sum, place| sum.plus(limbs.get(place).map_or(0, |&limb| limb.into()), 0))
    }

    /// Of a number below twice the multiple.
    fn reduced(&self, mut limbs: Vec<u64>) -> Vec<u64> {
        if limbs.iter().rev().ge(self.limbs.iter().rev()) {
            subtract(&mut limbs, &self.limbs);
        }
        limbs
    }
}

impl Ring for Long {
    type Element = Vec<u64>;

    fn modulus(&self) -> &Int {
        &self.modulus
    }

    fn one(&self) -> Vec<u64> {
        self.one.clone()
    }

    fn plus(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        let mut sum = a.clone();
        add(&mut sum, b);
        self.reduced(sum)
    }

    fn minus(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        let mut difference = a.clone();
        if subtract(&mut difference, b) {
            add(&mut difference, &self.limbs);
        }
        difference
    }

    fn times(&self, a: &Vec<u64>, b: &Vec<u64>) -> Vec<u64> {
        if a.len() >= LONG_PRODUCT {
            return self.reduce_integer(&(&Int::from_limbs(false, a) * &Int::from_limbs(false, b)));
        }
        self.reduce(|sum, place| sum.plus_products(a, b, place))
    }

    fn square(&self, a: &Vec<u64>) -> Vec<u64> {
        if a.len() >= 2 * LONG_PRODUCT {
            let a = Int::from_limbs(false, a);
            return self.reduce_integer(&(&a * &a));
        }
        self.reduce(|sum, place| {
            let half = Column::default().plus_products(&a[..place.div_ceil(2)], a, place);
            let middle = if place % 2 == 0 { u128::from(a[place / 2]).pow(2) } else { 0 };
            sum.plus(half.low, half.high).plus(half.low, half.high).plus(middle, 0)
        })
    }

    fn are_equal(&self, a: &Vec<u64>, b: &Vec<u64>) -> bool {
        a == b
            || self.is_multiplied
                && self.modulus.divides(&Int::from_limbs(false, &self.minus(a, b)))
    }

    fn common_factor(&self, a: &Vec<u64>) -> Int {
        Int::from_limbs(false, a).gcd(&self.modulus)
    }
}
