import json

from protocheck.findings.report import Report


def render(report: Report, _colour: bool) -> str:
    return json.dumps(report.to_json(), indent=2) + "\n"
