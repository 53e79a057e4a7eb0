//! The plain interpreter, against values that can be worked out on paper or are published.

use arith::context::{Context, Interruption};
use terms::sequence::{Paths, Reader, Sequence, Settings};

use crate::family::{Formula, standalone};

#[derive(Debug, PartialEq)]
pub(super) enum Stop {
    Undefined,
    Unable,
    Cancelled,
}

fn outcome_in(context: Context, formula: &Formula, from: i64, count: i64) -> Result<String, Stop> {
    let settings = Settings { paths: Paths::Plain, ..Settings::of(context) };
    let reader = Reader::open(formula, from..=from + count - 1, settings);
    match reader
        .and_then(|reader| reader.map(|term| Ok(term?.to_string())).collect::<Result<Vec<_>, _>>())
    {
        Ok(terms) => Ok(terms.join(" ")),
        Err(error) if error.is_undefined() => Err(Stop::Undefined),
        Err(error) if error.is_out_of_time() => Err(Stop::Cancelled),
        Err(_) => Err(Stop::Unable),
    }
}

pub(super) fn outcome(formula: &Formula, count: i64) -> Result<String, Stop> {
    outcome_in(Context::default(), formula, formula.shape().offset, count)
}

/// Each statement starts at n = 0.
fn assert_terms(cases: &[(&str, &str)]) {
    for (statement, terms) in cases {
        let count = terms.split(' ').count() as i64;
        assert_eq!(
            outcome(&standalone(statement, 0).unwrap(), count).as_deref(),
            Ok(*terms),
            "{statement}"
        );
    }
}

fn assert_stops(stop: &Stop, statements: &[&str]) {
    for statement in statements {
        assert_eq!(
            outcome(&standalone(statement, 0).unwrap(), 2).as_ref(),
            Err(stop),
            "{statement}"
        );
    }
}

#[test]
fn arithmetic_is_exact() {
    assert_terms(&[
        ("a(n) = (n - 7) mod 3", "2 0 1"),
        ("a(n) = n^n", "1 1 4"),
        ("a(n) = binomial(-1, n)", "1 -1 1"),
        ("a(n) = 6*(n/2 + n/3)", "0 5 10"),
        ("a(n) = 2^63 + n - 1", "9223372036854775807 9223372036854775808"),
        ("a(n) = ((1 + sqrt(2))^n + (1 - sqrt(2))^n)/2", "1 1 3 7 17"),
        // By Fermat, since 100 divides the exponent.
        ("a(n) = 2^(10^30 + n) mod 101", "1 2 4"),
    ]);
}

#[test]
fn precision_rises_until_a_floor_is_certain() {
    // Ramanujan's constant is below 640320^3 + 744 by less than 10^-12.
    assert_terms(&[
        ("a(n) = floor(exp(Pi*sqrt(163))) - 640320^3 + n", "743 744"),
        ("a(n) = floor(n - Pi/10^200)", "-1 0"),
    ]);
}

#[test]
fn loops_run_over_their_ranges() {
    assert_terms(&[
        ("a(n) = Product_{k=1..n} 2*k", "1 2 8 48"),
        ("a(n) = Sum_{i=1..n} Sum_{j=1..i} j", "0 1 4 10"),
        ("a(n) = Sum_{k>=1} floor(10*n/5^k)", "0 2 4 7"),
        ("a(n) is the least k > n such that k is prime", "2 2 3 5 5"),
    ]);
}

#[test]
fn series_are_lengthened_after_cancellation_and_solved_from_equations() {
    assert_terms(&[
        ("G.f.: (1 - sqrt(1 - 4*x))/(2*x)", "1 1 2 5 14 42"),
        ("G.f. satisfies A(x) = 1 + x*A(x)^3", "1 1 3 12 55 273"),
        ("G.f.: Product_{k>=1} 1/(1 - x^k)", "1 1 2 3 5 7 11"),
        ("a(n) = [x^n] (1 + x + x^2)^n", "1 1 3 7 19"),
    ]);
}

#[test]
fn a_recursion_may_be_deeper_than_the_stack() {
    let formula = standalone("a(0) = 0; a(n) = a(n-1) + n", 0).unwrap();
    assert_eq!(outcome_in(Context::default(), &formula, 100_000, 1), Ok("5000050000".into()));
}

#[test]
fn what_has_no_value_is_undefined() {
    assert_stops(
        &Stop::Undefined,
        &[
            "a(n) = 1/n",
            "a(n) = sigma(n)",
            "a(n) = floor(log(n))",
            "a(n) = floor(sqrt(n - 1))",
            "a(n) = floor(zeta(n + 1))",
            "a(n) = Gamma(n)",
            "a(n) = Max_{k=1..n} k",
        ],
    );
}

#[test]
fn what_has_a_value_that_is_not_computed_is_not_undefined() {
    assert_stops(
        &Stop::Unable,
        &[
            "a(n) = floor(Gamma(n + 10^5*Pi))",
            "a(n) = floor((n + 10^5*sqrt(2))!)",
            "a(n) = floor(Harmonic(n + 1/2))",
            "a(n) = floor(Pochhammer(n + 1, 1/2))",
            "a(n) = floor(eta(n/9))",
            "a(n) = abs(n + sqrt(-1))",
            "a(n) = floor(exp(Pi*sqrt(-1))) + n",
            "a(n) = Max_{k>=1} floor(n/k)",
            "a(n) = 2^(10^9 + n)",
        ],
    );
}

#[test]
fn only_an_undefined_value_is_passed_over() {
    assert_terms(&[
        ("a(n) = n = n^2/n", "0 1 2"),
        ("Numbers of the form prime(k) with k in 0..2", "2 3"),
        ("Numbers k such that sigma(k) < 5", "1 2 3"),
    ]);
    assert_stops(
        &Stop::Unable,
        &[
            "a(n) = n = 5 + Harmonic(1/2)",
            "G.f.: 1/(1-x) = 1/(1-2*x) + Gamma(1+x)",
            "Numbers of the form floor(Harmonic(k + 1/2)) with k in 0..1",
            "Numbers k such that Harmonic(k + 1/2) < 100",
        ],
    );
}

#[test]
fn an_exact_value_and_a_real_one_have_to_agree_closely() {
    assert_terms(&[("a(n) = n = log(exp(n))", "0 1 2")]);
    assert_stops(&Stop::Unable, &["a(n) = n = n + Pi/10^50", "a(n) = n = n + Pi/10^1000"]);
}

#[test]
fn an_interruption_stops_the_work_until_it_is_lifted() {
    let (formula, context) = (standalone("a(n) = n = n^2/n", 0).unwrap(), Context::default());
    context.interrupt(Interruption::CtrlC);
    assert_eq!(outcome_in(context.clone(), &formula, 0, 2), Err(Stop::Cancelled));
    context.resume();
    assert_eq!(outcome_in(context, &formula, 0, 2), Ok("0 1".into()));
}

/// `rest` has `#` where the long value stands. That of a helper is computed whole.
#[track_caller]
pub(super) fn assert_is_as_if_computed_whole(long: &str, rest: &str) {
    use crate::plan::testing::{formula, terms};
    let whole = format!("a(n) = {}; f(n) = {long}", rest.replace('#', "f(n)"));
    let direct = format!("a(n) = {}", rest.replace('#', &format!("({long})")));
    let whole = terms(&formula(&whole), 70, Paths::Plain);
    for paths in [Paths::Fast, Paths::Plain] {
        let direct = terms(&formula(&direct), 70, paths);
        assert_eq!((direct.len(), &direct), (70, &whole), "{long}, {rest}");
    }
}
