"""Reads the resources that `google.api.resource` and `resource_definition` declare."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from protocheck.schema.element import Element
from protocheck.schema.file import File
from protocheck.schema.values import MessageValue

RESOURCE_FILE = "google/api/resource.proto"


class Resource(NamedTuple):
    """Holds a resource type, the message or file that first declares it, and all its patterns."""

    type: str
    holder: Element
    patterns: list[str]


def resources(files: Iterable[File]) -> dict[str, Resource]:
    """Return the resources of these files by type. A message's declaration comes first."""
    annotated = sorted((file for file in files if _has_resources(file)), key=str)
    declared: list[tuple[Element, object]] = [
        (message, message.options.read("(google.api.resource)"))
        for file in annotated
        for message in file.messages
        if message.proto.HasField("options")
    ]
    for file in annotated:
        listed: Any = file.options.read("(google.api.resource_definition)")
        declared += ((file, each) for each in listed or ())
    found: dict[str, Resource] = {}
    for holder, option in declared:
        if isinstance(option, MessageValue):
            value: Any = option.message
            patterns = found.setdefault(value.type, Resource(value.type, holder, [])).patterns
            patterns += (each for each in value.pattern if each not in patterns)
    return found


def _has_resources(file: File) -> bool:
    return RESOURCE_FILE in file.import_paths


def without_variables(pattern: str) -> str:
    """Return a pattern with `*` for each variable, so that equal ones match the same names."""
    return re.sub(r"\{[^={}]*(?:=([^{}]*))?\}", lambda variable: variable[1] or "*", pattern)


def parent_pattern(pattern: str) -> str:
    """Return a pattern less its last collection and variable, or less a singleton's name."""
    segments = without_variables(pattern).split("/")
    return "/".join(segments[: -2 if "*" in segments[-1] else -1])
