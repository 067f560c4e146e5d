"""Defines the subjects for fields and extensions."""

from __future__ import annotations

from collections.abc import Sequence

from protocheck.breaking import encodings
from protocheck.breaking.comparison import Comparison
from protocheck.breaking.flows import Flow
from protocheck.breaking.nested_verdicts import Cause
from protocheck.breaking.pairing.members import EnumPair, FieldPair
from protocheck.breaking.subjects.base import ChangeSubject, ReadWithContents
from protocheck.breaking.subjects.parsed_field import ParsedField
from protocheck.breaking.subjects.reservations import MemberRead
from protocheck.findings.model import Witness
from protocheck.schema.element import Element
from protocheck.schema.enums import EnumValue
from protocheck.schema.fields import Field
from protocheck.schema.messages import Message
from protocheck.support.facts import fact, phrase


class _FieldSides(ChangeSubject):
    pair: FieldPair

    def anchor(self) -> Element | None:
        return super().anchor() if self.named.noun == "extension" else self.after or self.message

    def changed_values(self) -> str:
        return self.pair.signatures

    @fact
    def old(self) -> Field | None:
        """Give the field in OLD, or null if it is added."""
        return self.pair.old

    @fact
    def new(self) -> Field | None:
        """Give the field in NEW, or null if it is deleted."""
        return self.pair.new

    @fact
    def message(self) -> Message:
        """Give the message that holds the field in NEW."""
        return self.pair.holder.new

    @fact
    def number(self) -> int:
        """Give the field's number in NEW, or in OLD if it is deleted."""
        return self.new.number if self.new else self.old.number if self.old else 0

    @fact
    def kept(self) -> bool:
        """Tell whether both versions have the field."""
        return bool(self.old and self.new)

    @fact
    def name_changed(self) -> bool:
        """Tell whether the field is kept under another name."""
        return bool(self.old and self.new and self.old.key != self.new.key)

    @fact
    def type_changed(self) -> bool:
        """Tell whether the field is kept with a type of another name or kind."""
        return self.pair.type_changed

    @fact
    def oneof_gone(self) -> bool:
        """Tell whether the field was in a oneof whose name the message lacks in NEW."""
        oneof = self.old.oneof if self.old else None
        return oneof is not None and all(each.name != oneof.name for each in self.message.oneofs)

    @phrase
    def retyping(self) -> str:
        """Say `from` which type `to` which the field changed."""
        if not self.old or not self.new:
            return ""
        if self.old.type == self.new.type and self.new.parts[-1].has_unread_type:
            return f"to another {self.new.type}"
        if self.old.type == self.new.type:
            return f"from {self.old.type_and_kind} to {self.new.type_and_kind}"
        return f"from {self.old.type} to {self.new.type}"


class FieldChange(_FieldSides):
    """A field or extension is added, deleted, or declared otherwise."""

    kind = "field_pair"

    def __init__(self, comparison: Comparison, pair: FieldPair) -> None:
        super().__init__(comparison, pair.old, pair.new)
        self.pair = pair


