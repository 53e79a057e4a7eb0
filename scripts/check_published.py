#!/usr/bin/env python3
"""Hold seqgen against real OEIS files that the project cannot ship.

Usage: check_published.py SEQGEN FOLDER

FOLDER has bfiles/, bfiles-untidy/, entries/, terms.tsv and odd-even-table.txt.
"""

import csv
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent

# The files that must be refused, and what the message must say.
FAULTS = {
    "b076623.txt": "line 29: `?` is not an integer",
    "b290000.txt": "line 61: expected index 61, found 1",
    "b390848.txt": "line 2: `+` is not an integer",
    "b168561.lfs-pointer.txt": "Git LFS pointer",
    "old-search-fibonacci.txt": "a second entry",
    "old-search-5-7-11-13-17.txt": "a second entry",
}

Check = tuple[str, bool]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, cwd=PROJECT, timeout=300)


def strict_bfile(path: Path) -> str:
    """The file's terms as a strict b-file, read without seqgen."""
    lines = path.read_text().splitlines()
    if not any(line.startswith("%S") for line in lines):
        pairs = (line.split("#")[0].split() for line in lines)
        return "".join(" ".join(pair) + "\n" for pair in pairs if pair)
    terms = "".join(line.split()[2] for line in lines if line[:2] in ("%S", "%T", "%U"))
    offset = next(int(line.split()[2].split(",")[0]) for line in lines if line[:2] == "%O")
    return "".join(f"{n} {term}\n" for n, term in enumerate(terms.split(","), offset))


def files_are_read(seqgen: Path, folder: Path) -> Iterator[Check]:
    for pattern in ("bfiles/*", "bfiles-untidy/*", "entries/seq/*", "entries/*/*.txt"):
        paths = sorted(folder.glob(pattern))
        yield f"{pattern} has files", bool(paths)
        for path in paths:
            done = run(seqgen, "bfile", path, "--no-check")
            if path.name in FAULTS:
                yield f"refuse {path}", done.returncode == 2 and FAULTS[path.name] in done.stderr
            else:
                yield f"read {path}", done.returncode == 0 and done.stdout == strict_bfile(path)


def definitions_agree(seqgen: Path, folder: Path) -> Iterator[Check]:
    for path in sorted([*folder.glob("bfiles/*"), *folder.glob("entries/seq/*")]):
        number = "A" + path.stem[1:]
        if (PROJECT / "sequences" / f"{number}.toml").exists():
            done = run(seqgen, "diff", number, "--data", path.parent, "--format", "json")
            found = json.loads(done.stdout)["sequences"][0]["comparisons"]
            compared = [each["compared"] for each in found if each["against"] == str(path)]
            whole = compared == [strict_bfile(path).count("\n")]
            yield f"{number} against all of {path}", done.returncode == 0 and whole


def data_is_as_published(folder: Path) -> Iterator[Check]:
    with (folder / "terms.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            path = PROJECT / "data" / f"{row['id']}.seq"
            yield f"{path.name} exists", path.exists()
            if path.exists():
                # Only the first terms of a hard sequence are kept.
                count = strict_bfile(path).count("\n") if "hard" in row["keywords"] else None
                terms = row["terms"].split(",")[:count]
                numbered = enumerate(terms, int(row["offset"].split(",")[0]))
                published = "".join(f"{n} {term}\n" for n, term in numbered)
                yield f"{path.name} is as published", published == strict_bfile(path)


def table_is_as_published(seqgen: Path, folder: Path) -> Iterator[Check]:
    ours = run(seqgen, "table", "odd-even-turns", "--rows", "25").stdout
    tables = (ours, (folder / "odd-even-table.txt").read_text())
    left, right = ([line.split() for line in table.splitlines()[1:]] for table in tables)
    yield "the odd/even table", left == right


def main(binary: str, published: str) -> int:
    seqgen, folder = Path(binary).resolve(), Path(published).resolve()
    checks = [
        *files_are_read(seqgen, folder),
        *definitions_agree(seqgen, folder),
        *data_is_as_published(folder),
        *table_is_as_published(seqgen, folder),
    ]
    failed = [name for name, passed in checks if not passed]
    for name in failed:
        print(f"FAILED: {name}")
    print(f"published: {len(checks) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
