#!/usr/bin/env python3
"""Check that a search shows its progress on a terminal, and that Ctrl-C there stops it.

Usage: check_terminal.py SEQGEN
"""

import os
import pty
import re
import signal
import sys
import termios

WIEFERICH = "Primes p such that 2^(p-1) mod p^2 = 1."
BAR = re.compile(rb"\[[=> ]+\] terms: 2, [\d.]+/[sh], \w+ left, a\(3\): none up to \d+")
CTRL_C = b"\x03"


def read(terminal: int) -> bytes:
    try:
        return os.read(terminal, 4096)
    except OSError:  # Linux says so when the other end has closed.
        return b""


def main(seqgen: str) -> int:
    child, terminal = pty.fork()
    if child == 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A job in the background ignores it.
        termios.tcsetwinsize(0, (24, 100))
        search = [f"--formula={WIEFERICH}", "--offset=1", "--max-value=10^12", "--time-limit=60s"]
        os.execve(seqgen, [seqgen, "bfile", *search], {"TERM": "xterm"})
    shown, has_bar = b"", False
    while text := read(terminal):
        shown += text
        if not has_bar and BAR.search(shown):
            has_bar = os.write(terminal, CTRL_C) > 0
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not (has_bar and status == 130 and b"2 3511\r\n" in shown and b"by Ctrl-C; a(3)" in shown):
        print(f"FAILED: status {status}, and the terminal ends with {shown[-600:]!r}")
        return 1
    print("A terminal shows the bar, and Ctrl-C stops the search")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
