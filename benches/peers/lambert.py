"""Sum x^(2k-1)/(1 - x^(2k-1)) times Product (1 + x^k)/(1 - x^k), to x^N.

usage: python lambert.py N
"""

import sys
from math import isqrt

from flint import ctx, fmpz_series

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
ctx.cap = N + 1
odd_divisors, theta = [0] * (N + 1), [1] + [0] * N
for d in range(1, N + 1, 2):
    for n in range(d, N + 1, d):
        odd_divisors[n] += 1
for k in range(1, isqrt(N) + 1):
    theta[k * k] = 2 * (-1) ** k
for n, c in enumerate(
    (fmpz_series(odd_divisors, prec=N + 1) / fmpz_series(theta, prec=N + 1)).coeffs()[1:], 1
):
    out.write(f"{n} {c!s}\n")
out.flush()
