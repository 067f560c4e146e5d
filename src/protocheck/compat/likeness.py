"""Ways to recognise a type under another name, when no field says what became of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from protocheck.compat.changes import Type
from protocheck.schema.enums import Enum


def _local_name(declared: Type) -> str:
    return declared.full_name.removeprefix(declared.file.prefix)


def _names(declared: Type) -> Hashable:
    members = declared.values if isinstance(declared, Enum) else declared.fields
    return frozenset((member.number, member.name) for member in members)


def _encodings(declared: Type | None, look_inside: bool) -> Hashable:
    if declared is None or isinstance(declared, Enum):
        return None
    return frozenset(
        (f.number, f.is_list, f.proto.type, look_inside and _encodings(f.message_type, False))
        for f in declared.fields
    )


def numbers_alone(declared: Type) -> Hashable:
    return _names(declared) if isinstance(declared, Enum) else _encodings(declared, True)


# The surest first.
LIKENESSES: tuple[Callable[[Type], Hashable], ...] = (
    lambda declared: (_local_name(declared), _names(declared)),
    lambda declared: (declared.name, _names(declared)),
    _local_name,
    lambda declared: (_names(declared), numbers_alone(declared)),
    numbers_alone,
)
