use num_bigint::BigInt;

use super::joined;
use crate::common::{Run, Sandbox, run};

fn guess(terms: &str, offset: i64) -> Run {
    Sandbox::new().pipe(&format!("[{terms}]"), &format!("guess - --offset {offset}"))
}

/// Guesses from the first `given` terms, and holds each line against all of them.
#[track_caller]
fn predicts(terms: &[BigInt], given: usize, offset: i64, phrases: &[&str]) {
    let found = guess(&joined(&terms[..given]), offset).expect(0, phrases);
    for statement in found.out.lines().filter(|line| !line.starts_with('#')) {
        assert!(statement.starts_with("Conjecture: "));
        let sandbox = Sandbox::with(&[("all.txt", &format!("[{}]", joined(terms)))]);
        let mut diff = sandbox.command(&format!("diff all.txt --offset {offset} --formula"));
        Run::of(diff.arg(statement), "").expect(0, &[&format!("{} terms compared", terms.len())]);
    }
}

fn list(indices: std::ops::Range<i64>, term: impl Fn(i64) -> BigInt) -> Vec<BigInt> {
    indices.map(term).collect()
}

fn factorial(n: i64) -> BigInt {
    (1..=n).product()
}

#[test]
fn more_terms_never_change_the_signature() {
    let terms = list(0..45, |n| BigInt::from(3).pow(n as u32) + n);
    for length in 10..=40 {
        guess(&joined(&terms[..length]), 0)
            .expect(0, &["signature (5,-7,3)", &format!("by {} spare", length - 6)]);
    }
    predicts(&terms, 10, 0, &["G.f.: "]);
}

#[test]
fn too_little_gives_no_guess() {
    let jumble =
        guess("4, 11, 5, 23, 2, 19", 1).expect(1, &["no guess", "up to degree 2", "up to order 1"]);
    assert!(jumble.out.is_empty());
    guess("0, 1", 0).expect(2, &["too few terms"]);
    guess("1, 2, 4, 8, 16, 31", 1).expect(1, &[]);
    for name in ["A000040", "A000081", "A005132", "A000796", "A001113", "A002193"] {
        run(&format!("guess {name} --terms 40")).expect(1, &[]);
    }
}

#[test]
fn a_late_wrong_term_spoils_a_guess() {
    guess(&joined((0..3000).map(|n| n + n / 2999)), 0).expect(1, &[]);
}

#[test]
fn each_kind_is_found_and_goes_on_rightly() {
    predicts(
        &list(-3..30, |n| (n * n * n - n).into()),
        9,
        -3,
        &["polynomial of degree 3", "a(n) = n*(n - 1)*(n + 1) for"],
    );
    predicts(
        &list(1..60, |n| (n * n / 12).into()),
        40,
        1,
        &["quasi-polynomial of degree 2 and period 6"],
    );
    predicts(
        &list(0..50, |n| factorial(3 * n) / factorial(n) / factorial(2 * n + 1)),
        25,
        0,
        &["holonomic", "algebraic generating function of degree 3"],
    );
    predicts(
        &list(1..40, |n| factorial(2 * n) / factorial(n) / factorial(n)),
        20,
        7,
        &["holonomic", "algebraic"],
    );
    predicts(&list(0..30, |n| (n - 6) * factorial(n)), 22, 0, &["holonomic"]);
}

#[test]
fn irregular_first_terms_are_allowed_for() {
    let after_noise = |term: fn(i64) -> BigInt| {
        list(0..30, |n| if n < 3 { (17 - 9 * n * n).into() } else { term(n) })
    };
    predicts(&after_noise(|n| (n * n).into()), 10, 0, &["polynomial of degree 2"]);
    predicts(&after_noise(|n| BigInt::from(5) << n), 9, 0, &["signature (2)"]);
    predicts(&after_noise(factorial), 14, 0, &["holonomic recurrence of order 1"]);
}

