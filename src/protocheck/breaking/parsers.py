"""Says how each runtime's parser treats a field, from the table `runtimes`."""

from __future__ import annotations

from functools import cache
from typing import Any, Literal, NamedTuple

from protocheck.findings.channels import Channel
from protocheck.schema.fields import Field
from protocheck.support.bundled import bundled_table

Utf8Fate = Literal["kept", "replaced", "refused"]


class Parser(NamedTuple):
    """Holds one cell of the table: how one runtime reads one channel. The table explains each."""

    runtime: str
    closed_enums: Literal["declared", "legacy", "all", "none"]
    closes_lists: bool
    validated_strings: Literal["declared", "java", "all", "none"]
    replaces_invalid_utf8: bool
    checks_required: bool
    skips_reserved_names: bool
    takes_lone_value: bool
    takes_list_of_one: bool
    takes_quoted_enum: bool

    def without_options(self) -> Parser:
        """Return the parser as far as a lock file, which records no syntax or option, can tell."""
        enums, strings = self.closed_enums, self.validated_strings
        return self._replace(
            closed_enums="declared" if enums == "legacy" else enums,
            validated_strings="declared" if strings == "java" else strings,
        )

    def closes(self, field: Field) -> bool:
        """Tell whether the field is an enum that holds only its declared numbers."""
        if field.enum_type is None or self.closed_enums in ("all", "none"):
            return field.enum_type is not None and self.closed_enums == "all"
        if not self.closes_lists and (field.is_list or field.in_map_entry):
            return False
        is_legacy = self.closed_enums == "legacy" and _is_legacy_closed(field, self.runtime)
        return field.enum_type.closed or is_legacy

    def holds_any_number(self, field: Field) -> bool:
        """Tell whether an undeclared number is valid in an enum field, and this parser keeps it."""
        return bool(field.enum_type and not field.enum_type.closed and not self.closes(field))

    def invalid_utf8(self, field: Field) -> Utf8Fate:
        """Return what becomes of bytes that are not UTF-8 in a string field."""
        validated = self.validated_strings
        if validated == "all" or (validated != "none" and field.validates_utf8):
            return "refused"
        if validated == "java" and (field.in_map_entry or java_validates_utf8(field)):
            return "refused"
        return "replaced" if self.replaces_invalid_utf8 else "kept"


@cache
def parser_of(runtime: str, channel: Channel) -> Parser:
    """Return the runtime's parser. Generated code is judged as the binary parser sees it."""
    cells = _table()[runtime]
    return Parser(runtime, **cells.get(channel, cells["wire"]))


@cache
def _table() -> Any:
    return bundled_table("runtimes").data()


def language_options(field: Field) -> object:
    """Return a value that differs whenever the options that only some parsers heed do."""
    return [
        (_is_legacy_closed(part, "java"), _is_legacy_closed(part, "cpp"))
        if part.kind == "enum"
        else part.type == "string" and java_validates_utf8(part)
        for part in field.parts
    ]


def java_validates_utf8(field: Field) -> bool:
    return (
        field.validates_utf8
        or field.file.proto.options.java_string_check_utf8
        or field.language_feature("java", "utf8_validation") == "VERIFY"
    )


def _is_legacy_closed(field: Field, language: str) -> bool:
    syntax = field.file.syntax
    return syntax == "proto2" or bool(field.language_feature(language, "legacy_closed_enum"))
