"""Sum_{d|n} d^2*mu(n/d), n = 1..N, by Moebius inversion in place.  usage: python divsum.py N"""

import sys

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)


def main() -> None:
    a = [n * n for n in range(N + 1)]
    for n in range(1, N + 1):
        v = a[n]
        out.write(f"{n} {v}\n")
        for m in range(2 * n, N + 1, n):
            a[m] -= v


main()
out.flush()
