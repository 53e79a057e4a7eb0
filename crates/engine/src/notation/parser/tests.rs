//! Each expected tree is written from the grammar, with every operator before its operands.

use arith::error::{Error, Quotation};
use terms::sequence::Direction;

use crate::notation::ast::*;
use crate::notation::parse;

/// A tree as `(operator operand ...)`.
fn prefix<'a>(part: impl Into<Part<'a>>) -> String {
    let part = part.into();
    let operator = match part {
        Part::Expr(expr) => operator_of(expr),
        Part::Claim(claim) => relation_of(claim),
    };
    match &part.children()[..] {
        [] => operator,
        operands => format!("({operator} {})", listed(operands.iter().copied(), " ")),
    }
}

fn listed<'a>(parts: impl IntoIterator<Item: Into<Part<'a>>>, separator: &str) -> String {
    Vec::from_iter(parts.into_iter().map(prefix)).join(separator)
}

fn operator_of(expr: &Expr) -> String {
    String::from(match expr.kind() {
        ExprKind::Number(value) => return value.to_string(),
        ExprKind::Fold { fold, .. } => return format!("{fold:?}"),
        ExprKind::Coefficient { variable, .. } => return format!("[{variable}^]"),
        ExprKind::Analytic { analysis, .. } => return format!("{analysis:?}"),
        ExprKind::Name(name) | ExprKind::Call { name, .. } => name,
        ExprKind::Derivative(_) => "'",
        ExprKind::Sum(_) => "+",
        ExprKind::Negative(_) => "-",
        ExprKind::PlusOrMinus(_) => "+-",
        ExprKind::Product(_) => "*",
        ExprKind::Reciprocal(_) => "/",
        ExprKind::Power { .. } => "^",
        ExprKind::Mod { .. } => "mod",
        ExprKind::SquareBrackets(_) => "[]",
        ExprKind::Iverson(_) => "iverson",
        ExprKind::If { .. } => "if",
        ExprKind::Search { toward, .. } if toward.is_lt() => "least",
        ExprKind::Search { .. } => "greatest",
        ExprKind::List(List::Members(_)) => "list",
        ExprKind::List(List::Range { .. }) => "..",
        ExprKind::Member { .. } => "member",
        ExprKind::List(List::Comprehension { .. }) => "each",
        ExprKind::List(List::Required(_)) => "members",
        ExprKind::List(List::All(_)) => "all",
        ExprKind::List(List::Trajectory { .. }) => "trajectory",
        ExprKind::List(List::Row { .. }) => "row",
    })
}

fn relation_of(claim: &Claim) -> String {
    String::from(match claim.kind() {
        ClaimKind::Is { property, .. } => property.wording().name(),
        ClaimKind::Relation { relation, .. } => match relation {
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
            Relation::Divides => "|",
            Relation::In => "in",
        },
        ClaimKind::Bare(_) => "bare",
        ClaimKind::Congruent { .. } => "==",
        ClaimKind::AmongValues { .. } => "among",
        ClaimKind::AlreadyInSequence(_) => "earlier",
        ClaimKind::Not(_) => "not",
        ClaimKind::And(_) => "and",
        ClaimKind::Or(_) => "or",
        ClaimKind::Quantified { quantifier: Quantifier::Every, .. } => "every",
        ClaimKind::Quantified { quantifier: Quantifier::Some, .. } => "some",
    })
}

fn syntax(text: &str) -> Syntax {
    parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value(text: &str) -> Expr {
    syntax(&format!("a(n) = {text}")).definitions[0].values[0].clone()
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        assert_eq!(prefix(&value(text)), *tree, "{text}");
    }
}

#[track_caller]
fn assert_claims(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        assert_eq!(prefix(&value(&format!("[{text}]"))), format!("(iverson {tree})"), "{text}");
    }
}

/// Each definition as `left := values if guards`.
#[track_caller]
fn assert_rules(text: &str, expected: &[&str]) {
    let rule = |Definition { left, values, guards }: &Definition| {
        let guards = guards.iter().map(|guard| format!(" if {}", prefix(&guard.condition)));
        format!("{} := {}{}", prefix(left), listed(values, ", "), String::from_iter(guards))
    };
    assert_eq!(Vec::from_iter(syntax(text).definitions.iter().map(rule)), expected, "{text}");
}

fn refusal(text: &str) -> Error {
    Quotation::of("test", text)
        .locate(parse(text).err().unwrap_or_else(|| panic!("{text} is read")))
}

