//! Looks for one cause behind many differences: shifted indices, terms missing or extra, or a slip.

use arith::num::Term;
use serde::Serialize;

use super::Pair;
use crate::sequence::{Reader, Sequence};

/// The longest run of missing or extra terms that is recognised.
const MAX_GAP: usize = 32;

/// The number of terms that must agree after a gap or a shift, unless one side ends sooner.
pub(super) const CONVINCING: usize = 8;

#[derive(Clone, Debug, Serialize)]
#[serde(into = "FlatExplanation")]
pub struct Explanation {
    pub cause: Cause,
    /// After the cause, left(n) = right(n + shift).
    pub shift: i128,
    /// For how many terms that holds.
    pub agreeing: u64,
    /// The n at which it stops holding, if there is one.
    pub differs_again: Option<i64>,
}

/// `term` is the first of the `count` terms from `index` on.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Shift,
    /// Terms of the left side that the right one lacks.
    Missing {
        index: i64,
        count: u64,
        term: Term,
    },
    /// Terms of the right side that the left one lacks.
    Extra {
        index: i64,
        count: u64,
        term: Term,
    },
    /// One term of the left side is several on the right.
    Split {
        index: i64,
        whole: Term,
        parts: Vec<Term>,
    },
    /// Several terms of the left side are one on the right.
    Joined {
        index: i64,
        whole: Term,
        parts: Vec<Term>,
    },
    /// The left side has these terms at the two indices, and the right one has them reversed.
    Swapped {
        index: i64,
        other: i64,
        terms: [Term; 2],
    },
}

/// In JSON, every kind of explanation has the same keys.
#[derive(Serialize)]
struct FlatExplanation {
    agreeing: u64,
    count: Option<u64>,
    differs_again: Option<i64>,
    index: Option<i64>,
    kind: &'static str,
    shift: Option<i64>,
}

impl From<Explanation> for FlatExplanation {
    fn from(Explanation { cause, shift, agreeing, differs_again }: Explanation) -> Self {
        let (kind, index, count) = match cause {
            Cause::Shift => ("shift", None, None),
            Cause::Missing { index, count, .. } => ("missing", Some(index), Some(count)),
            Cause::Extra { index, count, .. } => ("extra", Some(index), Some(count)),
            Cause::Split { index, parts, .. } => ("split", Some(index), Some(parts.len() as u64)),
            Cause::Joined { index, parts, .. } => ("joined", Some(index), Some(parts.len() as u64)),
            Cause::Swapped { index, .. } => ("swapped", Some(index), Some(2)),
        };
        Self { agreeing, count, differs_again, index, kind, shift: shift.try_into().ok() }
    }
}

impl Pair<'_> {
    /// `first` and `second` are the indices of the first two differences.
    pub(super) fn explain(&self, first: i64, second: Option<i64>) -> Option<Explanation> {
        self.aligned_starts()
            .or_else(|| self.gap(first, second?))
            .or_else(|| self.slip(first, second))
    }

    /// Whether the two are the same terms under different offsets.
    pub(super) fn aligned_starts(&self) -> Option<Explanation> {
        let offset = |sequence: &dyn Sequence| i128::from(sequence.shape().offset);
        self.whole_shift(offset(self.right) - offset(self.left))
    }

    fn whole_shift(&self, shift: i128) -> Option<Explanation> {
        let (ours, theirs) = (self.left.shape().offset, self.right.shape().offset);
        if ours == theirs || !varies(&self.sample(self.right, theirs, i64::MAX)) {
            return None;
        }
        let found = self.agreement(Cause::Shift, i64::MIN, shift)?;
        let needed = if found.differs_again.is_some() { CONVINCING as u64 } else { 3 };
        (found.agreeing >= needed).then_some(found)
    }

    fn gap(&self, index: i64, second_difference: i64) -> Option<Explanation> {
        let left = self.sample(self.left, index, *self.indices.end());
        let right = self.sample(self.right, index, i64::MAX);
        let resumes = |longer: &[Term], count: usize, other: &[Term]| {
            count < longer.len()
                && longer[count..].iter().zip(other).take(CONVINCING).all(|(a, b)| a == b)
        };
        let term = |sample: &[Term]| sample[0].clone();
        let missing = |count: usize| {
            let cause = Cause::Missing { index, count: count as u64, term: term(&left) };
            self.agreement(cause, index + count as i64, -(count as i128))
        };
        let extra = |count: usize| {
            let cause = Cause::Extra { index, count: count as u64, term: term(&right) };
            self.agreement(cause, index, count as i128)
        };
        // A gap that leaves the second difference unexplained is just a wrong term.
        let explains = |found: &Explanation| {
            let reaches = |again| i128::from(again) + found.shift.min(0) > second_difference.into();
            i128::from(found.agreeing) > found.shift.abs().min(2)
                && found.differs_again.is_none_or(reaches)
        };
        let mut trials = (1..=MAX_GAP).filter(|_| varies(&left)).flat_map(|count| {
            let missing = resumes(&left, count, &right).then(|| missing(count));
            [missing, resumes(&right, count, &left).then(|| extra(count))]
        });
        let found = trials.find_map(|trial| trial.flatten().filter(explains))?;
        self.whole_shift(found.shift).or(Some(found))
    }

    /// `None` if a term cannot be computed: an explanation is optional, and must not fail a run.
    pub(super) fn agreement(&self, cause: Cause, from: i64, shift: i128) -> Option<Explanation> {
        let mut found = Explanation { cause, shift, agreeing: 0, differs_again: None };
        let walked = self.walk(from, shift, |index, left, right| {
            found.agreeing += u64::from(left == right);
            found.differs_again = (left != right).then_some(index);
            left == right
        });
        walked.ok().map(|_| found)
    }

    pub(super) fn sample(&self, sequence: &dyn Sequence, first: i64, last: i64) -> Vec<Term> {
        let reader = Reader::open(sequence, first..=last, self.settings.clone());
        reader.into_iter().flatten().take(MAX_GAP + CONVINCING).map_while(Result::ok).collect()
    }
}

/// In a constant stretch every shift agrees, and shows nothing.
fn varies(sample: &[Term]) -> bool {
    sample.windows(2).any(|pair| pair[0] != pair[1])
}
