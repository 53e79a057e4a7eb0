//! Enumeration against the plain interpreter, and against published terms.

use arith::context::Context;
use arith::context::testing::Cores;
use arith::num::Term;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use terms::sequence::{Paths, Sequence, Settings};

use super::*;
use crate::eval::Memory;
use crate::plan::testing::formula;
use crate::statement::Node;
use crate::testing::statements::filled;

/// The value at n = 5 by the plain interpreter, or else by enumeration alone, with no class taken to
/// be tiny or brief.
fn value_of(value: &str, paths: Paths, context: Context) -> Option<String> {
    let formula = formula(&format!("a(n) = {value}"));
    let statement = formula.statement();
    let expr = &statement.rules().next().unwrap().values[0];
    let mut enumeration = Enumeration { prunes_all: true, was_long: true, ..Default::default() };
    let found = Memory::new(statement, Settings::of(context)).run(statement, |interpreter| {
        interpreter.set(0, Value::small(5));
        match (Folding::of(expr), &expr.node) {
            _ if paths == Paths::Plain => interpreter.number(expr).map(Some),
            (Some(folding), _) => enumeration.fold(interpreter, folding),
            (_, Node::If(test, _)) if let Condition::Exists(class) = &**test => {
                enumeration.exists(interpreter, class).map(|it| Some(Number::small(it?.into())))
            }
            _ => unreachable!("{value}"),
        }
    });
    Some(Term::from_int(found.ok()??.integer().ok()??).to_string())
}

/// Returns whether the plain interpreter has an integer for it.
#[track_caller]
fn assert_agrees(value: &str) -> bool {
    let Some(plain) = value_of(value, Paths::Plain, Context::default()) else { return false };
    for context in [Context::default(), Context::on(Cores(3))] {
        assert_eq!(value_of(value, Paths::Fast, context).as_ref(), Some(&plain), "{value}");
    }
    true
}

fn one_of(texts: &'static [&'static str]) -> BoxedStrategy<String> {
    select(texts).prop_map(str::to_owned).boxed()
}

/// A number that a list `p` of numbers has.
fn statistic() -> BoxedStrategy<String> {
    let leaves = one_of(&[
        "1",
        "2",
        "3",
        "(n - 1)",
        "length(p)",
        "length(p)",
        "sum(p)",
        "product(p)",
        "gcd(p)",
        "lcm(p)",
        "count(p, 1)",
        "count(p, 2)",
        "inversions(p)",
        "length(descents(p))",
        "length(distinct(p))",
        "length(runs(p))",
        "max(p)",
        "min(p)",
        "p[1]",
        "p[2]",
        "last(p)",
        "max(runlengths(p))",
        "max(multiplicities(p))",
        "max(partialsums(p))",
        "sum(differences(p))",
        "2^(40*length(p))",
        "(Sum_{i=1..length(p)} [p[i] = i])",
        "(Sum_{i=1..length(p)} i*p[i])",
        "(Sum_{j=1..length(p), i=1..j-1} (p[i] mod (1 + abs(p[j]))))",
        "(Sum_{j=1..length(p), i=1..j-1, p[i] < p[j]} i)",
        "(Sum_{j=1..length(p)-1, i=1..j-1, p[i] < p[j+1]} 1)",
        "(Sum_{x in p} (x mod 2))",
        "(Sum_{x in p, x > 1} (2 - x))",
        "(Sum_{x in p} sigma(abs(x) + 1))",
        "(Sum_{x in p} x/2)",
        "(Sum_{i=2..length(p)-1} [p[i-1] < p[i] and p[i] > p[i+1]])",
        "(Max_{i=1..length(p)} abs(p[i] - i))",
        "(Sum_{r in runs(p), length(r) > 1} 1)",
        "length([x : x in p, x is odd])",
        "Bell(length(p))",
        "length(flatten([[x, 1] : x in p]))",
    ]);
    let branches = vec!["(@ + @)", "(@ - @)", "2*@", "(@ mod 3)", "max(@, @)", "(4 - @)"];
    leaves.prop_recursive(1, 3, 2, move |part| filled(branches.clone(), part)).boxed()
}