#[test]
fn order_100_and_long_coefficients_are_found() {
    let signature = Vec::from_iter(
        (0..100).map(|i| BigInt::from(i * i % 7 - 3) << if i == 50 { 200 } else { 0 }),
    );
    let mut terms = list(0..100, |n| (n * n * n % 11).into());
    while terms.len() < 260 {
        terms.push(signature.iter().zip(terms.iter().rev()).map(|(c, term)| c * term).sum());
    }
    predicts(&terms, 230, 0, &[&format!("signature ({})", joined(&signature))]);
}

#[test]
fn regular_zeros_confirm_nothing() {
    run("guess A027641 --terms 30").expect(1, &[]);
    run("guess --formula 'a(n) = Bell(n/2) if n is even, otherwise 0' --offset 0 --terms 30")
        .expect(1, &[]);
    run("guess --formula 'a(n) = Catalan(n/2) if n is even, otherwise 0' --offset 0 --terms 40")
        .expect(0, &["holonomic", "algebraic"]);
}

#[test]
fn a_late_start_and_a_leading_factor_are_no_obstacle() {
    run("guess --formula 'Expansion of sqrt(1+4*x)*x^9' --offset 0 --terms 100")
        .expect(0, &["x^9*B(x)"]);
    guess("512, 256, 128, 64, 32, 16, 8, 4", 0).expect(0, &["2*a(n) = a(n-1)"]);
}

#[test]
fn any_statement_may_be_called_a_conjecture() {
    for statement in ["T(n,k) = k", "G.f.: x/(1-x)", "Numbers k such that k is odd", "n^2"] {
        let [plain, doubted] =
            ["", "Conjecture: "].map(|label| run(&format!("terms --formula '{label}{statement}'")));
        assert_eq!(doubted.expect(0, &["is a conjecture"]).out, plain.out);
    }
}

#[test]
fn steps_that_repeat_for_a_while_are_no_period() {
    let sqrt_2 = |n: i64| (2 * n * n).isqrt();
    type Case<'a> = (&'a dyn Fn(i64) -> i64, &'a [i64]);
    let cases: [Case<'_>; 5] = [
        (&sqrt_2, &[40, 60, 95]),
        (&|n| n - i64::from(n.ilog2()), &[63, 90]),
        (&|n| n * 314_159_265_358 / 100_000_000_000, &[300]),
        (&|n| (n + (5 * n * n).isqrt()) / 2, &[50]),
        (&|n| sqrt_2(n + 1) - sqrt_2(n), &[39, 95]),
    ];
    for (term, counts) in cases {
        for &count in counts {
            let found = guess(&joined((1..=count).map(term)), 1).out;
            let mut kinds = found.lines().filter(|line| line.starts_with('#'));
            assert!(
                kinds.all(|kind| kind.contains("Beatty") || kind.contains("2-regular")),
                "{found}"
            );
        }
    }
}

#[test]
fn a_true_period_is_still_found() {
    predicts(&list(0..90, |n| (n / 5).into()), 20, 0, &["period 5"]);
    predicts(&list(0..90, |n| (n % 10).into()), 30, 0, &["period 10"]);
    predicts(&list(0..400, |n| (n % 100).into()), 300, 0, &["period 100"]);
    predicts(&list(0..400, |n| (41 * n / 29).into()), 300, 0, &["period 29"]);
}

/// The terms are those of 2*a(n) = 3*a(n-1), which leaves the integers after 21 of them.
#[test]
fn a_guess_that_goes_on_in_fractions_is_none() {
    guess(&joined((0..12).map(|n| 3i64.pow(n) << (20 - n))), 0).expect(1, &["no guess"]);
}

#[test]
fn polynomials_are_printed_in_factors() {
    for (formula, factored) in [
        ("a(n) = Sum_{k=0..n} k^4", "n*(n + 1)*(2*n + 1)*(3*n^2 + 3*n - 1)/30 for"),
        ("a(n) = 5 - 20*n^2", "-5*(2*n - 1)*(2*n + 1) for"),
        ("G.f.: 1/(1 - x - x^2 + x^4 + x^5 - x^6)", "1/((1 - x)*(1 - x^2)*(1 - x^3))."),
        ("G.f.: x/(1 - 2*x - x^2 + 2*x^3 + x^4)", "x/(1 - x - x^2)^2."),
        ("G.f.: 1/(1 - 1001*x + 1000*x^2)/(1 + x^2)", "1/((1 - x)*(1 - 1000*x)*(1 + x^2))."),
    ] {
        run(&format!("guess --formula '{formula}' --offset 0 --terms 30")).expect(0, &[factored]);
    }
}

