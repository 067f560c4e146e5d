"""Finds protocheck.yaml and reads it into settings."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from protocheck.config import values
from protocheck.config.accepts import Accept, read_accepts
from protocheck.config.overrides import Override, read_overrides
from protocheck.config.values import parse_channels
from protocheck.findings.channels import DEFAULT_CHANNELS
from protocheck.sources.spec import PathSpec, parse
from protocheck.support.errors import InputError
from protocheck.support.files import display_path
from protocheck.support.yaml_nodes import Node, load_yaml

if TYPE_CHECKING:
    from protocheck.config.buf_yaml import BufSection

__all__ = ["DIRECTIONS", "FILE_NAME", "Settings", "load_settings", "parse_channels"]

FILE_NAME = "protocheck.yaml"
FORMAT_VERSION = 1
DIRECTIONS = ("backward", "forward", "both")
LINT_SETS = ("hazards", "style")
_DEFAULT_LINT_SETS = LINT_SETS[:1]
_RELEASE = re.compile(r"(tensorflow@)?(latest|v?[0-9][0-9.]*)")


@dataclass(frozen=True)
class Settings:
    """Settings come from the config and the flags. Their paths open from the current folder."""

    path: Path | None = None
    roots: tuple[Path, ...] = ()
    # The roots whose files are imported under a longer path, each with that path's prefix.
    prefixes: tuple[tuple[Path, str], ...] = ()
    against: tuple[str, ...] = ()
    protect: tuple[str, ...] = DEFAULT_CHANNELS
    direction: str = "both"
    runtimes: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    strict_imports: bool = False
    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    tensorflow: str = "latest"
    ops: tuple[str, ...] = ()
    kernels: tuple[str, ...] = ()
    rule_dirs: tuple[Path, ...] = ()
    rules: dict[str, Node] = field(default_factory=dict)
    lint_sets: tuple[str, ...] = _DEFAULT_LINT_SETS
    overrides: tuple[Override, ...] = ()
    ignore_unstable_packages: bool = False
    drafts: tuple[str, ...] = ()
    accept: tuple[Accept, ...] = ()
    # The fingerprint that `protocheck accept` looks for.
    accepting: str | None = None
    buf: tuple[BufSection, ...] = ()

    @property
    def home(self) -> Path | None:
        return self.path.parent if self.path else None

    def has_chosen(self, name: str) -> bool:
        """Tell whether the config or a flag set this, even to the default value."""
        return getattr(self, name) is not getattr(Settings, name)


def parse_lint_sets(names: Iterable[str]) -> tuple[str, ...]:
    return values.parse_choices(names, LINT_SETS, "rule set")


def load_settings(config: Path | None = None) -> Settings:
    """Read the named config, else the nearest one upward. With none, return the defaults."""
    found = config or find_config((Path.cwd(), *Path.cwd().parents))
    if found is None:
        return Settings()
    path = config or Path(display_path(found))
    return read_settings(load_yaml(path), path)


def find_config(folders: Iterable[Path]) -> Path | None:
    for folder in folders:
        spellings = (folder / FILE_NAME, (folder / FILE_NAME).with_suffix(".yml"))
        # A broken link counts, so that it is reported and not passed over.
        found = [path for path in spellings if path.is_file() or path.is_symlink()]
        if len(found) > 1:
            both = " and ".join(map(display_path, found))
            raise InputError(f"both {both} exist; merge them into {FILE_NAME}")
        if found:
            return found[0]
    return None


def read_settings(document: Node, path: Path) -> Settings:
    # A newer format may have keys that we do not know, so its version is the better message.
    if version := document.mapping().get("version"):
        version.check_version(FORMAT_VERSION)
    readers = key_readers(path.parent)
    entries = document.mapping(["version", *readers])
    given = {
        "lint_sets" if key == "lint" else key: readers[key](node)
        for key, node in entries.items()
        if key in readers and not node.is_null
    }
    roots = given.pop("roots", [])
    folders, prefixes = tuple(root for root, _ in roots), tuple(root for root in roots if root[1])
    return Settings(path, folders, prefixes, **given)


def key_readers(home: Path) -> dict[str, Callable[[Node], Any]]:
    def beside(node: Node) -> str:
        return values.path(node, home)

    def files(node: Node) -> tuple[str, ...]:
        return values.paths(node, home)

    def sources(node: Node) -> tuple[str, ...]:
        return tuple(beside(item) if _names_a_path(item) else item.text() for item in node.items())

    def rule_dirs(node: Node) -> tuple[Path, ...]:
        for item in node.items():
            if not os.path.lexists(beside(item)):
                raise item.error(f"the rule folder {beside(item)} does not exist")
        return tuple(map(Path, files(node)))

    return {
        "roots": lambda node: values.roots(node, home),
        "against": sources,
        "protect": values.channels,
        "direction": lambda node: node.choice(DIRECTIONS, "direction"),
        "runtimes": values.runtimes,
        "include": sources,
        "strict_imports": Node.boolean,
        "exclude": files,
        "tensorflow": lambda node: _release(node) or beside(node),
        "ops": files,
        "kernels": files,
        "rule_dirs": rule_dirs,
        "rules": values.levels,
        "lint": lambda node: values.choices(node, parse_lint_sets) if node.items() else (),
        "overrides": lambda node: read_overrides(node, home),
        "ignore_unstable_packages": Node.boolean,
        "drafts": values.full_names,
        "accept": read_accepts,
    }


def _names_a_path(node: Node) -> bool:
    text = values.filled(node, "source")
    with values.blamed_on(node):
        return isinstance(parse(text), PathSpec)


def _release(node: Node) -> str | None:
    """Return the release that the key `tensorflow` names, or None if it names a folder."""
    from protocheck.sources.releases import resolve_release

    word = node.text().strip().lower()
    if word in ("none", "all"):
        return word
    if not _RELEASE.fullmatch(word):
        return None
    with values.blamed_on(node):
        resolve_release(word)
    return word.removeprefix("tensorflow@")
