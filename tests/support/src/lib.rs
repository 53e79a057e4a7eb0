//! What the unit tests of all crates share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(102_849),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Favours the values at which word arithmetic changes its method.
pub fn edgy_i64() -> impl Strategy<Value = i64> {
    let edges = [i64::MIN, i64::MAX, 1843, 1844, 1845, -1844, 1 << 32, 10i64.pow(16)];
    prop_oneof![2 => -3..=3i64, 1 => prop::sample::select(edges.to_vec()), 1 => (any::<i64>(), 0..40).prop_map(|(word, shift)| word >> shift)]
}
