use super::{joined, whole_entry};
use crate::common::{Sandbox, bfile};

const CATALAN: &str = "1,1,2,5,14,42,132,429,1430,4862";

fn catalan(name: &str, formulas: &[&str]) -> Sandbox {
    let lines = Vec::from_iter(formulas.iter().map(|formula| format!("%F {formula}")));
    let entry = whole_entry(0, CATALAN, name, &Vec::from_iter(lines.iter().map(String::as_str)));
    Sandbox::with(&[("data/seq/A999/A999901.seq", &entry)])
}

#[test]
fn each_formula_line_gets_a_verdict() {
    let cases = [
        (
            "a(n) = binomial(2n,n)/(n+1). - _A. Author_, Jan 02 2020",
            "agrees on 10 terms (n = 0..9)",
        ),
        ("G.f.: (1 - sqrt(1 - 4*x))/(2*x).", "agrees on 10 terms"),
        ("a(n) = (4*n - 2)*a(n-1)/(n+1).", "agrees on 9 terms (n = 1..9)"),
        ("D-finite with recurrence (n+1)*a(n) + (2-4*n)*a(n-1) = 0.", "agrees on 9 terms"),
        ("0 = (n+2)*a(n+1) - (4*n+2)*a(n) for n >= 0.", "agrees on 9 terms (n = 0..8)"),
        ("a(n)^2 < a(n-1)*a(n+1) for n > 0.", "agrees on 8 terms"),
        ("a(2n+1) = 2*Sum_{k=0..n-1} a(k)*a(2n-k) + a(n)^2.", "agrees on 5 terms (n = 1..9)"),
        ("a(n) = Sum_{k=0..n-1} a(k)*a(n-1-k).", "first differs at n = 0; it agrees for n = 1..9"),
        ("a(n) = (3^(n-1) + 1)/2 for n > 0.", "first differs at n = 5"),
        ("a(n) = Catalan(n) = n!.", "first differs at n = 3"),
        ("a(n) = binomial(2n,n)/(n+2).", "first differs at n = 0"),
        ("a(n) ~ 4^n/sqrt(Pi*n^3).", "not understood"),
        ("a(n) = A999902(n).", "not understood: there is no definition of A999902"),
    ];
    for (formula, verdict) in cases {
        let status = i32::from(verdict.contains("differs"));
        catalan("A name.", &[formula])
            .run("diff A999901 --formulas")
            .expect(status, &[&format!("\n  {verdict}")]);
    }
}

#[test]
fn an_entry_that_is_cut_down_does_not_hide_a_whole_one() {
    let whole = whole_entry(0, CATALAN, "A name.", &["%F a(n) = Catalan(n)."])
        .replace("A999901", "A000108");
    let sandbox = Sandbox::with(&[("data/A000108.seq", include_str!("../../data/A000108.seq"))]);
    sandbox.run("diff A000108 --formulas").expect(2, &["seqgen fetch A000108"]);
    sandbox.write("cache/A000108.seq", whole);
    sandbox
        .run("diff A000108 --formulas --format json")
        .expect(0, &["\"verdict\": \"agrees\"", "\"compared\": 10"]);
}

#[test]
fn a_name_that_is_a_statement_comes_first() {
    let sandbox = catalan("a(n) = binomial(2n,n)/(n+1).", &["a(n) = Catalan(n)."]);
    sandbox.run("bfile A999901 --terms 11").expect(0, &["computed from its name"]);
    sandbox.run("new A999901").expect(0, &["the formula is the name"]);
    sandbox
        .run("bfile A999901 --terms 11")
        .expect(0, &["10 16796\n", "check 1 agrees on 11 terms"]);
    sandbox.run("new A999901").expect(2, &["exists already"]);
}

#[test]
fn the_formula_is_never_a_conjecture_nor_wrong_nor_the_sequence_itself() {
    let useless = [
        "Conjecture: a(n) = Catalan(n).",
        "a(n) = 2*Catalan(n)/2 (conjectured). - _A. Author_, Jan 02 2020",
        "a(n) = A999901(n).",
        "a(n) = n!.",
    ];
    catalan("Some \"paths\".", &useless).run("new A999901").expect(2, &["except as a conjecture"]);
    let sandbox =
        catalan("Some \"paths\\\".", &[&useless[..], &["a(n) = (4*n - 2)*a(n-1)/(n+1)."]].concat());
    sandbox.run("new A999901").expect(0, &[]);
    let definition = sandbox.read("sequences/A999901.toml");
    assert!(
        definition
            .contains("# The formula is formula line 5 of the entry, with the first 1 term added"),
        "{definition}"
    );
    assert!(
        definition.contains("\"Conjecture: a(n) = Catalan(n).\", # formula line 1"),
        "{definition}"
    );
    sandbox.run("show A999901").expect(0, &["A999901: Some \"paths\\\".", "4862, 16796"]);
}

