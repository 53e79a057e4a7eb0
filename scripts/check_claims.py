#!/usr/bin/env python3
"""Give `prove` recurrences that entries publish, and altered ones that fail late.

Usage: check_claims.py SEQGEN TABLE [EVERY]

TABLE has an offset, a statement, a claim and a verdict in each row: "holds", or "fails at N". Every
EVERY-th row is taken. Exits 1 on a wrong verdict, or if too few true claims are proved in time.
"""

import csv
import json
import subprocess
import sys
import time
from collections import Counter

SECONDS = 5
LEAST_SHARE = 0.85


def outcome(seqgen: str, row: dict[str, str]) -> tuple[str, str]:
    command = [seqgen, "prove", f"--formula={row['statement']}", f"--offset={row['offset']}"]
    command += [f"--claim={row['claim']}", "--format=json", f"--time-limit={SECONDS}s"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1, 4):
        return "open" if done.returncode in (2, 3) else "wrong", done.stderr[:200]
    decision = json.loads(done.stdout)["decisions"][0]
    if decision["verdict"] == "neither":
        return "open", decision["reason"]
    found = "holds" if done.returncode == 0 else f"fails at {decision['first_failure']}"
    return "settled" if found == row["verdict"] else "wrong", found


def main(seqgen: str, table: str, every: str = "1") -> int:
    with open(table, newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:: int(every)]
    counts: dict[str, Counter[str]] = {"true": Counter(), "false": Counter()}
    longest = 0.0
    for row in rows:
        start = time.perf_counter()
        result, detail = outcome(seqgen, row)
        counts["true" if row["verdict"] == "holds" else "false"][result] += 1
        if result != "settled":
            print(f"{result}: {row['id']}: {detail}", flush=True)
        elif row["verdict"] == "holds":
            longest = max(longest, time.perf_counter() - start)
    for kind, count in counts.items():
        print(f"{kind} claims: {dict(count)}")
    print(f"the longest proof took {longest:.2f} s")
    true = counts["true"]
    is_wrong = any(count["wrong"] for count in counts.values())
    return int(is_wrong or true["settled"] < LEAST_SHARE * true.total())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
