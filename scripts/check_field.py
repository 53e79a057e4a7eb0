#!/usr/bin/env python3
"""Hold seqgen's b-files against the hashes of those that the entries' own PARI/GP programs make.

Usage: check_field.py SEQGEN TABLE [EVERY]

TABLE has a name, an offset, a number of terms and a hash in each row. Every EVERY-th row is taken.
"""

import hashlib
import subprocess
import sys
from collections import Counter
from pathlib import Path

from check_corpus import Row, rows

# A few rows take long. They are counted, so that a run in which nothing ends cannot pass.
SECONDS = 3
LEAST_SHARE_ENDED = 0.9


def outcome(seqgen: str, row: Row) -> str:
    command = [seqgen, "bfile", f"--formula={row['statement']}", f"--offset={row['offset']}"]
    try:
        done = subprocess.run(
            [*command, f"--terms={row['count']}"], capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return "slow"
    if hashlib.sha256(done.stdout).hexdigest().startswith(row["sha256"]):
        return "agree"
    print(f"{row['id']} differs")
    return "differ"


def main(seqgen: str, table: str, every: str = "3") -> int:
    counts = Counter(outcome(seqgen, row) for row in rows(Path(table))[:: int(every)])
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    return 1 if counts["differ"] or counts["agree"] < LEAST_SHARE_ENDED * counts.total() else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
