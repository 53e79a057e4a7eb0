"""A = 1 + x*A^2 - x^2/A^3 to x^N, by Newton steps.  usage: python equation.py N"""

import sys

from flint import ctx, fmpz_series

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
known, size = [1], 1
while size <= N:
    ctx.cap = size = min(2 * size, N + 1)
    x, A = fmpz_series([0, 1], prec=size), fmpz_series(known, prec=size)
    cube = A**3
    known = (
        A - A * (cube * (1 + x * A * A - A) - x * x) / (cube * A * (2 * x * A - 1) + 3 * x * x)
    ).coeffs()
for n, c in enumerate(known):
    out.write(f"{n} {c!s}\n")
out.flush()
