"""Recognizes the findings that the user has accepted, in the config or in a comment."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from protocheck.config import values
from protocheck.findings.model import fingerprint
from protocheck.support.errors import InputError
from protocheck.support.notices import notice
from protocheck.support.yaml_nodes import Node

if TYPE_CHECKING:
    from protocheck.engine.hits import Hit

REQUIRED_KEYS = ("rule", "element", "reason")
KEYS = (*REQUIRED_KEYS, "fingerprint", "covers")
_FINGERPRINT = re.compile(r"[0-9a-f]{8,64}")
_PART_DIGITS = 8
_COMMENT = re.compile(r"protocheck:[ \t]*accept\b[ \t]*([\w-]*)(.*)", re.IGNORECASE)
_MISSING = {
    "rule": "the `rule` that reported the finding",
    "element": "an `element`: it accepts one finding, and `rules` switches a whole rule off",
    "reason": "a `reason`, for whoever reads it next",
}


class Accept(NamedTuple):
    """Holds one entry of the config's `accept` list."""

    rule: str
    element: str
    fingerprint: str | None
    # What the finding held when it was accepted. An entry without it accepts whatever it holds.
    covers: frozenset[str] | None
    source: Node


def read_accepts(node: Node) -> tuple[Accept, ...]:
    return tuple(map(_read, node.items()))


def _read(node: Node) -> Accept:
    entries = node.mapping(KEYS)
    for key, needed in _MISSING.items():
        if key not in entries or entries[key].is_null or not entries[key].text().strip():
            raise node.error(f"an accept entry needs {needed}")
    element = entries["element"].text().strip()
    if element == "*" or element.endswith(".*"):
        raise entries["element"].error(
            "an accept entry names one element; `drafts` and `overrides` take patterns"
        )
    rule = entries["rule"].text().strip().lower()
    digest = _hex_digits(entries["fingerprint"]) if "fingerprint" in entries else None
    parts = frozenset(map(_hex_digits, entries["covers"].items())) if "covers" in entries else None
    return Accept(rule, element.removeprefix("."), digest, parts, node)


def _hex_digits(node: Node) -> str:
    with values.blamed_on(node):
        return parse_fingerprint(str(node.value))


def parse_fingerprint(text: str) -> str:
    if not _FINGERPRINT.fullmatch(text.strip().lower()):
        raise InputError("a fingerprint is at least 8 hex digits; copy it from the report")
    return text.strip().lower()


def covers(hit: Hit) -> set[str]:
    """Return a short digest of each change that a hit stands for.

    A fingerprint names only the outermost change. A finding also holds the changes whose own
    findings it replaces, and its subject's parts, such as the breaks inside a renamed type.
    """
    changes = {
        (verdict.rule.id, verdict.subject.element(), part)
        for verdict in hit.verdicts
        for part in (verdict.subject.changed_values(), *verdict.subject.parts())
    }
    return {fingerprint(*change)[:_PART_DIGITS] for change in changes}


class Acceptance:
    """Decides which hits are accepted, and remembers the entries that matched one."""

    def __init__(self, entries: Sequence[Accept], known_rules: Collection[str]) -> None:
        self._known_rules = known_rules
        self._unmatched = dict.fromkeys(entries)
        self._refused: set[str] = set()
        self._entries: dict[tuple[str, str], list[Accept]] = {}
        for entry in entries:
            if entry.rule not in known_rules:
                raise entry.source.mapping()["rule"].error(
                    values.unknown_rule(entry.rule, known_rules)
                )
            self._entries.setdefault((entry.rule, entry.element), []).append(entry)

    def match_entries(self, hit: Hit) -> list[Accept]:
        """Return the entries that name the hit, which are then no longer stale."""
        matching = [
            entry
            for entry in self._entries.get((hit.rule.id, hit.element.removeprefix(".")), ())
            if hit.fingerprint.startswith(entry.fingerprint or "")
        ]
        for entry in matching:
            self._unmatched.pop(entry, None)
        return matching

    def accepts(self, hit: Hit) -> bool:
        return self._is_accepted_by_entries(hit) or self._is_accepted_by_comment(hit)

    def _is_accepted_by_entries(self, hit: Hit) -> bool:
        entries = self.match_entries(hit)
        if not entries:
            return False
        if any(entry.covers is None for entry in entries):
            return True
        if not covers(hit).difference(*(entry.covers or () for entry in entries)):
            return True
        notice(
            f"{entries[-1].source.file}:{entries[-1].source.line}: {hit.rule.id} on "
            f"{hit.element!r} now holds more than this entry accepted, so it is reported again"
        )
        return False

    def _is_accepted_by_comment(self, hit: Hit) -> bool:
        place = hit.place
        for typed_rule, reason in _COMMENT.findall(place.comments):
            rule = typed_rule.lower()
            if rule == hit.rule.id and any(letter.isalnum() for letter in reason):
                return True
            if rule in (hit.rule.id, ""):
                problem = f"it needs a reason: write `protocheck:accept {hit.rule.id} WHY`"
            elif rule not in self._known_rules:
                problem = values.unknown_rule(rule, self._known_rules)
            else:
                continue
            text = f"{place.file}:{place.line}: the accept comment is refused, since {problem}"
            if text not in self._refused:
                self._refused.add(text)
                notice(text)
        return False

    def report_stale(self, judged_rules: Collection[str]) -> None:
        """Name each entry for one of these rules that no hit has matched."""
        for entry in [entry for entry in self._unmatched if entry.rule in judged_rules]:
            del self._unmatched[entry]
            notice(
                f"{entry.source.file}:{entry.source.line}: stale accept entry: no {entry.rule} "
                f"finding on {entry.element!r} matches it in this run"
            )
