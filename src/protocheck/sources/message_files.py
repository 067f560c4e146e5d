"""Reads a message of a given class from binary, text format, JSON or YAML.

    found = read_message(path, GraphDef, lenient=True)
    found.message, found.unknown, found.place(("node", 3, "attr", "T"))

Where the class depends on the content, `load_document(path)` shows the encoding and the
top-level names first, and `Document.parse` can be tried with one class after another.
"""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from google.protobuf.message import DecodeError

from protocheck.findings.model import Place
from protocheck.schema.runtime import is_repeated
from protocheck.sources.message_fields import (
    FieldPath,
    Unknown,
    unknown_enum_numbers,
    unknown_fields,
)
from protocheck.sources.message_outline import Part, offset_deeper_than
from protocheck.sources.message_places import Lines, Places
from protocheck.support import limits
from protocheck.support.errors import InputError, suggestion
from protocheck.support.files import decode, read_bytes
from protocheck.support.yaml_nodes import Node, parse_yaml

Encoding = Literal["binary", "text", "json", "yaml"]

_BY_SUFFIX: dict[str, Encoding] = {
    ".json": "json",
    ".yaml": "yaml",
    ".yml": "yaml",
    **dict.fromkeys((".pbtxt", ".txtpb", ".textproto", ".textpb", ".prototxt"), "text"),
    **dict.fromkeys((".txt", ".log"), "text"),
}
_SIZE_LIMITS = {
    "binary": limits.MESSAGE_BYTES,
    "text": limits.TEXT_MESSAGE_BYTES,
    "json": limits.TEXT_MESSAGE_BYTES,
    "yaml": limits.YAML_BYTES,
}
_HEAD_BYTES = 4096
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_JSON_START = re.compile(rb"\s*(\{|\[\s*[{\]])")


class MessageFile:
    """A parsed message, and the way back to its text."""

    def __init__(
        self, message: Any, document: Document | None = None, left_out: Sequence[Unknown] = ()
    ) -> None:
        self.message = message
        self.document = document
        self._left_out = left_out

    @property
    def file(self) -> str | None:
        return self.document.file if self.document else None

    @cached_property
    def unknown_names(self) -> list[Unknown]:
        """The unknown fields and enum values that `message` does not show. Cheap."""
        if self.document and self.document.encoding != "binary":
            return list(self._left_out)
        return list(unknown_fields(self.message))

    @cached_property
    def unknown(self) -> list[Unknown]:
        """`unknown_names`, and numbers without a name in enum fields, which takes a full walk."""
        return [*self.unknown_names, *unknown_enum_numbers(self.message)]

    def place(self, path: FieldPath = ()) -> Place:
        return self.document.place(self.message.DESCRIPTOR, path) if self.document else Place()


