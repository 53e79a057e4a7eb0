"""Plane partitions, N terms, as exp(Sum sigma_2(k) x^k/k).  usage: python planepart.py N"""

import sys

from flint import ctx, fmpq, fmpq_series, fmpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
ctx.cap = N
log = fmpq_series([0] + [fmpq(fmpz(k).divisor_sigma(2), k) for k in range(1, N)], prec=N)
for n, c in enumerate(log.exp().coeffs()):
    out.write(f"{n} {c!s}\n")
out.flush()
