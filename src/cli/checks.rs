//! A definition's `checks` are endless and often slow, so only their first terms are witnesses,
//! unless the user asks `diff` for more.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arith::error::Result;
use terms::compare::{Role, Witness};
use terms::format::SOFT_MAX_DIGITS;
use terms::sequence::{Indices, Listed, Settings};
use workbench::catalog::Witnesses;
use workbench::run::{self, Extent, Stop};

use super::watch;

const MOST_TERMS: u64 = 100;
const PATIENCE: Duration = Duration::from_secs(1);

/// Replaces each check by its first terms, up to the end of `wanted`.
pub fn sample(witnesses: &mut Witnesses, wanted: &Indices, settings: Settings) {
    sample_up_to(MOST_TERMS, witnesses, wanted, settings);
}

pub fn sample_up_to(most: u64, witnesses: &mut Witnesses, wanted: &Indices, settings: Settings) {
    for witness in std::mem::take(&mut witnesses.found) {
        match witness.role {
            Role::Check => match first_terms(most, &witness, wanted, settings.clone()) {
                Ok(Some(terms)) => {
                    witnesses.found.push(Witness { sequence: Arc::new(terms), ..witness })
                }
                Ok(None) => {}
                Err(error) => witnesses.unreadable.push(error.within(&witness.name)),
            },
            _ => witnesses.found.push(witness),
        }
    }
}

/// `None` if none of them is wanted.
fn first_terms(
    most: u64,
    check: &Witness,
    wanted: &Indices,
    settings: Settings,
) -> Result<Option<Listed>> {
    let (shape, mut terms) = (check.sequence.shape(), Vec::new());
    if shape.position(*wanted.start()).is_some_and(|position| position >= most) {
        return Ok(None);
    }
    let (to, max_digits) = (Some(*wanted.end()), Some(SOFT_MAX_DIGITS));
    // The run itself is to have most of a short time limit.
    let patience = watch::time_left().map_or(PATIENCE, |left| PATIENCE.min(left / 10));
    let extent =
        Extent { to, terms: Some(most), max_digits, patience: Some(patience), ..Extent::default() };
    let started = Instant::now();
    let outcome = run::drive(
        &*check.sequence,
        &extent,
        Settings { progress: None, ..settings },
        |_, batch| {
            terms.extend_from_slice(batch);
            Ok(())
        },
    );
    match outcome {
        Ok(outcome) if outcome.stop == Stop::Ended => {
            Ok(Some(Listed::new(shape, terms)?.complete()))
        }
        Err(_) if terms.is_empty() && started.elapsed() >= patience && patience < PATIENCE => {
            Ok(None)
        }
        Err(error) if terms.is_empty() || !error.is_limit() => Err(error),
        _ => Listed::new(shape, terms).map(Some),
    }
}
