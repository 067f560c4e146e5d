"""Defines the report, which is the result of every check."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from protocheck.findings.model import Finding, fingerprint
from protocheck.findings.scope import ReportScope
from protocheck.support.errors import Complaint

JSON_VERSION = 1
COMPILE_ERROR = "compile-error"


class CheckError(Exception):
    """A report holds errors. Raised only by `Report.raise_for_errors`."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "\n".join(
            f"{finding.element}: {finding.message} [{finding.rule}]"
            for finding in self.report.errors
        )


@dataclass
class Report:
    """A report holds what a check found. For `breaking`, `scope` says what it judged."""

    findings: list[Finding] = field(default_factory=list)
    accepted: list[Finding] = field(default_factory=list)
    scope: ReportScope | None = field(default=None, kw_only=True)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    @property
    def ok(self) -> bool:
        return not self.errors

    def fails(self, level: str) -> bool:
        """Tell whether the run exits 1 under `--fail-on` with this level."""
        return bool({"error": self.errors, "warning": self.findings, "never": []}[level])

    def raise_for_errors(self) -> None:
        if not self.ok:
            raise CheckError(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": JSON_VERSION,
            "findings": [finding.to_json() for finding in self.findings],
            "summary": {
                "errors": len(self.errors),
                "warnings": len(self.warnings),
                "accepted": len(self.accepted),
            },
            "scope": self.scope.to_json() if self.scope else None,
        }


def compile_report(complaints: Iterable[Complaint]) -> Report:
    """Return a report with an error for each complaint about an input that does not compile."""
    return Report(
        [
            Finding(
                COMPILE_ERROR,
                "error",
                file or "",
                text,
                file=file,
                line=line,
                column=column,
                fingerprint=fingerprint(COMPILE_ERROR, file or "", text),
            )
            for text, file, line, column in complaints
        ]
    )


def reading_order(finding: Finding) -> tuple[str, int, int, str, str, str]:
    place = finding.file or "", finding.line or 0, finding.column or 0
    return *place, finding.element, finding.rule, finding.fingerprint
