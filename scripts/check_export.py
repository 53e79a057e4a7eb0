#!/usr/bin/env python3
"""Run the programs of `show --as pari` in gp, and compare their terms with published ones.

Usage: check_export.py SEQGEN [TABLE...]

It takes every built-in sequence, the statements in tests/corpus, and every few rows of each further
TABLE. No program may fail or give other terms, and of the statements that seqgen gets right, 85%
must have one.
"""

import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from check_corpus import SECONDS, Row, outcome, rows
from check_published import PROJECT, strict_bfile

# One row in this many is taken. EVERY=1 takes all.
EVERY = int(os.environ.get("EVERY", "32"))
LEAST_SHARE = 0.85
GP_SECONDS = 2

# Places where the meaning of GP is not that of a statement, each with its offset.
PITFALLS = [
    (20, "a(n) = Sum_{k>=1} floor(lpf(n)/k)"),
    (110, "a(n) = Sum_{k>=1} floor(digitsum(n)^2/k)"),
    (1, "Numbers k such that sqrt(2*k-7) is an integer"),
    (1, "Numbers k such that (1+i)^k is an integer"),
    (0, "a(n) = binomial((2*n-18)/2, n-12)"),
    (0, "a(n) = [sqrt(n)/3 is in {1/3, 2/3}]"),
    (0, "a(n) = a(n+1) + 1 if n is odd, otherwise n"),
    (30, "a(n) = floor(1/frac(n!*e))"),
    (300, "a(n) = floor(10*sin(exp(n)))"),
    (0, "a(n) = floor(n^sqrt(n))"),
    (0, "a(n) = n mod (n - 20)"),
    (0, "Continued fraction for sqrt(9/4)"),
    (0, "E.g.f.: Sum_{k>=0} exp(k*x)*x^k/k!"),
    (-2, "a(n) = Sum_{c in compositions(n), c is unimodal} length(c) + length(subsets(n))"),
    (-1, "a(n) = Sum_{p in permutations(n mod 6)} length(cycles(p))*product(cycletype(p))"),
    (1, "a(n) = Sum_{p in permutations([n/2, 3, 3, -1])} 2*p[1]*[p[2] < p[3]]"),
    (0, "a(n) = Sum_{s in subsets([3, n, 3, -1]), sum(s) > 4} s[1]"),
    (-1, "a(n) = Sum_{w in words(n mod 4, [[1, 0], [n, -1]])} sum(flatten(w))^2"),
    (0, "a(n) = Sum_{M in matrices(n mod 3, n mod 4, -1..0)} length(M) + sum(flatten(M))^2"),
    (1, "a(n) = fromdigits([length(p) : p in partitions(n mod 7)])"),
    (1, "a(n) = fromdigits([sum(s) : s in subsets(n mod 4)]) + Max_{p in partitions(n)} lcm(p)"),
    (1, "Numbers k such that conjugate(p) = p and length(p) > 1 for some p in partitions(k)"),
]


def run_program(
    seqgen: str, label: str, arguments: list[str], offset: int, terms: list[str]
) -> str:
    command = [seqgen, "show", *arguments, "--as", "pari"]
    exported = subprocess.run(command, capture_output=True, text=True, cwd=PROJECT, timeout=60)
    if exported.returncode == 2 and "no PARI/GP program" in exported.stderr:
        print(f"refused: {label}: {exported.stderr.partition('program: ')[2].strip()}")
        return "refused"
    loop = f'for(n = {offset}, {offset + len(terms) - 1}, print(a(n)));\nprint("end");\n'
    gp = ["timeout", str(GP_SECONDS), "gp", "-q", "-f", "-D", "colors=no", "-s", "100M"]
    done = subprocess.run(gp, input=exported.stdout + loop, capture_output=True, text=True)
    # A line that the time limit cut short has no line feed.
    printed = done.stdout.split("\n")[:-1]
    if printed == [*terms, "end"] and not done.stderr:
        return "right"
    is_exhausted = "stack overflows" in done.stderr or "deep recursion" in done.stderr
    is_stopped = is_exhausted or (done.returncode == 124 and not done.stderr)
    if is_stopped and all(
        ours in (theirs, "end") for ours, theirs in zip(printed, terms, strict=False)
    ):
        return "right until stopped"
    print(f"wrong: {label}: {printed[:8]} {done.stderr[-200:]}")
    return "wrong"


def judge_row(seqgen: str, row: Row) -> str:
    # The traps start far out, and the tests show that seqgen gets them all right.
    if "from" not in row and outcome(seqgen, row, row["statement"], SECONDS) != "right":
        return "not read"
    arguments = [f"--formula={row['statement']}", f"--offset={row['offset']}"]
    first = int(row.get("from", row["offset"]))
    return run_program(seqgen, row["id"], arguments, first, row["terms"].split(","))


def judge_definition(seqgen: str, path: Path) -> str:
    published = next(PROJECT.glob(f"data/{path.stem}.*"), None)
    if published:
        text = strict_bfile(published)
    else:
        command = [seqgen, "bfile", path.stem, "--terms=200", "--no-fast-paths"]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    words = text.split()
    return run_program(seqgen, path.stem, [path.stem], int(words[0]), words[1::2])


def judge_pitfall(seqgen: str, pitfall: tuple[int, str]) -> str:
    offset, statement = pitfall
    arguments = [f"--formula={statement}", f"--offset={offset}"]
    command = [seqgen, "terms", *arguments, "--terms=14", "--no-fast-paths"]
    terms = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return run_program(seqgen, statement, arguments, offset, terms.replace(",", " ").split())


def report(name: str, verdicts: Counter[str], least_share: float) -> bool:
    exported = verdicts["right"] + verdicts["right until stopped"]
    share = exported / (verdicts.total() - verdicts["not read"])
    is_good = share >= least_share and not verdicts["wrong"]
    print(f"{'ok' if is_good else 'FAILED'}: {name}: {share:.1%} {dict(verdicts.most_common())}")
    return is_good


def main(binary: str, *tables: str) -> int:
    seqgen = str(Path(binary).resolve())
    own = ("workshop", "lists", "english", "traps")
    samples = {name: rows(PROJECT / "tests/corpus" / f"{name}.tsv") for name in own}
    # GP has no loop for some of the classes there.
    objects = rows(PROJECT / "tests/corpus/objects.tsv")
    samples |= {Path(table).stem: rows(Path(table))[::EVERY] for table in tables}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        catalog = pool.map(partial(judge_definition, seqgen), PROJECT.glob("sequences/*.toml"))
        results = [report("catalog", Counter(catalog), 1)]
        pitfalls = pool.map(partial(judge_pitfall, seqgen), PITFALLS)
        results.append(report("pitfalls", Counter(pitfalls), 0.75))
        verdicts = Counter(pool.map(partial(judge_row, seqgen), objects))
        results.append(report("objects", verdicts, 0.75))
        for name, sample in samples.items():
            verdicts = Counter(pool.map(partial(judge_row, seqgen), sample))
            results.append(report(name, verdicts, LEAST_SHARE))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 2 else __doc__)
