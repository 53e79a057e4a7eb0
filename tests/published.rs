//! The built-in sequences against published terms and check values.

use std::fs;

use pretty_assertions::assert_eq;
use sha2::{Digest, Sha256};

use crate::common::{Sandbox, run, terms};

fn names_in(folder: &str, extensions: &[&str]) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let wanted =
        paths.filter(|path| extensions.iter().any(|e| path.extension() == Some(e.as_ref())));
    let mut names: Vec<_> =
        wanted.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

/// The offset and terms in `data/`, read without the product's own reader.
fn published(name: &str) -> (i64, Vec<String>) {
    if let Ok(entry) = fs::read_to_string(format!("data/{name}.seq")) {
        let field = |tag: &str| {
            let line = entry.lines().find_map(|line| line.strip_prefix(&format!("%{tag} {name} ")));
            line.unwrap_or_default().split_terminator(',').map(str::to_owned)
        };
        let offset = field("O").next().unwrap().parse().unwrap();
        return (offset, ["S", "T", "U"].into_iter().flat_map(field).collect());
    }
    let bfile = fs::read_to_string(format!("data/{name}.txt")).unwrap();
    let lines = bfile.lines().filter(|line| !line.starts_with('#'));
    let pairs: Vec<_> = lines.map(|line| line.split_once(' ').unwrap()).collect();
    (pairs[0].0.parse().unwrap(), pairs.iter().map(|pair| pair.1.to_owned()).collect())
}

#[test]
fn every_built_in_sequence_has_its_published_terms() {
    let mut defined = names_in("sequences", &["toml"]);
    // Only isolated values of it are published; they are tested below.
    defined.retain(|name| name != "number-game");
    assert_eq!(defined, names_in("data", &["seq", "txt"]));
    for name in defined {
        let (offset, expected) = published(&name);
        let sequence = seqgen::Catalog::new().load(&name).unwrap();
        let ours: Vec<_> =
            sequence.terms().take(expected.len()).map(|t| t.unwrap().to_string()).collect();
        assert_eq!((&name, sequence.offset(), ours), (&name, offset, expected));
    }
}

#[test]
fn the_plain_twins_agree_on_the_whole_catalog() {
    for name in names_in("sequences", &["toml"]) {
        let is_hard = ["A000043", "A002182", "A002997", "A003095"].contains(&&*name);
        let run = format!("{name} --terms {}", if is_hard { 15 } else { 400 });
        assert_eq!(terms(&format!("{run} --no-fast-paths")), terms(&run), "{name}");
    }
}

#[test]
fn every_check_agrees_with_its_definition() {
    let report = run("diff --all --terms 13").expect(0, &[]).out;
    for name in names_in("sequences", &["toml"]) {
        let definition = fs::read_to_string(format!("sequences/{name}.toml")).unwrap();
        let was_compared = report.contains(&format!("{name} against check 1"));
        assert_eq!(was_compared, definition.contains("\nchecks = "), "{name}");
    }
}

fn assert_bfile(arguments: &str, last_line: &str, sha256: &str) {
    let out = run(&format!("bfile {arguments}")).expect(0, &[]).out;
    let digest: String = Sha256::digest(&out).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!((out.lines().next_back().unwrap(), &digest[..]), (last_line, sha256));
}

#[test]
fn five_boom_has_its_check_values() {
    let sum = "3b691b55b3ee296a02f4f4648ecae008773387017098c4463020319c17fec9e5";
    assert_bfile("A102849 --terms 10000", "10000 9317", sum);
    assert_bfile("five-boom", "10000 9317", sum);
    let sum = "26c163660a4772bf03cc01666196ef9e3ca94c8ec6723412cb100bf473a0380e";
    assert_bfile("A102849 --terms 10^6", "1000000 760500", sum);
    let sum = "8aac3a18c3f1dd43bad7e420f8ef506518bcdc4779ad91d014db251988a9482c";
    assert_bfile("A102849 --terms 10^7", "10000000 6751081", sum);
}

#[test]
fn five_boom_parts_from_its_near_miss_at_15() {
    run("diff A102849 A088333 --to 14").expect(0, &["14 terms compared"]);
    run("diff A102849 A088333").expect(1, &["first difference at n = 15: 12 against 13"]);
}

/// A006257: if n = 2^m + r, the survivor is 2r + 1.
#[test]
fn boom_with_the_word_2_is_the_classic_josephus_problem() {
    let expected = crate::common::bfile(1, (1..=5000i64).map(|n| 2 * (n - (1 << n.ilog2())) + 1));
    let sandbox = Sandbox::with(&[("two.toml", "[boom]\nword = 2\nmax_step = 1")]);
    assert_eq!(sandbox.run("bfile two.toml --terms 5000").out, expected);
}

