//! Formulas that fit a list of terms.
//!
//! Most kinds are sought modulo a prime and lifted to the integers. A guess is written as a statement,
//! and counts only if that text, read like any other, gives every term and goes on in integers.

mod algebraic;
mod beatty;
mod checking;
mod euler;
mod evidence;
mod factorials;
mod holonomic;
mod linear;
mod multiplicative;
mod polynomial;
mod regular;
mod relation;
mod series;
mod table;

use self::checking::{Checked, Checker};
use self::evidence::Evidence;
pub use self::linear::signature;
use self::table::Triangle;
pub use crate::wording::recurrence_rule;
use arith::error::{Error, Result};
use arith::math::modular::Field;
use arith::num::{Int, Term};
use serde::Serialize;
use terms::sequence::{Settings, Shape};
use terms::text::counted;

/// A formula has to fit so many terms more than it takes to determine it.
const FEWEST_SPARE: usize = 3;

/// Terms of at most this many bits fit a formula by chance far more often.
const SMALL_BITS: u64 = 6;

/// Guesses come from this many terms, and are checked on all.
const MOST_SEARCHED: usize = 2100;

/// Enough for coefficients of 1000 digits.
const MOST_PRIMES: usize = 112;

/// A linear system up to this size is solved sooner than it is ruled out by a larger one.
const FEW_UNKNOWNS: usize = 30;

/// Of a table.
const FIRST_COLUMNS: i64 = 4;

/// For a column.
const FEWEST_SPARE_CELLS: usize = 5;

#[derive(Serialize)]
pub struct Guess {
    /// Such as "linear recurrence of order 2, signature (1,1)".
    pub kind: String,
    /// Ways to state it.
    pub statements: Vec<String>,
    /// The terms that confirm it, beyond those that determine it.
    pub spare: usize,
}

#[derive(Serialize)]
pub struct Column {
    pub k: i64,
    /// The n of its first cell.
    pub offset: i64,
    pub guess: Guess,
}

#[derive(Serialize)]
pub struct Findings {
    pub guesses: Vec<Guess>,
    /// For a table. These are statements of a column, and not of the whole sequence.
    pub columns: Vec<Column>,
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

/// The searches that follow those for polynomials and linear recurrences.
const FURTHER_SEARCHES: [Search; 8] = [
    holonomic::search,
    algebraic::search,
    factorials::search,
    series::closed_form,
    euler::search,
    multiplicative::search,
    regular::search,
    beatty::search,
];

/// The work on one list of terms.
struct Inquiry<'a> {
    data: &'a Data,
    evidence: Evidence,
    checker: Checker<'a>,
    searched: Vec<String>,
}

pub fn guess(shape: &Shape, terms: &[Term], settings: &Settings) -> Result<Findings> {
    if terms.len() <= FEWEST_SPARE {
        let count = counted(terms.len() as u64, "term");
        return Err(Error::new(format!(
            "too few terms: {count}, and even a constant takes {}",
            FEWEST_SPARE + 1
        )));
    }
    let data = Data::of(shape.offset, terms).ok_or_else(|| Error::new("no terms"))?;
    let mut inquiry = Inquiry::new(&data, terms, settings);
    let guesses = inquiry.guesses(Some(shape));
    let first_columns = (0..FIRST_COLUMNS).filter(|_| shape.has_rows());
    let columns = first_columns.filter_map(|at| column(shape, at, terms, settings)).collect();
    Ok(Findings {
        guesses,
        columns,
        searched: inquiry.searched,
        unchecked: inquiry.checker.unchecked,
    })
}

/// The first guess for a column. With so few terms, half of them have to be spare.
fn column(shape: &Shape, at: i64, terms: &[Term], settings: &Settings) -> Option<Column> {
    let k = shape.corner[1].checked_add(at)?;
    let (offset, cells) = table::column(shape, k, terms)?;
    let data = Data::of(offset, &cells).filter(|data| data.len() > FEWEST_SPARE_CELLS)?;
    let guesses = Inquiry::new(&data, &cells, settings).guesses(None);
    let guess = guesses
        .into_iter()
        .find(|guess| guess.spare >= cells.len().div_ceil(2).max(FEWEST_SPARE_CELLS))?;
    Some(Column { k, offset, guess })
}

impl<'a> Inquiry<'a> {
    fn new(data: &'a Data, terms: &'a [Term], settings: &'a Settings) -> Self {
        let checker = Checker { offset: data.offset, terms, settings, unchecked: Vec::new() };
        Self {
            data,
            evidence: Evidence::of(&data.terms, terms.len()),
            checker,
            searched: Vec::new(),
        }
    }

    /// Of guesses that go on differently, those stay that agree with the best confirmed.
    fn guesses(&mut self, shape: Option<&Shape>) -> Vec<Guess> {
        let mut found = self.run(&[polynomial::search, linear::search]);
        let plain = found.len();
        if found.iter().all(|it| 2 * it.guess.spare < self.checker.terms.len()) {
            found.extend(self.run(&FURTHER_SEARCHES));
            if found.is_empty() {
                found = self.run(&[series::differential]);
            }
            let shape = shape.filter(|shape| shape.has_rows() || found.is_empty());
            if let Some(triangle) = shape.and_then(|shape| Triangle::of(self.data, shape)) {
                self.searched.push("recurrences and Riordan forms of a triangle".into());
                found.extend(
                    [triangle.recurrence(), triangle.riordan()]
                        .map(|it| self.weigh(it?))
                        .into_iter()
                        .flatten(),
                );
            }
        }
        let Some(best) = found.iter().rev().max_by_key(|it| it.guess.spare) else {
            return Vec::new();
        };
        let mut stays = Vec::from_iter(found.iter().map(|it| it.agrees_with(best)));
        // A polynomial or a linear recurrence implies most others, which would only say it again.
        if stays[..plain].contains(&true) {
            stays.truncate(plain);
        }
        let mut guesses = Vec::<Guess>::new();
        for (Checked { mut guess, .. }, _) in found.into_iter().zip(stays).filter(|it| it.1) {
            guess.statements.retain(|text| guesses.iter().all(|it| !it.statements.contains(text)));
            guesses.extend((!guess.statements.is_empty()).then_some(guess));
        }
        guesses
    }

    fn run(&mut self, searches: &[Search]) -> Vec<Checked> {
        let attempt = |search: &Search| {
            let (candidate, bounds) = search(self.data);
            self.searched.push(bounds);
            self.weigh(candidate?)
        };
        searches.iter().filter_map(attempt).collect()
    }

    fn weigh(&mut self, candidate: Candidate) -> Option<Checked> {
        let is_confirmed = candidate.cost + FEWEST_SPARE <= self.data.len()
            && self.evidence.outweighs(candidate.size, candidate.cost);
        is_confirmed.then(|| self.checker.check(candidate))?
    }
}

impl Data {
    fn new(offset: i64, terms: Vec<Int>) -> Option<Self> {
        let field = Field::all().next()?;
        let residues = terms.iter().map(|term| field.element(term)).collect();
        Some(Self { offset, terms, field, residues })
    }

    fn of(offset: i64, terms: &[Term]) -> Option<Self> {
        Self::new(offset, terms.iter().take(MOST_SEARCHED).map(Int::from).collect())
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
