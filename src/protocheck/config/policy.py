"""The user's say over what rules found: channels, severities and accepted findings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from protocheck.config.settings import Settings
from protocheck.engine.hits import Hit
from protocheck.findings.report import Report, reading_order


class Policy:
    def __init__(self, settings: Settings, known_rules: set[str]) -> None:
        self._settings = settings
        self._levels = {
            rule: level.choice(("error", "warning", "off"))
            for rule, level in settings.rules.items()
        }

    def is_on(self, rule_id: str, *, by_default: bool = True) -> bool:
        """Whether the rule can yield a finding anywhere."""
        return self._levels.get(rule_id, "error" if by_default else "off") != "off"

    def select(self, hits: Iterable[Hit]) -> list[Hit]:
        """The hits that count, each narrowed to the channels protected where it is."""
        return [kept for hit in hits if (kept := hit.within(self._settings.protect))]

    def report(self, selected: Iterable[Hit], judged_rules: Iterable[str] = ()) -> Report:
        """`judged_rules` ran on everything, so an accept entry for one that matched nothing
        is stale."""
        findings = []
        for hit in selected:
            finding = hit.finding()
            if (level := self._levels.get(finding.rule)) in ("error", "warning"):
                finding = replace(finding, severity="error" if level == "error" else "warning")
            findings.append(finding)
        return Report(sorted(findings, key=reading_order))
