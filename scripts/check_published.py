#!/usr/bin/env python3
"""Hold seqgen against real OEIS files that the project cannot ship.

Usage: check_published.py SEQGEN FOLDER

FOLDER has bfiles/, bfiles-untidy/, entries/, terms.tsv and odd-even-table.txt.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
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

# `new` gives each slow formula a second, which adds up in the other entries.
SHORT_ENTRIES = ("A000040", "A001222", "A153080")

STRICT_LINE = re.compile(rb"^(#[ -~]*|-?\d+ -?\d+|)\n", re.MULTILINE)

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


def untidy_files_are_linted(seqgen: Path, folder: Path) -> Iterator[Check]:
    for path in sorted(folder.glob("bfiles/*")):
        # Published files are not all strict.
        is_strict = STRICT_LINE.sub(b"", path.read_bytes()) == b""
        yield f"lint {path}", run(seqgen, "lint", path).returncode == int(not is_strict)
    for path in sorted(folder.glob("bfiles-untidy/*")):
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copyfile(path, Path(scratch) / path.name))
            status = run(seqgen, "lint", copy, "--fix").returncode
            is_kept = copy.read_text().split() == path.read_text().split()
            is_clean = "--fix repairs" not in run(seqgen, "lint", copy).stdout
            yield f"fix {path}", status == (path.name in FAULTS) and is_kept and is_clean


def replies_become_bfiles(seqgen: Path, folder: Path) -> Iterator[Check]:
    """Serves the saved replies on loopback, and goes from `fetch` through `new` to `bfile`."""
    pages = {f"/A{path.stem[1:]}/{path.name}": path for path in folder.glob("bfiles/*")}
    replies = [*folder.glob("entries/text/id-*"), *folder.glob("entries/json/*-A153080.json")]
    pages |= {f"/{path.stem[-7:]}?fmt=json": path for path in sorted(replies)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages[self.path].read_bytes() if self.path in pages else b"")

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        for number in sorted({path.stem[-7:] for path in replies}):
            with tempfile.TemporaryDirectory() as scratch:
                places = {"SEQGEN_OEIS_URL": address, "SEQGEN_CACHE": f"{scratch}/cache"}
                steps = [["fetch", "--pause=0"], ["new"], ["bfile", "--terms=300"]]
                for step in steps if number in SHORT_ENTRIES else steps[:1]:
                    command = [str(seqgen), *step, number]
                    done = subprocess.run(
                        command, capture_output=True, cwd=scratch, env=places, timeout=300
                    )
                    yield f"{step[0]} {number}", done.returncode == 0
        server.shutdown()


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
        *untidy_files_are_linted(seqgen, folder),
        *replies_become_bfiles(seqgen, folder),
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
