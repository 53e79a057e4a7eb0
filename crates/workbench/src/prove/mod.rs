//! Decides whether a claim about a sequence holds for all n.
//!
//! The engine writes the difference of the two sides in terms of sequences that have recurrences, and
//! closure gives it one of its own. Once `check` has verified that, and has said from where it has no
//! singular index, the difference is 0 everywhere if it is so up to there.

mod argument;
mod certificate;
mod check;
mod claim;
mod derive;
mod scan;

use std::sync::Arc;
use std::time::Duration;

use arith::algebra::{Declined, Effort, Polynomial, annihilator};
use arith::error::{Error, Result};
use engine::family::{Defined, Formula, Resolver, as_formula};
use engine::proof::{self, Case, Difference};
use serde::Serialize;
use terms::format::entry::bare_formula;
use terms::sequence::{Id, Settings};

pub use self::certificate::Certificate;
use self::claim::{Form, Identity};
use self::scan::Scan;
use crate::review::own::OWN;

/// Most false claims fail among so many terms, which are tested before any algebra.
const FIRST_TERMS: i64 = 40;

/// No proof may need more terms.
const MOST_TERMS: i64 = 1_000_000;

/// Where there is no proof, a failure is sought among so many terms, and for this long.
const SOUGHT_TERMS: i64 = 10_000;
const TIME_TO_SEEK: Duration = Duration::from_secs(2);

/// For the algebra of one identity: some seconds.
const STEPS: u64 = 6_000_000_000;

pub struct Prover<'a> {
    pub sequence: Arc<dyn Defined>,
    /// A claim may call the sequence by it.
    pub id: Option<Id>,
    /// For the other sequences that a claim cites.
    pub others: &'a dyn Resolver,
    pub settings: Settings,
}

#[derive(Serialize)]
pub struct Decision {
    pub claim: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What was taken for granted in reading the claim.
    pub conventions: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Verdict {
    Proved {
        /// The first index that it speaks of.
        from: i64,
        argument: Vec<String>,
        /// One for each identity in the claim.
        certificates: Vec<Certificate>,
    },
    False {
        first_failure: i64,
    },
    Neither {
        reason: String,
        /// The last index up to which it has held.
        holds_up_to: Option<i64>,
    },
}

/// A case, with a recurrence of its difference that has passed the check.
struct Induction {
    case: Case,
    operator: Vec<Polynomial>,
    /// The m from which each difference follows from those before it.
    from: i64,
}

impl Induction {
    /// The last n that is tested, for a claim that starts at this one. It is one more than is needed,
    /// so that there is one even if the difference reduces to 0.
    fn last(&self, start: i64) -> i64 {
        let [modulus, residue] = self.case.class;
        let first = self.from.max(start.saturating_sub(residue + 1).div_euclid(modulus) + 1);
        let last = first.saturating_add(self.operator.len() as i64 - 1);
        last.saturating_mul(modulus).saturating_add(residue)
    }
}

impl Prover<'_> {
    /// An error only if the claim cannot be read, or the work is interrupted.
    pub fn decide(&self, claim: &str) -> Result<Decision> {
        let bare = bare_formula(&claim.replace("(End)", ""));
        self.decision(&bare, true).or_else(|error| match bare == claim.trim() {
            true => Err(error),
            false => self.decision(claim, true).map_err(|_| error),
        })
    }

    /// As `decide`, but it seeks no failure. `None` unless the claim is proved as it stands.
    pub fn proof(&self, claim: &str) -> Option<Decision> {
        self.decision(claim, false).ok().filter(|it| matches!(it.verdict, Verdict::Proved { .. }))
    }

    fn decision(&self, claim: &str, seeks: bool) -> Result<Decision> {
        let identities = self.identities(claim).map_err(|error| error.renaming(OWN, "a"))?;
        let mut conventions =
            Vec::from_iter(identities.iter().flat_map(|it| it.formula.conventions.clone()));
        if identities.iter().any(|it| it.form == Form::LongerSeries) {
            let convention = "the coefficients below the offset are left out";
            conventions
                .push(seeks.then(|| convention.into()).ok_or_else(|| Error::new(convention))?);
        }
        conventions.dedup();
        let verdicts = identities.iter().map(|identity| self.verdict(identity, seeks));
        let verdict = verdicts.collect::<Result<Vec<_>>>()?.into_iter().reduce(Verdict::and);
        let verdict = verdict.ok_or_else(|| Error::new("the claim says nothing of a(n)"))?;
        Ok(Decision { claim: claim.into(), verdict, conventions })
    }

