use super::{joined, whole_entry};
use crate::common::{Run, Sandbox, bfile, run};

const LINK: &str = "%H _A. Author_, <a href=\"/A999901/b999901.txt\">Table of n, a(n) for n = 1..20</a> (first 9 terms from B. Author)";

fn multiples(lines: &[&str]) -> Sandbox {
    let entry = whole_entry(1, "3,6,9,12,15", "Multiples of 3.", lines);
    Sandbox::with(&[
        ("data/A999901.seq", &entry),
        ("sequences/A999901.toml", "offset = 1\nformula = 'a(n) = 3*n'"),
    ])
}

fn field(run: &Run, heading: &str) -> Option<String> {
    run.out
        .split("\n\n")
        .find_map(|field| field.strip_prefix(&format!("{heading}\n")))
        .map(|text| text.trim_end().into())
}

#[test]
fn a_new_sequence_gets_every_field() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("submit --formula 'a(n) = 7^n' --offset 0 --name 'Powers of 7' -o out");
    let run = run.expect(
        0,
        &[
            "a(1184) has more than 1000 digits",
            ">Table of n, a(n) for n = 0..1183</a>\n",
            "#order_01\">",
            "signature (7).",
        ],
    );
    let fields = ["NAME", "OFFSET", "FORMULA", "PROG", "KEYWORD", "EXTENSIONS"]
        .map(|heading| field(&run, heading).unwrap_or_default());
    let formulas = "a(n) = 7^n.\na(n) = 7*a(n-1) for n >= 1; a(0) = 1.\nG.f.: 1/(1 - 7*x).";
    assert_eq!(fields, ["Powers of 7.", "0,2", formulas, "(PARI)\na(n) = 7^n;", "nonn,easy", ""]);
    sandbox.run("lint out/bxxxxxx.txt").expect(0, &["1184 terms, no errors"]);
    sandbox.run("submit --formula 7^n --offset 0 --terms 2000").expect(0, &["0..1183"]);
    sandbox
        .run("submit --formula 7^n --offset 0 --terms 2000 --max-digits 2000")
        .expect(0, &["0..1999", "warning: a(1184)"]);
}

#[test]
fn data_fills_its_field_and_the_offset_finds_the_first_large_term() {
    let counting = run("submit --formula 'a(n) = n' --offset 1 --terms 100")
        .expect(0, &["duplicate of A000027"]);
    assert_eq!(field(&counting, "DATA").unwrap().split(", ").count(), 67);
    let signs = run("submit --formula '(-1)^n' --offset 0").expect(0, &[]);
    assert_eq!(
        [field(&signs, "OFFSET").unwrap(), field(&signs, "KEYWORD").unwrap()],
        ["0,1", "sign,easy"]
    );
}

#[test]
fn a_finite_sequence_is_called_complete_and_a_file_never_is() {
    run("submit --formula 'Numbers k dividing 60' --offset 1 --terms 1000")
        .expect(0, &["n = 1..12</a> (complete sequence)", "nonn,fini,full"]);
    let piped = Sandbox::new()
        .pipe("5\n8\n13\n77\n", "submit - --offset 0 --terms 9")
        .expect(0, &["n = 0..3</a>\n", "needs a name"]);
    assert!(!piped.out.contains("fini"));
    Sandbox::new().pipe("5, 8, 13", "submit -").expect(2, &["no fewer than 4"]);
}

#[test]
fn an_existing_entry_gets_only_what_changes() {
    let sandbox = multiples(&[
        "%F a(n) = 3n.",
        "%F a(n) = a(n-1) + 3.",
        "%F G.f.: 3x/(1-x)^2.",
        "%o (PARI) a(n)=3*n",
        "%K nonn,easy",
    ]);
    let run = sandbox.run("submit A999901 --terms 50 --author 'C. <Author>'");
    let run = run.expect(
        0,
        &[
            "50 computed: 5 checked, 45 new",
            "C. &lt;Author&gt;, <a href=\"/A999901/b999901.txt\">",
            "a(6)-a(50)",
            "(2,-1)",
        ],
    );
    assert_eq!(
        ["NAME", "OFFSET", "FORMULA", "PROG", "KEYWORD"].map(|heading| field(&run, heading)),
        [const { None }; 5]
    );
    assert_eq!(sandbox.read("b999901.txt"), bfile(1, (1..=50).map(|n| 3 * n)));
}

