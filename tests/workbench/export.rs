//! `scripts/check_export.py` runs the programs in gp. These need none.

use crate::common::{Sandbox, run};

#[test]
fn a_name_stays_a_comment() {
    let sandbox =
        Sandbox::with(&[("x.toml", "name = \"One\\nquit\\r()\"\nformula = 'a(n) = n^2'")]);
    assert_eq!(
        sandbox.run("show x.toml --as pari").expect(0, &[]).out,
        "\\\\ One quit ()\na(n) = n^2;\n"
    );
}

#[test]
fn a_name_that_gp_reserves_is_changed() {
    run("show --as pari --formula 'a(n) = Sum_{I=1..n} psi(I), where psi(O) = O^2'")
        .expect(0, &["psi_1(O_1) = O_1^2;", "sum(I_1 = 1, n, psi_1(I_1))"]);
}

#[test]
fn what_has_no_program_is_refused_by_name() {
    let sandbox = Sandbox::with(&[("data/b999901.txt", "1 2\n2 3\n")]);
    let refused = sandbox
        .run("show --as pari --formula A999901(n)")
        .expect(2, &["A999901: it has only terms"]);
    assert!(refused.out.is_empty());
    run("show --as pari --formula 'a(n) = floor(f(Pi*n)), where f(x) = x^2'")
        .expect(2, &["a helper with a real argument"]);
}

#[test]
fn submit_gives_a_program_in_each_language_that_is_asked_for() {
    let submit =
        |options: &str| Sandbox::new().run(&format!("submit --formula 7^n --terms 9 {options}"));
    let both = "(PARI)\na(n) = 7^n;\n(Python)\ndef a(n): return 7**n\n";
    submit("--prog pari,python").expect(0, &[both]);
    assert!(!submit("--prog python").expect(0, &["(Python)"]).out.contains("PARI"));
    assert!(!submit("").expect(0, &["(PARI)"]).out.contains("Python"));
}
