#!/usr/bin/env python3
"""Time `guess` against PARI/GP, and `lookup` against grep, on generated input.

Usage: search.py SEQGEN

Each is a whole process, best of several runs taken in turn; `lookup` has one thread. Exits 1 if one
takes a second.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
ENTRIES = 400_000
ORDER, TERMS = 100, 1000

# About what an entry of the real index has.
LINE_LENGTH = 190


def best_times(*commands: list[str]) -> list[float]:
    times = [float("inf")] * len(commands)
    for _ in range(ROUNDS):
        for place, command in enumerate(commands):
            start = time.perf_counter()
            subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
            times[place] = min(times[place], time.perf_counter() - start)
    return times


def require(command: list[str], text: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if text not in done.stdout:
        sys.exit(f"{command[:2]} did not print {text[:60]}")


def guess(seqgen: str, folder: Path, rng: random.Random) -> list[float]:
    signature = [rng.randint(-9, 9) for _ in range(ORDER - 1)] + [1]
    terms = [rng.randint(-9, 9) for _ in range(ORDER)]
    while len(terms) < TERMS:
        terms.append(sum(c * t for c, t in zip(signature, reversed(terms), strict=False)))
    (folder / "terms.txt").write_text(str(terms))
    # The peer gets the order's bound for free, and checks its result on all the terms.
    script = f"""v = {terms}; d = denominator(f = bestapprPade(Ser(v[1..{2 * ORDER + 10}])));
        if(f - Ser(v) == 0, print(-Vecrev(d/polcoef(d, 0))[2..{ORDER + 1}])); quit"""
    (folder / "guess.gp").write_text(script + "\n")
    ours = [seqgen, "guess", str(folder / "terms.txt"), "--offset=0"]
    peer = ["gp", "-q", "-f", "-s", "1G", str(folder / "guess.gp")]
    require(ours, str(tuple(signature)).replace(" ", ""))
    require(peer, str(signature))
    return best_times(ours, peer)


def entry(rng: random.Random) -> list[int]:
    """Small, polynomial or exponential terms, in equal shares."""
    terms: list[int] = []
    kind, start, length = rng.randrange(3), rng.randrange(9), 0
    while length < LINE_LENGTH:
        n = len(terms)
        spread = (9, 3 + n * n, 3 + 3**n)[kind]
        terms.append(start * (kind > 0) + rng.randrange(spread) + spread * (kind > 0))
        length += len(str(terms[-1])) + 1
    return terms


def lookup(seqgen: str, folder: Path, rng: random.Random) -> list[float]:
    entries = [entry(rng) for _ in range(ENTRIES)]
    labels = [f"A{number:06}" for number in range(1, ENTRIES + 1)]
    lines = (f"{a} ,{','.join(map(str, t))},\n" for a, t in zip(labels, entries, strict=True))
    (folder / "stripped").write_text("".join(lines))
    (folder / "names").write_text("".join(f"{a} {'Some words. ' * 8}\n" for a in labels))
    wanted = entries[-1][:15]
    (folder / "query.txt").write_text(str([3 * term for term in wanted]))
    ours = [seqgen, "lookup", str(folder / "query.txt"), "--data", str(folder), "--threads=1"]
    # The peer finds only the terms as they are.
    peer = ["grep", "-F", "," + ",".join(map(str, wanted)) + ",", str(folder / "stripped")]
    require(ours, labels[-1])
    require(peer, labels[-1])
    return best_times(ours, peer)


def main(seqgen: str) -> int:
    slowest = 0.0
    for name, race, peer in (("guess", guess, "PARI/GP"), ("lookup", lookup, "grep")):
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = race(seqgen, Path(folder), random.Random(1))
        print(f"{name}: {ours:.3f} s; {peer} {theirs:.3f} s; ratio {theirs / ours:.2f}")
        slowest = max(slowest, ours)
    return int(slowest >= 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