#[test]
fn an_earlier_bfile_is_credited_compared_and_never_shortened() {
    let sandbox = multiples(&[LINK]);
    let credit = "</a> (first 20 terms from A. Author) (first 9 terms from B. Author)\n";
    sandbox
        .run("submit A999901 --terms 50 -o a")
        .expect(0, &[credit, "has a b-file that could not be compared"]);
    sandbox.run("submit A999901 --terms 19 -o b").expect(0, &["no b-file was written"]);
    sandbox.write("data/b999901.txt", bfile(1, (1..=20).map(|n| 3 * n)));
    let compared =
        sandbox.run("submit A999901 --terms 50 -o a").expect(0, &[credit, "20 checked, 30 new"]);
    assert!(!compared.err.contains("could not be compared"));
    sandbox.write("data/b999901.txt", bfile(1, (1..=20).map(|n| 3 * n + n / 17)));
    let refused =
        sandbox.run("submit A999901 --terms 50 -o b").expect(1, &["n = 17: ours 51, b-file 52"]);
    assert!(refused.out.is_empty() && !sandbox.path("b").exists());
}

#[test]
fn a_synthesized_bfile_credits_nobody() {
    let sandbox = multiples(&[]);
    sandbox.write(
        "data/b999901.txt",
        "# A999901 (b-file synthesized from sequence entry)\n1 3\n2 6\n3 9\n4 12\n5 15\n",
    );
    assert!(
        !sandbox
            .run("submit A999901 --terms 50")
            .expect(0, &["1..50</a>\n", "5 checked"])
            .err
            .contains("warning")
    );
}

#[test]
fn a_negative_term_overturns_nonn() {
    let sandbox = Sandbox::with(&[(
        "fall.toml",
        "offset = 0\nkeywords = ['nonn', 'easy']\nformula = 'a(n) = 300 - n'",
    )]);
    sandbox
        .run("submit fall.toml --terms 1000")
        .expect(0, &["first negative term is at n = 301", "KEYWORD\nsign,easy\n"]);
}

#[test]
fn tables_are_written_in_whole_rows() {
    let phrases = [
        "Rows n = 1..4 of triangle, flattened",
        "Triangle begins:\n  1;\n  2, 4;\n  3, 6,  9;\n",
        "nonn,tabl",
        "10 computed",
    ];
    run("submit --formula 'T(n,k) = n*k, 1 <= k <= n' --offset 1 --terms 14").expect(0, &phrases);
    run("submit --formula 'Array read by antidiagonals: A(n,k) = n*k^2' --offset 1 --rows 60")
        .expect(0, &["Antidiagonals n = 1..60, flattened", "  2,  8, 18,"]);
    Sandbox::new()
        .pipe("1,1,1,1,3,1,1", "submit - --offset 0 --shape triangle")
        .expect(0, &["Rows n = 0..2 of", "tabl"]);
}

#[test]
fn what_the_terms_rest_on_is_said_or_refused() {
    run("submit --formula 'a(n) = nextprime(10^(20+n))' --terms 4").expect(0, &["probable primes"]);
    multiples(&[])
        .run("submit --formula 'Conjecture: a(n) = 3*n' --offset 1 --id A999901")
        .expect(2, &["rest on a conjecture"]);
    multiples(&[])
        .run("submit --formula 'a(n) = 3*n' --offset 2 --id A999901")
        .expect(1, &["terms before a(2)"]);
}

