"""Paths into messages, and what a message holds that its schema does not know."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple

from protocheck.schema.runtime import field_value, is_map, is_repeated
from protocheck.support.errors import InputError

# Field names, each followed by an index if the field is repeated or by a key if it is a map.
FieldPath = tuple[str | int, ...]


class Unknown(NamedTuple):
    """A field or enum value that the schema lacks: a sign of a typo or of another version."""

    kind: Literal["field", "enum value"]
    name: str
    """As written. In binary data, the number."""
    owner: Any
    """The descriptor of the message or enum that lacks it."""
    path: FieldPath
    """Ends in the unknown field's name, or leads to the unknown value."""

    @property
    def known_names(self) -> list[str]:
        return list(
            self.owner.fields_by_name if self.kind == "field" else self.owner.values_by_name
        )


def unknown_fields(message: Any) -> Iterator[Unknown]:
    """The field numbers that a binary parse could not place."""
    clean = type(message)()
    clean.CopyFrom(message)
    clean.DiscardUnknownFields()
    return _unknown_fields(message, clean, ())


def _unknown_fields(message: Any, clean: Any, path: FieldPath) -> Iterator[Unknown]:
    if len(message.SerializePartialToString()) == len(clean.SerializePartialToString()):
        return
    fields = message.DESCRIPTOR.fields_by_number
    for number, value in {(raw.field_number, _varint(raw)): None for raw in _raw_unknowns(message)}:
        field = fields.get(number)
        if field and field.enum_type and value is not None:  # a closed enum keeps strangers here
            yield Unknown("enum value", str(value), field.enum_type, (*path, field.name))
        else:
            yield Unknown("field", str(number), message.DESCRIPTOR, (*path, str(number)))
    for field, value in message.ListFields():
        if _value_field(field).message_type:
            twins = field_value(clean, field)
            for steps, item in _elements(field, value):
                twin = twins[steps[1]] if len(steps) > 1 else twins
                yield from _unknown_fields(item, twin, (*path, *steps))


def _raw_unknowns(message: Any) -> Any:
    try:
        return import_module("google.protobuf.unknown_fields").UnknownFieldSet(message)
    except ImportError:  # protobuf 3
        return message.UnknownFields()


def _varint(raw: Any) -> int | None:
    return int(raw.data) if raw.wire_type == 0 else None


def unknown_enum_numbers(message: Any, path: FieldPath = ()) -> Iterator[Unknown]:
    """The numbers in open enum fields that have no name."""
    for field, value in message.ListFields():
        enum, holds_enums = _enums_below(field)
        if not holds_enums:
            continue
        for steps, item in _elements(field, value):
            if enum is None:
                yield from unknown_enum_numbers(item, (*path, *steps))
            elif item not in enum.values_by_number:
                yield Unknown("enum value", str(item), enum, (*path, *steps))


@cache
def _enums_below(field: Any) -> tuple[Any, bool]:
    """The field's own enum type, and whether there is any at or below the field."""
    pending, seen = [field], set()
    while pending:
        below = _value_field(pending.pop())
        if below.enum_type:
            return _value_field(field).enum_type, True
        if below.message_type and below.message_type.full_name not in seen:
            seen.add(below.message_type.full_name)
            pending.extend(below.message_type.fields)
    return None, False


@cache
def _value_field(field: Any) -> Any:
    return field.message_type.fields_by_name["value"] if is_map(field) else field


def _elements(field: Any, value: Any) -> list[tuple[FieldPath, Any]]:
    name = f"[{field.full_name}]" if field.is_extension else field.name
    if _value_field(field) != field:
        try:
            return [((name, key), value[key]) for key in sorted(value)]
        except UnicodeDecodeError:  # proto2 lets such a key through the parser
            raise InputError(f"a key of {field.full_name} is not UTF-8; check the type") from None
    if is_repeated(field):
        return [((name, index), item) for index, item in enumerate(value)]
    return [((name,), value)]


def extension_named(descriptor: Any, name: str) -> Any:
    """The extension written as `[pkg.name]`, or None."""
    try:
        return descriptor.file.pool.FindExtensionByName(name[1:-1].strip())
    except KeyError:
        return None
