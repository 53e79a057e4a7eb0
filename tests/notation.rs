//! Statements against terms that are published, or were worked out by other means.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};

use pretty_assertions::assert_eq;

use crate::common::{Run, Sandbox};

fn run(command: &str, statement: &str, flags: &str) -> Run {
    Run::of(
        Sandbox::new().command(&format!("{command} {flags}")).arg(format!("--formula={statement}")),
        "",
    )
}

fn corpus(name: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(format!("tests/corpus/{name}.tsv")).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<_> = rows.next().unwrap().collect();
    rows.map(|row| header.iter().cloned().zip(row).collect()).collect()
}

/// The statement gives these terms, and so does the text that `show` reads it as.
#[track_caller]
fn assert_terms(statement: &str, flags: &str, expected: &str) {
    let extent = format!("{flags} --terms {}", expected.split(',').count());
    let terms =
        |statement| run("terms", statement, &extent).expect(0, &[]).out.replace([' ', '\n'], "");
    assert_eq!(terms(statement), expected, "{statement}");
    if !flags.contains("--from") {
        let reading = reading(statement, flags);
        assert_eq!(terms(&reading), expected, "{statement} as {reading}");
    }
}

/// `show` goes on to compute terms, which takes long and is not needed here.
fn reading(statement: &str, flags: &str) -> String {
    let sandbox = Sandbox::new();
    let mut show = sandbox.command(&format!("show {flags} --max-search 3000"));
    let mut show = show.arg(format!("--formula={statement}")).spawn().unwrap();
    let mut lines = BufReader::new(show.stdout.take().unwrap()).lines().map(Result::unwrap);
    let reading = lines.find_map(|line| line.strip_prefix("read as").map(str::to_owned));
    show.kill().and_then(|()| show.wait()).unwrap();
    reading.expect(statement)
}