#[test]
fn a_new_offset_changes_the_link_and_the_program() {
    let sandbox = multiples(&[]);
    let phrases = ["OFFSET\n0,1", "n = 0..49", "(n + 1);", "Offset changed to 0", "5 checked"];
    sandbox.run("submit A999901 --terms 50 --renumber 0").expect(0, &phrases);
    assert!(sandbox.read("b999901.txt").starts_with("0 3\n1 6\n"));
}

#[test]
fn a_reserved_number_is_a_new_sequence() {
    let sandbox = Sandbox::with(&[(
        "data/A999901.seq",
        "%I A999901\n%S A999901\n%N A999901 allocated\n%K A999901 allocated\n",
    )]);
    sandbox
        .run("submit --formula n^5+n --id A999901 --terms 9")
        .expect(0, &["NAME\n", "/A999901/b999901.txt"]);
}

/// The signatures are the characteristic polynomials, multiplied out.
#[test]
fn the_recurrence_link_is_given_only_where_it_is_proved() {
    let cases = [
        ("a(n) = 3^n + n", Some("5,-7,3")),
        ("a(n) = floor(n^2/4)", Some("2,0,-2,1")),
        ("a(n) = binomial(n+2, 3)", Some("4,-6,4,-1")),
        ("a(n) = Fibonacci(n)^2", Some("2,2,-1")),
        ("a(n) = n/2 if n is even, otherwise 3*n + 1", Some("0,2,0,-1")),
        ("a(2n) = n; a(2n+1) = 1", Some("0,2,0,-1")),
        ("a(0) = 5; a(n) = 2*a(n-1) + 1", Some("3,-2")),
        ("a(n) = n if n < 50; a(n) = 2^n if n >= 50", Some("2")),
        ("G.f.: (1 + x^9)/((1 - x)*(1 + x))", Some("1")),
        ("a(n) = floor(n/5000)", None),
        ("a(n) = min(n, 500)", Some("1")),
        ("a(n) = floor(n*(1 + 1/10^9))", None),
        ("a(0) = 1; a(n) = n*a(n-1)", None),
    ];
    for (formula, signature) in cases {
        let run =
            run(&format!("submit --formula '{formula}' --offset 0 --terms 40")).expect(0, &[]);
        assert_eq!(
            run.out.split_once("signature (").map(|(_, rest)| rest.split(')').next().unwrap()),
            signature,
            "{formula}"
        );
    }
}

#[test]
fn a_link_is_read_for_no_more_than_it_says() {
    for (title, phrase) in [
        ("Table of n, a(n) for n = 1..10,000", "has 10000 terms already"),
        ("Table of n, a(n) for n = 1..10^5", "has 100000 terms already"),
        ("Table of n, a(n) for n=1...55 (first 10 rows)", "(first 55 terms from A. Author)"),
        ("The first thousand terms", "does not say how long"),
    ] {
        let sandbox =
            multiples(&[&format!("%H A. Author, <a href=\"/A999901/b999901.txt\">{title}</a>")]);
        sandbox.run("submit A999901 --terms 200").expect(0, &[phrase]);
    }
}

#[test]
fn a_file_in_the_way_is_kept_and_the_entry_gives_the_offset() {
    let sandbox = multiples(&[]);
    sandbox.write("b999901.txt", "# a week of work\n1 3\n");
    sandbox
        .run("submit --formula 3*n --id A999901 --terms 9")
        .expect(0, &["n = 1..9", "b999901.txt.old1"]);
    assert_eq!(sandbox.read("b999901.txt.old1"), "# a week of work\n1 3\n");
}

#[test]
fn a_check_is_compared_on_the_whole_bfile() {
    let sandbox =
        Sandbox::with(&[("w.toml", "formula = 'n^2 + 17'\nchecks = ['n^2 + 17 + floor(n/150)']")]);
    sandbox.run("submit w.toml --terms 1000").expect(1, &["n = 150"]);
}

#[test]
fn full_counts_the_bfile_too() {
    let run = run("submit --formula 'Numbers k such that k divides 720720.'").expect(0, &[]);
    assert_eq!(field(&run, "KEYWORD").unwrap(), "nonn,fini,full");
    assert!(!run.err.contains("related"), "{}", run.err);
}

