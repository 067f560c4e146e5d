"""Defines what rules found, before the user's settings turn it into findings."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from protocheck.engine.rule import Rule
from protocheck.engine.subject import Subject
from protocheck.findings.model import Finding, Place, Severity, Witness, fingerprint
from protocheck.support.facts import cached


class Verdict(NamedTuple):
    """A verdict says that one rule fails on one subject, in one channel if the rule names any."""

    rule: Rule
    subject: Subject
    severity: Severity
    channel: str | None

    def witness(self) -> Witness | None:
        return self.subject.witness(self.rule.witness) if self.rule.witness else None


@dataclass(eq=False)
class Hit:
    """A hit holds the verdicts of one finding: its rule's own, then those of hits it replaces."""

    rule: Rule
    subject: Subject
    element: str
    changed_values: str
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def severity(self) -> Severity:
        return "error" if any(v.severity == "error" for v in self.verdicts) else "warning"

    @property
    def worst(self) -> list[Verdict]:
        severity = self.severity
        return [verdict for verdict in self.verdicts if verdict.severity == severity]

    @property
    def breaks(self) -> list[str]:
        """List only the channels that break at the hit's severity.

        A warning in one channel must not read as an error because another channel has one.
        """
        channels = {verdict.channel for verdict in self.worst}
        return [channel for channel in self.rule.format.channels if channel in channels]

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.rule.id, self.element, self.changed_values)

    @cached
    def place(self) -> Place:
        return self.subject.place()

    def _speaker(self, worst: list[Verdict]) -> Subject:
        return next((v.subject for v in worst if v.rule is self.rule), self.subject)

    @property
    def message(self) -> str:
        speaker = self._speaker(self.worst)
        return self.rule.message(speaker) + speaker.qualifier()

    def finding(self, *, with_witness: bool = True) -> Finding:
        worst = self.worst
        speaker = dated = self._speaker(worst)
        witness = None
        for verdict in worst if with_witness else ():
            if (witness := verdict.witness()) is not None:
                # With several OLD versions, `old` has to be the one that the witness replays under.
                dated = verdict.subject
                break
        old, new = dated.versions()
        file, line, column, excerpt, _ = self.place
        return Finding(
            rule=self.rule.id,
            severity=self.severity,
            element=self.element,
            message=self.message,
            help=self.rule.help(speaker) if self.rule.help else None,
            file=file,
            line=line,
            column=column,
            breaks=self.breaks,
            old=old,
            new=new,
            fingerprint=self.fingerprint,
            witness=witness,
            excerpt=excerpt,
        )
