//! Random statements of every kind, whose terms stay small enough to compute.

use proptest::prelude::*;
use proptest::sample::select;

/// A template whose each `@` is filled from `part`.
pub fn filled(templates: Vec<&'static str>, part: BoxedStrategy<String>) -> BoxedStrategy<String> {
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
        .prop_recursive(3, 12, 2, move |part| filled(branches.to_vec(), part))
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
        4 => filled(of_numbers.to_vec(), number()),
        1 => filled(of_series.to_vec(), series()),
        1 => filled(of_digits.to_vec(), "[2-9]".boxed()),
    ]
    .boxed()
}

/// Statements in the classes that have kernels, with constants at which those go wrong.
pub fn planned() -> BoxedStrategy<String> {
    let templates = [
        "G.f.: (@ + @*x^3)/(1 - @*x + @*x^2)^2.",
        "G.f.: (x + @)/(@*x - x^3 + @*x^2) + @/(1 - x^7).",
        "G.f.: (@ + @*x - sqrt(1 + 4*@*x + @*4*x^3))/(2*x) + (1 - 4*x)^(@/2).",
        "G.f.: @/(1 + @*x + sqrt((1 + @*x)/(1 - 3*x)))^2 + x/sqrt(1 - @*x)/sqrt(1 + 4*x^2).",
        "G.f.: (2/(1 + @*x + sqrt((1 + x)/(1 - 3*x))))^@.",
        "G.f.: (@ + x)/sqrt(1 - 4*@*x)*sqrt(1 + 4*@*x^2).",
        "Triangle read by rows: T(n,k) = @^k*Stirling2(n + @, k + @), 0 <= k <= n.",
        "Triangle read by rows: T(n,k) = (-1)^(n+k)*Stirling1(n + @, n - k + @), 0 <= k <= n.",
        "G.f.: Product_{k=1..4} (1 + @*x^(k + @))/(1 - k*x^k) + Sum_{j=1..3} x^j/(1 - j*x).",
        "G.f.: x^(Sum_{j=1..2} j)*(Product_{k>=1} (1 - x^k)^(k + @))^(Sum_{j=1..2} j + @).",
        "G.f.: Product_{k>=1} (1 - x^k)^(27720/(k + @ - 5)).",
        "a(n) = f(n + @, Sum_{j=1..3} j*n, Sum_{d|n+1} d), where f(x,y,z) = 100*x + y*z + Sum_{j=1..2} j*x.",
        "a(n) = Sum_{k=1..n} (k + @)/k + Product_{k=2..(n mod 7) + @} (k + @).",
        "a(0) = @; a(n) = n + (Sum_{k=0..n-1} a(k)*(k + @)) mod 101.",
        "G.f.: x^2*Product_{k>=1} (1 - x^(3*k))^@*(1 + x^k)^2.",
        "G.f.: Product_{k>=0} (1 + x^(3*k + 2))^(k - @)/(1 - x^(k+1)).",
        "G.f.: eta(x^2)^@*eta(x)^2/x^(1/4).",
        "G.f. satisfies A(x) = 1 + @*x*A(x)^3 + @*x^2/A(x).",
        "G.f. satisfies A(x) = 1 + @*x*A(-x)^2*A(x^2) + x*A(x/(1 + @*x)).",
        "E.g.f. satisfies A(x) = exp(@*x*A(x))/(1 + @*x).",
        "G.f.: Sum_{k>=1} (k + @)*x^k*(1 + @*x^(2*k))/(1 - x^k)^2 + x^(k^2)/(1 + @*k*x).",
        "G.f.: Sum_{k>=1} x^k*(1 + @*sqrt(x))^k/(1 - x^k) + Sum_{k>=1} x^k*(1 - @*sqrt(x))^k/(1 - x^k).",
        "E.g.f.: exp(@*x)*cosh(sqrt(2)*x)/(1 - @*x*cos(sqrt(3)*x)).",
        "a(n) = [y^(n + @)] [x^n] (1 + @*x*y)/(1 - y + @*x + @*x*y^2)^2.",
        "a(n) = n!*[y^2] [x^n] exp(y*(exp(@*x) - 1))*(1 + @*x)^y.",
        "a(n) = [x^(n + @)] (1 + @*x + x^2)^n/(1 - x).",
        "a(n) = Sum_{k=0..floor(n/2)} (-2)^k*binomial(n - k + @, k)*binomial(2*n, k + @).",
        "E.g.f.: exp(@*x + @*x^2/2)/(1 + @*sin(x))^(1/2).",
        "E.g.f.: log(1 + @*x*exp(x))*tanh(@*x)/(@ - x) in powers of x.",
        "a(n) = (n - @)*binomial(2*n + @, n - @)/(n + @).",
        "a(n) = (@^n - @^(2*n - 3) + n^2)/@.",
        "a(n) = @*n! - Catalan(n + @)*(-1)^n + binomial(n, 2).",
        "a(n) = Sum_{k=0..n} binomial(n + @*k, k)*binomial(n, k)^2*(k - @)*@^k.",
        "a(n) = Sum_{k=0..n} (n + k)!/(k + @)!*Fibonacci(k)*n^(n-k).",
        "a(n) = numerator(n!*Sum_{k=0..n} (k + @)^(n - k + @)*binomial(n + @, k)/(k + @)!).",
        "a(n) = numerator(Sum_{k=0..n} (n + @*k)^n*@^(k + @)*Stirling2(n, k)/(k + @)).",
        "a(n) = Sum_{k=1..n} floor((n + @)/(2*k + @))^2*(k + @) + ceiling(n/k).",
        "a(n) = Sum_{k=0..n} Sum_{i=k + 1..2*n} (i*k + @)^2*(n - @).",
        "a(n) = numerator(Sum_{d|n, n/d odd} (-1)^(d + 1)*sigma(d^3)*d^@).",
        "a(n) = Sum_{d|n} ((d + @)^2 mod n) + floor((n + @)*Pi/@).",
        "a(n) = tau(binomial(2*n + 9 + @, n)*(n + 5 + @)^(n + 1)) + omega((n + @)!/(n + 5 + @)) + valuation(n!*(n + @), 6 + @).",
        "a(n) = ((n + @)! + @*binomial(3*n + @, n)^2/(n + 1)) mod (n^2 + @).",
        "a(n) = gcd((n + @)!*binomial(2*n, n), n^3 + @) + gcd(n + 1, (@^n - 1)/2 + n!).",
        "a(n) = floor(((n + @)!/@)^(2/3)) + ceiling(sqrt(3^n + @)).",
        "a(n) = denominator((n + @)*Bernoulli(n + @)) + numbpart(2000 + 7*(n mod 5)^2 + @).",
        "a(n) = binomial(prime(n + 9) + @, n + @) - (n + sigma(n + 1) + @)! + Fibonacci(prime(n + 80) + @).",
        "Numbers of the form (@ + 5)*i^2 + (@ + 5)*floor(j*sqrt(@ + 6)) + i*j + @, i >= 0, j >= i.",
        "a(n) = (Fibonacci(n^2 + @) + @*Lucas(n + @)) mod (n + @) + (Catalan(n + @) mod 3).",
        "a(n) = [(@ + 5)^((n + @)/3) == @ (mod n + 1)] + [n + 1 divides 4^((n + @)/4) + @].",
        "a(n) = Sum_{k=0..n} Sum_{j=@*k..(n + @)/2, j != @} gcd(j + @, k)*(j + @).",
        "a(n) = numerator(Sum_{k=0..n} Sum_{j=@..n + @} (k + @*n)*|j - k|*(max(j, k) + @)/(j + n + @)).",
        "a(n) = numerator(Sum_{k=@..n + @} @^gcd(k, n)/(gcd(n, k) + @)).",
        "a(n) = Sum_{k=0..n} (k + @)*(n + @)^(((n^2 + @) mod (k + 1)) + 4 + @).",
        "a(0) = @; a(1) = @; a(n) = @*a(n-1) + @*a(n-2).",
        "a(0) = @; a(1) = 1; a(20) = 3; a(n+2) = ((n + @)*a(n+1) - n^2*a(n) + @)/(@ - n).",
        "a(0) = @; a(n) = (a(n-1)^2 + @*n) mod 9223372036854775783.",
        "a(0) = a(1) = 1; a(n) = a(n - a(n-1) mod n - 1) + a(floor(n/2))*@ for n > 1.",
        "a(0) = 0; a(n) = a(n-1) - n if a(n-1) - n is not already in the sequence, otherwise a(n-1) + n*@.",
        "a(n) = sigma_3(n + 40)*@ + phi(n + @)*mu(n + 1) - bigomega(2*n + 1) + prime(n + 2).",
        "a(n) = fromdigits(sort(join(digits(n*@, -3), [@, n]))) + count(zeckendorf(n), @).",
        "a(n) = Sum_{r in runs(digits(n + @, 2))} last(partialsums([d*@ : d in r, d != @])).",
        "a(n) = [mean(differences(divisors(n + 2))) > @] + Sum_{i+2*j=n} (i + @)*j.",
        "a(n) = Sum_{d|n} d^@*mu(n/d)*tau(gcd(d, n/d)).",
        "Multiplicative with a(p^e) = p^e + @*e; a(2^e) = @.",
        "a(n) = round(n^9/@) + ceiling(@/(n - 30)) + (@^n mod (n + @)).",
        "a(n) is the least k > 0 such that digitsum(k^2) mod 40 = n + @.",
        "Numbers k such that (k^2 + @)/@ is prime or k + @ is a square.",
        "Triangle read by rows: T(n,k) = binomial(n + @, k)*@^(n-k) - k, 0 <= k <= n.",
        "Triangle read by rows: T(n,k) = @*binomial(n + @*k + @, k + @)*@^(n - k + @), 0 <= k <= n.",
        "Triangle read by rows: T(n,k) = k if 3*k > n + @, T(n-1,k) + 1 if k < n - @, otherwise 2.",
        "Triangle read by rows: T(n,0) = @; T(n,n) = n; T(n,k) = (k + @)*T(n-1,k) + @*T(n-2,k-1) + T(n,k-1).",
        "Array read by descending antidiagonals: A(n,k) = (n*@ + k)^5 mod (k + @).",
        "Lexicographically earliest sequence of distinct positive integers such that gcd(a(n), a(n-1)) > 1; a(1) = 2; a(7) = 15.",
    ];
    let large = select(
        &["1844", "(-2147483649)", "4294967296", "9999999999999999", "9223372036854775807"][..],
    )
    .prop_map(str::to_owned);
    let small = || (-4..6).prop_map(|small| format!("({small})"));
    // A large constant in a factorial or an exponent would only make the test slow.
    let takes_large = |template: &&str| {
        ![
            "!",
            "binomial",
            "Product",
            "eta",
            "^@",
            "least",
            "Bernoulli",
            "form",
            "Catalan",
            "^(",
            "=@",
        ]
        .iter()
        .any(|part| template.contains(part))
    };
    prop_oneof![
        2 => filled(templates.to_vec(), small().boxed()),
        1 => filled(templates.into_iter().filter(takes_large).collect(), prop_oneof![3 => small(), 1 => large].boxed()),
    ]
    .boxed()
}
