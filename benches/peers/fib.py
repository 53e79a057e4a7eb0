"""Fibonacci numbers, n = 0..N.  usage: python fib.py N"""

import sys

from gmpy2 import mpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
a, b = mpz(0), mpz(1)
for n in range(N + 1):
    out.write(f"{n} {a!s}\n")
    a, b = b, a + b
out.flush()
