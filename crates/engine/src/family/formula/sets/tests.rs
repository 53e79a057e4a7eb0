use crate::family::standalone;
use crate::plan::testing::terms;
use terms::sequence::{Paths, Reader, Settings};

fn members(text: &str, count: u64) -> Vec<i64> {
    let formula = standalone(text, 0).unwrap();
    let [fast, plain] = [Paths::Fast, Paths::Plain].map(|paths| terms(&formula, count, paths));
    assert_eq!(fast, plain, "{text}");
    fast.iter().map(|term| term.to_i64().unwrap()).collect()
}

#[test]
fn the_values_of_a_form_come_in_order_and_once_each() {
    let is_sum = |n: &i64| (0..20).any(|x| (0..20).any(|y| x * x + 2 * y * y * y == *n));
    let expected = Vec::from_iter((0..300).filter(is_sum));
    assert_eq!(members("Numbers of the form x^2 + 2*y^3", expected.len() as u64), expected);
}

#[test]
fn a_form_passes_over_a_first_value_only_if_that_is_undefined() {
    assert_eq!(members("Numbers of the form prime(k) with k in 0..3", 9), [2, 3, 5]);
    let beyond_reach = "Numbers of the form floor(Harmonic(k + 1/2)) with k in 0..1";
    let formula = standalone(beyond_reach, 0).unwrap();
    let mut reader = Reader::open(&formula, 0..=9, Settings::default()).unwrap();
    assert!(reader.find_map(Result::err).is_some_and(|error| !error.is_undefined()));
}

#[test]
fn a_part_that_is_never_evaluated_takes_no_value_from_a_form() {
    let form = |part: &str| {
        members(&format!("Numbers of the form 100*j + {part} with j in 0..1, k in 1..3"), 9)
    };
    assert_eq!(form("(if j < k then k else prime(j))"), [1, 2, 3, 102, 103]);
    assert_eq!(form("k + Sum_{i=1..j} (prime(j) + k)"), [1, 2, 3, 104, 106, 108]);
}

#[test]
fn listed_candidates_are_sorted_and_tested_once_each() {
    assert_eq!(
        members("Numbers k in {9, 2, 7/2, 9, 4} such that k > 0 and k is an integer", 9),
        [2, 4, 9]
    );
}