#[test]
fn a_recurrence_gets_at_most_100_first_terms() {
    let new = |lag: u32| {
        let line = format!("%F a(n) = a(n-{lag}) + {lag}.");
        let entry = whole_entry(0, &joined(0..300), "Paths.", &[&line]);
        Sandbox::with(&[("data/A999901.seq", &entry)]).run("new A999901")
    };
    new(100).expect(0, &["with the first 100 terms added"]);
    new(101).expect(2, &["neither its name nor a formula"]);
}

#[test]
fn submit_offers_a_formula_unless_the_entry_has_its_rule() {
    let sandbox = catalan("Paths.", &["a(n) = (4*n - 2)*a(n-1)/(n+1).", "a(0) = 1."]);
    sandbox.run("new A999901").expect(0, &["with the first 1 term added"]);
    let run = sandbox.run("submit A999901 --terms 20").expect(0, &[]);
    assert!(run.out.contains("FORMULA\nG.f.") && !run.out.contains("\na(0)"), "{}", run.out);

    let formula = "a(0) = 1; a(n) = Sum_{k=0..n-1} a(k)*a(n-1-k).";
    sandbox.write("sequences/A999901.toml", format!("offset = 0\nformula = '{formula}'"));
    sandbox.run("submit A999901 --terms 20").expect(0, &[&format!("FORMULA\n{formula}")]);
}

#[test]
fn the_bfile_has_a_say_in_the_choice() {
    let entry = whole_entry(
        1,
        "1,2,4,8,16",
        "Regions.",
        &["%F a(n) = 2^(n-1).", "%F a(n) = 1 + C(n,2) + C(n,4)."],
    );
    let sandbox = Sandbox::with(&[("data/A999901.seq", &entry)]);
    sandbox
        .run("new A999901")
        .expect(0, &["warning: formula line 1 and formula line 2 differ past the published terms"]);
    sandbox.run("bfile A999901").expect(1, &["n = 6: ours 32, check 31"]);
    let sandbox = Sandbox::with(&[
        ("data/A999901.seq", &entry),
        ("data/b999901.txt", &bfile(1, [1, 2, 4, 8, 16, 31])),
    ]);
    sandbox.run("new A999901").expect(0, &["formula line 2"]);
}

#[test]
fn a_formula_becomes_a_definition_only_if_it_has_a_meaning() {
    let sandbox = Sandbox::new();
    sandbox.run("new halves --formula n/2").expect(2, &["not an integer"]);
    sandbox.run("new ../up --formula n").expect(2, &["cannot name"]);
    assert!(!sandbox.path("sequences").exists());
    sandbox.run("new pronic --formula 'a(n) = n*(n+1)' --name 'Twice \"T\".'").expect(0, &[]);
    sandbox.run("terms pronic --terms 4").expect(0, &["0, 2, 6, 12"]);
}

#[test]
fn a_reference_below_its_offset_is_an_error() {
    let squares = ("sequences/A999902.toml", "offset = 1\nformula = 'a(n) = n^2'");
    Sandbox::with(&[squares])
        .run("terms --formula A999902(n-1) --offset 1")
        .expect(2, &["A999902(0) is below the offset"]);
}

#[test]
fn a_prime_of_huge_index_is_refused() {
    for index in ["2^63-n", "10^30+n"] {
        for flag in ["", "--no-fast-paths"] {
            Sandbox::new()
                .run(&format!("terms --formula prime({index}) --offset 1 {flag}"))
                .expect(2, &["a(1): primes are counted only up to 10^14"]);
        }
    }
}

