"""What the jobs return. Each prints as the command does, and has the facts as attributes."""

import json
import pathlib
from collections import abc
from dataclasses import dataclass
from html import escape
from typing import NoReturn, TypeVar, overload

from ._native import parse_integer

Item = TypeVar("Item")


class Report:
    def __init__(self, lines: list[str]) -> None:
        self._text = "\n".join(lines)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(self._text)}</pre>'


class Listing(Report, abc.Sequence[Item]):
    def __init__(self, lines: list[str], items: list[Item]) -> None:
        super().__init__(lines)
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> list[Item]: ...
    def __getitem__(self, place: int | slice) -> Item | list[Item]:
        return self._items[place]


class Description(Report):
    """How a sequence was read, what computes it, and what it is checked against.

    `reading` is the statement in the core notation, and `conventions` lists what was assumed.
    """

    def __init__(self, report: str, lines: list[str]) -> None:
        super().__init__(lines)
        facts = json.loads(report)
        self.reading: str = facts["reading"]
        self.conventions: list[str] = facts["conventions"]


class BFile(Report):
    """A b-file that was written: its `path`, its number of `terms`, and how many were `checked`."""

    def __init__(self, report: str, lines: list[str]) -> None:
        super().__init__(lines)
        facts = json.loads(report)
        self.path = pathlib.Path(facts["path"])
        self.terms: int = facts["terms"]
        self.checked: int = facts["checked"] or 0


@dataclass(frozen=True)
class Difference:
    """Two terms with one index. `left` is that of the sequence whose `diff` was called."""

    index: int
    left: int
    right: int


class Comparison(Report):
    """Whether a sequence `agrees` with its witnesses, or with another sequence.

    `compared` and `differences` count terms, and are the highest among the witnesses. Sequences
    may disagree with no `first_difference`: one may end too early, or be shifted.
    """

    def __init__(self, report: str, lines: list[str]) -> None:
        super().__init__(lines)
        facts = json.loads(report)
        findings = facts["sequences"][0]["comparisons"]
        firsts = [it["first_difference"] for it in findings if it["first_difference"]]
        first = min(firsts, key=lambda it: it["index"], default=None)
        self.agrees: bool = facts["status"] == 0
        self.compared: int = max(it["compared"] for it in findings)
        self.differences: int = max(it["differences"] for it in findings)
        self.first_difference: Difference | None = first and Difference(
            first["index"], parse_integer(first["left"]), parse_integer(first["right"])
        )

    def __bool__(self) -> NoReturn:
        # `assert s.diff()` and `if s.diff()` would mean opposite things by it.
        raise TypeError("a comparison is neither true nor false; use its `agrees`")


@dataclass(frozen=True)
class Guess:
    """A conjecture in one or more `statements`, which `seqgen.formula` reads.

    `spare` counts the terms that confirm it, beyond those that determine it. `proved` has those of
    the statements that follow from the definition.
    """

    kind: str
    statements: tuple[str, ...]
    spare: int
    proved: tuple[str, ...]


class Guesses(Listing[Guess]):
    """A list of the guesses that fit. Their statements count from the index `offset`."""

    def __init__(self, report: str, lines: list[str]) -> None:
        facts = json.loads(report)
        guesses = []
        for it in facts["guesses"]:
            proved = tuple(text for text in it["statements"] if text in facts["proved"])
            guesses.append(Guess(it["kind"], tuple(it["statements"]), it["spare"], proved))
        super().__init__(lines, guesses)
        self.offset: int = facts["offset"]


@dataclass(frozen=True)
class Match:
    """A known sequence. `relation` says how the terms come from it, and on how many `compared`."""

    sequence: str
    name: str
    relation: str
    compared: int


class Matches(Listing[Match]):
    """A list of known sequences, the best first. `address` is the same search at the OEIS."""

    def __init__(self, report: str, lines: list[str]) -> None:
        facts = json.loads(report)
        matches = [
            Match(it["sequence"], it["name"], it["relation"], it["compared"])
            for it in facts["matches"]
        ]
        super().__init__(lines, matches)
        self.has_more: bool = facts["has_more"]
        self.address: str = facts["address"]


class Proof(Report):
    """The verdict on a claim. It is true only if the claim is proved.

    `holds` is True, False, or None for neither. A false claim has the index of its `first_failure`.
    `proved` lists the claim, or the formulas that were derived; each with the first n it holds for.
    """

    def __init__(self, report: str, lines: list[str]) -> None:
        super().__init__(lines)
        holds, facts = json.loads(report)
        decisions = facts["decisions"]
        self.holds: bool | None = holds
        self.first_failure: int | None = decisions[0]["first_failure"] if holds is False else None
        self.proved: dict[str, int] = {it["claim"]: it["from"] for it in decisions if "from" in it}

    def __bool__(self) -> bool:
        return self.holds is True


class Submission(Report):
    """The `fields` of the form of the OEIS, by their headings, and the path of the `bfile`.

    `bfile` is None if the OEIS has as many terms already. `checked` and `new` count terms.
    """

    def __init__(self, report: str, lines: list[str]) -> None:
        super().__init__(lines)
        facts = json.loads(report)
        self.fields: dict[str, str] = {
            field["heading"]: "\n".join(field["lines"]) for field in facts["fields"]
        }
        self.bfile: pathlib.Path | None = facts["bfile"] and pathlib.Path(facts["bfile"])
        self.checked: int = facts["checked"]
        self.new: int = facts["new"]
