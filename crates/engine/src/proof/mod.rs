//! Writes what a claim says of large n in terms of sequences whose recurrences can be derived.
//!
//! Floors, remainders and cases are settled by splitting n into residue classes. On one of them, with
//! n = modulus*m + residue, an expression is a [`Combination`] of *parts*: sections such as f(2*m + 1)
//! of a few families f, each with a rule.
//!
//! | module | its job |
//! |---|---|
//! | `reader` | formulas, and the rules of functions |
//! | `eventually` | floors, remainders and conditions, as they are from some m on |
//! | `families` | the sequences that have a recurrence outright |
//! | `parts` | the sections of families, and their rules |

mod eventually;
mod families;
mod parts;
mod reader;

use arith::algebra::{Combination, Declined, DifferentialEquation, Effort, Polynomial, Rule};
use terms::sequence::Settings;

use self::reader::Reader;
use crate::family::Formula;

/// The most residue classes.
const LARGEST_MODULUS: i64 = 1000;

/// One residue class.
pub struct Case {
    /// The modulus and the residue.
    pub class: [i64; 2],
    pub parts: Vec<Part>,
    /// From m = `from` on, the difference is `top` over `bottom`, which has no root there.
    pub top: Combination,
    pub bottom: Polynomial,
    pub from: i64,
}

/// The terms of a family at slope*m + offset.
pub struct Part {
    pub family: Description,
    pub index: [i64; 2],
    pub rule: Rule,
}

#[derive(Clone)]
pub struct Description {
    /// `a` for the sequence itself.
    pub name: String,
    /// What its n-th term is.
    pub meaning: String,
    pub reason: Reason,
}

/// Why a family has its rules.
#[derive(Clone)]
pub enum Reason {
    Definition,
    Ratio,
    Telescoping,
    Lagrange,
    Automaton,
    /// Of its generating function, and whether that is exponential.
    Equation(DifferentialEquation, bool),
}

/// What is compared with 0.
#[derive(Clone, Copy)]
pub enum Difference<'a> {
    /// The sequence itself.
    Sequence,
    /// This formula, wherever one of its rules applies.
    Of(&'a Formula),
    /// This formula less the sequence, likewise.
    From(&'a Formula),
}

/// A case for each residue class, or else the reason in words. Where the formula says nothing of large
/// n, the difference is 0.
pub fn cases(
    sequence: &Formula,
    difference: Difference<'_>,
    settings: &Settings,
    effort: &Effort,
) -> Result<Vec<Case>, String> {
    let mut reader = Reader::new(sequence, settings, effort);
    let (mut modulus, mut all) = (1, Vec::new());
    while let residue = all.len() as i64
        && residue < modulus
    {
        match (reader.case(difference, [modulus, residue]), reader.finer.take()) {
            (Ok(case), _) => all.push(case),
            (Err(Declined::Costly), _) => return Err("the derivation takes too long".into()),
            (_, Some(times)) if times <= LARGEST_MODULUS / modulus => {
                (modulus, all) = (modulus * times, Vec::new());
            }
            _ => {
                let obstacle = reader.obstacle.take().unwrap_or_else(|| "this statement".into());
                return Err(format!("no recurrence can be derived for {obstacle}"));
            }
        }
    }
    Ok(all)
}
