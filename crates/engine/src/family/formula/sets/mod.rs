//! Sequences that are sets of numbers, in increasing order.

mod candidates;
mod explorer;
mod form_values;
mod membership;
mod of_form;
mod progression;
mod rising;
mod screen;
mod search;
mod tester;
#[cfg(test)]
mod tests;

pub(super) use self::of_form::OfForm;
pub(super) use self::search::Search;
pub use rising::is_rising;
