use std::collections::BTreeSet;
use std::ops::Range;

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

/// The values below `limit`, by trying every x and y in a range.
fn tried(range: Range<i64>, limit: i64, form: impl Fn(i64, i64) -> Option<i64>) -> Vec<i64> {
    let pairs = range.clone().flat_map(|x| range.clone().map(move |y| (x, y)));
    let values = pairs.filter_map(|(x, y)| form(x, y)).filter(|value| (0..limit).contains(value));
    BTreeSet::from_iter(values).into_iter().collect()
}

fn is_prime(n: &i64) -> bool {
    *n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0)
}

fn check(text: &str, expected: Vec<i64>) {
    assert_eq!(members(text, expected.len() as u64), expected, "{text}");
}

#[test]
fn a_polynomial_that_falls_at_first_or_has_a_denominator_gives_each_value_once() {
    let forms = [
        ("k^2 + 1", (|k| Some(k * k + 1)) as fn(i64) -> _),
        ("k^2 - 79*k + 1601", |k| Some(k * k - 79 * k + 1601)),
        ("2*k^2 - 500", |k| Some(2 * k * k - 500)),
        ("k*(k + 1)/2 + 2", |k| Some(k * (k + 1) / 2 + 2)),
        ("(k^2 + 2)/6", |k| ((k * k + 2) % 6 == 0).then_some((k * k + 2) / 6)),
        ("26*k + 11", |k| Some(26 * k + 11)),
    ];
    for (text, form) in forms {
        let values = BTreeSet::from_iter((0..3000).filter_map(form).filter(|&value| value >= 0));
        check(&format!("Numbers of the form {text}"), values.iter().copied().take(300).collect());
        check(&format!("Primes of the form {text}"), values.into_iter().filter(is_prime).collect());
    }
}

#[test]
fn a_rising_form_loses_no_value_to_its_corners() {
    let coprime =
        |m: i64, k| Some(m * 6i64.checked_pow(k as u32).filter(|_| k < 9 && m % 6 % 4 == 1)?);
    check(
        "Numbers of the form m*6^k for k >= 0 and m > 0 with gcd(m, 6) = 1",
        tried(0..400, 400, coprime),
    );
    check(
        "Numbers of the form x^2*y + 3*x with x, y >= 0",
        tried(0..400, 400, |x, y| Some(x * x * y + 3 * x)),
    );
    let ordered = |i: i64, j: i64| (i > j && j > 0).then(|| (1i64 << i) + (1i64 << j) - 7);
    check("Numbers of the form 2^i + 2^j - 7, i > j > 0", tried(0..30, 1 << 29, ordered));
    let mixed = tried(-70..70, 3000, |x, y| Some(x * x + x * y + 7 * y * y));
    check("Primes of the form x^2 + x*y + 7*y^2", mixed.into_iter().filter(is_prime).collect());
}

#[test]
fn a_screen_keeps_every_member() {
    let is_square = |n: i64| n >= 0 && n.isqrt().pow(2) == n;
    let conditions: [(&str, &dyn Fn(i64) -> bool); 5] = [
        ("k is prime and k == 7 (mod 10)", &|k| is_prime(&k) && k % 10 == 7),
        ("k is odd and 2*k - 9 is prime and k^2 + 4 is prime", &|k| {
            k % 2 == 1 && is_prime(&(2 * k - 9)) && is_prime(&(k * k + 4))
        }),
        ("27*k - 53 is a square", &|k| is_square(27 * k - 53)),
        ("k is prime and (k + 2)/3 is a square", &|k| {
            is_prime(&k) && k % 3 == 1 && is_square((k + 2) / 3)
        }),
        ("5*k + 1 is triangular", &|k| is_square(40 * k + 9)),
    ];
    for (condition, holds) in conditions {
        let expected = (1..30_000).filter(|&k| holds(k)).collect();
        check(&format!("Numbers k > 0 such that {condition}"), expected);
    }
}

#[test]
fn a_screen_hides_no_error() {
    let formula = standalone("Numbers k > 0 such that 1/(k - 50001) < 2 and k^2 + 1 is prime", 0);
    let formula = formula.unwrap();
    let mut reader = Reader::open(&formula, 0..=9999, Settings::default()).unwrap();
    assert!(reader.find_map(Result::err).is_some_and(|error| error.is_undefined()));
}
