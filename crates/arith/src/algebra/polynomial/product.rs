//! Sums of products of polynomials. The coefficients are cut into limbs, whose products add up
//! without carries, so that an integer is made only once for each power.

use super::Polynomial;
use crate::algebra::{Declined, Effort, Result};
use crate::num::{Int, ToIndex};

const LIMB_BITS: u32 = 52;
const MASK: u64 = (1 << LIMB_BITS) - 1;

/// So many products of limbs can be added in an `i128`.
const MOST_ADDENDS: usize = 1 << 22;

/// The steps that its allocations take.
const OVERHEAD: usize = 150;

/// The limbs other than 0, each after its place.
type Limbs = Vec<(usize, i64)>;

impl Polynomial {
    /// The sum of the products.
    ///
    /// # Complexity
    /// The product of the sizes, in which zeros do not count.
    pub fn dot(pairs: &[(&Self, &Self)], effort: &Effort) -> Result<Self> {
        let limbs = |it: &Self| it.bits().div_ceil(LIMB_BITS.into()).index();
        let (mut length, mut width) = (0, 1);
        for (a, b) in pairs {
            length = length.max(a.degree() + b.degree() + 1);
            width = width.max((limbs(a) + limbs(b)).saturating_sub(1));
        }
        let places = length.saturating_mul(width);
        effort.spend(places, if width == 1 { Effort::INT / 4 } else { Effort::INT })?;
        effort.hold(places, 4 * size_of::<i128>())?;
        let (mut sums, mut addends) = (vec![0i128; places], 0);
        for (a, b) in pairs {
            effort.spend(1, OVERHEAD + 8 * (a.0.len() + b.0.len()))?;
            let (a, b) = (a.limbs(width), b.limbs(width));
            let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
            addends += short.len();
            if addends > MOST_ADDENDS {
                return Err(Declined::Costly);
            }
            for &(i, x) in &short {
                effort.spend(long.len(), 1)?;
                let sums = &mut sums[i..];
                long.iter().for_each(|&(j, y)| sums[j] += i128::from(x) * i128::from(y));
            }
        }
        let mut words = Vec::new();
        Ok(Self::new(sums.chunks(width).map(|sums| joined(sums, &mut words)).collect()))
    }

    /// Each power has `width` places.
    fn limbs(&self, width: usize) -> Limbs {
        let mut limbs = Vec::with_capacity(self.0.len());
        for (power, coefficient) in self.terms() {
            let (sign, mut place) = (coefficient.sign() as i64, power * width);
            let mut push = |bits: u128| {
                let limb = (bits as u64 & MASK) as i64;
                limbs.extend((limb != 0).then_some((place, sign * limb)));
                place += 1;
            };
            let (mut pending, mut count) = (0u128, 0);
            for &word in coefficient.magnitude().iter() {
                (pending, count) = (pending | u128::from(word) << count, count + 64);
                while count >= LIMB_BITS {
                    push(pending);
                    (pending, count) = (pending >> LIMB_BITS, count - LIMB_BITS);
                }
            }
            push(pending);
        }
        limbs
    }
}

/// The integer with these limbs, which have any size and sign. `words` is room to work in.
fn joined(sums: &[i128], words: &mut Vec<u64>) -> Int {
    if sums[1..].iter().all(|&sum| sum == 0) {
        return sums[0].into();
    }
    let mut has_sign = |sign: i128| {
        words.clear();
        let (mut carry, mut pending, mut count) = (0i128, 0u128, 0);
        for sum in sums.iter().chain(&[0; 2]) {
            carry += sign * sum;
            pending |= u128::from(carry as u64 & MASK) << count;
            (carry, count) = (carry >> LIMB_BITS, count + LIMB_BITS);
            if count >= 64 {
                words.push(pending as u64);
                (pending, count) = (pending >> 64, count - 64);
            }
        }
        words.push(pending as u64);
        carry == 0
    };
    let is_negative = !has_sign(1) && has_sign(-1);
    Int::from_limbs(is_negative, words)
}
