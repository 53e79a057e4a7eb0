//! Runs the text of a guess.

use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Int, Term};
use engine::family::standalone;
use terms::sequence::{Reader, Settings};

use super::{Candidate, Guess};

/// A guess has to give so many integers after the last term.
const FURTHER_TERMS: u64 = 100;

/// The time for checking one statement on all the terms.
const TIME_TO_CHECK: Duration = Duration::from_secs(30);

pub(super) struct Checker<'a> {
    pub offset: i64,
    pub terms: &'a [Term],
    pub settings: &'a Settings,
    /// The kinds for which the time ran out.
    pub unchecked: Vec<String>,
}

pub(super) struct Checked {
    pub guess: Guess,
    /// How it goes on after the last term.
    further: Vec<Term>,
}

impl Checked {
    pub fn agrees_with(&self, other: &Self) -> bool {
        agree(&self.further, &other.further)
    }
}

fn agree(a: &[Term], b: &[Term]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

impl Checker<'_> {
    /// Keeps those statements of the candidate that give all the terms, and go on as its first does.
    pub fn check(&mut self, candidate: Candidate) -> Option<Checked> {
        let Candidate { kind, statements, cost, .. } = candidate;
        let (mut holding, mut known) = (Vec::new(), Vec::new());
        for forms in statements {
            for form in forms {
                match self.continuation(&form) {
                    Ok(Some(further)) if agree(&known, &further) => {
                        holding.push(form);
                        known = further;
                    }
                    Ok(_) => continue,
                    Err(_) => self.unchecked.push(kind.clone()),
                }
                break;
            }
        }
        let spare = self.terms.len().checked_sub(cost).filter(|_| !holding.is_empty())?;
        Some(Checked { guess: Guess { kind, statements: holding, spare }, further: known })
    }

    /// The further terms of a statement that gives all the terms. One that cannot be evaluated is not
    /// confirmed, and so is no guess. The result is an error only if the time ran out.
    fn continuation(&self, statement: &str) -> Result<Option<Vec<Term>>> {
        let (Self { offset, terms, .. }, settings) = (self, self.settings.within(TIME_TO_CHECK));
        let check = || {
            let count = if runs_out(terms) { 0 } else { FURTHER_TERMS };
            let last = offset.saturating_add_unsigned(terms.len() as u64 - 1 + count);
            let mut reader =
                Reader::open(&standalone(statement, *offset)?, *offset..=last, settings)?;
            for term in *terms {
                if reader.next_term()? != Some(term) {
                    return Ok(None);
                }
            }
            let mut further = Vec::new();
            for term in reader {
                match term {
                    Ok(term) => further.push(term),
                    // A limit of seqgen says nothing against the guess.
                    Err(error) if error.is_limit() && !error.is_out_of_time() => break,
                    Err(error) => return Err(error),
                }
            }
            Ok(Some(further))
        };
        check().or_else(|error: Error| if error.is_out_of_time() { Err(error) } else { Ok(None) })
    }
}

/// Whether each term is smaller than the last. Such a sequence is finite, whatever its formula.
fn runs_out(terms: &[Term]) -> bool {
    terms.array_windows().all(|[a, b]| Int::from(b).abs() < Int::from(a).abs())
}
