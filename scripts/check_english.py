#!/usr/bin/env python3
"""Score seqgen on OEIS names in English, and fail if it does worse than scripts/english.tsv.

Usage: check_english.py SEQGEN FOLDER

FOLDER has one table for each row of english.tsv, and cited/entries.tsv. Every fourth name is left
out, so that it stays unseen. A name is read if it gives all its published terms, or at least 6
before the time or a cited entry runs out. Every few statements must also read back as `show`
prints them.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from check_corpus import Row, rows

# A statement gets this time, and not its theme's, only if the score would otherwise fall, as on a
# busy machine.
RETRY_SECONDS = 10

ENOUGH = 6

# One statement in this many is read back. EVERY=1 reads them all.
EVERY = int(os.environ.get("EVERY", "10"))


def write_entries(table: Path, folder: Path) -> None:
    for row in rows(table):
        fields = {"I": "", "S": row["terms"], "N": row["name"], "K": row["keywords"]}
        fields["O"] = f"{row['offset']},1"
        lines = (f"%{key} {row['id']} {text}\n" for key, text in fields.items())
        (folder / f"{row['id']}.seq").write_text("".join(lines))


def command(seqgen: str, verb: str, data: str, row: Row) -> list[str]:
    flags = [f"--formula={row['statement']}", f"--offset={row['offset']}", f"--data={data}"]
    return [seqgen, verb, *flags]


def judge(seqgen: str, data: str, seconds: float, row: Row) -> str:
    published = row["terms"].split(",")
    limits = [f"--terms={len(published)}", f"--time-limit={seconds}s", "--threads=1"]
    try:
        done = subprocess.run(
            command(seqgen, "terms", data, row) + limits,
            capture_output=True,
            text=True,
            timeout=10 + 10 * seconds,
        )
    except subprocess.TimeoutExpired:
        return "slow"
    terms = done.stdout.replace(",", " ").split()
    if done.returncode not in (0, 2, 3):
        print(f"crash: {row['id']}")
        return "crash"
    if terms != (published if done.returncode == 0 else published[: len(terms)]):
        return "wrong"
    if done.returncode == 0:
        return "right"
    return "begun" if len(terms) >= ENOUGH else "refused" if done.returncode == 2 else "slow"


def read_back(seqgen: str, data: str, row: Row) -> str:
    # `show` goes on to compute terms, which are not needed here.
    show = command(seqgen, "show", data, row)
    with subprocess.Popen(show, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as shown:
        lines = (line.decode() for line in shown.stdout or ())
        reading = next((line for line in lines if line.startswith("read as")), "")
        shown.kill()
    printed = row | {"statement": reading.removeprefix("read as").strip()}
    if judge(seqgen, data, RETRY_SECONDS, printed) in ("right", "begun"):
        return "read back"
    print(f"misprinted: {row['id']}")
    return "misprinted"


def score(seqgen: str, data: str, table: list[Row], record: Row) -> Counter[str]:
    seconds, least_read = float(record["seconds"]), int(record["read"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(partial(judge, seqgen, data, seconds), table))
        for place, row in enumerate(table):
            read = verdicts.count("right") + verdicts.count("begun")
            if verdicts[place] == "slow" and read < least_read:
                verdicts[place] = judge(seqgen, data, RETRY_SECONDS, row)
        right = [row for row, verdict in zip(table, verdicts, strict=True) if verdict == "right"]
        verdicts += pool.map(partial(read_back, seqgen, data), right[::EVERY])
    return Counter(verdicts)


def main(seqgen: str, folder: str) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as data:
        write_entries(Path(folder, "cited", "entries.tsv"), Path(data))
        for record in rows(Path(__file__).with_name("english.tsv")):
            names = rows(Path(folder, f"{record['theme']}.tsv"))
            seen = [row for place, row in enumerate(names) if place % 4 != 3]
            counts = score(seqgen, data, seen, record)
            is_bad = (
                counts["right"] + counts["begun"] < int(record["read"])
                or counts["wrong"] > int(record["wrong"])
                or counts["crash"] + counts["misprinted"] > 0
            )
            verdict = "FAILED" if is_bad else "ok"
            print(f"{verdict}: {record['theme']}: {dict(counts.most_common())}", flush=True)
            failed |= is_bad
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
