"""First player's score on the first n modular squares, n = 1..N.  usage: python takeends.py N"""

import sys

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)


def main() -> None:
    stack: list[int] = []
    s, total = 0, 0
    for n in range(1, N + 1):
        total += s
        top = s
        while len(stack) > 1 and stack[-2] <= stack[-1] >= top:
            top += -stack.pop() + stack.pop()
        stack.append(top)
        order = sorted(stack, reverse=True)
        out.write(f"{n} {(total + sum(order[::2]) - sum(order[1::2])) // 2}\n")
        s = (s * s + 45) % 1000000007


main()
out.flush()
