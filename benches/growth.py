#!/usr/bin/env python3
"""Measures how time and memory grow from a standard b-file to one of ten times as many terms.

Usage: growth.py SEQGEN

Each workload stands for one plan, and comes with the factor by which that plan's stated cost grows,
longer terms included. Exits 1 if the processor time on one thread grows by over twice that factor.
"""

import os
import subprocess
import sys

# The statement, its offset, the standard number of terms, and the stated growth.
WORKLOADS: dict[str, tuple[str, int, int, int]] = {
    "rational g.f.": ("G.f.: 1/(1 - x - x^3).", 0, 6000, 100),
    "algebraic series": ("G.f.: 1/sqrt(1 - 6*x + x^2).", 0, 1300, 100),
    "hypergeometric sum": ("a(n) = Sum_{k=0..n} binomial(n,k)^3.", 0, 1100, 100),
    "eta quotient": ("G.f.: Product_{k>=1} (1 + x^k).", 0, 10000, 100),
    "endless product": ("G.f.: Product_{k>=1} 1/(1 - x^k)^k.", 0, 10000, 80),
    "equation": ("G.f. satisfies A(x) = 1 + x*A(x)*A(x^2).", 0, 3000, 170),
    "exponential series": ("E.g.f.: exp(exp(x) - 1).", 0, 500, 6000),
    "Lambert series": ("G.f.: Sum_{k>=1} k*x^k/(1 - x^k)^3.", 1, 10000, 13),
    "two variables": ("Triangle with g.f. 1/(1 - x - x*y - x^2*y).", 0, 10000, 32),
    "running sum": ("a(n) = Sum_{k=1..n} phi(k)*tau(k).", 1, 10000, 12),
    "divisor sum": ("a(n) = Sum_{d|n} (-1)^(n/d)*d^2.", 1, 10000, 13),
    "set": ("Numbers k such that k^2 + k + 1 is prime.", 1, 10000, 15),
}


def cost(seqgen: str, statement: str, offset: int, terms: int) -> tuple[float, float]:
    """Returns the processor time in seconds, and the peak size in MB."""
    command = [seqgen, "bfile", f"--formula={statement}", f"--offset={offset}", "--threads=1"]
    command.append(f"--terms={terms}")
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"failed: {statement}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main(seqgen: str) -> int:
    print("| plan | terms | time | at ten times | growth | stated | peak size |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    is_within = True
    for name, (statement, offset, terms, stated) in WORKLOADS.items():
        first, _ = min(cost(seqgen, statement, offset, terms) for _ in range(3))
        later, size = cost(seqgen, statement, offset, 10 * terms)
        times = f"{first:.3f} s | {later:.2f} s | {later / first:.0f}"
        print(f"| {name} | {terms} | {times} | {stated} | {size:.0f} MB |")
        is_within &= later / first <= 2 * stated
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
