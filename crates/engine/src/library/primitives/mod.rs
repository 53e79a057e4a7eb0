//! The records that are written in Rust. To add one, write it in the file of its group.

mod automata;
mod class_sums;
mod classes;
mod counting;
mod elementary;
mod factors;
mod integers;
mod lists;
mod of_lists;
mod properties;
mod rounding;
mod series;

pub use automata::OfAutomata;
pub use counting::Counting;
pub use elementary::Elementary;
pub use factors::OfFactors;
pub use integers::OfIntegers;
pub use lists::ListFunction;
pub use of_lists::OfLists;
pub use properties::Property;
pub use rounding::Rounding;
pub use series::OfSeries;
