"""The first N digits of zeta(3).  usage: python zeta3.py N"""

import sys

from flint import arb, ctx

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
ctx.dps = N + 30
digits = str((arb(3).zeta() * arb(10) ** (N - 1)).floor().unique_fmpz())
out.write("".join(f"{n} {digit}\n" for n, digit in enumerate(digits, 1)))
out.flush()
