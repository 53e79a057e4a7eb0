"""Permutations of n whose total displacement is twice their inversions, n = 1..N.

usage: python displaced.py N
"""

import sys
from itertools import permutations


def a(n: int) -> int:
    count = 0
    for p in permutations(range(n)):
        excess = seen = 0
        for i, x in enumerate(p):
            excess += abs(x - i) - 2 * (seen >> x).bit_count()
            seen |= 1 << x
        count += not excess
    return count


for n in range(1, int(sys.argv[1]) + 1):
    print(n, a(n))
