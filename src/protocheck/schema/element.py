from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from protocheck.findings.model import Place
from protocheck.schema.features import Features
from protocheck.schema.options import Options
from protocheck.support.facts import fact

if TYPE_CHECKING:
    from protocheck.schema.file import File
    from protocheck.schema.schema import Schema

_Child = TypeVar("_Child", bound="Element")


class Element:
    """A file, or anything that one declares."""

    noun: str
    file: File

    def __init__(self, proto: Any, parent: Element, *steps: int) -> None:
        self.proto = proto
        self.parent = parent
        self.file = parent.file
        self.path: tuple[int, ...] = (*parent.path, *steps)

    @property
    def schema(self) -> Schema:
        return self.file.owner

    @property
    def prefix(self) -> str:
        """What the full names of this element's children start with."""
        return f"{self.full_name}."

    @cached_property
    def features(self) -> Features:
        return self.parent.features.overridden_by(self.proto.options)

    def children(self, make: type[_Child], field_name: str) -> list[_Child]:
        """Views of the descriptors in one of this descriptor's lists."""
        step = self.proto.DESCRIPTOR.fields_by_name[field_name].number
        listed = getattr(self.proto, field_name)
        return [make(proto, self, step, index) for index, proto in enumerate(listed)]

    def place(self, *steps: int) -> Place:
        """Where the element is, or the part of it at these further descriptor steps."""
        return self.file.source.place((*self.path, *steps))

    @fact
    def name(self) -> str:
        """The name as declared."""
        return str(self.proto.name)

    @fact
    def full_name(self) -> str:
        """The name with its package and parents."""
        return self.parent.prefix + self.name

    @fact
    def package(self) -> str:
        """The package of its file; empty if there is none."""
        return str(self.file.proto.package)

    @fact
    def import_path(self) -> str:
        """Its file, as an import names it."""
        return str(self.file.proto.name)

    @fact
    def options(self) -> Options:
        """Its options, custom ones as `options.(full.name)`; none where unset."""
        return Options(self.proto.options, self.schema)

    @fact
    def deprecated(self) -> bool:
        """Whether it is marked deprecated."""
        return bool(getattr(self.proto.options, "deprecated", False))

    @fact
    def comment(self) -> str:
        """The comments just before and after it; empty without source."""
        return self.file.source.comments(self.path).strip()

    def __str__(self) -> str:
        return self.full_name
