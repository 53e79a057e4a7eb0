#!/usr/bin/env python3
"""Measure `seqgen guess` on OEIS names, beside a rational and a holonomic fit in PARI/GP.

Usage: guesses.py SEQGEN FOLDER [--every K] [--cache FILE] [--verbose]

FOLDER has formula.tsv, series.tsv, set.tsv and triangle.tsv, with the columns id, offset, statement
and terms. A name counts if it gives its published terms, and 100 terms within 2 s. Both programs
get the first 30. A sequence is found if all that is guessed gives the 100, and otherwise the guess
is false. The status is 1 if seqgen finds fewer than the peer, if 1% of its guesses are false, or if
it has one for random terms or for digits.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

GIVEN, TESTED = 30, 100
TABLES = ("formula", "series", "set", "triangle")
PEER = Path(__file__).with_name("peers") / "guess.gp"
CONSTANTS = ("Pi", "exp(1)", "sqrt(2)", "log(2)", "zeta(3)", "2^(1/3)", "gamma", "sin(1)")


@dataclass
class Case:
    name: str
    offset: int
    statement: str
    terms: list[str]


def run(command: list[str], text: str = "", seconds: int = 120) -> str:
    """What it prints, or nothing if it fails or takes too long."""
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return ""
    if done.returncode not in (0, 1, 2):
        sys.exit(f"crash: {command}\n{done.stderr}")
    return done.stdout if done.returncode == 0 else ""


def terms(seqgen: str, statement: str, offset: int, seconds: int) -> list[str]:
    command = [seqgen, "terms", f"--formula={statement}", f"--offset={offset}", f"--terms={TESTED}"]
    printed = run([*command, "--max-search=10^6", "--max-digits=5000"], seconds=seconds)
    return printed.replace(",", " ").split()


def cases(seqgen: str, table: Path, every: int, cache: dict[str, list[str]]) -> list[Case]:
    with table.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    usable = []
    for row in rows[::every]:
        name, offset, published = row["id"], int(row["offset"]), row["terms"].split(",")
        if name not in cache:
            cache[name] = terms(seqgen, row["statement"], offset, 2)
        if len(cache[name]) == TESTED and cache[name][: len(published)] == published:
            usable.append(Case(name, offset, row["statement"], cache[name]))
    return usable


def guessed(seqgen: str, case: Case, has_rows: bool = False) -> list[tuple[str, str]]:
    """Each statement, after its kind. Only a definition says that its terms are in rows."""
    source = [f"--formula={case.statement}", f"--terms={GIVEN}"] if has_rows else ["-"]
    command = [seqgen, "guess", *source, f"--offset={case.offset}"]
    kind, found = "", []
    for line in run(command, f"[{','.join(case.terms[:GIVEN])}]").splitlines():
        if line.startswith("# column"):
            found.append(("column", line))
        elif "; fits all" in line:
            kind = " ".join(line.replace(";", " ").replace(",", " ").split()[1:3])
        elif not line.startswith("#"):
            found.append((kind, line.removeprefix("Conjecture: ")))
    return found


def holds(seqgen: str, case: Case, kind: str, text: str) -> bool:
    if kind != "column":
        return terms(seqgen, text, case.offset, 60) == case.terms
    heading, statement = text.split(": ", 1)
    values = terms(seqgen, statement, int(heading.split()[5].rstrip(",")), 60)
    table = [seqgen, "table", f"--formula={case.statement}", f"--offset={case.offset}"]
    rows = csv.DictReader(run([*table, f"--terms={TESTED}", "--format=csv"]).splitlines())
    column = [cell for row in rows if (cell := row[f"k={heading.split()[2]}"])]
    return column == values[: len(column)]


def verdict(seqgen: str, case: Case, found: list[tuple[str, str]]) -> str:
    wrong = [text for kind, text in found if not holds(seqgen, case, kind, text)]
    for text in wrong:
        print(f"false: {case.name} {case.statement}\n       {text}", file=sys.stderr)
    return "false" if wrong else "found" if any(kind != "column" for kind, _ in found) else "none"


def peer_verdicts(table: list[Case]) -> list[str]:
    calls = "".join(f"judge([{','.join(case.terms)}], {GIVEN})\n" for case in table)
    return run(["gp", "-q", "-f", "-s", "200M", str(PEER)], calls, 3600).split()


def patternless(seqgen: str, count: int) -> list[Case]:
    """Random terms of several sizes, random walks, and the digits of constants."""
    rng, lists = random.Random(16), []
    for number in range(count):
        low, high = rng.choice([(0, 1), (-1, 1), (1, 2), (0, 3), (0, 9), (1, 100), (0, 10**9)])
        steps = [rng.randint(low, high) for _ in range(GIVEN)]
        lists.append([str(sum(steps[: n + 1]) if number % 2 else steps[n]) for n in range(GIVEN)])
    for constant in CONSTANTS:
        for base in (2, 3, 10):
            digits = terms(seqgen, f"a(n) = floor({base}^n*{constant}) mod {base}", 1, 60)
            lists += [digits[:GIVEN], digits[-GIVEN:]]
    return [Case("", number % 3 % 2, "", values) for number, values in enumerate(lists)]


def line(label: str, ours: Counter[str], theirs: Counter[str]) -> str:
    shares = (
        f"{tally['found'] / max(1, tally.total()):.1%} | "
        f"{tally['false'] / max(1, tally['found'] + tally['false']):.2%}"
        for tally in (ours, theirs)
    )
    return f"| {label} | {ours.total()} | {' | '.join(shares)} |"


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("seqgen")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="keeps the terms of the names between runs")
    parser.add_argument("--verbose", action="store_true", help="list the names with no guess")
    options = parser.parse_args()
    seqgen, stored = options.seqgen, options.cache
    cache = json.loads(stored.read_text()) if stored and stored.exists() else {}
    all_ours, all_theirs, kinds = Counter[str](), Counter[str](), Counter[str]()
    print("| names | count | found | false | PARI/GP: found | false |\n|---|--:|--:|--:|--:|--:|")
    for name in TABLES:
        table = cases(seqgen, options.folder / f"{name}.tsv", options.every, cache)
        if stored:
            stored.write_text(json.dumps(cache))
        ours, theirs = [], peer_verdicts(table)
        for case, peer in zip(table, theirs, strict=True):
            found = guessed(seqgen, case, name == "triangle")
            ours.append(verdict(seqgen, case, found))
            kinds.update({kind for kind, _ in found})
            if options.verbose and not found:
                print(f"none (peer: {peer}): {case.name} {case.statement}", file=sys.stderr)
        print(line(name, Counter(ours), Counter(theirs)), flush=True)
        all_ours.update(ours)
        all_theirs.update(theirs)
    print(line("all", all_ours, all_theirs), f"\nkinds: {dict(kinds.most_common())}")
    noise = patternless(seqgen, 2000 // options.every)
    fooled = [(case.terms, found) for case in noise if (found := guessed(seqgen, case))]
    print(f"random and digit sequences with a guess: {len(fooled)} of {len(noise)}", *fooled)
    is_reliable = 100 * all_ours["false"] < all_ours["found"] + all_ours["false"]
    return int(bool(fooled) or not is_reliable or all_ours["found"] < all_theirs["found"])


if __name__ == "__main__":
    sys.exit(main())
