//! Exact mathematics: numbers, polynomials, recurrences and power series. It knows no sequence.
//!
//! This is an inner crate of seqgen. It promises nothing: any item may change in any release.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod algebra;
pub mod context;
pub mod error;
pub mod failure;
pub mod math;
pub mod num;
pub mod real;
pub mod series;
