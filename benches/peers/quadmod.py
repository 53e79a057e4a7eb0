"""s(1) = 0, s(i+1) = (s(i)^2 + 45) mod 1000000007, i = 1..N.  usage: python quadmod.py N"""

import sys

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)


def main() -> None:
    s, write = 0, out.write
    for i in range(1, N + 1):
        write(f"{i} {s}\n")
        s = (s * s + 45) % 1000000007


main()
out.flush()
