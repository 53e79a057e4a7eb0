"""The greatest prime factor of 2^n + 3 for n = 1..N.  usage: python factoring.py N"""

import sys

from flint import fmpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
for n in range(1, N + 1):
    out.write(f"{n} {max(p for p, _ in fmpz(2**n + 3).factor())!s}\n")
out.flush()
