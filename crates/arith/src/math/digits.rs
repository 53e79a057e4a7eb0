//! The digits of integers, in any base from 2.

use num_bigint::{BigInt, Sign};

use crate::failure::Result;
use crate::num::{Int, check_bits};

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

/// The value at `base` of the polynomial with these coefficients, the highest first.
pub fn from_digits(digits: &[Int], base: &Int) -> Result<Int> {
    /// Halving a longer list keeps the factors of each product about equal.
    const SHORT: usize = 16;
    check_bits(digits.len() as f64 * base.abs().log2().max(0.0))?;
    if digits.len() <= SHORT {
        return digits.iter().try_fold(Int::ZERO, |value, digit| Ok(&value.times(base)? + digit));
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let shift = base.pow(&low.len().into())?;
    Ok(&from_digits(high, base)?.times(&shift)? + &from_digits(low, base)?)
}

/// The number whose digits are those of each part in turn. No part is negative.
pub fn concatenation(parts: &[Int], base: &Int) -> Result<Int> {
    /// The value, and the power of the base that moves another past it.
    fn joined(parts: &[Int], base: &Int) -> Result<(Int, Int)> {
        match parts {
            [] => Ok((Int::ZERO, Int::ONE)),
            [only] => Ok((only.clone(), base.pow(&length(only, base)?.into())?)),
            _ => {
                let (high, low) = parts.split_at(parts.len() / 2);
                let ((high, outer), (low, shift)) = (joined(high, base)?, joined(low, base)?);
                Ok((&high.times(&shift)? + &low, outer.times(&shift)?))
            }
        }
    }
    check_bits(parts.iter().map(|part| part.log2().max(0.0)).sum())?;
    Ok(joined(parts, base)?.0)
}

/// The number of digits of a number that is not negative.
pub fn length(n: &Int, base: &Int) -> Result<u64> {
    let mut length = ((n.log2() / base.log2()) as u64).max(1);
    let mut power = base.pow(&length.into())?;
    while power <= *n {
        (length, power) = (length + 1, &power * base);
    }
    Ok(length)
}
