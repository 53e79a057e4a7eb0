"""Pascal's triangle, rows 0..N, flattened.  usage: python pascal.py N"""

import sys
from operator import add

from gmpy2 import mpz

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)
row, i = [mpz(1)], 0
for _ in range(N + 1):
    out.write("".join([f"{n} {c!s}\n" for n, c in enumerate(row, i)]))
    i += len(row)
    row = [row[0], *map(add, row, row[1:]), row[0]]
out.flush()
