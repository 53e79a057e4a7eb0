//! Integers as strings of bits. A negative one is in two's complement.

use num_bigint::BigInt;

use crate::num::Int;

pub fn and(a: &Int, b: &Int) -> Int {
    bitwise(a, b, |a, b| a & b, |a, b| a & b)
}

pub fn or(a: &Int, b: &Int) -> Int {
    bitwise(a, b, |a, b| a | b, |a, b| a | b)
}

pub fn xor(a: &Int, b: &Int) -> Int {
    bitwise(a, b, |a, b| a ^ b, |a, b| a ^ b)
}

/// Of the absolute value.
pub fn count_ones(n: &Int) -> u64 {
    match n {
        Int::Small(small) => small.unsigned_abs().count_ones().into(),
        Int::Big(big) => big.magnitude().count_ones(),
    }
}

#[inline]
fn bitwise(
    a: &Int,
    b: &Int,
    short: fn(i64, i64) -> i64,
    long: fn(&BigInt, &BigInt) -> BigInt,
) -> Int {
    match (a, b) {
        (Int::Small(a), Int::Small(b)) => Int::Small(short(*a, *b)),
        _ => long(&a.big(), &b.big()).into(),
    }
}
