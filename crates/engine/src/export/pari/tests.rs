//! The printer on trees that are built by hand. Each expected text follows GP's rules of precedence.

use std::cmp::Ordering;

use arith::num::Ratio;

use super::*;
use crate::export::program::{Fold, Link, Relation, Routine, gp, number};

fn n() -> Expression {
    name("n")
}

fn int(value: i64) -> Expression {
    number(value)
}

fn power(base: Expression, exponent: Expression) -> Expression {
    Expression::Power([base, exponent].into())
}

fn factorial(of: Expression) -> Expression {
    Expression::Factorial(of.into())
}

fn printed(definitions: Vec<Definition>) -> String {
    print(&Program { title: None, definitions })
}

#[test]
fn brackets_stand_only_where_they_are_needed() {
    let k = || name("k");
    for (expression, expected) in [
        (n() - k() - int(1), "n - k - 1"),
        (n() - (k() - int(1)), "n - (k - 1)"),
        ((n() + k()) * int(2), "(n + k)*2"),
        (n() / (k() * int(2)), "n/(k*2)"),
        (n() * (k() % int(2)), "n*(k%2)"),
        (n() - int(-1), "n - (-1)"),
        (-(n() + k()), "-(n + k)"),
        (-power(n(), int(2)), "-n^2"),
        (power(int(-1), n()), "(-1)^n"),
        (power(power(n(), k()), int(2)), "(n^k)^2"),
        (power(n(), Expression::Number(Ratio::HALF)), "n^(1/2)"),
        (factorial(factorial(n())), "(n!)!"),
        (power(name("v").length(), int(2)), "(#v)^2"),
        (-(n() % int(2)), "-(n%2)"),
        (!(n() % int(2)), "!(n%2)"),
    ] {
        assert_eq!(text(&expression), expected);
    }
}

#[test]
fn a_factorial_does_not_run_into_an_equals_sign() {
    let claim = (int(2) * factorial(n())).compared(Relation::Equal, factorial(name("k")));
    assert_eq!(text(&claim), "(2*n!) == k!");
}

#[test]
fn and_and_or_are_bracketed_where_they_meet() {
    let both = Expression::joined(Link::And, [name("p"), !name("q")]);
    assert_eq!(text(&Expression::joined(Link::Or, [both, name("r")])), "(p && !q) || r");
    assert_eq!([Link::And, Link::Or].map(|link| text(&Expression::joined(link, []))), ["1", "0"]);
}

#[test]
fn an_added_integer_joins_the_one_that_is_there() {
    assert_eq!(text(&(int(2) * n() + int(1)).plus(-3)), "2*n - 2");
    assert_eq!(text(&(-n()).plus(2).plus(1)), "-n + 3");
    assert_eq!(n().plus(5).plus(-5), n());
}

#[test]
fn a_sum_takes_the_idiom_for_its_values() {
    let fold = |is_sum, values| {
        let fold = Fold { is_sum, variable: "k".into(), values, body: name("k"), start: None };
        text(&Expression::Fold(fold.into()))
    };
    let divisors = || Expression::call(Operation::Divisors, [n()]);
    assert_eq!(fold(true, Expression::range(int(1), n())), "sum(k = 1, n, k)");
    assert_eq!(fold(true, divisors()), "sumdiv(n, k, k)");
    assert_eq!(fold(false, divisors()), "vecprod([k | k <- divisors(n)])");
}

#[test]
fn a_loop_goes_through_its_values_in_the_order_that_is_asked() {
    let range = Expression::range(-Expression::Infinity, n());
    assert_eq!(loop_opening("k", &range, Order::Descending), "forstep(k = n, -oo, -1");
    assert_eq!(loop_opening("k", &name("v"), Order::AsListed), "foreach(v, k");
    assert_eq!(loop_opening("k", &name("v"), Order::Ascending), "foreach(vecsort(v), k");
}

#[test]
fn an_extreme_of_many_is_taken_two_at_a_time() {
    let least = Expression::Extreme(Ordering::Less, vec![n(), int(2), name("k")]);
    assert_eq!(text(&least), "min(min(n, 2), k)");
}

#[test]
fn a_function_gets_braces_once_it_has_several_lines() {
    let function = |step| {
        let body = Block::new(vec![Instruction::While(!n(), vec![step])], n());
        printed(vec![Definition::function("f", &["n"], body)])
    };
    let step = || Instruction::Increment(n());
    assert_eq!(function(step()), "f(n) = while(!n, n++); n;");
    assert_eq!(
        function(Instruction::Line(vec![step()])),
        "f(n) = {\n  while(!n,\n    n++);\n  n;\n}"
    );
}

#[test]
fn a_helper_is_defined_once_and_after_those_that_it_calls() {
    const INNER: Routine = gp("\\\\ Twice n.\ninner(n) = 2*n;");
    const OUTER: Routine = gp("outer(n) = inner(n) + 1;").needing(&[INNER]);
    let value = Expression::call(OUTER, [Expression::call(OUTER, [n()])])
        + Expression::call(gp("sigma"), [n()]);
    assert_eq!(
        printed(vec![Definition::function("a", &["n"], value)]),
        "\\\\ Twice n.\ninner(n) = 2*n;\nouter(n) = inner(n) + 1;\na(n) = outer(outer(n)) + sigma(n);"
    );
}

#[test]
fn a_name_is_changed_if_gp_may_reserve_it_or_it_is_taken() {
    let names = ["k", "k2", "I", "sum", "n", "π"].map(|it| identifier(it, &|name| name == "n"));
    assert_eq!(names, ["k", "k2", "I_1", "sum_1", "n_1", "v"]);
}
