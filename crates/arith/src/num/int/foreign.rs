//! To and from the integers of num-bigint.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};

use super::Int;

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
