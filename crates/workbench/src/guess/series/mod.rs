//! Exponential generating functions: in closed form, or by a differential equation.

pub mod closed;
pub mod ring;

use arith::num::{Int, ToIndex};

use self::closed::{Closed, EXP};
use self::ring::{Equation, Kind, MOST_TERMS, Ring};
use super::relation::Column;
use super::{Candidate, Data};
use crate::wording::{combination, power, product, sum, unbracketed};

/// The coefficients before the offset are taken to be 0, or the first of them 1.
const HIGHEST_OFFSET: i64 = 4;

/// The most values that are given to single out a solution.
const MOST_GIVEN: usize = 6;

/// The powers of y, y' and y'' in a term of an equation.
type Monomial = [usize; 3];

/// The terms of an equation, each of which has a polynomial in x and perhaps in exp(x) for a factor.
struct Form {
    monomials: Vec<Monomial>,
    /// The highest power of exp(x).
    in_exp: usize,
    /// Whether y is the logarithm of the series.
    is_logarithm: bool,
}

fn beginnings(data: &Data) -> Vec<Vec<Int>> {
    let padded = |first: i64| {
        let before = (0..data.offset).map(|n| Int::from(if n == 0 { first } else { 0 }));
        before.chain(data.terms.iter().cloned()).take(MOST_TERMS).collect()
    };
    match data.offset {
        0 => vec![padded(0)],
        1..=HIGHEST_OFFSET => vec![padded(0), padded(1)],
        _ => Vec::new(),
    }
}

fn candidate(data: &Data, kind: &str, forms: Vec<String>, cost: usize) -> Option<Candidate> {
    let cost = cost.saturating_sub(data.offset.index()).max(1);
    let (kind, statements) = (kind.into(), vec![forms]);
    data.confirms(cost, 0).then_some(Candidate { kind, statements, cost, size: cost })
}

pub(super) fn closed_form(data: &Data) -> (Option<Candidate>, String) {
    let found = beginnings(data).first().and_then(|terms| {
        let series = |ring: &Ring| [ring.series(terms), ring.one()];
        let Closed { forms, cost } = closed::rational(data.field, Kind::Exponential, &series)
            .or_else(|| closed::exponential(data.field, terms))?;
        let forms = forms.iter().map(|form| format!("E.g.f.: {form}.")).collect();
        candidate(data, "exponential generating function", forms, cost)
    });
    (
        found,
        "e.g.f.s that are rational in x and exp, log or LambertW, and their exponentials".into(),
    )
}

pub(super) fn differential(data: &Data) -> (Option<Candidate>, String) {
    let (beginnings, forms, mut found) = (beginnings(data), Form::all(), Vec::new());
    for terms in &beginnings {
        for form in forms.iter().filter(|form| !form.is_logarithm || terms[0].is(1)) {
            let series = |ring: &Ring| form.series(ring, terms);
            found.extend(
                Equation::find(data.field, Kind::Exponential, &series).map(|equation| {
                    (equation.cost + form.order(), form.statements(&equation, terms))
                }),
            );
        }
    }
    let found = found.into_iter().min_by_key(|(cost, _)| *cost).and_then(|(cost, forms)| {
        candidate(data, "differential equation of the e.g.f.", forms, cost)
    });
    (found, "differential equations of order 1 or 2, for the e.g.f. or its logarithm".into())
}

impl Form {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |monomials: &[Monomial], in_exp, is_logarithm| {
            all.push(Self { monomials: monomials.to_vec(), in_exp, is_logarithm });
        };
        for in_exp in 1..=EXP.highest_power {
            add(&[[1, 0, 0], [0, 1, 0]], in_exp, false);
            add(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]], in_exp, false);
        }
        // y' is rational in x and y.
        for degree in 1..=5 {
            let monomials = Vec::from_iter((0..=degree).flat_map(|i| [[i, 0, 0], [i, 1, 0]]));
            add(&monomials, 0, false);
            add(&monomials, 0, true);
        }
        let in_derivatives = [[0, 0, 0], [0, 1, 0], [0, 0, 1], [0, 2, 0], [0, 1, 1]];
        let quadratic = [[2, 0, 0], [1, 1, 0], [0, 2, 0], [1, 0, 1]];
        add(&in_derivatives, 0, false);
        add(&quadratic, 0, false);
        add(
            &[&in_derivatives[..], &[[1, 0, 0], [2, 0, 0], [1, 1, 0], [1, 0, 1]]].concat(),
            0,
            false,
        );
        all
    }

    fn order(&self) -> usize {
        1 + usize::from(self.monomials.iter().any(|monomial| monomial[2] > 0))
    }

    fn series(&self, ring: &Ring, terms: &[Int]) -> Vec<Column> {
        let y = ring.series(terms);
        let y = if self.is_logarithm { ring.logarithm(&y) } else { y };
        let value = |monomial: &Monomial| {
            let factors = (0..3).flat_map(|order| vec![&y[order..]; monomial[order]]);
            factors.map(<[u64]>::to_vec).reduce(|a, b| ring.times(&a, &b)).unwrap_or(ring.one())
        };
        let values = Vec::from_iter(self.monomials.iter().map(value));
        ring.with_powers(&values, &ring.series(&EXP.terms()), self.in_exp)
    }

    /// The equation with one value given, then two, and so on.
    fn statements(&self, equation: &Equation, terms: &[Int]) -> Vec<String> {
        let names = match self.is_logarithm {
            true => ["log(A(x))", "(A'(x)/A(x))", ""],
            false => ["A(x)", "A'(x)", "A''(x)"],
        };
        // The terms that have the highest derivative go to the left.
        let mut sides = [Vec::new(), Vec::new()];
        for (at, monomial) in self.monomials.iter().enumerate() {
            let in_exp = equation.polynomials.iter().skip(at).step_by(self.monomials.len());
            let (content, factor) =
                combination(in_exp.zip(0..).map(|(it, j)| (&it[..], EXP.power(j))));
            let powers = names.iter().zip(monomial).map(|(name, &exponent)| power(name, exponent));
            let term = (content, product([factor].into_iter().chain(powers)));
            sides[usize::from(monomial[self.order()] == 0)].push(term);
        }
        let sign = sides[0].iter().map(|(c, _)| c.sign() as i64).find(|&sign| sign != 0);
        let [left, right] = [(0, 1), (1, -1)].map(|(side, turn)| {
            let signed =
                |(c, factor): &(Int, String)| (c * (turn * sign.unwrap_or(1)), factor.clone());
            unbracketed(sum(sides[side].iter().map(signed)))
        });
        let value = |order: usize| format!("A{}(0) = {}", "'".repeat(order), terms[order]);
        let statement = |count| {
            let given = Vec::from_iter((0..count).map(value)).join(", ");
            format!("E.g.f. A(x) satisfies {left} = {right}, with {given}.")
        };
        (self.order()..=MOST_GIVEN.min(terms.len())).map(statement).collect()
    }
}