#[test]
fn extensions_credit_only_the_terms_that_data_gains() {
    let extensions = |published: i64, arguments: &str| {
        let entry = whole_entry(1, &joined(1..=published), "Counting.", &[LINK]);
        let run = Sandbox::with(&[("data/A999901.seq", &entry)])
            .run(&format!("submit --formula n --id A999901 --author N {arguments}"));
        let line = field(&run.expect(0, &["Table of n"]), "EXTENSIONS");
        line.map(|line| line.split(" _N_, ").next().unwrap().to_owned())
    };
    // DATA holds 1, 2, ..., 67.
    assert_eq!(extensions(67, "--terms 500"), None);
    assert_eq!(extensions(66, "--terms 500").unwrap(), "a(67) from");
    assert_eq!(extensions(23, "--terms 34").unwrap(), "a(24)-a(34) from");
}

#[test]
fn the_longer_of_link_and_bfile_stands() {
    for (linked, at_hand) in [(100, 1000), (1000, 100)] {
        let sandbox = multiples(&[&LINK.replace("1..20", &format!("1..{linked}"))]);
        sandbox.write("data/b999901.txt", bfile(1, (1..=at_hand).map(|n| 3 * n)));
        let run = sandbox.run("submit A999901 --terms 500").expect(0, &["has 1000 terms already"]);
        assert!(["Table of n", "DATA", "EXTENSIONS"].iter().all(|it| !run.out.contains(it)));
        assert!(!sandbox.path("b999901.txt").exists());
        sandbox.run("submit A999901 --terms 1001").expect(0, &["(first 1000 terms from A."]);
    }
}

#[test]
fn a_dead_or_recycled_entry_is_no_witness_and_takes_no_submission() {
    let dead = whole_entry(1, "3,6,9,13", "Erroneous version of A008585.", &["%K dead"]);
    let recycled = "%I A999901\n%S A999901\n%N A999901 recycled\n%K A999901 recycled\n";
    for (entry, word) in [(&*dead, "is dead"), (recycled, "is recycled")] {
        let sandbox = multiples(&[]);
        sandbox.write("data/A999901.seq", entry);
        sandbox.write("data/b999901.txt", bfile(1, [3, 6, 9, 13]));
        sandbox.run("submit A999901").expect(2, &[word, "nothing can be submitted"]);
        sandbox.run("bfile A999901 --terms 5").expect(0, &[word, "4 12\n"]);
        sandbox.run("diff A999901").expect(2, &[word, "nothing to compare"]);
        assert!(sandbox.run("terms data/A999901.seq").err.contains(word));
        assert!(!sandbox.path("b999901.txt").exists());
    }
    Sandbox::with(&[("data/A999901.seq", &dead)]).run("new A999901").expect(2, &["is dead"]);
}

/// The search for a square that is twice a square never ends.
#[test]
fn a_time_limit_leaves_a_submission_of_the_terms_so_far() {
    let stuck = "f(n) = the least k > 0 such that k^2 = 2*(k - n)^2";
    let submit = |formula: &str| {
        let sandbox = Sandbox::new();
        let run = sandbox.run(&format!(
            "submit --formula '{formula}, where {stuck}' --offset 1 --name N --time-limit 4s"
        ));
        (run.expect(3, &["stopped by --time-limit"]), sandbox)
    };
    let (run, sandbox) =
        submit("Triangle read by rows, 1 <= k <= n: T(n,k) = f(n) if n*k = 12, otherwise n*k");
    run.expect(3, &["Rows n = 1..3 of", "DATA\n1, 2, 4, 3, 6, 9\n"]);
    assert_eq!(sandbox.read("bxxxxxx.txt"), bfile(1, [1, 2, 4, 3, 6, 9]));
    let (run, sandbox) = submit("a(n) = f(n) if n = 3, otherwise n");
    run.expect(3, &["no fewer than 4"]);
    assert!(!sandbox.path("bxxxxxx.txt").exists());
    Sandbox::new().run("submit --formula n^3 --time-limit 1h").expect(0, &["0..10000"]);
}

