#!/usr/bin/env python3
"""Run the programs of `show --as` in gp and in Python, and compare their terms with published ones.

Usage: check_export.py SEQGEN [TABLE...]

It takes every built-in sequence, the statements in tests/corpus, and every few rows of each further
TABLE. No program may fail or give other terms. Of the statements that seqgen gets right, 85% must
have a program in PARI/GP; and of those in the TABLEs, 90% one in Python too. It needs SymPy.
"""

import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from check_corpus import SECONDS, Row, outcome, rows
from check_published import PROJECT, strict_bfile

# One row in this many is taken. EVERY=1 takes all.
EVERY = int(os.environ.get("EVERY", "32"))
LEAST_SHARE = 0.85
LEAST_PYTHON_SHARE = 0.9
GP_SECONDS = 2
# Of processor time, for one program.
PYTHON_SECONDS = float(os.environ.get("PYTHON_SECONDS", "0.15"))

# Places where the meaning of GP or Python is not that of a statement, each with its offset.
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
    (-6, "a(n) = (-1)^n + 64*2^n + floor(7/(2*n+1)) + ceiling(n/3) + round(n/2)"),
    (0, "a(n) = a(n-1) + a(n-3) for n > 0, a(0) = 1, a(n) = 0 for n < 0"),
    (0, "a(-1) = 2, a(0) = 1, a(n) = n*a(n-1) - a(n-2)"),
    (0, "a(0) = 1, a(2*n) = a(n) + n, a(2*n+1) = 2*a(n)"),
    (0, "a(n) = -(n mod 3) + 10*(-floor(n/2)*3)"),
    (1, "Multiplicative with a(p^e) = p^(e-1) if e > 1, otherwise -1"),
    (-5, "a(n) = floor(f(n)/2), where f(x) = x/3"),
    (0, "a(n) = 3*(f(n) - 9)/(f(1) + 1), where f(n) = n/2"),
    (2040, "a(n) = Sum_{k>=1} floor(n^2/2^k)"),
    (120, "a(n) = Sum_{k>=1} floor(51*n/(25*2^k))"),
    (45, "a(n) = floor(1/2 + n!*log(1 + 3/n!))"),
    (0, "G.f. A(x) satisfies A(x) = 1 + Sum_{k=1..2} x^k*A(k*x)"),
    (0, "E.g.f.: Sum_{n=1..3} exp(n*x)"),
    (1, "a(n) = (2^n + n*(n+1)/2) mod 6"),
    (1, "a(n) = Sum_{k=0..n} binomial(k-n, k-2)*2^(n-k)"),
    (1, "Multiplicative with a(2^e) = e, a(p^e) = p if p == 1 mod 4, a(p^e) = 0 if p == 3 mod 4"),
    (0, "a(n) = floor((1-sqrt(7))^(n-3)*100) + ceiling(n/(2-sqrt(7)))"),
    (1, "Decimal expansion of log(8)/log(2) + Pi/10^9"),
    (1, "Decimal expansion of (10^80 + Pi) - 10^80"),
    (0, "E.g.f.: Sum_{k>=0} cosh(k*x)*x^k/k!"),
    (0, "E.g.f.: x^2/(exp(x) - 1)*(exp(2*x) - 1)"),
    (0, "G.f.: (1 - sqrt(1-4*x))/(2*x)*Sum_{k>=1} x^k/x"),
    (0, "G.f. A(x) satisfies A(x) = x + A(x)^2 + A(x^2)"),
]


class Case(NamedTuple):
    label: str
    arguments: list[str]
    first: int
    terms: list[str]
    # If seqgen itself may get it wrong.
    row: Row | None = None


class OutOfTime(BaseException):
    """No handler within SymPy catches it."""


def export(seqgen: str, language: str, case: Case) -> str | None:
    command = [seqgen, "show", *case.arguments, "--as", language]
    done = subprocess.run(command, capture_output=True, text=True, cwd=PROJECT, timeout=60)
    if done.returncode == 2 and " program: " in done.stderr:
        print(f"refused: {case.label}: {done.stderr.partition('error: ')[2].strip()}")
        return None
    return done.stdout


def run_gp(program: str, case: Case) -> tuple[str, str]:
    """The verdict, and what to say if it is "wrong"."""
    last = case.first + len(case.terms) - 1
    loop = f'for(n = {case.first}, {last}, print(a(n)));\nprint("end");\n'
    gp = ["timeout", str(GP_SECONDS), "gp", "-q", "-f", "-D", "colors=no", "-s", "100M"]
    done = subprocess.run(gp, input=program + loop, capture_output=True, text=True)
    # A line that the time limit cut short has no line feed.
    printed = done.stdout.split("\n")[:-1]
    if printed == [*case.terms, "end"] and not done.stderr:
        return "right", ""
    is_exhausted = "stack overflows" in done.stderr or "deep recursion" in done.stderr
    is_stopped = is_exhausted or (done.returncode == 124 and not done.stderr)
    if is_stopped and all(
        ours in (theirs, "end") for ours, theirs in zip(printed, case.terms, strict=False)
    ):
        return "right until stopped", ""
    return "wrong", f"{printed[:8]} {done.stderr[-200:]}"


