//! Integers cut into digits, and laid out by digit. A sum of many of them, each times a short
//! weight, then takes no carries and follows no pointers.

use crate::num::{Int, limbs};

/// A sum of 2^22 products of two digits fits in an `i128`, and so long a sum is taken by blocks.
pub const DIGIT_BITS: u64 = 52;
const MASK: u128 = (1 << DIGIT_BITS) - 1;

/// So many sums fit in the registers, and share the look-up of an index and its weight.
const WIDTH: usize = 4;

/// Each digit has the sign of its number.
#[derive(Default)]
pub struct Columns {
    /// The lowest digit of each number, which for many series is the only one.
    first: Vec<i64>,
    others: Vec<Vec<[i64; WIDTH]>>,
}

impl Columns {
    /// Takes in those of the numbers that it does not have yet.
    pub fn catch_up(&mut self, numbers: &[Int]) {
        for number in &numbers[self.first.len()..] {
            while (1 + WIDTH * self.others.len()) as u64 * DIGIT_BITS < number.bits() {
                self.others.push(vec![[0; WIDTH]; self.first.len()]);
            }
            let (magnitude, sign, mut place) = (number.magnitude(), number.sign() as i64, 0);
            let mut digit = |_| {
                place += DIGIT_BITS;
                sign * (limbs::window(&magnitude, place - DIGIT_BITS) & MASK) as i64
            };
            self.first.push(digit(0));
            self.others.iter_mut().for_each(|column| column.push(std::array::from_fn(&mut digit)));
        }
    }

    /// The sum of `weights[i]*self[m - i]` over the indices. Each weight is one digit.
    pub fn convolution(&self, weights: &Self, indices: &[usize], m: usize) -> Int {
        let pairs = || indices.iter().map(|&i| (i128::from(weights.first[i]), m - i));
        let first: i128 = pairs().map(|(weight, j)| weight * i128::from(self.first[j])).sum();
        if self.others.is_empty() {
            return first.into();
        }
        let others = self.others.iter().flat_map(|column| {
            let [mut a, mut b, mut c, mut d] = [0; WIDTH];
            for (weight, j) in pairs() {
                let digits = &column[j];
                a += weight * i128::from(digits[0]);
                b += weight * i128::from(digits[1]);
                c += weight * i128::from(digits[2]);
                d += weight * i128::from(digits[3]);
            }
            [a, b, c, d]
        });
        carried([first].into_iter().chain(others))
    }
}

/// The number with these digits, which may be of any size and sign.
fn carried(digits: impl Iterator<Item = i128>) -> Int {
    let mut number = Vec::with_capacity(16);
    let (mut carry, mut pending, mut bits) = (0, 0, 0);
    // Three more digits take up the last carry, and its sign.
    for digit in digits.chain([0; 3]) {
        carry += digit;
        pending |= (carry as u128 & MASK) << bits;
        (carry, bits) = (carry >> DIGIT_BITS, bits + DIGIT_BITS);
        if bits >= 64 {
            number.push(pending as u64);
            (pending, bits) = (pending >> 64, bits - 64);
        }
    }
    if carry < 0 {
        limbs::negate(&mut number);
    }
    Int::from_limbs(carry < 0, &number)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_agrees_with_plain_products(
            pairs in prop::collection::vec((edgy_i64(), any::<bool>(), limbs::testing::edgy(0..11)), 1..40),
        ) {
            let weights = Vec::from_iter(pairs.iter().map(|it| Int::Small(it.0 % (1 << DIGIT_BITS))));
            let numbers = Vec::from_iter(pairs.iter().map(|it| Int::from_limbs(it.1, &it.2)));
            let [mut short, mut long] = <[Columns; 2]>::default();
            for m in 0..pairs.len() {
                short.catch_up(&weights[..=m]);
                long.catch_up(&numbers[..=m]);
                let expected = (0..=m).fold(Int::ZERO, |sum, i| &sum + &(&weights[i] * &numbers[m - i]));
                prop_assert_eq!(long.convolution(&short, &Vec::from_iter(0..=m), m), expected);
            }
        }
    }
}
