//! `diff`, and the checks of `bfile`, on the faults that people meet.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::common::{Run, Sandbox, bfile, entry, recurrence, run};

const DEFINITION: &str = "sequences/A999901.toml";
const ENTRY: &str = "data/A999901.seq";
const BFILE: &str = "data/b999901.txt";

fn multiples_of_3() -> String {
    recurrence(1, "2, -1", "3, 6")
}

#[test]
fn three_sources_are_shown_together() {
    let sandbox = Sandbox::with(&[
        (DEFINITION, &recurrence(1, "3, -3, 1", "2, 6, 12")),
        (ENTRY, &entry(1, "2,6,12,20")),
        (BFILE, &bfile(1, [2, 6, 13, 20])),
    ]);
    let finding = "at n = 3: ours 12, entry 12, b-file 13";
    sandbox.run("diff A999901").expect(1, &[finding, ENTRY, BFILE, "1 difference"]);
    sandbox.run("diff --all").expect(1, &[finding, "1 differing"]);
    sandbox.run("diff A999901 --to 2").expect(0, &["2 terms compared"]);
    let written = sandbox.run("bfile A999901").expect(1, &[finding]);
    assert_eq!(written.out, "");
}

#[test]
fn shifted_indices_are_one_finding() {
    let sandbox = Sandbox::with(&[(ENTRY, &entry(0, "1,5,25")), (BFILE, &bfile(1, [1, 5, 25]))]);
    for _ in 0..2 {
        let report = sandbox.run("diff A999901").expect(1, &["same values, indices shifted by +1"]);
        assert!(!report.out.contains("first difference"), "{report:?}");
        sandbox.write(DEFINITION, recurrence(0, "5", "1"));
    }
}

#[test]
fn a_short_bfile_does_not_hide_a_mismatch_with_the_entry() {
    let sandbox = Sandbox::with(&[
        (DEFINITION, &recurrence(1, "1", "3, 6, 9, 13")),
        (ENTRY, &entry(1, "3,6,9,12")),
        (BFILE, &bfile(1, [3, 6])),
    ]);
    sandbox.run("diff A999901").expect(1, &["n = 4: ours 13, entry 12", "shorter than the entry"]);
}

#[test]
fn a_mismatch_past_the_entry_is_found_in_the_bfile() {
    let wrong_at_30: Vec<_> = (1..=31).map(|n| (3 * n + i64::from(n == 30)).to_string()).collect();
    let sandbox = Sandbox::with(&[
        (DEFINITION, &recurrence(1, "2, -1", &(wrong_at_30.join(",") + ", 96"))),
        (ENTRY, &entry(1, "3,6,9,12,15")),
    ]);
    sandbox.run("diff A999901").expect(0, &["5 terms compared", "only the entry was compared"]);
    sandbox.write(BFILE, bfile(1, (1..=50).map(|n| 3 * n)));
    sandbox.run("diff A999901").expect(1, &["50 terms compared", "n = 30: ours 91, b-file 90"]);
}

#[test]
fn agreement_on_a_few_terms_is_only_that() {
    let sandbox = Sandbox::with(&[
        ("powers.toml", &recurrence(1, "2", "1")),
        ("regions.toml", &recurrence(1, "5, -10, 10, -5, 1", "1, 2, 4, 8, 16")),
    ]);
    let report =
        sandbox.run("diff powers.toml regions.toml --terms 5").expect(0, &["5 terms compared"]);
    assert!(!report.out.contains("identical"));
    sandbox
        .run("diff powers.toml regions.toml --terms 7")
        .expect(1, &["n = 6: 32 against 31", "2 differences"]);
}

#[test]
fn a_missing_or_extra_term_is_named() {
    let sandbox = Sandbox::new();
    let diff = |list| Run::of(&mut sandbox.command("diff fibonacci - --offset 0"), list);
    diff("0, 1, 1, 2, 3, 5, 13, 21, 34, 55")
        .expect(1, &["missing term in standard input at n = 6: 8"]);
    diff("0, 1, 1, 2, 3, 4, 5, 8, 13, 21").expect(1, &["extra term in standard input at n = 5: 4"]);
    let from_1 = Run::of(&mut sandbox.command("diff fibonacci -"), "0, 1, 1, 2, 3, 5");
    from_1.expect(1, &["shifted by +1", "--offset 0"]);
}

