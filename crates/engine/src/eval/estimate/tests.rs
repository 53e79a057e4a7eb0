//! Every bound has to hold. Random expressions are estimated over a whole range, and then evaluated
//! at members of it.

use arith::context::Context;
use arith::num::{Int, Ratio};
use arith::real::Number;
use arith::series::Series;
use proptest::prelude::*;
use proptest::sample::select;
use terms::sequence::Settings;
use test_support::seeded;

use super::{Estimate, Open};
use crate::eval::{Interpreter, Memory, Value};
use crate::family::standalone;
use crate::library::{Builtin, ListFunction, Primitive, Wording};
use crate::statement::{Body, Expr, Kind, Node, Selection, Statement};

/// In each shape, `#` stands for a smaller expression. These keep a value within reach.
const OF_NUMBERS: &[&str] = &[
    "(# + #)",
    "(# - #)",
    "(#*#)",
    "(#/#)",
    "(-#)",
    "(#)^2",
    "(#)^3",
    "(#)^(-1)",
    "(#)^(1/2)",
    "(#)^(2/3)",
    "((#) mod (#))",
    "floor(#)",
    "abs(#)",
    "max(#, #)",
    "(if k > 2 then # else #)",
    "(Sum_{i=1..k} (i*#))",
];

const OF_SERIES: &[&str] = &[
    "(# + #)",
    "(# - #)",
    "(#*#)",
    "(#/#)",
    "(#/(1 - #))",
    "(#/x)",
    "(1 + #)",
    "(#)^2",
    "(if k > 2 then # else #)",
    "(Sum_{i=1..k} (i*#))",
];

/// These grow too fast to be nested.
const POWERS: &[&str] = &[
    "(#)^k",
    "(#)^(k/2)",
    "2^(#)",
    "(1/2)^(#)",
    "(-2)^(#)",
    "(-1)^(#)",
    "(#)^(#)",
    "(Product_{i=1..k} (i + #))",
    "(Product_{i=1..j} (#))",
];

/// A call of each function whose record has bounds, and a sum over each such list.
fn calls() -> Vec<String> {
    let call = |wording: Wording| {
        let (name, count) = (wording.name(), wording.parameter_names().count());
        match name.ends_with('_') {
            true => format!("{name}{{#}}({})", vec!["#"; count - 1].join(", ")),
            false => format!("{name}({})", vec!["#"; count].join(", ")),
        }
    };
    let functions = Builtin::all().filter(|it| it.record().bounds.is_some());
    let lists = ListFunction::ALL.iter().filter(|it| it.record().bounds.is_some());
    let lists = lists.filter(|it| !it.wording().takes_list());
    let sums = lists.map(|list| format!("(Product_{{i in {}}} i)", call(list.wording())));
    functions.map(|function| call(function.wording())).chain(sums).collect()
}

fn filled(shapes: Vec<String>, part: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let fill = |(shape, parts): (String, [String; 3])| {
        parts.iter().fold(shape, |text, part| text.replacen('#', part, 1))
    };
    (select(shapes), [part.clone(), part.clone(), part]).prop_map(fill).boxed()
}

/// Calls and powers of small arguments, within up to two levels of the shapes.
fn expressions(leaves: &[&str], shapes: &[&str]) -> BoxedStrategy<String> {
    let owned = |all: &[&str]| Vec::from_iter(all.iter().map(|text| text.to_string()));
    let grown = |part: BoxedStrategy<String>| {
        prop_oneof![part.clone(), filled(owned(shapes), part)].boxed()
    };
    let small = grown(select(owned(leaves)).boxed());
    let (call, power) = (filled(calls(), small.clone()), filled(owned(POWERS), small.clone()));
    grown(grown(prop_oneof![2 => call, 1 => power, 1 => small].boxed()))
}

/// The loops over k and j, and their body.
fn loops(expr: &Expr) -> (&[Selection], &Expr) {
    let Node::Fold(_, domain, body) = &expr.node else { panic!("not a sum: {expr:?}") };
    (domain, body)
}

/// The estimate for all k from `from` on and j in -1..k, and the values at some of those.
fn sample(
    body: &str,
    is_series: bool,
    from: i64,
    step: i64,
) -> Option<(Estimate, Vec<(String, Value)>)> {
    let head = if is_series { "G.f.: x + " } else { "a(n) = n + " };
    let formula = standalone(&format!("{head}Sum_{{k=0..0, j=-1..k}} ({body})"), 0).unwrap();
    let statement = formula.statement();
    let whole = match &statement.kind {
        Kind::Series(expansion) => &expansion.values[0],
        &Kind::Terms(id) if let Body::Rules(rules) = &statement.functions[id].body => {
            &rules[0].values[0]
        }
        _ => panic!("{body} is of another kind"),
    };
    let Node::Sum(terms) = &whole.node else { panic!("{body} has joined its head") };
    let (domain, body) = loops(&terms[1].expr);
    let estimate = ask(statement, is_series, |interpreter| {
        interpreter.estimate_within(Open::default(), domain, 0, body, &Int::Small(from), step)
    })??;
    let points =
        (0..4).map(|distance| from + step * distance).flat_map(|k| [-1, 0, 1, k].map(|j| (k, j)));
    let values = points.filter(|(k, j)| (-1..=*k).contains(j)).filter_map(|(k, j)| {
        let value = ask(statement, is_series, |interpreter| {
            interpreter.set(domain[0].variable.slot, Number::small(k));
            interpreter.set(domain[1].variable.slot, Number::small(j));
            interpreter.value(body)
        })?;
        Some((format!("k = {k}, j = {j}"), value))
    });
    Some((estimate, values.collect()))
}

