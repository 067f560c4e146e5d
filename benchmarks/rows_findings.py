"""Compares a run that makes thousands of findings and witnesses with the first release."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from corpora import Corpora
from limits import breaking, findings
from measure import Command, Row

_FINDINGS = 10_000


def many_findings(corpora: Corpora) -> Row:
    def make(target: Path) -> None:
        breaking(corpora.protocheck, target, findings, _FINDINGS, 1)

    folder = corpora._kept("many-findings", make)
    ours, first = (
        Command(
            [program, "breaking", "new", "--against", "old"], folder, 1, f"{_FINDINGS:,} errors"
        )
        for program in (corpora.protocheck, corpora.first_release)
    )
    floor = Command(corpora.script("witnesses_alone.py", "old", "new"), folder, 0, "a: 1")
    work = f"{_FINDINGS:,} findings with witnesses"
    return Row(work, ours, "the first release", first, 0.333, floor=floor)


ROWS: dict[str, Callable[[Corpora], Row]] = {"findings": many_findings}
