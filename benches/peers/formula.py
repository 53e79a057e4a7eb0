"""floor(n^2/4) + binomial(n,3), n = 1..N.  usage: python formula.py N"""

import sys
from math import comb

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
out.write("".join([f"{n} {n * n // 4 + comb(n, 3)}\n" for n in range(1, N + 1)]))
out.flush()
