//! Polynomials over the integers, and what is built on them: rational functions, differential
//! equations, hypergeometric terms, recurrences and bounds.
//!
//! Every result is proved. Where a modular method finds one, exact arithmetic then confirms it.

mod closure;
mod differential;
mod effort;
mod extension;
mod factored;
mod hypergeometric;
mod interval;
mod multivariate;
mod polynomial;
mod rational;
mod recurrence;
mod relation;
mod unroll;
mod words;

pub use closure::{Combination, Quotient, Rule, Shifted, annihilator};
pub use differential::DifferentialEquation;
pub use effort::{Declined, Effort, OrUnfit, Result};
pub use extension::{Element, Extension};
pub use factored::Factored;
pub use hypergeometric::{Factor, Hypergeometric, HypergeometricSum, Linear};
pub use interval::Interval;
pub use multivariate::Multivariate;
pub use polynomial::Polynomial;
pub use rational::RationalPolynomial;
pub use recurrence::Recurrence;
pub use unroll::Unrolled;
pub use words::WordPolynomial;
