//! Rules in blocks, endless sums that are exact, and spellings from programs.

use super::lists::check_with_reading;
use super::{check, refusal};

/// The terms are those of mpmath, from 700 summands.
#[test]
fn an_endless_sum_of_a_polynomial_and_a_power_is_exact() {
    for (sum, expected) in [
        ("exp(-1)*Sum_{k>=0} (3*k + 2)^n/k!", "5, 34, 287, 2839, 31898, 399079"),
        ("(1/e)*Sum_{k>=1} k^n/k!", "1, 2, 5, 15, 52, 203"),
        ("(Sum_{j=0..oo} 2^j*j^n*binomial(j, 2)/j!)/e^2", "8, 36, 180, 988, 5892, 37852"),
        ("3*exp(n/3)*Sum_{k>=0} (-n)^k*(3*k - 1)^n/(3^k*k!)", "-6, 9, 51, -393, -4293, 93909"),
        ("floor(Sum_{k>=2} (k + 1)^n/k!)", "2, 8, 31, 124, 518, 2318"),
        ("Sum_{k>=0} k^n/2^(k+1)", "1, 3, 13, 75, 541, 4683"),
        (
            "4^(n+3)*Sum_{k>2} (k^2 - k)*k^(n-1)*(-1/3)^(k-3)",
            "888, 9048, 87936, 804576, 6825408, 53001408",
        ),
        ("n^2*Sum_{k>=1} k/(n + 1)^k", "2, 3, 4, 5, 6, 7"),
    ] {
        check_with_reading(&format!("a(n) = {sum}"), expected);
    }
}

#[test]
fn a_sum_that_diverges_or_has_no_polynomial_gets_no_closed_form() {
    for sum in [
        "Sum_{k>=0} k*2^k",
        "Sum_{k>=0} (-n)^k",
        "exp(-1)*Sum_{k>=0} (k + 1)^(n - 2)/k!",
        "Sum_{k>=0} k^(n/2)/2^k",
    ] {
        refusal(&format!("a(n) = {sum}"));
    }
}

#[test]
fn a_rule_may_give_a_block_of_terms() {
    for (rules, expected) in [
        ("a(2^m + k) = 2*k + 1 for 0 <= k < 2^m", "1, 1, 3, 1, 3, 5, 7, 1"),
        ("a(1) = 0; a(2^m + k) = a(k) + 1, where 1 <= k <= 2^m, m >= 0", "0, 1, 1, 2, 1, 2, 2, 3"),
        ("a(3n + j) = 10*n + j, j=0..2", "1, 2, 10, 11, 12, 20"),
        ("a(k + m(m-1)/2) = m*k for m >= 1 and 1 <= k <= m", "1, 2, 4, 3, 6, 9, 4"),
        ("a(4*i + j) = i, 1 <= j <= 2; a(4*i + j) = -j, 3 <= j <= 4", "0, 0, -3, -4, 1, 1, -3"),
    ] {
        check_with_reading(rules, expected);
    }
    for (rules, cause) in [
        ("a(3*m + k) = m, 0 <= k <= 1", "no rule gives a(2)"),
        ("a(3*m + k) = m, k >= 0", "cannot have this argument"),
        ("a(3*m + k) = m, 0 <= k <= 1; a(n) = 0", "cannot have this argument"),
    ] {
        assert!(refusal(rules).to_string().contains(cause), "{rules}");
    }
}

#[test]
fn spellings_from_programs_are_read() {
    check("a[1] = 1; a[n] := 2*a[n-1] + a[floor(n/2)] + [n/2]", "1, 4, 10, 26");
    check("a(n) = [L[1] = 2] + n[n/2] where L = digits(n)", "0, 3, 3, 8");
    check("a(n) = floor(n*.5 + .75)", "1, 1, 2, 2");
    check("a(n) = a(n-3) + 1; a(1..3) = 5, -2, 0", "5, -2, 0, 6");
    check("a(1..2) = [4, 7] and a(n) = a(n-1) + a(n-2)", "4, 7, 11");
    check("a(n) = [sum{1/h, h = 1..n} > 2] + sum{h^2, h = 1..n} - 1", "0, 4, 13, 30");
    refusal("a(n) = a(n-2); a(1..2) = 1, 2, 3");
}

#[test]
fn digits_after_a_letter_are_appended_only_where_that_is_prime() {
    check_with_reading("Numbers k such that k07 is prime and k > 0", "1, 3, 6, 9, 13");
    check("Numbers k > 0 such that k2 is prime where k2 = k + 2", "1, 3, 5");
    refusal("Numbers k such that k2 + 1 is prime");
    refusal("Numbers k such that k + k2 is prime");
}
