//! Inputs that once crashed, ran away or gave a wrong term. Long values are from PARI/GP.

use super::whole_entry;
use crate::common::{Run, Sandbox, run, terms};

/// From a file, since a command line may be too short for it.
fn first_term(statement: &str) -> Run {
    let definition = format!("offset = 1\nformula = \"{statement}\"");
    Sandbox::with(&[("s.toml", &definition)]).run("terms s.toml --terms 1")
}

/// `inner` inside `depth` copies of the text around it.
fn nested(before: &str, inner: &str, after: &str, depth: usize) -> String {
    format!("{}{inner}{}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn an_argument_past_a_word_is_not_cut_short() {
    for far in ["Bernoulli(2^64)", "zeta(1 - 2^64)"] {
        first_term(far).expect(2, &["--max-memory"]);
    }
    let cases = [
        ("Bernoulli(2^64 + 1)", "0"),
        ("multifactorial(2^64, 2^63)", "170141183460469231731687303715884105728"),
        (
            "multifactorial(10^20 + 1, 3*10^19)",
            "2800000000000000000418000000000000000015900000000000000000220000000000000000001",
        ),
    ];
    for (statement, term) in cases {
        assert_eq!(first_term(statement).expect(0, &[]).out.trim_end(), term, "{statement}");
    }
}

#[test]
fn a_sum_of_divisors_is_judged_before_it_is_computed() {
    first_term("sigma_1000(2^40000)").expect(2, &["10 million digits"]);
    assert_eq!(
        terms("--formula 'sigma(2^70*3^65)' --terms 1"),
        "36484005117872607958734025704171149789498684280778108"
    );
}

#[test]
fn a_text_that_serves_many_times_is_refused_before_it_is_copied() {
    let long = format!("{}1", "n+".repeat(10_000));
    let statements = [
        vec![nested("[0<", "n", "<2]", 17); 100].join("+"),
        nested("Dirichlet convolution of ", "n", " with itself", 40),
        format!("Numbers n such that {}n < {long}", "n,".repeat(10_000)),
        format!("Sum_{{{}j < {long}}} 1", "i,".repeat(10_000)),
        format!("a(n) = b; {}{}1", "b=".repeat(10_000), "1=".repeat(10_000)),
        format!("{}{long}", "a(0)=".repeat(5000)),
    ];
    for statement in statements {
        first_term(&statement).expect(2, &["a million parts"]);
    }
}

#[test]
fn a_deep_tree_is_not_copied_at_each_level() {
    let statement = format!("(0*({}1)){}", "n+".repeat(25_000), "#".repeat(1500));
    assert_eq!(first_term(&statement).expect(0, &[]).out, "1\n");
}

#[test]
fn the_upper_limit_of_a_sum_counts_as_nesting() {
    let statement = nested("(Sum_{k=1}^(", "n", &format!(") 1){}", "#".repeat(1000)), 50);
    first_term(&statement).expect(2, &["200 deep"]);
}

#[test]
fn every_series_keeps_to_the_memory_limit() {
    for series in ["sin(10^100*x)", "E_200(x)", "theta_3(10^300*x)"] {
        let limits = "--offset 0 --at 2000 --max-memory 1MB --no-fast-paths";
        run(&format!("terms --formula 'G.f.: {series}' {limits}")).expect(2, &["--max-memory"]);
    }
}

#[test]
fn a_formula_line_may_have_any_number_of_remarks() {
    let line = format!("%F a(n) = n{}.", " (see A)".repeat(100_000));
    let entry = whole_entry(1, "1,2,3,4,5,6", "The numbers.", &[&line]);
    Sandbox::with(&[("A999901.seq", &entry)]).run("diff A999901.seq --formulas").expect(0, &[]);
}

#[test]
fn lint_objects_to_a_nul_byte_that_the_reader_refuses() {
    let sandbox = Sandbox::with(&[("b.txt", "0 1\n1 1\n# x\0\n")]);
    sandbox.run("lint b.txt").expect(1, &["line 3: error: a NUL byte"]);
    sandbox.run("terms b.txt").expect(2, &["line 3: a NUL byte"]);
}

#[test]
fn lint_never_erases_a_line_that_starts_like_another_kind_of_file() {
    for start in [&b"\xd0\xcf\x11\xe0"[..], b"\x1f\x8b", b"\xff\xfe"] {
        let (sandbox, bytes) = (Sandbox::new(), [b"0 1\n1 1\n", start, b"2 2\n"].concat());
        sandbox.write("b.txt", &bytes);
        sandbox.run("lint b.txt --fix").expect(1, &["line 3: error"]);
        assert_eq!(std::fs::read(sandbox.path("b.txt")).unwrap(), bytes);
    }
}

#[test]
fn lint_objects_to_two_swapped_lines_that_the_reader_refuses() {
    let sandbox = Sandbox::with(&[("b.txt", "2 3\n1 3\n")]);
    sandbox.run("lint b.txt").expect(1, &["may be swapped"]);
    sandbox.run("terms b.txt").expect(2, &["may be swapped"]);
}

#[test]
fn a_shard_with_typographic_spaces_is_still_no_bfile() {
    let sandbox = Sandbox::with(&[("b.txt", "#\u{a0}seqgen shard, version 1\n1 1\n2 5\n")]);
    for command in ["terms", "lint"] {
        sandbox.run(&format!("{command} b.txt")).expect(2, &["this is a shard"]);
    }
}
