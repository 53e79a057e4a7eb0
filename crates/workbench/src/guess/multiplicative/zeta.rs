//! Products of zeta functions and L-functions, with other factors at a few small primes.
//!
//! The factors are read off the digits of a(p) in base p, divided out, and so on with a(p^2).

use arith::algebra::{Effort, Polynomial};
use arith::math::arithmetic::kronecker;
use arith::math::modular::{Field, lift};
use arith::num::{Budget, Int};

use super::{BellSeries, Formula, digits, higher_powers, prime_power, raised};
use crate::guess::{FEWEST_SPARE, MOST_PRIMES};
use crate::wording::{bracketed, fraction, multiple, power, product, quotient, sum};

/// Of the characters kronecker(D, p).
const DISCRIMINANTS: [i64; 9] = [1, -4, -3, 8, -8, 5, -7, 12, -11];

const HIGHEST_LEVEL: usize = 4;
const HIGHEST_EXPONENT: u64 = 32;
const LARGEST_EXCEPTION: i64 = 11;

/// Of an exceptional factor.
const MOST_COEFFICIENTS: usize = 3;

/// (1 - kronecker(discriminant, p)*p^degree*x^level)^(-exponent), where x is p^(-s).
#[derive(Clone)]
struct Factor {
    discriminant: i64,
    degree: usize,
    level: usize,
    exponent: i64,
}

/// A prime, with the numerator and the denominator of its further factor.
type Exception = (Int, [Polynomial; 2]);

pub(super) fn formula(all: &[BellSeries]) -> Option<Formula> {
    DISCRIMINANTS.into_iter().find_map(|discriminant| {
        let (mut rests, mut factors) = (all.to_vec(), Vec::new());
        for level in 1..=HIGHEST_LEVEL {
            let new = read(&rests, level, if level == 1 { discriminant } else { 1 })?;
            for rest in &mut rests {
                new.iter().for_each(|factor| factor.multiply(rest, -1));
            }
            factors.extend(new);
            let Some(exceptions) = exceptions(&rests) else { continue };
            let degrees =
                exceptions.iter().map(|(_, [top, bottom])| top.degree() + bottom.degree());
            let higher = factors.iter().filter(|factor| factor.level > 1).count();
            let chosen = degrees.sum::<usize>() + higher.max(level - 1);
            let is_confirmed = all[0].values.len() > level + 1
                && higher_powers(all) + exceptions.len() >= chosen + FEWEST_SPARE
                && all.len()
                    >= exceptions.len() + usize::from(discriminant != 1) * 3 + FEWEST_SPARE;
            if is_confirmed {
                return written(&factors, &exceptions, factors.len() + exceptions.len() + chosen);
            }
        }
        None
    })
}

/// The factors that account for the coefficients of x^level at the largest primes that have one.
fn read(all: &[BellSeries], level: usize, discriminant: i64) -> Option<Vec<Factor>> {
    let at = |sign: i64| {
        let series = all.iter().rfind(|series| {
            series.values.len() > level && kronecker(&discriminant.into(), &series.prime) == sign
        })?;
        digits(&series.values[level], &series.prime).map(Polynomial::new)
    };
    let (split, inert) = (at(1)?, at(if discriminant == 1 { 1 } else { -1 })?);
    let mut factors = Vec::new();
    for (discriminant, doubled) in [(1, split.plus(&inert)), (discriminant, split.minus(&inert))] {
        for (degree, c) in doubled.terms() {
            let exponent = c.small().filter(|c| c % 2 == 0)? / 2;
            (exponent.unsigned_abs() <= HIGHEST_EXPONENT).then_some(())?;
            factors.push(Factor { discriminant, degree, level, exponent });
        }
    }
    Some(factors)
}

/// `None` unless each series is 1, or a small rational function at a small prime.
fn exceptions(rests: &[BellSeries]) -> Option<Vec<Exception>> {
    let others = rests.iter().rev().filter(|rest| rest.values[1..].iter().any(|it| !it.is(0)));
    let exception = |rest: &BellSeries| {
        (rest.prime <= LARGEST_EXCEPTION.into()).then_some(())?;
        let counts = 1..=MOST_COEFFICIENTS.min(rest.values.len().saturating_sub(3).max(1));
        let mut degrees = counts.flat_map(|count| (0..=count).map(move |it| (count - it, it)));
        let fraction = degrees.find_map(|(top, bottom)| pade(&rest.values, top, bottom))?;
        Some((rest.prime.clone(), fraction))
    };
    others.map(exception).collect()
}

/// A fraction with these degrees that gives the series, with a coefficient to spare.
fn pade(series: &[Int], top: usize, bottom: usize) -> Option<[Polynomial; 2]> {
    (series.len() > top + bottom + 1).then_some(())?;
    let shifted =
        |n: usize, by: usize| n.checked_sub(by).map_or(Int::ZERO, |at| series[at].clone());
    let denominator = lift(MOST_PRIMES, |field: Field| {
        let row = |n| (0..=bottom).map(|by| field.element(&shifted(n, by))).collect();
        let (vector, count) = field.longest_kernel(bottom + 1, (top + 1..series.len()).map(row))?;
        (top + 1 + count == series.len()).then_some(vector)
    });
    let denominator =
        denominator?.iter().map(|it| it.integer().cloned()).collect::<Option<Vec<_>>>()?;
    let coefficient = |n| {
        denominator.iter().enumerate().fold(Int::ZERO, |sum, (by, c)| &sum + &(c * &shifted(n, by)))
    };
    let numerator = Polynomial::new((0..=top).map(coefficient).collect());
    denominator[0].is(1).then(|| [numerator, Polynomial::new(denominator)])
}

