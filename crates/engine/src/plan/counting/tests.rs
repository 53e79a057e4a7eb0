use arith::num::{Int, Term};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use terms::sequence::{Paths, Reader};

use super::*;
use crate::plan::testing::{formula, terms};

fn written(number: &Number) -> String {
    let whole = number.integer().unwrap().map(|it| Term::from_int(it).to_string());
    whole.unwrap_or_else(|| number.to_string())
}

/// The sums at these n by a table, each `None` where there is none.
fn counted(sum: &str, indices: impl Iterator<Item = i64>, is_checked: bool) -> Vec<Option<String>> {
    let formula = formula(&format!("a(n) = {sum}"));
    let statement = formula.statement();
    let nodes = statement.rules().flat_map(|rule| rule.values[0].nodes());
    let folding = nodes.filter_map(Folding::of).next().unwrap();
    let (mut way, mut memory) =
        (Counting::of(statement, folding), Memory::new(statement, Settings::default()));
    let at = |n| {
        let way = way.as_mut()?;
        way.fewest_members = 0.0;
        let both = memory.run(statement, |interpreter| {
            interpreter.set(0, Value::small(n));
            let fast = way.sum_of(interpreter, folding)?;
            Ok((
                fast.clone(),
                fast.filter(|_| is_checked).map(|_| interpreter.number(folding.expr)),
            ))
        });
        let (fast, plain) = both.unwrap();
        let fast = written(&fast?);
        if let Some(plain) = plain {
            assert_eq!(
                fast,
                plain.map_or_else(|it| format!("{it:?}"), |it| written(&it)),
                "{sum} at {n}"
            );
        }
        Some(fast)
    };
    indices.map(at).collect()
}

#[track_caller]
fn assert_counts(sum: &str, most: i64) {
    assert!(counted(sum, 1..=most, true).iter().all(Option::is_some), "{sum} is not counted");
}

#[track_caller]
fn assert_gives(sum: &str, n: i64, expected: &str) {
    assert_eq!(counted(sum, [n].into_iter(), false)[0].as_deref(), Some(expected), "{sum}");
}