#[test]
fn the_usual_bfile_ends_at_10000_from_offset_0_or_1() {
    run("submit --formula n^3 --offset 0").expect(0, &["n = 0..10000<"]);
    run("submit --formula n^3 --offset 1").expect(0, &["n = 1..10000<"]);
    assert_eq!(run("bfile --formula n^3 --offset 0").out.lines().count(), 10_000);
}

#[test]
fn an_example_numbers_rows_if_some_are_empty_and_shows_a_constant() {
    let example = |arguments: &str| {
        field(&run(&format!("submit --formula {arguments}")).expect(0, &[]), "EXAMPLE").unwrap()
    };
    let rows = example("'T(n,k) = n*k, 3 <= k <= n/2' --offset 1 --terms 4");
    assert_eq!(rows, "Triangle begins:\n  n  k=3  k=4\n  6   18\n  7   21\n  8   24   32\n  ...");
    for (constant, line) in [
        ("Pi", "3.1415926..."),
        ("100*Pi", "314.15926..."),
        ("1/7", "0.14285714..."),
        ("1/700", "0.0014285714..."),
    ] {
        assert_eq!(example(&format!("'Decimal expansion of {constant}' --terms 8")), line);
    }
    Sandbox::new()
        .pipe("1,0,4,5,2,4", "submit - --offset 1 --shape digits")
        .expect(0, &["EXAMPLE\n1.04524...\n"]);
}

#[test]
fn a_statement_is_the_name_only_if_it_reads_like_one() {
    for (formula, is_name) in [
        ("a(n) = Sum_{d|n} d^5.", true),
        ("a(0) = 3; a(n) = 5*a(n-1) + n.", true),
        ("Numbers k such that k^2 + 1 is prime.", true),
        ("Expansion of 1/(1 - 3*x - x^2).", true),
        ("a(n) = f(n) + f(2*n), where f(k) = k^3 + 1.", false),
        ("a(n) = Sum_{d in divisors(n)} d^5.", false),
        ("a(n) = Sum_{k in 1..n} k^5.", false),
        ("a(n) = length(digits(7^n)).", false),
    ] {
        let run = run(&format!("submit --formula '{formula}' --terms 9")).expect(0, &[]);
        assert_eq!(field(&run, "NAME").as_deref(), is_name.then_some(formula));
        assert_eq!(run.err.contains("give one with --name"), !is_name, "{formula}");
    }
}

#[test]
fn the_second_offset_is_in_doubt_until_a_term_is_above_1() {
    let note = "no term above 1";
    run("submit --formula floor(n/200) --offset 0 --terms 300").expect(0, &[note, "OFFSET\n0,1\n"]);
    let later = run("submit --formula floor(n/200) --offset 0 --terms 500");
    assert!(!later.expect(0, &["OFFSET\n0,401\n"]).err.contains(note));
    let entry = whole_entry(0, "0,0,0,0", "Steps.", &[]).replace(" 0,1\n", " 0,401\n");
    let run = Sandbox::with(&[("data/A999901.seq", &entry)])
        .run("submit --formula floor(n/200) --id A999901 --terms 300");
    assert_eq!(field(&run.expect(0, &[]), "OFFSET"), None);
}

