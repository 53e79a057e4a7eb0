//! The generators. Each family reads its own TOML table, and has a fast path and a plain twin.

mod boom;
mod formula;
mod modular_square;
mod parameters;
mod pascal;
mod recurrence;
mod source;
mod take_ends;

use std::sync::Arc;

pub use boom::Boom;
pub use formula::Formula;
pub use parameters::{Parameter, is_used_in, with_values};
pub use source::{Defined, Resolver, Source, as_formula};
pub use take_ends::TakeEnds;

use crate::fields::{Field, Key, Kind, Presence, Table};
use arith::error::{Error, Quotation, Result};

pub struct Family {
    /// The name of its table.
    pub name: &'static str,
    pub description: &'static str,
    pub keys: &'static [Key],
    /// What `read` demands of several keys together, as a JSON Schema of the whole definition.
    pub constraints: Option<fn() -> serde_json::Value>,
    pub read: fn(&Table<'_>, &Surroundings<'_>) -> Result<Arc<dyn Defined>>,
}

impl Family {
    /// The key of a definition whose value is this family's table.
    pub const fn key(&self) -> Key {
        let Self { name, description, keys, .. } = *self;
        Key { name, presence: Presence::Alternative, kind: Kind::Table(keys), description }
    }
}

/// The one key outside its table that a family reads.
pub const OFFSET: Key = Key {
    name: "offset",
    presence: Presence::Optional,
    kind: Kind::between(i64::MIN, i64::MAX),
    description: "The index of the first term. Each generator has a default.",
};

pub const FAMILIES: [Family; 5] =
    [boom::FAMILY, modular_square::FAMILY, take_ends::FAMILY, recurrence::FAMILY, pascal::FAMILY];

/// Reads a statement that refers to no other sequence.
pub fn standalone(text: &str, offset: i64) -> Result<Formula> {
    Formula::read(text, Quotation::of("formula", text), Some(offset), &NoReferences)
}

pub(crate) struct NoReferences;

impl Resolver for NoReferences {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        Err(Error::new(format!("it refers to {name}")))
    }

    fn context(&self) -> arith::context::Context {
        Default::default()
    }
}

/// What a family needs from outside its table.
pub struct Surroundings<'a> {
    pub offset: Option<Field<'a>>,
    pub resolver: &'a dyn Resolver,
}

impl Surroundings<'_> {
    pub fn offset(&self) -> Result<Option<i64>> {
        self.offset.as_ref().map(Field::small_integer).transpose()
    }

    fn offset_or(&self, default: i64) -> Result<i64> {
        Ok(self.offset()?.unwrap_or(default))
    }
}
