//! Says why a run stopped, where that is not simply what was asked for, and what its terms rest on.

use terms::format::SOFT_MAX_DIGITS;
use terms::sequence::{Length, Sequence};
use terms::text::counted;

use super::{Notice, Workbench};
use crate::catalog::{Origin, Subject};
use crate::run::{Outcome, Stop};

pub const PROBABLE_PRIMES: &str =
    "some terms rest on probable primes: numbers above 2^64 that pass the BPSW test";

pub(super) fn notices(sequence: &dyn Sequence, outcome: &Outcome) -> Vec<Notice> {
    let (last, next) = (*outcome.indices.end(), i128::from(*outcome.indices.end()) + 1);
    let cause = match (outcome.stop, sequence.length()) {
        (Stop::Ended, Length::Known(_)) => {
            Some(Notice::Warning(format!("the terms that were given end at a({last})")))
        }
        (Stop::Ended, _) => {
            let count = counted(last.abs_diff(sequence.shape().offset).saturating_add(1), "term");
            Some(Notice::Note(format!("the sequence ends at a({last}), after {count}")))
        }
        (Stop::Time, _) => Some(Notice::Note(format!(
            "stopped at a({last}), because a({next}) is slow; --terms asks for more"
        ))),
        (Stop::Digits { limit }, _) => Some(Notice::Note(format!(
            "stopped at a({last}), because a({next}) has more than {}",
            counted(limit, "digit")
        ))),
        (Stop::Value, _) => outcome.fell_at.map(|index| {
            Notice::Warning(format!(
                "the terms fall at a({index}), so some after a({next}) may be within --max-value too"
            ))
        }),
        (Stop::Reached | Stop::Width, _) => None,
    };
    let probable = outcome.rests_on_probable_primes.then(|| Notice::Note(PROBABLE_PRIMES.into()));
    probable.into_iter().chain(cause).collect()
}

impl Subject {
    /// For whoever has gone through all its terms, if those are only the published ones.
    pub fn end_of_published(&self) -> Option<Notice> {
        let is_cut = matches!(self.sequence.length(), Length::Known(_));
        (is_cut && matches!(self.origin, Origin::Published(_))).then(|| {
            let (label, last) = (self.label(), *self.sequence.indices().end());
            Notice::Warning(format!(
                "the published terms of {label} end at a({last}), but it may go on"
            ))
        })
    }
}

impl Workbench<'_> {
    pub(super) fn explain_stop(&self, sequence: &dyn Sequence, outcome: &Outcome) {
        notices(sequence, outcome).into_iter().for_each(|notice| self.observer.notice(notice));
    }

    pub(super) fn warn_of_long_term(&self, index: i128) {
        self.warn(format!(
            "a({index}) is the first term past the {SOFT_MAX_DIGITS} digits that the OEIS asks for"
        ));
    }
}
