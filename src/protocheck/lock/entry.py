"""Reads and writes one line of a lock file."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

TYPE_KINDS = ("message", "enum", "service")
HOLDER_KINDS = {"field": "message", "value": "enum", "rpc": "service"}

_NAME = r"[A-Za-z_][\w.]*"
_TYPE = r"[A-Za-z_.][\w.]*"
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_SPANS = r"-?\d{1,10}(?::-?\d{1,10})?(?:,-?\d{1,10}(?::-?\d{1,10})?)*"
_PLACE = rf"file={_STRING} syntax=(?:proto2|proto3|\d{{4}})"
_RESERVED = rf"reserved={_SPANS}|reserved_names={_STRING}"
_SHAPES = {
    "message": ("", rf"{_PLACE}|{_RESERVED}|extensions={_SPANS}|imported"),
    "enum": ("", rf"{_PLACE}|{_RESERVED}|closed|imported"),
    "service": ("", _PLACE),
    "field": (
        rf" \d{{1,9}} (?:(?:implicit|optional|required|repeated) {_TYPE}|map \w+,{_TYPE})"
        rf" (?:\w+|\[{_NAME}\])",
        rf"{_PLACE}|(?:json|default)={_STRING}|oneof=\w+|group|(?:packed|utf8)=(?:yes|no)",
    ),
    "value": (r" -?\d{1,10} \w+", "first|alias"),
    "rpc": (
        rf" \w+ {_NAME} {_NAME}",
        "client_streaming|server_streaming|idempotency=(?:IDEMPOTENT|NO_SIDE_EFFECTS)",
    ),
}
# Slow to compile, so only a run that reads a lock file does.
LINE = "|".join(
    rf"{kind} {_NAME}{words}(?: (?:{notes}))*(?: retired)?"
    for kind, (words, notes) in _SHAPES.items()
)
_WORD_COUNTS = {"field": 4, "value": 2, "rpc": 3}
_QUOTED = ("file", "json", "default", "reserved_names")
_NOTE = re.compile(rf"(\w+)(?:=({_STRING}|\S+))?")


class Entry(NamedTuple):
    """Describes a type, a service, or a member of one. A note without a value holds ""."""

    kind: str
    owner: str
    words: tuple[str, ...] = ()
    notes: Mapping[str, str] = {}
    retired: bool = False

    @classmethod
    def parse(cls, line: str) -> Entry:
        """Read a line that matches LINE."""
        kind, owner, *rest = line.split(" ", 2 + _WORD_COUNTS.get(line.partition(" ")[0], 0))
        count = _WORD_COUNTS.get(kind, 0)
        notes = {
            name: json.loads(value) if name in _QUOTED else value
            for name, value in _NOTE.findall("".join(rest[count:]))
        }
        retired = notes.pop("retired", None) is not None
        return cls(kind, owner, tuple(rest[:count]), notes, retired)

    def __str__(self) -> str:
        notes = (
            f"{name}={json.dumps(value)}" if name in _QUOTED else f"{name}={value}".rstrip("=")
            for name, value in self.notes.items()
        )
        line = " ".join((self.kind, self.owner, *self.words, *notes))
        return f"{line} retired" if self.retired else line

    @property
    def is_type(self) -> bool:
        return self.kind in TYPE_KINDS

    @property
    def is_extension(self) -> bool:
        return self.kind == "field" and "file" in self.notes

    @property
    def is_numbered(self) -> bool:
        return self.kind in ("field", "value")

    @property
    def number(self) -> int:
        return int(self.words[0]) if self.is_numbered else 0

    @property
    def key(self) -> str:
        return self.words[0] if self.kind == "rpc" else "".join(self.words[-1:])

    @property
    def identity(self) -> tuple[object, ...]:
        """Return what must stay the same for a line to be rewritten, instead of retired."""
        if self.kind != "field":
            return self.kind, self.words
        number, label, *rest = self.words
        return number, label == "repeated", "group" in self.notes, *rest

    @property
    def type_names(self) -> list[str]:
        """List the scalars and types that it mentions."""
        if self.kind == "field":
            return self.words[2].split(",")
        return list(self.words[1:]) if self.kind == "rpc" else []