class Document:
    """A file's content before its type is known."""

    def __init__(self, file: str, data: bytes, encoding: Encoding) -> None:
        self.file = file
        self.data = data
        self.encoding = encoding

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.file, decode(self.data, self.file))

    @cached_property
    def _root(self) -> Part | Node:
        if self.encoding == "yaml":
            return parse_yaml(self.lines.text, self.file)
        return (Part.json_root if self.encoding == "json" else Part.text_root)(self.lines.text)

    @cached_property
    def _places(self) -> Places:
        return Places(self.lines, self._root, maps_are_objects=self.encoding != "text")

    @property
    def is_list(self) -> bool:
        """Whether JSON or YAML holds a bare list, which stands for a class's only field."""
        if self.encoding == "yaml":
            return isinstance(self._root.value, list)
        return self.encoding == "json" and self.lines.text.lstrip()[:1] == "["

    def top_level_names(self) -> Iterator[str]:
        """The outermost field names as written, scanned as they are asked for. None in binary."""
        if self.encoding == "binary" or not self.lines.text.strip():
            return iter(())
        if isinstance(self._root, Node):
            return iter(self._root.value if isinstance(self._root.value, dict) else ())
        return (part.name for part in self._root.fields())

    def place(self, descriptor: Any, path: FieldPath) -> Place:
        return (
            Place(self.file) if self.encoding == "binary" else self._places.find(descriptor, path)
        )

    def parse(self, message_class: Any, *, lenient: bool = False) -> MessageFile:
        """Unless lenient, a field or an enum value's name that the class lacks is an error."""
        message = message_class()
        found = MessageFile(message, self, self._fill(message))
        if not lenient and found.unknown_names:
            raise _unknown_error(found, found.unknown_names[0])
        return found

    def _fill(self, message: Any) -> list[Unknown]:
        if self.encoding == "binary":
            _parse_binary(self.data, message, self.file)
            return []
        if self.encoding == "yaml":
            return self._fill_from_mapping(message, self._root)
        text = self.lines.text
        if (offset := offset_deeper_than(text, limits.NESTING)) is not None:
            line = self.lines.at_offset(offset).line
            raise InputError(
                f"{self.file}:{line}: nesting is over the limit of {limits.NESTING} levels"
            )
        if self.encoding == "text":
            from protocheck.sources.message_text import parse_text

            return parse_text(text, message, self.file)
        data = self._json()
        return [] if _parses_as_json(data, message) else self._fill_from_mapping(message, data)

    def _json(self) -> Any:
        def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            entries: dict[str, Any] = {}
            for key, value in pairs:
                if key in entries:
                    raise ValueError(f"the key {key!r} is given twice")
                entries[key] = value
            return entries

        try:
            data = json.loads(self.lines.text, object_pairs_hook=without_repeats)
            if re.search(r"\\u[dD]", self.lines.text):  # half a surrogate pair fails to encode
                json.dumps(data, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise InputError(f"{self.file}:{error.lineno}: invalid JSON: {error.msg}") from None
        except ValueError as error:
            raise InputError(f"{self.file}: invalid JSON: {error}") from None
        return data

    def _fill_from_mapping(self, message: Any, data: Any) -> list[Unknown]:
        from protocheck.sources.message_mapping import MappingError, fill

        descriptor = message.DESCRIPTOR
        if self.is_list and len(descriptor.fields) == 1 and is_repeated(descriptor.fields[0]):
            data = {descriptor.fields[0].name: data}
        try:
            return fill(message, data)
        except MappingError as error:
            where = position(self.place(descriptor, error.path))
            raise InputError(f"{where}: this is not {descriptor.full_name}: {error}") from None


def load_document(path: Path) -> Document:
    """The suffix decides the encoding. Without a telling one, `.pb` included, the content does."""
    encoding = _BY_SUFFIX.get(path.suffix.lower())
    if encoding is None and path.is_file():
        encoding = _encoding_of(path, _head(path))
    return document_of(path, read_bytes(path, _SIZE_LIMITS[encoding or "binary"]))


def document_of(name: Path, data: bytes) -> Document:
    encoding = _BY_SUFFIX.get(name.suffix.lower()) or _encoding_of(name, data[:_HEAD_BYTES])
    if len(data) > _SIZE_LIMITS[encoding]:
        raise limits.too_large(name, _SIZE_LIMITS[encoding])
    return Document(name.as_posix(), data, encoding)


def read_message(path: Path, message_class: Any, *, lenient: bool = False) -> MessageFile:
    return load_document(path).parse(message_class, lenient=lenient)


def adopt(message: Any, message_class: Any) -> MessageFile:
    """A copy in our class of a message from any pool."""
    copy = message_class()
    _parse_binary(message.SerializePartialToString(), copy, message.DESCRIPTOR.full_name)
    return MessageFile(copy)


def position(place: Place) -> str:
    """`file:line`, to start an error message with."""
    return f"{place.file}:{place.line}" if place.line else str(place.file)


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(_HEAD_BYTES)
    except OSError:  # reading it whole reports this
        return b""


def _encoding_of(path: Path, head: bytes) -> Encoding:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "text"  # so that the error says how to save it
    # A short binary message can be all printable, but then it lacks text's punctuation.
    named_binary = path.suffix.lower() in (".pb", ".binpb", ".bin")
    if _CONTROL_BYTE.search(head) or (named_binary and not re.search(rb"[:{<#]", head)):
        return "binary"
    return "json" if _JSON_START.match(head.removeprefix(codecs.BOM_UTF8)) else "text"


def _parse_binary(data: bytes, message: Any, where: str) -> None:
    try:
        message.MergeFromString(data)
    except (DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError(
            f"{where}: this is not a binary {message.DESCRIPTOR.full_name}: it is of another type, "
            f"cut off, or its nesting is over the limit of {limits.NESTING} levels"
        ) from None


def _parses_as_json(data: Any, message: Any) -> bool:
    """protobuf's own parser, which is quicker than ours but says less about a failure."""
    from google.protobuf import json_format

    if isinstance(data, dict):
        try:
            json_format.ParseDict(data, message, descriptor_pool=message.DESCRIPTOR.file.pool)
        except Exception:  # it lets many kinds through, and the slow way reports each
            message.Clear()
        else:
            return True
    return False


def _unknown_error(found: MessageFile, unknown: Unknown) -> InputError:
    where = position(found.place(unknown.path))
    if unknown.name.isdigit():
        hint = "; the file is of another type or of a newer schema"
    else:
        hint = suggestion(unknown.name, unknown.known_names)
    return InputError(
        f"{where}: {unknown.owner.full_name} has no {unknown.kind} {unknown.name}{hint}"
    )
