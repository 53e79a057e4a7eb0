//! Entries with no definition, past their published terms.

use super::joined;
use crate::common::{Sandbox, bfile};

/// Puts an entry of the dummy number A9999xx into `data/`.
fn publish(sandbox: &Sandbox, number: u32, offset: i64, keywords: &str, terms: &str, name: &str) {
    let id = format!("A9999{number:02}");
    let fields =
        [('I', ""), ('S', terms), ('N', name), ('K', keywords), ('O', &format!("{offset},1"))];
    let text = String::from_iter(fields.map(|(tag, text)| format!("%{tag} {id} {text}\n")));
    sandbox.write(&format!("data/{id}.seq"), text);
}

fn with_entry(terms: &str, name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    publish(&sandbox, 1, 1, "nonn", terms, name);
    sandbox
}

#[test]
fn the_name_is_read_only_past_the_published_terms() {
    let sandbox = with_entry("2,5,10,17", "a(n) = n^2 + 1.");
    let within = sandbox.run("terms A999901").expect(0, &["2, 5, 10, 17\n"]);
    assert!(!within.err.contains("name"), "{}", within.err);
    let note = "past a(4), A999901 is computed from its name";
    sandbox.run("terms A999901 --terms 6").expect(0, &["2, 5, 10, 17, 26, 37\n", note]);
    sandbox.run("terms A999901 --at 10^6").expect(0, &["1000000000001\n"]);
    sandbox.run("terms A999901 --max-value 60").expect(0, &["37, 50\n"]);
    sandbox
        .run("terms --formula A999901(n^4) --offset 1 --terms 7")
        .expect(0, &["1679617, 5764802\n", note]);
    sandbox.run("table A999901 fibonacci --to 5 --format csv").expect(0, &["5,26,5"]);
    sandbox.run("show --formula 2*A999901(n) --as pari").expect(0, &["A999901(n) = n^2 + 1"]);
}

#[test]
fn terms_from_a_name_are_new_and_check_nothing() {
    let sandbox = with_entry("2,5,10,17", "a(n) = n^2 + 1.");
    sandbox
        .run("bfile A999901 --terms 10")
        .expect(0, &["10 terms: 4 checked against A999901.seq, 6 new"]);
    sandbox.run("bfile A999901 --from 7 --to 9").expect(0, &["3 terms: 0 checked, 3 new"]);
    sandbox.run("bfile A999901").expect(0, &["4 terms: 0 checked, 4 copied unchecked"]);
    sandbox
        .run("diff A999901 --formula n^2+1 --offset 1 --terms 99")
        .expect(0, &["4 terms compared"]);
}

#[test]
fn a_name_that_will_not_do_is_an_error_after_the_published_terms() {
    for (keywords, name, why) in [
        ("nonn", "Number of gadgets on n widgets.", "its name cannot be read"),
        (
            "nonn",
            "a(n) = n^2 + 1 + floor(n/4).",
            "disagrees with them at a(4): it gives `18`, not `17`",
        ),
        ("nonn", "a(n) = n^2 + 1 + 0/(n - 3).", "its name does not give them all"),
        ("nonn", "Conjecture: a(n) = n^2 + 1.", "its name is a conjecture"),
        ("nonn,fini", "a(n) = n^2 + 1.", "the entry is finite"),
        ("dead", "a(n) = n^2 + 1.", "dead"),
        ("nonn", "a(n) = A999950(n) + 1.", "`seqgen fetch A999901 --cited`"),
    ] {
        let sandbox = Sandbox::new();
        publish(&sandbox, 1, 1, keywords, "2,5,10,17", name);
        sandbox.run("terms A999901 --terms 5").expect(2, &["2, 5, 10, 17\n", "end at a(4)", why]);
        sandbox.run("table A999901 fibonacci --to 5 --format csv").expect(0, &["5,,5"]);
    }
}

