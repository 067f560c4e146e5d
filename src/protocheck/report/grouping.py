"""How the formats that people read arrange findings."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from protocheck.findings.model import Finding

_Key = TypeVar("_Key", bound=Hashable)

_LISTED_WHOLE = 10
_LISTED_OF_MANY = 3


def grouped(
    findings: Iterable[Finding], key: Callable[[Finding], _Key]
) -> dict[_Key, list[Finding]]:
    """Groups in the order of their first member."""
    groups: dict[_Key, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(key(finding), []).append(finding)
    return groups


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Findings that differ only in their element, so that 400 nodes can read as one."""

    def cause(f: Finding) -> Hashable:
        return f.file, f.rule, f.severity, f.message, f.help, f.old, f.new, *f.breaks

    return list(grouped(findings, cause).values())


def others(equal: Sequence[Finding]) -> tuple[Sequence[Finding], int]:
    """Which of a group to name after its first, and how many are left unnamed."""
    named = equal[1:] if len(equal) <= _LISTED_WHOLE else equal[1 : 1 + _LISTED_OF_MANY]
    return named, len(equal) - 1 - len(named)