def run_python(program: str, case: Case) -> tuple[str, str]:
    """In this process, since importing SymPy takes longer than most programs."""
    names: dict[str, Any] = {}
    try:
        signal.setitimer(signal.ITIMER_PROF, PYTHON_SECONDS)
        try:
            exec(program, names)
            for n, term in enumerate(case.terms, case.first):
                value = names["a"](n)
                if str(value) != term:
                    return "wrong", f"a({n}) is {value}"[:200]
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (OutOfTime, RecursionError):
        return "right until stopped", ""
    except Exception as error:
        return "wrong", repr(error)[:200]
    return "right", ""


def stop(*_: object) -> None:
    raise OutOfTime


def judge_pari(seqgen: str, case: Case) -> str:
    program = export(seqgen, "pari", case)
    verdict, remark = ("refused", "") if program is None else run_gp(program, case)
    row = case.row
    if verdict != "right" and row and outcome(seqgen, row, row["statement"], SECONDS) != "right":
        return "not read"
    if remark:
        print(f"wrong in PARI/GP: {case.label}: {remark}")
    return verdict


def judge_python(program: str | None, case: Case) -> str:
    verdict, remark = ("refused", "") if program is None else run_python(program, case)
    if remark:
        print(f"wrong in Python: {case.label}: {remark}")
    return verdict


def case_of_row(row: Row) -> Case:
    arguments = [f"--formula={row['statement']}", f"--offset={row['offset']}"]
    first = int(row.get("from", row["offset"]))
    # The traps start far out, and the tests show that seqgen gets them all right.
    return Case(
        row["id"], arguments, first, row["terms"].split(","), None if "from" in row else row
    )


def case_of_definition(seqgen: str, path: Path) -> Case:
    published = next(PROJECT.glob(f"data/{path.stem}.*"), None)
    if published:
        text = strict_bfile(published)
    else:
        command = [seqgen, "bfile", path.stem, "--terms=200", "--no-fast-paths"]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    words = text.split()
    return Case(path.stem, [path.stem], int(words[0]), words[1::2])


def case_of_pitfall(seqgen: str, offset: int, statement: str) -> Case:
    arguments = [f"--formula={statement}", f"--offset={offset}"]
    command = [seqgen, "terms", *arguments, "--terms=14", "--no-fast-paths"]
    terms = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return Case(statement, arguments, offset, terms.replace(",", " ").split())


def report(name: str, verdicts: Counter[str], least_share: float) -> bool:
    exported = verdicts["right"] + verdicts["right until stopped"]
    share = exported / max(verdicts.total() - verdicts["not read"], 1)
    is_good = share >= least_share and not verdicts["wrong"]
    print(f"{'ok' if is_good else 'FAILED'}: {name}: {share:.1%} {dict(verdicts.most_common())}")
    return is_good


def check(seqgen: str, name: str, cases: list[Case], share: float) -> tuple[bool, Counter[str]]:
    """Whether all is well, and the verdicts on the Python programs."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        in_pari = list(pool.map(partial(judge_pari, seqgen), cases))
        cases = [case for case, it in zip(cases, in_pari, strict=True) if it.startswith("right")]
        programs = list(pool.map(partial(export, seqgen, "python"), cases))
    in_python = Counter(map(judge_python, programs, cases))
    results = [report(name, Counter(in_pari), share), report(f"{name} in Python", in_python, 0.5)]
    return all(results), in_python


def main(binary: str, *tables: str) -> int:
    seqgen = str(Path(binary).resolve())
    import_module("sympy.polys.ring_series")
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGPROF, stop)
    catalog = [case_of_definition(seqgen, path) for path in PROJECT.glob("sequences/*.toml")]
    groups = [("catalog", catalog, 1.0)]
    groups.append(("pitfalls", [case_of_pitfall(seqgen, *it) for it in PITFALLS], 0.75))
    for name in ("objects", "workshop", "lists", "english", "traps"):
        cases = list(map(case_of_row, rows(PROJECT / "tests/corpus" / f"{name}.tsv")))
        # GP has no loop for some of the classes.
        groups.append((name, cases, 0.75 if name == "objects" else LEAST_SHARE))
    results = [check(seqgen, *group)[0] for group in groups]
    in_python: Counter[str] = Counter()
    for table in map(Path, tables):
        cases = list(map(case_of_row, rows(table)[::EVERY]))
        is_good, verdicts = check(seqgen, table.stem, cases, LEAST_SHARE)
        results.append(is_good)
        in_python += verdicts
    if tables:
        results.append(report("all tables in Python", in_python, LEAST_PYTHON_SHARE))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 2 else __doc__)
