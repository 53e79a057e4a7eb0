//! A contributor's jobs, one module each.
//!
//! A job is a method of [`Workbench`] that takes the module's `Request` and returns its `Report`.
//! Every default, refusal and verdict is decided here, so that all front ends behave alike. Nothing
//! is printed: what cannot wait for the report goes to the [`Observer`].
//!
//! Where a job gives some work a time limit of its own, it reports how far that work got.

pub mod bfile;
mod checks;
pub mod diff;
#[cfg(feature = "fetch")]
pub mod fetch;
pub mod guess;
mod json;
pub mod lint;
pub mod list;
mod load;
pub mod lookup;
pub mod new;
mod observer;
pub mod plot;
pub mod prove;
mod published;
mod selection;
pub mod show;
mod stop;
pub mod submit;
pub mod table;
pub mod terms;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ::terms::sequence::Settings;
use arith::context::Context;

pub use self::load::Sources;
pub use self::observer::{Notice, Observer, Output, Saved, Watched};
pub use self::selection::Selection;
pub use self::stop::PROBABLE_PRIMES;
use crate::catalog::Catalog;

#[derive(Clone, Copy)]
pub struct Workbench<'a> {
    pub catalog: &'a Catalog,
    pub observer: &'a dyn Observer,
    /// When the caller is going to interrupt the work, by the clock of the catalog's context. A run
    /// with no other end then goes on until that moment.
    pub deadline: Option<Duration>,
}

impl Workbench<'_> {
    fn settings(&self) -> &Settings {
        &self.catalog.settings
    }

    fn context(&self) -> &Context {
        self.settings().context()
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.context().now()))
    }

    fn note(&self, text: impl Into<String>) {
        self.observer.notice(Notice::Note(text.into()));
    }

    fn warn(&self, text: impl Into<String>) {
        self.observer.notice(Notice::Warning(text.into()));
    }
}
