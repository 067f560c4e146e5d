"""Runs protoc. A file is compiled once for all the versions in which it means the same."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from protocheck.compiler.errors import compile_error
from protocheck.compiler.file_set import FileSet
from protocheck.compiler.source_file import SourceFile
from protocheck.files.paths import shown
from protocheck.protoc import pool
from protocheck.protoc import run as protoc
from protocheck.support import limits
from protocheck.support.errors import InputError
from protocheck.support.graphs import imports_first

if TYPE_CHECKING:
    from protocheck.compiler.unread.rewrite import Rewrite

Descriptors = dict[str, FileDescriptorProto]

# Each job compiles the common imports again, and protoc's memory grows with the job.
_SMALLEST_JOB, _ALL_JOBS_AT_ONCE = limits.MEGABYTE // 4, 16 * limits.MEGABYTE
# So that a long walk through history does not grow without end.
_MOST_REMEMBERED = 50_000

# A file's name, its content, and the numbers that stand for the meanings of its imports.
_Meaning = tuple[str, str | None, tuple[int, ...]]


class _Batch(NamedTuple):
    version: FileSet
    targets: list[str]


class Compiler:
    def __init__(self) -> None:
        self._counter = count()
        self._numbers: dict[_Meaning, int] = {}
        self._descriptors: dict[int, FileDescriptorProto] = {}

    def compile(self, wanted: Mapping[FileSet, Iterable[str]]) -> dict[FileSet, Descriptors]:
        """Compile the files and their imports. The last version's errors are raised first."""
        if len(self._numbers) > _MOST_REMEMBERED:
            self._numbers, self._descriptors = {}, {}
        numbered = {version: self._number(version, names) for version, names in wanted.items()}
        claimed: set[int] = set()
        missing = []
        for version, numbers in reversed(numbered.items()):
            unknown = [name for name, number in numbers.items() if number not in claimed]
            missing.append(
                _Batch(version, [n for n in unknown if numbers[n] not in self._descriptors])
            )
            claimed.update(numbers.values())
        # Findings are placed in the last version, and a second run would cost far more.
        placed = missing[0].version if missing else None
        for version, descriptor, positions in _run(missing, placed):
            if version is placed:
                version.positions[descriptor.name] = positions
            self._descriptors[numbered[version][descriptor.name]] = descriptor
        return {
            version: {name: self._descriptors[number] for name, number in numbers.items()}
            for version, numbers in numbered.items()
        }

    def _number(self, version: FileSet, names: Iterable[str]) -> dict[str, int]:
        """Give each file, imports first, a number that changes when it or an import does."""
        numbers: dict[str, int] = {}
        for name in in_import_order(version, names):
            if file := version.get(name):
                imports = tuple([numbers.get(each, -1) for each in version.imports(name)])
                number = self._numbers.setdefault((name, file.id, imports), next(self._counter))
                numbers[name] = number
                if file.descriptor is not None:
                    self._descriptors[number] = file.descriptor
        return numbers


def in_import_order(version: FileSet, names: Iterable[str]) -> list[str]:
    return imports_first(sorted(names), version.imports)


def compile_together(version: FileSet, names: Collection[str]) -> None:
    """Compile in one run files that were compiled apart, and raise what protoc finds."""
    files = (name for name in in_import_order(version, names) if name not in version.unread)
    batch = _Batch(version, list(filter(version.get, files)))
    _check(batch, protoc.run(_job(batch, _rewrites(batch), positions=False)))


def compile_positions(version: FileSet, names: Collection[str]) -> dict[str, bytes]:
    batch = _Batch(version, [name for name in in_import_order(version, names) if name in names])
    return {file.name: positions for _, file, positions in _run([batch], version)}


