#!/usr/bin/env python3
"""Measure the length of the programs that `show --as` prints, without their title.

Usage: measure_export.py SEQGEN pari|python TABLE...

EVERY=10 takes one row in ten. SHOW=1 prints each program too.
"""

import os
import subprocess
import sys
from pathlib import Path

from check_corpus import Row, rows

EVERY = int(os.environ.get("EVERY", "1"))


def program(seqgen: str, language: str, row: Row) -> str | None:
    arguments = [f"--formula={row['statement']}", f"--offset={row['offset']}", f"--as={language}"]
    done = subprocess.run([seqgen, "show", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        return None
    title, _, rest = done.stdout.partition("\n")
    text = (rest if title.startswith(("\\\\", "#")) else done.stdout).strip()
    if os.environ.get("SHOW"):
        print(f"== {row['id']} {len(text)} {row['statement']}\n{text}")
    return text


def report(name: str, lengths: list[int]) -> None:
    median, ninth = (sorted(lengths)[len(lengths) * tenths // 10] for tenths in (5, 9))
    print(f"{name}: {len(lengths)} programs, median {median}, nine in ten at most {ninth}")


def main(seqgen: str, language: str, *tables: str) -> int:
    lengths: list[int] = []
    for table in map(Path, tables):
        programs = (program(seqgen, language, row) for row in rows(table)[::EVERY])
        found = [len(text) for text in programs if text]
        report(table.stem, found)
        lengths += found
    report("all", lengths)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) >= 4 else __doc__)
