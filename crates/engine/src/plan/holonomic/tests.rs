use arith::num::{Budget, Int};
use terms::sequence::{Batch, Paths};

use crate::plan::testing::{
    assert_gives_all, assert_none_has_plan, formula, has_plan, passes, terms,
};

const METHOD: &str = "derived from its differential equation";

fn assert_all_given(texts: &[&str]) {
    for text in texts {
        assert_gives_all(text, METHOD, 0..30);
        assert_gives_all(text, METHOD, 25..30);
    }
}

#[test]
fn it_takes_any_roots_and_powers() {
    assert_all_given(&[
        "G.f.: 2/(1 - x + sqrt(1 - 6*x + x^2))",
        "G.f.: (1 - 4*x^3)^(-3/2)",
        "G.f.: sqrt(1 - 4*x) + sqrt(4 + 32*x)",
        "G.f.: (1 - 27*x)^(-2/3)/(1 - x)",
        "G.f.: sqrt((1 + sqrt(1 - 16*x))/2)",
        "G.f.: 1/(1 - x)^80",
        "G.f.: (1 + x)/(1 - 10^20*x + x^3)",
        "G.f.: C^3/x^2, where C = (1 - sqrt(1 - 4*x))/(2*x)",
    ]);
}

#[test]
fn it_takes_polynomial_equations_however_they_are_spelled() {
    assert_all_given(&[
        "G.f. A(x) satisfies A(x) = 1 + x*A(x)^3",
        "G.f. A(x) satisfies A(x) = 1/(1 - x/(1 - x*A(x)))",
        "G.f. A(x) satisfies x = A(x)*(1 - A(x))*(1 + 3*A(x))",
        "G.f. A(x) satisfies A(x) = (1 + 2*x*A(x)^(3/2))^2",
        "G.f. A(x) satisfies A(x) = (1 + 9*x*A(x))^(1/3)",
        "G.f. A(x) satisfies A(x) = 1 + x*A(x)",
        "G.f.: Series_Reversion(x*(1 - x)/(1 + x)^2)/x",
        "G.f.: c(x^2/(1 - x))*c(x), where c(x) = 1 + x*c(x)^2",
    ]);
}

#[test]
fn it_takes_exponentials_logarithms_and_hypergeometric_series() {
    assert_all_given(&[
        "E.g.f.: exp(x + x^2/2)/(1 - 3*x)^(1/3)",
        "E.g.f.: log(1 - x)^2*cosh(x)",
        "E.g.f.: sin(x)*cos(x)/(1 - x) + arctan(x)",
        "E.g.f.: exp(1 - sqrt(1 - 2*x)) + arcsin(x)",
        "E.g.f.: x^3/(1 - x - x^2)",
        "E.g.f.: cos(x)/(1 - x^2), even powers only",
        "G.f.: hypergeom([1/3, 2/3], [1], 27*x)^2",
        "G.f.: Sum_{k>=1} k!*x^(2*k)/(1 - x)^(k + 1)",
    ]);
}

#[test]
fn the_interpreter_gives_the_term_at_a_late_zero_of_the_leading_coefficient() {
    assert_eq!(passes("G.f.: x^55/sqrt(1 - 4*x)", METHOD, 0..70), [55]);
}

#[test]
fn it_leaves_what_has_no_such_equation_or_a_fractional_power() {
    let near_misses = [
        "E.g.f.: exp(exp(x) - 1)",
        "E.g.f.: 1/(2 - exp(x))",
        "G.f.: sqrt(1 - 4*x)/x^60000",
        "G.f. A(x) satisfies A(x) = 1 + x*A(x^2)",
        "G.f.: 1/(1 - x) + sqrt(1/(1 - x^81) - 1)",
    ];
    assert_none_has_plan(&near_misses, METHOD);
}

#[test]
fn a_long_derivation_waits_for_a_long_run() {
    let text = "G.f. A(x) satisfies A(x) = 1 + x*A(x)^7 + x^2*A(x)^3 + x^3*A(x)";
    assert!(has_plan(text, "if the run is long enough"));
    let mut kernel = formula(text).plan(&Budget::default(), 0).unwrap().kernel;
    let mut batch = Batch::default();
    batch.reset(30);
    batch.horizon = 2000;
    assert!(kernel.seek(0) == Some(0) && kernel.learn(&Int::ONE).is_some());
    assert!(kernel.fill(&mut batch).is_ok());
    assert_eq!(batch.terms(), &terms(&formula(text), 31, Paths::Plain)[1..]);
}
