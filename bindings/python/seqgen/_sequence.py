"""Sequences, and the ways to get one. Each method is the job of the command with its name."""

from __future__ import annotations

import itertools
import operator
import os
from collections import abc
from html import escape
from typing import TYPE_CHECKING, Literal, SupportsIndex, overload

from . import _native
from ._drawings import Plot, Table
from ._errors import Error, NoSuchTerm
from ._keywords import Extent, Path, Places, all_places, bounds
from ._reports import BFile, Comparison, Description, Guesses, Matches, Proof, Submission

if TYPE_CHECKING:
    from typing_extensions import Unpack

Language = Literal["pari", "python"]
Parameters = abc.Mapping[str, SupportsIndex | str | abc.Sequence[SupportsIndex]]


def load(
    name: Path,
    offset: SupportsIndex | None = None,
    *,
    parameters: Parameters | None = None,
    **places: Unpack[Places],
) -> Sequence:
    """Loads an A-number, an alias, a .toml file, a file of terms, or terms such as "1,2,5,14".

    `offset` is the first index of a plain list. `parameters` does what `--set` does.

    >>> seqgen.load("fibonacci").terms(8)
    [0, 1, 1, 2, 3, 5, 8, 13]
    >>> seqgen.load("five-boom", parameters={"word": 7}).label
    'A102849 (word=7)'
    """
    return _loaded([os.fspath(name)], [], offset, parameters, places)


def formula(
    text: str,
    offset: SupportsIndex | None = None,
    *,
    parameters: Parameters | None = None,
    **places: Unpack[Places],
) -> Sequence:
    """Reads a statement in the notation or the English of the OEIS.

    With no `offset`, the conventions of the OEIS choose one, and a `Note` says which.

    >>> seqgen.formula("a(n) = n^m", offset=1, parameters={"m": 3}).terms(4)
    [1, 8, 27, 64]
    """
    return _loaded([], [text], offset, parameters, places)


def from_terms(
    terms: abc.Iterable[SupportsIndex],
    offset: SupportsIndex | None = None,
    **places: Unpack[Places],
) -> Sequence:
    """Takes any finite iterable of integers, those of NumPy and SymPy too. The default offset is 1.

    >>> seqgen.from_terms((n * n for n in range(10)), offset=0)[9]
    81
    """
    return Sequence(_native.Source.of_iterable(_ordered(terms), offset, all_places(places)))


def _ordered(terms: abc.Iterable[SupportsIndex]) -> abc.Iterable[SupportsIndex]:
    # A DataFrame would give the labels of its columns.
    if isinstance(terms, abc.Set | abc.Mapping) or getattr(terms, "ndim", 1) != 1:
        kind = type(terms).__name__
        raise TypeError(f"this {kind} is no list of terms; give just the terms, in their order")
    return terms


def _loaded(
    names: list[Path],
    formulas: list[str],
    offset: SupportsIndex | None,
    parameters: Parameters | None,
    places: Places,
) -> Sequence:
    order = dict(names=names, formulas=formulas, offset=offset, parameters=dict(parameters or {}))
    return Sequence(_native.Source.of_order(order, all_places(places)))