/// Each text has the part to be blamed between `«` and `»`.
#[track_caller]
fn assert_refusals(cases: &[(&str, &str)]) {
    for (marked, words) in cases {
        let text = marked.replace(['«', '»'], "");
        let error = refusal(&text);
        let span = error.place().unwrap_or_else(|| panic!("{marked} has no place")).span.clone();
        let blamed =
            format!("{}«{}»{}", &text[..span.start], &text[span.clone()], &text[span.end..]);
        assert_eq!(blamed, *marked, "{error}");
        assert!(error.message().contains(words), "{marked}: {error}");
    }
}

#[test]
fn a_power_binds_tighter_than_a_sign_and_groups_to_the_right() {
    assert_values(&[
        ("-2^2", "(- (^ 2 2))"),
        ("(-2)^2", "(^ (- 2) 2)"),
        ("2^3^2", "(^ 2 (^ 3 2))"),
        ("2^-n", "(^ 2 (- n))"),
        ("2**n*3", "(* (^ 2 n) 3)"),
        ("1 - 2 + 3*n/4", "(+ 1 (- 2) (* 3 n (/ 4)))"),
    ]);
}

#[test]
fn factors_need_no_star() {
    assert_values(&[
        ("2n", "(* 2 n)"),
        ("2n^2", "(* 2 (^ n 2))"),
        ("(n-1)(n+1)", "(* (+ n (- 1)) (+ n 1))"),
        ("sin 2x", "(sin (* 2 x))"),
        ("sin^2(x)", "(^ (sin x) 2)"),
    ]);
}

#[test]
fn a_small_letter_is_a_function_unless_it_also_stands_alone() {
    assert_values(&[("n(n+1)", "(* n (+ n 1))"), ("f(n+1)", "(f (+ n 1))")]);
}

#[test]
fn marks_after_a_value_bind_tightest() {
    assert_values(&[
        ("n!!", "(multifactorial n 2)"),
        ("n!!!", "(multifactorial n 3)"),
        ("(n!)!", "(factorial (factorial n))"),
        ("2n!", "(* 2 (factorial n))"),
        ("2^n!", "(^ 2 (factorial n))"),
        ("-n#^2", "(- (^ (primorial n) 2))"),
    ]);
}

#[test]
fn mod_takes_a_product_on_each_side() {
    assert_values(&[
        ("2*n mod 3*n", "(mod (* 2 n) (* 3 n))"),
        ("1 + n mod 3", "(+ 1 (mod n 3))"),
        ("n - 1 mod 3", "(mod (+ n (- 1)) 3)"),
        ("1 + n (mod 3)", "(mod (+ 1 n) 3)"),
        ("n OR 1 + n AND 6", "(bitor n (bitand (+ 1 n) 6))"),
    ]);
    assert!(syntax("1 + n mod 3").conventions[0].contains("not to the whole sum"));
    assert!(syntax("1 + (n mod 3)").conventions.is_empty());
}

#[test]
fn brackets_and_literals_have_their_meanings() {
    assert_values(&[
        ("1.25", "5/4"),
        ("{n + 1}", "(+ n 1)"),
        ("{1, n}", "(list 1 n)"),
        ("[n/2]", "([] (* n (/ 2)))"),
        ("|n - 3|", "(abs (+ n (- 3)))"),
        ("[x^n] 1/(1-x) + n", "(+ ([x^] n (* 1 (/ (+ 1 (- x))))) n)"),
        ("(1 if n > 2, otherwise 0)", "(if (> n 2) 1 0)"),
        ("2\u{d7}\u{3c0}", "(* 2 pi)"),
    ]);
}

#[test]
fn every_spelling_of_a_sum_gives_its_range_and_body() {
    let spellings =
        ["Sum_{k=1..n} k", "Sum_{k=1}^n k", "sum(k, k=1..n)", "sum{k=1..n, k}", "sum{k : k=1..n}"];
    assert_values(&spellings.map(|text| (text, "(Sum (= k (.. 1 n)) k)")));
    assert_values(&[
        ("sum(k=1, n, k)", "(Sum (in k (.. 1 n)) k)"),
        ("max(n, 2)", "(max n 2)"),
        ("the number of k dividing n", "(Sum (| k n) 1)"),
    ]);
}

#[test]
fn the_body_of_a_sum_ends_after_the_last_use_of_its_variable() {
    assert_values(&[
        ("Sum_{d|n} d + n", "(+ (Sum (| d n) d) n)"),
        ("Sum_{d|n} n + d", "(Sum (| d n) (+ n d))"),
        ("Product_{i|n} i / Product_{j|n} j", "(* (Product (| i n) i) (/ (Product (| j n) j)))"),
    ]);
}

