"""Permutations of n with no two entries on a diagonal, n = 1..N.

usage: python queens.py N
"""

import sys
from itertools import permutations
from operator import add, sub


def a(n: int) -> int:
    places = range(n)
    return sum(
        len(set(map(add, p, places))) == n and len(set(map(sub, p, places))) == n
        for p in permutations(places)
    )


for n in range(1, int(sys.argv[1]) + 1):
    print(n, a(n))
