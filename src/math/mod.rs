//! Pure mathematics on big integers.

mod binomial;
mod linear_recurrence;

pub use binomial::binomial;
pub use linear_recurrence::{jump, next_term};
