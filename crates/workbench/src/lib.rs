//! A contributor's jobs, from finding a definition to filling in the form.
//!
//! This is an inner crate of seqgen. It promises nothing: any item may change in any release.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod catalog;
pub mod definition;
pub mod form;
pub mod guess;
pub mod host;
pub mod jobs;
pub mod manual;
pub mod messages;
#[cfg(feature = "fetch")]
pub mod oeis;
pub mod prove;
pub mod review;
pub mod run;
pub mod values;
mod wording;
