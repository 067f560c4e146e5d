"""Reads the config's `overrides`, which set channels and levels for some paths or packages."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from protocheck.config import values
from protocheck.config.names import is_within
from protocheck.engine.subject import Scope
from protocheck.files.patterns import Patterns
from protocheck.support.yaml_nodes import Node

KEYS = ("paths", "packages", "protect", "rules")


class Override(NamedTuple):
    paths: Patterns
    packages: tuple[str, ...]
    protect: tuple[str, ...] | None
    rules: dict[str, Node]

    def applies(self, scope: Scope) -> bool:
        return (
            is_within(scope.package, self.packages)
            or bool(scope.import_path and self.paths.match_name(scope.import_path))
            or bool(scope.file and self.paths.match_path(Path(scope.file).resolve().as_posix()))
        )


def read_overrides(node: Node, home: Path) -> tuple[Override, ...]:
    return tuple(_read(item, home) for item in node.items())


def _read(node: Node, home: Path) -> Override:
    entries = node.mapping(KEYS)
    override = Override(
        paths=Patterns(values.paths(entries["paths"], home) if "paths" in entries else (), home),
        packages=values.full_names(entries["packages"]) if "packages" in entries else (),
        protect=values.channels(entries["protect"]) if "protect" in entries else None,
        rules=values.levels(entries["rules"]) if "rules" in entries else {},
    )
    if not override.paths and not override.packages:
        raise node.error("an override needs `paths` or `packages` to say where it applies")
    if not override.protect and not override.rules:
        raise node.error("an override needs `protect` or `rules` to say what it changes")
    return override