def _run(
    wanted: Sequence[_Batch], placed: FileSet | None
) -> Iterator[tuple[FileSet, FileDescriptorProto, bytes]]:
    total = _total_size(wanted)
    if total > limits.SCHEMA_BYTES * len(wanted):
        raise limits.too_large(wanted[0].version.label, limits.SCHEMA_BYTES)
    batches = list(_split(wanted, total))
    rewritten = [_rewrites(batch) for batch in batches]
    pairs = zip(batches, rewritten, strict=True)
    jobs = (_job(batch, rewrites, batch.version is placed) for batch, rewrites in pairs)
    outcomes = protoc.run_all(jobs)
    for batch, rewrites, outcome in zip(batches, rewritten, outcomes, strict=False):
        _check(batch, outcome)
        for descriptor, positions in outcome.files:
            if descriptor.name in rewrites:
                rewrites[descriptor.name].restore(descriptor)
            yield batch.version, descriptor, positions


def _total_size(batches: Iterable[_Batch]) -> int:
    return sum(_size(version, name) for version, names in batches for name in names)


def _size(version: FileSet, name: str) -> int:
    file = version.get(name)
    return version.headers.sizes[file.id] if file else 0


def _split(wanted: Iterable[_Batch], total: int) -> Iterator[_Batch]:
    """Split the work into jobs. The last are smaller, so that the workers finish together."""
    cores = pool.parallelism()
    most = _ALL_JOBS_AT_ONCE // max(cores, 2)
    least = max(min(total // cores + 1, limits.MEGABYTE), _SMALLEST_JOB)
    for version, targets in wanted:
        names: list[str] = []
        size = 0
        for name in targets:
            names.append(name)
            size += _size(version, name)
            if size >= max(min(total // cores, most), least):
                yield _Batch(version, names)
                names, size, total = [], 0, total - size
        if names:
            yield _Batch(version, names)
            total -= size


def _rewrites(batch: _Batch) -> dict[str, Rewrite]:
    if not batch.version.unread:
        return {}
    from protocheck.compiler.unread.rewrite import rewrites

    return rewrites(batch.version, batch.targets)


def _job(batch: _Batch, rewrites: dict[str, Rewrite], positions: bool) -> protoc.Job:
    """Return a job in which protoc sees only the files that our own lookup found."""
    files = batch.version.closure(batch.targets)
    folder, in_place = _in_place(batch.version, files)
    copied = {name: file for name, file in files.items() if name not in in_place}
    copied |= {name: SourceFile.written("", bytes(each.text)) for name, each in rewrites.items()}
    texts = {name: _text(file) for name, file in copied.items() if file.descriptor is None}
    described = FileDescriptorSet(file=[f.descriptor for f in copied.values() if f.descriptor])
    serialized = described.SerializePartialToString()
    return protoc.Job(batch.targets, texts, serialized, positions, folder, in_place)


def _in_place(version: FileSet, files: dict[str, SourceFile]) -> tuple[str, dict[str, int]]:
    """Return the root that has most of the files on disk, and their sizes. They need no copying."""
    headers = version.headers
    # protoc might find there what our lookup did not, such as a file that is not staged.
    is_complete = files.keys() >= set().union(*headers.imports(files.values()))
    if not is_complete or any(file.descriptor for file in files.values()):
        return "", {}
    by_root: dict[str, dict[str, int]] = {}
    for name, file in files.items():
        is_plain = file.tree.is_on_disk(file.path) and file.id not in headers.without_line_feed
        if is_plain and file.path.endswith("/" + name):
            by_root.setdefault(file.path[: -len(name)], {})[name] = headers.sizes[file.id]
    # protoc splits the value of -I at these.
    usable = (each for each in by_root.items() if os.pathsep not in each[0] and "=" not in each[0])
    return max(usable, key=lambda each: len(each[1]), default=("", {}))


def _text(file: SourceFile) -> bytes:
    text = file.read()
    if b"\n" not in text and b"\r" in text.partition(b"//")[2].rstrip():
        raise InputError(
            f"{shown(file.path)}: its lines end in CR alone, so protoc takes all after the first "
            "comment for that comment; save it with LF or CRLF"
        )
    return text


def _check(batch: _Batch, outcome: protoc.JobResult) -> None:
    if not outcome.ok:
        raise compile_error(batch.version, batch.targets, outcome.log)
