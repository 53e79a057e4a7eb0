//! Numbers for tests, and their values in num-bigint.

use num_bigint::BigUint;
use proptest::prelude::*;

/// Runs of zeros and of ones make carries travel, and take coefficients to their bounds.
pub fn edgy(lengths: std::ops::Range<usize>) -> impl Strategy<Value = Vec<u64>> {
    (lengths, any::<u64>(), 0..5u8).prop_map(|(length, mut state, kind)| {
        let limb = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let random = state ^ state >> 29;
            match (kind, state >> 61) {
                (0, _) | (1, 1..) | (3, 0) => u64::MAX,
                (2, 1..) | (3, 1) => 0,
                (3, 2) => 1 << (random % 64),
                _ => random,
            }
        };
        (0..length).map(limb).collect()
    })
}

pub fn value(limbs: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&Vec::from_iter(limbs.iter().flat_map(|limb| limb.to_le_bytes())))
}
