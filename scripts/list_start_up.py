#!/usr/bin/env python3
"""Rewrite link/start-up.txt, the functions that the linker puts side by side.

Usage: list_start_up.py SEQGEN

SEQGEN is a release build. Needs valgrind and nm. Run it again when much of the parser or the
command line has changed; a stale list only makes a run start a little later.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

LIST = Path(__file__).resolve().parent.parent / "link" / "start-up.txt"

# A short run of each common kind, the commonest first.
RUNS = [
    ["--formula=a(n) = floor(n^2/3) + sigma(n).", "--offset=1", "--terms=1500"],
    ["--formula=Numbers k such that 6*k + 1 is prime.", "--offset=1", "--terms=1500"],
    ["--formula=Expansion of (1 + x)/((1 - x)^2*(1 - 2*x^3)).", "--offset=0", "--terms=600"],
    ["A000045", "--to=600"],
    ["--formula=a(n) = 3^n*(n + 2) - 1.", "--offset=0", "--terms=300"],
]

# A name stands for every instance of a generic function. Past this many idle bytes for each
# instance that is called, they cost more page faults than they save.
MOST_BYTES = 32_000


def stem(symbol: str) -> str:
    """Without the hash, which differs from build to build."""
    return re.sub(r"(17h)[0-9a-f]{16}E.*|\.llvm\..*", r"\1", symbol)


def called(seqgen: str, arguments: list[str]) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as trace:
        tool = ["valgrind", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]
        command = [*tool, f"--callgrind-out-file={trace.name}", seqgen, "bfile", *arguments]
        subprocess.run(command, capture_output=True, check=True)
        return set(re.findall(r"^fn=(_[ZR][^'\n]+)", Path(trace.name).read_text(), re.MULTILINE))


def main(seqgen: str) -> None:
    sizes = defaultdict(list)
    symbols = subprocess.run(
        ["nm", "-S", seqgen], capture_output=True, text=True, check=True
    ).stdout
    for size, symbol in re.findall(r"^\w+ (\w+) [tT] (\S+)$", symbols, re.MULTILINE):
        sizes[stem(symbol)].append(int(size, 16))
    runs = [called(seqgen, arguments) for arguments in RUNS]
    instances = Counter(map(stem, set().union(*runs)))
    stems = [set(map(stem, run)) for run in runs]
    groups = defaultdict(list)
    for name, count in sorted(instances.items()):
        if sum(sorted(sizes[name])[:-count]) <= MOST_BYTES * count:
            groups[tuple(name not in run for run in stems)].append(name)
    text = "\n\n".join("\n".join(names) for _, names in sorted(groups.items()))
    LIST.write_text(text + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