/// Guesses from the first published terms, and holds each line against all of them.
#[track_caller]
fn predicts_entry(name: &str, given: usize, phrases: &[&str]) {
    let file = format!("'{}/data/{name}.seq'", env!("CARGO_MANIFEST_DIR"));
    let found = run(&format!("guess {file} --terms {given}")).expect(0, phrases);
    let offset = found.out.split("from offset ").nth(1).unwrap().split(',').next().unwrap();
    for statement in found.out.lines().filter(|line| !line.starts_with('#')) {
        let sandbox = Sandbox::new();
        let mut diff = sandbox.command(&format!("diff {file} --offset {offset} --formula"));
        Run::of(diff.arg(statement), "").expect(0, &["terms compared"]);
    }
}

#[test]
fn exponential_generating_functions_are_found() {
    predicts_entry("A000110", 14, &["E.g.f.: exp(exp(x) - 1)."]);
    predicts_entry("A000670", 12, &["E.g.f.: 1/(2 - exp(x))."]);
    predicts_entry("A000166", 15, &["E.g.f.: exp(-x)/(1 - x)."]);
    predicts_entry("A000085", 15, &["E.g.f.: exp(x*(2 + x)/2)."]);
    predicts_entry("A000111", 15, &["satisfies 2*A'(x) = 1 + A(x)^2, with A(0) = 1."]);
}

#[test]
fn euler_products_are_found() {
    predicts_entry("A000041", 15, &["Expansion of q^(1/24)/eta(q)."]);
    predicts_entry("A000009", 20, &["eta(q^2)/eta(q)", "period 2 sequence [1, 0, ...]"]);
    predicts_entry("A000594", 12, &["Expansion of eta(q)^24."]);
    predicts_entry("A000219", 15, &["G.f.: Product_{k>=1} 1/(1 - x^k)^k."]);
}

#[test]
fn a_finite_product_takes_fewer_terms_than_its_recurrence() {
    let ways = |n: i64| {
        let rests = (0..=n / 12).flat_map(|i| (0..=n / 9).map(move |j| n - 12 * i - 9 * j));
        rests.filter(|rest| *rest >= 0 && rest % 5 == 0).count().into()
    };
    predicts(&list(0..100, ways), 30, 0, &["G.f.: 1/((1 - x^5)*(1 - x^9)*(1 - x^12))."]);
}

#[test]
fn multiplicative_functions_are_found() {
    predicts_entry("A000005", 20, &["a(p^e) = e + 1.", "Dirichlet g.f.: zeta(s)^2."]);
    predicts_entry("A000010", 30, &["a(p^e) = p^e - p^(e - 1).", "zeta(s - 1)/zeta(s)."]);
    predicts_entry("A000203", 30, &["(p^(e + 1) - 1)/(p - 1).", "zeta(s)*zeta(s - 1)."]);
    predicts_entry("A008683", 30, &["Dirichlet g.f.: 1/zeta(s)."]);
    predicts_entry("A007947", 30, &["a(p^e) = p.", "Product_{p prime} (1 + p/(p^s - 1))."]);
}

#[test]
fn a_multiplicative_function_may_single_out_primes() {
    let odd_divisors = |n: i64| (1..=n).step_by(2).filter(|d| n % d == 0).sum::<i64>().into();
    predicts(&list(1..130, odd_divisors), 30, 1, &["a(2^e) = 1;", "(1 - 2/2^s)*zeta(s)"]);
    let points = (-12..=12).flat_map(|x| (-12..=12).map(move |y| x * x + y * y));
    let on_circle = |n: i64| points.clone().filter(|&it| it == n).count().into();
    predicts(&list(0..130, on_circle), 30, 0, &["4*Product_{p^e||n}", "kronecker(-4,p)"]);
}