/// Random expressions can be huge, so each question has few steps and little memory.
fn ask<T>(
    statement: &Statement,
    is_series: bool,
    question: impl Fn(&mut Interpreter<'_>) -> arith::failure::Result<T>,
) -> Option<T> {
    let mut settings = Settings::of(Context::default().within_steps(3000));
    settings.budget.memory = 100_000;
    let answer = Memory::new(statement, settings).run(statement, |interpreter| {
        if is_series {
            interpreter.length = 12;
            interpreter.set(0, Series::monomial(Number::ONE, 1, interpreter.room()));
        } else {
            interpreter.set(0, Number::ZERO);
        }
        // Asking again with more precision would take too long.
        Ok(question(interpreter).ok())
    });
    answer.ok()?
}

/// A real number too near an end to tell counts as within.
fn is_outside(number: &Number, estimate: &Estimate) -> bool {
    let side = |end: Option<&Ratio>| number.compare(&end?.clone().into()).ok();
    side(estimate.constant.low()).is_some_and(|side| side.is_lt())
        || side(estimate.constant.high()).is_some_and(|side| side.is_gt())
}

fn breaks(value: &Value, estimate: &Estimate) -> bool {
    match value {
        Value::Number(number) => is_outside(number, estimate),
        Value::List(_) | Value::Nested(_) => false,
        Value::Series(series) => {
            let is_whole = series.fraction().is_zero();
            let is_too_low = |&power: &i64| power < estimate.order && (power != 0 || !is_whole);
            let is_nonzero =
                |power| series.get(power).is_some_and(|c| Value::from(c.clone()).is_nonzero());
            let constant = if is_whole { series.get(0) } else { Some(&Number::ZERO) };
            series.powers().filter(is_too_low).any(is_nonzero)
                || constant.is_some_and(|constant| is_outside(constant, estimate))
        }
    }
}

fn check(body: &str, is_series: bool, from: i64, step: i64) -> Result<(), TestCaseError> {
    let Some((estimate, values)) = sample(body, is_series, from, step) else { return Ok(()) };
    for (place, value) in values {
        prop_assert!(
            !breaks(&value, &estimate),
            "{body} at {place} is {value:?}, outside {estimate:?}"
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn bounds_on_numbers_hold(
        body in expressions(&["k", "k", "j", "0", "1", "2", "(-1)", "(1/2)", "(k - 3)", "(k/2)", "I"], OF_NUMBERS),
        from in -1..5i64,
        step in select(vec![1, 1, -1]),
    ) {
        check(&body, false, from, step)?;
    }

    #[test]
    fn bounds_on_series_hold(
        body in expressions(&["x", "x^k", "x^(k + j)", "(k*x)", "x^(k^2)", "k", "1", "(1 - x^k)"], OF_SERIES),
        from in 0..5i64,
    ) {
        check(&body, true, from, 1)?;
    }
}

/// Knowing nothing would pass the tests above.
#[test]
fn growing_expressions_have_growing_bounds() {
    let least = |body| sample(body, false, 4, 1).unwrap().0.constant.low().cloned();
    assert_eq!(["k^2 + j", "2^k", "k!"].map(least), [15, 16, 24].map(|n| Some(Ratio::whole(n))));
    let (estimate, values) = sample("x^(k^2)/(1 - x^k)", true, 3, 1).unwrap();
    assert_eq!((estimate.order, values.len()), (9, 16));
    assert!(breaks(&values[0].1, &Estimate { order: 10, ..estimate }));
}

/// A bound from below, such as 2^x, is none from above.
#[test]
fn a_constant_exponential_is_not_taken_for_a_power_of_two() {
    check("exp(1^k)", false, 1, 1).unwrap();
}

#[test]
fn a_square_is_not_bounded_below_where_its_root_may_be_imaginary() {
    let least = |body| sample(body, false, 1, 1).unwrap().0.constant.low().cloned();
    for body in ["(I*k)^2", "sqrt(j - k)^2", "(1 + (-1)^(k/2))^4", "(the last term of {1, I*k})^2"]
    {
        assert_eq!(least(body), None, "{body}");
    }
    for body in [
        "((-2)^k)^2",
        "((-2)^(k*(k + 1)/2))^2",
        "((-2)^binomial(k, 2))^2",
        "log(k)^2",
        "(sqrt(k) - j)^2",
    ] {
        assert_eq!(least(body), Some(Ratio::ZERO), "{body}");
    }
}

#[test]
fn an_undefined_branch_leaves_the_whole_defined() {
    let formula = standalone(
        "Numbers of the form (if j >= 0 then 10*i + j else 1/i) with i in 0..1, j in 0..1",
        1,
    );
    assert_eq!(crate::eval::tests::outcome(&formula.unwrap(), 5), Ok("0 1 10 11".into()));
}
