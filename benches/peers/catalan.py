"""Catalan numbers, n = 0..N.  usage: python catalan.py N"""

import sys

from gmpy2 import divexact, mpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
c = mpz(1)
for n in range(N + 1):
    out.write(f"{n} {c!s}\n")
    c = divexact(c * (4 * n + 2), n + 2)
out.flush()
