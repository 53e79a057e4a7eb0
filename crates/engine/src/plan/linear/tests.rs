use arith::num::Budget;
use terms::sequence::{Batch, Paths};

use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, passes, terms};

const RECURRENCE: &str = "a linear recurrence";
const TRIANGLE: &str = "an additive triangle";

#[test]
fn it_takes_constant_and_polynomial_coefficients() {
    for text in [
        "a(0) = 2; a(1) = 1; a(n) = a(n-1) + a(n-2)",
        "a(0) = 1; a(n) = 5 - 3*a(n-1) + n^2",
        "a(0) = 1; a(n) = (4*n - 2)*a(n-1)/(n + 1)",
        "a(0) = 0; a(1) = 1; a(n+2) = 2*a(n+1) + (n + 1)*a(n)",
        "a(0) = 1; a(n) = 2*a(n-1) if n is odd; a(n) = a(n-1) + a(n-2) if n is even",
        "a(n) = n for n < 9; a(n) = a(n-9) - 7*a(n-2) for n >= 9",
    ] {
        assert_gives_all(text, RECURRENCE, 0..150);
    }
}

#[test]
fn it_takes_triangles_with_parents_outside_the_rows() {
    for text in [
        "T(0,0) = 1; T(n,k) = k*T(n-1,k) + T(n-1,k-1)",
        "T(n,0) = 1; T(n,k) = T(n,k-1) + T(n-1,k), 0 <= k <= n",
        "T(0,0) = 1; T(n,k) = T(n-1,k) + T(n-1,k-1) + T(n-1,k-2), 0 <= k <= 2*n",
    ] {
        assert_gives_all(text, TRIANGLE, 0..500);
    }
}

#[test]
fn it_leaves_what_is_not_linear_or_has_no_fixed_lag() {
    let near_misses = [
        "a(0) = 1; a(1) = 2; a(n) = a(n-1)*a(n-2)",
        "a(0) = 1; a(n) = n/a(n-1)",
        "a(0) = 1; a(n) = a(floor(n/2)) + 1",
        "a(0) = 1; a(n) = a(n - a(n-1)) + 1",
        "a(0) = 1; a(n) = (a(n-1) + n) mod 10",
        "a(9) = 1; a(n) = a(n+1) + 1 for n < 9; a(n) = a(n-1) for n > 9",
    ];
    assert_none_has_plan(&near_misses, RECURRENCE);
}

#[test]
fn it_learns_a_long_initial_value_and_passes_at_a_pole() {
    assert_eq!(passes("a(0) = 10^30; a(n) = 3*a(n-1) + 1", RECURRENCE, 0..40), [0]);
    assert_eq!(passes("a(0) = 0; a(n) = a(n-1)/(n - 5)", RECURRENCE, 0..40), [5]);
    assert_eq!(passes("a(0) = 8; a(n) = a(n-1)/2", RECURRENCE, 0..40), [4]);
}

/// The term after `walked` steps and then a leap of 2000, if the kernel leaps.
fn after_leap(text: &str, walked: usize) -> Option<String> {
    let mut kernel = formula(text).plan(&Budget::default(), 0).unwrap().kernel;
    let mut batch = Batch::default();
    batch.reset(walked);
    assert!(kernel.fill(&mut batch).is_ok());
    kernel.leap(2000)?;
    batch.reset(1);
    assert!(kernel.fill(&mut batch).is_ok());
    Some(batch.terms()[0].to_string())
}

#[test]
fn it_leaps_only_past_the_last_exception_to_constant_coefficients() {
    let text = "a(0) = 3; a(1) = 1; a(20) = 7; a(n) = a(n-1) - 2*a(n-2) + a(n-1)";
    let plain = terms(&formula(text), 2022, Paths::Plain);
    assert_eq!(after_leap(text, 20), None);
    assert_eq!(after_leap(text, 21), Some(plain[2021].to_string()));
    assert_eq!(after_leap("a(0) = 1; a(n) = n*a(n-1)", 9), None);
    assert_eq!(after_leap("a(0) = 1; a(n) = 2*a(n-1) + 1", 9), None);
}
