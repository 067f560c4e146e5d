"""Defines the subjects that rules judge in a message of any type."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any, Literal

from google.protobuf.descriptor_pb2 import FieldDescriptorProto

from protocheck.constraints.located import Located
from protocheck.engine.subject import Scope, Subject
from protocheck.findings.model import Place
from protocheck.messages.document import MessageFile
from protocheck.messages.errors import UnreadableError
from protocheck.messages.fields import FieldPath, Unknown
from protocheck.messages.wire import Misread
from protocheck.schema.runtime import is_map, is_set
from protocheck.schema.values import MessageValue
from protocheck.support.errors import suggestion
from protocheck.support.facts import fact, phrase


class _InMessage(Located):
    def __init__(self, source: MessageFile, path: FieldPath) -> None:
        self._source = source
        self._path = path

    @fact
    def path(self) -> str:
        """The path from the outermost message, such as `dev_stats[0]`. That one's own is empty."""
        return _show_path(self._source.message.DESCRIPTOR, self._path)

    def element(self) -> str:
        return self.path or str(self._source.message.DESCRIPTOR.full_name)


class MessageSubject(_InMessage):
    """A message of the rule's `type`, however deeply it is nested."""

    kind = "message"
    typed = True

    def __init__(self, source: MessageFile, path: FieldPath, message: Any) -> None:
        super().__init__(source, path)
        self._message = message
        self.type_name = message.DESCRIPTOR.full_name
        # The outermost message has no line of its own, so it borrows that of one of these fields.
        self.fields_read: list[str] = []

    @fact
    def fields(self) -> MessageValue:
        """The message's fields, as in `fields.total`, `fields.items.sku` or `fields.(pkg.x)`."""
        return MessageValue(self._message)

    def place(self) -> Place:
        written = {field.name for field, _ in self._message.ListFields()}
        read = [name for name in self.fields_read if name in written]
        return self._source.place(self._path or tuple(read[:1]))


class RequiredFieldSubject(_InMessage):
    """One field that the schema declares `required`, in one message."""

    kind = "message_required_field"

    def __init__(self, source: MessageFile, path: FieldPath, message: Any, field: Any) -> None:
        super().__init__(source, (*path, field.name))
        self._message = message
        self._field = field

    @fact
    def name(self) -> str:
        """The field's name."""
        return str(self._field.name)

    @fact
    def owner(self) -> str:
        """The full name of the message type."""
        return str(self._message.DESCRIPTOR.full_name)

    @fact
    def is_set(self) -> bool:
        """Whether the field is set in the message."""
        return is_set(self._message, self._field)


class UnknownSubject(_InMessage):
    """A field or an enum value that the message holds and its schema lacks."""

    kind = "message_unknown"

    def __init__(self, source: MessageFile, unknown: Unknown) -> None:
        super().__init__(source, unknown.path)
        self._unknown = unknown

    @fact
    def what(self) -> Literal["field", "enum value"]:
        """Whether the schema lacks a field or an enum value."""
        return self._unknown.kind

    @fact
    def name(self) -> str:
        """The unknown name as it is written, or the unknown number."""
        return self._unknown.name

    @fact
    def is_number(self) -> bool:
        """Whether it is given by number, as everything is in binary data."""
        return self.name.removeprefix("-").isdigit()

    @fact
    def owner(self) -> str:
        """The full name of the message or enum that lacks it."""
        return str(self._unknown.owner.full_name)

    @fact
    def is_reserved(self) -> bool:
        """Whether it is a reserved field name in text format, which some parsers skip."""
        return self._unknown.is_reserved

    @phrase
    def remark(self) -> str:
        """The end of a sentence that says what the schema has in its place, if anything."""
        if self.is_reserved:
            return "; the name is reserved, so some parsers drop it and others refuse it"
        is_field_number = self.what == "field" and self.is_number
        field = is_field_number and self._unknown.owner.fields_by_number.get(int(self.name))
        return f" that is encoded like this; the data does not fit {field.name}" if field else ""

    @phrase
    def suggestion(self) -> str:
        """The end of a sentence that offers the nearest known names; empty for a number."""
        return "" if self.is_number else suggestion(self.name, self._unknown.known_names)

    def changed_values(self) -> str:
        return self.name

    def covers(self) -> Iterable[str]:
        """A name is left out when the text is read, which can spoil whatever holds it."""
        lengths = () if self.is_number or self.is_reserved else range(len(self._path) + 1)
        return [repr(self._path[:length]) for length in lengths]


class MisreadSubject(_InMessage):
    """A value in binary data that parses without complaint, and is read as another or lost."""

    kind = "message_misread"

    def __init__(self, source: MessageFile, misread: Misread) -> None:
        super().__init__(source, misread.path)
        self._misread = misread

    @fact
    def how(self) -> Literal["truncated", "overwritten"]:
        """Whether the value has too many bits for its field, or a later value takes its place."""
        return self._misread.kind

    @fact
    def field(self) -> str:
        """The full name of the field that the value was stored in."""
        return str(self._misread.field.full_name)

    @phrase
    def field_in_words(self) -> str:
        """The field's full name or, for part of a map's entry, the map's."""
        field, entry = self._misread.field, self._misread.field.containing_type
        if not entry.GetOptions().map_entry:
            return self.field
        users = (each for each in entry.containing_type.fields if each.message_type is entry)
        return f"a {field.name} of {next(users).full_name}"

    @phrase
    def truncation(self) -> str:
        """The number that is stored, the field's type, and the number that is read."""
        misread = self._misread
        scalar = FieldDescriptorProto.Type.Name(misread.field.type).removeprefix("TYPE_").lower()
        declared = misread.field.enum_type.name if misread.field.enum_type else scalar
        return f"{misread.stored}, which its type {declared} reads as {str(misread.read).lower()}"

    @phrase
    def overwriting(self) -> str:
        """What comes later in the data, and what becomes of the value."""
        field, later = self._misread.field, self._misread.overwritten_by
        if later.number != field.number:
            return f"is lost, since {later.name} of the same oneof is stored after it"
        outcome = "they are merged into one" if field.message_type else "all but the last are lost"
        return f"is not repeated but has several values, so {outcome}"


class UnreadableSubject(Subject):
    """A record of a stream, or a message that another carries as bytes, which does not parse."""

    kind = "message_unreadable"

    def __init__(self, descriptor: Any, error: UnreadableError) -> None:
        self._descriptor = descriptor
        self._error = error

    @fact
    def problem(self) -> str:
        """The reason why the parser refuses it."""
        return self._error.problem

    def element(self) -> str:
        return _show_path(self._descriptor, self._error.path) or str(self._descriptor.full_name)

    def changed_values(self) -> str:
        """Where no path tells the causes apart, their wording does, less any record's values."""
        return "" if self._error.path else re.sub(r"['\"].*|\d", "", self.problem)

    def scope(self) -> Scope:
        return Scope(file=self._error.place.file)

    def place(self) -> Place:
        return self._error.place


def _show_path(descriptor: Any, path: FieldPath) -> str:
    shown = []
    is_key = False
    for step in path:
        if is_key or not isinstance(step, str):
            shown.append(f"[{json.dumps(step, ensure_ascii=False)}]")
            is_key = False
            continue
        shown.append(f".{step}")
        field = descriptor.fields_by_name.get(step) if descriptor else None
        is_key = field is not None and is_map(field)
        descriptor = field and field.message_type
        if is_key:
            descriptor = descriptor.fields_by_name["value"].message_type
    return "".join(shown).removeprefix(".")
