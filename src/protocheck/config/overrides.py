"""Channels and severities for some paths or packages only."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from protocheck.config import values
from protocheck.config.patterns import is_below, is_within
from protocheck.engine.subject import Scope
from protocheck.support.paths import path_from
from protocheck.support.yaml_nodes import Node

KEYS = ("paths", "packages", "protect", "rules")


@dataclass(frozen=True)
class Override:
    paths: tuple[str, ...]
    packages: tuple[str, ...]
    protect: tuple[str, ...] | None
    rules: dict[str, Node]

    def applies(self, scope: Scope, home: Path) -> bool:
        spellings = (scope.file and path_from(home, scope.file), scope.import_path)
        if any(is_below(path, self.paths) for path in spellings if path):
            return True
        return bool(scope.package) and is_within(scope.package or "", self.packages, ".")


def read_overrides(node: Node) -> tuple[Override, ...]:
    return tuple(map(_read, node.items()))


def _read(node: Node) -> Override:
    entries = node.mapping(KEYS)
    override = Override(
        paths=tuple(map(values.path_text, entries["paths"].items())) if "paths" in entries else (),
        packages=values.full_names(entries["packages"]) if "packages" in entries else (),
        protect=values.channels(entries["protect"]) if "protect" in entries else None,
        rules=values.levels(entries["rules"]) if "rules" in entries else {},
    )
    if not override.paths and not override.packages:
        raise node.error("an override needs `paths` or `packages` to say where it applies")
    if not override.protect and not override.rules:
        raise node.error("an override needs `protect` or `rules` to say what it changes")
    return override