class Sequence:
    """Integers with consecutive indices. A triangle is read by rows. Threads may share one.

    Indices are the sequence's own, so they start at `offset`, and never count from the end.

    >>> primes = seqgen.load("A000040")
    >>> primes.offset, primes[1], primes[4:7]
    (1, 2, [7, 11, 13])
    >>> next(p for p in primes if p > 100)
    101

    Most methods take an extent as keywords: `terms`, `start`, `to`, `rows`, `max_value` and
    `max_digits`. With none, they have the defaults of the command.
    """

    def __init__(self, source: _native.Source) -> None:
        self._source = source

    @property
    def offset(self) -> int:
        """The index of the first term."""
        return self._source.offset()

    @property
    def label(self) -> str:
        """Its A-number, or else its alias or its file."""
        return self._source.label()

    @property
    def name(self) -> str | None:
        """The name that its definition or its entry has."""
        return self._source.name()

    @overload
    def __getitem__(self, index: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> int | list[int]:
        if isinstance(index, slice):
            return self._slice(index)
        return self._source.terms(bounds({"start": index, "to": index}))[0]

    def _slice(self, indices: slice) -> list[int]:
        first = self.offset if indices.start is None else operator.index(indices.start)
        last = (
            self._source.last_index() if indices.stop is None else operator.index(indices.stop) - 1
        )
        step = 1 if indices.step is None else operator.index(indices.step)
        if last is None or step < 1:
            raise Error("a slice goes forward, and needs an end unless the sequence has one")
        if last < self.offset - 1:
            raise NoSuchTerm(f"a slice cannot end at {last + 1}: the offset is {self.offset}")
        try:
            return self._source.terms({"from": first, "to": last})[::step] if first <= last else []
        except NoSuchTerm:
            if first < self.offset:
                raise
            return []

    def __iter__(self) -> abc.Iterator[int]:
        return self._source.iterate()

    def terms(self, count: SupportsIndex | None = None, /, **extent: Unpack[Extent]) -> list[int]:
        """The first terms; by default, as many as fill an entry's DATA field.

        >>> seqgen.load("A000040").terms(max_value=20)
        [2, 3, 5, 7, 11, 13, 17, 19]
        """
        wanted = bounds(extent if count is None else {**extent, "terms": count})
        return (
            [] if count is not None and operator.index(count) == 0 else self._source.terms(wanted)
        )

    def write_bfile(
        self,
        path: Path,
        *,
        comments: abc.Sequence[str] = (),
        check: bool = True,
        resume: bool = False,
        renumber: SupportsIndex | None = None,
        **extent: Unpack[Extent],
    ) -> BFile:
        """Writes a b-file, checking it against the published terms; by default 10000 terms.

        `path` is a file or a folder. After Ctrl-C, `resume=True` goes on from the terms so far.

        >>> seqgen.load("A102849").write_bfile("b102849.txt", terms=10000)
        10000 terms: 80 checked against A102849.seq, 9920 new
        """
        comments = [comments] if isinstance(comments, str) else comments
        writing = dict(path=path, comments=comments, check=check, resume=resume, renumber=renumber)
        return BFile(*self._source.bfile(bounds(extent), writing))

    def diff(
        self,
        other: Sequence | Path | abc.Iterable[SupportsIndex] | None = None,
        **extent: Unpack[Extent],
    ) -> Comparison:
        """Compares it with its published terms, or with `other`.

        `other` is a `Sequence`, what `load` takes, or an iterable of integers. The first of those
        has this sequence's offset as its index; an endless iterable needs `terms` or `to`.

        >>> seqgen.load("A000045").diff().agrees
        True
        >>> seqgen.load("A000045").diff([0, 1, 1, 2, 3, 5, 8, 14]).first_difference
        Difference(index=7, left=13, right=14)
        """
        if other is None or isinstance(other, Sequence):
            theirs = None if other is None else other._source
        elif isinstance(other, str | os.PathLike):
            theirs = self._source.load_beside(other)
        else:
            wanted = itertools.islice(_ordered(other), self._source.count_to_end(bounds(extent)))
            theirs = from_terms(wanted, self.offset)._source
        return Comparison(*self._source.diff(bounds(extent), theirs))

    def guess(self, **extent: Unpack[Extent]) -> Guesses:
        """Conjectures formulas from the terms; by default from 300, or from all that were given.

        >>> guesses = seqgen.from_terms([1, 3, 7, 15, 31, 63, 127, 255, 511]).guess()
        >>> seqgen.formula(guesses[0].statements[0], guesses.offset)[10]
        1023
        """
        return Guesses(*self._source.guess(bounds(extent)))

    def lookup(self, *, limit: SupportsIndex = 10, **extent: Unpack[Extent]) -> Matches:
        """Finds known sequences with these terms, as they are or after a simple transform.

        >>> seqgen.from_terms([1, 2, 5, 14, 42, 132]).lookup()[0].sequence
        'A000108'
        """
        return Matches(*self._source.lookup(bounds(extent), limit))

    def prove(self, claim: str | None = None) -> Proof:
        """Decides whether a claim holds for all n. With no claim, it derives what it can.

        >>> seqgen.load("A000108").prove("(n+1)*a(n) = 2*(2*n-1)*a(n-1)").holds
        True
        >>> seqgen.load("A000108").prove("a(n) = n!").first_failure
        3
        """
        return Proof(*self._source.prove(claim))

    def table(self, *, sums: bool | None = None, **extent: Unpack[Extent]) -> Table:
        """The rows of a triangle, by default 12, with their `sums` if asked; or a list."""
        return Table(self._source.table(bounds(extent), sums))

    def plot(
        self,
        *,
        style: Literal["scatter", "pin", "heat"] | None = None,
        log: bool | None = None,
        modulus: SupportsIndex | None = None,
        **extent: Unpack[Extent],
    ) -> Plot:
        """Draws 1000 terms by default, on a logarithmic scale if they call for it."""
        return Plot(self._source.plot(bounds(extent), style, log, modulus))

    def submit(
        self,
        author: str | None = None,
        *,
        name: str | None = None,
        id: str | None = None,
        shape: Literal["list", "triangle", "irregular", "array", "digits"] | None = None,
        programs: abc.Sequence[Language] = ("pari",),
        renumber: SupportsIndex | None = None,
        folder: Path = "",
        **extent: Unpack[Extent],
    ) -> Submission:
        """Fills in the form of the OEIS, and writes the b-file into `folder`. Nothing is sent.

        `id` is the A-number of a formula or of bare terms, which keep their own offset.
        `shape` says what bare terms are.

        >>> form = seqgen.formula("a(n) = n^3 + 7*n + 1.", offset=0).submit(author="Your Name")
        >>> form.fields["DATA"][:12], form.fields["OFFSET"], form.bfile.name
        ('1, 9, 23, 49', '0,2', 'bxxxxxx.txt')
        """
        details: dict[str, object] = dict(author=author, name=name, id=id, shape=shape)
        details.update(programs=programs, renumber=renumber, folder=folder)
        return Submission(*self._source.submit(bounds(extent), details))

    def show(self) -> Description:
        """How it was read, what computes it, and what it is checked against."""
        return Description(*self._source.show())

    def program(self, language: Language = "pari") -> str:
        """A program for the entry, which defines a(n)."""
        return self._source.program(language)

    def __repr__(self) -> str:
        return f"<seqgen.Sequence {self.label}, offset {self.offset}>"

    def _repr_html_(self) -> str:
        title, reading = self.label + (f": {self.name}" if self.name else ""), self.show().reading
        try:
            terms = self._source.preview()
        except Error as error:
            terms = str(error)
        return (
            f"<b>{escape(title)}</b>"
            f'<pre style="white-space: pre-wrap">{escape(reading)}\n'
            f"offset {self.offset}: {escape(terms)}</pre>"
        )
