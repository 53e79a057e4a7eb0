//! The graph of series by itself, against the plain interpreter.

use arith::num::{Budget, Ratio, Term};
use arith::real::Number;
use arith::series::{EXACT, Room, Series};
use terms::sequence::{Paths, Settings};

use super::Coefficients;
use super::kernel::Terms;
use crate::eval::{Memory, Value};
use crate::plan::testing::{assert_gives_all, formula, terms};
use crate::statement::{Kind, Node};

/// As many as the graph gives of the first `count` terms.
fn of_graph(text: &str, count: u64) -> Vec<Term> {
    let formula = formula(text);
    let statement = formula.statement();
    let Kind::Series(expansion) = &statement.kind else { panic!("{text} is no series") };
    let mut memory = Memory::new(statement, Settings::default());
    let mut terms = Terms::new(statement, expansion, &Budget::default());
    let all = (0..count).map(|_| memory.run(statement, |it| terms.next(it, expansion)));
    all.map_while(Result::ok).map(|term| Term::from_int(&term)).collect()
}

#[track_caller]
fn assert_agree(count: u64, texts: &[&str]) {
    for text in texts {
        let plain = terms(&formula(text), count, Paths::Plain);
        assert_eq!((of_graph(text, count), plain.len() as u64), (plain, count), "{text}");
    }
}

#[test]
fn it_is_the_plan_of_a_series_with_no_recurrence() {
    assert_gives_all("E.g.f.: 1/(2 - exp(x))", "a graph of series", 25..30);
}

#[test]
fn it_takes_each_function() {
    assert_agree(
        20,
        &[
            "E.g.f.: exp(exp(x) - 1)*exp(-x)/(1 - x)",
            "E.g.f.: exp(x/2)^2*exp(x + x^2/2! + x^3/3!)",
            "E.g.f.: -log(2 - exp(x)) + log(1 + x^2)",
            "E.g.f.: tan(x) + sec(x) + sin(x)*cosh(2*x) - cos(sinh(x))",
            "E.g.f.: tanh(x)*sech(x)^3 + arctanh(sin(x)) + arcsinh(x*exp(x))",
            "E.g.f.: arcsin(x/(1 - x)) + arctan(exp(x) - 1)",
            "E.g.f.: x^2*(cot(x) + csc(x) + coth(x) + csch(x))*19!",
            "E.g.f.: (1 - 3*x)^(-2/3)*(4 - 3*exp(x))^(1/3)",
            "E.g.f.: (1 + x)^x*(2 - exp(x))^-20",
            "E.g.f.: 20!*x/(exp(x) - 1)",
            "E.g.f.: LambertW(x*cos(x))/x",
            "G.f.: sqrt(4 + 32*x*sqrt(1 - 4*x))",
            "G.f.: (1/x)*Series_Reversion(x*(1 - x^3)^2/(1 + x)^3)",
            "E.g.f.: Series_Reversion(sin(x)*exp(x))",
            "E.g.f.: exp(x)*cosh(sqrt(2)*x)/(2 - cos(sqrt(3)*x))",
            "G.f.: sqrt(5)/(1 - x*(1 + sqrt(5))*C(x)) - sqrt(5)/(1 - x*(1 - sqrt(5))*C(x)) where C(x) = Sum_{k>=0} k!*x^k",
            "G.f.: Product_{k>=1} (1 + sqrt(2)*x^k)*(1 - sqrt(2)*x^k)/(1 - x^k)^k",
            "G.f.: Product_{k>=1} (1 + x^(k/2))^k + Product_{k>=1} (1 + (-sqrt(x))^k)^k",
            "G.f.: Sum_{k>=0} k!*x^(k/3)/(1 - x), in powers of x^(1/3)",
            "G.f.: f(x^2 + x, 2)*f(-x, 3) where f(x, m) = Sum_{k>=1} x^k/(1 - m*x^k)",
        ],
    );
}

