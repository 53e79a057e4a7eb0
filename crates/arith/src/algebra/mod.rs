//! Polynomials over the integers, and what is built on them: rational functions, differential
//! equations, hypergeometric terms and recurrences.
//!
//! Every result is proved. Where a modular method finds one, exact arithmetic then confirms it.

mod differential;
mod effort;
mod extension;
mod factored;
mod hypergeometric;
mod multivariate;
mod polynomial;
mod recurrence;
mod relation;
mod unroll;

pub use differential::DifferentialEquation;
pub use effort::{Declined, Effort, OrUnfit, Result};
pub use extension::{Element, Extension};
pub use factored::Factored;
pub use hypergeometric::{Factor, Hypergeometric, HypergeometricSum, Linear};
pub use multivariate::Multivariate;
pub use polynomial::Polynomial;
pub use recurrence::Recurrence;
pub use unroll::Unrolled;
