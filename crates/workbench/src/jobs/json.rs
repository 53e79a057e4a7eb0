//! For fields of reports that are serialized as their text: errors, A-numbers, and terms, since most
//! JSON readers round numbers past 2^53.

use std::fmt::Display;

use serde::Serializer;

pub fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn texts<S: Serializer>(values: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}
