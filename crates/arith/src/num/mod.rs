//! Exact numbers, and the limits on their size.

mod accumulator;
mod budget;
mod dashu;
mod decimal;
mod digits;
mod gcd;
mod index;
mod int;
mod literal;
mod polynomial;
mod product_sum;
mod ratio;
mod term;

pub use accumulator::Accumulator;
pub use budget::{Budget, check_bits, check_digits};
pub(crate) use dashu::{from_dashu, to_dashu};
pub use decimal::{BASE as LIMB_BASE, Decimal, divide_by_reciprocal};
pub use digits::{Counter, SMALL_ROOM, put_small};
pub use index::ToIndex;
pub use int::Int;
pub use literal::{parse_in_base, parse_literal};
pub use polynomial::polynomial_product;
pub use product_sum::ProductSum;
pub use ratio::Ratio;
pub use term::Term;
