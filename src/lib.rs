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

#![warn(missing_docs, clippy::missing_errors_doc)]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod api;
mod built_in;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;

pub use api::{Catalog, Comparison, Error, Sequence, Term, Terms};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::command_line;

/// For `bindings/`. Like the inner crates, it promises nothing.
#[doc(hidden)]
pub mod for_bindings {
    pub use crate::built_in::{BUILT_IN, MANUAL};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::cli::run_command;
}
