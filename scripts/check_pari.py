#!/usr/bin/env python3
"""Compare seqgen with PARI/GP on a seeded sample of generated statements.

Usage: check_pari.py SEQGEN [COUNT [SEED]]

Each template is a pair: the notation, and the same in GP. Each `@` is filled with a smaller one.
"""

import random
import subprocess
import sys
from dataclasses import dataclass

Pair = tuple[str, str]


@dataclass
class Grammar:
    leaves: list[Pair]
    branches: list[Pair]

    def tree(self, rng: random.Random, depth: int) -> Pair:
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(self.leaves)
        return self.fill(rng.choice(self.branches), rng, depth - 1)

    def fill(self, template: Pair, rng: random.Random, depth: int) -> Pair:
        ours, theirs = template
        while "@" in ours:
            part = self.tree(rng, depth)
            ours = ours.replace("@", f"({part[0]})", 1)
            theirs = theirs.replace("@", f"({part[1]})", 1)
        return ours, theirs


def alike(*texts: str) -> list[Pair]:
    return [(text, text) for text in texts]


INTEGERS = Grammar(
    [
        *alike("n", "n-9", "3", "-5", "2^n", "(-3)^n", "n!", "2^63-n", "prime(n)", "primepi(9*n)"),
        *alike("sigma(n)", "omega(n)", "bigomega(n)", "core(n)", "numbpart(n)", "binomial(3*n,n)"),
        ("Fibonacci(n-20)", "fibonacci(n-20)"),
        ("Lucas(n)", "fibonacci(n-1)+fibonacci(n+1)"),
        ("phi(n)*mu(n)+tau(n)", "eulerphi(n)*moebius(n)+numdiv(n)"),
        ("sigma_3(n^3+1)", "sigma(n^3+1,3)"),
        ("Stirling1(n,5)+Stirling2(n,7)", "stirling(n,5,1)+stirling(n,7,2)"),
        ("numerator(Bernoulli(n))", "numerator(bernfrac(n))"),
        ("Bell(n)", "sum(k=0,n,stirling(n,k,2))"),
        ("(2n-1)!!", "prod(k=1,n,2*k-1)"),
        ("Sum_{d|n} d^2*mu(n/d)", "sumdiv(n,d,d^2*moebius(n/d))"),
        ("Sum_{k>=1} floor(n^3/3^k)", "sum(k=1,99,n^3\\3^k)"),
        ("Sum_{k=0..n} C(n,k)^2*C(n+k,k)", "sum(k=0,n,binomial(n,k)^2*binomial(n+k,k))"),
        ("nextprime(2^n*5^9)", "nextprime(2^n*5^9+1)"),
    ],
    [
        *alike("@+@", "@-@", "@*@", "@^2", "abs(@)", "gcd(@,@)", "lcm(@,@)", "max(@,@)"),
        *alike("floor(@/7)", "round(@/4)", "binomial(@,3)", "kronecker(@,@)", "denominator(@/n)"),
        *alike("floor(@*sqrt(7))", "floor(@/Pi+1/3)", "floor(9*sin(@)+1/7)", "bitxor(@,@)"),
        ("ceiling(@/(n+2))", "ceil(@/(n+2))"),
        ("@ mod (n+1)", "@%(n+1)"),
        ("@^(n^9) mod 1009", "lift(Mod(@,1009)^(n^9))"),
        ("floor(sqrt(abs(@)))", "sqrtint(abs(@))"),
        ("floor(log_3(abs(@)+1))", "logint(abs(@)+1,3)"),
        ("digitsum(abs(@),7)", "sumdigits(@,7)"),
        ("[@ is prime]", "ispseudoprime(@)"),
        ("Product_{j=1..3} (j+@)", "prod(j=1,3,j+@)"),
    ],
)