#[test]
fn one_bound_serves_a_run_of_variables() {
    assert_values(&[
        ("Sum_{i, j >= 0} i", "(Sum (>= i 0) (>= j 0) i)"),
        ("Sum_{1 <= i, j <= n} i", "(Sum (<= 1 i) (<= i n) (<= 1 j) (<= j n) i)"),
    ]);
}

#[test]
fn phrases_are_searches_and_lists() {
    assert_values(&[
        ("the least k such that k > n", "(least (bare k) (> k n))"),
        ("the largest divisor d of n, or 0 if none", "(greatest (| d n) 0)"),
        ("the least positive k > n", "(least (and (> k n) (>= k 1)))"),
        ("the trajectory of n under x -> x - 1 until x = 0", "(trajectory n (+ x (- 1)) (= x 0))"),
        ("the last term of row n of A007318", "(last (row n A007318))"),
    ]);
}

#[test]
fn not_binds_tighter_than_and_which_binds_tighter_than_or() {
    assert_claims(&[
        ("n < 1 or not n < 2 and n < 3", "(or (< n 1) (and (not (< n 2)) (< n 3)))"),
        ("(n < 1 or n < 2) and n < 3", "(and (or (< n 1) (< n 2)) (< n 3))"),
        ("1 < n <= 5", "(and (< 1 n) (<= n 5))"),
        ("k | n and k < n for some k > 1", "(some (> k 1) (and (| k n) (< k n)))"),
    ]);
}

#[test]
fn relations_may_be_said_in_words() {
    assert_claims(&[
        ("n is divisible by 3", "(| 3 n)"),
        ("3 does not divide n", "(not (| 3 n))"),
        ("n is not at least 3", "(not (>= n 3))"),
        ("n is prime", "(prime n)"),
        ("n and n + 2 are prime", "(and (prime n) (prime (+ n 2)))"),
        ("n or n + 2 is a multiple of 5", "(or (| 5 n) (| 5 (+ n 2)))"),
    ]);
}

#[test]
fn a_congruence_differs_from_an_equation_with_a_remainder() {
    assert_claims(&[
        ("n = 1 mod 4", "(== n 1 4)"),
        ("n == k mod 4", "(== n k 4)"),
        ("n = k (mod 4)", "(== n k 4)"),
        ("n = k mod 4", "(= n (mod k 4))"),
        ("n is congruent to 1 or 3 mod 8", "(== n 1 3 8)"),
    ]);
}

#[test]
fn a_guard_goes_to_its_rule_from_either_side() {
    let expected = ["(a 0) := 1", "(a n) := 2 if (> n 0)"];
    assert_rules("a(0) = 1, a(n) = 2 for n > 0.", &expected);
    assert_rules("a(0) = 1; for n > 0, a(n) = 2.", &expected);
    assert_rules("a(0) = 1 and a(n) = 2 (n > 0).", &expected);
    assert_rules(
        "a(n) = 1 if n < 2, 2 if n < 4, otherwise 3",
        &["(a n) := 1 if (< n 2)", "(a n) := 2 if (< n 4)", "(a n) := 3"],
    );
    assert_rules("n + r, where r = 2", &["(a n) := (+ n r)", "r := 2"]);
}

#[test]
fn a_chain_gives_one_value_to_several_terms_or_several_values_to_one() {
    for text in ["a(0) = a(1) = a(2) = 7", "a(0) = a(1) = 7 = a(2)", "a(0) = 7 = a(1) = a(2)"] {
        assert_rules(text, &["(a 0) := 7", "(a 1) := 7", "(a 2) := 7"]);
    }
    assert_rules("a(n) = b(n) = 2*n", &["(a n) := (b n), (* 2 n)"]);
    assert_rules("0 = a(n) - 1", &["(+ (a n) (- 1)) := 0"]);
}

#[test]
fn the_opening_words_give_the_kind() {
    let head = |text| syntax(text).head;
    assert!(matches!(head("n^2"), Head::Formula));
    assert!(matches!(head("T(n,k) = n*k"), Head::Triangle));
    assert!(matches!(head("Triangular array read by rows: T(n,k) = 1"), Head::Triangle));
    assert!(matches!(head("Square array: A(n,k) = 1"), Head::Array(None)));
    assert!(matches!(
        head("Table read by antidiagonals upwards: A(n,k) = 1"),
        Head::Array(Some(Direction::Ascending))
    ));
    assert!(matches!(
        head("Completely additive with a(p) = 1"),
        Head::Multiplicative { completely: true, is_additive: true }
    ));
    assert!(matches!(
        head(
            "Lexicographically earliest sequence of distinct nonnegative terms such that a(n) > n"
        ),
        Head::Greedy { distinct: true, least: 0, .. }
    ));
    assert!(syntax("Conjecture: a(n) = n").is_conjecture);
}

