#!/usr/bin/env python3
"""Time the installed Python package against the command, whose output goes to a new file.

Usage: package.py SEQGEN

The best of several runs, taken in turn, counts. Exits 1 if a list of a million small terms takes
over twice as long as the command.
"""

import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from itertools import islice

import seqgen

ROUNDS = 7
TARGET = 2.0

WORKLOADS = [
    ("A102849", 10**4),
    ("A102849", 10**6),
    ("modular-square", 10**6),
    ("A000040", 10**6),
    ("a(n) = n^2 + 1.", 10**6),
    ("fibonacci", 10**4),
]


def load(text: str) -> seqgen.Sequence:
    return seqgen.formula(text) if text.endswith(".") else seqgen.load(text)


def written(command: list[str]) -> object:
    file = tempfile.TemporaryFile()
    subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL)
    return file


def listed(text: str, count: int) -> list[int]:
    return load(text).terms(count)


def iterated(text: str, count: int) -> list[int]:
    return list(islice(load(text), count))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    _kept = work()
    return time.perf_counter() - start


def main() -> int:
    warnings.simplefilter("ignore")
    is_met = True
    print("| sequence | terms | command | `terms` | ratio | iterating | ratio |")
    for text, count in WORKLOADS:
        name = f"--formula={text}" if text.endswith(".") else text
        command = [sys.argv[1], "bfile", name, f"--terms={count}"]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        if [int(line.split()[1]) for line in lines] != listed(text, count):
            sys.exit(f"{text}: the terms differ")
        works: list[Callable[[], object]] = [
            partial(written, command),
            partial(listed, text, count),
            partial(iterated, text, count),
        ]
        rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
        native, *ours = (min(times) for times in zip(*rounds, strict=True))
        cells = "".join(f" {1000 * it:.1f} ms | {it / native:.1f} |" for it in ours)
        print(f"| {text} | {count} | {1000 * native:.1f} ms |{cells}")
        is_met &= count < 10**6 or ours[0] <= TARGET * native
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