fn condition() -> BoxedStrategy<String> {
    let compared =
        vec!["@ = @", "@ < @", "@ <= 2", "@ = 3", "@ > 1", "@ != 1", "@ >= 3", "@ is even"];
    let whole = one_of(&[
        "p avoids [1, 3, 2]",
        "p avoids [2, 1, 4, 3] and p avoids [3, 2, 1]",
        "p avoids [1, 1]",
        "p does not avoid [1, 2, 3]",
        "p does not contain [1, 1]",
        "p contains [2, 1]",
        "2 is in p",
        "1 is not in p",
        "p is strictly decreasing",
        "p is weakly increasing",
        "p is unimodal",
        "p is a palindrome",
        "sort(p) = p",
        "[1, 1] is in runs(p)",
        "(x is odd for every x in p)",
        "(x > 2 for some x in p)",
        "(x != 3 for every x in partialsums(p))",
        "(m < 3 for every m in multiplicities(p))",
        "(m > 1 for every m in runlengths(p))",
        "(abs(d) < 3 for every d in differences(p))",
        "(count(p, x) <= x for every x in p)",
        "(p[i] != i for every 1 <= i <= length(p))",
        "(p[i] + p[i+1] != 4 for every 1 <= i < length(p))",
        "(p[i] != p[(i mod length(p)) + 1] + 1 for every 1 <= i <= length(p))",
        "(p[i] - p[j] != j - i for every 1 <= i < j <= length(p))",
        "(p[i] + p[length(p) + 1 - i] > 2 for every 1 <= i <= length(p))",
        "(x < 1 or x > length(p) or p[x] != 2 for every x in p)",
        "(p[i] < p[i+1] or p[i+1] < p[i+2] for every 1 <= i <= length(p) - 2)",
        "((x + y is not in p for every y in p) for every x in p)",
        "(d is not in p for every d in {n - 1, 3})",
        "(length(r) < 3 for every r in runs(p))",
        "(x <= max(p) - 1 for some x in p)",
    ]);
    let joined = vec!["(@ and @)", "(@ and @ and @)", "(@ or @)", "not (@)"];
    let leaves = prop_oneof![filled(compared, statistic()), whole];
    leaves.prop_recursive(2, 4, 3, move |part| filled(joined.clone(), part)).boxed()
}

