use arith::num::Budget;

use super::Predicate;
use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, passes};
use crate::statement::Kind;

const METHOD: &str = "machine words";

#[test]
fn it_gives_formulas_recurrences_searches_and_sieved_sums() {
    for text in [
        "a(n) = floor((n - 50)^3/7) mod (n + 2) + abs(30 - n)",
        "a(0) = 1; a(1) = 1; a(n) = a(n - a(n-1)) + a(n - a(n-2))",
        "a(n) = the least k such that k*(n + 1) + 1 is prime",
        "a(n) = sigma(n + 1) - bigomega(n + 2)*mu(n + 3)",
        "a(n) = f(n + 1) where f(m) = Sum_{d|m} d^2*mu(m/d)",
        "a(n) = the number of steps from n + 1 under x -> x/2 if x is even, otherwise 3x + 1 until x = 1",
    ] {
        assert_gives_all(text, METHOD, 0..400);
    }
}

#[test]
fn it_gives_a_greedy_sequence() {
    let text = "Lexicographically earliest sequence of distinct positive integers such that \
                gcd(a(n), a(n-1)) > 1; a(0) = 1; a(1) = 2";
    assert_gives_all(text, "still unused", 0..300);
}

#[test]
fn it_widens_to_128_bits_and_passes_on_what_is_longer() {
    assert_gives_all("a(n) = (n + 2^40)^3 mod 1000", METHOD, 0..50);
    let passed = passes("a(n) = floor(2^(130*[n = 3])/(n + 1))", METHOD, 0..9);
    assert_eq!(passed, [3]);
}

#[test]
fn it_passes_at_a_pole_and_at_a_fraction() {
    assert_eq!(passes("a(n) = floor(100/(n - 4))", METHOD, 0..9), [4]);
    assert_eq!(passes("a(n) = gcd(n + 6, 6)/(1 + [n = 5])", METHOD, 0..9), [5]);
}

#[test]
fn it_leaves_real_numbers_to_the_interpreter() {
    assert_none_has_plan(&["a(n) = floor(n*Pi)", "a(n) = floor(log(n + 1))"], METHOD);
}

#[test]
fn a_predicate_answers_only_where_it_is_sure() {
    let formula = formula("Numbers k such that floor(12/(k - 7)) > 2");
    let Kind::Set { members, .. } = &formula.statement().kind else { panic!("it is no set") };
    let mut predicate = Predicate::of(formula.statement(), members, Budget::default()).unwrap();
    let answers = [6, 7, 8, 11, 12].map(|k| predicate.holds(k));
    assert_eq!(answers, [Some(false), None, Some(true), Some(true), Some(false)]);
}
