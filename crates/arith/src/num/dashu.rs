//! To and from dashu's integers, whose division by a machine word and modular power are several times as
//! fast as num-bigint's.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};
use num_bigint::{BigInt, BigUint};

pub fn to_dashu(value: &BigInt) -> IBig {
    IBig::from_le_bytes(&value.to_signed_bytes_le())
}

pub fn from_dashu(value: &IBig) -> BigInt {
    BigInt::from_signed_bytes_le(&value.to_le_bytes())
}

/// The modulus is above 1.
pub(super) fn pow_mod(base: &BigUint, exponent: &BigUint, modulus: &BigUint) -> BigUint {
    let [base, exponent, modulus] =
        [base, exponent, modulus].map(|n| UBig::from_le_bytes(&n.to_bytes_le()));
    BigUint::from_bytes_le(
        &ConstDivisor::new(modulus).reduce(base).pow(&exponent).residue().to_le_bytes(),
    )
}