fn question() -> impl Strategy<Value = String> {
    let class = one_of(&[
        "partitions(2*n)",
        "compositions(n + 2)",
        "factorizations(n!)",
        "permutations(n)",
        "permutations(n)",
        "permutations([1, 1, 2, 2, 3, 3])",
        "subsets(n + 1)",
        "subsets([3, -1, 1, 1, 2, 0])",
        "words(n - 1, 3)",
        "words(n - 1, -1..1)",
        "words(n + 1, [2, 1])",
        "necklaces(n, 3)",
        "bracelets(n, 1..3)",
        "dyckpaths(n)",
        "motzkinpaths(n + 1)",
        "schroederpaths(n - 1)",
    ]);
    let fold =
        select(&["Sum", "Sum", "Sum", "Count", "Count", "Max", "Min", "Product", "Some"][..]);
    (fold, class, condition(), statistic()).prop_map(|(fold, class, condition, value)| match fold {
        "Some" => format!("[{condition} for some p in {class}]"),
        "Count" => format!("Sum_{{p in {class}, {condition}}} 1"),
        _ => format!("{fold}_{{p in {class}, {condition}}} ({value})"),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn random_questions_get_the_plain_answers(value in question()) {
        // The parser refuses a condition that does not have the member.
        prop_assume!(crate::family::standalone(&format!("a(n) = {value}"), 0).is_ok());
        assert_agrees(&value);
    }
}

#[test]
fn members_that_are_lists_of_lists_get_the_plain_answers() {
    for value in [
        "Sum_{q in setpartitions(n), (length(b) <= 2 for every b in q)} length(q)",
        "Sum_{q in setpartitions(n), length(q) < 3, max(blocksizes(q)) < 4} sum(flatten(take(q, 1)))",
        "Sum_{q in setpartitions(n), ((d > 1 for every d in differences(b)) for every b in q)} 1",
        "Sum_{q in setpartitions(n), b in q, sum(b) > 4} last(b)",
        "Sum_{M in matrices(3, 2, 2), ((M[i][j] <= M[i+1][j] for every j in 1..2) for every i in 1..2)} 1",
        "Sum_{M in matrices(2, 2, -1..1), (sum(r) >= 0 for every r in M)} count(flatten(M), 0)",
        "Sum_{M in matrices(3, 3, 2), M = [[r[j] : r in M] : j in 1..3], sum(flatten(M)) < 5} 1",
        "Sum_{M in matrices(n, 0, 2)} length(M)",
        "Sum_{w in paths([3, 2], [[1, 0], [0, 1], [1, 1]]), [1, 1] is in w} length(w)",
        "Sum_{w in words(n, [[1, 0], [-1, 1]]), (h >= 0 for every h in partialsums([s[1] : s in w]))} 1",
        "Sum_{p in permutations(n), (length(c) != 2 for every c in cycles(p))} max(cycletype(p))",
        "Sum_{k=1..n, p in partitions(2*k), length(p) = k - 1, conjugate(p) != p} k*first(p)",
        "Sum_{L in runs([1, 1, 2, 2, 2]), p in partitions(n + 3), contains(p, L) = 1} 1",
        "Sum_{k in {1/2, 3}, p in partitions(n)} 2*k*length(p)",
        "Max_{p in partitions(n), x in p, x > 1} (length(p) - x)",
    ] {
        assert!(assert_agrees(value), "{value}");
    }
}

#[test]
fn an_extreme_past_64_bits_prunes_nothing() {
    let least = "(Min_{i=1..n} 2^(70 + w[i]*w[n+1-i]))";
    assert!(assert_agrees(&format!("Sum_{{w in words(n, 2), {least} - 2^62 - 2^62 > 0}} 1")));
}

/// None of these could be had by looking at every member.
#[test]
fn pruning_and_merging_reach_far_terms() {
    for (value, expected) in [
        // round(1000^2/12), and A000009.
        ("Sum_{p in partitions(1000), length(p) = 3} 1", "83333"),
        ("Sum_{p in partitions(60), p is strictly decreasing} 1", "10880"),
        // A000140.
        ("Sum_{p in permutations(12), inversions(p) = 33} 1", "25598186"),
        // A000170, A000108, A000111 and A002524.
        (
            "Sum_{p in permutations(8), (abs(p[i] - p[j]) != j - i for every 1 <= i < j <= 8)} 1",
            "92",
        ),
        ("Sum_{p in permutations(20), p avoids [2, 3, 1]} 1", "6564120420"),
        (
            "Sum_{p in permutations(20), ([p[i] < p[i+1]] = (i mod 2) for every 1 <= i < 20)} 1",
            "370371188237525",
        ),
        ("Sum_{p in permutations(20), (abs(p[i] - i) <= 2 for every 1 <= i <= 20)} 1", "10423761"),
    ] {
        let found = value_of(value, Paths::Fast, Context::default());
        assert_eq!(found.as_deref(), Some(expected), "{value}");
    }
}

#[test]
fn the_description_warns_of_enumeration() {
    for (text, words) in [
        ("a(n) = Sum_{p in permutations(n), p = reverse(p)} 1", "on machine words"),
        ("Numbers k such that conjugate(p) = p for some p in partitions(k)", "on machine words"),
        ("a(n) = Sum_{M in matrices(n, n, 2)} det(M)^2", "by the interpreter"),
        ("a(n) = length(distinct([product(p) : p in partitions(n)]))", "by the interpreter"),
    ] {
        let method = formula(text).describe().method;
        assert!(method.contains(words) && method.contains("Warning"), "{text}: {method}");
    }
}
