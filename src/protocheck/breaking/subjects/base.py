"""Defines what all subjects of a comparison share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protocheck.breaking.comparison import Comparison
from protocheck.breaking.flows import Direction, Flow
from protocheck.breaking.nested_verdicts import Cause, State
from protocheck.breaking.pairing.members import FieldPair, TypePair
from protocheck.breaking.pairing.renames import Edge
from protocheck.breaking.parsers import Parser, parser_of
from protocheck.engine.subject import Scope, Subject
from protocheck.findings.channels import Channel
from protocheck.findings.model import Place, Witness
from protocheck.schema.element import Element
from protocheck.schema.file import File
from protocheck.support.facts import cached, fact, phrase

# Parsers refuse deeper messages, and JSON counts a list as a level.
_MAX_WITNESS_DEPTH = 45


class ChangeSubject(Subject):
    """Holds one element as it is in OLD and in NEW. Either may lack it."""

    def __init__(self, comparison: Comparison, old: Element | None, new: Element | None) -> None:
        self.comparison = comparison
        self.before = old
        self.after = new
        named = new or old
        assert named is not None
        self.named = named

    def element(self) -> str:
        return self.named.full_name

    def anchor(self) -> Element | None:
        """Return the element in NEW, or its nearest parent that survives."""
        if self.after:
            return self.after
        parent, schema = self.named.parent, self.comparison.new
        while not isinstance(parent, File):
            if found := schema.find_type(parent.full_name) or schema.service(parent.full_name):
                return found
            parent = parent.parent
        return schema.files.get(parent.name)

    def place(self) -> Place:
        anchor = self.anchor()
        if isinstance(anchor, File):
            return anchor.place(FileDescriptorProto.PACKAGE_FIELD_NUMBER)
        return anchor.place() if anchor else Place()

    def scope(self) -> Scope:
        # What was promised was promised in OLD's package, whatever it is called now.
        package = (self.before or self.named).package
        anchor = self.anchor() or self.named
        return Scope(anchor.schema.origin.path(anchor.import_path), anchor.import_path, package)

    def versions(self) -> tuple[str, str]:
        return (
            self.before.schema if self.before else self.comparison.old
        ).label, self.comparison.new.label

    @fact
    def directions(self) -> list[Direction]:
        """List the directions that are protected."""
        return list(dict.fromkeys(flow.direction for flow in self.comparison.flows))


class Read(ChangeSubject):
    """Presents a change as data meets it, in one channel and one direction."""

    witnesses: ClassVar[tuple[str, ...]] = ("value",)
    # The runtimes that a finding holds for, once it is known that it does not hold for all.
    only_in: Sequence[str] = ()

    def __init__(
        self, comparison: Comparison, old: Element | None, new: Element | None, flow: Flow
    ) -> None:
        super().__init__(comparison, old, new)
        self.flow = flow

    @fact
    def channel(self) -> Channel:
        """Name how the data travels. `source` stands for code that was written against OLD."""
        return self.flow.channel

    @fact
    def direction(self) -> Direction:
        """Give `backward` where OLD writes and NEW reads, and in `source`; else `forward`."""
        return self.flow.direction

    @fact
    def runtime(self) -> str:
        """Name the runtime that reads. A change that all take alike is read by one of them."""
        return self.flow.runtime or self.comparison.runtimes[0]

    @cached
    def parser(self) -> Parser:
        parser = parser_of(self.runtime, self.channel)
        has_options = all(side.schema.has_options for side in (self.before, self.after) if side)
        return parser if has_options else parser.without_options()

    @fact
    def checks_required(self) -> bool:
        """Tell whether the runtime refuses a message that lacks a required field."""
        return self.parser.checks_required or self.channel == "source"

    def qualifier(self) -> str:
        return f" (in {', '.join(self.only_in)})" if self.only_in else ""

    def witness(self, name: str) -> Witness | None:
        return None if self.channel == "source" else self.show(name, ())

    def show(self, name: str, route: Sequence[FieldPair]) -> Witness | None:
        """Return a witness whose outermost message reaches this subject through `route`."""
        return None


class ReadWithContents(Read):
    """Presents two types of different names, whose members the rules judge in turn."""

    def cause(self) -> Cause | None:
        raise NotImplementedError

    def unread_type(self) -> str | None:
        """Return the name of one of the two types if it comes from an unread import."""
        return None

    @fact
    def contents(self) -> State:
        """Say whether the rules find nothing, warnings or errors inside the two types."""
        cause = self.cause()
        return cause.state if cause else "intact"

    @phrase
    def because(self) -> str:
        """Describe the worst finding inside the two types, after a semicolon."""
        cause = self.cause()
        if unread := self.unread_type():
            return f"; {unread} comes from an unread import, so supply that with -I to compare them"
        return f"; {cause}" if cause else ""

    def _retired_member(self) -> Element | None:
        """Return the member that the cause is about, if only a version before OLD has it."""
        cause = self.cause()
        if cause is None or not isinstance(inner := cause.verdict.subject, ChangeSubject):
            return None
        is_earlier = inner.before and inner.before.schema is not cause.pair.old.schema
        return inner.before if is_earlier else None

    def versions(self) -> tuple[str, str]:
        old, new = super().versions()
        retired = self._retired_member()
        return retired.schema.label if retired else old, new

    def edges(self) -> Mapping[TypePair, Sequence[Edge]]:
        """Return the fields by which each compared pair of types leads to others."""
        return self.comparison.links.pairs

    def parts(self) -> Iterator[str]:
        cause = self.cause()
        below = self.comparison.verdicts_below(cause.pair, self.flow, self.edges()) if cause else ()
        for verdict in below:
            for part in (verdict.subject.changed_values(), *verdict.subject.parts()):
                yield f"{verdict.rule.id} {verdict.subject.element()} {part}"

    def show_contents(self, route: Sequence[FieldPair]) -> Witness | None:
        cause = self.cause()
        if cause is None or cause.depth > _MAX_WITNESS_DEPTH:
            return None
        inner, name = cause.verdict.subject, cause.verdict.rule.witness
        # No message of OLD can hold a retired member, so its witness starts in its own version.
        steps = () if self._retired_member() else (*route, *cause.route(cause.depth))
        return inner.show(name, steps) if name and isinstance(inner, Read) else None