#[test]
fn the_name_has_to_give_the_whole_bfile() {
    let sandbox = with_entry("2,5,10,17", "a(n) = n^2 + 1.");
    sandbox.write("data/b999901.txt", bfile(1, [2, 5, 10, 17, 26, 38]));
    sandbox.run("terms A999901 --terms 7").expect(2, &["disagrees with them at a(6)"]);
}

#[test]
fn names_may_cite_names_but_not_in_a_cycle() {
    let sandbox = with_entry("1,4,9,16", "Partial sums of A999902.");
    publish(&sandbox, 2, 1, "nonn", "1,3,5", "Numbers k such that k is odd.");
    sandbox.run("terms A999901 --at 3000").expect(0, &["9000000\n", "A999902 is computed"]);
    publish(&sandbox, 2, 1, "nonn", "1,3,5,7", "a(n) = A999901(n) - (n-1)^2.");
    sandbox.run("terms A999901 --terms 5").expect(2, &["cycle: A999901 -> A999902 -> A999901"]);
    sandbox.write("sequences/A999902.toml", "offset = 1\nformula = 'A999901(n) - (n-1)^2'");
    sandbox.run("terms A999902 --terms 5").expect(2, &["cycle"]);
}

#[test]
fn a_chain_of_names_is_bounded() {
    let sandbox = Sandbox::new();
    for number in 1..=30 {
        let next = format!("A9999{:02}", number + 1);
        publish(&sandbox, number, 1, "nonn", "1,2,3", &format!("a(n) = {next}(n)."));
    }
    publish(&sandbox, 31, 1, "nonn", "1,2,3", "a(n) = n.");
    sandbox.run("terms A999915 --terms 5").expect(0, &["1, 2, 3, 4, 5\n"]);
    sandbox.run("terms A999901 --terms 5").expect(2, &["at most 20 deep"]);
}

#[test]
fn published_terms_settle_what_the_name_leaves_open() {
    with_entry("3,6,9,12", "Numbers k such that 2^k == 1 (mod 7).")
        .run("terms A999901 --terms 6")
        .expect(0, &["12, 15, 18\n", "Numbers k >= 1 such that"]);
    let sandbox = Sandbox::new();
    let name = "Array read by antidiagonals: A(n,k) = 10*n + k.";
    publish(&sandbox, 1, 0, "nonn,tabl", "0,10,1,20,11,2", name);
    sandbox.run("terms A999901 --terms 10").expect(0, &["2, 30, 21, 12, 3\n", "by ascending"]);
}

#[test]
fn a_cited_triangle_keeps_its_rows() {
    let sandbox = Sandbox::new();
    let name = "Triangle read by rows: T(n,k) = n + k, 0 <= k <= n.";
    publish(&sandbox, 1, 0, "nonn,tabl", "0,1,2,2,3,4", name);
    let sums = joined((0..60).map(|n| 3 * n * (n + 1) / 2)).replace(',', ", ");
    sandbox.run("terms --formula 'Row sums of A999901' --terms 60").expect(0, &[&sums]);
    sandbox.run("terms --formula A999901(n,2) --at 5000").expect(0, &["5002\n"]);
}

#[test]
fn a_slow_name_obeys_the_time_limit() {
    with_entry("1,2,3", "a(n) is the least k such that k^2 = 2*(k + n)^2.")
        .run("terms A999901 --terms 4 --time-limit 0.3s")
        .expect(3, &["1, 2, 3\n"]);
}

/// Its run fails at n = 7, and so leaves a partial file.
const FAILING_LATE: &str = "--formula 'A999901(n) + 0/(n - 7)' --offset 1 -o b.txt";

