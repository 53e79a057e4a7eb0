//! `prove`, and the proofs that `diff`, `guess` and `submit` make. The true claims are classical
//! identities; the index at which a false one fails follows from how it was made.

use crate::common::{Run, Sandbox, entry, run};

fn prove(definition: &str, claim: &str) -> Run {
    let flags = ["--formula", definition, "--claim", claim];
    Run::of(Sandbox::new().command("prove --offset 0").args(flags), "")
}

#[test]
fn identities_of_every_kind_are_proved() {
    let apery = "n^3*a(n) = (34*n^3 - 51*n^2 + 27*n - 5)*a(n-1) - (n-1)^3*a(n-2)";
    let fibonacci = "a(0) = 0, a(1) = 1, a(n) = a(n-1) + a(n-2)";
    for (definition, claim, from) in [
        ("a(n) = Sum_{k=0..n} (binomial(n,k)*binomial(n+k,k))^2", apery, 2),
        ("a(n) = Sum_{k=0..n} binomial(n,k)^2", "a(n) = binomial(2*n,n) = (2*n)!/n!^2", 0),
        ("a(n) = Sum_{k=0..n} binomial(n-k,k)", "a(n) = A000045(n+1)", 0),
        ("a(n) = Sum_{k=0..n} k^3", "a(n) = binomial(n+1,2)^2", 0),
        ("a(n) = Product_{k=1..n} (2*k - 1)", "E.g.f.: 1/sqrt(1-2*x)", 0),
        ("a(n) = Catalan(n)", "G.f. satisfies A(x) = 1 + x*A(x)^2", 0),
        ("a(n) = [x^n] (1 + x + x^2)^n", "G.f.: 1/sqrt(1-2*x-3*x^2)", 0),
        ("E.g.f.: exp(-x)/(1-x)", "a(n) = (n-1)*(a(n-1) + a(n-2)) for n > 1", 2),
        ("G.f.: 1/((1-x)*(1-x^2)*(1-x^3))", "a(n) = round((n+3)^2/12)", 0),
        ("a(n) = n/2 if n is even, otherwise 3*n + 1", "a(n) = (7*n + 2 - (-1)^n*(5*n + 2))/4", 0),
        ("a(n) = n mod 3", "a(3*n+1) = 1", 1),
        ("a(n) = (-1)^(n*(n+1)/2)", "a(n+2) + a(n) = 0", 0),
        ("a(n) = 0^n + n", "a(0) = 1, a(n) = n for n > 0", 0),
        (fibonacci, "a(n-1)*a(n+1) - a(n)^2 = (-1)^n", 1),
        (fibonacci, "a(2*n) = a(n)*Lucas(n)", 0),
        (fibonacci, "a(n) = (p^n - (1-p)^n)/sqrt(5), where p = (1 + sqrt(5))/2", 0),
        (fibonacci, "Sum_{k=0..n} a(k)^2 = a(n)*a(n+1)", 0),
        ("a(n) = abs(n - 5) + max(n, 9)", "a(n) = 2*n - 5 for n >= 9", 9),
        ("a(n) = Sum_{k=n..n+2} 2^k", "a(n) = 7*2^n", 0),
        (
            "a(n) = Sum_{c in compositions(n+1), x < 3 for every x in c} 1",
            "a(n) = Fibonacci(n+2)",
            0,
        ),
        ("a(n) = Sum_{w in words(n+1, 3), w[1] = 0} 1", "a(n) = 3^n", 0),
        (fibonacci, "a(n) = ((1+sqrt(5))^n - (1-sqrt(5))^n)/(2^n*sqrt(5))", 0),
        (fibonacci, "a(n) = n for n < 2, a(n) = a(n-1) + a(n-2)", 0),
        ("a(n) = n mod 2", "a(n) = 0 if n is even; otherwise a(n) = 1", 0),
        ("a(n) = Sum_{k=0..n/2} k", "a(2*n) = a(2*n+1) = n*(n+1)/2", 0),
        ("a(n) = gcd(n, 6)", "D-finite with recurrence a(n) - a(n-6) = 0. (End)", 6),
        ("a(n) = 1", "G.f.: 1/(1-x) = (1+x)/(1-x^2)", 0),
        ("E.g.f. satisfies A'(x) = (1+x)*A(x), A(0) = 1", "a(n) = a(n-1) + (n-1)*a(n-2)", 2),
        ("a(n) = n!", "G.f. satisfies A(x) = 1 + x*A(x) + x^2*A'(x)", 0),
        // Not the shortest recurrence.
        ("a(n) = 2^n", "a(n) = 5*a(n-1) - 6*a(n-2)", 2),
        ("a(0) = 0; a(n) = 2*a(n-1) + 1", "a(n) = 2^n - 1", 0),
        ("Number of binary words of length n avoiding the factor 11", "a(n) = Fibonacci(n+2)", 0),
        (
            "Number of n X 2 binary arrays with no two adjacent 1's",
            "Empirical: a(n) = 2*a(n-1) + a(n-2) for n>2. - _A. Author_, Jan 05 2027",
            3,
        ),
    ] {
        prove(definition, claim).expect(0, &[&format!("proved from n = {from} on")]);
    }
}

