//! Sieves out the candidates of a search at which a polynomial that must be prime has a small factor.

use arith::math::primes_up_to;
use arith::num::{Int, ToIndex};
use arith::real::Number;

use super::algebraic::{Algebraic, Polynomial};
use crate::statement::{Condition, Expr, Node, Property};

const LARGEST_PRIME: usize = 600;

/// A shorter search would not repay finding the roots.
const FIRST_CANDIDATE: i64 = 20_000;

const HIGHEST_DEGREE: i64 = 64;

/// The number of candidates that are sieved at once.
const BLOCK: u64 = 1 << 14;

/// The polynomials that must be prime: each numerator with its denominator.
type Polynomials = Vec<(Polynomial, i64)>;

pub struct Presieve {
    polynomials: Polynomials,
    /// From this candidate on, each polynomial exceeds the sieving primes, and so is not one of them.
    first: i64,
    /// Primes, each with a residue of the candidate at which it divides a polynomial.
    classes: Vec<(i64, i64)>,
    /// Whether each candidate from `start` on is ruled out.
    is_out: Vec<bool>,
    start: i64,
}

/// Whether it has a value at every integer.
fn is_polynomial(expr: &Expr) -> bool {
    match &expr.node {
        Node::Number(Number::Int(_) | Number::Ratio(_)) | Node::Variable(_) => true,
        Node::Sum(terms) => terms.iter().all(|term| is_polynomial(&term.expr)),
        Node::Product(factors) => factors.iter().all(|factor| match factor.is_inverse {
            true => factor.expr.literal().is_some_and(|divisor| !divisor.is(0)),
            false => is_polynomial(&factor.expr),
        }),
        Node::Power(parts) => {
            matches!(parts[1].literal(), Some(Int::Small(1..=HIGHEST_DEGREE)))
                && is_polynomial(&parts[0])
                && Algebraic::of(expr)
                    .is_some_and(|power| power.top.keys().all(|&degree| degree <= HIGHEST_DEGREE))
        }
        _ => false,
    }
}

/// Appends the polynomials that must be prime. It stops with `None` at the first claim that might
/// fail with an error, since skipping a candidate for a later claim would hide that error.
fn gather(condition: &Condition, all: &mut Polynomials) -> Option<()> {
    match condition {
        Condition::All(claims) => claims.iter().try_for_each(|claim| gather(claim, all)),
        Condition::Is(Property::Prime, values) => {
            let Algebraic { top, bottom, .. } =
                Algebraic::of(values.first().filter(|value| is_polynomial(value))?)?;
            all.extend(top.keys().any(|&power| power > 0).then_some((top, *bottom.get(&0)?)));
            Some(())
        }
        Condition::Compare(_, sides) => sides.iter().all(is_polynomial).then_some(()),
        Condition::Not(claim) => gather(claim, &mut Vec::new()),
        _ => None,
    }
}

impl Presieve {
    pub fn of(condition: &Condition) -> Option<Self> {
        let mut polynomials = Vec::new();
        gather(condition, &mut polynomials);
        // A polynomial is at least k less the sum of its coefficients, in size.
        let first = polynomials.iter().try_fold(FIRST_CANDIDATE, |first, (top, bottom)| {
            let least = bottom.checked_abs()?.checked_mul(LARGEST_PRIME as i64)?;
            let sum = top.values().try_fold(least, |sum, c| sum.checked_add(c.checked_abs()?))?;
            Some(first.max(sum))
        })?;
        let (classes, is_out) = Default::default();
        (!polynomials.is_empty()).then_some(Self { polynomials, first, classes, is_out, start: 0 })
    }

    /// How many of the `count` candidates from this one on are ruled out, before one that is not.
    #[inline]
    pub fn skip(&mut self, candidate: i64, count: u64) -> u64 {
        if candidate <= self.first {
            return 0;
        }
        if candidate.wrapping_sub(self.start).index() >= self.is_out.len() {
            self.sieve(candidate, count.min(BLOCK).index());
        }
        let ahead = self.is_out[(candidate - self.start).index()..].iter();
        count.min(ahead.take_while(|&&is_out| is_out).count() as u64)
    }

    fn sieve(&mut self, start: i64, length: usize) {
        if self.start == 0 {
            self.find_classes();
        }
        self.start = start;
        self.is_out.clear();
        self.is_out.resize(length, false);
        for &(prime, residue) in &self.classes {
            let mut place = (residue - start).rem_euclid(prime).index();
            while let Some(is_out) = self.is_out.get_mut(place) {
                *is_out = true;
                place += prime.index();
            }
        }
    }

    fn find_classes(&mut self) {
        for prime in primes_up_to(LARGEST_PRIME).map(|prime| prime as i64) {
            for (top, _) in self.polynomials.iter().filter(|(_, bottom)| bottom % prime != 0) {
                let degrees = 0..=top.keys().next_back().map_or(0, |&degree| degree);
                let reduced = |power| top.get(&power).map_or(0, |c| c.rem_euclid(prime) as u32);
                let coefficients = Vec::from_iter(degrees.rev().map(reduced));
                let is_root = |&k: &i64| {
                    coefficients.iter().fold(0, |sum, c| (sum * k as u32 + c) % prime as u32) == 0
                };
                self.classes.extend((0..prime).filter(is_root).map(|root| (prime, root)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use arith::math::is_prime_u64;

    use super::*;
    use crate::plan::testing::formula;
    use crate::statement::Kind;

    fn presieve(condition: &str) -> Option<Presieve> {
        let formula = formula(&format!("Numbers k such that {condition}"));
        let Kind::Set { members, .. } = &formula.statement().kind else { panic!("it is no set") };
        Presieve::of(&members.condition)
    }

    /// The candidates below 60000, which is past the second block, that are not skipped.
    fn survivors(condition: &str) -> Vec<i64> {
        let mut presieve = presieve(condition).unwrap();
        Vec::from_iter((0..60_000).filter(|&k| presieve.skip(k, (60_000 - k) as u64) == 0))
    }

    #[test]
    fn it_rules_out_most_composites_and_no_prime() {
        let cases = [
            ("k^2 + 1 is prime", (|k| k * k + 1) as fn(i64) -> i64),
            ("k > 5 and (k^2 + k)/2 + 4 is prime", |k| (k * k + k) / 2 + 4),
            ("k - 30000 is prime", |k| (k - 30_000).max(0)),
        ];
        for (condition, value) in cases {
            let survivors = survivors(condition);
            let mut members = (0..60_000).filter(|&k| is_prime_u64(value(k) as u64));
            assert!(members.all(|k| survivors.binary_search(&k).is_ok()), "{condition}");
            assert!(survivors.iter().filter(|&&k| k >= 40_000).count() < 8000, "{condition}");
        }
    }

    #[test]
    fn it_is_not_used_where_a_composite_may_pass_or_an_error_may_be_hidden() {
        for condition in [
            "k^2 + 1 is not prime",
            "k^2 + 1 is prime or k is odd",
            "2^k + 1 is prime",
            "1/(k - 50000) < 1 and k^2 + 1 is prime",
        ] {
            assert!(presieve(condition).is_none(), "{condition}");
        }
    }
}
