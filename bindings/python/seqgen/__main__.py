"""The `seqgen` command."""

import sys

from . import _native


def main() -> None:
    _native.run_command(["seqgen", *sys.argv[1:]])


if __name__ == "__main__":
    main()
