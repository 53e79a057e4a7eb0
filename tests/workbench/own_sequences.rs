//! Aliases in statements, parameters, pasted terms, and the forms of `terms`.

use crate::common::{Sandbox, run, terms};

const POWERS: &str = "id = 'A999901'\naliases = ['power-sums']\noffset = 0\nknown = [0, 1, 5, 14]\n\
                      formula = 'a(n) = Sum_{k=1..n} k^m.'\n[parameters]\nm = 2\n";

fn with_powers() -> Sandbox {
    Sandbox::with(&[("sequences/A999901.toml", POWERS)])
}

#[test]
fn an_alias_stands_wherever_an_a_number_does() {
    let sandbox = with_powers();
    sandbox.write("data/counted.txt", "0 7\n1 8\n2 9\n3 1\n");
    for (statement, wanted) in [
        ("@power-sums(2*n)-1", "-1, 4, 29, 90"),
        ("@Fibonacci(n)-@lucas(n)", "-2, 0, -2, -2"),
        ("First differences of @power-sums.", "1, 4, 9, 16"),
        ("Row sums of @pascal", "1, 2, 4, 8"),
        ("@pascal(n+2, 2)", "1, 3, 6, 10"),
        ("Partial sums of @counted", "7, 15, 24, 25"),
    ] {
        let command = |text: &str| format!("terms --formula '{text}' --offset 0 --terms 4");
        assert_eq!(sandbox.run(&command(statement)).expect(0, &[]).out.trim(), wanted);
        let shown = sandbox.run(&format!("show --formula '{statement}' --offset 0")).out;
        let reading = shown.lines().find_map(|line| line.strip_prefix("read as")).unwrap();
        assert_eq!(sandbox.run(&command(reading)).expect(0, &[]).out.trim(), wanted);
    }
    sandbox
        .run("show --formula @power-sums(n+1) --as pari")
        .expect(0, &["a(n) = powersums_1(n + 1)"]);
    sandbox.run("show --formula @counted(n) --as pari").expect(2, &["@counted: it has only terms"]);
}

#[test]
fn a_bad_alias_is_named() {
    run("terms --formula @fibonaci(n)").expect(2, &["did you mean `fibonacci`"]);
    run("terms --formula 'Partial sums of @lucas-1'").expect(2, &["write @lucas(n) - 1"]);
    run("terms --formula '@ lucas(n)'").expect(2, &["`@` has no meaning"]);
    Sandbox::with(&[("sequences/me.toml", "formula = '@me(n)'")])
        .run("terms me")
        .expect(2, &["cycle"]);
}

#[test]
fn a_parameter_or_a_key_can_be_set() {
    let sandbox = with_powers();
    sandbox.run("terms power-sums --terms 4").expect(0, &["0, 1, 5, 14\n"]);
    sandbox.run("terms power-sums --terms 4 --set m=3").expect(0, &["0, 1, 9, 36\n"]);
    assert_eq!(terms("--formula 'c^2 + 2c*n' --set c=-3 --terms 3"), "9, 3, -3");
    assert_eq!(terms("--formula sigma_k(n) --set k=2 --terms 4"), "1, 5, 10, 21");
    assert_eq!(terms("fibonacci --set signature=2,1 --terms 6"), "0, 1, 2, 5, 12, 29");
    assert_eq!(terms("A054995 --set word=2 --terms 8"), "1, 1, 3, 1, 3, 5, 7, 1");
    assert_eq!(terms("pascal --set layout=diagonals --terms 6"), "1, 1, 1, 1, 1, 2");
    sandbox.run("new gonal --formula '((s-2)*n^2 - (s-4)*n)/2' --set s=5").expect(0, &[]);
    sandbox.run("terms gonal --terms 4").expect(0, &["0, 1, 5, 12\n"]);
    sandbox.run("terms gonal --terms 4 --set s=6").expect(0, &["0, 1, 6, 15\n"]);
}

#[test]
fn a_bad_assignment_is_refused() {
    for (arguments, why) in [
        ("power-sums --set q=1", "the names that can be set are `m`"),
        ("power-sums --set m=x", "--set m=x"),
        ("power-sums --set m", "NAME=VALUE"),
        ("power-sums --set m=1 --set m=2", "twice"),
        ("power-sums --set m=1..3", "only `table` and `plot`"),
        ("five-boom --set word=0", "at least 1"),
        ("1,2,3 --set m=1", "no parameter `m`"),
        ("--formula n^2 --set m=1", "no parameter `m`"),
        ("--formula n^2 --set n=1", "cannot name a parameter"),
        ("--formula 'Sum_{k=1..n} k' --set k=2", "Sum_{2=1..n} 2"),
    ] {
        with_powers().run(&format!("terms {arguments}")).expect(2, &[why]);
    }
    with_powers().run("table power-sums --set m=3..1").expect(2, &["empty"]);
    with_powers().run("table power-sums --set m=1..10^30").expect(2, &["at most 100"]);
    Sandbox::with(&[("f.toml", "formula = 'n'\n[parameters]\noffset = 1")])
        .run("terms f.toml")
        .expect(2, &["move this line above"]);
}

