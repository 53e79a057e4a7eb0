use super::joined;
use crate::common::Sandbox;

const KNOWN: [i64; 16] =
    [4, 19, 7, 88, 31, 260, 73, 945, 118, 3001, 517, 8800, 1203, 27007, 4441, 90001];

fn indexed() -> Sandbox {
    let near = format!("A999900 ,5,6,{},\n", joined(KNOWN));
    let wrapped = format!(
        "A999902 ,{},\n",
        joined(
            KNOWN.map(|term| i128::from(term) + (i128::from(term) << 64) * i128::from(term % 2))
        )
    );
    let terms = format!("# header\n{near}A999901 ,{},\n{wrapped}", joined(KNOWN));
    Sandbox::with(&[
        ("data/stripped", &terms),
        ("data/names", "# header\nA999900 Later.\nA999901 Known.\n"),
    ])
}

#[test]
fn each_transform_is_found_and_named() {
    let sums = KNOWN.iter().scan(0, |sum, term| {
        *sum += term;
        Some(*sum)
    });
    let cases = [
        (joined(KNOWN), "the same terms (16 terms compared)"),
        (joined(&KNOWN[5..10]), "it starts 5 terms earlier"),
        (format!("1,{}", joined(&KNOWN[..8])), "it starts 1 term later"),
        (format!("{},1,2,3", joined(KNOWN)), "as far as its terms go (16 terms compared)"),
        (joined(KNOWN.map(|term| if term % 2 == 0 { -term } else { term })), "without signs"),
        (joined(KNOWN.map(|term| term - 1000)), "its terms minus 1000"),
        (joined(KNOWN.map(|term| term * 6)), "its terms times 6"),
        (joined(sums), "its partial sums"),
        (joined(KNOWN.windows(2).map(|pair| pair[1] - pair[0])), "its first differences"),
        (joined(KNOWN.iter().step_by(2)), "a bisection of it"),
        (joined(KNOWN.iter().flat_map(|&term| [0, term])), "it is a bisection, from the second"),
    ];
    for (terms, how) in cases {
        let run = indexed().pipe(&terms, "lookup -").expect(0, &[]);
        let found =
            run.out.split_once("A999901  Known.\n").map(|(_, rest)| rest.lines().next().unwrap());
        assert!(found.is_some_and(|line| line.contains(how)), "{how}: {}", run.out);
    }
}

#[test]
fn matches_are_ranked_and_exact() {
    let run = indexed().pipe(&joined(KNOWN), "lookup -").expect(0, &[]);
    assert_eq!(Vec::from_iter(run.out.lines().step_by(2)), ["A999901  Known.", "A999900  Later."]);
    indexed().pipe(&joined(KNOWN), "lookup - --limit 1").expect(0, &["more matches"]);
}

#[test]
fn the_catalog_is_searched_without_an_index() {
    let sandbox = Sandbox::with(&[("sequences/mine.toml", "name = 'Mine.'\nformula = 'n^7 + 5'")]);
    sandbox
        .pipe("1, 1, 2, 5, 14, 42", "lookup -")
        .expect(0, &["A000108  Catalan", "fetch --index"]);
    sandbox.run("lookup --formula (n^7+5)*2").expect(0, &["mine  Mine.", "times 2"]);
    sandbox.run("lookup mine").expect(1, &[]);
}

#[test]
fn no_match_gives_the_address_of_the_search() {
    indexed()
        .pipe("7, 1, 900, 13, 5000, 2", "lookup -")
        .expect(1, &["no match", "https://oeis.org/search?q=7,1,900,13,5000,2"]);
    indexed().pipe("4, 19", "lookup -").expect(2, &["too few terms"]);
    Sandbox::with(&[("data/stripped", "<html>")])
        .pipe("1,2,3", "lookup -")
        .expect(2, &["not an index"]);
}

#[test]
fn a_plain_run_is_no_match() {
    let index = format!(
        "A999901 ,{},\nA999902 ,7,3,90,41,8,{},\n",
        joined([5; 40]),
        joined([2, 9].repeat(6))
    );
    let sandbox = Sandbox::with(&[("data/stripped", &index)]);
    for start in [joined([1; 8]), joined([5; 40]), joined(20..36), joined([2, 9].repeat(6))] {
        sandbox.pipe(&format!("{start},{}", joined(KNOWN)), "lookup -").expect(1, &["no match"]);
    }
    sandbox.pipe(&joined([5; 60]), "lookup -").expect(0, &["A999901"]);
}

/// No square is twice a square.
#[test]
fn a_definition_that_is_cut_short_is_named() {
    let search = "formula = 'a(n) = the least k > n such that k^2 = 2*(k - 1)^2'";
    Sandbox::with(&[
        ("sequences/open.toml", search),
        ("sequences/stuck.toml", &format!("offset = 1\n{search}")),
    ])
    .run("lookup --formula n^2 --offset 0")
    .expect(0, &["A000290", "open is too slow", "stuck is too slow"]);
}
