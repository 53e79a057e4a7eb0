//! From a statement, or from the table of a family, to a generator of terms.
//!
//! This is an inner crate of seqgen. It promises nothing: any item may change in any release.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod eval;
pub mod export;
pub mod family;
pub mod fields;
pub mod library;
pub mod notation;
mod plan;
pub mod proof;
pub mod statement;
#[cfg(test)]
mod testing;
