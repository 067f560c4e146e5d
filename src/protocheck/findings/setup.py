"""Defines the results of the commands that help to set protocheck up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from protocheck.support.version import VERSION


class Upstream(NamedTuple):
    """The git repository and revision to install protocheck from."""

    url: str = "https://github.com/OWNER/protocheck"
    revision: str = f"v{VERSION}"


class Setup(NamedTuple):
    """Says where protocheck comes from, and which hooks to run. CI runs the first of them."""

    upstream: Upstream
    hooks: Sequence[str]


class ShellScript(NamedTuple):
    """A completion script."""

    text: str
