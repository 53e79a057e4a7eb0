//! Exact terms of integer sequences, for contributors to the [OEIS](https://oeis.org).
//!
//! A [`Catalog`] loads a [`Sequence`] from a definition or from a file of terms. A sequence gives
//! its [`Term`]s, writes a b-file, and is compared with another.
//!
//! ```
//! let boom = seqgen::Catalog::new().load("A102849")?;
//! assert_eq!(boom.term(10_000)?, Some(9317.into()));
//!
//! let mut bfile = Vec::new();
//! boom.write_bfile(1..=3, &mut bfile)?;
//! assert_eq!(bfile, b"1 1\n2 1\n3 2\n");
//! # Ok::<(), seqgen::Error>(())
//! ```

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::missing_errors_doc)]

mod api;
mod catalog;
mod cli;
mod compare;
mod definition;
mod error;
mod eval;
mod export;
mod family;
mod fields;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
mod guess;
mod lookup;
mod math;
mod notation;
mod num;
#[cfg(feature = "fetch")]
mod oeis;
mod plan;
mod real;
mod review;
mod run;
mod sequence;
mod series;
mod statement;
mod submit;
#[cfg(test)]
mod testing;
mod text;

pub use api::{Catalog, Comparison, Sequence, Terms};
#[doc(hidden)]
pub use cli::command_line;
pub use error::Error;
pub use num::Term;
