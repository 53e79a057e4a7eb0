//! `--shard` and `merge`.

use pretty_assertions::assert_eq;

use super::{PROTH, PROTH_TERMS, squares};
use crate::common::{Sandbox, bfile, entry, run};

const SQUARES: &str = "--formula 'a(n) = n^2' --offset 1";

impl Sandbox {
    /// Returns their names, last first.
    pub fn shards(&self, arguments: &str, of: u32) -> String {
        let shard = |i| {
            self.run(&format!("bfile {arguments} --shard {i}/{of} -o {i}.shard")).expect(0, &[]);
            format!("{i}.shard ")
        };
        (1..=of).rev().map(shard).collect()
    }
}

#[test]
fn merged_shards_are_a_single_run() {
    for (arguments, of) in [
        ("--formula 'a(n) = sigma(n)' --terms 20000", 3),
        (
            "--formula 'a(n) = prime(n) - n' --from 10^6 --terms 3000 --comment 'By: me\n in 2026'",
            2,
        ),
        ("--formula 'a(n) = Sum_{k=1..n} (k^2 mod n)' --terms 2000 --threads 3", 2),
        ("--formula 'a(n) = Sum_{k=1..n} phi(k)' --terms 2000 --renumber -7", 3),
        ("--formula 'a(n) = 7^n'", 4),
        ("--formula 'a(n) = binomial(2*n, n)' --terms 4000", 2),
        ("--formula 'a(n) = A102849(n) + 1' --offset 1 --terms 900 --no-fast-paths", 2),
        ("--formula 'a(n) = n mod 100' --max-value 70", 3),
        ("--formula 'Triangle read by rows: T(n,k) = n*k, 0 <= k <= 2*n.' --rows 40", 3),
        ("pascal --rows 60", 3),
        ("A168561 --terms 3", 5),
        ("--formula 'Numbers k such that k^2 + 1 is prime.' --max-value 200000 --threads 3", 3),
        ("--formula 'Numbers k such that sigma(k) = 2*k.' --max-value 10000", 7),
        ("--formula 'Numbers k such that phi(k) divides k - 1.' --max-value 300000", 2),
        ("--formula 'Numbers k such that k divides 720.' --max-value 100", 2),
        ("--formula 'Primes of the form x^2 + 5*y^2.' --max-value 20000", 3),
    ] {
        let sandbox = Sandbox::new();
        let merged =
            sandbox.run(&format!("merge {}", sandbox.shards(arguments, of))).expect(0, &[]);
        assert!(
            merged.out == sandbox.run(&format!("bfile {arguments}")).expect(0, &[]).out,
            "{arguments}"
        );
    }
}

#[test]
fn a_search_is_checked_when_it_is_merged() {
    let definition = "offset = 1\nformula = 'Numbers k > 0 such that 3*2^k + 1 is prime.'";
    let sandbox = Sandbox::with(&[
        ("sequences/A999901.toml", definition),
        ("data/A999901.seq", &entry(1, "1,2,5,6")),
    ]);
    let merge = format!("merge {} -o .", sandbox.shards("A999901 --max-value 420", 3));
    sandbox
        .run(&merge)
        .expect(0, &["probable primes", "17 terms: 4 checked against A999901.seq, 13 new"]);
    assert_eq!(sandbox.read("b999901.txt"), bfile(1, PROTH_TERMS));
    sandbox.write("data/A999901.seq", entry(1, "1,2,4,5"));
    sandbox.run(&merge).expect(1, &["was not written"]);
    std::fs::remove_file(sandbox.path("sequences/A999901.toml")).unwrap();
    sandbox.run(&merge).expect(0, &["not at hand", "17 terms: not checked"]);
}

#[test]
fn a_known_term_that_a_bounded_search_passes_by_is_a_mismatch() {
    for (statement, known, bound, status) in [
        ("Numbers k > 0 such that k^2 + 1 is prime.", "1, 2, 4, 6, 10, 12", 11, 0),
        ("Numbers k > 0 such that k^2 + 1 is prime.", "1, 2, 4, 6, 10, 12", 12, 1),
        ("Numbers k dividing 6.", "1, 2, 3, 6, 12", 100, 1),
    ] {
        let definition = format!("offset = 1\nformula = '{statement}'\nknown = [{known}]");
        let sandbox = Sandbox::with(&[("s.toml", &definition), ("known.txt", known)]);
        let search = format!("s.toml --max-value {bound}");
        for command in [
            format!("bfile {search} -o b.txt"),
            format!("merge {} -o b.txt", sandbox.shards(&search, 2)),
            format!("diff {search}"),
            format!("diff {search} known.txt"),
        ] {
            sandbox.run(&command).expect(status, &[]);
        }
        assert_eq!(sandbox.has("b.txt"), status == 0);
    }
}

