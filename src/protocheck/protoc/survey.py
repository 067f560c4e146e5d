"""Reads the headers of thousands of files on every core, while the caller does other work."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress

from protocheck.protoc import pool
from protocheck.protoc.headers import Surveyed, survey
from protocheck.support import limits
from protocheck.support.errors import InputError

# Fewer files are read sooner than a worker is ready to read them.
MANY_FILES = 1000
_SMALLEST_SHARE = 50


class Survey:
    """Starts workers on files, each given as its path and its id or None."""

    def __init__(self, files: Sequence[tuple[str, str | None]]) -> None:
        self._files = files
        self._found: list[Surveyed | None] = [None] * len(files)
        self._taken = 0
        self._taking = threading.Lock()
        count = min(pool.parallelism() - 1, len(files) // MANY_FILES)
        self._attendants = [
            threading.Thread(target=self._attend, args=(pool.borrow(), count + 1), daemon=True)
            for _ in range(count)
        ]
        for attendant in self._attendants:
            attendant.start()

    def results(self) -> list[Surveyed | None]:
        """Help with the files that are left, and return what `survey` gives for each file."""
        while share := self._take(0):
            self._found[share.start : share.stop] = survey(*self._request(share))
        for attendant in self._attendants:
            attendant.join()
        return self._found

    def _attend(self, worker: pool.Worker, readers: int) -> None:
        """Keep a worker busy. If it fails, its files stay None, and the caller reads them later."""
        with suppress(InputError):
            # The shares shrink, so that all readers finish together.
            while share := self._take((len(self._files) - self._taken) // (readers + 1)):
                worker.send("survey", *self._request(share))
                if (found := worker.receive()) is None:
                    return
                self._found[share.start : share.stop] = found
            pool.give_back(worker)

    def _take(self, count: int) -> range:
        with self._taking:
            start = self._taken
            self._taken = min(start + max(count, _SMALLEST_SHARE), len(self._files))
            return range(start, self._taken)

    def _request(self, share: range) -> tuple[Sequence[tuple[str, str | None]], int]:
        return self._files[share.start : share.stop], limits.SOURCE_FILE_BYTES
