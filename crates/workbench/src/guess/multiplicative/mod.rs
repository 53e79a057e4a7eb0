//! Multiplicative functions, with a(p^e) and the Dirichlet generating function.

mod prime_power;
mod zeta;

use arith::math::primes_up_to;
use arith::num::{Int, ToIndex};

use super::{Candidate, Data};
use crate::wording::sum;

/// Enough for 2^10.
const MOST_TERMS: usize = 1024;

/// In p.
const HIGHEST_DEGREE: usize = 48;

/// The values at 1, p, p^2 and so on.
#[derive(Clone)]
struct BellSeries {
    prime: Int,
    values: Vec<Int>,
}

struct Formula {
    /// A prime, or `p` for all others, and the value at its e-th power.
    rules: Vec<(String, String)>,
    dirichlet: String,
    /// The numbers that were chosen.
    size: usize,
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let Some((scale, all)) = bell_series(data) else {
        return (None, "multiplicative functions".into());
    };
    let formula = zeta::formula(&all).or_else(|| prime_power::formula(&all));
    let found = formula.map(|Formula { rules, dirichlet, size }| {
        let scaled = |text: String| sum([(scale.clone(), text)]);
        let listed = |name: fn(&str) -> String| {
            let rules = rules.iter().map(|(p, value)| format!("{} = {value}", name(p)));
            Vec::from_iter(rules).join("; ")
        };
        let rule = match (data.offset, scale.is(1)) {
            (1, true) => format!("Multiplicative with {}.", listed(|p| format!("a({p}^e)"))),
            _ => format!(
                "a(n) = {} for n >= 1{}; {}.",
                scaled("Product_{p^e||n} b(p,e)".into()),
                data.given(0..usize::from(data.offset == 0)),
                listed(|p| format!("b({p},e)"))
            ),
        };
        let statements = vec![vec![rule], vec![format!("Dirichlet g.f.: {}.", scaled(dirichlet))]];
        Candidate { kind: "multiplicative function".into(), statements, cost: size + 1, size }
    });
    (found, "multiplicative functions: the terms fit one, but no formula for a(p^e)".into())
}

/// a(1), and the series of a(n)/a(1) at each prime, if that is multiplicative.
fn bell_series(data: &Data) -> Option<(Int, Vec<BellSeries>)> {
    let terms = &data.terms[(0..=1).contains(&data.offset).then(|| (1 - data.offset).index())?..];
    let scale =
        terms.first().filter(|it| !it.is(0) && terms.iter().all(|term| it.divides(term)))?;
    let last = terms.len().min(MOST_TERMS);
    let value = |n: usize| terms[n - 1].div_floor(scale);
    let mut all = Vec::new();
    for prime in primes_up_to(last).map(ToIndex::index) {
        let powers = std::iter::successors(Some(1), |power| Some(power * prime));
        let powers = Vec::from_iter(powers.take_while(|&power| power <= last));
        for power in &powers[1..] {
            let mut others = (2..=last / power).filter(|other| other % prime != 0);
            others.all(|it| value(power * it) == &value(*power) * &value(it)).then_some(())?;
        }
        all.push(BellSeries {
            prime: prime.into(),
            values: powers.into_iter().map(value).collect(),
        });
    }
    // The first product of two primes is 6.
    (last >= 6).then(|| (scale.clone(), all))
}

/// The polynomial with the smallest coefficients that has this value at the prime.
fn digits(value: &Int, prime: &Int) -> Option<Vec<Int>> {
    let (mut rest, mut digits, half) = (value.clone(), Vec::new(), prime >> 1);
    while !rest.is(0) {
        (digits.len() <= HIGHEST_DEGREE).then_some(())?;
        let (quotient, digit) = (&rest + &half).div_mod(prime);
        digits.push(&digit - &half);
        rest = quotient;
    }
    Some(digits)
}

/// How many values at squares and higher powers there are. Only they tell how a(p^e) goes on.
fn higher_powers(all: &[BellSeries]) -> usize {
    all.iter().map(|series| series.values.len() - 2).sum()
}

fn raised(base: &Int, exponent: usize) -> Int {
    (0..exponent).fold(Int::ONE, |power, _| &power * base)
}
