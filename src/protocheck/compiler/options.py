"""Holds the flags and config keys that say how sources are read."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class SourceOptions(NamedTuple):
    """How to read the schema sources of one command. Paths open from the current folder."""

    roots: tuple[Path, ...] = ()
    include: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    config: Path | None = None
    staged: bool = False
    common_files: bool = False
    # Roots, each with the way that imports spell its folder, such as `example.io/api`.
    prefixes: tuple[tuple[Path, str], ...] = ()
    strict_imports: bool = False
    # Whether the versions are commits that cannot be mended any more. An import may then be unread
    # although an older version has it, and a stray file that does not compile may be a changed one.
    is_past: bool = False
    # By absolute path, the bytes to read in place of files of NEW on disk.
    edits: Mapping[str, bytes] = {}

    @property
    def home(self) -> Path | None:
        """Return the config's folder, which its `exclude` entries are relative to."""
        return self.config.parent if self.config else None
