#!/usr/bin/env python3
"""Measure what two shards gain over one run, and what reading a long b-file takes.

Usage: long_runs.py SEQGEN

It needs two idle cores, GNU time, and 1 GB in the temporary folder.
"""

import filecmp
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3

SPLIT = {
    "search": ("Primes p such that 2^(p-1) mod p^2 = 1.", "--max-value=3e7"),
    "sieved search": ("Numbers k such that sigma(k) = sigma(k+1).", "--max-value=3e7"),
    "big primes": ("Numbers k such that 3*2^k + 1 is prime.", "--max-value=4000"),
    "independent terms": ("a(n) = Sum_{k=1..n} (k^2 mod n).", "--terms=20000"),
}

# The terms of "a(n) = n^2" that make about 0.1 and 1 GB.
SQUARES = [4_500_000, 40_000_000]


def together(commands: list[list[str]], folder: Path) -> float:
    started = time.perf_counter()
    running = [subprocess.Popen(it, cwd=folder, stderr=subprocess.DEVNULL) for it in commands]
    if any(process.wait() for process in running):
        sys.exit(f"failed: {commands}")
    return time.perf_counter() - started


def race_shards(seqgen: str, folder: Path) -> None:
    print("| workload | one run | two shards and `merge` | speed-up |\n|---|--:|--:|--:|")
    for name, (statement, extent) in SPLIT.items():
        run = [seqgen, "bfile", "--formula", statement, "--offset=1", extent, "--threads=1"]
        shards = [[*run, f"--shard={i}/2", "-o", f"{i}.shard"] for i in (1, 2)]
        merge = [seqgen, "merge", "1.shard", "2.shard", "-o", "merged.txt"]
        times = [
            (
                together([[*run, "-o", "single.txt"]], folder),
                together(shards, folder) + together([merge], folder),
            )
            for _ in range(ROUNDS)
        ]
        if not filecmp.cmp(folder / "single.txt", folder / "merged.txt", shallow=False):
            sys.exit(f"{name}: the merged file differs")
        one, two = (min(column) for column in zip(*times, strict=True))
        print(f"| {name} | {one:.2f} s | {two:.2f} s | {one / two:.2f} |")


def measured(command: list[str]) -> str:
    report = subprocess.run(
        ["/usr/bin/time", "-f", "%e %M", *command], capture_output=True, text=True, check=True
    )
    seconds, kilobytes = report.stderr.split()[-2:]
    return f"{float(seconds):.1f} s, {int(kilobytes) / 1000:.0f} MB"


def read_long_files(seqgen: str, folder: Path) -> None:
    print("| file | `lint` | `diff` with its formula | awk, adding a column |\n|---|--:|--:|--:|")
    file, formula = folder / "squares.txt", ["--formula=a(n) = n^2", "--offset=1"]
    for count in SQUARES:
        with file.open("wb") as out:
            write = [seqgen, "bfile", *formula, f"--terms={count}"]
            subprocess.run(write, stdout=out, stderr=subprocess.DEVNULL, check=True)
        commands = [
            [seqgen, "lint", str(file)],
            [seqgen, "diff", str(file), *formula],
            ["awk", "{ sum += $2 } END { print sum }", str(file)],
        ]
        size = f"{file.stat().st_size / 1e6:.0f} MB, {count} lines"
        print(f"| {size} | {' | '.join(map(measured, commands))} |")


def main() -> None:
    seqgen = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        race_shards(seqgen, Path(folder))
        print()
        read_long_files(seqgen, Path(folder))


if __name__ == "__main__":
    main()