#[test]
fn the_modular_squares_have_their_cycle() {
    let at = |index: u64| terms(&format!("modular-square --at {index}"));
    assert_eq!(at(10u64.pow(18)), "706266775");
    assert_eq!(at(57_957), at(57_957 + 7248));
    assert_ne!(at(57_956), at(57_956 + 7248));
    let walked = terms("modular-square --terms 200000 --no-fast-paths");
    assert!(terms("modular-square --terms 200000") == walked);
}

#[test]
fn the_number_game_has_its_check_values() {
    for (n, total) in [
        ("2", "45"),
        ("4", "4284990"),
        ("100", "26365463243"),
        ("104", "28061730236"),
        ("10^4", "2495838522951"),
        ("10^6", "250426354321648"),
        ("10^8", "25044905874565165"),
    ] {
        assert_eq!(terms(&format!("number-game --at {n}")), total);
    }
    let sum = "f3072c530ee435bec11060ab874f98b52069c16cf0771e9a7b17b7740ba4ebb9";
    assert_bfile("number-game", "10000 2495838522951", sum);
    let sandbox = Sandbox::with(&[("row.toml", "[take_ends]\nvalues = [1, 2, 10, 3]")]);
    assert_eq!(sandbox.run("terms row.toml --at 4").out, "11\n");
}

/// On 1, 2, ..., 2m the first player gets the even numbers: m(m+1).
#[test]
fn the_number_game_copes_with_a_rising_row() {
    let sandbox = Sandbox::with(&[
        ("sequences/naturals.toml", &crate::common::recurrence(1, "2, -1", "1, 2")),
        ("game.toml", "[take_ends]\nof = 'naturals'"),
    ]);
    assert_eq!(sandbox.run("terms game.toml --at 10^6").out, "250000500000\n");
}

#[test]
fn the_odd_even_table_is_the_published_one() {
    let (totals, mut cells) =
        (published("odd-even-totals").1, published("odd-even-turns").1.into_iter());
    let row = |n: usize| {
        let cells = cells.by_ref().take(n).map(|cell| if cell == "0" { ".".into() } else { cell });
        [n.to_string(), totals[n - 1].clone()].into_iter().chain(cells).collect::<Vec<_>>()
    };
    let expected: Vec<_> = (1..=25).map(row).collect();
    let table = run("table odd-even-turns --rows 25").expect(0, &["games"]).out;
    let rows: Vec<Vec<_>> =
        table.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows, expected);
}

#[test]
fn the_odd_even_rows_are_a168561_and_sum_to_fibonacci_numbers() {
    assert_eq!(terms("odd-even-turns --rows 150"), terms("A168561 --rows 150"));
    let table = run("table odd-even-turns --rows 150").out;
    let sums: Vec<_> =
        table.lines().skip(1).map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(sums.join(", "), terms("fibonacci --from 1 --to 150"));
}

/// The expected digits are from PARI/GP's `fibonacci` and `binomial`.
#[test]
fn far_terms_are_reached_by_a_jump() {
    let ends =
        |text: String| (text.len(), format!("{}...{}", &text[..12], &text[text.len() - 12..]));
    assert_eq!(ends(terms("fibonacci --at 10^6")), (208988, "195328212870...838242546875".into()));
    // T(100000, 40000).
    assert_eq!(
        ends(terms("pascal --at 5000090000")),
        (29226, "863231265621...378626904000".into())
    );
    let sandbox =
        Sandbox::with(&[("squares.toml", &crate::common::recurrence(0, "3, -3, 1", "0, 1, 4"))]);
    assert_eq!(sandbox.run("terms squares.toml --at 10^18").out, format!("1{}\n", "0".repeat(36)));
}

/// Callers may rely on these traits, which a change to a private field could silently take away.
#[test]
fn the_public_types_keep_their_automatic_traits() {
    use std::panic::{RefUnwindSafe, UnwindSafe};

    fn plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + 'static>(_: &T) {}
    let catalog = seqgen::Catalog::new();
    let fibonacci = catalog.load("A000045").unwrap();
    plain_data(&catalog);
    plain_data(&catalog.load("no-such-sequence").unwrap_err());
    plain_data(&seqgen::Term::from(1));
    plain_data(&fibonacci.compare(&fibonacci, 0..=5).unwrap());

    let mut moved = fibonacci.terms_from(12);
    let terms = std::thread::scope(|scope| {
        let by_sharing = scope.spawn(|| fibonacci.term(12).unwrap());
        let by_moving = scope.spawn(move || moved.next().transpose().unwrap());
        [by_sharing, by_moving].map(|thread| thread.join().unwrap())
    });
    assert_eq!(terms, [Some(144.into()), Some(144.into())]);
}
