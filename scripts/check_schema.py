#!/usr/bin/env python3
"""Check that the JSON Schema of definitions agrees with seqgen. Needs the package jsonschema.

Usage: check_schema.py SEQGEN

The schema may pass a definition that seqgen refuses, but never the other way round.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE
from typing import Any

from jsonschema import Draft7Validator

SEQUENCES = Path(__file__).resolve().parent.parent / "sequences"

FORMULA = 'formula = "a(n) = n"\n'
BOOM = "boom = {word = 5, max_step = 2}\n"
PASCAL = 'pascal = {layout = "rows"}\n'

# Between them they have every key, on a line of its own.
COMPLETE = [
    'version = 1\nid = "A999999"\naliases = ["x"]\nname = "X."\noffset = 1\nkeywords = ["easy"]\n'
    + f'checks = ["a(n) = n"]\nknown = [1]\n{FORMULA}',
    f"{FORMULA}[parameters]\nm = 2\n",
    "offset = 1\n[boom]\nword = 5\nmax_step = 2\n",
    "[modular_square]\nstart = 1\nincrement = 45\nmodulus = 97\n",
    '[take_ends]\nof = "A45"\n',
    "[take_ends]\nvalues = [1, 2]\n",
    "[recurrence]\nsignature = [1]\ninitial = [1, 2]\n",
    '[pascal]\nlayout = "rows"\n[table]\nzero = "."\nsums = "games"\n',
]

# Each takes the place of each value above. Both sides must agree on the first list.
EXACT = ["-1", "0", "1", "2", str(2**63), str(-(2**63) - 1), "1.5", "true", "[]", "[[1]]", "{}"]
LOOSE = ['""', '"1"', '"-1"', '"n"', '"A1"', '"2^70"', "[1]", '["1"]', '["n"]', '["nonn"]']

SPELLINGS = ["10_000", "10,000", "+1e4", "1E+4", ".1e5", "1.e4", "-3*10^6", " 2^61 - 1 ", "007"]

GOOD = [
    *COMPLETE,
    *[f'{FORMULA}known = ["{text}"]' for text in SPELLINGS],
    f"{FORMULA}known = [0xff, 1_000, {10**30}]",
    f'{FORMULA}id = "a45"',
    f'{FORMULA}id = "A0000045"',
    f'{FORMULA}aliases = ["5-boom", "a_b", "Recamán", "A0", "A1000000"]',
    f'{FORMULA}keywords = ["easy", "easy"]',
    f"{FORMULA}table = {{sums = false}}",
    f"{PASCAL}offset = -3",
    f"boom = {{word = {10**9}, max_step = 2}}",
    f"boom = {{word = {2**63 - 1}, max_step = 1}}",
    f'boom = {{word = {2**63 - 1}, max_step = "1"}}',
]

BAD = [
    "",
    FORMULA + BOOM,
    BOOM + PASCAL,
    *[f'{FORMULA}known = ["{text}"]' for text in ["", "ten", "1.5", "--1", "2^-1", "2^3^2"]],
    *[f'{FORMULA}id = "{text}"' for text in ["45", "A0", "A1000000", "B000045"]],
    *[f'{FORMULA}aliases = ["{text}"]' for text in ["", "-x", "_x", "a b", "a/b", "a.b", "A45"]],
    f'{FORMULA}keywords = ["Easy"]',
    f"{FORMULA}ofset = 1",
    *[f"{FORMULA}parameters.{name} = 1" for name in ["n", "offset", "2x", "x-y"]],
    f"boom = {{word = {10**9 + 1}, max_step = 2}}",
    "boom = {word = 5, max_step = 2, offset = 1}",
    'take_ends = {of = "A45", values = [1]}',
    'pascal = {layout = "columns"}',
]

# Mistakes that a schema cannot see.
BEYOND = [
    'formula = "a(n) ="',
    f"{FORMULA}table = {{sums = true}}",
    'boom = {word = "0", max_step = 2}',
    'take_ends = {of = "no-such-sequence"}',
    "recurrence = {signature = [1, 1], initial = [1]}",
]


def refusal(seqgen: str, text: str) -> str:
    """What seqgen says against the definition; nothing if it accepts it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.toml").write_text(text, encoding="utf-8")
        command = [seqgen, "show", "sample.toml"]
        with subprocess.Popen(command, cwd=folder, stdout=PIPE, stderr=PIPE) as process:
            # Output begins once the definition is loaded. Its terms may be slow, or fail.
            if process.stdout and process.stdout.read(1):
                process.kill()
                return ""
            message = process.communicate()[1].decode()
    if process.returncode != 2 or not message:
        sys.exit(f"FAILED: status {process.returncode} on {text!r}")
    return message


