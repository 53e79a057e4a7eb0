//! Sequences that are sets of numbers, in increasing order.

mod candidates;
mod form_values;
mod of_form;
mod search;
#[cfg(test)]
mod tests;
mod tester;

pub(super) use self::of_form::OfForm;
pub(super) use self::search::Search;
