//! Rules out candidates without testing them, where the condition says that a polynomial is a prime
//! or a square.

use arith::algebra::{RationalPolynomial, WordPolynomial};
use arith::num::Ratio;

use crate::plan::{Presieve, polynomial_at};
use crate::statement::{Condition, Expr, Property};

pub(super) enum Screen {
    Primes(Presieve),
    /// slope*k + shift has to be a square, so k leaps from one square to the next.
    Squares {
        slope: i128,
        shift: i128,
    },
}

impl Screen {
    /// For candidates that are the values of this polynomial. With it comes what is left of the
    /// condition where the screen is a proof.
    pub fn of(condition: &Condition, candidate: &RationalPolynomial) -> Option<(Self, Condition)> {
        let (mut primes, mut rest) = (Vec::new(), Vec::new());
        // Skipping a candidate for a later claim would hide the error of an earlier one.
        let mut claims = condition.conjuncts().into_iter().peekable();
        while let Some(claim) = claims.next_if(|claim| cannot_fail(claim, candidate)) {
            if let Some(square) = square_in(claim, candidate)
                && let [shift, slope] = square.coefficients[..]
                && slope > 0
            {
                let screen = Self::Squares { slope: slope.into(), shift: shift.into() };
                return Some((screen, condition.clone()));
            }
            let prime = match claim {
                Condition::Is(Property::Prime, values) => polynomial_at(&values[0], candidate),
                _ => None,
            };
            let prime = prime.as_ref().and_then(WordPolynomial::of).filter(WordPolynomial::grows);
            rest.extend((!prime.as_ref().is_some_and(Presieve::can_prove)).then_some(claim));
            primes.extend(prime);
        }
        let rest = Condition::all(rest.into_iter().chain(claims).cloned().collect());
        (!primes.is_empty()).then(|| (Self::Primes(Presieve::new(primes)), rest))
    }

    /// How many of the `count` arguments from this one on are ruled out, before one that may not be.
    #[inline]
    pub fn skip(&mut self, argument: i64, count: u64) -> u64 {
        match *self {
            Self::Primes(ref mut presieve) => presieve.skip(argument, count),
            Self::Squares { slope, shift } => {
                let value = slope * i128::from(argument) + shift;
                let root = if value > 0 { (value - 1).isqrt() + 1 } else { 0 };
                ((root * root - value + slope - 1) / slope).min(count.into()) as u64
            }
        }
    }

    /// Whether it has proved a part of the condition at the last argument that was not skipped.
    #[inline]
    pub fn is_proof(&self) -> bool {
        matches!(self, Self::Primes(presieve) if presieve.is_proof())
    }
}

/// A polynomial with integer coefficients that is a square wherever the claim holds.
fn square_in(claim: &Condition, candidate: &RationalPolynomial) -> Option<WordPolynomial> {
    let Condition::Is(property, values) = claim else { return None };
    let value = polynomial_at(&values[0], candidate)?;
    let square = match property {
        Property::Square => value,
        Property::Triangular => value.scaled(&Ratio::whole(8)).plus(&RationalPolynomial::whole(1)),
        _ => return None,
    };
    WordPolynomial::of(&square.scaled(&(square.denominator() * square.denominator()).into()))
}

fn cannot_fail(claim: &Condition, candidate: &RationalPolynomial) -> bool {
    use Property::{Composite, Cube, Even, Integer, Odd, Prime, Square, Triangular};
    let has_value = |expr: &Expr| polynomial_at(expr, candidate).is_some();
    match claim {
        Condition::Is(
            Prime | Composite | Even | Odd | Integer | Square | Cube | Triangular,
            values,
        ) => values.iter().all(has_value),
        Condition::Compare(_, sides) | Condition::Divides(sides) => sides.iter().all(has_value),
        Condition::Congruent { value, residues, modulus } => {
            modulus.literal().is_some_and(|modulus| !modulus.is(0))
                && residues.iter().chain([&**value]).all(has_value)
        }
        Condition::Not(claim) => cannot_fail(claim, candidate),
        Condition::All(claims) | Condition::Any(claims) => {
            claims.iter().all(|claim| cannot_fail(claim, candidate))
        }
        _ => false,
    }
}
