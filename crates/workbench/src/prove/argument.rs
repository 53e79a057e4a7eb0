//! A proof in sentences.

use arith::algebra::{Combination, Polynomial, Shifted};
use arith::num::Int;
use engine::proof::{Description, Part, Reason};

use super::Induction;
use crate::wording::{multiple, product, sum};

/// The other residue classes are left to the certificate.
const MOST_CASES: usize = 4;

/// A longer formula is too.
const LONGEST_FORMULA: usize = 600;

pub(super) fn of(inductions: &[Induction], [first, last]: [i64; 2]) -> Vec<String> {
    let tested = match first == last {
        true => format!("It holds at n = {first}, by computation."),
        false => format!("It holds for {first} <= n <= {last}, by computation."),
    };
    if inductions.iter().all(|it| it.case.top.is_zero() && it.case.parts.is_empty()) {
        let classes = if inductions.len() > 1 {
            format!(" for each residue modulo {}", inductions.len())
        } else {
            String::new()
        };
        return vec![
            format!(
                "Wherever it speaks of a large n, its two sides are the same rational function{classes}."
            ),
            tested,
        ];
    }
    let mut lines: Vec<String> = Vec::new();
    let parts = inductions.iter().take(MOST_CASES).flat_map(|it| &it.case.parts);
    for line in parts.filter_map(|it| introduction(&it.family)) {
        lines.extend(Some(line).filter(|line| !lines.contains(line)));
    }
    lines.extend(inductions.iter().take(MOST_CASES).flat_map(case));
    if inductions.len() > MOST_CASES {
        lines.push(format!(
            "The other residues modulo {} go alike; the certificate has them.",
            inductions.len()
        ));
    }
    lines.push(format!("{tested} So it holds from there on."));
    lines
}

fn introduction(Description { name, meaning, reason }: &Description) -> Option<String> {
    let Reason::Equation(equation, is_exponential) = reason else {
        return (name != "a").then(|| format!("Let {name}(n) be {meaning}."));
    };
    let function = name.to_uppercase();
    let derivative = |order: usize| format!("{function}{}(x)", "'".repeat(order));
    let terms = equation.operator.iter().enumerate().rev();
    let terms = Vec::from_iter(
        terms.map(|(order, it)| multiple(it.coefficients(), "x", &derivative(order))),
    );
    let sign = terms.first().map_or(1, |(content, _)| content.sign() as i64);
    let signed = |(content, factor): (Int, String)| (&content * sign, factor);
    let left = sum(terms.into_iter().map(signed));
    let right = sum([signed(multiple(equation.right.coefficients(), "x", ""))]);
    let (kind, equation) =
        (if *is_exponential { "e.g.f." } else { "g.f." }, short(format!("{left} = {right}")));
    Some(match &**name {
        "a" => format!("The {kind} satisfies {equation}."),
        _ => format!("Let {name}(n) be {meaning}. Its {kind} satisfies {equation}."),
    })
}

fn case(Induction { case, operator, from }: &Induction) -> Vec<String> {
    let ([modulus, residue], parts) = (case.class, &case.parts);
    let m = if modulus == 1 { "n" } else { "m" };
    // Polynomials in n are written with falling powers, which those in m should have too.
    let scaled = |polynomial: &Polynomial, factor: String| {
        let (content, rest) = multiple(polynomial.coefficients(), "n", "@");
        (content, product([rest.trim_end_matches(['@', '*']).replace('n', m), factor]))
    };
    let term = |&Shifted { part, shift }: &Shifted| {
        let Part { family, index: [slope, offset], .. } = &parts[part];
        format!("{}({})", family.name, line(m, *slope, offset + slope * shift))
    };
    let written = |all: &Combination, sign: &Int| {
        let terms = all.terms().rev();
        sum(terms.map(|(factors, it)| scaled(&it.scaled(sign), product(factors.iter().map(term)))))
    };
    let mut lines =
        Vec::from_iter((modulus > 1).then(|| format!("Let n = {}.", line(m, modulus, residue))));
    for (part, Part { family, rule, .. }) in parts.iter().enumerate() {
        let why = match family.reason {
            Reason::Definition => "By definition",
            Reason::Ratio => "By the ratio of its terms",
            Reason::Telescoping => "By creative telescoping",
            Reason::Lagrange => "By Lagrange inversion",
            Reason::Automaton => "By the transfer matrix of its automaton",
            Reason::Equation(..) => "By the coefficients of that equation",
        };
        let sign = Int::Small(rule.leading.leading().sign() as i64);
        let left = sum([scaled(&rule.leading.scaled(&sign), term(&Shifted { part, shift: 0 }))]);
        let equation = short(format!("{left} = {}", written(&rule.right, &sign)));
        lines.push(format!("{why}, {equation} for {m} >= {}.", rule.from));
    }
    let cleared = if case.bottom.is_one() { "" } else { ", without its denominator," };
    let difference = short(written(&case.top, &Int::ONE));
    let difference = format!("The difference of the two sides{cleared} is d({m}) = {difference}.");
    let shifts = (0..operator.len() as i64).rev().zip(operator.iter().rev());
    let recurrence = sum(shifts.map(|(shift, it)| scaled(it, format!("d({})", line(m, 1, shift)))));
    lines.push(match operator.len() {
        _ if case.top.is_zero() => format!("For {m} >= {from}, the two sides are the same expression wherever the claim applies."),
        1 => format!("{difference} By the above, that is 0 for {m} >= {from}."),
        _ => format!(
            "{difference} By the above, {} for {m} >= {from}, where the first coefficient is never 0.",
            short(format!("{recurrence} = 0"))
        ),
    });
    lines
}

/// `2*m-1`.
fn line(variable: &str, slope: i64, offset: i64) -> String {
    sum([(slope.into(), variable.into()), (offset.into(), String::new())]).replace(' ', "")
}

fn short(formula: String) -> String {
    if formula.len() > LONGEST_FORMULA { "[see the certificate]".into() } else { formula }
}
