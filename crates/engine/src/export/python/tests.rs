//! Where Python's meaning is not that of a statement. `scripts/check_export.py` runs whole programs.

use crate::export::python;
use crate::family::standalone;

fn program(statement: &str, offset: i64) -> String {
    python(&standalone(statement, offset).unwrap(), None).unwrap_or_else(|error| error.to_string())
}

#[test]
fn no_operator_makes_a_float() {
    for (value, offset, expected) in [
        ("n*(n+1)/2", 0, "n*(n + 1)//2"),
        ("-floor(n/3)", 0, "-(n//3)"),
        ("n/2 + n^2/2", 0, "int(n/S(2) + n**2/S(2))"),
        ("2^(n-1)", 1, "2**(n - 1)"),
        ("n*2^(n-1)", 0, "int(n*S(2)**(n - 1))"),
        ("(-1)^(n-1)", 0, "(-1)**((n - 1) % 2)"),
        ("Sum_{k=0..n} 2^(n-k)", 0, "sum(2**(n - k) for k in range(n + 1))"),
        ("(2^n + 1) mod n", 1, "(pow(2, n, n) + 1) % n"),
    ] {
        let text = program(&format!("a(n) = {value}"), offset);
        assert!(text.ends_with(&format!("def a(n): return {expected}")), "{text}");
    }
}

#[test]
fn a_program_imports_just_what_it_uses() {
    assert_eq!(
        program("a(n) = n! + prime(n)", 1),
        "from math import factorial\nfrom sympy import prime\ndef a(n): return factorial(n) + prime(n)"
    );
}

#[test]
fn what_has_no_exact_form_is_refused_by_name() {
    assert!(program("E.g.f.: cosh(sqrt(2)*x)", 0).contains("no Python program: a series with"));
    let refusal = program("a(n) = floor(agm(1, n))", 1);
    assert!(refusal.contains("`agm` cannot be exported"), "{refusal}");
}
