"""Which fields and methods of a schema use each type."""

from __future__ import annotations

from functools import cached_property

from protocheck.compat.changes import Type
from protocheck.schema.fields import Field
from protocheck.schema.schema import Schema


class Uses:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema

    def fields(self, used: Type) -> list[Field]:
        """The fields of this type; for a map, the `value` of its entry."""
        return self._fields.get(f".{used.full_name}", [])

    def is_used(self, used: Type) -> bool:
        """Whether it travels inside something else; containing itself does not count."""
        outside = (
            not f"{field.owner_name}.".startswith(used.prefix) for field in self.fields(used)
        )
        return used.full_name in self._in_methods or any(outside)

    @cached_property
    def _fields(self) -> dict[str, list[Field]]:
        by_type: dict[str, list[Field]] = {}
        for file in self._schema.judged.values():
            own = (field for message in file.messages for field in message.fields)
            for field in (*own, *file.extensions):
                if type_name := field.proto.type_name:
                    by_type.setdefault(type_name, []).append(field)
        return by_type

    @cached_property
    def _in_methods(self) -> set[str]:
        return {
            name
            for file in self._schema.judged.values()
            for service in file.services
            for method in service.methods
            for name in (method.request_type, method.response_type)
        }
