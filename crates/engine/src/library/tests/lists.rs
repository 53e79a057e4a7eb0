//! Lists as values. The terms were worked out by hand, or with PARI/GP.

use super::prelude::bound;
use super::{check, refusal};

/// The statement gives these terms from n = 1, and so does its reading.
#[track_caller]
pub(super) fn check_with_reading(statement: &str, expected: &str) {
    check(statement, expected);
    check(&bound(statement).to_string(), expected);
}

#[test]
fn a_comprehension_runs_its_last_range_fastest() {
    check_with_reading("a(n) = fromdigits([i + 3*j : i in 1..n, j in 0..1])", "14, 1425, 142536");
    check_with_reading("a(n) = length([d : d in digits(n, 3), d = 2])", "0, 1, 0, 0, 1, 1, 1, 2");
    check_with_reading("a(n) = Sum_{x in [k^2 : k|n, k odd]} x", "1, 1, 10, 1, 26");
    check_with_reading("a(n) = last([k in 1..n : k is a square])", "1, 1, 1, 4");
    check_with_reading("a(n) = max([k*(n - k) : k=0..n]) + product([])", "1, 2, 3, 5");
}

#[test]
fn square_brackets_hold_a_place_only_after_a_list() {
    check_with_reading("a(n) = 12/L[2]^2*L[2] + n[n/2] where L = [n, 2]", "6, 8, 9, 14");
    check_with_reading("a(n) = [[1, 2], [3, n]][2][2] + 2^n[n/2]", "1, 6, 11, 36");
    check_with_reading("a(n) = f(n)[1] + Floor[n/2] where f(m) = reverse(1..m)", "1, 3, 4, 6");
    check("a(n) = words[2] + Sum_{paths in runs(words)} paths[1] where words = [5, n]", "7, 9, 11");
    check_with_reading("a(n) = first(join([n/2], [1])) * 2 + [n,][1]", "2, 4, 6");
}

#[test]
fn helpers_take_and_give_lists() {
    let fibonacci_word = "w(0) = [0]; w(1) = [0, 1]; w(k) = join(w(k-1), w(k-2)); a(n) = w(9)[n]";
    check_with_reading(fibonacci_word, "0, 1, 0, 0, 1, 0, 1, 0");
    let look_and_say = "a(n) = fromdigits(s(n)); s(1) = [1]; \
                        s(k) = flatten([[length(r), r[1]] : r in runs(s(k-1))])";
    check_with_reading(look_and_say, "1, 11, 21, 1211, 111221, 312211");
    check_with_reading("a(n) = g(1..n); g(L) = h(L) + 1; h(K) = sum(reverse(K))", "2, 4, 7");
    check_with_reading(
        "a(n) = Sum_{k in f(n)} k; f(m) = ([] if m odd, otherwise [m])",
        "0, 2, 0, 4",
    );
    check_with_reading(
        "a(n) = Sum_{r in runs(digits(n, 2))} w where w = sum(r)^2",
        "1, 1, 4, 1, 2",
    );
    check("a(n) = length(f(2000*n)); f(0) = []; f(k) = take(join([k], f(k-1)), 1)", "1, 1");
}

#[test]
fn a_variable_may_be_a_list() {
    check_with_reading(
        "a(n) = [length(r) < 3 for every r in runs(digits(n + 5, 2))]",
        "1, 0, 0, 1",
    );
    check_with_reading("a(n) = [[1, 1] is in runs(digits(n, 2))]", "0, 0, 1, 0, 0, 1, 0");
    check_with_reading("a(n) = length(distinct([sort([i, j]) : i in 1..n, j in 1..n]))", "1, 3, 6");
    let steps = "a(n) = the number of steps from (1..n) under L -> differences(L) until L = []";
    check_with_reading(steps, "1, 2, 3");
}

#[test]
fn two_numbers_in_square_brackets_are_an_interval_after_in() {
    check_with_reading("a(n) = Sum_{k in [2, n + 2]} k", "5, 9, 14");
    check_with_reading("a(n) = Sum_{k in {2, n + 2}} k", "5, 6, 7");
    assert!(bound("a(n) = Sum_{k in [2, n]} k").conventions[0].contains("from a to b"));
}

#[test]
fn claims_about_lists_read_in_words() {
    for (claim, expected) in [
        ("digits(k) is strictly decreasing", "10, 20, 21, 30"),
        ("digits(k) is not weakly increasing", "10, 20, 21, 30"),
        ("digits(k) is increasing", "12, 13, 14"),
        ("digits(k, 3) is not unimodal", "10, 11, 19, 20, 23"),
        ("digits(k, 2) is a palindrome", "15, 17, 21"),
        ("digits(k, 2) contains [0, 0, 0]", "16, 17, 24"),
        ("digits(k, 2) does not contain [1, 1]", "10, 16, 17"),
        ("digits(k, 2) avoids [1, 2] and k is odd", "15, 31, 63"),
    ] {
        check_with_reading(&format!("Numbers k > 9 such that {claim}"), expected);
    }
    check("a(n) = 2 contains + 1 where contains = n", "3, 5");
}

#[test]
fn a_number_never_stands_for_a_list_nor_a_list_for_a_number() {
    for (text, cause) in [
        ("a(n) = length(n)", "a list is needed here, not a number"),
        ("a(n) = sum(n)", "a list is needed"),
        ("a(n) = count(n, 1)", "a list is needed"),
        ("a(n) = Sum_{k in f(n)} k; f(m) = m", "a list is needed"),
        ("a(n) = digits(n)", "a number is needed here, not a list"),
        ("a(n) = f(n) + 1; f(m) = digits(m)", "a number is needed"),
        ("a(n) = f(n) + f(1..n); f(x) = 1", "a list is needed"),
        ("a(n) = length([1, [2, 3]])", "a list is needed"),
        ("a(n) = det(1..n)", "a list of lists of numbers is needed here, not a list of numbers"),
        ("a(n) = sum(runs(1..n))", "a number is needed"),
        ("a(n) = the least r in runs(1..n) such that r = r", "have to be numbers"),
        ("a(n) = f(1..n); f(L) = f([L, L])", "nested at most 16 deep"),
        ("a(n) = (1..n)[n + 1]", "a list of 1 has no member at place 2"),
        ("a(n) = (1..n)[0]", "no member at place 0"),
        ("a(n) = det([[1, 2], [3]])", "not square"),
        ("a(n) = max([k : k in 1..0])", "empty"),
    ] {
        let error = refusal(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_statement_may_give_a_built_in_name_to_a_list() {
    for name in ["median", "levels", "words", "partition", "substitute"] {
        for statement in [
            "a(n) = W[2]*length(W), where W = digits(n + 10).",
            "a(n) = f(digits(n + 10)), where f(W) = 2*W[2].",
            "a(n) = Sum_{x in W(n)} x, where f(m) = m, and W(m) = [f(m), m].",
        ] {
            check(&statement.replace('W', name), "2, 4, 6");
        }
    }
}

#[test]
fn a_helper_never_takes_the_place_of_a_class_in_a_phrase() {
    let statement = "a(n) = (number of Dyck paths of semilength n) + length(dyckpaths(n)), \
        where dyckpaths(m) = [m, m].";
    assert!(refusal(statement).message().contains("defines anew"));
}
