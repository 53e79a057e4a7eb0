//! From a name in a statement to the records that it may mean.

use super::record::Record;
use super::{Builtin, ListFunction};

/// The functions that a call of this name may mean. They differ in their number of arguments.
pub fn functions_named(name: &str) -> Vec<Builtin> {
    named(Builtin::all(), Builtin::record, name)
}

pub fn lists_named(name: &str) -> Vec<ListFunction> {
    named(ListFunction::ALL.iter().copied(), ListFunction::record, name)
}

/// The constant that this name means when it stands alone.
pub fn constant_named(name: &str) -> Option<Builtin> {
    Builtin::all().find(|builtin| {
        builtin.record().wording().is_constant()
            && builtin.record().wording().spellings().any(|known| known == name)
    })
}

/// Every name that can be called.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    let lists = ListFunction::ALL.iter().flat_map(|list| names_in_calls(list.record()));
    Builtin::all().flat_map(|builtin| names_in_calls(builtin.record())).chain(lists)
}

/// A constant keeps only its usual name here, so that `Pi(5)` is refused while `pi(5)` and
/// `gamma(5)` call functions.
fn names_in_calls<M, F>(record: &'static Record<M, F>) -> impl Iterator<Item = &'static str> {
    record.wording().spellings().take(if record.wording().is_constant() { 1 } else { usize::MAX })
}

/// Capitals matter only where they tell two names apart, in a name of one or two letters, and in a
/// name that is a convention.
fn named<T: Copy, M: 'static, F: 'static>(
    all: impl Iterator<Item = T>,
    record: fn(T) -> &'static Record<M, F>,
    name: &str,
) -> Vec<T> {
    let (exact, loose): (Vec<T>, Vec<T>) = all
        .filter(|&it| names_in_calls(record(it)).any(|known| known.eq_ignore_ascii_case(name)))
        .partition(|&it| names_in_calls(record(it)).any(|known| known == name));
    if !exact.is_empty() || name.len() <= 2 {
        return exact;
    }
    loose.into_iter().filter(|&it| record(it).convention.is_none()).collect()
}
