"""Sum_{k=0..n} binomial(n,k)^2*binomial(n+k,k)^2, n = 0..N.  usage: python binsum.py N"""

import sys

from gmpy2 import comb

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
for n in range(N + 1):
    out.write(f"{n} {sum(comb(n, k) ** 2 * comb(n + k, k) ** 2 for k in range(n + 1))!s}\n")
out.flush()
