from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from protocheck.findings.model import Finding

JSON_VERSION = 1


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
    findings: list[Finding] = field(default_factory=list)
    accepted: list[Finding] = field(default_factory=list)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    @property
    def ok(self) -> bool:
        return not self.errors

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
        }


def reading_order(finding: Finding) -> tuple[str, int, int, str, str, str]:
    place = finding.file or "", finding.line or 0, finding.column or 0
    return *place, finding.element, finding.rule, finding.fingerprint