fn written(factors: &[Factor], exceptions: &[Exception], size: usize) -> Option<Formula> {
    let effort = Effort::new(u64::MAX, &Budget::default());
    let (mut rules, mut dirichlet) = (Vec::new(), Vec::new());
    for (prime, sides) in exceptions.iter().rev() {
        let mut whole = sides.clone();
        for factor in factors {
            let side = &mut whole[usize::from(factor.exponent > 0)];
            for _ in 0..factor.exponent.abs() {
                *side = side.times(&factor.binomial(prime), &effort).ok()?;
            }
        }
        rules.push((prime.to_string(), coefficient_of(&whole, &effort)?));
        for (side, sign) in sides.iter().zip([1i64, -1]).filter(|(side, _)| !side.is_one()) {
            let term = |(level, c): (usize, &Int)| match level {
                0 => (c.clone(), String::new()),
                _ => ((c.sign() as i64).into(), format!("{}/{}^s", c.abs(), raised(prime, level))),
            };
            dirichlet.push((bracketed(sum(side.terms().map(term))), sign.into()));
        }
    }
    rules.push(("p".into(), usual_rule(factors)));
    let (zetas, others): (Vec<_>, Vec<_>) = factors.iter().partition(|it| it.discriminant == 1);
    dirichlet.extend(zetas.iter().map(|it| {
        let argument = sum([(it.level.into(), "s".into()), (-&Int::from(it.degree), "".into())]);
        (format!("zeta({argument})"), it.exponent.into())
    }));
    let mut dirichlet = over(dirichlet);
    if !others.is_empty() {
        let each = over(others.iter().map(|it| (it.text("/p^s"), (-it.exponent).into())).collect());
        let before = if dirichlet == "1" { String::new() } else { dirichlet + " * " };
        dirichlet = format!("{before}Product_{{p prime}} {each}");
    }
    Some(Formula { rules, dirichlet, size })
}

fn over(factors: Vec<(String, Int)>) -> String {
    let (top, bottom) = quotient(factors);
    fraction((Int::ONE, top), (Int::ONE, bottom))
}

/// A closed form if there is one, and otherwise a coefficient of the Bell series.
fn usual_rule(factors: &[Factor]) -> String {
    // One prime of each class modulo 4 and 3, and large enough for its digits to be coefficients.
    let samples = [1009, 1013, 1019, 1039].map(|prime| {
        let values = [&[Int::ONE][..], &[Int::ZERO; 2 * HIGHEST_LEVEL]].concat();
        let mut series = BellSeries { prime: Int::Small(prime), values };
        factors.iter().for_each(|factor| factor.multiply(&mut series, 1));
        series
    });
    let closed = prime_power::formula(&samples).and_then(|mut formula| formula.rules.pop());
    closed.map(|(_, value)| value).unwrap_or_else(|| {
        let each =
            |it: &Factor| (it.text(&format!("*{}", power("x", it.level))), (-it.exponent).into());
        format!("[x^e] {}", over(factors.iter().map(each).collect()))
    })
}

/// That of x^e in a fraction, for e >= 1.
fn coefficient_of(sides: &[Polynomial; 2], effort: &Effort) -> Option<String> {
    let common = sides[0].gcd(&sides[1], effort).ok()?;
    let common = common.scaled(&common.coefficient(0));
    let [top, bottom] =
        [sides[0].over(&common, effort).ok()?, sides[1].over(&common, effort).ok()?];
    let ratio = -&bottom.coefficient(1);
    if top.degree() <= bottom.degree() && bottom.degree() == 1 && !ratio.is_negative() {
        let first = &top.coefficient(1) + &ratio;
        return Some(sum([match ratio.is(1) {
            true => (first, String::new()),
            false if ratio.divides(&first) => (first.div_floor(&ratio), format!("{ratio}^e")),
            false => (first, format!("{ratio}^(e - 1)")),
        }]));
    }
    let [top, bottom] = [top, bottom].map(|side| multiple(side.coefficients(), "x", ""));
    Some(format!("[x^e] {}", fraction(top, bottom)))
}

impl Factor {
    fn weight(&self, prime: &Int) -> Int {
        &raised(prime, self.degree) * kronecker(&self.discriminant.into(), prime)
    }

    fn binomial(&self, prime: &Int) -> Polynomial {
        let zeros = vec![Int::ZERO; self.level - 1];
        Polynomial::new([&[Int::ONE][..], &zeros, &[-&self.weight(prime)]].concat())
    }

    /// By the factor to the power `sign`.
    fn multiply(&self, series: &mut BellSeries, sign: i64) {
        let (weight, values) = (self.weight(&series.prime), &mut series.values);
        for _ in 0..self.exponent.abs() {
            let before = values.clone();
            for e in self.level..values.len() {
                values[e] = match self.exponent * sign > 0 {
                    true => &values[e] + &(&weight * &values[e - self.level]),
                    false => &values[e] - &(&weight * &before[e - self.level]),
                };
            }
        }
    }

    /// `(1 - p^2*x)`, where `ending` is `*x`.
    fn text(&self, ending: &str) -> String {
        let character = match self.discriminant {
            1 => String::new(),
            discriminant => format!("kronecker({discriminant},p)"),
        };
        let term = product([character, power("p", self.degree)]) + ending;
        format!("(1 - {})", term.trim_start_matches('*'))
    }
}