#[test]
fn it_takes_endless_sums_and_products_past_their_first_members() {
    assert_agree(
        150,
        &[
            "G.f.: Sum_{k>=1} k*x^k/(1 - k*x^k)^k",
            "G.f.: Sum_{k>=1} (-1)^k*x^(k + 20)*(1 + 2*x^k)/(1 - x^k)^3",
            "G.f.: 2^160*Sum_{k>=1} x^(3*k)/(2 - k*x^k)^5",
        ],
    );
    assert_agree(
        70,
        &[
            "G.f.: Sum_{k>=0} x^(2^k)*(1 - x^(3*2^k))/(1 - x^(2^k))^3",
            "G.f.: (Sum_{k>=50} x^k/(1 - x^k))/x^50",
            "G.f.: Sum_{k in Z} (-1)^k*x^(k*(3*k + 1)/2)",
            "G.f.: Sum_{k>=1, k is odd} Sum_{j>=1} x^(k*j^2)",
            "G.f.: Sum_{k>=0} x^(k^2)/Product_{j=1..k} (1 - x^j)",
            "G.f.: Sum_{k>=0} 3^k*x^(k^2 + k)*(1 - x^(3*k + 3))/(1 + x^(k + 1))^3",
            "G.f.: Sum_{k>=0} binomial(5*k, k)*x^k*(1 + x)/(1 - 2*x^2)^(2*k + 1)",
            "G.f.: x^3*Product_{k>=0} (1 + x^(5*k + 2))/(1 - x^(2*k + 1))^(k^9)",
            "G.f.: Product_{k>=1} (1 - x^k)^60",
            "G.f.: exp(Sum_{k>=1} sigma(k)*x^k/k)",
            "G.f.: 3 - 2*Product_{k>=0} (1 + x^k + k*x^(2*k))^2/(1 - x^(2*k + 1))",
            "G.f.: 1 + x*eta(x^2)^5*theta_3(-x)^2/(eta(x)^2*eta(x^4)^2)",
            "G.f.: 1 + eta(x)^8*eta(x^4)^4 - eta(x^2)^10/(eta(x)^4*eta(x^4)^4)",
            "G.f.: 2*Product_{k>=1} (1 + x^k)/(1 - x^k) - Product_{k>=1} (1 - x^(2*k))/(1 - x^(2*k - 1))",
            "G.f.: 2/Product_{k>=1} (1 - x^k)*(1 - x^(4*k))/(1 - x^(2*k))",
            "G.f.: E_4(x)^9 - E_6(x^2)/theta_4(x)^14",
            "G.f.: cyclotomic(105, x)/RamanujanF(x, -x^3)",
        ],
    );
    assert_agree(
        90,
        &["E.g.f.: Sum_{k>=1} x^k*exp(x^k)/(1 + k*x^k)", "E.g.f.: Sum_{k>=1} x^k/(1 - x^k)^2"],
    );
    assert_agree(
        36,
        &[
            "E.g.f.: Sum_{k>=1} arctan(x^k)",
            "E.g.f.: Product_{k>=1} (1 + x^k/k!)",
            "G.f.: Sum_{k>=0} k^(2*k)*exp(-k^2*x)*x^k/k!",
        ],
    );
}

#[test]
fn it_solves_equations_however_they_are_written() {
    assert_agree(
        16,
        &[
            "G.f. satisfies A(x) = 1 + x*A(x)^2 - x^2/A(x)^3",
            "G.f. satisfies A(x)^3 = 1 + 3*x*A(x)^5 + 6*x*A(x)^2",
            "G.f. satisfies A(x) = 1 + x*A(-x)^3*A(x^2)",
            "G.f. satisfies A(x) = 1 + x*A(x/(1 - 3*x))/(1 - x)",
            "G.f. satisfies A(x) = 1 + x*A(x*A(x))",
            "G.f. satisfies A(x) = x + A(A(x))^2",
            "G.f. satisfies A(x) = 1 + x*A(x) + x^2*A'(x)",
            "G.f. satisfies A(x) = x*exp(Sum_{k>=1} A(x^k)/k)",
            "G.f. satisfies A(x) = Sum_{k>=0} x^k*A(x)^(k^2)",
            "E.g.f. satisfies A(x)*log(A(x)) = exp(x*A(x)^2) - 1",
            "E.g.f. satisfies A(x)^A(x) = 1 + sin(x)",
            "E.g.f. satisfies A(x*exp(x)) = 1/(1 - x)",
            "E.g.f. satisfies A(x*exp(x)) = 1 + x*A(x)^2",
            "G.f.: A(x)^2 where A(x) = (1 + 2*x*A(x)^2 + 2*x)/A(x) + A(x)^2 - A(x)*A(x)",
            "E.g.f. satisfies A''(x) = A(x)^2*exp(x), with A(0) = 1, A'(0) = 2",
        ],
    );
}

#[test]
fn it_gives_no_term_that_the_interpreter_refuses() {
    for text in [
        "E.g.f.: exp(x/2)",
        "G.f.: x/(1/(x - x))",
        "G.f.: Sum_{k>=1} floor(9/(45 - k))*x^k",
        "G.f.: Product_{k>=1} (1 - 2*x^k)^floor(9/(45 - k))",
        "G.f.: Sum_{k>=0} (k!*x^k + floor(k/9)*x^(k/2))",
        "G.f.: Sum_{k>=0} (k!*x^k + floor(k/9)*sqrt(2)*x^k)",
        "G.f.: log(x + x^2)",
        "G.f.: exp(1/x)",
    ] {
        let (given, plain) = (of_graph(text, 50), terms(&formula(text), 50, Paths::Plain));
        assert!(plain.len() < 50 && plain.starts_with(&given), "{text}");
    }
}

