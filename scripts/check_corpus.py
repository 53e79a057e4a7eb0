#!/usr/bin/env python3
"""Score seqgen on OEIS names, and fail if it does worse than scripts/corpus.tsv records.

Usage: check_corpus.py SEQGEN FOLDER

FOLDER has one table for each row of corpus.tsv. Every few statements must also give the same terms
as `show` prints them, and the same terms and errors, to 300 terms, on the fast and plain paths.
"""

import csv
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

# A statement gets the longer time only if the score would otherwise fall, as on a busy machine.
SECONDS, RETRY_SECONDS = 2, 30

# A statement that was right within the times above has this long when it is read back. The margin
# is for a busy machine; past it, the printed statement is not the one that was read.
READ_BACK_SECONDS = 4 * RETRY_SECONDS

FAILURES = ("crash", "misprinted", "slow to read back", "paths differ")

# One statement in this many gets the slower checks. EVERY=1 gives them to all.
EVERY = int(os.environ.get("EVERY", "30"))

Row = dict[str, str]


def rows(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcome(seqgen: str, row: Row, statement: str, seconds: int) -> str:
    published = row["terms"].split(",")
    command = [seqgen, "terms", f"--formula={statement}", f"--offset={row['offset']}"]
    # A hopeless search gives up sooner than usual, which keeps this quick.
    command += [f"--terms={len(published)}", "--max-search=10^7"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return "slow"
    if done.returncode == 0:
        return "right" if done.stdout.replace(",", " ").split() == published else "wrong"
    return "refused" if done.returncode == 2 else "crash"


def reading(seqgen: str, row: Row) -> str:
    command = [seqgen, "show", f"--formula={row['statement']}", f"--offset={row['offset']}"]
    # `show` goes on to compute terms, which are not needed here.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as show:
        lines = (line.decode() for line in show.stdout or ())
        found = next((line for line in lines if line.startswith("read as")), "")
        show.kill()
    return found.removeprefix("read as").strip()


def compare_paths(seqgen: str, row: Row) -> str:
    command = [seqgen, "terms", f"--formula={row['statement']}", f"--offset={row['offset']}"]
    command += ["--max-digits=3000", "--max-search=10^5"]
    for terms in ("--terms=300", "--terms=50"):
        try:
            plain = subprocess.run(
                [*command, terms, "--no-fast-paths"], capture_output=True, timeout=0.4
            )
        except subprocess.TimeoutExpired:
            continue
        fast = subprocess.run([*command, terms], capture_output=True, timeout=RETRY_SECONDS)
        if (fast.returncode, fast.stdout, fast.stderr) != (
            plain.returncode,
            plain.stdout,
            plain.stderr,
        ):
            print(f"the paths differ: {row['id']}")
            return "paths differ"
        return "paths agree"
    return "plain path too slow"


def read_back(seqgen: str, row: Row) -> str:
    verdict = outcome(seqgen, row, reading(seqgen, row), READ_BACK_SECONDS)
    if verdict == "right":
        return "read back"
    failure = "slow to read back" if verdict == "slow" else "misprinted"
    print(f"{failure}: {row['id']}")
    return failure


def judge(seqgen: str, seconds: int, row: Row) -> str:
    verdict = outcome(seqgen, row, row["statement"], seconds)
    if verdict == "crash":
        print(f"crash: {row['id']}")
    return verdict


def score(seqgen: str, table: list[Row], least_right: int) -> Counter[str]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(partial(judge, seqgen, SECONDS), table))
        for place, row in enumerate(table):
            if verdicts[place] == "slow" and verdicts.count("right") < least_right:
                verdicts[place] = judge(seqgen, RETRY_SECONDS, row)
        right = [row for row, verdict in zip(table, verdicts, strict=True) if verdict == "right"]
        verdicts += pool.map(partial(read_back, seqgen), right[::EVERY])
        verdicts += pool.map(partial(compare_paths, seqgen), table[::EVERY])
    return Counter(verdicts)


def main(seqgen: str, folder: str) -> int:
    failed = False
    for record in rows(Path(__file__).with_name("corpus.tsv")):
        counts = score(seqgen, rows(Path(folder) / f"{record['corpus']}.tsv"), int(record["right"]))
        is_worse = counts["right"] < int(record["right"]) or counts["wrong"] > int(record["wrong"])
        is_unchecked = counts["plain path too slow"] > counts["paths agree"] / 4
        is_bad = is_worse or is_unchecked or any(counts[failure] for failure in FAILURES)
        print(f"{'FAILED' if is_bad else 'ok'}: {record['corpus']}: {dict(counts.most_common())}")
        failed |= is_bad
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
