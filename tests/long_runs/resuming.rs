//! `--resume`: what is taken over, and what is refused.

use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use super::{PROTH, PROTH_TERMS, WIEFERICH, squares};
use crate::common::{Run, Sandbox, bfile, entry};

/// The squares up to a(20), which fails.
const FAILING: &str = "offset = 1\nformula = 'a(n) = n^2 + 0/(n - 21)'";

fn with_partial() -> Sandbox {
    let sandbox = Sandbox::with(&[("s.toml", FAILING)]);
    sandbox.run("bfile s.toml -o b.txt").expect(2, &["has 20 terms"]);
    sandbox
}

#[test]
fn a_partial_file_may_be_cut_anywhere() {
    let sandbox = with_partial();
    let whole = sandbox.read("b.txt.partial");
    for length in (0..=whole.len()).filter(|length| length % 7 == 0 || length + 9 > whole.len()) {
        sandbox.write("b.txt.partial", &whole[..length]);
        let lines = whole[..length].split_inclusive('\n');
        let copied = lines.filter(|line| !line.starts_with('#') && line.ends_with('\n')).count();
        let counts = format!("20 terms: {copied} copied, 0 checked, {} new", 20 - copied);
        sandbox.run("bfile s.toml --terms 20 -o b.txt --resume").expect(0, &[&counts]);
        assert_eq!(sandbox.read("b.txt"), squares(20));
        std::fs::remove_file(sandbox.path("b.txt")).unwrap();
    }
    sandbox.write("b.txt.partial", &whole[..whole.len() - 2]);
    sandbox.run("terms b.txt.partial").expect(0, &[", 361\n", "has not finished"]);
}

#[test]
fn a_full_disk_loses_nothing() {
    let sandbox = Sandbox::new();
    let arguments = "bfile --formula 'a(n) = n^2' --offset 1 --terms 30000 -o b.txt --resume";
    let mut limited = Command::new("/bin/sh");
    limited.args([
        "-c",
        &format!("ulimit -f 100 && exec \"$0\" {arguments}"),
        env!("CARGO_BIN_EXE_seqgen"),
    ]);
    limited.current_dir(sandbox.path("")).stdin(Stdio::piped()).stderr(Stdio::piped());
    Run::of(&mut limited, "").expect(2, &["b.txt.partial: File too large", "--resume goes on"]);
    sandbox.run("lint b.txt.partial").expect(0, &["no errors"]);
    assert!(!sandbox.run(arguments).expect(0, &[]).err.contains(" 0 copied"));
    assert!(sandbox.read("b.txt") == squares(30000));
}

#[test]
fn a_foreign_partial_file_is_refused_and_never_lost() {
    let sandbox = with_partial();
    let partial = sandbox.read("b.txt.partial");
    for (other, cause) in [
        ("--formula 'a(n) = n^2' --offset 1", "another definition"),
        ("--formula 'a(n) = n^2 + 0/(n - 21)' --offset 0", "the offset 1, not 0"),
        ("s.toml --renumber 5", "the offset 1, not 5"),
        ("s.toml --from 2", "starts at n = 1, not 2"),
        ("s.toml --shard 1/2", "not shard 1/2"),
    ] {
        sandbox
            .run(&format!("bfile {other} --terms 9 -o b.txt --resume"))
            .expect(2, &["b.txt.partial", cause]);
        assert_eq!(sandbox.read("b.txt.partial"), partial);
    }
    sandbox.run("bfile A45 --terms 3 -o b.txt").expect(0, &["kept as b.txt.partial.old1"]);
    assert_eq!(sandbox.read("b.txt.partial.old1"), partial);
}

#[test]
fn only_what_the_terms_depend_on_has_to_stay() {
    let sandbox = Sandbox::with(&[
        ("row.txt", "1, 4, 9"),
        ("inner.toml", "[take_ends]\nof = 'row.txt'"),
        ("sequences/A999901.toml", "[take_ends]\nof = '../inner.toml'"),
        ("s.toml", "offset = 1\nformula = 'a(n) = A999901(n)'"),
    ]);
    let resume = "bfile s.toml -o b.txt --resume";
    sandbox.run(resume).expect(2, &["has 3 terms"]);
    sandbox.write("row.txt", "1, 4, 8");
    sandbox.run(resume).expect(2, &["another referenced sequence"]);
    sandbox.write("row.txt", "[1,4,9]\r\n");
    sandbox.write(
        "s.toml",
        "# Mine\r\nname = 'New'\r\nformula = \"a(n)  = A999901(n)\"\r\noffset = 1\r\n",
    );
    sandbox.run(&format!("{resume} --terms 3")).expect(0, &["3 copied"]);
}

