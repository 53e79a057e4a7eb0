//! Reads the arguments that are more than a string or a number.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;

use arith::error::{Error, Result};
use arith::num::ToIndex;
use pyo3::prelude::*;
use seqgen::for_bindings::BUILT_IN;
use serde::de::DeserializeOwned;
use workbench::catalog::Catalog;
use workbench::host::system_context;
use workbench::run::Extent;
use workbench::values::{self, MOST_THREADS};

use crate::integers::Integer;

/// By the names of the command's flags.
#[derive(FromPyObject)]
pub struct Bounds(BTreeMap<String, Integer>);

impl Bounds {
    pub fn extent(&self) -> Result<Extent> {
        let mut extent = Extent::default();
        self.0.iter().try_for_each(|(flag, value)| extent.set(flag, &value.0)).map(|()| extent)
    }
}

/// Where to look for files, and what to spend.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Places {
    sequences: Option<PathBuf>,
    data: Option<PathBuf>,
    max_memory: Option<Integer>,
    max_search: Option<Integer>,
    threads: Option<Integer>,
}

impl Places {
    pub fn catalog(self) -> Result<Catalog> {
        let mut catalog = Catalog::new(&BUILT_IN, system_context());
        let (threads, settings) = (count("threads", self.threads)?, &mut catalog.settings);
        settings.threads = threads.and_then(|it| NonZero::new(it.min(MOST_THREADS.into()).index()));
        let budget = &mut settings.budget;
        budget.memory = count("max_memory", self.max_memory)?.unwrap_or(budget.memory);
        budget.search = count("max_search", self.max_search)?.unwrap_or(budget.search);
        catalog.with_folders(self.sequences, self.data)
    }
}

pub fn count(name: &str, value: Option<Integer>) -> Result<Option<u64>> {
    value.map(|it| values::count(&it.0)).transpose().map_err(|error| error.within(name))
}

pub fn index(name: &str, value: Option<Integer>) -> Result<Option<i64>> {
    value.map(|it| values::index(&it.0)).transpose().map_err(|error| error.within(name))
}

/// One of a few words. The error lists them.
pub fn choice<T: DeserializeOwned>(name: &str, word: String) -> Result<T> {
    serde_json::from_value(word.into()).map_err(|cause| Error::new(cause.to_string()).within(name))
}