#[test]
fn a_run_does_not_go_on_under_another_name() {
    let sandbox = with_entry("1,2,3", "a(n) = n.");
    sandbox.run(&format!("bfile {FAILING_LATE} --terms 9")).expect(2, &["has 6 terms"]);
    assert!(sandbox.read("b.txt.partial").contains("\n# name: A999901 "));
    publish(&sandbox, 1, 1, "nonn", "1,2,3", "a(n) = n + floor(n/200).");
    let resume = format!("bfile {FAILING_LATE} --terms 6 --resume");
    sandbox.run(&resume).expect(2, &["rest on the name of A999901"]);
    publish(&sandbox, 1, 1, "nonn", "1,2,3", "a(n) = n.");
    sandbox.run(&resume).expect(0, &["6 copied"]);
}

#[test]
fn a_run_on_published_terms_alone_goes_on_once_the_name_can_be_read() {
    let sandbox = with_entry("1,2,3", "Something else.");
    sandbox.run(&format!("bfile {FAILING_LATE} --terms 6")).expect(2, &["has 3 terms"]);
    publish(&sandbox, 1, 1, "nonn", "1,2,3", "a(n) = n.");
    sandbox.run(&format!("bfile {FAILING_LATE} --terms 6 --resume")).expect(0, &["3 copied"]);
    assert_eq!(sandbox.read("b.txt"), bfile(1, 1..=6));
}

#[test]
fn shards_of_different_names_are_not_merged() {
    let sandbox = with_entry("1,2,3", "a(n) = n.");
    let shard = |number: u32| {
        let arguments = format!("--terms 500 --shard {number}/2 -o {number}.shard");
        sandbox.run(&format!("bfile --formula A999901(n) --offset 1 {arguments}")).expect(0, &[]);
    };
    (1..=2).for_each(shard);
    sandbox.run("merge 1.shard 2.shard").expect(0, &["500 500\n"]);
    publish(&sandbox, 1, 1, "nonn", "1,2,3", "a(n) = n + floor(n/200).");
    shard(2);
    sandbox.run("merge 1.shard 2.shard").expect(2, &["rests on another name of A999901"]);
}

#[test]
fn the_rows_of_a_table_come_from_its_name_or_from_its_terms() {
    let sandbox = Sandbox::new();
    let trinomials = "1,1,1,1,1,2,3,2,1,1,3,6,7,6,3,1,1,4,10,16,19,16,10,4,1";
    publish(&sandbox, 1, 0, "tabf", trinomials, "Trinomial coefficients.");
    let name = "Irregular triangle: T(n,k) = n + k, 0 <= k <= 3*n.";
    publish(&sandbox, 2, 0, "tabf", "0,1,2,3,4,2,3,4,5,6,7,8", name);
    publish(&sandbox, 3, 0, "nonn", "1,2,3,4,5,6,7,8,9,10", "A triangle of gadgets.");
    publish(&sandbox, 4, 0, "tabf", "1,2,3,4,5,6,7,8,9,10", "A triangle of gadgets.");
    publish(&sandbox, 5, 0, "nonn", "1,2,3,4,5,6,7,8,9,10", "Number of gadgets.");
    let diagonal = |id| sandbox.run(&format!("terms --formula {id}(n,n) --offset 0 --terms 4"));
    diagonal("A999901").expect(0, &["1, 1, 3, 7\n"]);
    diagonal("A999902").expect(0, &["0, 2, 4, 6\n", "has the rows that its name gives"]);
    diagonal("A999903").expect(0, &["1, 3, 6, 10\n", "lacks the keyword `tabl`"]);
    // So many that rows of 1, 3, 5, ... terms have the same edge.
    let shallow = "1,1,1,1,1,2,1,3,1,1,4,3,1,5,6,1,1,6,10,4,1,7,15,10,1,1,8,21,20,5,1,9,28,35,15,1,\
        1,10,36,56,35,6,1,11,45,84,70,21,1";
    publish(&sandbox, 6, 0, "tabf", shallow, "Shallow diagonals of Pascal's triangle.");
    sandbox
        .run("terms --formula A999906(n+4,2) --offset 0 --terms 4")
        .expect(0, &["1, 3, 6, 10\n"]);
    for id in ["A999904", "A999905"] {
        diagonal(id).expect(2, &["takes at most 1 argument"]);
    }
}