#[test]
fn white_space_may_change_unless_it_changes_the_reading() {
    let sandbox = with_partial();
    sandbox.write("s.toml", "offset=1\nformula='a(n)=n ^ 2+0 / ( n-21 )'");
    sandbox.run("bfile s.toml --terms 20 -o b.txt --resume").expect(0, &["20 copied"]);

    let run = |formula: &str| {
        let rest = "+ 0/(n-9), where b = 2, c = 3, bc = 7' --offset 1 -o d.txt --resume";
        sandbox.run(&format!("bfile --formula 'a(n) = b + c + bc + {formula} {rest}"))
    };
    run("b c").expect(2, &["has 8 terms"]);
    run("bc").expect(2, &["another definition"]);
}

#[test]
fn shards_that_differ_in_white_space_are_merged() {
    let sandbox = Sandbox::new();
    for (number, formula) in [(1, "a(n) = n^2"), (2, "a(n)=n ^ 2")] {
        let flags = format!("--offset 1 --terms 9 --shard {number}/2 -o {number}.shard");
        sandbox.run(&format!("bfile --formula '{formula}' {flags}")).expect(0, &[]);
    }
    assert_eq!(sandbox.run("merge 1.shard 2.shard").expect(0, &[]).out, squares(9));
}

#[test]
fn a_partial_file_never_shrinks() {
    let sandbox = with_partial();
    for flags in ["--terms 5", "--terms 7 --resume"] {
        sandbox.run(&format!("bfile s.toml -o b.txt {flags}")).expect(0, &["reaches further"]);
        assert_eq!(sandbox.terms_in("b.txt.partial"), squares(20));
    }
    assert_eq!(sandbox.read("b.txt"), squares(7));
}

#[test]
fn a_damaged_partial_file_is_refused_at_its_line() {
    let sandbox = with_partial();
    let whole = sandbox.read("b.txt.partial");
    for (text, cause) in [
        (whole.replace("5 25\n", ""), "line 12: expected index 5"),
        (whole.replace("5 25\n", "5 2\0\n"), "line 12"),
        (whole.replace("version 1", "version 2"), "upgrade seqgen"),
        (squares(3), "no shard or partial file"),
    ] {
        sandbox.write("b.txt.partial", &text);
        sandbox.run("bfile s.toml --terms 20 -o b.txt --resume").expect(2, &[cause]);
        assert_eq!(sandbox.read("b.txt.partial"), text);
    }
}

#[test]
fn a_downloaded_bfile_is_extended() {
    let downloaded = format!("# By someone\r\n{}10 10", squares(9).replace('\n', "\r\n"));
    let sandbox = Sandbox::with(&[
        ("b.txt", &downloaded),
        ("sequences/A999901.toml", "offset = 1\nformula = 'a(n) = n^2'"),
        ("data/A999901.seq", &entry(1, "1,4,9,16,25,36,49,64,81,100,121")),
    ]);
    let extend = |count| sandbox.run(&format!("bfile A999901 --terms {count} -o b.txt --resume"));
    extend(5).expect(2, &["would lose some"]);
    extend(15).expect(
        0,
        &["15 terms: 9 copied, 2 checked against A999901.seq, 4 new", "agrees on 9 copied"],
    );
    assert_eq!((sandbox.read("b.txt"), sandbox.read("b.txt.old1")), (squares(15), downloaded));
    for (wrong, status, cause) in [
        (squares(15).replace("13 169", "13 196"), 1, "disagree at a(13)"),
        (bfile(0, [1, 4, 9]), 2, "starts at n = 0, not 1"),
    ] {
        sandbox.write("b.txt", &wrong);
        extend(20).expect(status, &[cause]);
        assert_eq!((sandbox.read("b.txt"), sandbox.has("b.txt.partial")), (wrong, false));
    }
}

