"""Matching files and full names against what a config says."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

_UNSTABLE = re.compile(r"(.*\.)?v[0-9]+((p[0-9]+)?(alpha|beta)[0-9]*|test\w*)")


def is_within(name: str, patterns: Iterable[str], separator: str) -> bool:
    """Whether a pattern matches the name or anything that encloses it."""
    return any(
        f"{name}{separator}".startswith(f"{pattern}{separator}")
        or fnmatchcase(f"{name}{separator}", f"{pattern}{separator}*")
        for pattern in patterns
    )


def is_below(path: str, patterns: Iterable[str]) -> bool:
    folders = [posixpath.normpath(pattern).replace("**/", "*") for pattern in patterns]
    return is_within(path, ["*" if folder == "." else folder for folder in folders], "/")


def path_from(folder: Path, file: str | Path) -> str:
    """A path that opens from the current folder, as it opens from another."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return Path(file).as_posix()


def is_unstable(package: str | None) -> bool:
    """Whether the package ends in a version such as v1alpha, v2beta1 or v1test."""
    return bool(_UNSTABLE.fullmatch(package or ""))
