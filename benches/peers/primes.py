"""The first N primes, by a numpy sieve.  usage: python primes.py N"""

import sys
from math import isqrt, log

import numpy as np

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
top = int(N * (log(N) + log(log(N)))) + 16
odd = np.ones(top // 2, dtype=bool)
for q in range(3, isqrt(top) + 1, 2):
    if odd[q // 2]:
        odd[q * q // 2 :: q] = False
a = 2 * np.flatnonzero(odd)[:N] + 1
a[0] = 2
for lo in range(0, N, 8192):
    out.write("".join([f"{n} {v}\n" for n, v in enumerate(a[lo : lo + 8192].tolist(), lo + 1)]))
out.flush()