#[test]
fn a_wrong_cell_is_named_by_row_and_column() {
    let sandbox = Sandbox::with(&[
        ("b007318.txt", &bfile(0, [1, 1, 1, 1, 2, 1, 1, 3, 4, 1])),
        ("turns.txt", &bfile(1, [1, 0, 1, 1, 0, 1, 0, 3, 0, 1])),
    ]);
    sandbox.run("diff pascal b007318.txt").expect(1, &["n = 8, T(3,2): 3 against 4"]);
    sandbox.run("diff b007318.txt").expect(1, &["n = 8, T(3,2): file 4, ours 3, entry 3"]);
    sandbox.run("diff turns.txt odd-even-turns").expect(1, &["n = 8, T(4,2): 3 against 2"]);
}

#[test]
fn a_bad_file_does_not_stop_the_others_from_being_read() {
    let sandbox = Sandbox::with(&[
        ("data/b000045.txt", "1 4\n2 9\n4 25\n"),
        ("data/b000032.txt", "# comments only\n"),
        ("sequences/broken.toml", "[boom"),
    ]);
    sandbox.run("diff --all").expect(
        2,
        &[
            "data/b000045.txt: line 3: expected index 3, found 4",
            "data/b000032.txt: no terms",
            "sequences/broken.toml:1",
            "A000045 against entry",
            "odd-even-turns against",
            "3 with errors",
        ],
    );
    sandbox.run("diff data/b000045.txt data/b000032.txt").expect(2, &["line 3", "no terms"]);
    sandbox.run("bfile A45").expect(2, &["line 3", "--no-check"]);
    sandbox.run("bfile A45 --terms 3 --no-check").expect(0, &["3 terms: not checked"]);
}

#[test]
fn nothing_to_compare_is_not_agreement() {
    run("diff number-game").expect(2, &["nothing to compare"]);
    run("diff A45 --from 1000").expect(2, &["nothing to compare"]);
    let sandbox = Sandbox::with(&[("a.txt", &bfile(1, [1, 2])), ("b.txt", &bfile(7, [5, 9]))]);
    sandbox.run("diff a.txt b.txt").expect(2, &["no index in common"]);
}

#[test]
fn terms_are_never_checked_against_their_own_source() {
    let sandbox = Sandbox::with(&[(BFILE, &bfile(1, [3, 6, 9]))]);
    sandbox.run("diff A999901").expect(2, &["nothing to compare"]);
    sandbox.run("diff ./data/../data/b999901.txt").expect(2, &["nothing to compare"]);
    sandbox.run("bfile A999901").expect(0, &["3 terms: 0 checked"]);
    sandbox.run("diff A999901 data/b999901.txt").expect(0, &["checks nothing"]);
}

#[test]
fn a_synthesized_bfile_counts_as_the_entry() {
    let synthesized = "# A999901 (b-file synthesized from sequence entry)\n1 3\n2 6\n";
    let sandbox = Sandbox::with(&[(DEFINITION, &multiples_of_3()), (BFILE, synthesized)]);
    sandbox.run("diff A999901").expect(0, &["entry's terms", "only the entry was compared"]);
}

#[test]
fn a_witness_of_another_number_is_refused() {
    let sandbox = Sandbox::with(&[("data/A000045.seq", &entry(0, "0,1,1"))]);
    sandbox.run("diff A45").expect(2, &["holds the terms of A999901, not A000045"]);
}

#[test]
fn a_finite_sequence_must_end_where_its_witness_does() {
    let sandbox = Sandbox::with(&[
        (DEFINITION, "[take_ends]\nvalues = [1, 2, 10, 3]"),
        (ENTRY, &entry(1, "1,2,11,11,20")),
    ]);
    for extent in ["", "--max-value 100", "--max-digits 5"] {
        for command in ["diff A999901", "bfile A999901", "diff A999901 data/A999901.seq"] {
            sandbox.run(&format!("{command} {extent}")).expect(1, &["ends the sequence at n = 4"]);
        }
    }
    sandbox.write(ENTRY, entry(1, "1,2,11").replace("nonn", "fini,full"));
    sandbox.run("diff A999901").expect(1, &["the entry ends the sequence at n = 3"]);
    sandbox.write(ENTRY, entry(1, "1,2,11"));
    sandbox.run("diff A999901").expect(0, &["3 terms compared"]);
}

#[test]
fn the_summary_counts_each_term_once() {
    let sandbox =
        Sandbox::with(&[(DEFINITION, &multiples_of_3()), (ENTRY, &entry(1, "3,6,9,12,15"))]);
    let summary = |extent| {
        sandbox.run(&format!("bfile A999901 {extent}")).err.lines().last().unwrap().to_owned()
    };
    assert_eq!(summary("--terms 50"), "50 terms: 5 checked against A999901.seq, 45 new");
    assert_eq!(summary("--from 6 --to 9"), "4 terms: 0 checked, 4 new");
    sandbox.write(BFILE, bfile(4, [12, 15, 18, 21]));
    sandbox.write(DEFINITION, format!("known = [3, 6]\n{}", multiples_of_3()));
    assert_eq!(
        summary("--from 2 --to 10"),
        "9 terms: 4 checked against A999901.seq, 4 checked against b999901.txt, \
         1 checked against `known`, 3 new"
    );
}

