//! The linear recurrence that an entry gives only as a signature, in a link to the index.

use arith::num::Int;
use terms::sequence::Sequence;

use super::Reviewer;
use crate::guess::recurrence_rule;

/// A longer one is beyond the size of a statement.
const LONGEST_SIGNATURE: usize = 1000;

/// The published terms that have to be left to test the signature.
const FEWEST_SPARE_TERMS: usize = 2;

/// Where the rule takes over is looked for among so many terms. The caller compares all.
const TERMS_SEARCHED: usize = 3 * LONGEST_SIGNATURE;

impl Reviewer<'_> {
    /// As a statement, with the first terms that it needs. The link does not say from where on it
    /// holds; if that is late, half of the terms have to be left to show that it does.
    pub(super) fn statement_of_signature(&self) -> Option<String> {
        let signature = self.entry.signature().filter(|it| it.len() <= LONGEST_SIGNATURE)?;
        let published = self.published.terms().iter().take(TERMS_SEARCHED);
        let (terms, order) = (Vec::from_iter(published.map(Int::from)), signature.len());
        let fails_at = |at: &usize| {
            let products =
                signature.iter().zip(terms[..*at].iter().rev()).map(|(c, term)| c * term);
            products.fold(Int::ZERO, |sum, product| &sum + &product) != terms[*at]
        };
        let given = (order..terms.len()).rfind(fails_at).map_or(order, |last| last + 1);
        let spare = terms.len().checked_sub(given)?;
        if spare < FEWEST_SPARE_TERMS || given > order && spare < given {
            return None;
        }
        let index = |position: usize| self.published.shape().number(position as u64);
        let first_terms = terms[..given].iter().enumerate();
        let first_terms = first_terms.map(|(at, term)| format!("a({}) = {term}", index(at)));
        let (rule, first_terms) =
            (recurrence_rule(&signature), Vec::from_iter(first_terms).join(", "));
        Some(format!("a(n) = {rule} for n >= {}; {first_terms}.", index(given)))
    }
}