#[test]
fn each_kind_of_condition_is_counted_as_by_enumeration() {
    for (sum, most) in [
        ("Sum_{p in partitions(n), x is a square for every x in p} 1", 12),
        (
            "Sum_{p in partitions(n), length(p) > 0, min(p) is odd, max(multiplicities(p)) < 3} 1",
            12,
        ),
        ("Sum_{p in partitions(n), x in p, x is prime} x^2", 10),
        ("Sum_{p in partitions(n), x in p, count(p, x) < 3} x*count(p, max(p))", 10),
        (
            "Sum_{p in partitions(n), count(p, x) != x for every x in distinct(p)} count(p, min(p))",
            10,
        ),
        ("Sum_{p in partitions(2*n), length(p) = floor(n/2) + 1} product(distinct(p))", 7),
        ("Sum_{p in partitions(n), (Sum_{i=1..length(p)} (-1)^i*reverse(p)[i]) < 0} 1", 10),
        ("Sum_{p in partitions(n), x <= n/2 for every x in p} length(p)^2", 10),
        ("Sum_{k=1..n, p in partitions(k), p is strictly decreasing} 2^length(p)", 8),
        ("Sum_{p in permutations(n), count(cycletype(p), 1) = 1} lcm(cycletype(p))", 6),
        ("Sum_{q in setpartitions(n), length(blocksizes(q)) is odd} max(blocksizes(q))", 6),
        ("Sum_{p in permutations(n), -1 <= p[i] - i <= 2 for every i in 1..n} [p[1] > 1]", 6),
        ("Sum_{c in compositions(n), gcd(c[i], c[i+1]) = 1 for every 1 <= i < length(c)} 1", 8),
        ("Sum_{c in compositions(n), max(c) <= 3, c is unimodal} last(c)", 8),
        ("Sum_{s in subsets(n), x + 2 is not in s for every x in s} sum(s)", 7),
        ("Sum_{s in subsets(n), d is odd for every d in differences(s)} 1", 7),
        ("Sum_{s in subsets(divisors(6*n)), sum(s) = 6*n} 1", 4),
        ("Sum_{w in words(n, 3), w does not contain [0, 1, 0], w[1] != w[n]} 1", 5),
        ("Sum_{w in words(n + 2, 3), w[i] != w[(i mod (n + 2)) + 1] for every i in 1..n+2} 1", 4),
        ("Sum_{w in words(n + 2, 2), i in 1..n+2} w[i]*w[((i - 3) mod (n + 2)) + 1]", 4),
        ("Sum_{w in words(n + 2, 2), y in cyclicwindows(w, 3), sum(y) = 1} y[1]", 4),
        ("Sum_{w in words(n, 2), i in 1..n} w[((i + 3) mod n) + 1]*w[((i - 5) mod n) + 1]", 6),
        ("Sum_{c in compositions(n), i in 1..length(c)} c[i]*c[((i + 1) mod length(c)) + 1]", 7),
        ("Sum_{w in words(n, 3), 7 | fromdigits(w, 5)} 1", 6),
        ("Sum_{p in partitions(n), count(p, x) < 3 for every x in p} Sum_{x in p} count(p, x)", 9),
        ("Sum_{w in words(n, 2), r in runs(w), r[1] = 1, length(r) is odd} 1", 7),
        ("Sum_{w in words(4, -n..n), sum(w) = 0, length(distinct(w)) = 3} 1", 2),
        ("Sum_{w in dyckpaths(n), w[i] + w[i+1] + w[i+2] < 3 for every i in 1..2*n-2} 1", 5),
        ("Sum_{w in motzkinpaths(n)} max(partialsums(w))", 7),
        ("Sum_{w in schroederpaths(n), count(w, 0) = 1} sum(partialsums(w))", 4),
        ("Sum_{w in paths([n, n], [[1, 0], [0, 2], [1, 1]])} length(w)", 5),
        ("Sum_{w in words(n, [[1, 0], [-1, 1]]), min(partialsums([s[1] : s in w])) >= 0} 1", 7),
        ("Sum_{M in matrices(2, n, 2), first(join([x : x in flatten(M), x > 0], [2,])) = 1} 1", 4),
        ("Sum_{M in matrices(n, n, 2), sum(r) = 1 for every r in M} M[1][1]", 3),
        (
            "Sum_{M in matrices(n, 2, 3), (M[i][j] != ((1 + Sum_{k=1..i-1} M[k][j]) mod 3) \
             for every j in 1..2 for every i in 1..n)} 1",
            3,
        ),
    ] {
        assert_counts(sum, most);
    }
}

/// The values are those of A000041, A000009, A000110, A000166 and A000045.
#[test]
fn it_reaches_published_terms_that_enumeration_cannot() {
    assert_gives("Sum_{p in partitions(n)} 1", 200, "3972999029388");
    assert_gives("Sum_{p in partitions(n), p is strictly decreasing} 1", 100, "444793");
    assert_gives("Sum_{q in setpartitions(n)} 1", 20, "51724158235372");
    assert_gives(
        "Sum_{p in permutations(n), 1 is not in cycletype(p)} 1",
        20,
        "895014631192902121",
    );
    let near = "Sum_{p in permutations(n), |p[i] - i| <= 1 for every i in 1..n} 1";
    assert_gives(near, 99, "354224848179261915075");
}

#[test]
fn a_finite_automaton_has_a_proved_recurrence_for_far_terms() {
    let sum = "Sum_{w in words(n, 2), w does not contain [1, 1]} 1";
    let signature = |sum: &str| {
        let formula = formula(&format!("a(n) = {sum}"));
        let value = &formula.statement().rules().next().unwrap().values[0];
        let signature =
            CountedRecurrence::of(formula.statement(), value, &Budget::default())?.signature;
        Some(Vec::from_iter(signature.iter().map(Int::clamped)))
    };
    assert_eq!(signature(sum), Some(vec![1, 1]));
    assert_eq!(signature("Sum_{c in compositions(n), max(c) < 4} 1"), None);
    assert_eq!(signature("Sum_{c in compositions(n), x < 4 for every x in c} 1"), Some(vec![1; 3]));
    assert_eq!(signature("Sum_{w in words(n, 2), 2*sum(w) = n} 1"), None);
    let fibonacci =
        |n| terms(&formula(&format!("a(n) = Fibonacci({n})")), 1, Paths::Plain)[0].to_string();
    let far = counted(sum, [50_000, 50_001, 2000].into_iter(), false);
    assert_eq!(far, [50_002, 50_003, 2002].map(|n| Some(fibonacci(n))));
}

