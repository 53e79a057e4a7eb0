//! What the translator decides. `scripts/check_export.py` runs whole programs in gp.

use super::*;
use crate::export::pari;
use crate::family::standalone;

fn program(statement: &str, offset: i64) -> Result<String> {
    pari(&standalone(statement, offset).unwrap(), None)
}

/// The last definition, which is that of a(n).
fn last_line(statement: &str, offset: i64) -> String {
    program(statement, offset).unwrap().lines().last().unwrap().into()
}

#[test]
fn only_a_real_number_is_refined_before_it_is_rounded() {
    assert_eq!(last_line("a(n) = floor(n^2)", 0), "a(n) = n^2;");
    assert_eq!(last_line("a(n) = floor(n/2)", 0), "a(n) = n\\2;");
    assert_eq!(last_line("a(n) = floor(sqrt(n))", 0), "a(n) = sqrtint(n);");
    assert_eq!(last_line("a(n) = floor(Pi*n)", 0), "a(n) = floor(precise(() -> Pi*n));");
    assert_eq!(last_line("a(n) = floor(gamma*n)", 0), "a(n) = floor(precise(() -> Euler*n));");
}

#[test]
fn the_remainder_operator_serves_only_where_the_modulus_is_not_negative() {
    assert_eq!(last_line("a(n) = 7 mod n", 1), "a(n) = 7%n;");
    assert_eq!(last_line("a(n) = 7 mod (n - 20)", 1), "a(n) = modulo(7, n - 20);");
}

#[test]
fn a_long_power_is_reduced_as_it_is_computed() {
    assert_eq!(last_line("a(n) = (2^n + 1) mod n", 1), "a(n) = lift(Mod(2, n)^n + 1);");
    assert_eq!(last_line("a(n) = (n^2 + 1) mod 7", 1), "a(n) = (n^2 + 1)%7;");
}

#[test]
fn a_fraction_is_tested_for_being_an_integer_before_its_property() {
    let test = |claim| program(&format!("Numbers k such that {claim}"), 1).unwrap();
    assert!(test("2*k is a square").contains("isok(k) = issquare(2*k);"));
    assert!(test("k/4 is a square").contains("type(k/4) == \"t_INT\" && issquare(k/4);"));
}

#[test]
fn a_search_within_a_formula_takes_only_the_variables_that_it_uses() {
    let text = program("a(n) = Sum_{j=1..n} (the least k >= 1 such that k^2 > j)", 1).unwrap();
    assert_eq!(
        text,
        "search1(j) = for(k = 1, oo, if(k^2 > j, return(k)));\na(n) = sum(j = 1, n, search1(j));"
    );
}

#[test]
fn a_recursion_keeps_its_values_in_the_plainest_way_that_is_safe() {
    let text = |statement| program(statement, 1).unwrap();
    assert_eq!(
        text("a(1) = 1; a(2) = 3; a(n) = a(n-1) + a(n-2) for n > 2"),
        "memo = List([1, 3]);\n\
         a(N) = for(n = #memo + 1, N, listput(memo, a(n - 1) + a(n - 2))); memo[N];"
    );
    assert_eq!(text("a(1) = 1; a(n) = a(floor(n/2)) + n"), "a(n) = if(n == 1, 1, a(n\\2) + n);");
    // Nothing shows that these calls stay among the earlier terms.
    assert!(text("a(1) = a(2) = 1; a(n) = a(n - a(n-1)) + a(n - a(n-2))").contains("Map()"));
}

#[test]
fn only_a_guard_that_can_fail_is_kept() {
    let can_fail = |statement| program(statement, 1).unwrap().contains("no rule applies");
    assert!(!can_fail("a(1) = 5; a(n) = n^2 for n > 1"));
    assert!(can_fail("a(1) = 5; a(n) = n^2 for n > 2"));
    assert!(can_fail("a(n) = n^2 for n <= 20"));
    assert!(!can_fail("a(2*n) = n; a(2*n+1) = 7"));
    assert!(can_fail("a(3*n) = n; a(3*n+1) = 7"));
    assert!(!can_fail("Multiplicative with a(2^e) = 1 and a(p^e) = p if p > 2"));
    assert!(can_fail("Multiplicative with a(2^e) = 1 and a(p^e) = p if p > 3"));
}

#[test]
fn a_series_starts_with_as_many_powers_as_its_divisions_lose() {
    assert_eq!(
        program("G.f.: (1 - sqrt(1 - 4*x))/(2*x)", 0).unwrap(),
        "a(n) = my(x = 'x + O('x^(n + 3))); polcoef((1 - sqrt(1 - 4*x))/(2*x), n);"
    );
}

#[test]
fn an_equation_is_iterated_only_if_that_converges() {
    let is_iterated = |equation| {
        !program(&format!("G.f. A(x) satisfies {equation}"), 0).unwrap().contains("extend(")
    };
    assert!(is_iterated("A(x) = 1 + x*A(x)^2"));
    assert!(is_iterated("A(x) = x + A(x^2)"));
    assert!(!is_iterated("A(x) = 3*A(x) - 2 - x*A(x)^2"));
}

#[test]
fn guard_digits_serve_only_a_constant_that_is_far_from_a_short_decimal() {
    let is_guarded =
        |x| program(&format!("Decimal expansion of {x}"), 1).unwrap().contains("localprec(2*n");
    assert!(is_guarded("Pi"));
    assert!(!is_guarded("1 + exp(-100)"));
    assert!(!is_guarded("(10^80 + Pi) - 10^80"));
}

#[test]
fn the_earlier_terms_are_indexed_only_for_a_statement_that_looks_among_them() {
    let has_index = |statement| program(statement, 0).unwrap().contains("seen_at = Map();");
    assert!(has_index(
        "a(0) = 0; a(n) = a(n-1) - n if a(n-1) > n and a(n-1) - n is not already in the sequence, \
         otherwise a(n-1) + n"
    ));
    assert!(!has_index("a(0) = 0; a(n) = a(n-1) + n"));
}

#[test]
fn a_form_passes_over_errors_only_if_it_is_undefined_somewhere() {
    let passes_over = |form| program(form, 1).unwrap().contains("iferr(");
    assert!(passes_over("Numbers of the form 12/k with k in 0..12"));
    assert!(!passes_over("Numbers of the form k^2 + 1"));
}

#[test]
fn a_primitive_with_no_export_is_refused_by_name() {
    let formula = standalone("a(n) = n", 0).unwrap();
    let names = Names::after("a".into());
    let mut translator =
        Translator::new(formula.statement(), &names, Vec::new(), pari::LANGUAGE.identifier);
    let refusal = translator.primitive("Khinchin", None, &[]).err().unwrap();
    assert!(refusal.to_string().contains("`Khinchin` cannot be exported"), "{refusal}");
}

#[test]
fn what_has_no_exact_form_is_refused() {
    let refusal = program("a(n) = floor(f(Pi*n)), where f(x) = x^2", 0).unwrap_err().to_string();
    assert!(refusal.contains("a helper with a real argument"), "{refusal}");
}

#[test]
fn a_long_statement_does_not_overflow_the_stack() {
    let terms = vec!["n"; 5000];
    assert_eq!(last_line(&terms.join("+"), 0), format!("a(n) = {};", terms.join(" + ")));
    assert_eq!(last_line(&format!("min({})", terms.join(",")), 0).matches("min(").count(), 4999);
}
