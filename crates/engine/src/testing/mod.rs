//! What the unit tests of this crate share.

pub mod statements;

use arith::num::Term;
use terms::sequence::{Paths, Reader, Settings};

use crate::family::{FAMILIES, NoReferences, OFFSET, Surroundings};
use crate::fields::Document;

/// `count` terms of a definition after its first `skip`, on which both paths must agree.
pub fn terms_on_both_paths(definition: &str, skip: usize, count: usize) -> Vec<String> {
    let sequence = Document::new("test.toml".into(), definition.into()).read(|top| {
        let (family, field) =
            FAMILIES.iter().find_map(|family| Some((family, top.get(&family.key())?))).unwrap();
        (family.read)(
            &field.table()?,
            &Surroundings { offset: top.get(&OFFSET), resolver: &NoReferences },
        )
    });
    let sequence = sequence.unwrap();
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
