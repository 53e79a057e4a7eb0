//! Exact numbers, and the limits on their size.

mod budget;
mod decimal;
mod digits;
mod literal;
mod term;

pub use budget::{Budget, check_bits, check_digits};
pub use digits::{Counter, WORD_ROOM, put_word};
pub use literal::parse_literal;
pub use term::Term;
