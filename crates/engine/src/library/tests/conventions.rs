//! `psi` has many meanings in the OEIS. It is Dedekind's only where no other is likely.

use super::{check, refusal};
use crate::family::standalone;

#[test]
fn the_convention_is_announced_unless_the_statement_defines_the_name() {
    let shown = |text| standalone(text, 1).unwrap().statement().conventions.join("; ");
    assert!(shown("a(n) = psi(n)").contains("psi is Dedekind's psi function (A001615)"));
    assert!(!shown("psi(n) = n + 1; a(n) = psi(n)").contains("Dedekind"));
    check("psi(n) = n + 1; a(n) = psi(n)", "2, 3, 4");
}

#[test]
fn it_is_refused_where_it_is_likely_another_function() {
    for (text, reason) in [
        ("Expansion of psi(x)/psi(x^3)", "not a power series"),
        ("Expansion of f(q) where f(y) = psi(-y)", "not a power series"),
        ("Decimal expansion of psi(exp(-Pi))", "`psi` has several meanings"),
        ("Continued fraction for r where r = psi(e^(-2))/7", "`psi` has several meanings"),
        ("a(n) = Psi(n)", "unknown function `Psi`"),
        // The digamma function has a value at 1/2, so the set may not pass over it.
        ("Numbers of the form psi(k + 1/2) with k in 0..1", "1/2"),
    ] {
        let message = refusal(text).to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
    check("G.f.: Sum_{k>=1} psi(k)*x^k", "1, 3, 4, 6");
}

#[test]
fn it_is_digamma_in_a_constant() {
    // 3/2 - EulerGamma.
    check("Decimal expansion of 10*psi(3)", "9, 2, 2, 7, 8, 4");
}

#[test]
fn it_gives_way_to_any_use_that_the_statement_has_for_the_name() {
    for (text, reason) in [
        ("a(n) = psi(n + 1) + psi where psi = (1-sqrt(5))/2", "unknown function `psi`"),
        ("a(n) = Sum_{psi=1..n} psi(n + 1)", "unknown function `psi`"),
        ("a(n) = psi(n) + psi(n, 2) where psi(n, k) = n^k", "`psi` takes 2 arguments, not 1"),
        ("a(n) = psi(n) where psi is A002322", "A002322"),
    ] {
        let message = refusal(text).to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}
