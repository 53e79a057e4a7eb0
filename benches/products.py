#!/usr/bin/env python3
"""Time seqgen's long arithmetic beside GMP (gmpy2) and FLINT (python-flint), on one thread.

Usage: products.py TIMER [OPERATION...]

TIMER is target/release/examples/timer, from
`cargo build --release -p seqgen-arith --example timer`.

The programs take turns, the best run of each counts, and all results have to agree. The ratio is
seqgen's time over that of the faster peer; the cost of a call from Python is taken off the peers'.
"""

import random
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import floordiv, mul
from typing import Any

import flint
import gmpy2

ROUNDS = 3
PRIME = 2**61 - 1
RANDOM = random.Random(1)

Work = Callable[[], Any]


@dataclass
class Task:
    operation: str
    size: str
    operands: tuple[list[int], list[int]]
    peers: dict[str, Work]


def number(bits: int) -> int:
    return RANDOM.getrandbits(bits) | 1 << (bits - 1)


def on_integers(operation: str, bits: int, a: int, b: int) -> Task:
    x, y, u, v = gmpy2.mpz(a), gmpy2.mpz(b), flint.fmpz(a), flint.fmpz(b)
    peers: dict[str, tuple[Work, Work]] = {
        "product": (partial(mul, x, y), partial(mul, u, v)),
        "square": (partial(mul, x, x), partial(mul, u, u)),
        "quotient": (partial(floordiv, x, y), partial(floordiv, u, v)),
        "gcd": (partial(gmpy2.gcd, x, y), partial(u.gcd, v)),
        "sqrt": (partial(gmpy2.isqrt, x), u.isqrt),
        "power": (partial(pow, x, b), partial(pow, u, b)),
        "decimal": (x.digits, u.str),
    }
    by_gmp, by_flint = peers[operation]
    return Task(operation, f"{bits} bits", ([a], [b]), {"GMP": by_gmp, "FLINT": by_flint})


def on_series(length: int, first_bits: int, last_bits: int) -> Task:
    sizes = [first_bits + (last_bits - first_bits) * k // length for k in range(length)]
    a, b = ([RANDOM.choice((-1, 1)) * number(bits) for bits in sizes] for _ in range(2))
    work = partial(flint.fmpz_poly(a).mul_low, flint.fmpz_poly(b), length)
    return Task("series", f"{length} of {first_bits}..{last_bits} bits", (a, b), {"FLINT": work})


def tasks(operation: str) -> Iterator[Task]:
    if operation == "series":
        for length in (10, 30, 100, 1000, 10_000):
            for ends in ((20, 20), (200, 200), (10, 3000)):
                yield on_series(length, *ends)
        yield on_series(100_000, 10, 1000)
        return
    most = {"product": 10**8, "gcd": 10**5}.get(operation, 10**7)
    for bits in (300, 1000, 3000, 10**4, 3 * 10**4, 10**5, 10**6, 10**7, 10**8):
        if bits <= most and operation == "power":
            yield on_integers(operation, bits, 1021, bits // 10)
        elif bits <= most:
            longer = 2 * bits if operation == "quotient" else bits
            yield on_integers(operation, bits, number(longer), number(bits))


def best_time(work: Work) -> float:
    once = timeit.timeit(work, number=1)
    group = int(1e-4 / once) + 1
    runs = timeit.repeat(work, number=group, repeat=int(0.03 / (once * group)))
    return min([once, *(seconds / group for seconds in runs)])


def residue(result: object) -> int:
    value: Any = result(1) if isinstance(result, flint.fmpz_poly) else result
    return int((gmpy2.mpz(value) if isinstance(value, str) else value) % PRIME)


def race(timer: str, task: Task, call_cost: float) -> str:
    operands = (",".join(f"{it:x}" for it in operand) for operand in task.operands)
    line = " ".join([task.operation, *operands])
    expected = {residue(work()) for work in task.peers.values()}
    times = dict.fromkeys(["seqgen", *task.peers], float("inf"))
    for _ in range(ROUNDS):
        seconds, found = subprocess.check_output([timer], input=line, text=True).split()
        if expected != {int(found)}:
            sys.exit(f"the results differ: {task.operation}, {task.size}")
        times["seqgen"] = min(times["seqgen"], float(seconds))
        for name, work in task.peers.items():
            times[name] = min(times[name], best_time(work) - call_cost)
    ratio = times["seqgen"] / min(times[name] for name in task.peers)
    cells = [f"{times[it] * 1e6:.2f}" if it in times else "" for it in ("seqgen", "GMP", "FLINT")]
    return f"| {task.operation} | {task.size} | {' | '.join(cells)} | {ratio:.2f} |"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    usual = ["product", "square", "quotient", "sqrt", "power", "gcd", "decimal", "series"]
    call_cost = best_time(partial(mul, 1, 1))
    print("| operation | size | seqgen, µs | GMP | FLINT | ratio |\n|---|--:|--:|--:|--:|--:|")
    for operation in sys.argv[2:] or usual:
        for task in tasks(operation):
            print(race(sys.argv[1], task, call_cost), flush=True)


if __name__ == "__main__":
    main()