#[test]
fn the_statement_shows_base_walk_and_easy() {
    for (formula, keywords) in [
        ("a(n) = Sum_{d|n} d^2*phi(n/d)", "nonn,easy"),
        ("Expansion of Product_{k>=1} (1 + x^k)^k", "nonn,easy"),
        ("a(n) = sigma(2^n - 1)", "nonn"),
        ("a(n) is the least k > 0 such that k*n + 1 is prime.", "nonn"),
        ("Sum of digits of n^2", "nonn,base,easy"),
        ("Palindromic primes", "nonn,base"),
        ("Numbers k such that k^2 is odious", "nonn,base"),
        ("a(n) = Sum_{p in standardcomposition(n)} p^2", "nonn"),
        ("Number of walks of length n on the square lattice", "nonn,walk"),
        ("Number of Dyck paths of semilength n", "nonn"),
    ] {
        let run = run(&format!("submit --formula '{formula}' --offset 1 --terms 6"));
        assert_eq!(field(&run.expect(0, &[]), "KEYWORD").unwrap(), keywords, "{formula}");
    }
    let run = multiples(&["%K nonn,hard"]).run("submit A999901 --terms 9").expect(0, &[]);
    assert_eq!(field(&run, "KEYWORD"), None);
}

#[test]
fn the_sections_of_a_table_only_appear_to_be_entries() {
    let crossrefs = |sandbox: Sandbox, arguments: &str| {
        let run = sandbox.run(&format!("submit {arguments} --rows 30"));
        field(&run.expect(0, &["which is no proof"]), "CROSSREFS").unwrap()
    };
    let pascal = "--formula 'T(n,k) = binomial(n,k), 0 <= k <= n' --offset 0";
    assert_eq!(
        crossrefs(Sandbox::new(), pascal),
        "Columns k=1..2 appear to be A000027, A000217.\n\
         First subdiagonal appears to be A000027.\nRow sums appear to be A000079."
    );
    let entry = whole_entry(0, "1,1,1,1,2,1", "Pascal.", &["%Y Cf. A000027, A000079."]);
    let known = Sandbox::with(&[("data/A999901.seq", &entry)]);
    let lines = crossrefs(known, &format!("{pascal} --id A999901"));
    assert_eq!(lines, "Column k=2 appears to be A000217.");
    for order in ["ascending", "descending"] {
        let array = format!("--formula 'Array read by {order} antidiagonals: A(n,k) = n^k'");
        assert_eq!(
            crossrefs(Sandbox::new(), &format!("{array} --offset 1")),
            "Columns k=1..2 appear to be A000027, A000290.\nRow n=2 appears to be A000079."
        );
    }
}

#[test]
fn what_a_statement_cites_is_stated_outright() {
    for (formula, lines) in [
        ("Column 3 of A008277", "Column k=3 of A008277."),
        ("Row 7 of A003991", "Row n=7 of A003991."),
        ("Main diagonal of A003991", "Main diagonal of A003991."),
        ("Row sums of A008275", "Row sums of A008275."),
        ("a(n) = A008277(2*n, 2) + A000045(n)", "Cf. A000045, A008277."),
    ] {
        let run = run(&format!("submit --formula '{formula}' --terms 9")).expect(0, &[]);
        assert_eq!(field(&run, "CROSSREFS").unwrap(), lines);
    }
}

/// These terms take several pages of the spool.
#[test]
fn a_long_submission_is_checked_and_written_whole() {
    let terms = || (1..=400).flat_map(|n| (1..=n).map(move |k| 70_000 - n * k));
    let formula = "formula = 'T(n,k) = 70000 - n*k, 1 <= k <= n'";
    let sandbox = Sandbox::with(&[
        ("long.toml", &format!("id = 'A999901'\noffset = 1\nkeywords = ['nonn']\n{formula}")),
        ("data/b999901.txt", &bfile(1, terms().take(50_000))),
        ("b999901.txt", &bfile(1, terms().take(60_000))),
    ]);
    let negative =
        format!("negative term is at n = {}", terms().position(|it| it < 0).unwrap() + 1);
    let phrases = ["80200 computed: 50000 checked", "Rows n = 1..400 of", &negative];
    sandbox.run("submit long.toml --terms 80500").expect(0, &phrases);
    assert!(sandbox.read("b999901.txt") == bfile(1, terms()));
    assert!(!sandbox.path("b999901.txt.old1").exists());
    sandbox.run("submit long.toml --rows 399").expect(0, &["b999901.txt.old1"]);
}