def edits(values: list[str]) -> Iterator[str]:
    """The complete samples with one value replaced."""
    for text in COMPLETE:
        for old in re.finditer("(?<= = ).*", text):
            yield from (text[: old.start()] + new + text[old.end() :] for new in values)


def omissions() -> Iterator[str]:
    """The complete samples without one of their keys."""
    for text in COMPLETE:
        yield from (text.replace(line, "") for line in re.findall(".* = .*", text))


def samples() -> Iterator[tuple[str, list[tuple[bool, bool]]]]:
    """Each with the verdicts that the schema and seqgen may give."""
    good, bad, beyond = (True, True), (False, False), (True, False)
    yield from ((text, [good]) for text in GOOD)
    yield from ((text, [bad]) for text in BAD)
    yield from ((text, [beyond]) for text in BEYOND)
    yield from ((text, [good, bad]) for text in [*edits(EXACT), *omissions()])
    yield from ((text, [good, bad, beyond]) for text in edits(LOOSE))


def vocabularies(schema: dict[str, Any]) -> Iterator[tuple[str, set[str]]]:
    """A definition with a word that makes seqgen list the choices, and those of the schema."""
    keys = schema["properties"]
    generators = {choice["required"][0] for choice in schema["oneOf"]}
    yield "", generators
    yield "qqq = 1", set(keys)
    yield f'{FORMULA}keywords = ["qqq"]', set(keys["keywords"]["items"]["enum"])
    for name, table in keys.items():
        if "properties" in table:
            head = "" if name in generators else FORMULA
            yield f"{head}{name}.qqq = 1", set(table["properties"])
            for key, value in table["properties"].items():
                if "enum" in value:
                    yield f'{head}{name}.{key} = "qqq"', set(value["enum"])


def faults_of_keys(table: dict[str, Any], used: list[dict[str, Any]]) -> Iterator[str]:
    for key, value in table.get("properties", {}).items():
        uses = [sample[key] for sample in used if key in sample]
        if not uses:
            yield f"no complete sample has `{key}`"
        if "description" not in value:
            yield f"`{key}` has no description"
        yield from faults_of_keys(value, uses)


def faults(seqgen: str, schema: dict[str, Any]) -> Iterator[str]:
    validator = Draft7Validator(schema)
    yield from faults_of_keys(schema, [tomllib.loads(text) for text in COMPLETE])
    paths = sorted(SEQUENCES.glob("*.toml"))
    if not paths:
        yield f"{SEQUENCES} has no definitions"
    for path in paths:
        for error in validator.iter_errors(tomllib.loads(path.read_text(encoding="utf-8"))):
            yield f"{path.name}: {error.message}"
    for text, allowed in samples():
        passes, refused = validator.is_valid(tomllib.loads(text)), refusal(seqgen, text)
        if (passes, not refused) not in allowed:
            verdict = "passes" if passes else "rejects"
            yield f"the schema {verdict} {text!r}; seqgen says: {refused or 'nothing'}"
    for text, words in vocabularies(schema):
        advice = refusal(seqgen, text).partition("help:")[2]
        listed = set(re.findall(r"[`\[](\w+)[`\]]", advice))
        if listed != words:
            yield f"on {text!r}, only one side lists {sorted(listed ^ words)}"


def main(seqgen: str) -> int:
    seqgen = str(Path(seqgen).resolve())
    schema = json.loads(subprocess.check_output([seqgen, "schema"]))
    Draft7Validator.check_schema(schema)
    found = list(faults(seqgen, schema))
    for fault in found:
        print(f"FAILED: {fault}")
    print(f"schema: {len(list(samples()))} samples, {len(found)} failures")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