#[test]
fn a_bfile_that_has_to_be_computed_again_is_a_witness() {
    let sandbox = Sandbox::with(&[("b.txt", &bfile(1, [1, 1, 2, 2, 1]))]);
    sandbox
        .run("bfile five-boom --terms 9 -o b.txt --resume")
        .expect(0, &["5 checked against b.txt"]);
    sandbox.write("b.txt", bfile(1, [1, 1, 2, 1, 1]));
    sandbox.run("bfile five-boom --terms 9 -o b.txt --resume --no-check").expect(1, &["n = 4"]);
}

/// No run could get to 10^30 from 1.
#[test]
fn the_range_of_a_bfile_is_not_searched_again() {
    let term = |n: u32| format!("{n} {}{}\n", 10u128.pow(29), n - 1);
    for statement in [
        "Numbers k such that k^2 >= 10^60.",
        "a(1) is the least k such that k^2 >= 10^60; a(n) is the least k > a(n-1) such that k^2 >= 10^60.",
    ] {
        let sandbox = Sandbox::with(&[("b.txt", &(term(1) + &term(2)))]);
        let arguments = format!(
            "bfile --formula '{statement}' --offset 1 --terms 4 -o b.txt --resume --max-search 1000"
        );
        sandbox.run(&arguments).expect(0, &["2 copied, 0 checked, 2 new"]);
        assert_eq!(sandbox.read("b.txt"), String::from_iter((1..=4).map(term)));
    }
}

#[test]
fn a_search_goes_on_from_the_candidate_that_it_reached() {
    let sandbox = Sandbox::new();
    let arguments = format!("bfile {WIEFERICH} -o b.txt --resume --max-search 10000");
    sandbox.run(&arguments).expect(2, &["up to 13511"]);
    sandbox.run(&arguments).expect(2, &["up to 23511"]);
    // Without the term before it, the mark says nothing.
    let partial = sandbox.read("b.txt.partial");
    sandbox.write("b.txt.partial", partial.replace("2 3511\n", ""));
    sandbox.run(&format!("{arguments} --terms 2")).expect(0, &["1 copied"]);
    assert_eq!(sandbox.read("b.txt"), bfile(1, [1093, 3511]));
}

#[test]
fn the_note_on_probable_primes_survives() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("bfile {PROTH} -o b.txt --max-search 50")).expect(2, &["has 11 terms"]);
    for _ in ["from the partial file", "from the finished one"] {
        sandbox
            .run(&format!("bfile {PROTH} -o b.txt --resume --terms 11"))
            .expect(0, &["probable primes", "0 new"]);
        assert_eq!(sandbox.read("b.txt"), bfile(1, PROTH_TERMS[..11].to_vec()));
    }
}

#[test]
fn the_search_for_one_term_goes_on_from_its_candidate() {
    for (claim, flags) in [("k^2 >= n^4", ""), ("k^2 >= n^4", "--no-fast-paths"), ("k^2 = n^4", "")]
    {
        let sequence =
            format!("--formula 'a(n) is the least k > 0 such that {claim}.' --offset 12 --terms 2");
        let sandbox = Sandbox::new();
        let resume =
            || sandbox.run(&format!("bfile {sequence} {flags} -o b.txt --resume --max-search 100"));
        resume().expect(2, &["a(12)", "up to k = 100"]);
        resume().expect(2, &["a(13)", "up to k = 100"]);
        resume().expect(0, &["1 copied"]);
        assert_eq!(sandbox.read("b.txt"), bfile(12, [144, 169]));
    }
}

#[test]
fn a_slow_first_term_still_shows_whose_the_file_is() {
    let sandbox = Sandbox::with(&[("b.txt", &bfile(1, [5, 6, 7]))]);
    let slow = "--formula 'a(n) = Sum_{k=1..5000000} gcd(k, n + k^2)' --offset 1";
    sandbox
        .run(&format!("bfile {slow} --terms 3 -o b.txt --resume"))
        .expect(1, &["disagree at a("]);
}

