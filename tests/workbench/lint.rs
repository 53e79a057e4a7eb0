use crate::common::{Sandbox, bfile};

#[test]
fn every_broken_line_is_reported_and_left_as_it_is() {
    let text = "1 5\n2 3.1e+12\n3\n4 7 8\n";
    let sandbox = Sandbox::with(&[("b.txt", text)]);
    for command in ["lint b.txt", "lint b.txt --fix"] {
        let run = sandbox
            .run(command)
            .expect(1, &["line 2: error", "line 3: error", "line 4: error", "1 term, 3 errors"]);
        assert!(!run.out.contains("line 1"));
        assert_eq!(sandbox.read("b.txt"), text);
    }
}

#[test]
fn a_gap_is_never_closed_and_the_other_files_are_still_read() {
    let sandbox = Sandbox::with(&[("gap.txt", "1 4\n2  9\n4 25\n"), ("good.txt", "1 4\n")]);
    let phrases =
        ["line 3: error: expected index 3, found 4", "missing.txt", "good.txt: 1 term, no errors"];
    sandbox.run("lint gap.txt missing.txt good.txt --fix").expect(2, &phrases);
    sandbox.run("lint gap.txt --fix --renumber 0").expect(2, &["line 3", "nothing was changed"]);
    assert_eq!(sandbox.read("gap.txt"), "1 4\n2 9\n4 25\n");
}

#[test]
fn each_repair_keeps_the_terms_and_the_comments() {
    let utf16 = Vec::from_iter("\u{feff}1 8\r\n2 27\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    let cases: [(&[u8], &str, &str); 9] = [
        (b"0 1\n1 6", "line 2: error: no line feed", "0 1\n1 6\n"),
        (b"   1\t  8\r\n    2   27 # cube\r\n", "line 1: error: a tab", "1 8\n2 27\n# cube\n"),
        (b"1 8\r2 27\r", "line 2: error: a carriage return", "1 8\n2 27\n"),
        ("\u{feff}1\u{a0}\u{2212}8\n".as_bytes(), "a byte order mark", "1 -8\n"),
        (&utf16, "UTF-16", "1 8\n2 27\n"),
        (b"+1 +8\n", "a plus sign", "1 8\n"),
        (b"01 -007\n", "a leading zero", "1 -7\n"),
        (b"1 -0\n", "a minus sign before 0", "1 0\n"),
        (b"  # note \n \n1 8 \n", "line 3: error: a space at the end", "# note \n\n1 8\n"),
    ];
    for (untidy, fault, tidy) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("b.txt", untidy);
        sandbox.run("lint b.txt").expect(1, &[fault]);
        sandbox.run("lint b.txt --fix").expect(0, &["fixed"]);
        assert_eq!(sandbox.read("b.txt"), tidy);
        sandbox.run("lint b.txt").expect(0, &["no errors"]);
    }
}

#[test]
fn advice_is_no_error() {
    let sandbox = Sandbox::with(&[
        ("long.txt", &format!("1 {}\n", "7".repeat(5000))),
        ("many.txt", &bfile(1, 0..10_002)),
        ("down.txt", "# c\n\n0 3\n-1 1\n-2 4\n"),
    ]);
    sandbox
        .run("lint long.txt many.txt down.txt")
        .expect(0, &["line 1: advice: a term of over 1000", "line 10002: advice"]);
}

#[test]
fn a_file_that_is_no_bfile_is_named_for_what_it_is() {
    for (text, phrase) in [
        ("", "no terms"),
        ("# only\n", "no terms"),
        ("<html>", "HTML"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ] {
        Sandbox::with(&[("b.txt", text)]).run("lint b.txt").expect(2, &[phrase]);
    }
}

#[test]
fn renumbering_keeps_values_and_checks() {
    let sandbox = Sandbox::with(&[
        ("b.txt", "# c\n0 0\n1 1\n2 1\n"),
        ("wrong.toml", "offset = 0\nformula = 'a(n) = n'\nknown = [0, 1, 3]"),
    ]);
    sandbox
        .run("lint b.txt --renumber -1")
        .expect(1, &["line 2: error: the first index is 0, not -1"]);
    sandbox.run("lint b.txt --renumber -1 --fix").expect(0, &[]);
    assert_eq!(sandbox.read("b.txt"), "# c\n-1 0\n0 1\n1 1\n");
    sandbox.run("diff fibonacci b.txt").expect(1, &[]);
    sandbox.run("diff fibonacci b.txt --renumber -1").expect(0, &["3 terms compared (n = -1..1)"]);
    let run = sandbox
        .run("bfile fibonacci --renumber 1 --to 4")
        .expect(0, &["4 checked against A000045.seq"]);
    assert_eq!(run.out, bfile(1, [0, 1, 1, 2]));
    sandbox.run("bfile wrong.toml --renumber 1").expect(1, &["n = 3: ours 2, known 3"]);
}

#[test]
fn a_file_without_a_term_is_never_rewritten() {
    let sandbox = Sandbox::with(&[("prog.gp", "for(n = 1, 9,\r\n  print(n))")]);
    sandbox.run("lint prog.gp --fix").expect(2, &["nothing was changed"]);
    assert_eq!(sandbox.read("prog.gp"), "for(n = 1, 9,\r\n  print(n))");
}

#[test]
fn one_bad_index_is_one_error() {
    for text in ["1 5\n2 6\n33 7\n4 8\n5 9\n", "2 5\n1 6\n3 7\n4 8\n5 9\n"] {
        Sandbox::with(&[("b.txt", text)])
            .run("lint b.txt")
            .expect(1, &["line 3: error", "5 terms, 1 error\n"]);
    }
}
