"""Partition numbers, n = 0..N, by the pentagonal recurrence.  usage: python partitions.py N"""

import sys

from gmpy2 import mpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
sign = {k * (3 * k - 1) // 2: k & 1 for k in range(-int(N**0.5) - 1, int(N**0.5) + 2) if k}
p = [mpz(1)]
lags: tuple[list[int], list[int]] = ([], [])
out.write("0 1\n")
for n in range(1, N + 1):
    if n in sign:
        lags[sign[n]].append(-n)
    p.append(sum(map(p.__getitem__, lags[1])) - sum(map(p.__getitem__, lags[0])))
    out.write(f"{n} {p[n]!s}\n")
out.flush()