#[test]
fn a_false_claim_gets_its_first_index_however_late() {
    let catalan = "(n+1)*a(n) = 2*(2*n-1)*a(n-1)";
    for (definition, claim, index) in [
        ("a(n) = Catalan(n)", "(n+1)*a(n) = 2*(2*n+1)*a(n-1)", 1),
        ("a(n) = Catalan(n) + binomial(n, 300)", catalan, 300),
        ("G.f.: x^700 + (1 - sqrt(1-4*x))/(2*x)", catalan, 700),
        ("a(n) = Catalan(n) + [n = 1234]", catalan, 1234),
        // At a root of a leading coefficient, the recurrence says nothing of the term.
        ("a(n) = binomial(n, 400)", "a(n) = 0", 400),
        ("a(n) = 2^n", "(n - 90)*a(n) = 2*(n - 90)*a(n-1) + 0^((n - 90)^2)", 90),
        ("a(0) = 1; a(n) = (n - 77)*a(n-1)", "a(n) = Product_{k=1..n} (k - 77) + [n >= 77]", 77),
        ("a(n) = Product_{k=1..n} (k - 60)", "a(n)^2 = (n - 60)^2*a(n-1)^2 + binomial(n, 61)", 61),
        ("a(n) = 1", "E.g.f. satisfies A'(x) = A(x) + x^50, A(0) = 1", 51),
        // In one residue class.
        ("a(n) = n + [n mod 97 = 96]", "a(n) = n", 96),
        ("a(n) = floor(n/500)", "a(n) = a(n-1)", 500),
        ("a(2*n) = n; a(2*n+1) = n + [n > 150]", "a(n) = floor(n/2)", 303),
        ("a(n) = floor(n/5000)", "a(n) = 0", 5000),
        ("a(n) = n^2", "a(n) = n^2 if n < 100000, otherwise 0", 100_000),
        // Each identity counts.
        ("a(n) = n", "a(n) = a(n-1) + 1, a(0) = 1", 0),
        ("a(n) = n", "a(n) = n = n + [n = 50]", 50),
        ("a(n) = n", "a(n) = n + 1/2", 0),
        ("a(n) = 2^n", "a(n) = 2^n, a(n) = 3^n", 1),
        ("a(n) = n", "a(n) = n for n > 0; a(n) = a(n-1) + 2 for n > 1", 2),
        ("a(n) = n", "a(n) = n for n >= 0; a(n) = 5", 0),
        ("a(n) = n", "a(2*n) = 2*a(n), a(2*n+1) = 2*a(n) + 1, a(4*n+3) = 0", 3),
        ("a(n) = n + [n = 3]", "a(3) = 4, a(n) = n for n > 0", 3),
        ("a(n) = n", "a(3) = 3, a(3) = 4", 3),
        ("a(n) = 1", "G.f.: 1/(1-x) = 1/(1-x) + x^500", 500),
        ("a(n) = 1", "G.f.: B(x), where B(x) = 1/(1-x) = 1/(1-x) + x^500", 500),
        ("a(n) = n^3", "Fibonacci(n) = a(n) + 1, a(n) = Fibonacci(n) - 1", 0),
        (
            "a(n) = Sum_{k=b(3)..n} k, where b(0) = 100, b(j) = b(j-1)",
            "a(n) = Sum_{k=b(3)..n} k, where b(0) = 200, b(j) = b(j-1)",
            100,
        ),
    ] {
        prove(definition, claim).expect(1, &[&format!("false at n = {index}:")]);
    }
}

