"""Reads the user's kernels and ops, from files and from protobuf objects of any pool."""

from __future__ import annotations

import glob
import os
from base64 import b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf.message import Message

from protocheck.registry.definitions import Kernel, Op, Origin
from protocheck.registry.log_lines import quoted_kernels, without_markers
from protocheck.registry.messages import KernelDef, KernelList, OpDef, OpList
from protocheck.sources.message_files import Document, MessageFile, adopt, load_document, position
from protocheck.support.errors import InputError


class _Kind(NamedTuple):
    single: Any
    listing: Any
    field: str


_KERNELS = _Kind(KernelDef, KernelList, "kernel")
_OPS = _Kind(OpDef, OpList, "op")
_LIBRARY_SUFFIXES = (".so", ".dylib", ".dll")


def read_kernels(sources: Iterable[object], besides: Iterable[object] = ()) -> list[Kernel]:
    """Each source is a path, a glob pattern, a Document, a KernelDef or a KernelList.

    A file is read once however often it is named, and not at all if `besides` names it.
    """
    wanted = _expanded(sources, besides)
    kernels = [Kernel(*found) for source in wanted for found in _read(source, _KERNELS)]
    for kernel in kernels:
        _check_names(kernel.origin, "kernels", (*kernel.key, *kernel.host_memory_args))
        for index, constraint in enumerate(kernel.proto.constraint):
            _check_base64(kernel.origin, ("constraint", index), constraint.allowed_values.list.s)
    return kernels


def read_ops(sources: Iterable[object]) -> list[Op]:
    """Each source is a path, a glob pattern, a Document, an OpDef or an OpList."""
    ops = [Op(*found) for source in _expanded(sources) for found in _read(source, _OPS)]
    for op in ops:
        _check_names(op.origin, "ops", (op.name,))
        for index, attr in enumerate(op.proto.attr):
            _check_base64(op.origin, ("attr", index), attr.allowed_values.list.s)
    return ops


def _expanded(sources: Iterable[object], besides: Iterable[object] = ()) -> list[object]:
    seen = {path.resolve() for source in besides for path in _paths(source)}
    expanded: list[object] = []
    for source in sources:
        paths = _paths(source)
        if not paths:
            expanded.append(source)
        for path in paths:
            if path.resolve() not in seen:
                seen.add(path.resolve())
                expanded.append(path)
    return expanded


def _paths(source: object) -> list[Path]:
    """The files that a path or glob pattern names; none for a message."""
    if not isinstance(source, str | os.PathLike):
        return []
    pattern = os.fspath(source)
    if not glob.has_magic(pattern) or os.path.lexists(pattern):
        return [Path(pattern)]
    if matches := glob.glob(pattern, recursive=True):  # noqa: PTH207 - it may be absolute
        return sorted(map(Path, matches))
    raise InputError(f"no file matches {pattern}; generate the files, or correct the pattern")


def _read(source: object, kind: _Kind) -> Iterator[tuple[Any, Origin]]:
    if isinstance(source, Path):
        source = _load(source, kind)
    if not isinstance(source, Document):
        return _entries(_adopt(source, kind), kind)
    if source.encoding == "text":
        text = source.lines.text
        if kind is _KERNELS and (quotes := quoted_kernels(text, source.file)):
            return (_logged_kernel(source, *quote) for quote in quotes)
        if (cleaned := without_markers(text)) != text:
            source = Document(source.file, cleaned.encode(), "text")
    return _entries(_parse(source, kind), kind)


def _load(path: Path, kind: _Kind) -> Document:
    if path.suffix in _LIBRARY_SUFFIXES:
        raise InputError(
            f"{path}: a library's {kind.field}s exist only once it runs; write them out with "
            f"`protocheck export --python EXE --load {path} -o DIR`"
        )
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the files in it, as in {path}/*.pbtxt")
    return load_document(path)


def _adopt(source: object, kind: _Kind) -> MessageFile:
    given = source.DESCRIPTOR.full_name if isinstance(source, Message) else type(source).__name__
    for message_class in (kind.single, kind.listing):
        if given == message_class.DESCRIPTOR.full_name:
            return adopt(source, message_class)
    single, listing = kind.single.DESCRIPTOR.name, kind.listing.DESCRIPTOR.name
    raise InputError(f"expected a path, a {single} or a {listing}, but was given a {given}")


def _parse(document: Document, kind: _Kind) -> MessageFile:
    if document.encoding == "binary":
        try:
            return document.parse(kind.listing)
        except InputError as error:
            try:
                return document.parse(kind.single)
            except InputError:
                raise error from None
    own = {
        name for field in kind.single.DESCRIPTOR.fields for name in (field.name, field.json_name)
    }
    telling = (name for name in document.top_level_names() if name in own or name == kind.field)
    return document.parse(kind.single if next(telling, None) in own else kind.listing)


def _entries(found: MessageFile, kind: _Kind) -> Iterator[tuple[Any, Origin]]:
    if isinstance(found.message, kind.single):
        yield found.message, Origin(found)
        return
    for index, entry in enumerate(getattr(found.message, kind.field)):
        yield entry, Origin(found, (kind.field, index))


def _logged_kernel(log: Document, line: int, column: int, text: str) -> tuple[Any, Origin]:
    try:
        found = Document("", text.encode(), "text").parse(KernelDef)
    except InputError as error:
        raise InputError(f"{log.file}:{line}:{str(error).removeprefix(':1:')}") from None
    return found.message, Origin(fixed=log.lines.at_line(line, column))


def _check_names(origin: Origin, what: str, names: Iterable[str]) -> None:
    """A binary message of another type can parse, with nested messages where names belong."""
    document = origin.source.document if origin.source else None
    if document and document.encoding == "binary" and not "".join(names).isprintable():
        raise InputError(f"{document.file}: this binary file holds something other than {what}")


def _check_base64(origin: Origin, path: tuple[str, int], strings: Iterable[bytes]) -> None:
    """A word such as NHWC is valid base64, and would be read as three other bytes."""
    document = origin.source.document if origin.source else None
    for string in strings if document and document.encoding in ("json", "yaml") else ():
        text = string.decode(errors="replace")
        if "\ufffd" in text or not text.isprintable():
            typed = b64encode(string)
            raise InputError(
                f"{position(origin.place(*path))}: JSON and YAML spell `s` values in base64; "
                f"for {typed.decode()} write {b64encode(typed).decode()}"
            )