/// Testing the last would take days.
#[test]
fn a_slow_last_term_is_not_waited_for() {
    let sandbox = Sandbox::with(&[("b.txt", &bfile(1, [2, 3, 3_021_377]))]);
    let some_mersenne =
        "--formula 'Numbers k such that (k < 4 or k = 3021377) and 2^k - 1 is prime.' --offset 1";
    sandbox
        .run(&format!("bfile {some_mersenne} --terms 3 -o b.txt --resume"))
        .expect(0, &["3 copied"]);
}

#[test]
fn a_last_line_with_no_line_feed_is_never_lost() {
    let old = format!("{}5 25", squares(4));
    let sandbox = Sandbox::with(&[("b.txt", &old)]);
    let extend = |count| {
        sandbox.run(&format!(
            "bfile --formula 'a(n) = n^2' --offset 1 --terms {count} -o b.txt --resume"
        ))
    };
    extend(4).expect(2, &["would lose some"]);
    extend(5).expect(0, &["4 copied"]);
    assert_eq!((sandbox.read("b.txt"), sandbox.read("b.txt.old1")), (squares(5), old));
}

#[test]
fn finishing_with_the_terms_so_far_keeps_the_search_beyond_them() {
    let sandbox = Sandbox::new();
    let arguments = format!("bfile {WIEFERICH} -o b.txt --resume --max-search 10000");
    sandbox.run(&arguments).expect(2, &["up to 13511"]);
    sandbox.run(&format!("{arguments} --terms 2")).expect(0, &["reaches further"]);
    sandbox.run(&arguments).expect(2, &["up to 23511"]);
}

#[test]
fn a_last_term_that_the_new_ones_rest_on_is_computed_again() {
    // No run could find a(1), so the first terms show nothing.
    let sequence = "--formula 'a(1) is the least k such that k^2 >= 10^30; a(n) is the least k > a(n-1) such that k mod 7 = 0.'";
    let arguments =
        format!("bfile {sequence} --offset 1 --terms 4 -o b.txt --resume --max-search 1000");
    let sandbox = Sandbox::with(&[("b.txt", &bfile(1, [0, 1, 9].map(|k| 10i64.pow(15) + k)))]);
    sandbox.run(&arguments).expect(1, &["disagree at a(3)"]);
    sandbox.write("b.txt", bfile(1, [0, 1, 8].map(|k| 10i64.pow(15) + k)));
    sandbox.run(&arguments).expect(0, &["3 copied"]);
    assert!(sandbox.read("b.txt").ends_with("4 1000000000000015\n"));
}

#[test]
fn a_search_goes_on_from_a_candidate_past_a_word() {
    for start in ["2^63 - 150", "10^19"] {
        let sandbox = Sandbox::new();
        let statement = format!("a(n) is the least k >= {start} such that k > {start} + 250*n.");
        let arguments = format!(
            "bfile --formula '{statement}' --offset 1 --terms 1 -o b.txt --resume --max-search 100"
        );
        for status in [2, 2, 0] {
            sandbox.run(&arguments).expect(status, &[]);
        }
        let term = if start == "10^19" { 10u64.pow(19) } else { (1 << 63) - 150 } + 251;
        assert_eq!(sandbox.read("b.txt"), format!("1 {term}\n"));
    }
}

#[test]
fn a_file_that_is_refused_stays_as_it_was_and_alone() {
    for (text, extent, cause) in [
        ("my notes", "--terms 9", "is no b-file"),
        ("1, 4, 9, 16", "--terms 3", "is no b-file"),
        ("1 4 9 16", "--terms 3", "is no b-file"),
        (&squares(9), "--max-value 50", "would lose some"),
    ] {
        let sandbox = Sandbox::with(&[("b.txt", text)]);
        sandbox
            .run(&format!("bfile --formula 'a(n) = n^2' --offset 1 {extent} -o b.txt --resume"))
            .expect(2, &[cause]);
        assert_eq!((&*sandbox.read("b.txt"), sandbox.has("b.txt.partial")), (text, false));
    }
}

#[test]
fn a_partial_file_may_have_passed_through_notepad() {
    let sandbox = with_partial();
    let saved = format!("\u{feff}{}", sandbox.read("b.txt.partial").replace('\n', "\r\n"));
    sandbox.write("b.txt.partial", saved);
    sandbox.run("bfile s.toml --terms 20 -o b.txt --resume").expect(0, &["20 copied"]);
    assert_eq!(sandbox.read("b.txt"), squares(20));
}
