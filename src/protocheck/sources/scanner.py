"""Headers by content, so that a file which several versions share is read once."""

from __future__ import annotations

import weakref
from collections.abc import Iterable

from protocheck.sources import workers
from protocheck.sources.headers import Header, header_of, scan
from protocheck.sources.source_file import SourceFile
from protocheck.sources.survey import content_id
from protocheck.support import limits

# Fewer files are read sooner than a worker is ready to read them.
MANY_FILES = 1000


class Scanner:
    def __init__(self) -> None:
        self._headers: dict[str | None, Header] = {}
        self.sizes: dict[str | None, int] = {}
        self._underway: dict[workers.Worker, list[SourceFile]] = {}
        weakref.finalize(self, _abandon, self._underway)

    def read_ahead(self, files: Iterable[SourceFile]) -> None:
        """Have workers start on files whose headers will be asked for, and return at once."""
        unread = [f for f in files if f.id not in self._headers and f.tree.is_on_disk(f.path)]
        count = min(workers.parallelism() - 1, len(unread) // MANY_FILES)
        for index in range(count):
            worker = workers.borrow()
            share = self._underway[worker] = unread[index::count]
            worker.send("survey", [(f.path, f.id) for f in share], limits.SOURCE_FILE_BYTES)

    def header(self, file: SourceFile) -> Header:
        """Also gives the file its id, if it had none."""
        return self._headers.get(file.id) or self._scan(file)

    def _scan(self, file: SourceFile) -> Header:
        if self._underway:
            self._collect()
            return self.header(file)
        if file.descriptor is not None:
            header, size = header_of(file.descriptor), 0
        else:
            text = file.read()
            file.id = file.id or content_id(text)
            header, size = self._headers.get(file.id) or scan(text), len(text)
        self._headers[file.id] = header
        self.sizes[file.id] = size
        return header

    def _collect(self) -> None:
        """A file that a worker could not read is read here later, which gives the error."""
        for worker, files in list(self._underway.items()):
            for file, found in zip(files, worker.receive() or (), strict=False):
                if found:
                    file.id, self.sizes[file.id], package, imports = found
                    self._headers[file.id] = Header(package, imports)
            del self._underway[worker]
            workers.give_back(worker)


def _abandon(underway: Iterable[workers.Worker]) -> None:
    for worker in underway:
        worker.stop()
