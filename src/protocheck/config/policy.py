"""Applies the user's settings to what rules found: channels, severities and accepted findings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from protocheck.config import values
from protocheck.config.accepts import Acceptance, covers
from protocheck.config.names import is_unstable, is_within
from protocheck.config.settings import LINT_SETS, Settings
from protocheck.engine.hits import Hit, Verdict
from protocheck.engine.judge import gather
from protocheck.engine.rule import Rule
from protocheck.engine.subject import Scope, Subject
from protocheck.files.paths import overlap
from protocheck.findings.channels import CHANNELS
from protocheck.findings.model import Severity
from protocheck.findings.report import Report, reading_order
from protocheck.support.yaml_nodes import Node

if TYPE_CHECKING:
    from protocheck.config.buf_yaml import BufSection

Exemption = Literal["draft", "excluded"]

_SEVERITIES: dict[str | None, Severity] = {"error": "error", "warning": "warning"}


def with_buf_yaml(settings: Settings, source: object) -> Settings:
    """Add the `lint` and `breaking` sections of a source's buf.yaml files to the settings.

    They come from wherever the source's files do: the disk, the index or a commit.
    """
    from protocheck.sources.text.listing import TextSource

    if not isinstance(source, TextSource) or not source.workspace.files:
        return settings
    from protocheck.config.buf_yaml import module_sections

    modules = [
        module
        for module in source.workspace.modules
        if any(overlap(root, scope) for root in module.roots for scope in source.scopes)
    ]
    choices = {"breaking": "protect", "lint": "lint_sets"}
    chosen = [family for family, name in choices.items() if settings.has_chosen(name)]
    return replace(settings, buf=tuple(module_sections(source.workspace, modules, chosen)))


class _Terms(NamedTuple):
    """Says how one rule counts on one subject."""

    is_on: bool
    channels: Collection[str]
    # The severity that the config gives the rule, if it gives one.
    severity: Severity | None
    # Whether a buf.yaml's `use` chose the rules here, and whether buf would fail this finding.
    follows_buf: bool = False
    buf_fails: bool = False


class Policy:
    """Decides which rules run, which of their hits count, and which of those are accepted.

    From the weakest say to the strongest, it heeds buf.yaml, the config, and its overrides.
    """

    def __init__(self, settings: Settings, known_rules: set[str]) -> None:
        for levels in (settings.rules, *(override.rules for override in settings.overrides)):
            for rule_id, node in levels.items():
                if rule_id not in known_rules:
                    raise node.key_error(values.unknown_rule(rule_id, known_rules))
        self._settings = settings
        self._acceptance = Acceptance(settings.accept, known_rules)
        self._opt_in: set[str] = set()
        self._families: dict[str, str] = {}
        self._configured = cache(self._read_config)
        self.buf_section = cache(self._find_buf_section)

    @property
    def channels(self) -> tuple[str, ...]:
        """Return the channels that are protected anywhere."""
        settings = self._settings
        anywhere = set(settings.protect).union(
            *(override.protect or () for override in settings.overrides),
            *(section.widest_channels for section in settings.buf),
        )
        return tuple(channel for channel in CHANNELS if channel in anywhere)

    def is_on(self, rule_id: str, *, by_default: bool = True) -> bool:
        """Tell whether the rule can yield a finding anywhere."""
        local = (_level(override.rules, rule_id) for override in self._settings.overrides)
        if any(level in _SEVERITIES for level in local):
            return True
        level = _level(self._settings.rules, rule_id)
        return by_default if level is None else level != "off"

    def enlist(self, rule: Rule, family: str, *, by_default: bool) -> bool:
        """Tell whether to run the rule, and remember what decides later where it counts."""
        self._families[rule.id] = family
        if not by_default:
            self._opt_in.add(rule.id)
        choosing = [each for each in self._settings.buf if each.family == family and each.chooses]
        if choosing and _is_in_a_lint_set(rule) and choosing[0].is_everywhere:
            by_default = False
        wanted = by_default or any(section.uses(rule) for section in choosing)
        return self.is_on(rule.id, by_default=wanted)

    def select(
        self, hits: Iterable[Hit], scope_of: Callable[[Hit], Scope] | None = None
    ) -> list[Hit]:
        """Return the hits that count, each with the channels and severity in force where it is.

        `scope_of` places each hit somewhere other than where its subject is.
        """
        selected: list[Hit] = []
        for hit in hits:
            # An entry for a channel that this run leaves out is not stale.
            self._acceptance.match_entries(hit)
            selected += self._counted(hit, scope_of or self._scope_of, heeds_exemptions=True)
        return selected

    def exemption(self, hit: Hit) -> Exemption | None:
        """Tell why a hit is not selected, if it would count but for the place that it is in."""
        exemption = self._exemption(hit, self._scope_of(hit))
        counts = exemption and any(self._counted(hit, self._scope_of, heeds_exemptions=False))
        return exemption if counts else None

    def report(self, selected: Iterable[Hit], judged_rules: Iterable[str] = ()) -> Report:
        """Sort the selected hits into findings and accepted findings.

        `judged_rules` ran on everything, so an accept entry for one of them that matched
        nothing is stale.
        """
        report = Report()
        accepting = self._settings.accepting
        for hit in selected:
            accepted = self._acceptance.accepts(hit) or self._is_ignored_by_buf_comment(hit)
            finding = hit.finding(with_witness=not accepted)
            if accepting and finding.fingerprint.startswith(accepting):
                finding = replace(finding, covers=tuple(sorted(covers(hit))))
            (report.accepted if accepted else report.findings).append(finding)
        report.findings.sort(key=reading_order)
        report.accepted.sort(key=reading_order)
        self._acceptance.report_stale(set(judged_rules))
        return report

    def _is_ignored_by_buf_comment(self, hit: Hit) -> bool:
        section = self._settings.buf and self._section_for(hit.rule, hit.subject.scope())
        if not section:
            return False
        return all(section.has_ignore_comment(each.rule, each.subject) for each in hit.verdicts)

    def _scope_of(self, hit: Hit) -> Scope:
        settings = self._settings
        is_local = settings.overrides or settings.buf or settings.ignore_unstable_packages
        return hit.subject.scope() if is_local else Scope()

    def _exemption(self, hit: Hit, scope: Scope) -> Exemption | None:
        section = self._section_for(hit.rule, scope)
        if section and section.ignores(scope):
            return "excluded"
        is_draft = (
            is_within(hit.element, self._settings.drafts)
            or (self._settings.ignore_unstable_packages and is_unstable(scope.package))
            or (section and section.frees(scope.package))
        )
        return "draft" if is_draft else None

    def _counted(
        self, hit: Hit, scope_of: Callable[[Hit], Scope], *, heeds_exemptions: bool
    ) -> Iterator[Hit]:
        """Yield the hit with only those of its verdicts that count, if any do."""
        scope = scope_of(hit)
        exemption = self._exemption(hit, scope) if heeds_exemptions else None
        if exemption == "excluded":
            return
        own = self._terms(hit.rule, hit.subject, scope)
        if not own.is_on:
            # The hits that this one replaced stand again, as if its rule had never run.
            for other in gather(v for v in hit.verdicts if v.rule is not hit.rule):
                yield from self._counted(other, scope_of, heeds_exemptions=heeds_exemptions)
            return
        kept: list[Verdict] = []
        failed_by_buf: list[Verdict] = []
        for verdict in sorted(hit.verdicts, key=lambda verdict: verdict.severity != "error"):
            terms = self._terms(verdict.rule, verdict.subject, scope)
            is_protected = not exemption and verdict.channel in terms.channels
            if not terms.is_on or not (verdict.channel is None or is_protected):
                continue
            chosen = own.severity or terms.severity
            # buf knows no such channel, so a gate that passes under buf must go on passing.
            is_beyond_buf = terms.follows_buf and verdict.channel == "constraints"
            severity = chosen or ("warning" if is_beyond_buf else verdict.severity)
            kept.append(Verdict(verdict.rule, verdict.subject, severity, verdict.channel))
            if terms.buf_fails and not chosen:
                failed_by_buf.append(verdict._replace(severity="error"))
        # What buf fails has to fail here too, or the gate would loosen unnoticed.
        if all(verdict.severity != "error" for verdict in kept):
            kept = failed_by_buf + kept
        if kept:
            yield replace(hit, verdicts=kept)

    def _terms(self, rule: Rule, subject: Subject, scope: Scope) -> _Terms:
        level, overridden = self._configured(rule.id, scope)
        is_on = rule.id not in self._opt_in if level is None else level != "off"
        terms = _Terms(is_on, overridden or self._settings.protect, _SEVERITIES.get(level))
        section = self._settings.buf and self._section_for(rule, scope)
        if not section:
            return terms
        stance = section.stance(rule, subject, scope, heeds_except=level is None)
        follows_buf = section.chooses and not (overridden and section.family == "breaking")
        if section.chooses and level is None:
            is_on = stance.is_used or (is_on and not _is_in_a_lint_set(rule))
        return terms._replace(
            is_on=is_on and not stance.is_left_out,
            channels=stance.channels if follows_buf else terms.channels,
            follows_buf=follows_buf,
            buf_fails=follows_buf and stance.buf_fails,
        )

    def _read_config(self, rule_id: str, scope: Scope) -> tuple[str | None, tuple[str, ...] | None]:
        """Return the rule's level in one place, and the channels that an override sets there."""
        level, channels = _level(self._settings.rules, rule_id), None
        for override in self._settings.overrides:
            if override.applies(scope):
                level = _level(override.rules, rule_id) or level
                channels = override.protect or channels
        return level, channels

    def _section_for(self, rule: Rule, scope: Scope) -> BufSection | None:
        return self.buf_section(self._families.get(rule.id), scope)

    def _find_buf_section(self, family: str | None, scope: Scope) -> BufSection | None:
        sections = (section for section in self._settings.buf if section.family == family)
        return next((section for section in sections if section.governs(scope)), None)


def _is_in_a_lint_set(rule: Rule) -> bool:
    return any(tag in LINT_SETS for tag in rule.tags)


def _level(levels: Mapping[str, Node], rule_id: str) -> str | None:
    return levels[rule_id].choice(values.LEVELS) if rule_id in levels else None
