//! Each expected reading is written from the rules in `docs/notation.md`.

use arith::error::{Quotation, Result};

use super::references_in;
use crate::notation::parse;
use crate::statement::{Choices, Expr, Kind, Node, Scaling, Slots, Statement};

fn try_bind(text: &str) -> Result<Statement> {
    Statement::bind(&parse(text)?, &[], Choices::default())
}

fn bind(text: &str) -> Statement {
    try_bind(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn first_value(statement: &Statement) -> &Expr {
    &statement.rules().next().unwrap().values[0]
}

#[track_caller]
fn assert_readings(cases: &[(&str, &str)]) {
    for (text, reading) in cases {
        assert_eq!(bind(text).to_string(), *reading, "{text}");
    }
}

/// Each text has the part to be blamed between `«` and `»`.
#[track_caller]
fn assert_refusals(cases: &[(&str, &str)]) {
    for (marked, words) in cases {
        let text = marked.replace(['«', '»'], "");
        let error = Quotation::of("test", &text)
            .locate(try_bind(&text).err().unwrap_or_else(|| panic!("{marked} is bound")));
        let span = error.place().unwrap_or_else(|| panic!("{marked} has no place")).span.clone();
        let blamed =
            format!("{}«{}»{}", &text[..span.start], &text[span.clone()], &text[span.end..]);
        assert_eq!(blamed, *marked, "{error}");
        assert!(error.to_string().contains(words), "{marked}: {error}");
    }
}

#[test]
fn a_name_is_the_innermost_variable_that_has_it() {
    let slots = |text| {
        let statement = bind(text);
        Vec::from_iter(first_value(&statement).nodes().filter_map(|expr| match &expr.node {
            Node::Variable(variable) => Some(variable.slot),
            _ => None,
        }))
    };
    assert_eq!(slots("a(n) = Sum_{k=1..n} Sum_{j=1..k} j*k*n"), [0, 1, 2, 1, 0]);
    // The range is outside the scope of its own variable, and so is what follows the sum.
    assert_eq!(slots("a(n) = (Sum_{n=1..n} n) + n"), [0, 1, 0]);
    assert_eq!(slots("a(n) = (Sum_{j=1..2} j) + (Sum_{k=1..2} k)"), [1, 1]);
}

#[test]
fn an_expression_depends_only_on_the_variables_that_it_leaves_free() {
    let uses = |text| first_value(&bind(text)).uses;
    assert!(uses("a(n) = Sum_{k=1..9} k").is_empty());
    assert!(uses("a(n) = Sum_{k=1..n} k").meets(Slots::of(0)));
    assert!(!uses("a(n) = Sum_{k=1..n} k").meets(Slots::of(1)));
}

#[test]
fn variables_and_helpers_hide_what_is_built_in() {
    assert_readings(&[
        ("a(n) = e*n", "a(n) = exp(1)*n."),
        ("a(n) = Sum_{e=1..n} e", "a(n) = Sum_{e = 1..n} e."),
        ("a(n) = F(n)", "a(n) = Fibonacci(n)."),
        ("a(n) = F(n), where F(k) = k", "a(n) = F(n); F(k) = k."),
    ]);
}

#[test]
fn a_helper_without_arguments_takes_the_variables_that_it_uses() {
    assert_readings(&[
        ("a(n) = m*r, where m = n + 1, r = 2", "a(n) = m(n)*r; m(n) = n + 1; r = 2."),
        ("a(n) = u, where u = 2*v, v = n", "a(n) = u(n); u(n) = 2*v(n); v(n) = n."),
    ]);
}

#[test]
fn the_more_special_rule_comes_first() {
    assert_readings(&[
        (
            "a(n) = 1; a(n) = 2 if n > 5; a(2n) = 3; a(7) = 4",
            "a(7) = 4; a(2*n) = 3; a(n) = 2 if n > 5; a(n) = 1.",
        ),
        ("a(n) = 2*n; a(n) = n + n", "a(n) = 2*n = n + n."),
        ("a(1..3) = 0; a(n) = 1", "a(n) = 0 if n is in 1..3; a(n) = 1."),
    ]);
}

#[test]
fn ranges_become_loops_that_use_only_the_loops_outside_them() {
    assert_readings(&[
        ("Sum_{0 < k < 9} k", "a(n) = Sum_{k = 1..8} k."),
        ("Sum_{k <= n} k", "a(n) = Sum_{k = 1..n} k."),
        ("Sum_{1 <= i <= j <= n} i", "a(n) = Sum_{i = 1..n, j = i..n} i."),
        ("Sum_{k=1..n, j=1..k} j", "a(n) = Sum_{k = 1..n, j = 1..k} j."),
        ("Sum_{d|n, d > 2} d", "a(n) = Sum_{d = divisors(n) and (d > 2)} d."),
        ("Sum_{p|n} p", "a(n) = Sum_{p = primedivisors(n)} p."),
    ]);
}

#[test]
fn what_is_taken_for_granted_is_recorded() {
    for (text, conventions) in [
        ("Sum_{k=1..n} k", &[][..]),
        ("Sum_{k <= n} k", &["k starts at 1"]),
        ("Sum_{p|n} p", &["p is a prime"]),
        ("[n/2] + [n/3]", &["[x] is floor(x)"]),
        ("Triangle read by rows: T(n,k) = n*k", &["k runs from 0 to n"]),
        ("Triangle: T(n,k) = T(n-1,k-1) + T(n-1,k) for n >= k >= 1; T(1,1) = 1", &[]),
        (
            "Triangle: T(n,k) = T(n-1,k-1) + T(n-1,k) for n >= k >= 1; T(0,0) = 1",
            &["k runs from 1 to n"],
        ),
        ("Numbers of the form p*k", &["p is a prime", "k >= 0"]),
    ] {
        assert_eq!(bind(text).conventions, conventions, "{text}");
    }
}

#[test]
fn an_offset_that_leaves_out_derived_terms_is_recorded() {
    let conventions = |text: &str, offset| {
        let choices = Choices { offset, ..Choices::default() };
        Statement::bind(&parse(text).unwrap(), &[], choices).unwrap().conventions
    };
    assert!(conventions("Binomial transform of n^2", 0).is_empty());
    assert!(conventions("Partial sums of n^2", 1).is_empty());
    assert_eq!(
        conventions("Binomial transform of n^2", 1),
        ["the derived terms start at a(0), and those before a(1) are left out"]
    );
}

#[test]
fn the_text_may_state_its_first_index() {
    for (text, first) in [
        ("a(n) = n", None),
        ("a(n) = n for n > 2", Some(3)),
        ("a(2) = 1, a(n) = a(n-1) + 1", Some(2)),
        ("a(n) = n^2, a(5) = 0", None),
        ("Multiplicative with a(p^e) = e", Some(1)),
        ("Triangle read by rows: T(n,k) = n, 2 <= k <= n", Some(2)),
        ("Triangle read by rows: row n lists divisors(n) for n >= 2; row 1 lists 0", Some(1)),
    ] {
        assert_eq!(bind(text).stated_offset, first, "{text}");
    }
}

#[test]
fn a_bare_expansion_is_exponential_if_a_transcendental_function_takes_x() {
    for (series, scaling) in [
        ("1/sqrt(1 - x)", Scaling::Ordinary),
        ("exp(1)/(1 - x)", Scaling::Ordinary),
        ("exp(x)/(1 - x)", Scaling::Exponential),
        ("exp(sqrt(1 - x) - 1)", Scaling::Exponential),
        ("exp(Sum_{k>=1} x^k/k)", Scaling::Ordinary),
        ("cos(arcsin(sqrt(27*x/4))/3)", Scaling::Ordinary),
        ("exp(x) in powers of x", Scaling::Ordinary),
    ] {
        let Kind::Series(expansion) = bind(&format!("Expansion of {series}")).kind else {
            panic!()
        };
        assert_eq!(expansion.scaling, scaling, "{series}");
    }
}

#[test]
fn recursion_is_found_through_helpers() {
    let statement = bind("a(0) = 1; a(n) = b(n-1) + c(n); b(n) = a(n); c(n) = n");
    let found = statement.functions.iter().map(|function| (&*function.name, function.is_recursive));
    assert_eq!(Vec::from_iter(found), [("a", true), ("b", true), ("c", false)]);
    assert!(statement.looks_only_nearby);
    assert!(!bind("a(0) = 1; a(n) = a(floor(n/2))").looks_only_nearby);
}

#[test]
fn each_a_number_is_listed_once() {
    let syntax = parse("a(n) = A000045(n) + A1(n) + A000045(n+1) if n is in A000040").unwrap();
    let mut names = Vec::from_iter(references_in(&syntax).into_iter().map(|(name, _)| name));
    names.sort();
    assert_eq!(names, ["A000040", "A000045"]);
}

#[test]
fn an_error_blames_the_part_at_fault() {
    assert_refusals(&[
        ("a(n) = (Sum_{k=1..n} k) + «k»", "`k` is not defined"),
        ("a(n) = «binomal»(n, 2)", "did you mean `binomial`?"),
        ("a(n) = «f(n, 1)», where f(k) = k", "takes 1 argument, not 2"),
        ("a(n) = n, where «f(k)» = k", "never used"),
        ("a(n) = 1 + «{1, 2}»", "not a list"),
        ("a(«n^2») = 1", "cannot have this argument"),
        ("a(n) = 1; a(k) = «2»", "never applies"),
        ("«a(n)^2 - a(n-1)» = 1", "cannot be solved"),
        ("Multiplicative with a(«6») = 1", "not a prime power"),
        ("Numbers k such that «k + 1»", "a condition is needed"),
    ]);
}

#[test]
fn a_phrase_that_breaks_off_is_blamed_where_it_does() {
    assert_refusals(&[
        ("Partial «totals» A", "`sums`"),
        ("Decimal «worth» Pi", "`expansion`"),
        ("«Lovely» numbers", "the word `Lovely`"),
    ]);
}
