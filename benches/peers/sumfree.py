"""Subsets of 1..n in which no sum of two members is a member, n = 1..N.

usage: python sumfree.py N
"""

import sys
from itertools import combinations


def a(n: int) -> int:
    count, bits = 0, [1 << x for x in range(1, n + 1)]
    for size in range(n + 1):
        for subset in combinations(bits, size):
            mask = sum(subset)
            for bit in subset:
                if mask & mask * bit:
                    break
            else:
                count += 1
    return count


for n in range(1, int(sys.argv[1]) + 1):
    print(n, a(n))