    fn verdict(&self, identity: &Identity, seeks: bool) -> Result<Verdict> {
        let (sequence, offset) = (&*self.sequence, self.sequence.shape().offset);
        // A sequence that has no recurrence may be too slow even for its first terms.
        let seek = |count: i64| {
            let mut scan = Scan::new(sequence, identity, &self.settings.within(TIME_TO_SEEK))?;
            let last = offset.saturating_add(count);
            Ok::<_, Error>((seeks.then(|| scan.first_failure(last).ok()).flatten().flatten(), scan))
        };
        if let (Some(first_failure), _) = seek(FIRST_TERMS)? {
            return Ok(Verdict::False { first_failure });
        }
        let difference =
            if identity.form == Form::Difference { Difference::Of } else { Difference::From };
        let (reason, scan) = match self.inductions(difference(&identity.formula)) {
            Ok(inductions) => {
                let mut scan = Scan::new(sequence, identity, &self.settings)?;
                match settled(&mut scan, identity, &inductions, offset) {
                    Ok(verdict) => return Ok(verdict),
                    Err(error) => (error.message().into(), scan),
                }
            }
            Err(reason) => match seek(SOUGHT_TERMS)? {
                (Some(first_failure), _) => return Ok(Verdict::False { first_failure }),
                (None, scan) => (reason, scan),
            },
        };
        self.settings.context().check()?;
        let holds_up_to = scan.start.filter(|start| *start < scan.next).map(|_| scan.next - 1);
        Ok(Verdict::Neither { reason: reason.replace(OWN, "a"), holds_up_to })
    }

    /// The definition, or else why nothing follows from it.
    fn definition(&self) -> Result<Formula, String> {
        match as_formula(&*self.sequence) {
            Some(it) if it.statement().is_conjecture => {
                Err("the definition is itself a conjecture".into())
            }
            Some(formula) => Ok(formula),
            None => Err("the sequence has no statement to start from".into()),
        }
    }

    fn inductions(&self, difference: Difference<'_>) -> Result<Vec<Induction>, String> {
        let effort = &Effort::new(STEPS, &self.settings.budget);
        let why = |unfit: &'static str| {
            move |cause| if cause == Declined::Unfit { unfit } else { "the algebra takes too long" }
        };
        let induction = |case: Case| {
            let rules = Vec::from_iter(case.parts.iter().map(|it| it.rule.clone()));
            let operator = annihilator(&case.top, &rules, effort);
            let operator = operator.map_err(why("the rules give no short linear recurrence"))?;
            let from = check::holds_from(&case, &operator, effort);
            let from = from.map_err(why("the certificate did not pass the check"))?;
            Ok(Induction { case, operator, from })
        };
        let cases = proof::cases(&self.definition()?, difference, &self.settings, effort)?;
        cases.into_iter().map(induction).collect()
    }
}

/// Tests the indices that the inductions start from.
fn settled(
    scan: &mut Scan<'_>,
    identity: &Identity,
    inductions: &[Induction],
    offset: i64,
) -> Result<Verdict> {
    loop {
        // The start of an open claim shows only as it is tested.
        let start =
            scan.start.unwrap_or(if identity.waits_after.is_some() { scan.next } else { offset });
        let last = inductions.iter().map(|it| it.last(start)).fold(start, i64::max);
        if scan.next > last {
            let from = scan
                .start
                .ok_or_else(|| Error::new("the claim speaks of no index of the sequence"))?;
            let checked = [from, scan.next - 1];
            let certificates = vec![Certificate::of(inductions, checked)];
            let argument = match identity.form {
                Form::Given => vec!["The given terms are right, by computation.".into()],
                _ => argument::of(inductions, checked),
            };
            return Ok(Verdict::Proved { from, argument, certificates });
        }
        let is_near = last.saturating_sub(offset) < MOST_TERMS;
        let reach = if is_near { last } else { offset.saturating_add(SOUGHT_TERMS) };
        if let Some(first_failure) = scan.first_failure(reach)? {
            return Ok(Verdict::False { first_failure });
        }
        if !is_near {
            return Err(Error::new(format!("a proof would take all terms up to n = {last}")));
        }
    }
}

impl Verdict {
    /// Of two identities together.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::False { first_failure: a }, Self::False { first_failure: b }) => {
                Self::False { first_failure: a.min(b) }
            }
            (failed @ Self::False { .. }, _) | (_, failed @ Self::False { .. }) => failed,
            (open @ Self::Neither { .. }, _) | (_, open @ Self::Neither { .. }) => open,
            (
                Self::Proved { from, mut argument, mut certificates },
                Self::Proved { from: other, argument: more, certificates: others },
            ) => {
                argument.extend(more);
                certificates.extend(others);
                Self::Proved { from: from.min(other), argument, certificates }
            }
        }
    }
}
