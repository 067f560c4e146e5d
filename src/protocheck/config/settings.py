"""protocheck.yaml, and the command-line options that override it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from protocheck.findings.model import CHANNELS, DATA_CHANNELS
from protocheck.support.errors import InputError, suggestion
from protocheck.support.files import display_path
from protocheck.support.yaml_nodes import Node, load_yaml

FILE_NAME = "protocheck.yaml"
FORMAT_VERSION = 1
DIRECTIONS = ("backward", "forward", "both")


@dataclass(frozen=True)
class Settings:
    """Paths here open from the current folder, wherever the config is."""

    path: Path | None = None
    roots: tuple[Path, ...] = ()
    against: tuple[str, ...] = ()
    protect: tuple[str, ...] = DATA_CHANNELS
    direction: str = "both"
    include: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    tensorflow: str = "latest"
    ops: tuple[str, ...] = ()
    kernels: tuple[str, ...] = ()
    rule_dirs: tuple[Path, ...] = ()
    rules: dict[str, Node] = field(default_factory=dict)
    lint_sets: tuple[str, ...] = ("hazards",)
    use_cache: bool = True

    @property
    def home(self) -> Path | None:
        return self.path.parent if self.path else None


def parse_channels(names: Iterable[str]) -> tuple[str, ...]:
    words = {word.strip().lower() for name in names for word in name.split(",")} - {""}
    for word in sorted(words - {*CHANNELS, "all"}):
        raise InputError(f"unknown channel {word!r}{suggestion(word, [*CHANNELS, 'all'])}")
    if not words:
        raise InputError(f"name at least one channel to protect: {', '.join(CHANNELS)} or all")
    return tuple(channel for channel in CHANNELS if channel in words or "all" in words)


def load_settings(config: Path | None = None) -> Settings:
    """The named config, else the nearest protocheck.yaml upward, else the defaults."""
    candidates = (folder / FILE_NAME for folder in (Path.cwd(), *Path.cwd().parents))
    found = config or next((path for path in candidates if path.is_file()), None)
    if found is None:
        return Settings()
    path = Path(display_path(found))

    def beside(text: str) -> str:
        is_spelling = text.startswith(("git:", "tensorflow@"))
        return text if is_spelling else display_path(path.parent / text)

    def sources(node: Node) -> tuple[str, ...]:
        return tuple(map(beside, node.texts()))

    def folders(node: Node) -> tuple[Path, ...]:
        return tuple(map(Path, sources(node)))

    readers: dict[str, Callable[[Node], Any]] = {
        "roots": folders,
        "against": sources,
        "protect": lambda node: parse_channels(node.texts()),
        "direction": lambda node: node.choice(DIRECTIONS, "direction"),
        "include": sources,
        "exclude": sources,
        "tensorflow": Node.text,
        "ops": sources,
        "kernels": sources,
        "rule_dirs": folders,
        "rules": Node.mapping,
    }
    entries = load_yaml(path).mapping(readers)
    return Settings(path, **{key: readers[key](node) for key, node in entries.items()})
