//! Slips of the hand: a comma too many or too few, and two terms in each other's place.

use arith::num::Term;

use super::explain::CONVINCING;
use super::{Cause, Explanation, Pair};

/// The most terms that one is cut into, as by separators of thousands.
const MOST_PARTS: usize = 8;

impl Pair<'_> {
    /// `index` and `second` are those of the first two differences.
    pub(super) fn slip(&self, index: i64, second: Option<i64>) -> Option<Explanation> {
        let left = self.sample(self.left, index, *self.indices.end());
        let right = self.sample(self.right, index, i64::MAX);
        // The cause, and how many terms it takes on each side.
        let swapped = second.and_then(|other| {
            let at = usize::try_from(other.abs_diff(index)).ok()?;
            let terms = [left.first()?.clone(), left.get(at)?.clone()];
            (right.get(at)? == &terms[0] && right[0] == terms[1]).then_some((
                Cause::Swapped { index, other, terms },
                at + 1,
                at + 1,
            ))
        });
        let split = cut(&left, &right).map(|(whole, parts)| {
            let count = parts.len();
            (Cause::Split { index, whole, parts }, 1, count)
        });
        let joined = cut(&right, &left).map(|(whole, parts)| {
            let count = parts.len();
            (Cause::Joined { index, whole, parts }, count, 1)
        });
        [swapped, split, joined].into_iter().flatten().find_map(|(cause, ours, theirs)| {
            let from = index.checked_add(ours as i64)?;
            let found = self.agreement(cause, from, theirs as i128 - ours as i128)?;
            let holds = found.differs_again.is_none() || found.agreeing >= CONVINCING as u64;
            // If the later terms agree as they stand, it is just a wrong term.
            (holds && (second.is_some() || found.agreeing == 0)).then_some(found)
        })
    }
}

/// The first term of `one`, and the first terms of `other` if their digits spell it.
fn cut(one: &[Term], other: &[Term]) -> Option<(Term, Vec<Term>)> {
    let whole = one.first()?;
    let digits = whole.to_string();
    let mut rest = digits.as_str();
    for (count, part) in (1..=MOST_PARTS).zip(other) {
        // A part such as `024` has lost its zeros in the reading.
        let (part, unpadded) = (part.to_string(), rest.trim_start_matches('0'));
        rest = if part == "0" && rest.starts_with('0') {
            unpadded
        } else {
            unpadded.strip_prefix(&part)?
        };
        if rest.is_empty() {
            return Some((whole.clone(), other[..count].to_vec()));
        }
    }
    None
}
