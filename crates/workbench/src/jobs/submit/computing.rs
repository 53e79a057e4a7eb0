//! The terms of a submission: from the offset on, within the limit on digits, and in whole rows.

use std::time::Duration;

use arith::context::Interruption;
use arith::error::{Error, Result};
use terms::format::{FEWEST_IN_DATA, SOFT_MAX_DIGITS};
use terms::sequence::Length;

use crate::catalog::Subject;
use crate::jobs::Workbench;
use crate::jobs::stop::PROBABLE_PRIMES;
use crate::run::{self, Extent, Outcome, Spool, Spooled, Stop};

/// Checking and writing get this much before a deadline, and a hundredth of the time; but no more
/// than a third of it.
const TIME_TO_FINISH: Duration = Duration::from_secs(3);

impl Workbench<'_> {
    /// Also returns whether the deadline cut them short.
    pub(super) fn terms_to_submit(
        &self,
        subject: &Subject,
        given: &Extent,
    ) -> Result<(Spooled, bool)> {
        let (sequence, shape) = (&*subject.sequence, subject.sequence.shape());
        subject.check_rows(given)?;
        let mut extent = subject.extent_or(given, |extent| extent.usual_submission(sequence));
        if extent.from.is_some_and(|from| from != shape.offset) {
            return Err(Error::new(
                "a b-file starts at the offset, so --from and --at do not apply",
            )
            .with_help("--renumber K numbers the terms from K"));
        }
        extent.max_digits.get_or_insert(SOFT_MAX_DIGITS);
        let (spool, outcome) = self.spool_in_time(subject, &extent)?;
        let is_cut_short = outcome.stop == Stop::Time;
        if !is_cut_short {
            self.explain_stop(sequence, &outcome);
        } else if outcome.rests_on_probable_primes {
            self.note(PROBABLE_PRIMES);
        }
        let is_complete = match sequence.length() {
            Length::Complete(count) => count == outcome.count(),
            length => length == Length::MayEnd && outcome.stop == Stop::Ended,
        };
        let (last, mut count) = (*outcome.indices.end(), outcome.count());
        if let Some(whole) = shape.last_whole_row(last).filter(|&end| end < last && !is_complete) {
            self.note(format!("the last row is not whole, so the b-file ends at a({whole})"));
            count -= last.abs_diff(whole);
        }
        if count < FEWEST_IN_DATA {
            let why = format!(
                "the OEIS takes no fewer than {FEWEST_IN_DATA} terms, and there are {count}"
            );
            return Err(if is_cut_short { self.give_up(&why) } else { Error::new(why) });
        }
        let mut spooled = spool.finish(count)?;
        if let Some(position) = spooled.landmarks.overlong {
            self.warn_of_long_term(shape.number(position));
        }
        if is_complete {
            spooled.terms = spooled.terms.complete();
        }
        Ok((spooled, is_cut_short))
    }

    fn spool_in_time(&self, subject: &Subject, extent: &Extent) -> Result<(Spool, Outcome)> {
        let Some(left) = self.time_left() else {
            let (sequence, mut spool) = (&*subject.sequence, Spool::new(subject.sequence.shape()));
            let outcome = run::drive(sequence, extent, self.settings(), |_, it| spool.extend(it))?;
            return Ok((spool, outcome));
        };
        let time = left - (left / 3).min(TIME_TO_FINISH + left / 100);
        run::spool_within(subject.sequence.clone(), extent, self.settings(), time)?
            .ok_or_else(|| self.give_up("no term was found in time"))
    }

    /// Ends the job as the deadline would, without waiting for it.
    fn give_up(&self, why: &str) -> Error {
        self.note(format!("nothing was written: {why}"));
        self.context().interrupt(Interruption::TimeLimit);
        self.context().check().map_or_else(Error::from, |()| Error::out_of_time())
    }
}
