"""sigma(n), n = 1..N, by a numpy sieve.  usage: python sigma.py N"""

import sys
from math import isqrt

import numpy as np

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
s = np.zeros(N + 1, dtype=np.int64)
for d in range(1, isqrt(N) + 1):
    s[d * d :: d] += np.arange(2 * d, N // d + d + 1)
    s[d * d] -= d
a = s[1:]
for lo in range(0, N, 8192):
    out.write("".join([f"{n} {v}\n" for n, v in enumerate(a[lo : lo + 8192].tolist(), lo + 1)]))
out.flush()
