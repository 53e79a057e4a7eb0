//! Formulas that fit a list of terms.
//!
//! Each kind is sought modulo a prime, lifted to the integers, and written as a statement. It
//! counts only if that text, read like any other, gives every term and goes on in integers.

mod algebraic;
mod evidence;
mod holonomic;
mod linear;
mod polynomial;

use std::time::Duration;

use self::evidence::Evidence;
pub use self::linear::signature;
pub use crate::wording::recurrence_rule;
use arith::error::{Error, Result};
use arith::math::modular::Field;
use arith::num::{Int, Term};
use engine::family::standalone;
use serde::Serialize;
use terms::sequence::{Reader, Settings, Shape};
use terms::text::counted;

/// A formula has to fit so many terms more than it takes to determine it.
const FEWEST_SPARE: usize = 3;

/// Terms of at most this many bits fit a formula by chance far more often.
const SMALL_BITS: u64 = 6;

/// Guesses come from this many terms, and are checked on all.
const MOST_SEARCHED: usize = 2100;

/// Enough for coefficients of 1000 digits.
const MOST_PRIMES: usize = 112;

/// A guess has to give so many integers after the last term.
const FURTHER_TERMS: u64 = 100;

/// The time for checking one statement on all the terms.
const TIME_TO_CHECK: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub struct Guess {
    /// Such as "linear recurrence of order 2, signature (1,1)".
    pub kind: String,
    /// Ways to state it.
    pub statements: Vec<String>,
    /// The terms that confirm it, beyond those that determine it.
    pub spare: usize,
}

#[derive(Default, Serialize)]
pub struct Findings {
    pub guesses: Vec<Guess>,
    /// The bounds of each search that was made.
    pub searched: Vec<String>,
    /// The kinds that seemed to fit, and could not be checked on all terms in time.
    pub unchecked: Vec<String>,
}

/// The terms that guesses come from.
struct Data {
    offset: i64,
    terms: Vec<Int>,
    field: Field,
    residues: Vec<u64>,
}

/// A search's result, before it is checked.
struct Candidate {
    kind: String,
    /// Each statement in the forms to try, of which the first that holds is taken.
    statements: Vec<Vec<String>>,
    /// How many terms it takes to determine it.
    cost: usize,
    /// How many numbers were chosen to make it fit. An irregular term counts twice.
    size: usize,
}

/// Gives its candidate, if it finds one, and its bounds in words.
type Search = fn(&Data) -> (Option<Candidate>, String);

pub fn guess(shape: &Shape, terms: &[Term], settings: &Settings) -> Result<Findings> {
    let offset = shape.offset;
    if terms.len() <= FEWEST_SPARE {
        let count = counted(terms.len() as u64, "term");
        return Err(Error::new(format!(
            "too few terms: {count}, and even a constant takes {}",
            FEWEST_SPARE + 1
        )));
    }
    let data = Data::new(offset, &terms[..terms.len().min(MOST_SEARCHED)])
        .ok_or_else(|| Error::new("no terms"))?;
    let (mut findings, evidence) = (Findings::default(), Evidence::of(&data.terms, terms.len()));
    let mut attempt = |search: Search| {
        let (candidate, bounds) = search(&data);
        findings.searched.push(bounds);
        candidate
            .filter(|candidate| evidence.outweighs(candidate.size, candidate.cost))
            .is_some_and(|candidate| findings.check(candidate, offset, terms, settings))
    };
    let is_polynomial = attempt(polynomial::search);
    let is_linear = attempt(linear::search);
    // Either of the first two implies the others, which would only say it again.
    if !is_polynomial && !is_linear {
        attempt(holonomic::search);
        attempt(algebraic::search);
    }
    Ok(findings)
}

impl Findings {
    /// Keeps those statements of the candidate that are new and give all the terms. Returns whether
    /// there are any.
    fn check(
        &mut self,
        candidate: Candidate,
        offset: i64,
        terms: &[Term],
        settings: &Settings,
    ) -> bool {
        let Candidate { kind, statements, cost, .. } = candidate;
        let mut holding = Vec::new();
        for forms in statements {
            for form in forms {
                match gives_all(&form, offset, terms, settings) {
                    Ok(false) => continue,
                    Ok(true) if self.guesses.iter().any(|it| it.statements.contains(&form)) => {}
                    Ok(true) => holding.push(form),
                    Err(_) => self.unchecked.push(kind.clone()),
                }
                break;
            }
        }
        if holding.is_empty() {
            return false;
        }
        self.guesses.push(Guess { kind, statements: holding, spare: terms.len() - cost });
        true
    }
}

/// A statement that cannot be evaluated is not confirmed, and so is no guess. The result is an error
/// only if the time ran out.
fn gives_all(statement: &str, offset: i64, terms: &[Term], settings: &Settings) -> Result<bool> {
    let settings = settings.within(TIME_TO_CHECK);
    let check = || {
        let further = if runs_out(terms) { 0 } else { FURTHER_TERMS };
        let last = offset.saturating_add_unsigned(terms.len() as u64 - 1 + further);
        let mut reader = Reader::open(&standalone(statement, offset)?, offset..=last, settings)?;
        for term in terms {
            if reader.next_term()? != Some(term) {
                return Ok(false);
            }
        }
        // A limit of seqgen says nothing against the guess.
        match reader.find_map(Result::err) {
            Some(error) if error.is_out_of_time() || !error.is_limit() => Err(error),
            _ => Ok(true),
        }
    };
    check().or_else(|error: Error| if error.is_out_of_time() { Err(error) } else { Ok(false) })
}

/// Whether each term is smaller than the last. Such a sequence is finite, whatever its formula.
fn runs_out(terms: &[Term]) -> bool {
    terms.array_windows().all(|[a, b]| Int::from(b).abs() < Int::from(a).abs())
}

impl Data {
    fn new(offset: i64, terms: &[Term]) -> Option<Self> {
        let (field, terms) = (Field::all().next()?, Vec::from_iter(terms.iter().map(Int::from)));
        let residues = terms.iter().map(|term| field.element(term)).collect();
        Some(Self { offset, terms, field, residues })
    }

    fn len(&self) -> usize {
        self.terms.len()
    }

    fn index(&self, position: usize) -> Int {
        &Int::Small(self.offset) + &position.into()
    }

    fn residues_in(&self, field: Field) -> Vec<u64> {
        self.terms.iter().map(|term| field.element(term)).collect()
    }

    /// Whether enough terms are left over after `cost` of them, of which `irregular` are exceptions.
    ///
    /// Small terms need more confirmation.
    fn confirms(&self, cost: usize, irregular: usize) -> bool {
        let are_small =
            self.terms.iter().rev().take(FEWEST_SPARE).all(|term| term.bits() <= SMALL_BITS);
        let needed = FEWEST_SPARE.max(irregular).max(if are_small { cost / 2 } else { 0 });
        self.len() >= cost + needed
    }

    /// `; a(0) = 1, a(1) = 3`, for the terms at these positions.
    fn given(&self, positions: impl IntoIterator<Item = usize>) -> String {
        let value = |at: usize| format!("a({}) = {}", self.index(at), self.terms[at]);
        let values = Vec::from_iter(positions.into_iter().map(value)).join(", ");
        if values.is_empty() { values } else { format!("; {values}") }
    }
}