#[test]
fn a_doubt_counts_wherever_it_stands() {
    let cases: [&[&str]; 5] = [
        &["Conjectures:", "From _A. Author_, Jan 02 2020: (Start)", "a(n) = Catalan(n).", "(End)"],
        &[
            "From _A. Author_, Jan 02 2020: (Start)",
            "a(n) = Catalan(n).",
            "The above are conjectures. (End)",
        ],
        &["a(n) = Catalan(n).", "This is only a conjecture. - _A. Author_, Jan 02 2020"],
        &["Lower bound: a(n) = Catalan(n)."],
        &["a(n) = Catalan(n). This holds only for n < 50."],
    ];
    for lines in cases {
        catalan("Paths.", lines).run("new A999901").expect(2, &["neither its name nor a formula"]);
    }
    catalan("Paths.", &["a(n) = Catalan(n).", "Conjecture: a(n) = n!."])
        .run("new A999901")
        .expect(0, &[]);
}

#[test]
fn the_formulas_of_an_array_or_a_constant_are_read_as_such() {
    let array = whole_entry(
        1,
        "1,4,2,9,8,3,16,18,12,4",
        "Table read by antidiagonals.",
        &["%K tabl", "%F T(n,k) = n*k^2."],
    );
    let constant =
        whole_entry(1, "1,6,4,4,9,3,4,0,6,6", "A constant.", &["%K cons", "%F Equals Pi^2/6."]);
    for entry in [array, constant] {
        let sandbox = Sandbox::with(&[("data/A999901.seq", &entry)]);
        sandbox.run("diff A999901 --formulas").expect(0, &["agrees on 10 terms"]);
        sandbox.run("new A999901").expect(0, &[]);
    }
}

const DIVISORS_OF_60: [i64; 12] = [1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60];

#[test]
fn full_is_about_the_bfile_too() {
    let link = "%H <a href=\"/A999901/b999901.txt\">Table of n, a(n) for n = 1..12</a>";
    let divisors = |lines: &[&str]| {
        Sandbox::with(&[
            ("data/A999901.seq", &whole_entry(1, "1,2,3,4,5", "Some divisors.", lines)),
            ("sequences/A999901.toml", "formula = 'Numbers k dividing 60.'"),
        ])
    };
    divisors(&["%K fini,full"]).run("diff A999901").expect(1, &["the entry ends the sequence"]);
    divisors(&["%K fini,full", link]).run("bfile A999901").expect(0, &["12 60\n"]);
    for lines in [&["%K fini,full"][..], &["%K fini,full", link]] {
        let sandbox = divisors(lines);
        sandbox.write("data/b999901.txt", bfile(1, DIVISORS_OF_60));
        for command in
            ["diff A999901", "bfile A999901", "submit A999901", "diff data/A999901.seq A999901"]
        {
            sandbox.run(command).expect(0, &[]);
        }
        let longer = "formula = 'Numbers k > 0 such that k divides 60 or k > 60.'";
        sandbox.write("sequences/A999901.toml", longer);
        sandbox.run("diff A999901").expect(1, &["the b-file ends the sequence at n = 12"]);
        std::fs::remove_file(sandbox.path("sequences/A999901.toml")).unwrap();
        sandbox.run("terms --formula A999901(n) --offset 1 --terms 12").expect(0, &["30, 60"]);
    }
}

#[test]
fn a_finite_entry_gets_no_endless_formula() {
    let new = |lines: &[&str]| {
        let entry = whole_entry(1, "1,2,4,8,16,32", "a(n) = 2^(n-1).", lines);
        let sandbox = Sandbox::with(&[("data/A999901.seq", &entry)]);
        (sandbox.run("new A999901"), sandbox)
    };
    for keywords in ["%K fini", "%K fini,full"] {
        new(&[keywords]).0.expect(2, &["the entry is finite"]);
        let (run, sandbox) = new(&[keywords, "%F Numbers k dividing 32."]);
        run.expect(0, &["formula line 1"]);
        sandbox.run("bfile A999901").expect(0, &["ends at a(6)"]);
    }
}

