"""The keyword arguments that several calls share."""

import os
from collections.abc import Mapping
from operator import index
from typing import SupportsIndex, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]


class Extent(TypedDict, total=False):
    """Which terms a call asks for. The first bound that is reached ends it."""

    terms: SupportsIndex | None
    start: SupportsIndex | None
    to: SupportsIndex | None
    rows: SupportsIndex | None
    max_value: SupportsIndex | None
    max_digits: SupportsIndex | None


class Places(TypedDict, total=False):
    """Where a sequence looks for files, and what its calls may spend."""

    sequences: Path | None
    data: Path | None
    max_memory: SupportsIndex | None
    max_search: SupportsIndex | None
    threads: SupportsIndex | None


def bounds(extent: Extent) -> dict[str, SupportsIndex]:
    """By the names of the command's flags. Python keeps the word `from` for itself."""
    given = _completed(extent, Extent.__annotations__)
    return {
        "from" if name == "start" else name.replace("_", "-"): index(value)  # type: ignore[arg-type]
        for name, value in given.items()
        if value is not None
    }


def all_places(places: Places) -> dict[str, object]:
    return _completed(places, Places.__annotations__)


def _completed(given: Mapping[str, object], names: Mapping[str, object]) -> dict[str, object]:
    for name in given.keys() - names.keys():
        raise TypeError(
            f"unexpected keyword argument {name!r}; these may stand: {', '.join(names)}"
        )
    return {name: given.get(name) for name in names}