#[test]
fn a_changed_sequence_has_no_witnesses_and_no_files_of_the_other() {
    let sandbox = with_powers();
    sandbox.run("bfile power-sums --terms 9 --set m=2 -o .").expect(0, &["4 checked"]);
    sandbox.run("bfile power-sums --terms 9 --set m=3").expect(0, &["9 terms: 0 checked, 9 new"]);
    sandbox.run("diff power-sums --set m=3").expect(2, &["nothing to compare A999901 (m=3)"]);
    let before = sandbox.read("b999901.txt");
    for place in ["b999901.txt", "b999901.txt --resume", "power-sums.txt", "."] {
        sandbox.run(&format!("bfile power-sums --terms 20 --set m=3 -o {place}")).expect(2, &[]);
    }
    sandbox.run("submit power-sums --terms 20 --set m=3").expect(0, &["k^3", "wrote bxxxxxx.txt"]);
    assert_eq!(sandbox.read("b999901.txt"), before);
    sandbox.run("bfile power-sums --terms 20 --set m=3 --shard 1/1 -o 1.shard").expect(0, &[]);
    sandbox.run("merge 1.shard -o .").expect(2, &["no A-number"]);
}

#[test]
fn a_partial_file_knows_its_parameters() {
    let failing = "formula = 'n + floor(n/m) + 0/(n - 5)'\n[parameters]\nm = 100";
    let sandbox = Sandbox::with(&[("f.toml", failing)]);
    sandbox.run("bfile f.toml -o b.txt").expect(2, &["has 5 terms"]);
    sandbox
        .run("bfile f.toml -o b.txt --terms 5 --resume --set m=99")
        .expect(2, &["another definition"]);
    sandbox.run("bfile f.toml -o b.txt --terms 5 --resume --set m=100").expect(0, &["5 copied"]);
}

#[test]
fn a_range_gives_a_column_or_a_figure_for_each_value() {
    let sandbox = with_powers();
    let table = sandbox.run("table power-sums lucas --set m=1..3 --from 3 --to 3 --format csv");
    assert_eq!(
        table.out.replace('\r', ""),
        "n,A999901 (m=1),A999901 (m=2),A999901 (m=3),A000032\n3,6,14,36,4\n"
    );
    sandbox
        .run("table --formula b^n+c --set b=2..3 --set c=0..1 --at 2 --format csv")
        .expect(0, &["2,4,5,9,10"]);
    sandbox.run("plot power-sums --set m=1..2 --terms 9").expect(0, &["(m=1)\n", "(m=2)\n"]);
    sandbox.run("plot power-sums --set m=1..4 --terms 9 -o p.svg").expect(0, &[]);
    assert_eq!(sandbox.read("p.svg").matches("A999901 (m=").count(), 4);
}

#[test]
fn terms_may_be_pasted() {
    assert_eq!(terms("1,2,5,14,42"), "1, 2, 5, 14, 42");
    assert_eq!(terms("'[1, -2, 5]' --offset 0 --from 1"), "-2, 5");
    assert_eq!(terms("-- -1,2"), "-1, 2");
    run("diff A000108 1,2,5,14,42").expect(0, &["5 terms compared"]);
    run("terms 1,,2").expect(2, &["a term is missing"]);
    Sandbox::with(&[("1,2", "7 8 9")]).run("terms 1,2").expect(0, &["7, 8, 9\n"]);
}

#[test]
fn terms_come_as_residues_and_as_json() {
    assert_eq!(terms("--formula '(-2)^n' --mod 5 --terms 5"), "1, 3, 4, 2, 1");
    assert_eq!(terms("fibonacci --at 100 --mod 10^20"), "54224848179261915075");
    assert_eq!(terms("fibonacci --mod 10").split(", ").count(), 86);
    run("terms fibonacci --mod 0").expect(2, &["at least 1"]);
    assert_eq!(
        terms("fibonacci --from 5 --to 7 --mod 10 --format json"),
        r#"{"sequence":"A000045","offset":0,"from":5,"modulus":"10","terms":["5","8","3"]}"#
    );
    let failed = run("terms --formula 6/(2-n) --offset 0 --format json").expect(2, &[]);
    let json: serde_json::Value = serde_json::from_str(&failed.out).unwrap();
    assert_eq!(json["terms"], serde_json::json!(["3", "6"]));
}
