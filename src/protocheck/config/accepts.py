"""Known findings that the user has accepted, in the config or in a comment."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from protocheck.config import values
from protocheck.support.errors import InputError
from protocheck.support.notices import notice
from protocheck.support.yaml_nodes import Node

if TYPE_CHECKING:
    from protocheck.engine.hits import Hit

REQUIRED_KEYS = ("rule", "element", "reason")
KEYS = (*REQUIRED_KEYS, "fingerprint")
_FINGERPRINT = re.compile(r"[0-9a-f]{8,64}")
_COMMENT = re.compile(r"protocheck:[ \t]*accept\b[ \t]*([\w-]*)(.*)", re.IGNORECASE)
_MISSING = {
    "rule": "the `rule` that reported the finding",
    "element": "an `element`: it accepts one finding, and `rules` switches a whole rule off",
    "reason": "a `reason`, for whoever reads it next",
}


@dataclass(frozen=True, eq=False)
class Accept:
    rule: str
    element: str
    fingerprint: str | None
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
    fingerprint = None
    if "fingerprint" in entries:
        with values.blamed_on(entries["fingerprint"]):
            fingerprint = parse_fingerprint(str(entries["fingerprint"].value))
    rule = entries["rule"].text().strip().lower()
    return Accept(rule, element.removeprefix("."), fingerprint, node)


def parse_fingerprint(text: str) -> str:
    if not _FINGERPRINT.fullmatch(text.strip().lower()):
        raise InputError("a fingerprint is at least 8 hex digits; copy it from the report")
    return text.strip().lower()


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

    def match_entries(self, hit: Hit) -> bool:
        """Whether an entry accepts the hit. Those that do are no longer stale."""
        matching = [
            entry
            for entry in self._entries.get((hit.rule.id, hit.element.removeprefix(".")), ())
            if hit.fingerprint.startswith(entry.fingerprint or "")
        ]
        for entry in matching:
            self._unmatched.pop(entry, None)
        return bool(matching)

    def accepts(self, hit: Hit) -> bool:
        return self.match_entries(hit) or self._is_accepted_by_comment(hit)

    def _is_accepted_by_comment(self, hit: Hit) -> bool:
        place = hit.subject.place()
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
        for entry in [entry for entry in self._unmatched if entry.rule in judged_rules]:
            del self._unmatched[entry]
            notice(
                f"{entry.source.file}:{entry.source.line}: stale accept entry: no {entry.rule} "
                f"finding on {entry.element!r} matches it in this run"
            )
