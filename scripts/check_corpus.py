#!/usr/bin/env python3
"""Score seqgen on OEIS names, and fail if it does worse than scripts/corpus.tsv records.

Usage: check_corpus.py SEQGEN FOLDER

FOLDER has one table for each row of corpus.tsv. Each statement that comes out right must also come
out right as `show` prints it. Every few statements are also run to 300 terms on the fast paths and
on the plain one, which must give the same terms and the same error.
"""

import csv
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

SECONDS = 10

# The plain path is slow, so only one statement in this many is run on it.
PLAIN_EVERY = int(os.environ.get("PLAIN_EVERY", "5"))

Row = dict[str, str]


def rows(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def outcome(seqgen: str, row: Row, statement: str, *flags: str) -> str:
    published = row["terms"].split(",")
    command = [seqgen, "terms", f"--formula={statement}", f"--offset={row['offset']}"]
    # A hopeless search gives up sooner than usual, which keeps this quick.
    command += [f"--terms={len(published)}", "--max-search=10^7", *flags]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS)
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
        fast = subprocess.run([*command, terms], capture_output=True, timeout=6 * SECONDS)
        if (fast.returncode, fast.stdout, fast.stderr) != (
            plain.returncode,
            plain.stdout,
            plain.stderr,
        ):
            print(f"the paths differ: {row['id']}")
            return "paths differ"
        return "paths agree"
    return "plain path too slow"


def judge(seqgen: str, row: Row) -> str:
    verdict = outcome(seqgen, row, row["statement"])
    if verdict == "right" and outcome(seqgen, row, reading(seqgen, row)) not in ("right", "slow"):
        verdict = "misprinted"
    if verdict in ("crash", "misprinted"):
        print(f"{verdict}: {row['id']}")
    return verdict


def main(seqgen: str, folder: str) -> int:
    failed = False
    for record in rows(Path(__file__).with_name("corpus.tsv")):
        table = rows(Path(folder) / f"{record['corpus']}.tsv")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            counts = Counter(pool.map(partial(judge, seqgen), table))
            counts.update(pool.map(partial(compare_paths, seqgen), table[::PLAIN_EVERY]))
        is_worse = counts["right"] < int(record["right"]) or counts["wrong"] > int(record["wrong"])
        is_bad = is_worse or counts["crash"] + counts["misprinted"] + counts["paths differ"] > 0
        print(f"{'FAILED' if is_bad else 'ok'}: {record['corpus']}: {dict(counts.most_common())}")
        failed |= is_bad
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
