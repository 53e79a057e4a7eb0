//! Residues of a few limbs, which stay in registers.

use std::array;
use std::hint::select_unpredictable;

use super::Ring;
use crate::num::{Int, ToIndex, inverse_of_odd};

/// A product takes 2*N^2 multiplications of words.
pub struct Fixed<const N: usize> {
    modulus: Int,
    limbs: [u64; N],
    /// Of the modulus, modulo 2^64.
    inverse: u64,
    one: [u64; N],
}

impl<const N: usize> Fixed<N> {
    /// The modulus has at most N limbs.
    pub fn new(modulus: &Int) -> Self {
        let all = modulus.magnitude();
        let limbs: [u64; N] = array::from_fn(|place| all.get(place).copied().unwrap_or(0));
        let mut ring = Self {
            modulus: modulus.clone(),
            limbs,
            inverse: inverse_of_odd(limbs[0]),
            one: [0; N],
        };
        let top = modulus.bits().index() - 1;
        ring.one[top / 64] = 1 << (top % 64);
        ring.one = (top..64 * N).fold(ring.one, |power, _| ring.plus(&power, &power));
        ring
    }

    /// Of a number below twice the modulus, which has one more bit than the limbs hold.
    #[inline(always)]
    fn reduced(&self, limbs: [u64; N], top_bit: bool) -> [u64; N] {
        let mut lower = limbs;
        let is_reduced = subtract(&mut lower, &self.limbs) & !top_bit;
        for place in 0..N {
            lower[place] = select_unpredictable(is_reduced, limbs[place], lower[place]);
        }
        lower
    }
}

impl<const N: usize> Ring for Fixed<N> {
    type Element = [u64; N];

    fn modulus(&self) -> &Int {
        &self.modulus
    }

    fn one(&self) -> [u64; N] {
        self.one
    }

    #[inline(always)]
    fn plus(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut sum = *a;
        let carry = add(&mut sum, b);
        self.reduced(sum, carry)
    }

    #[inline(always)]
    fn minus(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (mut difference, mut modulus) = (*a, self.limbs);
        let is_negative = subtract(&mut difference, b);
        for limb in &mut modulus {
            *limb = select_unpredictable(is_negative, *limb, 0);
        }
        add(&mut difference, &modulus);
        difference
    }

    /// Each row of the product is followed by the multiple of the modulus that clears its last limb.
    #[inline]
    fn times(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (mut sum, mut top_bit) = ([0; N], false);
        for factor in b {
            let (low, mut carry) = a[0].carrying_mul(*factor, sum[0]);
            let multiple = low.wrapping_mul(self.inverse.wrapping_neg());
            let (_, mut second_carry) = multiple.carrying_mul(self.limbs[0], low);
            for place in 1..N {
                let low;
                (low, carry) = a[place].carrying_mul_add(*factor, sum[place], carry);
                (sum[place - 1], second_carry) =
                    multiple.carrying_mul_add(self.limbs[place], low, second_carry);
            }
            (sum[N - 1], top_bit) = carry.carrying_add(second_carry, top_bit);
        }
        self.reduced(sum, top_bit)
    }

    fn are_equal(&self, a: &[u64; N], b: &[u64; N]) -> bool {
        a == b
    }

    fn common_factor(&self, a: &[u64; N]) -> Int {
        Int::from_limbs(false, a).gcd(&self.modulus)
    }
}

/// Returns the carry.
#[inline(always)]
fn add<const N: usize>(sum: &mut [u64; N], other: &[u64; N]) -> bool {
    let mut carry = false;
    for place in 0..N {
        (sum[place], carry) = sum[place].carrying_add(other[place], carry);
    }
    carry
}

/// Returns the borrow.
#[inline(always)]
fn subtract<const N: usize>(difference: &mut [u64; N], other: &[u64; N]) -> bool {
    let mut borrow = false;
    for place in 0..N {
        (difference[place], borrow) = difference[place].borrowing_sub(other[place], borrow);
    }
    borrow
}
