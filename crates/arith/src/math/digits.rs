//! The digits of integers, in any base from 2.

use num_bigint::{BigInt, Sign};

use crate::num::Int;

/// Of a number that is not negative, most significant first. 0 has one digit.
pub fn digits(n: &Int, base: &Int) -> Vec<Int> {
    if let (Int::Big(big), Int::Small(base @ ..=256)) = (n, base) {
        let digits = big.magnitude().to_radix_be(*base as u32);
        return digits.into_iter().map(|digit| Int::Small(digit.into())).collect();
    }
    let (mut digits, mut rest) = (Vec::new(), n.clone());
    while digits.is_empty() || !rest.is(0) {
        let digit;
        (rest, digit) = rest.div_mod(base);
        digits.push(digit);
    }
    digits.reverse();
    digits
}

pub fn reverse(n: &Int, base: &Int) -> Int {
    if let (Int::Big(big), Int::Small(base @ ..=256)) = (n, base) {
        let digits = big.magnitude().to_radix_be(*base as u32);
        return BigInt::from_radix_le(Sign::Plus, &digits, *base as u32).unwrap_or_default().into();
    }
    digits(n, base).iter().rev().fold(Int::ZERO, |value, digit| &(&value * base) + digit)
}
