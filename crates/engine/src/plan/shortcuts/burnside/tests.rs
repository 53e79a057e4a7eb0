use terms::sequence::Settings;

use super::*;
use crate::eval::Memory;
use crate::plan::testing::formula;

/// The values at these n that the way gives, each held against enumeration if `is_checked`. `None`
/// if the sum is not of its kind.
fn totals(sum: &str, indices: &[i64], is_checked: bool) -> Option<Vec<String>> {
    let formula = formula(&format!("a(n) = {sum}"));
    let statement = formula.statement();
    let is_over_lists = |it: &Folding<'_>| it.domain[0].list.class().is_some();
    let nodes = statement.rules().flat_map(|rule| rule.values[0].nodes());
    let folding = nodes.filter_map(Folding::of).find(is_over_lists).unwrap();
    let mut way = Burnside::of(statement, folding)?;
    let mut memory = Memory::new(statement, Settings::default());
    let mut total = |&n: &i64| {
        let run = memory.run(statement, |interpreter| {
            interpreter.set(0, Value::small(n));
            let Outcome::Total(fast) = way.total(interpreter, folding)? else { return Ok(None) };
            if is_checked {
                let plain = interpreter.number(folding.expr)?;
                assert_eq!(fast.to_string(), plain.to_string(), "{sum} at {n}");
            }
            Ok(Some(fast.to_string()))
        });
        run.unwrap_or_else(|failure| panic!("{sum} at {n}: {failure:?}"))
    };
    Some(indices.iter().filter_map(&mut total).collect())
}

#[test]
fn random_conditions_agree_with_enumeration() {
    const NUMBERS: [&str; 16] = [
        "count(w, 0)",
        "count(w, n mod 2)",
        "sum(w)",
        "max(w)",
        "min(w)",
        "gcd(w)",
        "length(w)",
        "length(distinct(w))",
        "period(w)",
        "n/period(w)",
        "(Product_{x in w, x != 1} (x - 1))",
        "(Max_{x in -1..2} count(w, 1)*x)",
        "(Sum_{v in cyclicwindows(w, 2)} abs(v[1] - v[2]))",
        "(Sum_{v in cyclicwindows(w, 2), v[1] < v[2]} 1)",
        "(Max_{v in cyclicwindows(w, 3)} sum(v))",
        "(Sum_{v in cyclicwindows(w, 3), v[1] = v[3]} v[2])",
    ];
    const CLAIMS: [&str; 5] = [
        "1 in w",
        "(x < 2 for every x in w)",
        "(v[1] != v[2] for every v in cyclicwindows(w, 2))",
        "(v = [0, 1, 0] for some v in cyclicwindows(w, 3))",
        "(v != [0, 0, 1] for every v in cyclicwindows(w, 3))",
    ];
    let (mut seed, mut given) = (15u64, 0);
    let mut pick = |among: &[&'static str]| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        among[usize::try_from(seed >> 40).unwrap() % among.len()]
    };
    for _ in 0..150 {
        let class = pick(&["necklaces", "bracelets"]);
        let letters = pick(&["2", "2", "3", "-1..1", "[2, 0]", "10 - n"]);
        let indices: &[i64] = match letters {
            "2" | "[2, 0]" => &[1, 2, 3, 4, 6, 7, 8, 9],
            "10 - n" => &[1, 2, 3, 8, 9],
            _ => &[1, 2, 5, 6, 4],
        };
        let test = pick(&["= 2", "> 1", "is odd", "= n", "<= n/2", "in {0, 1, 3}"]);
        let (first, joint) =
            (format!("{} {test}", pick(&NUMBERS)), pick(&["and", "or", "and not"]));
        let second = match pick(&["claim", "numbers", "none"]) {
            "claim" => format!(" {joint} {}", pick(&CLAIMS)),
            "numbers" => format!(" {joint} {} <= {}", pick(&NUMBERS), pick(&NUMBERS)),
            _ => String::new(),
        };
        let body = if pick(&["count", "sum"]) == "count" { "1" } else { pick(&NUMBERS) };
        let sum = format!("Sum_{{w in {class}(n, {letters}), {first}{second}}} {body}");
        given += totals(&sum, indices, true).unwrap_or_else(|| panic!("{sum} is declined")).len();
    }
    assert!(given > 500, "{given}");
}

#[test]
fn a_letter_may_vary_and_windows_may_be_wide() {
    for sum in [
        "Sum_{w in bracelets(n, 3), count(w, x) = count(w, 0) for every x in 0..2} 1",
        "Sum_{w in bracelets(n + 6, 2), sum(v) != 2 for every v in cyclicwindows(w, 4)} 1/period(w)",
    ] {
        assert_eq!(totals(sum, &[3, 4, 6], true).map(|it| it.len()), Some(3), "{sum}");
    }
}

/// A000031(40), A000029(30), A001037(30) and A056665(10).
#[test]
fn long_words_have_the_published_counts() {
    for (words, n, count) in [
        ("necklaces(n, 2)", 40, "27487816992"),
        ("bracelets(n, 2)", 30, "17920860"),
        ("necklaces(n, 2), period(w) = n", 30, "35790267"),
        ("necklaces(n, n)", 10, "1000010044"),
    ] {
        assert_eq!(totals(&format!("Sum_{{w in {words}}} 1"), &[n], false).unwrap(), [count]);
    }
}

#[test]
fn what_a_rotation_may_change_is_declined() {
    for test in [
        "w[1] = 0",
        "w contains [1, 1]",
        "w is a palindrome",
        "length(runs(w)) = 2",
        "distinct(w)[1] = 0",
        "count(w, x) > 1 for every x in w",
    ] {
        assert_eq!(totals(&format!("Sum_{{w in necklaces(n, 2), {test}}} 1"), &[5], true), None);
    }
}
