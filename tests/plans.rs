//! Which plan a statement gets, and that neither the plan nor the threads change a byte.

use crate::common::run;

/// Each is long enough to cross blocks of the sieves and to start the threads.
const PLANS: [(&str, &str, &str); 34] = [
    ("G.f.: (1 + 2*x)/(1 - 3*x + x^4)", "--terms 2500", "a rational function"),
    (
        "a(0) = 2; a(1) = 5; a(n) = 7*a(n-1) - a(n-2)",
        "--from 5000 --terms 9",
        "a linear recurrence",
    ),
    ("a(0) = 1; a(n) = (4*n - 2)*a(n-1)/(n + 1)", "--terms 4000", "a linear recurrence"),
    ("a(n) = binomial(3*n, n)/(2*n + 1)", "--terms 900", "hypergeometric"),
    ("a(n) = (7^n - 1)/6 + n", "--terms 2000", "hypergeometric"),
    ("T(n,k) = binomial(n + k, 2*k), 0 <= k <= n", "--rows 150", "hypergeometric"),
    ("T(n,k) = 3*(-2)^k*binomial(n + k - 2, k), 0 <= k <= n", "--rows 90", "an additive triangle"),
    (
        "T(n,k) = binomial(n - k, k), 0 <= k <= n/2",
        "--from 900 --terms 9000",
        "an additive triangle",
    ),
    ("T(0,0) = 1; T(n,k) = k*T(n-1,k) + T(n-1,k-1)", "--rows 120", "an additive triangle"),
    ("T(n,k) = Stirling1(n + 1, k + 1)*2^k, 0 <= k <= n", "--rows 70", "an additive triangle"),
    ("T(n,k) = Stirling2(n, n - k), 0 <= k <= n", "--rows 70", "an additive triangle"),
    ("G.f.: 2/(1 - x + sqrt(1 - 6*x + x^2))", "--terms 200", "its differential equation"),
    ("G.f.: (1 + x)*(1 - 4*x^3)^(-3/2)", "--from 300 --terms 20", "its differential equation"),
    ("Primes p such that p > 7 and (p^2 + 1)/2 is prime", "--terms 1500", "on machine words"),
    ("Numbers k such that k^5 - 30001 is prime", "--terms 1500", "on machine words"),
    (
        "T(n,0) = 1; T(n,k) = T(n,k-1) + T(n-1,k), 0 <= k <= n",
        "--from 20 --terms 50",
        "an additive triangle",
    ),
    (
        "a(0) = 1; a(n) = a(n-1) + sigma(n) if n is odd; a(n) = a(n-1) + phi(n) if n is even",
        "--terms 3000",
        "a linear recurrence",
    ),
    (
        "a(n) = f(n, (the least k such that k*(n+1) + 1 is prime)), where f(x,y) = 100*x + y",
        "--terms 300",
        "machine words",
    ),
    ("a(n) = Sum_{k=1..n} phi(k)", "--terms 700", "term by term"),
    ("G.f.: Product_{k=1..10} 1/(1 - x^k)", "--terms 200", "a rational function"),
    (
        "Lexicographically earliest sequence of distinct positive integers such that Sum_{k=1..n} a(k) is prime",
        "--terms 60",
        "still unused",
    ),
    ("Expansion of eta(q^2)/eta(q)", "--terms 200", "an eta quotient"),
    ("G.f.: Product_{k>=1} (1 + x^k)^3", "--terms 400", "an eta quotient"),
    ("G.f.: Product_{k>=1} 1/(1 - x^(2*k-1))^k", "--terms 300", "a graph of series"),
    ("E.g.f.: exp(2*exp(x) - 2)/cos(x)", "--terms 90", "a graph of series"),
    ("a(n) = phi(n + 1)*tau(n + 2) + prime(n + 1)", "--terms 90000", "machine words"),
    ("a(n) = Sum_{d|n} d*sigma(n/d)", "--offset 1 --terms 40000", "machine words"),
    ("T(n,k) = sigma(5000*n + k), 0 <= k <= 900 + (n mod 3)*400", "--rows 12", "machine words"),
    ("a(n) = Sum_{k=1..60} gcd(n, k)^3", "--terms 20000", "machine words"),
    ("a(n) = Sum_{k=0..n} binomial(n,k)^3*(-2)^k", "--terms 200", "derived"),
    ("a(n) = Sum_{k=0..n} sigma(k + 1)^30*3^(n - k)*tau(n - k + 1)", "--terms 200", "convolutions"),
    ("a(n) = floor(n*Pi) + 1000/(9000 - n) - 1000/(9000 - n)", "--terms 10000", "term by term"),
    ("Numbers k such that k^2 + k + 41 is not prime", "--terms 60000", "on machine words"),
    ("Numbers k such that 5*2^k - 1 is prime", "--terms 13", "a test of each candidate"),
];

#[test]
fn each_class_gets_its_plan_and_the_plain_result() {
    for (statement, extent, plan) in PLANS {
        run(&format!("show --formula '{statement}'")).expect(0, &[plan]);
        let bfile = |flags| run(&format!("bfile --formula '{statement}' {extent} {flags}"));
        let plain = bfile("--no-fast-paths --threads 1");
        assert!(plain.out.lines().count() >= 9, "{statement}");
        for flags in ["--threads 1", "--threads 2", "--threads 7"] {
            let fast = bfile(flags);
            assert!(fast.out == plain.out, "{statement} {flags}");
            assert_eq!((fast.status, &fast.err), (plain.status, &plain.err), "{statement} {flags}");
        }
    }
}

#[test]
fn a_recurrence_of_fixed_order_forgets_its_old_terms() {
    let modulus = 18_446_744_073_709_551_557u128;
    let last = (1..200_000).fold(2, |term, _| (term * term + 45) % modulus);
    let statement = format!("a(1) = 2; a(n) = (a(n-1)^2 + 45) mod {modulus}");
    let out = run(&format!("bfile --formula '{statement}' --to 200000 --max-memory 1MB"))
        .expect(0, &[])
        .out;
    assert_eq!(out.lines().next_back().unwrap(), format!("200000 {last}"));
}
