//! A definition's `checks` are endless and often slow, so only their first terms serve as witnesses.

use std::sync::Arc;
use std::time::Duration;

use arith::error::Result;
use terms::compare::{Role, Witness};
use terms::format::SOFT_MAX_DIGITS;
use terms::sequence::{Indices, Listed, Settings};

use super::Workbench;
use crate::catalog::Witnesses;
use crate::run::{self, Extent, Spool, Stop};

/// How many terms of a check are compared, unless the job has a reason for more.
pub(super) const USUAL_TERMS: u64 = 100;

const TIME_FOR_A_CHECK: Duration = Duration::from_secs(1);

impl Workbench<'_> {
    /// Replaces each check by its first terms: at most `most`, and none past the end of `wanted`.
    pub(super) fn sample_checks(&self, witnesses: &mut Witnesses, most: u64, wanted: &Indices) {
        for witness in std::mem::take(&mut witnesses.found) {
            if witness.role != Role::Check {
                witnesses.found.push(witness);
                continue;
            }
            match self.sample_check(&witness, most, wanted) {
                Ok(Some(terms)) => {
                    witnesses.found.push(Witness { sequence: Arc::new(terms), ..witness })
                }
                Ok(None) => {}
                Err(error) => witnesses.unreadable.push(error.within(&witness.name)),
            }
        }
    }

    /// `None` if none of its first terms is wanted, or if the deadline leaves no time for one.
    fn sample_check(&self, check: &Witness, most: u64, wanted: &Indices) -> Result<Option<Listed>> {
        let shape = check.sequence.shape();
        if shape.position(*wanted.start()).is_some_and(|position| position >= most) {
            return Ok(None);
        }
        // The run itself is to have most of a short time limit.
        let time =
            self.time_left().map_or(TIME_FOR_A_CHECK, |left| TIME_FOR_A_CHECK.min(left / 10));
        let extent = Extent {
            to: Some(*wanted.end()),
            terms: Some(most),
            max_digits: Some(SOFT_MAX_DIGITS),
            max_time: Some(time),
            ..Extent::default()
        };
        let unwatched = Settings { progress: None, ..self.settings().clone() };
        let context = self.context();
        let started = context.now();
        let mut spool = Spool::new(shape);
        let outcome =
            run::drive(&*check.sequence, &extent, &unwatched, |_, batch| spool.extend(batch));
        let count = spool.count();
        let is_hurried = time < TIME_FOR_A_CHECK && context.since(started) >= time;
        match outcome {
            Ok(outcome) if outcome.stop == Stop::Ended => {
                Ok(Some(spool.finish(count)?.terms.complete()))
            }
            Err(_) if count == 0 && is_hurried => {
                self.note(format!("{} is too slow for --time-limit, and is left out", check.name));
                Ok(None)
            }
            Err(error) if count == 0 || !error.is_limit() => Err(error),
            _ => Ok(Some(spool.finish(count)?.terms)),
        }
    }
}
