"""Matching files and full names against what a config says."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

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


def is_unstable(package: str | None) -> bool:
    """Whether the package ends in a version such as v1alpha, v2beta1 or v1test."""
    return bool(_UNSTABLE.fullmatch(package or ""))