#[test]
fn what_is_undefined_or_too_large_is_left_to_the_interpreter() {
    for sum in [
        "Sum_{w in words(n, 2), w[i+1] > 0 for every i in 1..n} 1",
        "Sum_{w in words(n, 2), partialsums(w)[i-1] != 1 for every i in 1..n} 1",
        "Sum_{p in partitions(n)} p[2]",
        "Sum_{p in permutations(n)} first([2*x : x in p])",
        "Sum_{w in words(n, 1..2)} (1 + (1 if last(w) = 1, otherwise 10^18*w[1]*100))",
        "Sum_{w in words(n, 1..2), (1 if last(w) = 1, otherwise 2^(70*w[1])) + w[1] < 10} 1",
        "Sum_{w in words(n + 1, 1..2), 2^(70*w[2]) > 2^(99*w[1])} (2*w[1] - 3)",
        "Sum_{s in subsets(n)} min(s)",
        "Sum_{w in words(n, 2)} 1/sum(w)",
    ] {
        assert_eq!(counted(sum, 1..=4, true), [const { None }; 4], "{sum}");
    }
}

/// Each holds for the words that end in 1, or for none, or at the places 1 and 4.
#[test]
fn an_unknown_value_is_neither_an_integer_nor_equal_to_another() {
    let [two, three] = [2, 3].map(|base| format!("(1 if last(w) = 1, otherwise {base}^(70*w[1]))"));
    let thirds = "(Sum_{i=1..3} (w[1] if i = 1, otherwise 1/i))";
    let clamped = "(max([0, min([1, w[1]/3])]) if last(w) = 1, otherwise 1/2)";
    for (condition, count) in [
        (format!("{two} = {three}"), 32),
        (format!("{two} + {three} is even"), 32),
        (format!("{thirds} is an integer"), 0),
        (format!("2*({thirds} if last(w) = 2, otherwise 1) is even"), 32),
        (format!("{clamped} is an integer"), 0),
        ("i in 1..4, sqrt(i) is an integer, w[i] = 1".to_owned(), 64),
    ] {
        let sum = formula(&format!("a(n) = Sum_{{w in words(n + 6, 1..2), {condition}}} 1"));
        assert_eq!(terms(&sum, 1, Paths::Fast)[0].to_i64(), Some(count), "{condition}");
    }
}

#[test]
fn a_table_is_refused_before_it_outgrows_the_memory() {
    let formula = formula("a(n) = Sum_{p in permutations(n)} 1");
    let context = Context::default().within_steps(20_000);
    let budget = Budget { memory: 1_000_000, context, ..Budget::default() };
    let settings = Settings { budget, ..Settings::default() };
    let error = Reader::open(&formula, 2000..=2000, settings).unwrap().next().unwrap().unwrap_err();
    assert!(error.to_string().contains("the table of partitions would take more"), "{error}");
}

#[test]
fn early_terms_do_not_wait_for_a_sample() {
    let sum = formula("a(n) = Sum_{w in words(n, n)} Sum_{k=1..n^8} (k^3 mod (k + n + 1))");
    assert_eq!(terms(&sum, 2, Paths::Fast), [0, 1].map(Term::from));
}

/// Puts one of the choices in place of each mark, from left to right.
fn filled(template: &str, mark: char, choices: impl IntoIterator<Item = String>) -> String {
    choices.into_iter().fold(template.to_owned(), |text, it| text.replacen(mark, &it, 1))
}

fn one_of(
    templates: &'static [&str],
    mark: char,
    part: BoxedStrategy<String>,
) -> BoxedStrategy<String> {
    (select(templates), [part.clone(), part.clone(), part])
        .prop_map(move |(template, parts)| filled(template, mark, parts))
        .boxed()
}

fn list(bases: &'static [&str]) -> BoxedStrategy<String> {
    const DERIVED: &[&str] = &[
        "@",
        "differences(@)",
        "partialsums(@)",
        "runlengths(@)",
        "reverse(@)",
        "distinct(@)",
        "multiplicities(@)",
        "[x : x in @, x != 1]",
        "[x mod 2 : x in @]",
        "[|x - 1| : x in @, x is even]",
        "join(@, [1, 0])",
        "join([2,], @)",
        "join(@, @)",
        "[length(r)*r[1] : r in runs(@)]",
        "sort(@)",
    ];
    select(bases)
        .prop_map(String::from)
        .prop_recursive(2, 4, 1, |it| one_of(DERIVED, '@', it))
        .boxed()
}

