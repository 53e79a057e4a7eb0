//! Sums over the solutions of a constraint. The terms come from trying every value, in Python.

use super::lists::check_with_reading;
use super::{check, refusal};

#[test]
fn a_range_may_be_a_divisibility() {
    for (sum, expected) in [
        ("Sum_{d^2|n} d", "1, 1, 1, 3, 1, 1, 1, 3, 4, 1, 1, 3"),
        ("Sum_{d^2|12*n, d > 1} mu(d)^2*d", "2, 2, 11, 2, 2, 11, 2, 2, 11, 2, 2, 11"),
        ("Sum_{k=1..3} Sum_{d^k|n} d", "3, 5, 6, 11, 8, 14, 10, 21, 18, 20, 14, 32"),
        ("Product_{p^2|6*n} p", "1, 2, 3, 2, 1, 6, 1, 2, 3, 2, 1, 6"),
        ("Sum_{p^e|n} p + e", "0, 3, 4, 7, 6, 7, 8, 12, 9, 9, 12, 11"),
        ("Sum_{2^k|n, k >= 0} k + 1", "1, 2, 1, 4, 1, 2, 1, 7, 1, 2, 1, 4"),
        ("Sum_{i*j|n} i", "1, 4, 5, 11, 7, 20, 9, 26, 18, 28, 13, 55"),
        ("Product_{(p-1)|2*n} p", "6, 30, 42, 30, 66, 2730, 6, 510, 798, 330, 138, 2730"),
        ("Sum_{p^e||n} p + e", "0, 3, 4, 4, 6, 7, 8, 5, 5, 9, 12, 8"),
        ("Product_{p^k || 2*n, k > 1} (p^k - 1)", "1, 3, 1, 7, 1, 3, 1, 15, 8, 3, 1, 7"),
        ("Sum_{p||n} p", "0, 2, 3, 0, 5, 5, 7, 0, 0, 7, 11, 3"),
        ("Sum_{p^2||n} p", "0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0, 2"),
        ("Sum_{2^e||n} e", "0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2"),
        ("Sum_{d||n} d", "1, 3, 4, 5, 6, 12, 8, 9, 10, 18, 12, 20"),
        ("Sum_{d^2||n} d", "1, 1, 1, 3, 1, 1, 1, 1, 4, 1, 1, 3"),
    ] {
        check_with_reading(&format!("a(n) = {sum}"), expected);
    }
}

#[test]
fn a_range_may_be_an_equation() {
    for (sum, expected) in [
        ("Sum_{i+j=n} i*j^2 + j", "1, 4, 12, 30, 65, 126, 224, 372, 585"),
        ("Sum_{i+j=n, i,j >= 1} 2^i", "0, 2, 6, 14, 30, 62, 126, 254, 510"),
        ("Sum_{i+j=n, i <= j} 2^i", "1, 3, 3, 7, 7, 15, 15, 31, 31"),
        ("Sum_{i+j=n, j < i} 2^i", "2, 4, 12, 24, 56, 112, 240, 480, 992"),
        ("Sum_{i+j=n, i=0..2} 2^j", "3, 7, 14, 28, 56, 112, 224, 448, 896"),
        ("Sum_{i+2*j+3*k+1=n} 2^j", "1, 1, 3, 4, 8, 10, 19, 23, 41"),
        ("Sum_{k=0..n} Sum_{i+j=k} i", "1, 4, 10, 20, 35, 56, 84, 120, 165"),
        ("Sum_{1 <= i <= j <= k, i+j+k = n} 1", "0, 0, 1, 1, 2, 3, 4, 5, 7"),
        ("Sum_{p+q=n} p", "0, 0, 0, 2, 5, 3, 7, 8, 9"),
        ("Sum_{i*j*k=n} i + j", "2, 8, 10, 22, 14, 40, 18, 52, 36"),
        ("Sum_{x^2+y^2=n, x,y >= 0} x + 1", "2, 2, 1, 3, 4, 1, 1, 3, 4"),
        ("Sum_{x^2-y=n, -n <= x <= n, 0 <= y <= 3} 1", "2, 2, 2, 2, 0, 2, 2, 2, 2"),
        ("sum([i*j : i+j=n])", "0, 1, 4, 10, 20, 35, 56, 84, 120"),
    ] {
        check_with_reading(&format!("a(n) = {sum}"), expected);
    }
}

#[test]
fn a_range_may_be_an_inequality() {
    for (sum, expected) in [
        ("Sum_{i+j<=n} i*j", "0, 1, 5, 15, 35, 70, 126, 210, 330"),
        ("Sum_{i*j<n} i", "0, 1, 4, 8, 15, 21, 33, 41, 56"),
        ("Sum_{k^2<=n-2} k", "0, 0, 1, 1, 1, 3, 3, 3, 3"),
        ("Product_{p^k<=n} p", "1, 2, 6, 12, 60, 60, 420, 840, 2520"),
        ("Sum_{i >= 0, j >= 0, 2^i*3^j <= n} 1", "1, 2, 3, 4, 4, 5, 5, 6, 7"),
    ] {
        check_with_reading(&format!("a(n) = {sum}"), expected);
    }
}

#[test]
fn a_letter_that_has_a_meaning_is_not_solved_for() {
    check("a(n) = Sum_{k=1..n} Sum_{i+k=n} i", "0, 1, 3, 6");
    check("a(n) = Sum_{k=1..2} (Sum_{2*k|j, j <= n} 1 + k - k)", "0, 1, 1, 3");
    check("a(n) = Sum_{i+m=n} i where m = 2", "0, 0, 1, 2");
}

#[test]
fn a_constraint_that_leaves_a_range_open_is_refused() {
    for range in [
        "x^2+y^2=n",
        "i-j=n",
        "i+j*k=n",
        "2^k|n",
        "d^k|n",
        "2*k<=n",
        "(d-2)|n",
        "i+j=n, i >= -1",
        "i+j=n, i in Z",
        "i*j=n, i >= 0",
        "i^2-j=n, i=0..n, j=0..n",
    ] {
        let error = refusal(&format!("a(n) = Sum_{{{range}}} 1")).to_string();
        assert!(error.contains("what the variables here run over"), "{range}: {error}");
    }
}
