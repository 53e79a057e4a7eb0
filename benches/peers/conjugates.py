"""Partitions of n with the same product of parts as their conjugate, n = 1..N.

usage: python conjugates.py N
"""

import sys
from collections.abc import Iterator
from math import prod


def partitions(n: int) -> Iterator[list[int]]:
    """With increasing parts, by the rule of Kelleher and O'Sullivan."""
    parts, k = [0, n] + [0] * n, 1
    while k:
        x, y = parts[k - 1] + 1, parts[k] - 1
        k -= 1
        while x <= y:
            parts[k] = x
            y -= x
            k += 1
        parts[k] = x + y
        yield parts[: k + 1]


def a(n: int) -> int:
    count = 0
    for p in partitions(n):
        other, below, k = 1, 0, len(p)
        for x in p:
            if x > below:
                other *= k ** (x - below)
                below = x
            k -= 1
        count += other == prod(p)
    return count


for n in range(1, int(sys.argv[1]) + 1):
    print(n, a(n))
