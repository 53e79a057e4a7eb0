"""5-Boom winners, n = 1..N, with the ranks in a deque.  usage: python boom.py N"""

import sys
from collections import deque

N = int(sys.argv[1])
out = open(1, "w", buffering=1 << 16)


def main() -> None:
    ranks, winner = deque([1, 2]), 0
    out.write("1 1\n2 1\n")
    for n in range(3, N + 1):

        def best(player: int, a: int, b: int) -> int:
            rank_a = n if a == player else ranks[(player - a - 1) % n]
            rank_b = n if b == player else ranks[(player - b - 1) % n]
            return a if rank_a < rank_b else b

        two_at_two = best(2, 4 % n, 3 % n)
        one_at_two = best(1, 3 % n, 2)
        one_at_one = best(1, two_at_two, 3 % n)
        dropped = best(0, one_at_one, one_at_two)
        ranks.appendleft(n)
        ranks.rotate(dropped)
        winner = (winner + 1 + dropped) % n
        out.write(f"{n} {winner + 1}\n")


main()
out.flush()
