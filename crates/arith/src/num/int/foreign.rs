//! To and from the integers of other crates.

use std::borrow::Cow;

use dashu_int::IBig;
use num_bigint::{BigInt, Sign};

use super::long::Stored;
use super::{Int, Long};

impl Int {
    /// A copy, for what only num-bigint does.
    pub fn big(&self) -> Cow<'_, BigInt> {
        if let Some(small) = self.small() {
            return Cow::Owned(small.into());
        }
        let halves =
            Vec::from_iter(self.magnitude().iter().map(|&it| [it as u32, (it >> 32) as u32]));
        let sign = if self.is_negative() { Sign::Minus } else { Sign::Plus };
        Cow::Owned(BigInt::from_slice(sign, halves.as_flattened()))
    }
}

impl From<&BigInt> for Int {
    fn from(value: &BigInt) -> Self {
        let limbs = value.iter_u64_digits();
        Self::build(limbs.len(), |out| {
            out.iter_mut().zip(limbs).for_each(|(out, limb)| *out = limb);
            value.sign() == Sign::Minus
        })
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        (&value).into()
    }
}

impl From<&BigInt> for crate::num::Decimal {
    fn from(value: &BigInt) -> Self {
        (&Int::from(value)).into()
    }
}

impl std::ops::Deref for Long {
    type Target = Stored;

    fn deref(&self) -> &Stored {
        &self.0
    }
}

impl std::ops::AddAssign<&Stored> for BigInt {
    fn add_assign(&mut self, other: &Stored) {
        *self += &*Int::Big(Long(other.clone())).big();
    }
}

impl std::ops::Mul<&Stored> for &BigInt {
    type Output = BigInt;

    fn mul(self, other: &Stored) -> BigInt {
        self * &*Int::Big(Long(other.clone())).big()
    }
}

pub fn to_dashu(value: &BigInt) -> IBig {
    IBig::from_le_bytes(&value.to_signed_bytes_le())
}

pub fn from_dashu(value: &IBig) -> BigInt {
    BigInt::from_signed_bytes_le(&value.to_le_bytes())
}
