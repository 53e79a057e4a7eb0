use super::LongSum;
use crate::plan::shortcuts::testing::{assert_gives_all, gaps, indices};

#[test]
fn a_strand_comes_from_the_last_term_or_from_an_earlier_sum() {
    let sums = [
        "Sum_{k=0..n} k^n",
        "Sum_{k=-5..n} (-k)^(2*n - k)*3^(k + 5)",
        "Sum_{k=0..n} (n - 2*k)^n*binomial(n, k)",
        "Sum_{k=0..n} k^(n - k)*(n - k)^k*k!^2",
        "Sum_{k=1..n} floor(n/k)^(n - floor(n/k))",
        "Sum_{k=-3..n + 3} binomial(n - 20, k)*binomial(k^2, n - k)^2",
        "Sum_{k=0..n} binomial(k*n, k) - 2^k*k + 7",
        "Sum_{d|n} (n/d)^(5*d)*binomial(d + n, n)*n^tau(d)",
        "Sum_{j=0..n/9, k=j..n/3} j^k*binomial(n, k)*(j - k)^n",
    ];
    assert_gives_all(&sums, LongSum::of);
}

#[test]
fn horners_rule_takes_a_strand_that_rises_or_falls() {
    let sums = [
        "Sum_{k=0..n} k!*Stirling2(n, k)^2",
        "Sum_{k=0..n} (-n)^(n - k)*(k + 1)^k",
        "Sum_{k=1..n} 5^(3*(n mod k))",
        "Sum_{k=0..n} (n - 30)^k*(k - 4)",
        "Sum_{k=0..n} 2^(k*(n - k))*k!",
    ];
    assert_gives_all(&sums, LongSum::of);
}

#[test]
fn fractions_share_a_denominator() {
    let sums = [
        "Sum_{k=0..n} n!*k^n/k!/(n - k)!^2",
        "Sum_{k=0..n} (k + 1)^(k - 3)*(-2)^(9 - k)/3^k",
        "Sum_{k=1..n} binomial(n, k)*(n/k + 1/2)^2/(2*k - 21)",
        "Sum_{k=0..n} k!*Bernoulli(k)*(3/2)^k/binomial(n, k)",
        "Sum_{d|n} mu(d)/d!/d^n",
    ];
    assert_gives_all(&sums, LongSum::of);
}

#[test]
fn a_factor_that_outgrows_the_machine_is_interpreted() {
    let sums = ["Sum_{k=0..n} (1 + 3^k)^2*(5^k - n)", "Sum_{k=1..n} (9^k + n)^(k mod 3)*k^60"];
    assert_gives_all(&sums, LongSum::of);
}

#[test]
fn it_gives_nothing_at_a_pole_even_where_another_factor_is_0() {
    for sum in [
        "Sum_{k=0..n} (k - 50)*k^n/(k - 50)",
        "Sum_{k=0..n} binomial(3, k)*(49 - k)!",
        "Sum_{k=0..n} k^n/(49 - k)!",
        "Sum_{k=0..n} k^n/(1/(k - 50))",
        "Sum_{k=0..n} (k - 50)^(49 - k)",
        "Sum_{k=0..n} 0^(49 - k)",
        "Sum_{k=0..n} binomial(3, k)*Bell(49 - k)",
    ] {
        let poles = Vec::from_iter(indices().filter(|&n| n >= 50));
        assert_eq!(gaps(sum, LongSum::of), Some(poles), "{sum}");
    }
    assert_eq!(gaps("Sum_{k=1..n} k/(n - 7)^k", LongSum::of), Some(vec![7]));
}
