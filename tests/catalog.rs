//! Where definitions and published terms are found.

use pretty_assertions::assert_eq;

use crate::common::{Run, Sandbox, bfile, entry, recurrence, terms};

fn constant(value: i64) -> String {
    recurrence(0, "1", &value.to_string())
}

#[test]
fn every_spelling_of_a_name_is_found() {
    for name in ["A000045", "a000045", "A45", "fibonacci", "Fibonacci"] {
        assert_eq!(terms(&format!("{name} --at 10")), "55");
    }
}

#[test]
fn a_users_definition_comes_first() {
    let sandbox = Sandbox::with(&[
        ("sequences/A000045.toml", &constant(1)),
        ("other/mine.toml", &format!("id = 'A45'\naliases = ['twos']\n{}", constant(2))),
    ]);
    let first = |arguments: &str| sandbox.run(&format!("terms --terms 1 {arguments}")).out;
    assert_eq!([first("A45"), first("fibonacci")], ["1\n", "1\n"]);
    for name in ["A45", "fibonacci", "mine", "twos"] {
        assert_eq!(first(&format!("{name} --sequences other")), "2\n");
    }
    let by_variable =
        Run::of(sandbox.command("terms A45 --terms 1").env("SEQGEN_SEQUENCES", "other"), "");
    assert_eq!(by_variable.out, "2\n");
    assert_eq!(sandbox.run("list A45 --sequences other").out, "A000045, mine, twos\n");
    sandbox.run("terms A45 --sequences absent").expect(2, &["no folder absent"]);
}

#[test]
fn a_broken_definition_fails_only_its_own_runs() {
    let sandbox =
        Sandbox::with(&[("sequences/draft.toml", "aliases = ['lucas']\nof = 'pell'\n[boom")]);
    sandbox.run("terms pell").expect(0, &[]);
    sandbox.run("terms lucas").expect(2, &["sequences/draft.toml:3"]);
    sandbox.run("list").expect(2, &["sequences/draft.toml:3", "A102849"]);
}

#[test]
fn a_name_claimed_twice_is_refused() {
    let definition = format!("aliases = ['twin']\n{}", constant(1));
    let sandbox =
        Sandbox::with(&[("sequences/a.toml", &definition), ("sequences/b.toml", &definition)]);
    sandbox.run("terms twin").expect(2, &["sequences/a.toml and sequences/b.toml"]);
}

#[test]
fn each_kind_of_witness_is_taken_from_the_first_place_that_has_it() {
    let sandbox = Sandbox::with(&[
        ("sequences/A999901.toml", &constant(1)),
        ("oeisdata/seq/A999/A999901.seq", &entry(0, "1,1")),
        ("data/A999901.seq", &entry(0, "1,1,1")),
        ("cache/b999901.txt", &bfile(0, [1; 4])),
    ]);
    let diff = || {
        Run::of(
            sandbox
                .command("diff A999901")
                .env("SEQGEN_DATA", "oeisdata")
                .env("SEQGEN_CACHE", "cache"),
            "",
        )
    };
    diff().expect(0, &["oeisdata/seq/A999/A999901.seq: 2 terms", "cache/b999901.txt: 4 terms"]);
    sandbox
        .write("oeisdata/files/A999/b999901.txt", "version https://git-lfs.github.com/spec/v1\n");
    diff().expect(2, &["oeisdata/files/A999/b999901.txt: this is a Git LFS pointer"]);
}

#[test]
fn a_reference_may_be_a_file_beside_the_definition() {
    let sandbox = Sandbox::with(&[
        ("work/game.toml", "[take_ends]\nof = 'row.txt'"),
        ("work/row.txt", "-1, -2, -10, 3"),
    ]);
    assert_eq!(sandbox.run("terms work/game.toml").out, "-1, -1, -11, 1\n");
}

#[test]
fn running_out_of_published_terms_is_an_error() {
    let sandbox = Sandbox::with(&[
        ("game.toml", "[take_ends]\nof = 'A999901'"),
        ("data/A999901.seq", &entry(0, "1,2,10,3")),
    ]);
    assert_eq!(sandbox.run("terms game.toml").expect(0, &[]).out, "1, 2, 11, 11\n");
    sandbox.run("terms game.toml --terms 5").expect(2, &["a(5): A999901: cannot compute a(4)"]);
    sandbox.write("data/b999901.txt", bfile(0, [1, 2, 9, 3, 4]));
    sandbox.run("terms game.toml").expect(2, &["disagree"]);
}

#[test]
fn a_cycle_of_references_is_shown() {
    let sandbox = Sandbox::with(&[
        ("sequences/a.toml", "[take_ends]\nof = 'b'"),
        ("sequences/b.toml", "[take_ends]\nof = '../sequences/a.toml'"),
    ]);
    sandbox.run("terms a").expect(2, &["a -> b -> a"]);
}

#[test]
fn references_nest_200_deep() {
    let sandbox = Sandbox::with(&[("sequences/s0.toml", &constant(5))]);
    for depth in 1..=201 {
        sandbox.write(
            &format!("sequences/s{depth}.toml"),
            format!("[take_ends]\nof = 's{}'", depth - 1),
        );
    }
    assert_eq!(sandbox.run("terms s200 --terms 1").out, "5\n");
    sandbox.run("terms s201").expect(2, &["200 deep"]);
}

#[test]
fn a_definition_as_editors_save_it_reads_like_the_clean_one() {
    let clean = "name = \"Mine\"\n[recurrence]\nsignature = [-2]\ninitial = [1]\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    for saved in [
        utf16,
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
        clean.replace("\"Mine\"", "\u{201c}Mine\u{201d}").into(),
        format!("```toml\n{clean}```\n").into(),
    ] {
        sandbox.write("MINE.TOML", saved);
        assert_eq!(sandbox.run("terms MINE.TOML --terms 3").out, "1, -2, 4\n");
    }
}

#[test]
fn a_definition_that_notepad_has_renamed_is_pointed_out() {
    let sandbox =
        Sandbox::with(&[("sequences/mine.toml.txt", "offset = 1\nformula = 'a(n) = n + 1'")]);
    for name in ["mine", "sequences/mine.toml", "sequences/mine.toml.txt"] {
        sandbox.run(&format!("terms {name}")).expect(2, &["remove `.txt` from its name"]);
    }
}

#[test]
fn the_published_schema_is_the_one_that_the_keys_give() {
    let parsed = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let printed = Sandbox::new().run("schema").expect(0, &[]).out;
    assert!(
        parsed(&printed) == parsed(include_str!("../schema/definition.json")),
        "run `cargo run -- schema > schema/definition.json`"
    );
}