class FieldRead(_FieldSides, ParsedField, ReadWithContents, MemberRead):
    """Data meets a changed field or extension, in one channel and one direction."""

    kind = "field_read"
    witnesses = ("value", "values", "zero", "unset", "contents")

    def __init__(self, comparison: Comparison, pair: FieldPair, flow: Flow) -> None:
        super().__init__(comparison, pair.old, pair.new, flow)
        self.pair = pair

    @fact
    def in_map(self) -> bool:
        """Tell whether the field is the key or the value of a map."""
        return any(side.in_map_entry for side in (self.old, self.new) if side)

    @fact
    def writer_is_entry(self) -> bool:
        """Tell whether the field is the key or the value of a map on the side that writes."""
        return bool(self.writer and self.writer.in_map_entry)

    @fact
    def writer_form(self) -> str | None:
        """Name how the writer encodes a value, as a row of the table `readable-as`."""
        return encodings.form(self.writer, self.channel) if self.writer else None

    @fact
    def reader_form(self) -> str | None:
        """Name how the reader expects a value to be encoded, in the same terms."""
        return encodings.form(self.reader, self.channel) if self.reader else None

    @fact
    def values_fit(self) -> bool:
        """Tell whether the reader's type can hold every value of the writer's."""
        writer, reader = self.writer, self.reader
        if writer is None or reader is None:
            return False
        return encodings.values_fit(writer, reader, self.channel, self.parser)

    @fact
    def json_text_kept(self) -> encodings.TextKept:
        """Say for which values the JSON text survives a change to or from a well-known type, as
        from a map to `Struct`, or from `FieldMask` to `string`."""
        if self.channel != "json" or self.writer is None or self.reader is None:
            return "none"
        return encodings.json_text_kept(*map(encodings.json_shape, (self.writer, self.reader)))

    @property
    def switches_map(self) -> bool:
        old, new = self.old, self.new
        return bool(old and new and (old.cardinality == "map") != (new.cardinality == "map"))

    @phrase
    def also_retyped(self) -> str:
        """Say, after `, and`, how the type changed if the field became or stopped being a map."""
        return f", and its type {self.retyping}{self.because}" if self.switches_map else ""

    def unread_type(self) -> str | None:
        return self.pair.unread_type

    @fact
    def has_unread_type(self) -> bool:
        """Tell whether its type, in either version, comes from an import that nothing supplies."""
        return self.pair.unread_type is not None

    @fact
    def writes_zero(self) -> bool:
        """Tell whether the writer's type has a zero. A message with required fields has none."""
        message = self.writer.message_type if self.writer else None
        return not (message and message.required_fields)

    @fact
    def reader_needs_entry_value(self) -> bool:
        """Tell whether the reader is a map whose values have required fields."""
        entry = self.reader.message_type if self.reader else None
        value = entry.fields[-1].message_type if entry and entry.is_map_entry else None
        return bool(value and value.required_fields) and self.checks_required

    @fact
    def follows_rename(self) -> bool:
        """Tell whether the field's type differs only because that type was renamed."""
        old, new = self.old, self.new
        if old and new and old.cardinality == new.cardinality == "map":
            assert old.message_type and new.message_type
            (old_key, old), (new_key, new) = old.message_type.fields, new.message_type.fields
            if old_key.type != new_key.type:
                return False
        before, after = (side and (side.message_type or side.enum_type) for side in (old, new))
        return bool(before and after and self.comparison.links.is_rename(before, after))

    @fact
    def lost_key(self) -> str | None:
        """Give a JSON or text key that the writer may use and that misses the reader's field."""
        astray = self.pair.misrouted_key(self.flow)
        return astray[0] if astray else None

    @fact
    def key_taker(self) -> Field | None:
        """Give the other field of the reader that `lost_key` reaches, if there is one."""
        astray = self.pair.misrouted_key(self.flow)
        return astray[1] if astray else None

    @fact
    def filled_by_another(self) -> bool:
        """Tell whether the keys of another required field of the writer's, of the same type,
        always fill the reader's field in JSON or text."""
        if self.reader is None or self.channel not in ("json", "text"):
            return False
        sides = self.pair.holder.olds, self.pair.holder.news
        writers, accepted = self.flow.writer(*sides), self.flow.reader(*sides).accepted_keys
        return any(
            {accepted(self.channel).get(key) for key in writers.written_keys(other, self.channel)}
            == {self.reader}
            for other in writers.all
            if other.cardinality == "required" and other.type == self.reader.type
        )

    def changed_values(self) -> str:
        return super().changed_values() + self.reservation_values()

    @property
    def holder(self) -> Message:
        return self.message

    @fact
    def old_default(self) -> str | None:
        """Give what the field reads as in OLD when it is unset."""
        return encodings.show_unset_value(self.old) if self.old else None

    @fact
    def new_default(self) -> str | None:
        """Give what the field reads as in NEW when it is unset."""
        return encodings.show_unset_value(self.new) if self.new else None

    @fact
    def default_changed(self) -> bool:
        """Tell whether the unset field reads otherwise. A new first value of its enum does not
        count, since `enum_default` presents that."""
        if not self.old or not self.new:
            return False
        if self.has_unread_type:  # whose first value is unknown, so only the options compare
            return self.old.default != self.new.default
        before, after = self.pair.unset_values
        if before is None or after is None or isinstance(before, bytes) != isinstance(after, bytes):
            return False
        if isinstance(before, EnumValue) and isinstance(after, EnumValue):
            enums = self.comparison.schemas.pair(before.parent, after.parent)
            inherited = enums.by_name and self.old.default is None and self.new.default is None
            return (
                isinstance(enums, EnumPair)
                and not inherited
                and not enums.same_value(before, after)
            )
        numbers = [side.number if isinstance(side, EnumValue) else side for side in (before, after)]
        return numbers[0] != numbers[1] and repr(numbers[0]) != repr(numbers[1])

    def cause(self) -> Cause | None:
        # Inside a pair of shapes, `trace_causes` follows the fields itself.
        if not (self.old and self.new and self.pair.holder.by_name) or self.channel == "source":
            return None
        if not encodings.shares_contents(self.old, self.new, self.channel):
            return None
        return self.comparison.cause(self.comparison.links.of_field(self.pair), self.flow)

    def show(self, name: str, route: Sequence[FieldPair]) -> Witness | None:
        inner = self.show_contents((*route, self.pair)) if name == "contents" else None
        return inner or self.show_own(name, route)

    def show_own(
        self, name: str, route: Sequence[FieldPair], *, misplaced: bool = False
    ) -> Witness | None:
        from protocheck.breaking.witness import exchange, trials

        if self.has_unread_type:
            return None
        attempts = trials.for_field(name, self.pair, self.flow, misplaced=misplaced)
        return exchange.demonstrate(self.flow, self.parser, route, self.pair.holder, attempts)
