"""Defines a finding and its parts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from hashlib import sha256
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning"]


class Place(NamedTuple):
    """A place says where a finding is. `file` opens from the current folder if it is on disk."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None
    comments: str = ""


@dataclass(frozen=True)
class Witness(Mapping[str, str]):
    """A witness is data that shows a break. As a mapping it holds the parts that apply."""

    writer: str | None = None
    type: str | None = None
    reader_type: str | None = None
    encoding: str | None = None
    payload: str | None = None
    wrote: str | None = None
    read: str | None = None
    error: str | None = None
    node: str | None = None
    runtime: str | None = None

    def __iter__(self) -> Iterator[str]:
        return (part.name for part in fields(self) if getattr(self, part.name) is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> str:
        if name not in list(iter(self)):
            raise KeyError(name)
        return str(getattr(self, name))


@dataclass(frozen=True)
class RecordPlace:
    """A record's place in a stream has its number from 1, and its offset in bytes from 0."""

    file: str
    number: int
    offset: int
    line: int | None = None


@dataclass(frozen=True)
class Records:
    """This counts the records that a finding is about, and says where the first ones are."""

    damaged: int
    read: int
    first: tuple[RecordPlace, ...] = ()


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong. The fields that count in comparisons are its JSON fields."""

    rule: str
    severity: Severity
    element: str
    message: str
    help: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    breaks: list[str] = field(default_factory=list, hash=False)
    old: str | None = None
    new: str | None = None
    fingerprint: str = ""
    witness: Witness | None = None
    excerpt: str | None = field(default=None, compare=False, repr=False)
    records: Records | None = None
    # The parts of the finding that an accept entry for it records.
    covers: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        entry = {part.name: getattr(self, part.name) for part in fields(self) if part.compare}
        del entry["records"]
        if self.records:
            first = [asdict(place) for place in self.records.first]
            entry["records"] = {**asdict(self.records), "first": first}
        return entry | {"witness": dict(self.witness) if self.witness else None}


def fingerprint(rule: str, element: str, changed_values: str) -> str:
    """Hash what changed, and neither a line nor wording, so that the result outlives both."""
    identity = "\0".join((rule, element, changed_values))
    return sha256(identity.encode(errors="backslashreplace")).hexdigest()[:12]
