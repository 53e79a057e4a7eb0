//! Closed forms of a(p^e), such as (p^(e + 1) - 1)/(p - 1).
//!
//! a(p), perhaps times a divisor such as p - 1, is a polynomial in p. Each of its few terms is tried
//! with each way to grow with e.

use arith::algebra::Polynomial;
use arith::num::Int;

use super::{BellSeries, Formula, digits, higher_powers, raised};
use crate::guess::FEWEST_SPARE;
use crate::wording::{
    bracketed, exponent, fraction, grouped, polynomial, power, product, sum, unbracketed,
};

const MOST_TERMS: usize = 3;
const MOST_TRIES: usize = 5000;

/// How a coefficient goes on from its value c at e = 1.
#[derive(Clone, Copy)]
enum Growth {
    Constant,
    /// (c - 1)*e + 1.
    Linear,
    /// c*e.
    Multiple,
    /// c^e.
    Power,
    /// 0 from e = 2 on.
    Once,
}

/// At e = 1 it is coefficient*p^degree. Each further e adds `step` to the degree.
#[derive(Clone)]
struct Term {
    coefficient: Int,
    degree: usize,
    step: usize,
    growth: Growth,
}

pub(super) fn formula(all: &[BellSeries]) -> Option<Formula> {
    let last = all.last()?;
    let at_prime =
        |factor: &Polynomial| digits(&(&last.values[1] * &factor.at(&last.prime)), &last.prime);
    let degree = at_prime(&Polynomial::one())?.len().saturating_sub(1).max(2);
    let highest = [&[-1], &vec![0; degree - 1][..], &[1]].concat();
    [&[1][..], &[-1, 1], &highest, &[1, 1]].into_iter().find_map(|divisor| {
        let divisor = Polynomial::of(divisor);
        let top = Polynomial::new(at_prime(&divisor)?);
        let scaled = |series: &BellSeries, e: usize| &series.values[e] * &divisor.at(&series.prime);
        all.iter().all(|series| top.at(&series.prime) == scaled(series, 1)).then_some(())?;
        let choices = Vec::from_iter(top.terms().map(|(degree, c)| Term::all(c, degree)));
        let size = choices.len();
        ((1..=MOST_TERMS).contains(&size) && higher_powers(all) + 1 >= FEWEST_SPARE + size)
            .then_some(())?;
        let pick = |mut number: usize| {
            let mut next = |count: usize| (number % count, number /= count).0;
            Vec::from_iter(choices.iter().rev().map(|all| &all[next(all.len())]))
        };
        let fits = |terms: &Vec<&Term>| {
            all.iter().all(|series| {
                (2..series.values.len()).all(|e| {
                    let values = terms.iter().map(|term| term.at(&series.prime, e));
                    values.fold(Int::ZERO, |sum, it| &sum + &it) == scaled(series, e)
                })
            })
        };
        let tries = choices.iter().map(Vec::len).product::<usize>().min(MOST_TRIES);
        let terms = (0..tries).map(pick).find(fits)?;
        let over = |terms: Vec<(Int, String)>| {
            let divisor = bracketed(polynomial(divisor.coefficients(), "p"));
            if divisor == "1" { sum(terms) } else { fraction(grouped(terms), (Int::ONE, divisor)) }
        };
        let value = unbracketed(over(terms.iter().map(|term| term.text()).collect()));
        let series = over(terms.iter().map(|term| term.dirichlet()).collect());
        let factor = format!("1 + {series}").replacen("+ -", "- ", 1);
        Some(Formula {
            rules: vec![("p".into(), value)],
            dirichlet: format!("Product_{{p prime}} ({factor})"),
            size: 2 * size,
        })
    })
}

impl Term {
    fn all(coefficient: &Int, degree: usize) -> Vec<Self> {
        let growths =
            [Growth::Constant, Growth::Once, Growth::Multiple, Growth::Linear, Growth::Power];
        let growths = &growths[..if coefficient.is(1) { 3 } else { 5 }];
        let with = |&growth| {
            (0..=degree + 1).map(move |step| Self {
                coefficient: coefficient.clone(),
                degree,
                step,
                growth,
            })
        };
        growths.iter().flat_map(with).collect()
    }

    fn at(&self, prime: &Int, e: usize) -> Int {
        let c = &self.coefficient;
        let coefficient = match self.growth {
            Growth::Constant => c.clone(),
            Growth::Linear => &(&(c - 1) * &e.into()) + 1,
            Growth::Multiple => c * &e.into(),
            Growth::Power => raised(c, e),
            Growth::Once => c * i64::from(e == 1),
        };
        &coefficient * &raised(prime, self.degree + self.step * (e - 1))
    }

    fn text(&self) -> (Int, String) {
        let (c, step) = (&self.coefficient, Int::from(self.step));
        let of_p = exponent("p", &polynomial(&[&Int::from(self.degree) - &step, step], "e"));
        let (content, factor) = match self.growth {
            Growth::Constant => (c.clone(), String::new()),
            Growth::Linear => grouped(vec![(c - 1, "e".into()), (Int::ONE, String::new())]),
            Growth::Multiple => (c.clone(), "e".into()),
            Growth::Once => (c.clone(), "[e = 1]".into()),
            Growth::Power if c.is_negative() => (Int::ONE, format!("({c})^e")),
            Growth::Power => (Int::ONE, format!("{c}^e")),
        };
        (content, product([factor, of_p]))
    }

    /// Its sum over e >= 1, each over p^(e*s).
    fn dirichlet(&self) -> (Int, String) {
        let c = &self.coefficient;
        let line = |a: &Int, b: &Int| {
            bracketed(sum([(a.clone(), "p^s".into()), (-b, power("p", self.step))]))
        };
        let plain = line(&Int::ONE, &Int::ONE);
        let (content, top, bottom) = match self.growth {
            Growth::Constant => (c.clone(), String::new(), plain),
            Growth::Linear => (Int::ONE, line(c, &Int::ONE), format!("{plain}^2")),
            Growth::Multiple => (c.clone(), "p^s".into(), format!("{plain}^2")),
            Growth::Power => (c.clone(), String::new(), line(&Int::ONE, c)),
            Growth::Once => (c.clone(), String::new(), "p^s".into()),
        };
        let top = (content.abs(), product([power("p", self.degree), top]));
        ((content.sign() as i64).into(), fraction(top, (Int::ONE, bottom)))
    }
}
