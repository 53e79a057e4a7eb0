//! The generators. Each family reads its own TOML table, and has a fast path and a plain twin.

mod boom;
mod formula;
mod modular_square;
mod pascal;
mod recurrence;
mod take_ends;

use std::sync::Arc;

pub use formula::Formula;

use crate::error::Result;
use crate::fields::{Field, Table};
use crate::sequence::{Resolver, Sequence};

pub struct Family {
    /// The name of its table.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub read: fn(&Table<'_>, &Context<'_>) -> Result<Arc<dyn Sequence>>,
}

pub const FAMILIES: [Family; 5] =
    [boom::FAMILY, modular_square::FAMILY, take_ends::FAMILY, recurrence::FAMILY, pascal::FAMILY];

/// What a family needs from outside its table.
pub struct Context<'a> {
    pub offset: Option<Field<'a>>,
    pub resolver: &'a dyn Resolver,
}

impl Context<'_> {
    pub fn offset(&self) -> Result<Option<i64>> {
        self.offset.as_ref().map(|field| field.integer_in(i64::MIN..=i64::MAX)).transpose()
    }

    fn offset_or(&self, default: i64) -> Result<i64> {
        Ok(self.offset()?.unwrap_or(default))
    }
}