#[test]
fn a_difference_deep_in_a_long_term_is_located() {
    let term = |digit| format!("1 {}{digit}{}\n", "7".repeat(99), "7".repeat(100));
    let sandbox = Sandbox::with(&[("a.txt", &term(1)), ("b.txt", &term(2))]);
    sandbox.run("diff a.txt b.txt").expect(1, &["(200 digits)", "they part at digit 100"]);
}

#[test]
fn the_json_report_has_the_same_facts() {
    let report = run("diff A102849 A088333 --terms 20 --format json").expect(1, &[]);
    let report: Value = serde_json::from_str(&report.out).unwrap();
    let expected = json!({
        "against": "A088333", "compared": 20, "from": 1, "to": 20, "differences": 2, "explanation": null,
        "ending": null,
        "first_difference": { "index": 15, "cell": null, "left": "12", "right": "13" },
    });
    assert_eq!(
        (&report["status"], &report["sequences"][0]["comparisons"][0]),
        (&json!(1), &expected)
    );
}

#[test]
fn a_shift_past_the_whole_witness_stops_a_bfile() {
    let sandbox = Sandbox::with(&[
        (DEFINITION, &recurrence(100, "2, -1", "3, 6")),
        (ENTRY, &entry(1, "3,6,9,12")),
    ]);
    sandbox.run("bfile A999901 --terms 9").expect(1, &["indices shifted by -99"]);
}

#[test]
fn a_gap_is_blamed_on_the_file_on_either_side() {
    let sandbox = Sandbox::with(&[("a.txt", &bfile(0, [0, 1, 1, 2, 3, 5, 13, 21, 34, 55]))]);
    sandbox.run("diff a.txt fibonacci").expect(1, &["missing term in a.txt at n = 6: 8"]);
}

#[test]
fn a_misnamed_bfile_is_pointed_out() {
    let sandbox = Sandbox::with(&[("data/five-boom.txt", "1 1\n")]);
    sandbox.run("diff A102849").expect(0, &["data/five-boom.txt is not compared", "b102849.txt"]);
}

#[test]
fn one_extent_serves_every_offset() {
    run("diff --all --from 0 --to 5").expect(0, &["0 with errors"]);
    run("diff number-game --format json").expect(2, &["\"status\": 2"]);
}

#[test]
fn a_slip_of_the_hand_is_named() {
    for (typed, kind, finding) in [
        ("1000, 13, 31, 1728", "split", "split term in t.txt at n = 11: 1331 became 13, 31"),
        ("10001331, 1728", "joined", "joined terms in t.txt at n = 10: 1000, 1331 became 10001331"),
        ("1000, 1728, 1331", "swapped", "swapped terms in t.txt at n = 11 and n = 12"),
    ] {
        let list = format!("[1, 8, 27, 64, 125, 216, 343, 512, 729, {typed}, 2197, 2744, 3375]");
        let sandbox = Sandbox::with(&[("t.txt", &list), ("s.toml", "offset = 1\nformula = 'n^3'")]);
        for sides in ["t.txt s.toml", "s.toml t.txt"] {
            sandbox.run(&format!("diff {sides}")).expect(1, &[finding, "the next "]);
        }
        sandbox.run("diff s.toml t.txt --format json").expect(1, &[&format!("\"{kind}\"")]);
    }
}

#[test]
fn a_gap_matters_only_to_an_extent_that_reaches_it() {
    let sandbox = Sandbox::with(&[
        ("t.txt", "1 4\n2 9\n3 16\n90 8281\n"),
        ("s.toml", "[take_ends]\nof = 't.txt'"),
    ]);
    let gap = "t.txt: line 4: expected index 4, found 90";
    assert_eq!(sandbox.run("terms t.txt --terms 3").expect(0, &["warning", gap]).out, "4, 9, 16\n");
    for command in ["bfile t.txt", "table t.txt", "diff t.txt --formula '(n+1)^2'"] {
        sandbox.run(&format!("{command} --to 3")).expect(0, &[gap]);
        sandbox.run(&format!("{command} --to 4")).expect(2, &[gap]);
        sandbox.run(command).expect(2, &[gap]);
    }
    sandbox.run("terms s.toml").expect(2, &[gap]);
    sandbox.run("bfile t.txt --to 3 -o t.txt").expect(2, &[gap]);
    sandbox.run("lint t.txt").expect(1, &["expected index 4, found 90"]);
}