# Each has the constant term 1.
SERIES = Grammar(
    [
        *alike("1-x", "1+2*x-x^3", "1+x^2", "sqrt(1-4*x)"),
        ("Product_{k>=1} (1-x^k)", "eta(x)"),
        ("Product_{k>=1} (1+x^(2*k-1))^k", "prod(k=1,N,(1+x^(2*k-1))^k)"),
        ("1+Sum_{k>=1} k*x^k/(1-x^k)", "1+sum(k=1,N,k*x^k/(1-x^k))"),
        ("theta_3(x)", "1+2*sum(k=1,N,x^k^2)"),
    ],
    [
        *alike("@*@", "@/@", "@^3", "@^-2", "1+x*@", "@-x^2*@"),
        ("Series_Reversion(x*@)/x", "serreverse(x*@)/x"),
    ],
)

# Each has the constant term 0, and is the e.g.f. of integers.
EGFS = Grammar(
    alike("x", "x+x^2/2", "2*x-x^3", "x/(1-x)"),
    [
        *alike("exp(@)-1", "log(1+@)", "sin(@)", "cosh(@)-1", "tan(@)", "tanh(@)", "@*@", "@+@"),
        *alike("asin(@)", "atan(@)", "asinh(@)", "atanh(@)", "(1+@)^@-1", "sqrt(1+2*@)-1"),
        ("LambertW(@)", "lambertw(@)"),
    ],
)

# Each is positive.
REALS = Grammar(
    [
        *alike("Pi", "sqrt(2)", "7/3", "5^(1/3)", "zeta(3)", "zeta(5/2)", "exp(1)"),
        ("Gamma(2/7)", "gamma(2/7)"),
        ("Gamma(-3/2)", "gamma(-3/2)"),
        ("EulerGamma", "Euler"),
    ],
    alike("@+@", "@*@", "@/@", "sqrt(@)", "log(2+@)", "exp(1/(1+@))", "2+cos(@)", "atan(@)"),
)

# The grammar, the offset, how many terms, and the statement with GP's vector of N terms.
KINDS: list[tuple[Grammar, int, int, Pair]] = [
    (INTEGERS, 1, 70, ("a(n) = @", "vector(N,n,@)")),
    (
        INTEGERS,
        1,
        70,
        ("a(1) = 1; a(n) = 3*a(n-1) - @", "my(t=1);vector(N,n,if(n>1,t=3*t-@);t)"),
    ),
    (SERIES, 0, 220, ("G.f.: @", "coefficients(@)")),
    (
        SERIES,
        0,
        60,
        (
            "G.f. satisfies A(x) = 1 + x*@*A(x)^3",
            "my(A=1,f=@);for(i=1,N,A=1+x*f*A^3);coefficients(A)",
        ),
    ),
    (EGFS, 0, 40, ("E.g.f.: @ in powers of x", "coefficients(serlaplace(@+O(X^N)))")),
    (
        REALS,
        0,
        500,
        ("Decimal expansion of sqrt(Pi+@)", "digits(10^N+floor(10^N*frac(sqrt(Pi+@))))[^1]"),
    ),
    (REALS, 0, 300, ("Continued fraction for exp(1/3)+@", "contfrac(exp(1/3)+@)[1..N]")),
]

PRELUDE = """
default(realprecision, 3000); X = 'x;
coefficients(f) = vector(N, i, polcoef(f, i - 1, X));
"""


def main(seqgen: str, count: str = "700", seed: str = "102849") -> int:
    rng = random.Random(int(seed))
    cases, program = [], PRELUDE
    for number in range(int(count)):
        grammar, offset, terms, template = KINDS[number % len(KINDS)]
        ours, theirs = grammar.fill(template, rng, 2 + number % 2)
        cases.append([f"--formula={ours}", f"--offset={offset}", f"--terms={terms}"])
        program += f"N = {terms}; x = X + O(X^(N + 9)); print((() -> {theirs})())\n"
    gp = ["gp", "-q", "-f", "-s", "400M"]
    done = subprocess.run(gp, input=program, capture_output=True, text=True, check=True)
    failures = 0
    for case, expected in zip(cases, done.stdout.splitlines(), strict=True):
        run = subprocess.run([seqgen, "terms", *case], capture_output=True, text=True, timeout=120)
        if f"[{run.stdout.strip()}]" != expected:
            failures += 1
            print(f"FAILED: {case}\n  {run.stderr.strip()}")
    print(f"PARI/GP: {len(cases) - failures} statements agree, {failures} do not")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 4 else __doc__)
