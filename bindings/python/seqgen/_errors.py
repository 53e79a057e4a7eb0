"""What the command writes to standard error becomes an exception or a warning."""

import inspect
import warnings


class Error(Exception):
    """Why something could not be read, computed or written. The text underlines the place.

    >>> try:
    ...     seqgen.formula("a(n) = binomal(2*n, n)")
    ... except seqgen.Error as error:
    ...     print(*str(error).splitlines()[-3:], sep="\\n")
    1 | a(n) = binomal(2*n, n)
      |        ^^^^^^^
    help: did you mean `binomial`?
    """

    __module__ = "seqgen"


class NoSuchTerm(Error, IndexError):
    """The index lies before the first term, or after the last."""

    __module__ = "seqgen"


class Note(UserWarning):
    """How something was read or done, such as a convention that was applied."""

    __module__ = "seqgen"


class Caution(UserWarning):
    """Something that may well be a mistake. A filter on `Note` leaves these."""

    __module__ = "seqgen"


def warn(text: str, is_note: bool) -> None:
    """Blames the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note if is_note else Caution, stacklevel=level)
