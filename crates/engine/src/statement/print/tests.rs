use terms::sequence::Paths;

use crate::notation::parse;
use crate::plan::testing::{formula, terms};
use crate::statement::{Choices, Statement};

fn printed(text: &str) -> String {
    let bound = parse(text).and_then(|syntax| Statement::bind(&syntax, &[], Choices::default()));
    bound.unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

/// A statement of each kind, with its reading in full.
const READINGS: [(&str, &str); 14] = [
    ("-2^2 + 2n!", "a(n) = -(2^2) + (2*factorial(n))."),
    ("(n - 1 mod 3)*2", "a(n) = ((n - 1) mod 3)*2."),
    ("[3|n or n > 5]", "a(n) = (1 if (3 divides n) or (n > 5), otherwise 0)."),
    ("[x^n] 1/(1-x)", "a(n) = [x^n] (1/(1 - x))."),
    ("the least k such that k^2 >= n", "a(n) = (the least k in 1..oo such that (k^2) >= n)."),
    (
        "Numbers k > 1 such that k = 1 mod 4",
        "Numbers k in 2..oo such that k is congruent to {1} (mod 4).",
    ),
    ("Numbers of the form x^2", "Numbers N of the form (x^2) such that x = 0..oo."),
    ("Expansion of 1/(1-2x)", "G.f.: 1/(1 - (2*x)) in powers of x."),
    ("E.g.f. satisfies A = 1 + x*A", "E.g.f. A(x) satisfies A(x) = 1 + (x*A(x)) in powers of x."),
    ("T(n,k) = n - k", "Triangle read by rows, for n >= 0, 0 <= k <= n; T(n, k) = n - k."),
    (
        "Array: A(n,k) = n*k, n >= 1",
        "Array read by descending antidiagonals, for n >= 1, k >= 0; A(n, k) = n*k if n >= 1.",
    ),
    ("Triangle: row n lists 1..n", "Irregular triangle read by rows: row n lists 1..n for n >= 0."),
    ("Binary expansion of 1/3", "Expansion in base 2 of 1/3."),
    ("Continued fraction of sqrt 2", "Continued fraction for sqrt(2)."),
];

#[test]
fn a_reading_shows_every_bracket_and_convention() {
    for (text, reading) in READINGS {
        assert_eq!(printed(text), reading);
    }
}

#[test]
fn a_reading_gives_the_terms_of_its_statement() {
    let first_terms = |text| terms(&formula(text), 12, Paths::Plain);
    for (text, reading) in READINGS {
        assert_eq!(first_terms(reading), first_terms(text), "{text}");
    }
}
