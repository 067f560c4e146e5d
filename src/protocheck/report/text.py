from protocheck.findings.report import Report


def render(report: Report, _colour: bool) -> str:
    lines = [
        f"{f.file}:{f.line} {f.severity} {f.rule} {f.element}: {f.message}" for f in report.findings
    ]
    return "\n".join([*lines, f"{len(report.errors)} errors, {len(report.warnings)} warnings\n"])
