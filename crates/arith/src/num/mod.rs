//! Exact numbers, and the limits on their size.

mod accumulator;
mod budget;
mod counts;
mod decimal;
mod digits;
mod index;
mod int;
pub(crate) mod limbs;
mod limits;
mod literal;
mod polynomial;
mod product_sum;
mod radix;
mod ratio;
mod term;
mod transform;

pub use accumulator::Accumulator;
pub use budget::{Budget, check_bits, check_digits};
pub use counts::Counts;
pub use decimal::{BASE as LIMB_BASE, Decimal, divide_by_reciprocal};
pub use digits::{LINE_ROOM, SMALL_ROOM, put_numbered, put_small};
pub use index::ToIndex;
pub use int::{Int, product_of_words};
pub(crate) use limbs::inverse_of_odd;
pub use limits::{Limits, Unlimited};
pub(crate) use limits::{WATCHED_FROM, sure};
pub use literal::{parse_in_base, parse_literal};
pub use polynomial::polynomial_product;
pub use product_sum::ProductSum;
pub use ratio::Ratio;
pub use term::Term;
