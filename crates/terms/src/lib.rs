//! What a sequence is, and the work that needs only its terms: reading, writing, comparing.
//!
//! This is an inner crate of seqgen. It promises nothing: any item may change in any release.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod compare;
pub mod format;
pub mod lookup;
pub mod sequence;
pub mod text;
