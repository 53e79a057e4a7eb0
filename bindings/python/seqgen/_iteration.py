"""Goes through the terms of a sequence."""

import threading
from collections.abc import Iterator

from . import _native
from ._errors import NoSuchTerm


class Terms(Iterator[int]):
    """Unlike a generator, it goes on after Ctrl-C, and never takes an error for the end."""

    def __init__(self, source: _native.Source) -> None:
        self._source = source
        self._stream: _native.Stream | None = None
        self._lock = threading.Lock()
        self._has_ended = False
        # The latest batch, backwards, and the index that follows it.
        self._batch: list[int] = []
        self._index = source.offset()

    def __next__(self) -> int:
        while True:
            try:
                return self._batch.pop()
            except IndexError:
                pass
            with self._lock:
                if not self._batch:
                    self._fill()

    def _fill(self) -> None:
        last = self._source.last_index()
        if self._has_ended or last is not None and self._index > last and self._stream is None:
            raise StopIteration
        # An exception leaves no stream, and the next call opens one at the same index.
        stream, self._stream = self._stream or self._source.stream(self._index), None
        try:
            batch = stream.next_batch()
        except NoSuchTerm:
            batch = None
        if batch is None:
            self._has_ended = True
            raise StopIteration
        self._stream, self._batch, self._index = stream, batch[::-1], self._index + len(batch)