#[test]
fn a_series_keeps_its_sides_and_remarks() {
    let text = "E.g.f. A(x) satisfies A'(x) = A(x) in powers of x^2";
    let Head::Series { scaling, sides, powers, parity } = syntax(text).head else { panic!() };
    assert_eq!((scaling, parity), (Some(Scaling::Exponential), None));
    assert_eq!(listed(&sides, " = "), "(' (A x)) = (A x)");
    assert_eq!(listed(&powers, ""), "(^ x 2)");
    let bare = syntax("Expansion of tan(x) (odd powers only)").head;
    assert!(matches!(bare, Head::Series { scaling: None, parity: Some(1), .. }));
}

#[test]
fn a_set_has_a_range_forms_and_conditions() {
    let text = "Positive integers k < 99 of the form x^2 or x^3 such that 3 | k";
    let Head::Set(set) = syntax(text).head else { panic!() };
    assert_eq!(set.variable, "k");
    assert_eq!(listed(&set.range, " "), "(< k 99) (>= k 1)");
    assert_eq!(listed(&set.forms, " "), "(^ x 2) (^ x 3)");
    assert_eq!(listed(&set.conditions, " "), "(| 3 k)");
}

#[test]
fn derivations_nest() {
    let text = "Dirichlet convolution of the partial sums of A000040 with n^2";
    let Head::Derived(outer) = syntax(text).head else { panic!() };
    let Input::Derived(inner) = &outer.source else { panic!() };
    assert_eq!(outer.transform.phrases, ["dirichlet convolution of"]);
    assert_eq!(inner.transform.phrases[0], "partial sums of");
    assert_eq!(listed(outer.formulas(), ", "), "A000040, (^ n 2)");
}

#[test]
fn a_name_is_free_unless_an_operator_binds_it() {
    for (text, free) in [
        ("k + m*k", &["k", "m"][..]),
        ("Sum_{k=1..m} k*j", &["m", "j"]),
        ("Sum_{1 <= i < j <= m} i*j", &["m"]),
        ("(Sum_{k=1..m} k) + k", &["m", "k"]),
        ("[x^m] 1/(1 - x*y)", &["m", "y"]),
        ("(the least k such that k > m)", &["m"]),
        ("[j | m for some j > 1]", &["m"]),
        ("sigma_k(m)", &["k", "m"]),
    ] {
        assert_eq!(value(text).free_names(), free, "{text}");
    }
}

#[test]
fn what_has_two_readings_is_refused() {
    assert_refusals(&[
        ("1/«2n»", "the divisor"),
        ("x^«2y»", "the exponent"),
        ("n mod «k-»1", "the modulus"),
        ("«sin x/»2", "the argument"),
        ("Sum_{k=1..n} «k^2 mod n»", "each term or to the total"),
    ]);
}

#[test]
fn an_error_blames_the_part_at_fault() {
    assert_refusals(&[
        ("a(n) = 2*«(»n + 1", "never closed"),
        ("a(n) = n +«»", "the statement ends"),
        ("a(n) = n «$» 1", "has no meaning"),
        ("a(n) = «007»", "does not start with 0"),
        ("a(n) = 1 + «(n > 1)»", "not a condition"),
        ("Numbers k such that k is «lovely»", "a property"),
    ]);
}

#[test]
fn an_error_names_the_furthest_word_that_any_reading_reached() {
    assert_refusals(&[
        ("Prime «things» of k", "`such that`"),
        ("Numbers k such «as» 4", "`that`"),
        ("Numbers k such that 3 does not «surpass» k", "a verb"),
        ("Numbers k such that k is divisible «with» 3", "`by`"),
    ]);
}

#[test]
fn a_statement_that_is_too_deep_or_too_large_meets_a_limit() {
    let nested = |depth: usize| format!("{}n{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(prefix(&value(&nested(150))), "n");
    let doubling = (0..30).fold("n".to_owned(), |inner, _| format!("[0 < {inner} < 9]"));
    for text in [nested(300), format!("n{}", "#".repeat(2000)), doubling, "1+".repeat(40_000)] {
        assert!(refusal(&text).is_limit(), "{}", &text[..20]);
    }
}
