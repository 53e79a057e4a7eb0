#!/usr/bin/env python3
"""Compare the fast and plain paths on seeded statements that nest loops, helpers and rules.

Usage: check_paths.py SEQGEN [COUNT [SEED]]

These aim at what the parts of one plan share: the slots of variables, and the caches of sieves.
"""

import random
import re
import subprocess
import sys
from collections import Counter

# V is a variable in scope, and K a new one. @ is an expression; # may use K too, and % only K.
LEAVES = ["V", "V", "V", "3", "7", "(V+2)"]
BRANCHES = [
    *["(@ + @)", "(@ - @)", "(@*@)", "(@ mod 17)", "floor(@/3)", "gcd(@, @)"],
    *["sigma(V)", "phi(V)", "tau(V)", "mu(V)", "bigomega(V)", "prime(V)", "gpf(V)"],
    *["sigma_2(abs(@) mod 500 + 1)", "omega(abs(@) mod 500 + 1)"],
    *["(Sum_{K=1..3} #)", "(Sum_{K=1..(V mod 5)} #)", "(Sum_{K=1..(V mod 40)} %)"],
    *["(Sum_{K=1..V} (K + @)^2*K)", "(Sum_{K=1..V, K is squarefree} %)"],
    *["floor(@*sqrt(3) + @/5)", "ceiling(@/phi)", "round(@*(1 - sqrt(2)))"],
    *["(Product_{K=1..(V mod 4)} #)", "(Product_{K=1..(V mod 4)} %)"],
    *["(Sum_{K|V} #)", "(Sum_{K|V} %)", "(Sum_{K|V} K*phi(V/K))", "(Sum_{K|V} K*V)"],
    *["(Product_{K|V, K prime} #)", "(Product_{K|V, K prime} %)"],
    "(the least K > 0 such that 7 | K + @)",
    "(the least K > 0 such that digitsum(K) = (@ mod 9) + 1)",
    "(the least K > 0 such that K + abs(@) is prime)",
    *["(@ if @ is even, otherwise @)", "(@ if @ < @, otherwise @)"],
]
CALLS = {"f": "f(@, @, @)", "g": "g(@)"}

# With the variables that are in scope.
STATEMENTS = [
    ("a(n) = @", "n"),
    ("a(n) = @ if n is odd; a(n) = @ if n is even", "n"),
    ("a(1) = 1; a(n) = a(n-1) + @ if n is odd; a(n) = @ - a(n-1) if n is even", "n"),
    ("a(1) = 1; a(2n) = a(n) + @; a(2n+1) = @ - a(n)", "n"),
    ("a(1) = 1; a(2) = 3; a(n+2) = a(n) + @", "n"),
    ("a(1) = 1; a(n) = (a(n-1)^2 + @) mod 1009", "n"),
    ("a(n) = 2^n + @", "n"),
    ("a(n) = Sum_{k=1..12} binomial(n,k)*@", "nk"),
    ("Numbers n in 1..900 such that @ is even", "n"),
    ("T(n,k) = @, 1 <= k <= n", "nk"),
    ("T(n,1) = T(n,n) = 1; T(n,k) = T(n-1,k-1) + T(n-1,k) + @, 1 <= k <= n", "nk"),
    ("Multiplicative with a(p^e) = @", "pe"),
    ("G.f.: Sum_{k>=1} @*x^(2*k)/(1 - (@ mod 3)*x^k)^2", "k"),
    ("G.f.: x*Product_{k>=1} (1 - x^k)^(@ mod 3)", "k"),
]


def filled(rng: random.Random, template: str, scope: str, helpers: str, depth: int) -> str:
    new = next(name for name in "ijmduw" if name not in scope)

    def part(mark: re.Match[str]) -> str:
        inner = {"@": scope, "#": scope + new + new, "%": new}[mark[0]]
        branches = BRANCHES + [CALLS[name] for name in helpers] * 5
        choice = rng.choice(branches if depth > 0 and rng.random() > 0.1 else LEAVES)
        return filled(rng, choice, inner, helpers, depth - 1)

    return re.sub("[@#%]", part, template.replace("V", rng.choice(scope)).replace("K", new))


def statement(rng: random.Random) -> str:
    text = filled(rng, *rng.choice(STATEMENTS), rng.choice(["", "f", "fg"]), rng.randint(1, 3))
    if re.search(r"\bf\(", text):
        text += filled(rng, "; f(r,y,z) = @", "ryz", "g", 2)
    if re.search(r"\bg\(", text):
        text += filled(rng, rng.choice(["; g(y) = @", "; g(2y) = @; g(2y+1) = @"]), "y", "", 2)
    return text


def compare(seqgen: str, text: str, start: int) -> str:
    command = [seqgen, "terms", f"--formula={text}", "--offset=1", f"--from={start}"]
    command += [f"--terms={40 if text.startswith('G.f.') else 400}", "--max-search=10^4"]
    try:
        plain = subprocess.run([*command, "--no-fast-paths"], capture_output=True, timeout=1)
    except subprocess.TimeoutExpired:
        return "too slow"
    fast = subprocess.run(command, capture_output=True, timeout=60)
    outcomes = {(done.returncode, done.stdout, done.stderr) for done in (fast, plain)}
    if len(outcomes) == 1 and fast.returncode in (0, 2):
        return "same error" if fast.returncode else "same terms"
    print(f"FAILED: {command[1:]}")
    return "differ"


def main(seqgen: str, count: str = "1000", seed: str = "102849") -> int:
    rng = random.Random(int(seed))
    cases = [(statement(rng), rng.choice([1, 1, 17])) for _ in range(int(count))]
    counts = Counter(compare(seqgen, *case) for case in cases)
    print(f"both paths: {dict(counts.most_common())}")
    return int(counts["differ"] > 0 or counts["same terms"] < len(cases) // 2)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 4 else __doc__)
