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
        (joined(sums.clone()), "its partial sums ("),
        (
            joined(sums.skip(1).map(|sum| sum - 4)),
            "its partial sums minus 4; it starts 1 term earlier",
        ),
        (
            "5,-12,81,-57,229,-187".into(),
            "after the first term, its first differences; it starts 1 term earlier",
        ),
        (joined(KNOWN.windows(2).map(|pair| pair[1] - pair[0])), "its first differences ("),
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

/// Each pair is published: the terms are those of the entry in the comment.
#[test]
fn classical_transforms_lead_back_to_their_entries() {
    for (terms, entry, how) in [
        // A007317
        ("1,2,5,15,51,188,731,2950", "A000108", "the binomial transform of its terms"),
        // A005043
        ("1,0,1,1,3,6,15,36,91,232", "A000108", "the inverse binomial transform of its terms"),
        // A001970
        ("1,3,6,14,27,58,111,223", "A000041", "the Euler transform of its terms from the 2nd on"),
        // A000219
        ("1,1,3,6,13,24,48,86,160", "A000027", "after the first term, the Euler transform of"),
        // A001037
        ("2,1,2,3,6,9,18,30,56,99", "A000079", "the inverse Euler transform of its terms from"),
        // A007434
        ("1,3,8,12,24,24,48,48,72", "A000290", "the Moebius transform of its terms from the 2nd"),
        // A007429
        ("1,4,5,11,7,20,9,26,18,28", "A000203", "the inverse Moebius transform of its terms ("),
        // A003893
        ("0,1,1,2,3,5,8,3,1,4,5,9,4,3,7,0,7,7,4,1", "A000045", "its terms modulo 10 (20 terms"),
        ("1,1,2,5,14,42,123,429,1430", "A000108", "if the 7th is 132 and not 123 (9 terms"),
    ] {
        let run = Sandbox::new().pipe(terms, "lookup -").expect(0, &[]);
        let found = run.out.split_once(entry).and_then(|(_, rest)| rest.lines().nth(1));
        assert!(found.is_some_and(|line| line.contains(how)), "{how}: {}", run.out);
    }
}

#[test]
fn a_slip_is_found_at_any_place_and_two_are_no_match() {
    let slipped = |places: &[usize]| {
        let terms = (0..).zip(KNOWN).map(|(at, term)| term + i64::from(places.contains(&at)));
        indexed().pipe(&joined(terms), "lookup -")
    };
    slipped(&[0]).expect(0, &["if the 1st is 4 and not 5; it starts 2 terms earlier"]);
    slipped(&[2]).expect(0, &["if the 3rd is 7 and not 8"]);
    slipped(&[11]).expect(0, &["if the 12th is 8800 and not 8801"]);
    slipped(&[7, 11]).expect(1, &["no match"]);
}

#[test]
fn an_entry_may_hold_the_residues_of_long_or_negative_terms() {
    let terms = (1..).zip(KNOWN).map(|(n, term)| i128::from(term) * (-7i128).pow(n) * 7i128.pow(n));
    let index = format!("A999901 ,{},\n", joined(terms.clone().map(|term| term.rem_euclid(97))));
    let sandbox = Sandbox::with(&[("data/stripped", &index)]);
    sandbox.pipe(&joined(terms.clone()), "lookup -").expect(0, &["it is these terms modulo 97"]);
    let last_is_off = terms.zip(1..).map(|(term, n)| term + i128::from(n == KNOWN.len()));
    sandbox.pipe(&joined(last_is_off), "lookup -").expect(1, &["no match"]);
}

/// The index is long enough for many blocks, and for five digits to match in several places.
#[test]
fn random_digits_match_only_where_they_are() {
    let mut state = 1u64;
    let mut digits = |count| {
        joined((0..count).map(|_| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) % 10
        }))
    };
    let lines = Vec::from_iter((0..2000).map(|number| format!("A9{number:05} ,{},\n", digits(99))));
    let sandbox = Sandbox::with(&[("data/stripped", &lines.concat())]);
    sandbox.pipe(&digits(11), "lookup -").expect(1, &["no match"]);
    let run = sandbox.pipe(&lines[1999][109..138], "lookup -");
    let found = "A901999\n  the same terms; it starts 50 terms earlier (15 terms compared)\n";
    assert_eq!(run.out, found);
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
