"""Hofstadter Q, n = 1..N.  usage: python hofq.py N"""

import sys

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)


def main() -> None:
    q = [1] * (N + 1)
    for n in range(3, N + 1):
        q[n] = q[n - q[n - 1]] + q[n - q[n - 2]]
    out.write("".join([f"{n} {q[n]}\n" for n in range(1, N + 1)]))


main()
out.flush()