/// The terms are checked in PARI/GP, by putting the series into its equation.
#[test]
fn an_equation_within_an_equation_is_not_solved_from_an_unsettled_coefficient() {
    for (text, expected) in [
        ("G.f. satisfies A(x) = 3*x + x^3 - 2*Series_Reversion(A(x))", [0, 1, 0, -1, 0, 6, 0, -72]),
        (
            "G.f. satisfies A(x) + 2*Series_Reversion(A(x)) = 3*x + x^2",
            [0, 1, -1, 4, -30, 316, -4116, 62296],
        ),
        ("E.g.f. satisfies A(x) = A(x)^3 + Series_Reversion(A(x))", [0, 1, 0, 3, 0, 135, 0, 17955]),
    ] {
        let text = format!("{text}, with A(0) = 0, A'(0) = 1, in powers of x");
        assert_eq!(terms(&formula(&text), 8, Paths::Fast), expected.map(Term::from), "{text}");
    }
    assert_agree(16, &["E.g.f. satisfies A(x) = 1 - LambertW(-x*A(x))"]);
}

#[test]
fn single_coefficients_are_the_same_on_both_paths() {
    for text in [
        "a(n) = [x^n] 1/(1 + x - 2*x^3)^n",
        "a(n) = [x^n] Product_{k=1..n} (1 + k*x)/(1 - k^2*x)",
        "a(n) = [x^(2*n)] Product_{k>=1} (1 - n*x^k)^n",
        "a(n) = n!*[x^n] exp(n*(exp(x) - 1))/(1 + n*sin(x))",
        "a(n) = [x^n] Sum_{k>=0} x^k/(1 - n*x)^(k^2)",
        "a(n) = 2*[x^n] (1 + sqrt(n)*x)^n*(1 - sqrt(n)*x)^n",
        "T(n,k) = [x^n] (x/(1 - x - x^2*sqrt(1 - 4*x)))^k/(1 + x), 0 <= k <= n",
    ] {
        let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(text), 24, it));
        assert_eq!((fast.len(), fast), (24, plain), "{text}");
    }
}

/// The rows are long enough for packed products, and for a second length of those that are series.
#[test]
fn two_variables_are_the_same_on_both_paths() {
    for series in [
        "exp(y*(exp(x) - 1))/(1 - x*y)",
        "(1 - y)/(exp(x*(y - 1)) - y)",
        "(1 - x)^(-y)*cosh(x*y)",
        "(1 - x*(1 + y) - sqrt(1 - 2*x*(1 + y) + x^2*(1 - y)^2))/(2*x*y)",
        "1/((1 - y)*(1 - x*y^2 - x/(1 - 2*y)))",
        "1/sqrt((1 - y)^2 - 4*x*(1 + x))",
        "exp(x + y*exp(x)) - log(1 - x - y)",
        "(1/(1 - x - x*y))*(1/(1 - 2*x*y - x^2))*(1/(1 - x*y^3)^n)",
        "log(1 + x*y - 4*y)/log(1 + 4*y)",
        "Product_{j=1..4} (1 + x^j*y^(900*j) + x*y)",
    ] {
        let text = format!("a(n) = numerator([y^n] [x^n] ({series}))");
        let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula(&text), 19, it));
        assert_eq!((fast.len(), fast), (19, plain), "{text}");
    }
}

#[test]
fn a_row_can_be_computed_with_as_far_as_it_is_wanted() {
    for (value, count) in [
        ("[y^n] (([x^3] 1/(1 - x - x*y))/(1 - y)^4)", 24),
        ("[y^(10*n)] 1/([x^2] 1/(1 - x - x*y))", 24),
        ("[y^0] [x^n] 1/(1 - x*y^(-500) - x*y^500)", 6),
        ("numerator([y^n] [x^n] Sum_{j=1..n} arctan(x*y*j))", 1),
    ] {
        let formula = formula(&format!("a(n) = {value}"));
        let [fast, plain] = [Paths::Fast, Paths::Plain].map(|it| terms(&formula, count.max(6), it));
        assert_eq!((fast.len() as u64, fast), (count, plain), "{value}");
    }
}

#[test]
fn the_graph_takes_a_second_variable() {
    let formula = formula("a(n) = [y^2] [x^n] 1/(1 - x - x*y)");
    let statement = formula.statement();
    let inner =
        statement.rules().flat_map(|rule| rule.values[0].nodes()).filter_map(|it| match &it.node {
            Node::Coefficient { variable, series, .. } => Some((variable, series)),
            _ => None,
        });
    let (x, series) = inner.max_by_key(|(variable, _)| variable.slot).unwrap();
    let row = Memory::new(statement, Settings::default()).run(statement, |it| {
        it.set(0, Value::small(0));
        it.set(x.slot - 1, Series::monomial(Number::ONE, 1, Room { length: 2, ..it.room() }));
        Coefficients::default().get(it, x, series, &Ratio::whole(40))
    });
    let Ok(Some(Value::Series(row))) = row else { panic!("the graph declines") };
    assert!(row.order() == EXACT && row.get(20).unwrap().is(137_846_528_820));
}