#[test]
fn a_formula_of_ones_own_is_held_against_the_entry() {
    let sandbox = catalan("Paths.", &[]);
    sandbox.run("new A999901 --formula n!").expect(1, &["n = 3", "nothing was written"]);
    sandbox.write("data/b999901.txt", bfile(0, [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 7]));
    sandbox.run("new A999901 --formula Catalan(n)").expect(1, &["n = 10"]);
    assert!(!sandbox.path("sequences").exists());
    catalan("Paths.", &[])
        .run("new A999901 --formula Catalan(n)")
        .expect(0, &["10 terms compared"]);
    let finite = whole_entry(1, "1,2,4,8", "Divisors of 8.", &["%K fini,full"]);
    let sandbox = Sandbox::with(&[("data/A999901.seq", &finite)]);
    sandbox.run("new A999901 --formula 2^(n-1)").expect(1, &["ends the sequence at n = 4"]);
    sandbox.run("new A999901 --formula 'Numbers k dividing 8'").expect(0, &[]);
}

#[test]
fn sequences_that_are_cited_and_missing_are_named() {
    let sandbox = catalan("a(n) = A999903(n) + A000045(n) - A999902(n).", &[]);
    sandbox.run("new A999901").expect(2, &["`seqgen fetch A999902 A999903`"]);
    sandbox.run("diff A999901 --formulas").expect(0, &["name: a(n)", "no definition of A999903"]);
    catalan("Paths.", &["a(n) = A999902(n)."]).run("new A999901").expect(2, &["fetch A999902`"]);
}

#[test]
fn a_name_is_judged_if_it_is_a_statement() {
    let judge = |name: &str| catalan(name, &["a(n) = Catalan(n)."]).run("diff A999901 --formulas");
    judge("Paths: a(n) = C(2n,n)/(n+1).")
        .expect(0, &["name: Paths: a(n) = C(2n,n)/(n+1).\n  agrees"]);
    judge("a(n) = n!.").expect(1, &["name: a(n) = n!.\n  first differs at n = 3"]);
    judge("Paths of some kind.").expect(0, &["1 formula in"]);
}

fn drafted(entry: String) -> (Sandbox, String) {
    let sandbox = Sandbox::with(&[("data/A999901.seq", &entry)]);
    sandbox.run("new A999901").expect(0, &[]);
    let definition = sandbox.read("sequences/A999901.toml");
    (sandbox, definition)
}

#[test]
fn a_draft_may_come_from_the_signature_in_a_link() {
    let link = |signature: &str| {
        format!(
            "%H <a href=\"/index/Rec#order_02\">Index entries for linear recurrences with constant coefficients</a>, signature ({signature})."
        )
    };
    let entry = |terms, signature| whole_entry(1, terms, "Gadgets.", &[&link(signature)]);
    let (sandbox, definition) = drafted(entry("2,3,5,9,17,33", "3, -2"));
    assert!(definition.contains("a(n) = 3*a(n-1) - 2*a(n-2) for n >= 3; a(1) = 2, a(2) = 3."));
    sandbox.run("terms A999901 --at 11").expect(0, &["1025\n"]);
    let (_, definition) = drafted(entry("7,7,7,9,17,33,65,129,257,513,1025", "3,-2"));
    assert!(definition.contains("for n >= 6;"), "{definition}");
    for (terms, signature) in
        [("2,3,5,9,17,34", "3,-2"), ("2,3,5", "3,-2"), ("2,3,5,9", "3,...,-2")]
    {
        Sandbox::with(&[("data/A999901.seq", &entry(terms, signature))])
            .run("new A999901")
            .expect(2, &[]);
    }
}

#[test]
fn a_draft_has_the_choice_that_the_published_terms_make() {
    let array = "%K tabl";
    for (offset, terms, name, lines, wanted) in [
        (1, "3,6,9,12,15", "Numbers k such that 2^k == 1 (mod 7).", &[][..], "Numbers k >= 1 such"),
        (
            1,
            "1,0,0,1,0,1,0,3",
            "a(n) is the least k such that n + k is prime.",
            &[],
            "least k >= 0 such",
        ),
        (
            0,
            "0,10,1,20,11,2",
            "Array read by antidiagonals: A(n,k) = 10*n + k.",
            &[array],
            "by ascending anti",
        ),
        (
            0,
            "0,10,1,20,11,2",
            "Gadgets, read by antidiagonals.",
            &[array, "%F A(n,k) = 10*n + k."],
            "by ascending anti",
        ),
    ] {
        let (_, definition) = drafted(whole_entry(offset, terms, name, lines));
        assert!(
            definition.lines().any(|it| it.starts_with("formula") && it.contains(wanted)),
            "{definition}"
        );
    }
}