#[test]
fn the_workshop_has_its_published_terms() {
    for row in corpus("workshop") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn constants_have_the_digits_that_gp_gives() {
    for row in corpus("constants") {
        assert_terms(&row["statement"], "", &row["terms"]);
    }
}

#[test]
fn lists_are_values() {
    for row in corpus("lists") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn classes_are_counted() {
    for row in corpus("objects") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn arrays_are_counted() {
    for row in corpus("arrays") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn english_about_tuples_words_and_paths_is_read() {
    for row in corpus("words") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn english_about_partitions_is_read() {
    for row in corpus("partitions") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn english_about_numbers_is_read() {
    for row in corpus("english") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn morphisms_automata_and_groups_agree_with_simulations() {
    for row in corpus("automata") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn tables_and_series_are_read_in_words() {
    for row in corpus("tables") {
        assert_terms(&row["statement"], &format!("--offset={}", row["offset"]), &row["terms"]);
    }
}

#[test]
fn what_invites_a_misreading_is_read_rightly_or_refused() {
    for row in corpus("misreadings") {
        let (statement, terms) = (&row["statement"], &row["terms"]);
        let count = if terms.is_empty() { 10 } else { terms.split(',').count() };
        let flags = format!("--offset={}", row["offset"]);
        let tried = run("terms", statement, &format!("{flags} --terms={count} --max-search=10^5"));
        match (&*row["refusal"], tried.err.contains("error: ")) {
            ("must", _) | ("may", true) => drop(tried.expect(2, &[])),
            _ => assert_terms(statement, &flags, terms),
        }
    }
}

#[test]
fn every_trap_is_right() {
    for row in corpus("traps") {
        let flags = format!("--offset={} --from={}", row["offset"], row["from"]);
        assert_terms(&row["statement"], &flags, &row["terms"]);
    }
}

#[test]
fn what_has_no_terms_is_refused_with_its_cause() {
    for row in corpus("refusals") {
        let flags = format!("--offset={} --terms={}", row["offset"], row["count"]);
        let refusal = run("terms", &row["statement"], &flags).expect(2, &[]).err;
        // The lines below it quote the statement, and so have its words whatever the cause.
        let error = refusal.lines().find(|line| line.starts_with("error: ")).unwrap();
        assert!(error.contains(&row["message"]), "{}: {error}", row["id"]);
    }
}

#[test]
fn arithmetic_follows_the_conventions() {
    let values = [
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("0^0", "1"),
        ("(-7) mod 3", "2"),
        ("7!!", "105"),
        ("(3!)!", "720"),
        ("7!!!", "28"),
        ("(-3)!!", "-1"),
        ("10#", "210"),
        ("Sum_{k=3..1} k", "0"),
        ("binomial(-1, 2)", "1"),
        ("binomial(3, -1)", "0"),
        ("8*binomial(1/2, 2)", "-1"),
        ("round(5/2)", "3"),
        ("round(-5/2)", "-2"),
        ("2^(10^30) mod 7", "2"),
        ("(2^300/2^299) mod 3", "2"),
        ("(2^400*(1/2^399)) mod 3", "2"),
        ("floor(log(8)/log(2))", "3"),
        ("3*log_8(4)", "2"),
        ("27^(2/3)", "9"),
        ("4^(1/4)*sqrt(2)", "2"),
        ("2*sin(Pi/6)", "1"),
        ("(1 + i)^4", "-4"),
        ("1/(sqrt(2) + sqrt(3)) + sqrt(2) - sqrt(3)", "0"),
        ("12*zeta(-1)", "-1"),
        ("[3 < 4] + [7/2]", "4"),
        ("5 - 1 mod 3", "1"),
        ("|2 - |3 - 8||", "3"),
        ("sum(k^2, k=1..3)", "14"),
        ("sum(k=1, 3, k^2)", "14"),
        ("Sum_{k=1}^3 k^2 + k", "20"),
        ("Product_{i=1..3} i / Product_{j=1..2} j", "3"),
        ("Sum_{1 <= i < j <= 3} i*j", "11"),
        ("Sum_{1 <= i, j <= 2} i*j", "9"),
        ("max{k*(5-k) : k=0..5}", "6"),
        ("hypergeom([-3, 1], [1], -1)", "8"),
        ("[x^2] 2F1(1, 1; 1; 3*x)", "9"),
        ("12 XOR 10 AND 6", "14"),
    ];
    for (value, expected) in values {
        assert_terms(&format!("a(n) = {value}"), "--offset 0", expected);
    }
}

/// The terms are those of the OEIS entries named.
#[test]
fn each_kind_gives_its_published_terms() {
    let cases = [
        ("A000108", 0, "(n+1)*a(n) - 2*(2*n-1)*a(n-1) = 0, a(0) = 1.", "1,1,2,5,14,42"),
        ("A000108", 0, "Expansion of g^2, where g = 1 + x*g^2", "1,2,5,14,42"),
        ("A000108", 0, "G.f. satisfies x*A(x)^2 - A(x) + 1 = 0.", "1,1,2,5,14,42"),
        ("A000111", 0, "E.g.f. satisfies 2*A'(x) = 1 + A(x)^2, A(0) = 1.", "1,1,1,2,5,16,61"),
        ("A000182", 1, "Expansion of tan(x).", "1,2,16,272,7936"),
        ("A000169", 1, "E.g.f.: -LambertW(-x).", "1,2,9,64,625"),
        ("A001003", 1, "G.f.: series reversion of x*(1-2x)/(1-x).", "1,1,3,11,45,197"),
        ("A000118", 0, "Expansion of theta_3(q)^4.", "1,8,24,32,24,48"),
        ("A010815", 0, "G.f.: Sum_{k in Z} (-1)^k*x^(k*(3*k-1)/2).", "1,-1,-1,0,0,1,0,1"),
        ("A010815", 0, "Expansion of eta(q).", "1,-1,-1,0,0,1,0,1"),
        ("A001318", 0, "Numbers of the form k*(3*k +- 1)/2.", "0,1,2,5,7,12,15,22"),
        ("A003586", 1, "Numbers of the form 2^i*3^j.", "1,2,3,4,6,8,9,12,16,18"),
        ("A003136", 1, "Numbers of the form x^2 + xy + y^2.", "0,1,3,4,7,9,12,13,16"),
        ("A001132", 1, "Primes congruent to +-1 (mod 8).", "7,17,23,31,41,47"),
        ("A014574", 1, "Numbers k such that k-1 and k+1 are both prime.", "4,6,12,18,30,42"),
        (
            "A007318",
            0,
            "Triangle: T(n,0) = T(n,n) = 1; for 0 < k < n, T(n,k) = T(n-1,k-1) + T(n-1,k).",
            "1,1,1,1,2,1",
        ),
        ("A001620", 0, "Decimal expansion of gamma.", "5,7,7,2,1,5,6,6,4,9,0,1,5,3,2"),
        ("A002117", 1, "Decimal expansion of zeta(3).", "1,2,0,2,0,5,6,9,0,3,1,5,9,5,9"),
        ("A073005", 1, "Decimal expansion of Gamma(1/3).", "2,6,7,8,9,3,8,5,3,4,7,0,7,7,4"),
        ("A004601", 2, "Binary expansion of Pi.", "1,1,0,0,1,0,0,1,0,0,0,0,1,1"),
        ("A003417", 0, "Continued fraction for e.", "2,1,2,1,1,4,1,1,6"),
    ];
    for (_, offset, statement, expected) in cases {
        assert_terms(statement, &format!("--offset {offset}"), expected);
    }
}

/// Worked out by hand, or with PARI/GP.
#[test]
fn no_part_of_a_statement_is_lost() {
    let greedy = "Lexicographically earliest sequence of distinct positive integers such that";
    let cases: [(i64, String, &str); 8] = [
        (0, "G.f.: Sum_{k>=0} binomial(1/2,k)*(4x)^k".into(), "1,2,-2,4,-10,28"),
        (0, "a(n) = Sum_{k>=0} (floor(n/2^k) mod 2)".into(), "0,1,1,2,1,2,2,3"),
        (1, "a(n) = Sum_{p|n} p".into(), "0,2,3,2,5,5"),
        (1, "Numbers of the form p*q with p < q".into(), "6,10,14,15,21"),
        (1, "Primes of the form p^2 + p*q + q^2".into(), "19,67,79"),
        (1, format!("{greedy} a(n) > m for n > 2, where m = 2*n"), "1,2,7,9,11"),
        (1, "Numbers k such that f(k) is prime for k > 10, where f(k) = k + 1".into(), "12,16,18"),
        (1, "a(n) is the number of steps from n under x -> x/2 if x is even, otherwise 3*x + 1 until x = 1".into(), "0,1,7,2"),
    ];
    for (offset, statement, expected) in cases {
        assert_terms(&statement, &format!("--offset {offset}"), expected);
    }
    let refused = [
        (format!("{greedy} a(n) > 0; a(1) = 5; a(2) = 5"), "has come before"),
        ("Numbers of the form 2^i or 3^j with i + j >= 5".into(), "different forms"),
        (
            "Numbers of the form k^2 + f(k) with 0 <= k <= 6, where f(0) = 1, f(k) = f(k-2) + 1"
                .into(),
            "f(-1)",
        ),
        ("Numbers k such that k is in A000203".into(), "not increasing"),
        (
            "Triangle read by rows: row n lists divisors(n) for n > 3; row 1 lists 0".into(),
            "not every row",
        ),
    ];
    for (statement, cause) in refused {
        run("terms", &statement, "--terms 4").expect(2, &[cause]);
    }
}

#[test]
fn a_statement_starts_where_it_has_a_meaning() {
    let offsets = [
        ("n^2", 0),
        ("sigma(n)", 1),
        ("a(n) = prime(n-1)", 2),
        ("a(3) = 1; a(n) = 2*a(n-1)", 3),
        ("a(n) = n! for n >= 2", 2),
        ("Numbers k such that k is odd", 1),
        ("G.f.: 1/(x - x^2)", -1),
        ("Decimal expansion of 100*Pi", 3),
        ("Decimal expansion of 1/17", -1),
        ("Partial sums of A000040", 1),
        ("T(n,k) = n*k, 1 <= k <= n", 1),
        ("Triangle: T(n,k) = 10n + k, 0 <= k <= n, T(2,1) = 9", 0),
        ("a(n) is the least k such that k^2 > 10^(9-n)", 0),
        ("Decimal expansion of sqrt(the least k such that k^2 > 10^9)", 3),
        ("a(n) is the least k > 0 such that k does not divide n", 1),
    ];
    for (statement, offset) in offsets {
        let run =
            run("bfile", statement, "--terms 1").expect(0, &[&format!("the offset is {offset}")]);
        assert!(run.out.starts_with(&format!("{offset} ")), "{statement}: {}", run.out);
    }
}

#[test]
fn limits_are_refused_by_name() {
    let cases = [
        ("a(n) = 10^10^10".into(), "10 million digits"),
        ("a(n) = a(n+1)".into(), "finds no starting value"),
        ("a(1) = 1; a(n) = a(2*n + 2)".into(), "finds no starting value"),
        (format!("a(n) = {}n{}", "(".repeat(10_000), ")".repeat(10_000)), "200 deep"),
        (format!("a(n) = {}n", "-".repeat(10_000)), "200 deep"),
        (format!("a(n) = n{}", " mod 7".repeat(10_000)), "200 deep"),
        (format!("a(n) = n{}", " + 1".repeat(20_000)), "64 KiB"),
        ("a(n) = 1/0".into(), "division by zero"),
        ("a(n) = floor(Pi - Pi)".into(), "cannot decide"),
        ("a(n) = Sum_{k>=1} 1/k".into(), "cannot prove"),
        ("a(n) = Sum_{k=1..10^13} k".into(), "limit of 10^12"),
        ("Numbers of the form x^2 - 2*y^2".into(), "cannot prove"),
        ("a(n) is the number of steps from 1 under x -> -x until x = 0".into(), "never stops"),
    ];
    for (statement, cause) in cases {
        run("terms", &statement, "--offset 0 --terms 3").expect(2, &[cause]);
    }
    assert_terms(
        &format!("a(n) = {}n{}", "(1 + ".repeat(190), ")".repeat(190)),
        "--offset 0 --from 0",
        "190,191",
    );
    assert_terms(&format!("a(n) = n{}", " + 1".repeat(15_000)), "--offset 0 --from 0", "15000");
    run("terms", "a(0) = 1; a(n) = a(n-1) + 1", "--at 10^7 --max-memory 10MB --no-fast-paths")
        .expect(2, &["--max-memory"]);
}

#[test]
fn a_search_that_gives_up_says_how_far_it_got() {
    let run = run("terms", "Numbers k such that k^2 < 9", "--terms 5 --max-search 1000");
    let run = run.expect(2, &["a(4)", "no further term up to 1002", "--max-search"]);
    assert_eq!(run.out, "0, 1, 2\n");
}

#[test]
fn probable_primes_are_named_as_such() {
    let note = "probable primes";
    assert!(!run("terms", "a(n) = A000043(n)", "--to 9").err.contains(note));
    run("bfile", "a(n) = A000043(n)", "--to 10").expect(0, &["10 89", note]);
}

#[test]
fn nothing_beyond_the_extent_fails_a_run() {
    assert_terms("a(n) = 12/(5 - n)", "--offset 1 --from 1", "3,4,6,12");
    assert_terms("G.f.: 8/(2 - x)", "--offset 0 --from 0", "4,2,1");
    run("terms", "G.f.: 8/(2 - x)", "--terms 9").expect(2, &["a(3): 1/2 is not an integer"]);
}

#[test]
fn a_reference_may_be_to_published_terms() {
    let sandbox = Sandbox::with(&[("data/A999901.seq", &crate::common::entry(1, "1,4,9"))]);
    sandbox.run("terms --formula 'Partial sums of A999901' --terms 3").expect(0, &["1, 5, 14"]);
    sandbox
        .run("terms --formula 'Partial sums of A999901' --terms 4")
        .expect(2, &["it needs A999901(4)"]);
    sandbox
        .run("terms --formula 'a(n) = A999901(n-1)' --offset 1")
        .expect(2, &["A999901(0) is below the offset"]);
    sandbox
        .run("terms --formula 'a(n) = A007318(n, 2) + A008288(n, 1)' --to 3")
        .expect(0, &["1, 3, 6, 10"]);
}

#[test]
fn a_cycle_of_references_is_shown() {
    let sandbox = Sandbox::with(&[
        ("sequences/A999901.toml", "formula = 'a(n) = A999902(n)'"),
        ("sequences/A999902.toml", "formula = 'Partial sums of A999901'"),
        (
            "sequences/A999903.toml",
            "formula = 'a(n) = 2^n'\nchecks = ['a(0) = 1; a(n) = 2*A999903(n-1)']",
        ),
    ]);
    sandbox.run("terms A999901").expect(2, &["A999901 -> A999902 -> A999901"]);
    sandbox.run("diff A999903").expect(0, &["100 terms compared"]);
}

#[test]
fn checks_are_witnesses() {
    let definition = "offset = 1\nformula = 'a(n) = 2^(n-1)'\nchecks = ['a(n) = 1 + C(n,2) + C(n,4)']\nknown = [1, 2, 4]";
    let sandbox = Sandbox::with(&[("circle.toml", definition)]);
    sandbox
        .run("diff circle.toml --terms 5")
        .expect(0, &["against check 1", "5 terms compared", "`known`"]);
    sandbox.run("diff circle.toml").expect(1, &["n = 6: ours 32, check 31"]);
    sandbox.run("bfile circle.toml --terms 5").expect(0, &["check 1 agrees on 5 terms"]);
    sandbox.run("bfile circle.toml -o b.txt").expect(1, &["b.txt was not written"]);
    let both = "diff --formula 'a(n) = 2^(n-1)' --formula 'a(n) = 1 + C(n,2) + C(n,4)' --offset 1";
    sandbox.run(&format!("{both} --terms 7")).expect(1, &["n = 6: 32 against 31"]);
}

#[test]
fn a_finite_set_ends_and_is_held_to_its_ending() {
    run("terms", "Numbers k dividing 6", "--terms 9")
        .expect(0, &["1, 2, 3, 6\n", "the sequence ends at a(4)"]);
    let sandbox = Sandbox::with(&[(
        "six.toml",
        "formula = 'Numbers k dividing 6'\nknown = [1, 2, 3, 6, 12]",
    )]);
    sandbox.run("diff six.toml").expect(1, &["ends the sequence at n = 4"]);
    sandbox.run("bfile six.toml").expect(1, &["ends the sequence at n = 4"]);
    sandbox.run("diff A018253").expect(0, &["8 terms compared"]);
}

#[test]
fn irregular_rows_and_arrays_keep_their_cells() {
    let csv = |statement, flags| {
        run("table", statement, &format!("--format csv {flags}")).expect(0, &[]).out
    };
    let centered = csv("Triangle read by rows: T(n,k) = n + k, -n <= k <= n", "--rows 2 --sums");
    assert_eq!(centered, "n,sum,k=-1,k=0,k=1\n0,0,,0,\n1,3,0,1,2\n");
    let array =
        csv("Array read by ascending antidiagonals: A(n,k) = 10*n + k, n >= 1, k >= 0", "--rows 2");
    assert_eq!(array, "n,k=0,k=1\n1,10,11\n2,20,\n");
    assert_eq!(crate::common::terms("A027750 --rows 4"), "1, 1, 2, 1, 3, 1, 2, 4");
}
