"""Tables and plots. A notebook shows them as such, and a terminal as text."""

import pathlib
from html import escape
from typing import Literal

from . import _native
from ._errors import Error
from ._keywords import Path


class Table:
    """A triangle as its rows, or a list as a column.

    >>> table = seqgen.load("pascal").table(rows=3)
    >>> table.rows
    [[1], [1, 1], [1, 2, 1]]
    >>> table
    n  k=0  k=1  k=2
    0    1
    1    1    1
    2    1    2    1
    """

    def __init__(self, table: _native.Table) -> None:
        self._table = table

    @property
    def rows(self) -> list[list[int]]:
        """The terms of each row."""
        return self._table.rows()

    def text(self, format: Literal["text", "markdown", "csv", "json", "latex"] = "text") -> str:
        """What `seqgen table --format` prints."""
        return self._table.text(format)

    def __repr__(self) -> str:
        return self.text().rstrip("\n")

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        header, *rows = self._table.cells()
        body = "".join(row("td", cells) for cells in rows)
        return f"<table><thead>{row('th', header)}</thead><tbody>{body}</tbody></table>"


class Plot:
    """A picture of terms.

    >>> seqgen.load("A102849").plot(terms=100).png()[1:4]
    b'PNG'
    """

    def __init__(self, figure: _native.Figure) -> None:
        self._figure = figure

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._figure.svg().decode()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._figure.png()

    def save(self, path: Path) -> None:
        """Writes a file whose name ends in .svg or .png."""
        file = pathlib.Path(path)
        encode = {".svg": self._figure.svg, ".png": self._figure.png}.get(file.suffix.lower())
        if encode is None:
            raise Error(f"{file} is no picture's name\nhelp: end it in .svg or .png")
        try:
            file.write_bytes(encode())
        except OSError as cause:
            raise Error(f"cannot write {file}: {cause.strerror}") from cause

    def __repr__(self) -> str:
        return self._figure.text()

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_png_(self) -> bytes:
        return self.png()
