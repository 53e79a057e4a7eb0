//! Regular sequences: a(2*n) and a(2*n+1), or finer classes, from terms nearer to a(n); or with 3.

use std::collections::VecDeque;

use arith::math::modular::Field;
use arith::num::{Int, ToIndex};

use super::relation::Relation;
use super::{Candidate, Data};
use crate::wording::{fraction, grouped, power, sum, unbracketed};

const LARGEST_MODULUS: i64 = 32;

/// The classes that have no rule, and so are split. They serve in the rules of the others.
const MOST_SPLIT: usize = 8;

/// A rule comes from so many values of n.
const MOST_ROWS: usize = 100;

const HIGHEST_OFFSET: i64 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// a(modulus*n + residue).
    Term(i64, i64),
    /// Of n.
    Power(usize),
}

struct Rule {
    modulus: i64,
    residue: i64,
    /// The first n.
    start: i64,
    value: String,
    cost: usize,
}

pub(super) fn search(data: &Data) -> (Option<Candidate>, String) {
    let bases = [2, 3].into_iter().filter(|_| (0..=HIGHEST_OFFSET).contains(&data.offset));
    let found = bases.filter_map(|base| candidate(data, base)).min_by_key(|it| it.cost);
    (found, format!("2- and 3-regular recurrences up to modulus {LARGEST_MODULUS}"))
}

fn candidate(data: &Data, base: i64) -> Option<Candidate> {
    let (mut split, mut rules) = (Vec::new(), Vec::new());
    let mut open = VecDeque::from_iter((0..base).map(|residue| (base, residue)));
    while let Some((modulus, residue)) = open.pop_front() {
        if let Some(rule) = rule(data, modulus, residue, &split) {
            rules.push(rule);
        } else if split.len() < MOST_SPLIT && modulus * base <= LARGEST_MODULUS {
            split.push(Part::Term(modulus, residue));
            open.extend((0..base).map(|digit| (modulus * base, residue + digit * modulus)));
        } else {
            return None;
        }
    }
    rules.sort_by_key(|rule| (rule.modulus, rule.residue));
    let is_given = |&at: &usize| {
        let index = data.offset + at as i64;
        rules.iter().any(|it| index % it.modulus == it.residue && index / it.modulus < it.start)
    };
    let given = Vec::from_iter((0..data.len()).filter(is_given));
    let cost = given.len() + rules.iter().map(|rule| rule.cost).sum::<usize>();
    let texts = rules.iter().map(|Rule { modulus, residue, start, value, .. }| {
        format!("{} = {value} for n >= {start}", Part::Term(*modulus, *residue).text())
    });
    let statement = format!("{}{}.", Vec::from_iter(texts).join("; "), data.given(given));
    data.confirms(cost, 0).then(|| Candidate {
        kind: format!("{base}-regular recurrence"),
        statements: vec![vec![statement]],
        cost,
        size: cost + 3 * rules.len(),
    })
}

/// The cheapest for a(modulus*n + residue).
fn rule(data: &Data, modulus: i64, residue: i64, split: &[Part]) -> Option<Rule> {
    use Part::{Power, Term};
    let plain = [&[Term(1, 0)], split, &[Power(0), Power(1), Power(2)]].concat();
    let shifted = [&[Term(1, 0), Term(1, 1), Power(0), Term(1, -1), Power(1)], split].concat();
    let summed = [Term(modulus, residue - 1), Term(1, 0), Power(0), Power(1), Term(1, 1)];
    let last = (data.offset + data.len() as i64 - 1 - residue).div_euclid(modulus);
    let attempt = |start: i64, others: &[Part]| {
        let is_earlier = |part: &&Part| match **part {
            Term(m, r) => (data.offset..modulus * start + residue).contains(&(m * start + r)),
            Power(_) => true,
        };
        let mut parts = vec![Term(modulus, residue)];
        parts.extend(others.iter().filter(is_earlier));
        let column = |field: Field, part: Part| -> Vec<u64> {
            let values = (start..=last).take(MOST_ROWS).map(|n| match part {
                Term(m, r) => field.element(&data.terms[(m * n + r - data.offset).index()]),
                Power(exponent) => field.element(&n.pow(exponent as u32).into()),
            });
            values.collect()
        };
        let columns = |field| parts.iter().map(|part| column(field, *part)).collect();
        let Relation { coefficients, cost, .. } =
            Relation::find(data.field, 1, &columns).filter(Relation::is_well_confirmed)?;
        let terms = coefficients.iter().zip(&parts).skip(1).map(|(c, it)| (-c, it.text()));
        let value = written(terms.collect(), &coefficients[0]);
        Some(Rule { modulus, residue, start, value, cost })
    };
    let starts = (0..=2).filter(|start| modulus * start + residue >= data.offset.max(1));
    let all = starts.flat_map(|start| [&plain[..], &shifted, &summed].map(|it| attempt(start, it)));
    all.flatten().min_by_key(|rule| rule.cost + rule.start.index())
}

fn written(mut terms: Vec<(Int, String)>, divisor: &Int) -> String {
    terms.sort_by_key(|(_, text)| (!text.starts_with('a'), text.is_empty()));
    match divisor.is(1) {
        true => sum(terms),
        false => unbracketed(fraction(grouped(terms), (divisor.clone(), String::new()))),
    }
}

impl Part {
    fn text(self) -> String {
        match self {
            Self::Term(1, 0) => "a(n)".into(),
            Self::Term(1, residue) => format!("a(n{residue:+})"),
            Self::Term(modulus, 0) => format!("a({modulus}*n)"),
            Self::Term(modulus, residue) => format!("a({modulus}*n{residue:+})"),
            Self::Power(exponent) => power("n", exponent),
        }
    }
}
