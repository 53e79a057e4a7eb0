//! Sequences that are sets of numbers, in increasing order.

mod candidates;
mod form_values;
mod of_form;
mod search;
mod tester;
#[cfg(test)]
mod tests;

pub(super) use self::of_form::OfForm;
pub(super) use self::search::Search;