/// `F` to `H` are the helpers of `HELPERS`.
fn number(bases: &'static [&str]) -> BoxedStrategy<String> {
    const NUMBERS: &[&str] = &[
        "length(@)",
        "sum(@)",
        "count(@, 1)",
        "max(join(@, [0,]))",
        "min(join([3,], @))",
        "gcd(@)",
        "(fromdigits(@, 2) mod 5)",
        "first(join(@, [1,]))",
        "last(join([0,], @))",
        "(Product_{x in @} (x mod 3 + 1))",
        "F(@)",
        "G(@)",
        "H(@)",
        "(sum(@) mod 3)",
        "(length(@) - sum(@))",
        "n",
        "1",
        "2",
        "join(@, [0, 1])[2]",
    ];
    one_of(NUMBERS, '@', list(bases))
}

const HELPERS: &str = "F(L) = Sum_{i=2..length(L)-1} [L[i-1] < L[i] and L[i] >= L[i+1]]; \
    G(L) = Sum_{i=1..length(L)} [L[i] > Sum_{j=1..i-2} L[j]]; H(L) = Sum_{i=1..length(L), i is odd} L[i]";

fn sum(class: &'static str, bases: &'static [&str]) -> impl Strategy<Value = String> {
    const OF_NUMBERS: &[&str] = &[
        "# = #",
        "# <= #",
        "# > 1",
        "# = 2",
        "# < 3",
        "# is even",
        "# is prime",
        "3 | # + 1",
        "2*# >= #/2",
    ];
    const OF_LISTS: &[&str] = &[
        "@ is unimodal",
        "@ is weakly increasing",
        "@ contains [1, 1]",
        "@ does not contain [0, 1, 0]",
        "2 is in @",
        "(x < 3 for every x in @)",
        "(x is odd for some x in @)",
        "(count(@, x) < 2 for every x in @)",
        "@ = [1, 1]",
    ];
    let claim =
        prop_oneof![one_of(OF_NUMBERS, '#', number(bases)), one_of(OF_LISTS, '@', list(bases))];
    let condition = one_of(&["?", "(?) and (?)", "(?) or not (?)", "not (?)"], '?', claim.boxed());
    let summand = one_of(&["1", "1", "#", "#*#", "(# - 1)^2", "2^|#|"], '#', number(bases));
    (condition, summand).prop_map(move |(condition, summand)| {
        let helpers =
            HELPERS.split("; ").filter(|it| format!("{condition}{summand}").contains(&it[..2]));
        let helpers = String::from_iter(helpers.map(|it| format!("; {it}")));
        format!("Sum_{{w in {class}, ({condition})}} ({summand}){helpers}")
    })
}

#[test]
fn random_conditions_are_counted_as_by_enumeration() {
    const LINES: &[&str] =
        &["flatten(w)", "w[1]", "[r[1] : r in w]", "[sum(r) : r in w]", "last(w)"];
    let classes = [
        ("words(n, 3)", &["w"][..], 4),
        ("words(n + 1, -1..0)", &["w"], 5),
        ("partitions(n)", &["w"], 9),
        ("compositions(n)", &["w"], 6),
        ("subsets(n)", &["w"], 5),
        ("dyckpaths(n)", &["w"], 4),
        ("schroederpaths(n)", &["w"], 3),
        ("permutations(n)", &["cycletype(w)"], 4),
        ("setpartitions(n)", &["blocksizes(w)"], 5),
        ("paths([n, 2], [[1, 0], [0, 1], [2, 1]])", &["[s[1] : s in w]"], 4),
        ("matrices(n, 2, 2)", LINES, 3),
        ("matrices(2, n, 2)", LINES, 3),
    ];
    let (mut runner, mut tabled) = (TestRunner::deterministic(), 0);
    for (class, bases, most) in classes {
        for _ in 0..16 {
            let sum = sum(class, bases).new_tree(&mut runner).unwrap().current();
            tabled +=
                usize::from(counted(&sum, 1..=most, true).last().is_some_and(Option::is_some));
        }
    }
    assert!(tabled >= 40, "only {tabled} are counted");
}
