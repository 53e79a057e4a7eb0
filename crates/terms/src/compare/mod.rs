//! Holds two sequences against each other, index by index.

mod explain;
mod slips;
mod witness;

pub use explain::{Cause, Explanation};
pub use witness::{Role, Tally, Witness};

use crate::sequence::{Indices, Length, Part, Reader, Sequence, Settings, overlap};
use arith::error::{Error, Result};
use arith::num::Term;

pub struct Comparison {
    /// The indices that were compared; `None` if the two share none.
    pub indices: Option<Indices>,
    pub compared: u64,
    pub differences: u64,
    pub first: Option<Difference>,
    /// One cause for many differences.
    pub explanation: Option<Explanation>,
    /// The side that is finite while the other goes on, and its last index.
    pub ending: Option<(Side, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

pub struct Difference {
    pub index: i64,
    pub left: Term,
    pub right: Term,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.differences > 0 || self.explanation.is_some() || self.ending.is_some()
    }
}

#[derive(Clone)]
pub struct Pair<'a> {
    pub left: &'a dyn Sequence,
    pub right: &'a dyn Sequence,
    /// Of the left sequence; no term of it outside these is computed.
    pub indices: Indices,
    pub settings: Settings,
}

impl Pair<'_> {
    pub fn compare(&self) -> Result<Comparison> {
        let (mut compared, mut differences) = (0, 0);
        let (mut first, mut second) = (None, None);
        let ended = self.walk(i64::MIN, 0, |index, left, right| {
            compared += 1;
            if left != right {
                differences += 1;
                if first.is_none() {
                    first = Some(Difference { index, left: left.clone(), right: right.clone() });
                } else {
                    second.get_or_insert(index);
                }
            }
            true
        });
        // An interruption still leaves something to report.
        let is_interrupted = |error: &Error| {
            error.is_out_of_time() && self.settings.context().interruption().is_some()
        };
        let ended = ended.or_else(|error| {
            if is_interrupted(&error) && compared > 0 { Ok(None) } else { Err(error) }
        })?;
        let shared = self.shared(i64::MIN, 0).filter(|_| compared > 0);
        let indices = shared
            .map(|shared| *shared.start()..=shared.start().saturating_add_unsigned(compared - 1));
        let explanation = match &first {
            Some(first) => self.explain(first.index, second),
            None if compared == 0 => self.aligned_starts(),
            None => None,
        };
        Ok(Comparison {
            indices,
            compared,
            differences,
            first,
            explanation,
            ending: ended.or_else(|| self.ending()),
        })
    }

    /// Whether they differ in a way that no term shows: in where they end, or where they start.
    pub fn differ_in_range(&self) -> bool {
        self.ending().is_some()
            || self.shared(i64::MIN, 0).is_none() && self.aligned_starts().is_some()
    }

    fn ending(&self) -> Option<(Side, i64)> {
        let sides = [(Side::Left, self.left, self.right), (Side::Right, self.right, self.left)];
        sides.into_iter().find_map(|(side, one, other)| {
            let last = *one.indices().end();
            let is_passed = last < *other.indices().end().min(self.indices.end());
            let goes_on =
                || other.length() != Length::MayEnd || self.may_have_term(other, last + 1);
            (matches!(one.length(), Length::Complete(_)) && is_passed && goes_on())
                .then_some((side, last))
        })
    }

    /// A search that is stopped for lack of time shows no term, and so no mismatch.
    fn may_have_term(&self, sequence: &dyn Sequence, index: i64) -> bool {
        let reader = Reader::open(sequence, index..=index, self.settings.clone());
        let term = reader.and_then(|mut reader| reader.next().transpose());
        term.map_or_else(|error| !error.is_out_of_time(), |term| term.is_some())
    }

    /// The indices n from `from` on for which both left(n) and right(n + shift) exist.
    fn shared(&self, from: i64, shift: i128) -> Option<Indices> {
        let left = overlap(&overlap(&self.indices, &self.left.indices())?, &(from..=i64::MAX))?;
        let right = self.right.indices();
        let first = i128::from(*left.start()).max(i128::from(*right.start()) - shift);
        let last = i128::from(*left.end()).min(i128::from(*right.end()) - shift);
        (first <= last).then_some(first as i64..=last as i64)
    }

    /// Shows n, left(n) and right(n + shift) to `visit` for as long as it returns true. If one
    /// side turns out to end before the other, returns that with its last n.
    fn walk(
        &self,
        from: i64,
        shift: i128,
        mut visit: impl FnMut(i64, &Term, &Term) -> bool,
    ) -> Result<Option<(Side, i64)>> {
        let Some(indices) = self.shared(from, shift) else { return Ok(None) };
        let shifted = |index: &i64| (i128::from(*index) + shift) as i64;
        let right_indices = shifted(indices.start())..=shifted(indices.end());
        let mut left =
            Reader::watched(self.left, indices.clone(), &Part::default(), self.settings.clone())?;
        let mut right = Reader::open(self.right, right_indices, self.settings.clone())?;
        for index in indices {
            match (left.next_term()?, right.next_term()?) {
                (Some(left), Some(right)) if visit(index, left, right) => {}
                (None, Some(_)) => return Ok(Some((Side::Left, index.saturating_sub(1)))),
                (Some(_), None) => return Ok(Some((Side::Right, index.saturating_sub(1)))),
                _ => break,
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use test_support::seeded;

    use super::*;
    use crate::sequence::{Listed, Shape};

    fn compare(left: (i64, &[i64]), right: (i64, &[i64])) -> Comparison {
        let [left, right] = [left, right].map(|(offset, terms)| {
            Listed::new(Shape::list(offset), terms.iter().map(|&t| t.into()).collect()).unwrap()
        });
        let (indices, settings) = (i64::MIN..=i64::MAX, Settings::default());
        Pair { left: &left, right: &right, indices, settings }.compare().unwrap()
    }

    fn squares() -> Vec<i64> {
        (1..=100).map(|n| n * n).collect()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_gap_is_one_finding(at in 0..80usize, count in 1..15usize) {
            let (all, mut fewer) = (squares(), squares());
            fewer.drain(at..at + count);
            let (index, after) = (at as i64 + 1, (100 - at - count) as u64);
            let (count, term) = (count as u64, Term::from(all[at]));
            let missing = Cause::Missing { index, count, term: term.clone() };
            let extra = Cause::Extra { index, count, term };
            for (left, right, cause) in [(&all, &fewer, missing), (&fewer, &all, extra)] {
                let found = compare((1, left), (1, right)).explanation.unwrap();
                prop_assert_eq!((found.cause, found.agreeing, found.differs_again), (cause, after, None));
            }
        }

        #[test]
        fn another_offset_is_one_finding(offset in prop_oneof![-5..0i64, 1..200i64, Just(i64::MIN)]) {
            let found = compare((0, &squares()), (offset, &squares())).explanation.unwrap();
            prop_assert_eq!((found.cause, found.shift, found.agreeing), (Cause::Shift, offset.into(), 100));
        }

        /// In a sequence of mostly zeros, a slip is easily taken for a shift.
        #[test]
        fn wrong_terms_are_counted_and_not_explained_away(wrong in prop::collection::btree_set(0..100usize, 1..5)) {
            let mut theirs = [0; 100];
            for &at in &wrong {
                theirs[at] = 1;
            }
            theirs[0] = 7;
            let mut ours = [0; 100];
            ours[0] = 7;
            let wrong: Vec<_> = wrong.into_iter().filter(|&at| at > 0).collect();
            let found = compare((0, &ours), (0, &theirs));
            prop_assert_eq!((found.compared, found.differences), (100, wrong.len() as u64));
            prop_assert_eq!(found.first.map(|first| usize::try_from(first.index).unwrap()), wrong.first().copied());
            prop_assert!(found.explanation.is_none());
        }
    }

    #[test]
    fn a_gap_is_found_before_a_later_slip() {
        let mut theirs = squares();
        theirs.remove(4);
        theirs[60] += 1;
        let found = compare((1, &squares()), (1, &theirs)).explanation.unwrap();
        assert_eq!(found.cause, Cause::Missing { index: 5, count: 1, term: 25.into() });
        assert_eq!((found.agreeing, found.differs_again), (56, Some(62)));
    }

    #[test]
    fn a_slip_soon_after_hides_neither_a_gap_nor_a_shift() {
        let mut theirs = squares();
        theirs[14] += 1;
        let found = compare((1, &squares()), (2, &theirs)).explanation.unwrap();
        assert_eq!((found.cause, found.shift, found.differs_again), (Cause::Shift, 1, Some(15)));
        theirs.remove(4);
        let found = compare((1, &squares()), (1, &theirs)).explanation.unwrap();
        assert_eq!(found.cause, Cause::Missing { index: 5, count: 1, term: 25.into() });
    }

    #[test]
    fn a_split_a_join_and_a_swap_are_one_finding_each() {
        let cubes = Vec::from_iter((1..=30).map(|n| n * n * n));
        let terms = |terms: &[i64]| Vec::from_iter(terms.iter().map(|&term| Term::from(term)));
        let found = |left: &[i64], right: &[i64]| {
            let found = compare((1, left), (1, right)).explanation.unwrap();
            (found.cause, found.agreeing, found.differs_again)
        };
        let cuts: [(usize, &[i64]); 5] =
            [(11, &[13, 31]), (11, &[1, 3, 31]), (16, &[4, 96]), (10, &[1, 0]), (30, &[2, 7000])];
        for (n, parts) in cuts {
            let typed = [&cubes[..n - 1], parts, &cubes[n..]].concat();
            let (index, whole, after) = (n as i64, Term::from(cubes[n - 1]), 30 - n as u64);
            let split = Cause::Split { index, whole: whole.clone(), parts: terms(parts) };
            assert_eq!(found(&cubes, &typed), (split, after, None));
            let joined = Cause::Joined { index, whole, parts: terms(parts) };
            assert_eq!(found(&typed, &cubes), (joined, after, None));
        }
        for (n, m) in [(1, 2), (11, 12), (5, 9), (29, 30)] {
            let mut typed = cubes.clone();
            typed.swap(n - 1, m - 1);
            let terms = [cubes[n - 1].into(), cubes[m - 1].into()];
            let swapped = Cause::Swapped { index: n as i64, other: m as i64, terms };
            assert_eq!(found(&cubes, &typed), (swapped, 30 - m as u64, None));
        }
        assert!(compare((1, &[11, 1, 1, 1, 1]), (1, &[1, 1, 1, 1, 1])).explanation.is_none());
    }

    #[test]
    fn constant_terms_show_no_shift() {
        assert!(!compare((0, &[1, 1, 1]), (7, &[1, 1, 1])).differs());
    }

    #[test]
    fn a_later_part_with_shifted_indices_is_a_shift() {
        let found = compare((1, &squares()), (52, &squares()[50..])).explanation.unwrap();
        assert_eq!((found.cause, found.shift, found.agreeing), (Cause::Shift, 1, 50));
    }
}