#[test]
fn agreement_on_many_terms_is_no_proof() {
    for (definition, claim, reason) in [
        ("a(n) = digitsum(n, 2)", "a(2*n) = a(n)", "no recurrence can be derived for `digitsum"),
        ("a(n) = floor(n/10^6)", "a(n) = 0", "no recurrence can be derived"),
        ("a(n) = [n = 10^9]", "a(n) = 0", "all terms up to n = 10000000"),
        ("a(n) = n", "a(n) = n*(n - 7)/(n - 7)", "has no value at n = 7"),
        ("a(n) = n", "a(n) = a(n-1) + 1 for n >= 0", "has no value at n = 0"),
        ("Conjecture: a(n) = n", "a(n) = n", "is itself a conjecture"),
    ] {
        prove(definition, claim).expect(4, &["neither", reason]);
    }
    run("prove 1,2,4,8,16,32 --offset 0 --claim 'a(n) = 2^n'").expect(4, &["no statement"]);
}

#[test]
fn no_part_of_a_claim_is_passed_over() {
    for (claim, message) in [
        ("a(n) = n +", "claim:1:"),
        ("a(n) = b(n), where b(n) = n = n + binomial(n, 100)", "several forms"),
        ("a(n) = n, a(n) > 5", "has to be an equation"),
        ("a(n) > 5", "has to be an equation"),
        ("a(n) = n + 2 (mod 2)", "congruence"),
        ("a(-1) = 7, a(n) = n", "below the offset"),
    ] {
        prove("a(n) = n", claim).expect(2, &[message]);
    }
    let from_1 = |claim: &str| {
        run(&format!("prove --offset 1 --formula 'a(n) = 1 + [n = 1]' --claim '{claim}'"))
    };
    from_1("a(n+2) - a(n+1) = 0 for n >= 0").expect(1, &["false at n = 0"]);
    from_1("G.f.: x + 1/(1-x)").expect(0, &["below the offset are left out"]);
}

#[test]
fn formulas_are_derived_and_guesses_are_proved() {
    let franel = "--formula 'a(n) = Sum_{k=0..n} binomial(n,k)^3' --offset 0";
    let recurrence = "n^2*a(n) = (7*n^2 - 7*n + 2)*a(n-1) + 8*(n - 1)^2*a(n-2)";
    run(&format!("prove {franel}")).expect(0, &[recurrence]);
    run(&format!("guess {franel} --terms 40"))
        .expect(0, &[recurrence, "# proved from the definition"]);
    let late = run("guess --formula 'a(n) = n + binomial(n, 50)' --offset 0 --terms 30")
        .expect(0, &["a(n) = n"]);
    assert!(!late.out.contains("proved"), "{}", late.out);
    run("prove --formula 'a(n) = sigma(n)' --offset 1").expect(4, &["nothing derived", "sigma(n)"]);
}

#[test]
fn only_what_is_proved_loses_the_mark_of_a_conjecture() {
    let lines = [
        "%N A999901 a(n) = n*2^n.",
        "%F A999901 Conjecture: a(n) = 4*a(n-1) - 4*a(n-2). - _A. Author_, Jan 05 2027",
        "%F A999901 Conjecture: a(n) = n*2^n + binomial(n, 30). - _A. Author_, Jan 05 2027",
    ];
    let text = entry(0, "0,2,8,24,64,160,384") + &lines.join("\n");
    let sandbox = Sandbox::with(&[("data/A999901.seq", &text)]);
    let json = sandbox.run("diff A999901 --formulas --format json").expect(0, &[]).out;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let judged = json["sequences"][0]["formulas"].as_array().unwrap().iter();
    let judged = Vec::from_iter(
        judged.map(|it| (it["verdict"].as_str().unwrap(), it["proved"].as_bool().unwrap())),
    );
    assert_eq!(judged, [("agrees", true), ("agrees", false), ("agrees", false)]);

    let checks = r#"checks = ["Conjecture: E.g.f.: 2*x*exp(2*x).", "Conjecture: a(n) = n*2^n + floor(n/10^6)."]"#;
    sandbox.write(
        "sequences/A999901.toml",
        format!("offset = 0\nformula = \"a(n) = n*2^n\"\n{checks}"),
    );
    let form = sandbox.run("submit A999901 --terms 20").expect(0, &["formula 1 of the entry"]).out;
    for line in [
        "\nE.g.f.: 2*x*exp(2*x).",
        "\nConjecture: a(n) = n*2^n + floor",
        "\na(n) = 4*a(n-1) - 4*a(n-2).",
        "\nG.f.: 2*x/(1 - 2*x)^2.",
    ] {
        assert!(form.contains(line), "{line} in {form}");
    }
    assert!(!form.contains("binomial"), "{form}");
}
