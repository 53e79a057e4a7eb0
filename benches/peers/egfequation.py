"""The e.g.f. A = exp(x*(1 - x)^3*A)/(1 - x)^4 to x^N, by Newton steps.

usage: python egfequation.py N
"""

import sys

from flint import ctx, fmpq_series, fmpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
known, size = [1], 1
while size <= N:
    ctx.cap = size = min(2 * size, N + 1)
    x, A = fmpq_series([0, 1], prec=size), fmpq_series(known, prec=size)
    inner = x * (1 - x) ** 3
    right = (inner * A).exp() / (1 - x) ** 4
    known = (A - (right - A) / (inner * right - 1)).coeffs()
for n, c in enumerate(known):
    out.write(f"{n} {c * fmpz.fac_ui(n)!s}\n")
out.flush()
