//! An integer that is changed in place, for long runs of products and quotients by an `i64`.

use super::{Int, check_bits, limbs};
use crate::failure::Result;

/// Each operation on an `Int` allocates its result; these reuse the memory.
#[derive(Clone, Debug, Default)]
pub struct Accumulator {
    is_negative: bool,
    /// Trimmed.
    limbs: Vec<u64>,
}

impl Accumulator {
    #[inline]
    pub fn bits(&self) -> u64 {
        limbs::bits(&self.limbs)
    }

    pub fn scale(&mut self, factor: i64) {
        self.is_negative ^= factor < 0;
        let top = limbs::scale(&mut self.limbs, factor.unsigned_abs(), 0);
        self.limbs.push(top);
        self.trim();
    }

    /// `None`, with the value lost, unless the division is exact.
    pub fn divide(&mut self, divisor: i64) -> Option<()> {
        self.is_negative ^= divisor < 0;
        let is_exact = match divisor.unsigned_abs() {
            size @ (0 | 1) => size == 1,
            size => limbs::divide_exactly(&mut self.limbs, size),
        };
        self.trim();
        is_exact.then_some(())
    }

    /// Adds `other * factor`, unless that product is past the limit on digits.
    pub fn add_multiple(&mut self, other: &Self, factor: &Int) -> Result<()> {
        if factor.small().is_none() {
            check_bits((other.bits() + factor.bits()) as f64)?;
        }
        let is_opposed = self.is_negative != (other.is_negative != factor.is_negative());
        let (sum, factor) = (&mut self.limbs, factor.magnitude());
        sum.resize(sum.len().max(other.limbs.len() + factor.len()) + 1, 0);
        if is_opposed {
            limbs::negate(sum);
            self.is_negative ^= true;
        }
        limbs::add_product(sum, &other.limbs, &factor);
        // The spare limb shows the sign of the two's complement.
        if sum.last() == Some(&u64::MAX) {
            limbs::negate(sum);
            self.is_negative ^= true;
        }
        self.trim();
        Ok(())
    }

    fn trim(&mut self) {
        self.limbs.truncate(limbs::trimmed(&self.limbs).len());
    }
}

impl From<&Int> for Accumulator {
    fn from(value: &Int) -> Self {
        Self { is_negative: value.is_negative(), limbs: value.magnitude().to_vec() }
    }
}

impl From<&Accumulator> for Int {
    fn from(value: &Accumulator) -> Self {
        Self::from_limbs(value.is_negative, &value.limbs)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::{edgy_i64, seeded};

    use super::*;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_int([a, b, c, d] in prop::array::uniform4(edgy_i64())) {
            let (start, factor) = (&Int::Small(a) * b, &Int::Small(c) * d);
            let mut value = Accumulator::from(&start);
            value.scale(c);
            value.add_multiple(&Accumulator::from(&start), &factor).unwrap();
            let expected = &(&start * c) + &(&start * &factor);
            prop_assert_eq!(&Int::from(&value), &expected);

            let is_exact = d != 0 && Int::Small(d).divides(&expected);
            let quotient = value.divide(d).map(|()| Int::from(&value));
            prop_assert_eq!(quotient, is_exact.then(|| expected.div_floor(&Int::Small(d))));
        }
    }
}
