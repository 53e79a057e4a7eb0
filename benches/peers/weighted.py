"""Product (1 - m*x^m)^18 to x^N: the product, then its power.  usage: python weighted.py N"""

import sys

from flint import fmpz_poly

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
product = fmpz_poly([1])
for m in range(1, N + 1):
    product -= m * product.truncate(N + 1 - m).left_shift(m)
for n, c in enumerate(product.pow_trunc(18, N + 1).coeffs()):
    out.write(f"{n} {c!s}\n")
out.flush()
