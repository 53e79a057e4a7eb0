"""The reversion of x*(1 - x^3)^3/(1 + x)^3, over x, to x^N.  usage: python reversion.py N"""

import sys

from flint import ctx, fmpz_series

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
ctx.cap = N + 2
x = fmpz_series([0, 1], prec=N + 2)
for n, c in enumerate((x * (1 - x**3) ** 3 / (1 + x) ** 3).reversion().coeffs()[1:]):
    out.write(f"{n} {c!s}\n")
out.flush()
