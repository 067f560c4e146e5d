from __future__ import annotations

from google.protobuf.descriptor_pb2 import EnumDescriptorProto, EnumValueDescriptorProto

from protocheck.schema.element import Element
from protocheck.schema.ranges import Ranges
from protocheck.support.facts import cached, fact


class EnumValue(Element):
    """One name in an enum."""

    noun = "enum value"
    proto: EnumValueDescriptorProto
    parent: Enum

    @property
    def key(self) -> str:
        return self.name

    @property
    def owner_name(self) -> str:
        return self.parent.full_name

    @fact
    def number(self) -> int:
        """Its number."""
        return self.proto.number

    @fact
    def description(self) -> str:
        """Its name."""
        return self.name


class Enum(Element):
    """An enum type."""

    noun = "enum"
    proto: EnumDescriptorProto

    @fact
    def values(self) -> list[EnumValue]:
        """Its values, as declared. The first is the default."""
        return self.children(EnumValue, "value")

    @fact
    def closed(self) -> bool:
        """Whether a parser sets aside numbers that it does not declare."""
        return self.features.enum_type == "CLOSED"

    @fact
    def reserved_names(self) -> frozenset[str]:
        """The names that it reserves."""
        return frozenset(self.proto.reserved_name)

    @fact
    def next_free_number(self) -> int:
        """The first number above those in use that is not reserved."""
        return self.reserved.first_free_from(max(self.by_number, default=-1) + 1)

    @cached
    def reserved(self) -> Ranges:
        return Ranges((span.start, span.end) for span in self.proto.reserved_range)

    @cached
    def numbers_in_use(self) -> Ranges:
        return Ranges.of(self.by_number)

    def reserves(self, number: int) -> bool:
        return number in self.reserved

    @cached
    def by_name(self) -> dict[str, EnumValue]:
        return {value.name: value for value in self.values}

    @cached
    def by_number(self) -> dict[int, EnumValue]:
        """Of aliases the first, which is the name that JSON and text are written with."""
        return {value.number: value for value in reversed(self.values)}
