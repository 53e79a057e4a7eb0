//! Extents, and what happens to the file named by `-o`.

use std::fs;
use std::io::Read;

use pretty_assertions::assert_eq;

use crate::common::{Sandbox, bfile, entry, recurrence, run, terms};

const FIBONACCI: &str = "0 0\n1 1\n2 1\n3 2\n";

fn files_in(sandbox: &Sandbox) -> Vec<fs::DirEntry> {
    fs::read_dir(sandbox.path("")).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_first_extent_reached_ends_the_run() {
    assert_eq!(terms("A45 --from 5 --terms 3"), "5, 8, 13");
    assert_eq!(terms("A45 --terms 100 --to 4"), "0, 1, 1, 2, 3");
    assert_eq!(terms("A45 --max-value 13 --terms 100"), "0, 1, 1, 2, 3, 5, 8, 13");
    assert_eq!(terms("A45 --from 6 --max-digits 2"), "8, 13, 21, 34, 55, 89");
    assert_eq!(terms("pascal --from 4 --rows 2"), "2, 1, 1, 3, 3, 1");
    assert_eq!(terms("A011973 --rows 5"), "1, 1, 1, 1, 1, 2, 1, 3, 1");
    run("terms five-boom --max-value 5").expect(0, &["the terms fall at a(5)"]);
}

#[test]
fn terms_fill_a_data_field() {
    let sandbox = Sandbox::with(&[("n.toml", &recurrence(1, "2, -1", "1, 2"))]);
    assert!(sandbox.run("terms n.toml").out.ends_with(", 66, 67\n"));
    assert_eq!(terms("A45 --from 5000").split(", ").count(), 4);
}

#[test]
fn the_usual_bfile_has_whole_rows_and_terms_of_1000_digits() {
    // 140 rows have 9870 terms, and 141 have 10011.
    run("bfile pascal").expect(0, &["9870 terms"]);
    let sandbox = Sandbox::with(&[("sevens.toml", &recurrence(0, "7", "1"))]);
    sandbox
        .run("bfile sevens.toml")
        .expect(0, &["stopped at a(1183)", "1000 digits", "1184 terms"]);
    sandbox.run("bfile sevens.toml --to 1200").expect(0, &["warning: a(1184)", "1201 terms"]);
}

#[test]
fn a_file_is_read_whole() {
    let long = bfile(-5, 0..20_000);
    let sandbox = Sandbox::with(&[("long.txt", &long)]);
    assert!(sandbox.run("bfile long.txt").out == long);
    assert_eq!(sandbox.run("terms long.txt").out.split(", ").count(), 20_000);
    sandbox.run("terms long.txt --from 19990 --terms 9").expect(0, &["end at a(19994)"]);
    sandbox.run("terms long.txt --at 19995").expect(2, &["the last is a(19994)"]);
}

#[test]
fn indices_reach_both_ends_of_64_bits() {
    let sandbox = Sandbox::with(&[
        ("low.toml", &recurrence(i64::MIN, "2, -1", "0, 1")),
        ("high.toml", &recurrence(i64::MAX - 1, "1", "7")),
    ]);
    assert_eq!(sandbox.run("terms low.toml --at 2^63-1").out, format!("{}\n", u64::MAX));
    assert_eq!(sandbox.run("bfile low.toml --terms 1").out, format!("{} 0\n", i64::MIN));
    assert_eq!(sandbox.run("bfile high.toml").out, format!("{} 7\n{} 7\n", i64::MAX - 1, i64::MAX));
    run("terms --formula 'a(n) = n' --offset -2^63 --at 2^63-1")
        .expect(2, &["too far from the offset"]);
    sandbox.run("bfile high.toml --terms 3").expect(2, &["2^63 - 1"]);
    sandbox.run("diff low.toml high.toml").expect(1, &["2 terms compared"]);
    sandbox.run("table high.toml").expect(0, &["9223372036854775807"]);
}

#[test]
fn requests_past_a_limit_are_refused() {
    run("terms A45 --at 10^8").expect(2, &["a(100000000)", "10 million digits"]);
    run("terms pascal --at 10^18").expect(2, &["10 million digits"]);
    run("terms five-boom --at 10^9").expect(2, &["--max-memory"]);
    run("terms number-game --at 10^18").expect(2, &["10^12"]);
    run("table pascal --rows 10^6 --max-memory 10MB").expect(2, &["--max-memory"]);
    run("terms modular-square --max-value 10^10").expect(2, &["stopped growing"]);
    let sandbox = Sandbox::with(&[
        ("far.toml", "[modular_square]\nstart = 2\nincrement = 1\nmodulus = '2^4423-1'"),
        ("large.toml", &"# comment\n".repeat(110_000)),
    ]);
    sandbox.run("terms far.toml --at 10^18").expect(2, &["no cycle was found"]);
    sandbox.run("terms large.toml").expect(2, &["1 MiB"]);
}

#[test]
fn only_a_term_within_the_extent_can_fail_a_run() {
    // 100 players take 400 bytes.
    run("bfile five-boom --terms 100 --max-memory 400 --no-check").expect(0, &["100 terms"]);
    let failed = run("bfile five-boom --max-memory 400 --no-check").expect(2, &["a(101)"]);
    assert_eq!(failed.out.lines().count(), 100);
}

#[test]
fn a_folder_gets_the_bfile_under_its_proper_name() {
    let sandbox = Sandbox::new();
    sandbox.run("bfile fibonacci --terms 4 -o .").expect(0, &[]);
    sandbox.run("bfile number-game --terms 2 -o new/").expect(0, &[]);
    assert_eq!(sandbox.read("b000045.txt"), FIBONACCI);
    assert_eq!(sandbox.read("new/number-game.txt"), "1 0\n2 45\n");
    sandbox.run("bfile fibonacci -o absent/b.txt").expect(2, &["cannot write absent/b.txt"]);
}

#[test]
fn a_failed_run_leaves_the_target_alone() {
    let sandbox =
        Sandbox::with(&[("out.txt", "precious"), ("data/b000045.txt", "0 0\n1 1\n2 7\n")]);
    sandbox.run("bfile A45 -o out.txt").expect(1, &["out.txt was not written"]);
    assert_eq!(files_in(&sandbox).len(), 2);
    sandbox.run("bfile five-boom --terms 10^6 --max-memory 1MB -o out.txt").expect(2, &["memory"]);
    assert_eq!(sandbox.read("out.txt"), "precious");
    sandbox.run("bfile A45 --terms 4 --no-check -o out.txt").expect(0, &[]);
    assert_eq!(sandbox.read("out.txt"), FIBONACCI);
}

#[test]
fn published_terms_and_definitions_are_never_lost() {
    let sandbox = Sandbox::with(&[
        ("data/b000045.txt", FIBONACCI),
        ("data/A999901.seq", &entry(1, "1,1")),
        ("sequences/A999901.toml", &recurrence(1, "1", "1")),
        ("mine.txt", FIBONACCI),
    ]);
    for extent in ["--terms 3", "--terms 3 --no-check", "--from 1", "--max-value 1"] {
        sandbox.run(&format!("bfile A45 {extent} -o data")).expect(2, &["would lose some"]);
    }
    sandbox.run("bfile mine.txt --terms 2 -o mine.txt").expect(2, &["would lose some"]);
    sandbox.run("bfile A999901 -o data/A999901.seq").expect(2, &["is an entry"]);
    sandbox.run("bfile A999901 -o sequences/A999901.toml").expect(2, &["is a definition"]);
    assert_eq!(sandbox.read("data/b000045.txt"), FIBONACCI);
    sandbox.run("bfile A45 --terms 5 -o data").expect(0, &["for published terms"]);
    assert_eq!(sandbox.read("data/b000045.txt"), format!("{FIBONACCI}4 3\n"));
}

#[test]
fn the_files_of_other_sequences_are_never_lost() {
    let sandbox = Sandbox::with(&[
        ("data/b000032.txt", "0 2\n1 1\n"),
        ("data/odd-even-totals.txt", "1 1\n2 1\n"),
        ("b000129.txt", "0 0\n1 1\n"),
        ("saved.txt", &entry(1, "1,1")),
        ("row.txt", "1, 2, 10, 3"),
        ("game.toml", "[take_ends]\nof = 'row.txt'"),
        ("data/b000045.txt", ""),
    ]);
    sandbox.run("bfile A73 -o b000129.txt").expect(2, &["the b-file of A000129"]);
    sandbox.run("bfile A73 -o saved.txt").expect(2, &["is an entry"]);
    sandbox.run("bfile A73 -o data/odd-even-totals.txt").expect(2, &["another sequence"]);
    sandbox.run("bfile row.txt -o data/b000032.txt").expect(2, &["another sequence"]);
    sandbox.run("bfile game.toml -o row.txt").expect(2, &["read by the", "plain list of 4"]);
    sandbox.run("bfile A45 --terms 4 --no-check -o data").expect(0, &[]);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(&[("real.txt", "old")]);
    fs::set_permissions(sandbox.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", sandbox.path("link.txt")).unwrap();
    sandbox.run("bfile A45 --terms 4 -o link.txt").expect(0, &[]);
    assert!(sandbox.path("link.txt").is_symlink());
    assert_eq!(sandbox.read("real.txt"), FIBONACCI);
    assert_eq!(sandbox.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(sandbox.run("bfile A45 --terms 4 -o /dev/stdout").out, FIBONACCI);
    let log = fs::File::options().append(true).open(sandbox.path("real.txt")).unwrap();
    sandbox.command("bfile A45 --terms 4 -o /dev/stdout").stdout(log).output().unwrap();
    assert_eq!(sandbox.read("real.txt"), FIBONACCI.repeat(2));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    for arguments in
        ["bfile A102849 --terms 10^8", "terms A45 --to 10^6", "table A45 --to 2000 --format csv"]
    {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn a_comment_stays_a_comment() {
    let written = run("bfile A45 --terms 1 --comment 'By me\n5 8' --comment 'in 2026'");
    assert_eq!(written.out, "# By me\n# 5 8\n# in 2026\n0 0\n");
    run("bfile A45 --comment 'Erdős'").expect(2, &["ASCII"]);
}

#[test]
fn a_heading_stays_text_in_every_format() {
    let definition = "[pascal]\nlayout = 'rows'\n[table]\nsums = \"=a|b_1 & <i>,\\n\\\"%\"";
    let sandbox = Sandbox::with(&[("t.toml", definition)]);
    for (format, heading) in [
        ("text", r#"n  =a|b_1 & <i>, "%  k=0"#),
        ("csv", r#"n,"'=a|b_1 & <i>, ""%",k=0"#),
        ("markdown", r#"| n | =a\|b\_1 \& \<i\>, "% | k=0 |"#),
        ("latex", r#"n & =a\textbar{}b\_1 \& \textless{}i\textgreater{}, "\% & k=0"#),
    ] {
        sandbox.run(&format!("table t.toml --rows 1 --format {format}")).expect(0, &[heading]);
    }
}

#[test]
fn a_table_of_one_list_reads_back() {
    let sandbox = Sandbox::new();
    for format in ["text", "csv"] {
        sandbox.write("t.txt", sandbox.run(&format!("table A45 --to 200 --format {format}")).out);
        sandbox.run("diff A45 t.txt").expect(0, &["201 terms compared"]);
    }
}

/// Not a snapshot, because those turn backslashes into slashes.
#[test]
fn latex_has_a_rule_and_true_minus_signs() {
    let sandbox = Sandbox::with(&[("signs.toml", &recurrence(0, "-2", "1"))]);
    let expected = r"\begin{tabular}{r|r}
n & signs \\
\hline
0 &     1 \\
1 &    $-$2 \\
\end{tabular}
";
    assert_eq!(sandbox.run("table signs.toml --terms 2 --format latex").out, expected);
}
