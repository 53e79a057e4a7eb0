//! Polynomials, and quasi-polynomials: one polynomial for each residue of n.

use arith::algebra::RationalPolynomial;
use arith::num::{Int, Ratio};

use super::{Candidate, Data, FEWEST_SPARE};
use crate::wording::{fraction, multiple, unbracketed};

const LONGEST_PERIOD: usize = 120;
const HIGHEST_DEGREE: usize = 60;

/// Past this degree a polynomial needs more spare terms, since sums of binomial coefficients have
/// short runs of zeros among their high differences.
const USUAL_DEGREE: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub period: usize,
    pub degree: usize,
    pub irregular: usize,
}

impl Fit {
    pub fn cost(self) -> usize {
        self.irregular + self.period * (self.degree + 1)
    }

    /// Mere repetition is as large as the recurrence that says it: a coefficient and a term a step.
    fn size(self) -> usize {
        2 * self.irregular + self.period * (self.degree + 1).max(2)
    }
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let longest = longest_period(data);
    let highest = HIGHEST_DEGREE.min(data.len() - FEWEST_SPARE - 1);
    let bounds =
        format!("polynomials up to degree {highest}, and quasi-polynomials up to period {longest}");
    (best_fit(data).and_then(|fit| candidate(data, fit)), bounds)
}

fn longest_period(data: &Data) -> usize {
    LONGEST_PERIOD.min(data.len() / 2).min(data.len().saturating_sub(FEWEST_SPARE))
}

pub(super) fn best_fit(data: &Data) -> Option<Fit> {
    (1..=longest_period(data)).filter_map(|period| fit(data, period)).min_by_key(|fit| fit.cost())
}

/// Takes differences until they end in zeros, at least one for each residue.
fn fit(data: &Data, period: usize) -> Option<Fit> {
    let mut differences = data.residues.clone();
    (0..=HIGHEST_DEGREE).find_map(|degree| {
        let pairs = differences.iter().skip(period).zip(&differences);
        differences = pairs.map(|(later, earlier)| data.field.minus(*later, *earlier)).collect();
        let spare = differences.iter().rev().take_while(|&&difference| difference == 0).count();
        let fit = Fit { period, degree, irregular: differences.len() - spare };
        let needed = period.max(degree.saturating_sub(USUAL_DEGREE) / 2);
        (spare >= needed && data.confirms(fit.cost(), fit.irregular)).then_some(fit)
    })
}

fn candidate(data: &Data, fit: Fit) -> Option<Candidate> {
    let Fit { period, degree, irregular } = fit;
    let mut cases = Vec::new();
    for first in irregular..irregular + period {
        let through = interpolate(data, first, fit)?;
        let top = multiple(through.numerator()?.coefficients(), "n", "");
        let value = unbracketed(fraction(top, (through.denominator().clone(), String::new())));
        cases.push((data.index(first).modulo(&period.into()), value));
    }
    cases.sort();
    let (start, given) = (data.index(irregular), data.given(0..irregular));
    let (kind, rules) = match &cases[..] {
        [(_, value)] => {
            (format!("polynomial of degree {degree}"), format!("a(n) = {value} for n >= {start}"))
        }
        _ => {
            let rule = |(residue, value): &(Int, String)| {
                format!("a(n) = {value} if n == {residue} (mod {period})")
            };
            (
                format!("quasi-polynomial of degree {degree} and period {period}"),
                Vec::from_iter(cases.iter().map(rule)).join("; "),
            )
        }
    };
    Some(Candidate {
        kind,
        statements: vec![vec![format!("{rules}{given}.")]],
        cost: fit.cost(),
        size: fit.size(),
    })
}

/// The polynomial through every period-th term from `first`, by Newton's form.
pub(super) fn interpolate(
    data: &Data,
    first: usize,
    Fit { period, degree, .. }: Fit,
) -> Option<RationalPolynomial> {
    let position = |i: usize| first + i * period;
    let mut divided =
        Vec::from_iter((0..=degree).map(|i| Ratio::from(data.terms[position(i)].clone())));
    for level in 1..=degree {
        for i in (level..=degree).rev() {
            divided[i] =
                (&divided[i] - &divided[i - 1]).over(&Int::from(level * period).into()).ok()?;
        }
    }
    divided.iter().enumerate().try_rfold(RationalPolynomial::whole(0), |sum, (i, difference)| {
        let node = RationalPolynomial::constant(&data.index(position(i)).into());
        let sum = sum.times(&RationalPolynomial::x().minus(&node))?;
        Some(sum.plus(&RationalPolynomial::constant(difference)))
    })
}
