//! Pure mathematics on integers and fractions.

pub mod arithmetic;
mod binomial;
pub mod combinatorics;
pub mod digits;
mod interval;
mod linear_recurrence;
mod polynomial;
mod primes;
mod tables;

pub use binomial::binomial;
pub use interval::Interval;
pub use linear_recurrence::{jump, next_term};
pub use primes::{Factors, Primes};
pub use tables::{Stirling, Tables};
