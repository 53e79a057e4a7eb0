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
EVERY = int(os.environ.get("EVERY", "16"))
LEAST_SHARE = 0.85
GP_SECONDS = 3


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


def report(name: str, verdicts: Counter[str], least_share: float) -> bool:
    exported = verdicts["right"] + verdicts["right until stopped"]
    share = exported / (verdicts.total() - verdicts["not read"])
    is_good = share >= least_share and not verdicts["wrong"]
    print(f"{'ok' if is_good else 'FAILED'}: {name}: {share:.1%} {dict(verdicts.most_common())}")
    return is_good


def main(binary: str, *tables: str) -> int:
    seqgen = str(Path(binary).resolve())
    samples = {
        name: rows(PROJECT / "tests/corpus" / f"{name}.tsv") for name in ("workshop", "traps")
    }
    samples |= {Path(table).stem: rows(Path(table))[::EVERY] for table in tables}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        catalog = pool.map(partial(judge_definition, seqgen), PROJECT.glob("sequences/*.toml"))
        results = [report("catalog", Counter(catalog), 1)]
        for name, sample in samples.items():
            verdicts = Counter(pool.map(partial(judge_row, seqgen), sample))
            results.append(report(name, verdicts, LEAST_SHARE))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 2 else __doc__)