#[test]
fn regular_recurrences_are_found() {
    predicts_entry("A002487", 30, &["a(2*n+1) = a(n) + a(n+1) for"]);
    predicts_entry("A010060", 30, &["2-regular"]);
    predicts_entry("A006257", 30, &["a(2*n) = 2*a(n) - 1 for"]);
    let digit_sum = |n: i64| (0..5).map(|place| n / 3i64.pow(place) % 3).sum::<i64>().into();
    predicts(&list(0..200, digit_sum), 30, 0, &["3-regular", "a(3*n+2) = a(n) + 2 for"]);
}

#[test]
fn products_of_factorials_and_powers_are_found() {
    predicts_entry("A000108", 15, &["a(n) = (2*n)!/(n!*(n + 1)!) for n >= 0."]);
    let power = |n: i64| BigInt::from(2 * n + 1).pow(n as u32 - 1);
    predicts(&list(1..40, power), 12, 1, &["a(n) = (2*n + 1)^(n - 1) for"]);
    let signed = |n: i64| (factorial(n) * (1 - n % 2 * 2)) << (n * (n - 1) / 2);
    predicts(&list(0..40, signed), 14, 0, &["a(n) = (-1)^n*2^(n*(n - 1)/2)*n! for"]);
}

#[test]
fn beatty_sequences_are_found() {
    let wythoff = |n: i64| (n + (5 * n * n).isqrt()) / 2;
    predicts(&list(1..500, |n| wythoff(n).into()), 30, 1, &["floor(n*(1 + sqrt(5))/2)"]);
    predicts(&list(0..500, |n| (7 * n * n).isqrt().into()), 50, 0, &["floor(n*sqrt(7))"]);
    predicts(&list(1..500, |n| (wythoff(n + 1) - wythoff(n)).into()), 40, 1, &["Beatty"]);
}

#[test]
fn a_triangle_gets_its_recurrence_its_riordan_form_and_its_columns() {
    let pascal = [
        "T(n,k) = T(n-1,k) + T(n-1,k-1) for n >= 1; T(0,0) = 1.",
        "Riordan array (1/(1 - x), x/(1 - x)).",
        "# column 2 from offset 2, conjectured with 5 spare terms: a(n) = n*(n - 1)/2 for",
    ];
    predicts_entry("A007318", 55, &pascal);
    predicts_entry("A008277", 45, &["k*T(n-1,k) + T(n-1,k-1)", "array (exp(x), exp(x) - 1)."]);
    predicts_entry("A008292", 36, &["k*T(n-1,k) + (n - k + 1)*T(n-1,k-1)"]);
    predicts_entry("A001263", 45, &["recurrence of a triangle"]);
}

#[test]
fn a_list_may_be_a_triangle() {
    let row = |n: i64| (0..=n).map(move |k| factorial(n) / factorial(k) / factorial(n - k));
    predicts(&Vec::from_iter((0..14).flat_map(row)), 36, 0, &["Riordan array"]);
}

/// Its first 30 terms also follow a quasi-polynomial of period 8, which fails at 32.
#[test]
fn of_two_guesses_that_part_the_better_confirmed_stays() {
    let term = |n: i64| ((n >> n.trailing_zeros()) - 1 + i64::from(n.trailing_zeros())).into();
    predicts(&list(1..200, term), 30, 1, &["2-regular"]);
}

#[test]
fn random_terms_get_no_guess() {
    let mut state = 1u64;
    for values in [2, 2, 2, 3, 10, 1000] {
        let mut next = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % values
        };
        guess(&joined((0..30).map(|_| next())), 1).expect(1, &["no guess"]);
    }
}

#[test]
fn large_equations_are_not_ruled_out_unseen() {
    let mut terms = vec![BigInt::from(1); 3];
    for n in 3..150 {
        terms.push(&terms[n - 1] * BigInt::from(n).pow(9) + &terms[n - 3]);
    }
    predicts(&terms, 100, 0, &["holonomic recurrence of order 3 and degree 9"]);
    run("guess --formula 'G.f. A(x) satisfies A(x) = 1 + x*A(x)^2 + x^7*A(x)^4' --terms 130")
        .expect(0, &["algebraic generating function of degree 4"]);
}