#[test]
fn shards_are_extended() {
    for (sequence, near, far, expected) in [
        (PROTH, "--max-value 100", "--max-value 420", bfile(1, PROTH_TERMS)),
        (SQUARES, "--terms 700", "--terms 2000", squares(2000)),
    ] {
        let sandbox = Sandbox::new();

        sandbox.shards(&format!("{sequence} {near}"), 2);
        let shards = sandbox.shards(&format!("{sequence} {far} --resume"), 2);
        assert_eq!(sandbox.run(&format!("merge {shards}")).out, expected);
        sandbox
            .run(&format!("bfile {sequence} {near} --shard 1/2 -o 1.shard --resume"))
            .expect(2, &["would lose some"]);
    }
}

#[test]
fn the_search_of_a_shard_is_not_shortened_even_where_it_found_nothing() {
    let sandbox = Sandbox::new();
    let search = |bound| {
        sandbox.run(&format!("bfile {PROTH} --max-value {bound} --shard 1/2 -o s --resume"))
    };
    search(180).expect(0, &[]);
    search(100).expect(2, &["was searched up to 180"]);
}

#[test]
fn a_bad_shard_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.shards(&format!("{SQUARES} --terms 100"), 3);
    let refused = |third: &str, causes: &[&str]| {
        sandbox.run(&format!("merge {third} 1.shard 2.shard -o b.txt")).expect(2, causes);
        assert!(!sandbox.has("b.txt") && !sandbox.has("b.txt.partial"));
    };
    refused("", &["1 shard missing: 3/3"]);
    sandbox.write("3.shard.partial", sandbox.read("3.shard").replace("n shard", "n partial shard"));
    refused("", &["3.shard.partial is unfinished, so shard 3/3 is missing"]);
    sandbox
        .run(&format!("bfile {SQUARES} --terms 100 --shard 1/3 -o 2.shard"))
        .expect(2, &["is shard 2/3"]);
    refused("3.shard ./2.shard", &["shard 2/3 is repeated: ./2.shard and 2.shard"]);
    let whole = sandbox.read("3.shard");
    let last = sandbox.terms_in("3.shard").lines().last().unwrap().to_owned();
    for (text, cause) in [
        (whole[..whole.len() - 5].to_owned(), "unfinished"),
        (String::new(), "unfinished"),
        (whole.replace(&last, &format!("{last}0")), "have changed"),
        (whole.replace("<= 100", "<= 900"), "have changed"),
        (squares(100), "no shard"),
    ] {
        sandbox.write("x", text);
        refused("x", &["error: x", cause]);
    }
    for (other, cause) in [
        ("--formula 'a(n) = n^3' --offset 1 --terms 100 --shard 3/3", "another definition"),
        ("--formula 'a(n) = n^2' --offset 0 --to 100 --shard 3/3", "the offset 0"),
        (&format!("{SQUARES} --terms 99 --shard 3/3"), "n <= 99"),
        (&format!("{SQUARES} --terms 100 --shard 3/4"), "is shard 3/4"),
    ] {
        sandbox.run(&format!("bfile {other} -o x")).expect(0, &[]);
        refused("x", &["x does not belong", cause]);
    }
    sandbox.run("bfile --formula 'a(n) = [n < 50]/[n < 50]' --shard 3/3 -o y").expect(2, &[]);
    refused("y", &["y is unfinished"]);
    refused("y.partial", &["y.partial is unfinished"]);
    sandbox.run("merge 1.shard 2.shard 3.shard -o 2.shard").expect(2, &["one of the shards"]);
    sandbox.write("3.shard", whole.replace('\n', "\r\n"));
    assert_eq!(sandbox.run("merge 1.shard 2.shard 3.shard").out, squares(100));
}

#[test]
fn a_shard_is_never_taken_for_a_bfile() {
    let sandbox = Sandbox::new();
    sandbox.shards(&format!("{PROTH} --max-value 100"), 2);
    sandbox.write("twin.shard", sandbox.read("1.shard").replace("1/2", "2/2"));
    sandbox.run("merge 1.shard twin.shard").expect(2, &["the same term"]);
    for command in ["terms", "lint", "submit"] {
        sandbox.run(&format!("{command} 1.shard")).expect(2, &["this is a shard"]);
    }
}

#[test]
fn what_cannot_be_split_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("five-boom --shard 1/2", "a player fewer"),
        ("fibonacci --shard 1/2", "needs earlier ones"),
        ("--formula 'Decimal expansion of Pi.' --shard 1/2", "computed together"),
        (&format!("{PROTH} --shard 1/2"), "--max-value"),
        (&format!("{PROTH} --max-value 9 --terms 3 --shard 1/2"), "nothing else"),
        ("pascal --shard 0/2", "from 1 to N"),
        ("pascal --shard 3/2", "from 1 to N"),
    ] {
        run(&format!("bfile {arguments} -o x")).expect(2, &[reason]);
    }
}
