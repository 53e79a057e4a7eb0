//! A proof as data. docs/proving.md says what each key means.

use arith::algebra::{Combination, Polynomial};
use engine::proof::{Part, Reason};
use serde::Serialize;

use super::Induction;

/// The coefficients from the constant on, in decimal.
type Coefficients = Vec<String>;

#[derive(Serialize)]
pub struct Certificate {
    cases: Vec<Case>,
    /// The first and the last n at which the identity was tested.
    checked: [i64; 2],
}

#[derive(Serialize)]
struct Case {
    modulus: i64,
    residue: i64,
    parts: Vec<Section>,
    difference: Vec<Product>,
    operator: Vec<Coefficients>,
    from: i64,
}

#[derive(Serialize)]
struct Section {
    name: String,
    meaning: String,
    slope: i64,
    offset: i64,
    reason: &'static str,
    equation: Option<Equation>,
    leading: Coefficients,
    right: Vec<Product>,
    from: i64,
    floor: i64,
}

#[derive(Serialize)]
struct Equation {
    exponential: bool,
    operator: Vec<Coefficients>,
    right: Coefficients,
}

#[derive(Serialize)]
struct Product {
    coefficient: Coefficients,
    /// The place of a part, and a shift of m.
    factors: Vec<(usize, i64)>,
}

fn coefficients(polynomial: &Polynomial) -> Coefficients {
    polynomial.coefficients().iter().map(ToString::to_string).collect()
}

fn products(sum: &Combination) -> Vec<Product> {
    let all = sum.terms().map(|(factors, coefficient)| Product {
        coefficient: coefficients(coefficient),
        factors: factors.iter().map(|it| (it.part, it.shift)).collect(),
    });
    all.collect()
}

fn section(Part { family, index: [slope, offset], rule }: &Part) -> Section {
    let (reason, equation) = match &family.reason {
        Reason::Definition => ("definition", None),
        Reason::Ratio => ("ratio", None),
        Reason::Telescoping => ("telescoping", None),
        Reason::Lagrange => ("lagrange", None),
        Reason::Automaton => ("automaton", None),
        Reason::Equation(equation, exponential) => {
            let operator = equation.operator.iter().map(coefficients).collect();
            let right = coefficients(&equation.right);
            ("equation", Some(Equation { exponential: *exponential, operator, right }))
        }
    };
    Section {
        name: family.name.clone(),
        meaning: family.meaning.clone(),
        slope: *slope,
        offset: *offset,
        reason,
        equation,
        leading: coefficients(&rule.leading),
        right: products(&rule.right),
        from: rule.from,
        floor: rule.floor,
    }
}

impl Certificate {
    pub(super) fn of(inductions: &[Induction], checked: [i64; 2]) -> Self {
        let case = |Induction { case, operator, from }: &Induction| Case {
            modulus: case.class[0],
            residue: case.class[1],
            parts: case.parts.iter().map(section).collect(),
            difference: products(&case.top),
            operator: operator.iter().map(coefficients).collect(),
            from: *from,
        };
        Self { cases: inductions.iter().map(case).collect(), checked }
    }
}
