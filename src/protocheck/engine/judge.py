"""Runs rules on subjects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from protocheck.engine.conditions import Step, follow
from protocheck.engine.hits import Hit, Verdict
from protocheck.engine.rule import Rule
from protocheck.engine.subject import Subject


class RuleSet:
    """A rule set runs on each subject the rules that were written for its kind."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = list(rules)
        self._by_subject: dict[tuple[str, str | None], list[Rule]] = {}
        self._screens: dict[tuple[str, str | None], Step] = {}
        for rule in self.rules:
            self._by_subject.setdefault((rule.subject.kind, rule.type_name), []).append(rule)

    def wants(self, subject: type[Subject], type_name: str | None = None) -> bool:
        """Tell whether any rule looks at such subjects, so that making them is worth it."""
        return (subject.kind, type_name) in self._by_subject

    def verdicts(self, subject: Subject) -> Iterator[Verdict]:
        key = subject.kind, subject.type_name
        if key not in self._screens:
            self._screens[key] = _chained_screens(self._by_subject.get(key, ()))
        step = self._screens[key]
        while passed := follow(step, subject):
            rule, step = passed
            if severity := rule.verdict(subject):
                for channel in rule.breaks:
                    yield Verdict(rule, subject, severity, channel(subject))
                if not rule.breaks:
                    yield Verdict(rule, subject, severity, None)

    def judge(self, subjects: Iterable[Subject]) -> list[Hit]:
        return gather(verdict for subject in subjects for verdict in self.verdicts(subject))


def _chained_screens(rules: Sequence[Rule]) -> Step:
    """Return steps that end at the first rule whose screen holds, with the steps for the rest."""
    rest = None
    for rule in reversed(rules):
        rest = rule.screen([rule, rest], rest)
    return rest


def gather(verdicts: Iterable[Verdict]) -> list[Hit]:
    """Merge verdicts that agree in rule, element and changed values, and apply `replaces`."""
    hits: dict[tuple[str, str, str], Hit] = {}
    for verdict in verdicts:
        rule, subject, _, _ = verdict
        key = rule.id, subject.element(), subject.changed_values()
        if hit := hits.get(key):
            hit.verdicts.append(verdict)
        else:
            hits[key] = Hit(rule, subject, *key[1:], [verdict])
    return _without_replaced(list(hits.values()))


def _without_replaced(hits: list[Hit]) -> list[Hit]:
    by_topic: dict[tuple[str, str], list[Hit]] = defaultdict(list)
    for hit in hits:
        by_topic[hit.rule.id, hit.subject.topic()].append(hit)
    replaced: dict[Hit, Hit] = {}
    for hit in hits:
        # What a replaced hit replaces goes to its successor, so the order of rules does not matter.
        successor = hit
        while successor in replaced:
            successor = replaced[successor]
        for topic in hit.subject.covers() if hit.rule.replaces else ():
            for rule_id in hit.rule.replaces:
                for other in by_topic.pop((rule_id, topic), ()):
                    if other is not successor:
                        replaced[other] = successor
                        successor.verdicts.extend(other.verdicts)
    return [hit for hit in hits if hit not in replaced]
