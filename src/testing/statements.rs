//! Random statements of every kind, whose terms stay small enough to compute.

use proptest::prelude::*;
use proptest::sample::select;

/// A template whose each `@` is filled from `part`.
pub fn filled(
    templates: &'static [&'static str],
    part: BoxedStrategy<String>,
) -> BoxedStrategy<String> {
    (select(templates), prop::collection::vec(part, 6))
        .prop_map(|(template, parts)| {
            parts.iter().fold(template.to_owned(), |text, part| text.replacen('@', part, 1))
        })
        .boxed()
}

fn tree(
    leaves: &'static [&'static str],
    branches: &'static [&'static str],
) -> BoxedStrategy<String> {
    select(leaves)
        .prop_map(str::to_owned)
        .prop_recursive(3, 12, 2, move |part| filled(branches, part))
        .boxed()
}

/// An integer that depends on n.
pub fn number() -> BoxedStrategy<String> {
    tree(
        &[
            "n",
            "n",
            "2n",
            "3",
            "7",
            "(n+1)",
            "(n-4)",
            "n^2",
            "2^n",
            "(-1)^n",
            "n!",
            "prime(n+1)",
            "Fibonacci(n)",
            "9223372036854775807",
        ],
        &[
            "@ + @",
            "@ - @",
            "@*@",
            "(@)(@)",
            "-(@)",
            "(@)^2",
            "floor((@)/3)",
            "ceiling((@)/(n+1))",
            "((@) mod 5)",
            "|(@)|",
            "gcd(@, @)",
            "max(@, @)",
            "((@) XOR (@))",
            "binomial(@, 3)",
            "floor((@)*sqrt(2))",
            "floor((@)*Pi + 1/3)",
            "(Sum_{k=0..3} (k + @))",
            "(Sum_{d|n+1, d odd} d*(@))",
            "(Product_{1<=i<j<=3} (i + j + @))",
            "(@ if n is even, otherwise @)",
            "[@ < @]",
            "[(@) == 1 (mod 3) or n is prime]",
            "sigma_2(1 + ((@) mod 50))",
            "(the least k > 0 such that 7 | k + @)",
            "digitsum(|(@)|, 3)",
        ],
    )
}

/// A power series in x with the constant term 1.
pub fn series() -> BoxedStrategy<String> {
    tree(
        &[
            "(1 - x)",
            "(1 + 2x - x^3)",
            "(1 + x^2)",
            "sqrt(1 - 4*x)",
            "theta_3(x)",
            "(Product_{k>=1} (1 - x^k))",
            "(1 + Sum_{k>0} k*x^(k^2))",
        ],
        &["(@*@)", "(@/@)", "(@^3)", "(@^-2)", "(1 + x*@)", "(@ - x^2*@)"],
    )
}

pub fn any() -> BoxedStrategy<String> {
    let of_numbers = &[
        "a(n) = @.",
        "a(0) = 2, a(1) = 1; a(n) = a(n-1) - 2*a(n-2) + @ for n > 1.",
        "a(0) = a(1) = 1; a(2n) = a(n) + @; a(2n+1) = a(n) - b(n), where b(n) = @.",
        "a(n) = @ if n is odd, @ if n < 5, otherwise m, where m = @.",
        "Partial sums of (@).",
        "Binomial transform of first differences of (@).",
        "Multiplicative with a(p^e) = p + f(e); a(2^e) = 3, where f(n) = @.",
        "Numbers n in 1..90 such that @ is not even.",
        "Triangle read by rows: T(n,k) = k*(@), 0 <= k < n.",
        "Triangle read by rows: T(n,0) = @; T(n,k) = T(n-1,k-1) + 2*T(n-1,k) for 0 < k <= n/2.",
        "Array read by ascending antidiagonals: A(n,k) = k + @, k >= 2.",
        "Irregular triangle read by rows: row n lists digits(|(@)|, 1000).",
    ];
    let of_series = &[
        "G.f.: @.",
        "E.g.f.: exp(x*@).",
        "G.f. satisfies A(x) = @ + x*A(x)^2.",
        "a(n) = [x^n] @^n.",
        "Expansion of Series_Reversion(x*@).",
    ];
    let of_digits = &[
        "Decimal expansion of sqrt(@) + log(@)/@.",
        "Continued fraction for Pi^@/@ + sqrt(@).",
        "Numbers of the form @*x^2 + @*y^2 + @.",
        "Primes of the form @*k^2 - @*k + 1.",
        "Primes congruent to {1, @} mod @.",
        "Lexicographically earliest sequence of distinct positive integers such that gcd(a(n), a(n-1) + @) = 1; a(1) = @.",
    ];
    prop_oneof![
        4 => filled(of_numbers, number()),
        1 => filled(of_series, series()),
        1 => filled(of_digits, "[2-9]".boxed()),
    ]
    .boxed()
}
