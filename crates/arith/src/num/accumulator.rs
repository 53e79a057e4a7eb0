//! An integer that is changed in place, for long runs of products and quotients by an `i64`.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemAssign};

use super::dashu::{from_dashu, to_dashu};
use super::{Int, check_bits};
use crate::failure::Result;

/// Each operation on an `Int` allocates its result; these reuse the memory. It is dashu's integer,
/// which divides by a short number in place.
#[derive(Clone, Debug, Default)]
pub struct Accumulator(IBig);

impl Accumulator {
    #[inline]
    pub fn bits(&self) -> u64 {
        self.0.bit_len() as u64
    }

    #[inline]
    pub fn scale(&mut self, factor: i64) {
        self.0 *= factor;
    }

    /// `None`, with the value lost, unless the division is exact.
    #[inline]
    pub fn divide(&mut self, divisor: i64) -> Option<()> {
        (divisor != 0 && self.0.div_rem_assign(divisor) == 0).then_some(())
    }

    /// Adds `other * factor`, unless that product is past the limit on digits.
    #[inline]
    pub fn add_multiple(&mut self, other: &Self, factor: &Int) -> Result<()> {
        match factor {
            Int::Small(1) => self.0 += &other.0,
            Int::Small(small) => self.0 += &other.0 * *small,
            Int::Big(big) => {
                check_bits((other.bits() + big.bits()) as f64)?;
                self.0 += &other.0 * to_dashu(big);
            }
        }
        Ok(())
    }
}

impl From<&Int> for Accumulator {
    fn from(value: &Int) -> Self {
        Self(value.small().map_or_else(|| to_dashu(&value.big()), IBig::from))
    }
}

impl From<&Accumulator> for Int {
    fn from(value: &Accumulator) -> Self {
        from_dashu(&value.0).into()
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
