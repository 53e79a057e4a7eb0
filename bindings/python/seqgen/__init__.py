"""Exact terms of integer sequences, for contributors to the OEIS.

`load`, `formula` and `from_terms` each give a `Sequence`.

>>> import seqgen
>>> seqgen.load("A102849")[10000]
9317
>>> seqgen.formula("Number of partitions of n into squares.", offset=0)[0:10]
[1, 1, 1, 1, 2, 2, 2, 2, 3, 4]
"""

from ._drawings import Plot, Table
from ._errors import Caution, Error, NoSuchTerm, Note
from ._native import VERSION as __version__
from ._reports import (
    BFile,
    Comparison,
    Description,
    Difference,
    Guess,
    Guesses,
    Match,
    Matches,
    Proof,
    Submission,
)
from ._sequence import Sequence, formula, from_terms, load

__all__ = [
    "BFile",
    "Caution",
    "Comparison",
    "Description",
    "Difference",
    "Error",
    "Guess",
    "Guesses",
    "Match",
    "Matches",
    "NoSuchTerm",
    "Note",
    "Plot",
    "Proof",
    "Sequence",
    "Submission",
    "Table",
    "__version__",
    "formula",
    "from_terms",
    "load",
]
