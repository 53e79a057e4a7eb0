"""Bell numbers, N terms from n = 0, from the e.g.f.  usage: python bell.py N"""

import sys

from flint import ctx, fmpq_series, fmpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
ctx.cap = N
x, factorial = fmpq_series([0, 1], prec=N), fmpz(1)
for n, c in enumerate((x.exp() - 1).exp().coeffs()):
    out.write(f"{n} {c * factorial!s}\n")
    factorial *= n + 1
out.flush()
