//! What the unit tests share.

pub mod statements;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::catalog::Catalog;
use crate::num::Term;
use crate::sequence::{Paths, Reader, Settings};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(102_849),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Favours the values at which word arithmetic changes its method.
pub fn edgy_word() -> impl Strategy<Value = i64> {
    let edges = [i64::MIN, i64::MAX, 1843, 1844, 1845, -1844, 1 << 32, 10i64.pow(16)];
    prop_oneof![2 => -3..=3i64, 1 => prop::sample::select(edges.to_vec()), 1 => (any::<i64>(), 0..40).prop_map(|(word, shift)| word >> shift)]
}

/// `count` terms of a definition after its first `skip`, on which both paths must agree.
pub fn terms_on_both_paths(definition: &str, skip: usize, count: usize) -> Vec<String> {
    let sequence = Catalog::default().parse(definition).unwrap().sequence;
    let first = sequence.shape().offset + skip as i64;
    let [fast, plain] = [Paths::Fast, Paths::Plain].map(|paths| {
        let settings = Settings { paths, ..Settings::default() };
        let reader = Reader::open(&*sequence, first..=first + count as i64 - 1, settings).unwrap();
        reader.collect::<Result<Vec<Term>, _>>().unwrap()
    });
    assert_eq!(fast, plain, "the fast and plain paths differ on {definition}");
    texts(&fast)
}

pub fn texts<T: ToString>(values: &[T]) -> Vec<String> {
    values.iter().map(T::to_string).collect()
}
